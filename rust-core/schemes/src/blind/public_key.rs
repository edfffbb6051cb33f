use pqveil_primitives::fields::gf16;
use pqveil_primitives::transcript::Transcript;

use super::{Params, Protocol, Protocols};
use crate::format::{Kind, Scheme, key_id};
use crate::mayo::PublicMap;
use crate::{Code, Result};

/// How much of a key's id a request or a stored state carries, to tell a mix-up from damage.
pub(super) const KEY_HINT_BYTES: usize = 8;

/// What names an issuer's key, without its expansion.
pub struct KeyName {
    pub protocol: &'static dyn Protocol,
    pub params: &'static Params,
    pub id: [u8; 32],
    /// What transcripts bind: unlike the id, it resists collisions at every level.
    pub digest: Vec<u8>,
}

impl KeyName {
    pub fn new(protocols: Protocols, params: &'static Params, public_key: &[u8]) -> Self {
        let digest =
            Transcript::new(params.level(), "pqveil/1/blind/key").append("key", public_key).digest("digest");
        Self { protocol: protocols(params), params, id: key_id(public_key), digest }
    }

    /// A transcript that is bound to this key, and through its header to the version and the scheme.
    pub fn transcript(&self, protocol: &'static str) -> Transcript {
        let mut transcript = Transcript::new(self.params.level(), protocol);
        transcript.append("key", &self.digest);
        transcript
    }

    pub fn hint(&self) -> &[u8] {
        &self.id[..KEY_HINT_BYTES]
    }

    /// Reads the header and the hint of a `kind` that was made for this key, and gives what follows.
    pub fn expect_own<'a>(&self, kind: Kind, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let body = self.params.expect_header(kind, bytes)?;
        let (hint, rest) = body.split_at_checked(KEY_HINT_BYTES).ok_or_else(|| kind.truncated())?;
        if hint != self.hint() {
            return Err(
                kind.error(Code::WrongKey, "was made for another issuer key. Use the key it was made for.")
            );
        }
        Ok(rest)
    }

    /// What a request carries.
    pub fn read_request<'a>(&self, request: &'a [u8]) -> Result<&'a [u8]> {
        Kind::Request.exactly(self.expect_own(Kind::Request, request)?, self.params.blinded_bytes())
    }
}

/// An issuer's public key, expanded.
pub struct IssuerPublicKey {
    pub(super) name: KeyName,
    pub(super) map: PublicMap,
}

impl IssuerPublicKey {
    /// Parses and expands a key.
    pub fn from_bytes(protocols: Protocols, bytes: &[u8]) -> Result<Self> {
        let (params, body) = Params::read_header(Kind::IssuerPublicKey, bytes)?;
        let standard_key = Kind::IssuerPublicKey.exactly(body, params.mayo.public_key_bytes())?;
        Ok(Self {
            name: KeyName::new(protocols, params, bytes),
            map: PublicMap::expand(params.mayo, standard_key),
        })
    }

    /// The scheme.
    pub fn params(&self) -> &'static Params {
        self.name.params
    }

    /// The SHA-256 of the key's bytes.
    pub fn id(&self) -> &[u8; 32] {
        &self.name.id
    }

    /// The name under which [`super::trace`] reports a request.
    pub fn request_id(&self, request: &[u8]) -> Result<Vec<u8>> {
        let blinded = self.name.read_request(request)?;
        if self.params().is_one_more() {
            return Ok(self.target_id(blinded));
        }
        Ok(self.name.transcript("pqveil/1/blind/request-id").append("commitment", blinded).digest("id"))
    }

    /// `T*(c·s) = c²·T*(s)`, so a holder could ask for any multiple of its target. All of them get one id, that of
    /// the multiple whose first nonzero element is 1. The target is public: the issuer has seen it.
    pub(super) fn target_id(&self, target: &[u8]) -> Vec<u8> {
        let elements = gf16::unpack(target);
        let scale = gf16::invert(elements.iter().copied().find(|&element| element != 0).unwrap_or(0));
        let normal: Vec<u8> = elements.iter().map(|&element| gf16::mul(element, scale)).collect();
        self.name.transcript("pqveil/1/blind/request-id").append("target", &gf16::pack(&normal)).digest("id")
    }
}
