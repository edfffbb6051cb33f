//! The issuer: KG and Sig₂ in Algorithm 2 of *PoMFRIT*.

use super::public_key::normal_form;
use super::{Params, PublicKey};
use crate::format::{self, Kind};
use crate::gf16;
use crate::mayo::Trapdoor;
use crate::transcript::Transcript;

/// An issuer's keys.
pub struct IssuerKey {
    /// The public key.
    pub public: PublicKey,
    /// The MAYO key.
    pub trapdoor: Trapdoor,
    pub(crate) seed: [u8; 32],
    /// The header and the flag.
    prefix: Vec<u8>,
}

impl IssuerKey {
    /// The default keys of `seed`. In format 1, they trace.
    pub fn new(params: &Params, seed: &[u8; 32]) -> Self {
        Self::with_flag(params, if params.version == 1 { &[] } else { &[0] }, seed)
    }

    /// The tracing keys of `seed`, in format 2.
    pub fn tracing(params: &Params, seed: &[u8; 32]) -> Self {
        Self::with_flag(params, &[1], seed)
    }

    /// The seed is hashed first so that the trapdoor is no other key's.
    fn with_flag(params: &Params, flag: &[u8], seed: &[u8; 32]) -> Self {
        let prefix = [&params.header(Kind::IssuerSecretKey), flag].concat();
        let mayo_seed = Transcript::new(params.lambda(), "pqveil/1/blind/issuer")
            .append("header", &prefix)
            .append("seed", seed)
            .output("trapdoor", params.mayo.salt_bytes);
        let trapdoor = Trapdoor::new(&params.mayo, &mayo_seed);
        Self { public: PublicKey::new(params, flag, &trapdoor.public_key), trapdoor, seed: *seed, prefix }
    }

    /// The secret key's encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&self.prefix[..], &self.seed].concat())
    }

    /// The one preimage of `target` that this issuer gives.
    pub fn issue(&self, target: &[u8]) -> Vec<u8> {
        self.issue_counting_attempts(target).0
    }

    /// As [`Self::issue`], with the number of linear systems tried.
    pub fn issue_counting_attempts(&self, target: &[u8]) -> (Vec<u8>, usize) {
        self.invert(target, "pqveil/2/blind/issue")
    }

    /// A second preimage, which only a cheating issuer gives.
    pub fn another_preimage(&self, target: &[u8]) -> Vec<u8> {
        self.invert(target, "other coins").0
    }

    fn invert(&self, target: &[u8], protocol: &str) -> (Vec<u8>, usize) {
        let (normal, factor) = normal_form(target);
        let coins = |attempt, length| {
            let mut transcript = self.public.transcript(protocol);
            transcript.append("seed", &self.seed).append("target", &normal);
            transcript.append("attempt", &[attempt]).output("coins", length)
        };
        let (s, attempts) = self.trapdoor.preimage(&gf16::unpack(&normal, self.public.params.mayo.m), coins);
        // T*(c·s) = c²·T*(s).
        let root = (0..16).find(|&c| gf16::mul(c, c) == factor).expect("every element is a square");
        (gf16::scale_packed(root, &gf16::pack(&s)), attempts)
    }

    /// The response that carries `s`.
    pub fn response(&self, s: &[u8]) -> Vec<u8> {
        [&self.public.params.header(Kind::Response), s].concat()
    }
}
