//! An issuer's public key, and what is named after it.

use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole;

use super::one_more::RAND_BYTES;
use super::target::NormalForm;
use super::{Params, Protocol, Protocols, Purpose, TokenKind};
use crate::Result;
use crate::blocks::format::{HEADER_BYTES, KEY_HINT_BYTES, Kind, Scheme, key_id};
use crate::blocks::trapdoor::PublicMap;

/// What names an issuer's key, without its expansion.
pub struct KeyName {
    pub protocol: &'static dyn Protocol,
    pub params: &'static Params,
    pub is_tracing: bool,
    pub id: [u8; 32],
    /// What transcripts bind: unlike the id, it resists collisions at every level.
    pub digest: Vec<u8>,
}

impl KeyName {
    pub fn new(protocols: Protocols, params: &'static Params, is_tracing: bool, public_key: &[u8]) -> Self {
        let digest =
            Transcript::new(params.level(), "pqveil/1/blind/key").append("key", public_key).digest("digest");
        Self { protocol: protocols(params), params, is_tracing, id: key_id(public_key), digest }
    }

    /// A transcript that is bound to this key, and through it to the version, the scheme and whether it traces.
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
        self.params.expect_own(kind, &self.id, bytes)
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
    /// The dimensions of a token's proof.
    pub proof: vole::Params,
}

impl IssuerPublicKey {
    /// Parses and expands a key.
    pub fn from_bytes(protocols: Protocols, bytes: &[u8]) -> Result<Self> {
        let kind = Kind::IssuerPublicKey;
        let (params, body) = Params::read_header(kind, bytes)?;
        let body = kind.exactly(body, params.flag_bytes() + params.mayo.public_key_bytes())?;
        let (flag, standard_key) = body.split_at(params.flag_bytes());
        let name = KeyName::new(protocols, params, params.read_flag(kind, flag)?, bytes);
        let map = PublicMap::expand(params.mayo, standard_key);
        Ok(Self { proof: name.protocol.proof(&name, &map), name, map })
    }

    /// The scheme.
    pub fn params(&self) -> &'static Params {
        self.name.params
    }

    /// Whether two showings of one credential give away its request.
    pub fn is_tracing(&self) -> bool {
        self.name.is_tracing
    }

    /// The kind of token that serves a `purpose` under this key.
    pub fn token_kind(&self, purpose: Purpose) -> TokenKind {
        match purpose {
            _ if !self.params().is_one_more() => TokenKind::Conservative,
            Purpose::PrivacyPass => TokenKind::PrivacyPass,
            Purpose::General if self.is_tracing() => TokenKind::Traceable,
            Purpose::General => TokenKind::HolderKey,
        }
    }

    /// The length of every token for a `purpose`.
    pub fn token_bytes(&self, purpose: Purpose) -> usize {
        let holder_key = self.params().holder_key();
        let around_proof = match self.token_kind(purpose) {
            TokenKind::Conservative => 0,
            TokenKind::Traceable | TokenKind::PrivacyPass => RAND_BYTES,
            TokenKind::HolderKey => RAND_BYTES + holder_key.public_key_bytes() + holder_key.signature_bytes(),
        };
        HEADER_BYTES + self.proof.proof_bytes() + around_proof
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

    /// A holder could ask for any multiple of its target, so all of them get one id.
    pub(super) fn target_id(&self, target: &[u8]) -> Vec<u8> {
        let normal = NormalForm::of(target).target;
        self.name.transcript("pqveil/1/blind/request-id").append("target", &normal).digest("id")
    }
}
