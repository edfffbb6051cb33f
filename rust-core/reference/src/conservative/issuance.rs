//! The request, the response, and the witness that they leave the holder with: Sig₁ and Sig₂ in Algorithm 1 of
//! *PoMFRIT*.

use super::Scheme;
use crate::blind::{IssuerKey, PublicKey};
use crate::circuit::Hash;
use crate::flaw::Flaw;
use crate::keccak::RATE;

/// What a credential is on, and under which key.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Claim<'a> {
    pub scheme: Scheme,
    pub key: &'a PublicKey,
    pub message: &'a [u8],
    pub metadata: &'a [u8],
    /// The hashes' inputs and the context are bound as by a verifier with this flaw.
    pub flaw: Flaw,
}

/// What a token proves knowledge of, in order.
#[derive(Clone)]
pub struct Witness {
    /// The commitment's opening.
    pub r: Vec<u8>,
    /// The issuer's salt.
    pub salt: Vec<u8>,
    /// s, then its quotient.
    pub preimage: Vec<u8>,
    /// The commitment's trace.
    pub first_trace: Vec<u8>,
    /// The target's trace.
    pub second_trace: Vec<u8>,
}

impl Witness {
    /// The fields in order.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.r[..], &self.salt, &self.preimage, &self.first_trace, &self.second_trace].concat()
    }
}

impl Claim<'_> {
    fn digest(&self, label: &str, data: &[u8]) -> Vec<u8> {
        self.key.transcript("pqveil/1/blind/digest").under(self.flaw).append(label, data).digest("digest")
    }

    fn block(&self, tag: &[u8], digest: &[u8]) -> Vec<u8> {
        [tag, &self.key.digest, digest, &vec![0; RATE - tag.len() - 2 * digest.len()]].concat()
    }

    /// What is hashed before r.
    pub(super) fn before_opening(&self) -> Vec<u8> {
        let (tag, digest) = (b"pqveilC1", self.digest("message", self.message));
        match self.scheme.hash {
            Hash::Shake => self.block(tag, &digest),
            Hash::Rain => [&tag[..], &digest].concat(),
        }
    }

    /// What is hashed before the commitment and the salt.
    pub(super) fn before_commitment(&self) -> Vec<u8> {
        let tag = b"pqveilT1";
        match self.scheme.hash {
            Hash::Shake => self.block(tag, &self.digest("metadata", self.metadata)),
            Hash::Rain => tag.to_vec(),
        }
    }

    /// The r of a holder's seed.
    pub fn opening(&self, seed: &[u8]) -> Vec<u8> {
        let mut holder = self.key.transcript("pqveil/1/blind/holder");
        holder
            .append("seed", seed)
            .append("message", self.message)
            .output("opening", self.scheme.opening_bytes())
    }

    /// What the request carries.
    pub fn commitment(&self, r: &[u8]) -> Vec<u8> {
        self.scheme.hash.digest(&self.before_opening(), r, self.key.params.lambda() / 4)
    }

    /// What the issuer inverts.
    pub fn target(&self, commitment: &[u8], salt: &[u8]) -> Vec<u8> {
        self.scheme.hash.digest(
            &self.before_commitment(),
            &[commitment, salt].concat(),
            self.key.params.mayo.m / 2,
        )
    }

    /// The issuer's salt and preimage. It does not read the message.
    pub fn issue(&self, issuer: &IssuerKey, commitment: &[u8], randomness: &[u8; 32]) -> (Vec<u8>, Vec<u8>) {
        let mut salts = self.key.transcript("pqveil/1/blind/salt");
        salts.append("seed", &issuer.seed).append("request", commitment).append("metadata", self.metadata);
        let salt = salts.append("randomness", randomness).output("salt", self.key.params.mayo.salt_bytes);
        let s = issuer.issue(&self.target(commitment, &salt));
        (salt, s)
    }

    /// The witness with true traces, whether or not s is a preimage of where they end.
    pub fn witness(&self, r: &[u8], salt: &[u8], s: &[u8]) -> Witness {
        Witness {
            r: r.to_vec(),
            salt: salt.to_vec(),
            preimage: self.key.witness(s),
            first_trace: self.scheme.hash.trace(&self.before_opening(), r),
            second_trace: self
                .scheme
                .hash
                .trace(&self.before_commitment(), &[&self.commitment(r), salt].concat()),
        }
    }
}
