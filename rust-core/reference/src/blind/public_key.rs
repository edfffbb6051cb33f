//! An issuer's public key, and what is named after it.

use sha2::{Digest, Sha256};

use super::{Params, TokenKind};
use crate::flaw::Flaw;
use crate::format::Kind;
use crate::gf16;
use crate::mayo::PublicMap;
use crate::transcript::Transcript;

/// An issuer's public key, expanded.
pub struct PublicKey {
    /// The scheme.
    pub params: Params,
    /// The encoding: a header, the flag, then a standard MAYO key.
    pub bytes: Vec<u8>,
    /// What transcripts bind.
    pub digest: Vec<u8>,
    /// Whether its credentials are traceable.
    pub is_tracing: bool,
    pub(super) map: PublicMap,
}

impl PublicKey {
    pub(super) fn new(params: &Params, flag: &[u8], mayo_key: &[u8]) -> Self {
        let bytes = [&params.header(Kind::IssuerPublicKey), flag, mayo_key].concat();
        let digest =
            Transcript::new(params.lambda(), "pqveil/1/blind/key").append("key", &bytes).digest("digest");
        Self {
            params: *params,
            bytes,
            digest,
            is_tracing: flag != [0],
            map: PublicMap::expand(&params.mayo, mayo_key),
        }
    }

    /// The kind of one-more token that is not for Privacy Pass.
    pub fn token_kind(&self) -> TokenKind {
        if self.is_tracing { TokenKind::Traceable } else { TokenKind::HolderKey }
    }

    /// The request for a preimage of `target`.
    pub fn request(&self, target: &[u8]) -> Vec<u8> {
        [&self.params.header(Kind::Request), &self.hint(), target].concat()
    }

    /// The name of `target` and of its multiples.
    pub fn request_id(&self, target: &[u8]) -> Vec<u8> {
        let (normal, _) = normal_form(target);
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
        self.flawed_transcript(protocol, Flaw::None)
    }

    pub(super) fn flawed_transcript(&self, protocol: &str, flaw: Flaw) -> Transcript {
        Transcript::flawed(self.params.lambda(), protocol, flaw).append("key", &self.digest).clone()
    }
}

/// The multiple of `target` whose first nonzero element is 1, and what to multiply that by to get `target`.
pub(super) fn normal_form(target: &[u8]) -> (Vec<u8>, u8) {
    let factor =
        gf16::unpack(target, 2 * target.len()).into_iter().find(|&element| element != 0).unwrap_or(0);
    (gf16::scale_packed(gf16::inv(factor), target), factor)
}
