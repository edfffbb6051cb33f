//! The issuer: KG and Sig₂ in both algorithms of *PoMFRIT*. It has one preimage for each target, since the one-more
//! assumption (Definition 3.1 there) does not cover many.
//!
//! One faulty answer of a deterministic signer, beside the right one, gives away the oil space, and a faulty answer may
//! still be a preimage. So everything is computed twice, from two expansions of the key. The tables that they share
//! have a checksum.

use pqveil_primitives::secret::{Public, Secret, declassify, equal};
use pqveil_primitives::transcript::Transcript;

use super::public_key::KeyName;
use super::target::NormalForm;
use super::{Params, Protocols};
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme, seal, unseal_seed};
use crate::blocks::trapdoor::Trapdoor;
use crate::{Code, Error, Result};

/// The length of an issuer's secret seed, and of the randomness for a conservative response's salt.
pub const ISSUER_SEED_BYTES: usize = 32;

/// An issuer's secret key, expanded.
pub struct IssuerKey {
    copies: [Expansion; 2],
}

impl IssuerKey {
    /// The encoding of the key of a `scheme` with this random `seed`, in the newest format.
    pub fn encode(scheme: &str, is_tracing: bool, seed: &[u8; ISSUER_SEED_BYTES]) -> Result<Secret<u8>> {
        let params = Params::named(scheme)?;
        if is_tracing && !params.is_one_more() {
            let message = "A conservative scheme cannot trace. Leave tracing out, or use a one-more scheme.";
            return Err(Error::new(Code::NotTracing, message));
        }
        Ok(seal(&[], &[&params.header(Kind::IssuerSecretKey), &[u8::from(is_tracing)], seed]))
    }

    /// Parses and expands a key.
    pub fn from_bytes(protocols: Protocols, bytes: &[u8]) -> Result<Self> {
        let copies = [Expansion::new(protocols, bytes)?, Expansion::new(protocols, bytes)?];
        if copies[0].name.id == copies[1].name.id { Ok(Self { copies }) } else { Err(Error::fault()) }
    }

    /// The encoding of the public key.
    pub fn public_key(&self) -> &[u8] {
        &self.copies[0].public_key
    }

    /// Answers a request with a preimage of its target. Only a conservative scheme reads `randomness`.
    pub fn issue(
        &self,
        request: &[u8],
        metadata: &[u8],
        randomness: &[u8; ISSUER_SEED_BYTES],
    ) -> Result<Secret<u8>> {
        let [first, second] = &self.copies;
        match (first.answer(request, metadata, randomness), second.answer(request, metadata, randomness)) {
            (Ok(answer), Ok(again)) if equal(&answer.response, &again.response) => {
                let preimage = &answer.response[HEADER_BYTES + second.name.params.salt_bytes()..];
                let is_right = equal(&second.trapdoor.map().evaluate(preimage).value, &again.target)
                    && self.copies.iter().all(|copy| copy.trapdoor.map().params().is_intact());
                if is_right { Ok(answer.response) } else { Err(Error::fault()) }
            }
            (Err(refusal), Err(_)) => Err(refusal),
            _ => Err(Error::fault()),
        }
    }
}

struct Expansion {
    name: KeyName,
    seed: Secret<u8>,
    trapdoor: Trapdoor,
    public_key: Vec<u8>,
}

struct Answer {
    target: Secret<u8>,
    response: Secret<u8>,
}

impl Expansion {
    #[inline(never)]
    fn new(protocols: Protocols, bytes: &[u8]) -> Result<Self> {
        let kind = Kind::IssuerSecretKey;
        let (params, body) =
            unseal_seed::<Params>(kind, bytes, |params| params.flag_bytes() + ISSUER_SEED_BYTES)?;
        let (flag, seed) = body.split_at(params.flag_bytes());
        let is_tracing = params.read_flag(kind, flag)?;
        // An issuer inverts whatever it is sent, so its trapdoor must be no other key's, even from the same seed.
        let trapdoor_seed = Transcript::new(params.level(), "pqveil/1/blind/issuer")
            .append("header", &bytes[..HEADER_BYTES + flag.len()])
            .append("seed", seed)
            .output("trapdoor")
            .secret(params.mayo.seed_bytes);
        let trapdoor = Trapdoor::from_seed(params.mayo, &trapdoor_seed);
        let public_key = [&params.header(Kind::IssuerPublicKey), flag, trapdoor.public_key()].concat();
        declassify(&public_key[..], Public::Published);
        let name = KeyName::new(protocols, params, is_tracing, &public_key);
        Ok(Self { name, seed: Secret::copy_of(seed), trapdoor, public_key })
    }

    #[inline(never)]
    fn answer(&self, request: &[u8], metadata: &[u8], randomness: &[u8]) -> Result<Answer> {
        let name = &self.name;
        name.params.check_metadata(metadata)?;
        let blinded = name.read_request(request)?;
        let mut salts = name.transcript("pqveil/1/blind/salt");
        salts.append("seed", &self.seed).append("request", blinded).append("metadata", metadata);
        let salt = salts.append("randomness", randomness).output("salt").secret(name.params.salt_bytes());
        let target = name.protocol.target(name, blinded, metadata, &salt);
        let response = Secret::concat(&[&name.params.header(Kind::Response), &salt, &self.invert(&target)]);
        Ok(Answer { target, response })
    }

    /// In section 3.3 of *PoMFRIT* the vinegar depends on the key and the attempt alone, and two responses then give
    /// the key away. So would two samplers that read the same coins differently: any change to the sampler needs a new
    /// label here.
    fn invert(&self, target: &[u8]) -> Secret<u8> {
        let normal = NormalForm::of(target);
        normal.restore(&self.trapdoor.sample_preimage(&normal.target, |attempt| {
            self.name
                .transcript("pqveil/2/blind/issue")
                .append("seed", &self.seed)
                .append("target", &normal.target)
                .append("attempt", &[attempt])
                .output("coins")
        }))
    }
}
