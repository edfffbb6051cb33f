//! An issuer's public key, and what is named after it.

use sha2::{Digest, Sha256};

use super::Params;
use crate::format::Kind;
use crate::gf16;
use crate::mayo::PublicMap;
use crate::transcript::Transcript;

/// An issuer's public key, expanded.
pub struct PublicKey {
    /// The scheme.
    pub params: Params,
    /// The encoding: a header, then a standard MAYO key.
    pub bytes: Vec<u8>,
    /// What transcripts bind.
    pub digest: Vec<u8>,
    pub(super) map: PublicMap,
}

impl PublicKey {
    pub(super) fn new(params: &Params, mayo_key: &[u8]) -> Self {
        let bytes = [&params.header(Kind::IssuerPublicKey), mayo_key].concat();
        let digest =
            Transcript::new(params.lambda(), "pqveil/1/blind/key").append("key", &bytes).digest("digest");
        Self { params: *params, bytes, digest, map: PublicMap::expand(&params.mayo, mayo_key) }
    }

    /// The request for a preimage of `target`.
    pub fn request(&self, target: &[u8]) -> Vec<u8> {
        [&self.params.header(Kind::Request), &self.hint(), target].concat()
    }

    /// The name of `target` and of its multiples: the hash of the one whose first nonzero element is 1.
    pub fn request_id(&self, target: &[u8]) -> Vec<u8> {
        let first = gf16::unpack(target, self.params.mayo.m).into_iter().find(|&element| element != 0);
        let normal = gf16::scale_packed(gf16::inv(first.unwrap_or(1)), target);
        self.transcript("pqveil/1/blind/request-id").append("target", &normal).digest("id")
    }

    /// The quotient and the remainder T\*(s) of the whipped map by f.
    pub fn image(&self, s: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let mayo = &self.params.mayo;
        let (quotient, value) = mayo.divide(self.map.whipped_unreduced(&gf16::unpack(s, mayo.k * mayo.n)));
        (gf16::pack(&quotient), gf16::pack(&value))
    }

    /// s, then its quotient.
    pub fn witness(&self, s: &[u8]) -> Vec<u8> {
        [s, &self.image(s).0].concat()
    }

    /// The start of the key's id.
    pub(super) fn hint(&self) -> Vec<u8> {
        Sha256::digest(&self.bytes)[..8].to_vec()
    }

    /// A transcript that is bound to the key, and through its header to the version and the scheme.
    pub(crate) fn transcript(&self, protocol: &str) -> Transcript {
        Transcript::new(self.params.lambda(), protocol).append("key", &self.digest).clone()
    }
}
