//! The issuer.

use super::{Params, PublicKey};
use crate::format::{self, Kind};
use crate::gf16;
use crate::mayo::{self, Trapdoor};
use crate::transcript::Transcript;

/// An issuer's keys.
pub struct IssuerKey {
    /// The public key.
    pub public: PublicKey,
    /// The MAYO key.
    pub trapdoor: Trapdoor,
    pub(crate) seed: [u8; 32],
}

impl IssuerKey {
    /// The keys of `seed`, which is hashed first so that the trapdoor is no other key's.
    pub fn new(params: &Params, seed: &[u8; 32]) -> Self {
        let mayo_seed = Transcript::new(params.lambda(), "pqveil/1/blind/issuer")
            .append("header", &params.header(Kind::IssuerSecretKey))
            .append("seed", seed)
            .output("trapdoor", params.mayo.salt_bytes);
        Self {
            public: PublicKey::new(params, &mayo::keygen(&params.mayo, &mayo_seed)),
            trapdoor: Trapdoor::new(&params.mayo, &mayo_seed),
            seed: *seed,
        }
    }

    /// The secret key's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&self.public.params.header(Kind::IssuerSecretKey)[..], &self.seed].concat())
    }

    /// A preimage of `target`.
    pub fn issue(&self, target: &[u8], randomness: &[u8; 32]) -> Vec<u8> {
        self.issue_counting_attempts(target, randomness).0
    }

    /// As [`Self::issue`], with the number of linear systems tried.
    pub fn issue_counting_attempts(&self, target: &[u8], randomness: &[u8; 32]) -> (Vec<u8>, usize) {
        let coins = |attempt, length| {
            let mut transcript = self.public.transcript("pqveil/1/blind/issue");
            transcript.append("seed", &self.seed).append("target", target).append("randomness", randomness);
            transcript.append("attempt", &[attempt]).output("coins", length)
        };
        let (s, attempts) = self.trapdoor.preimage(&gf16::unpack(target, self.public.params.mayo.m), coins);
        (gf16::pack(&s), attempts)
    }

    /// The response that carries `s`.
    pub fn response(&self, s: &[u8]) -> Vec<u8> {
        [&self.public.params.header(Kind::Response), s].concat()
    }
}
