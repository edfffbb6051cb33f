//! The schemes, and an issuer's keys.

use sha2::{Digest, Sha256};

use super::{Schema, Spend, separator};
use crate::blind::trapdoors::UOV;
use crate::flaw::Flaw;
use crate::format::{self, Kind, prefixed};
use crate::gf16;
use crate::keyed_hash::{Call, Layout};
use crate::mayo::{self, PublicMap, Trapdoor};
use crate::seed_tree::Shape;
use crate::transcript::Transcript;
use crate::vole::LAMBDA;

/// The dimensions of the issuer's map.
pub(super) const MAP: mayo::Params = mayo::Params { turboshake: true, ..UOV[1] };
const NARROW_BITS: usize = 248;

/// One scheme.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Scheme {
    pub id: u8,
    pub name: &'static str,
    pub shape: Shape,
}

/// Credentials with the quicker proof.
pub const UOV_FAST: Scheme =
    Scheme { id: 120, name: "uov-fast", shape: Shape { lambda: 128, tau: 15, depth: 8, w: 12, t_open: 108 } };
/// Credentials with the shorter proof.
pub const UOV_BALANCED: Scheme = Scheme {
    id: 121,
    name: "uov-balanced",
    shape: Shape { lambda: 128, tau: 12, depth: 10, w: 12, t_open: 112 },
};
/// Balances.
pub const BALANCE_FAST: Scheme = Scheme { id: 122, name: "balance-fast", ..UOV_FAST };

/// An issuer's public key, expanded.
#[expect(missing_docs, reason = "the names say it all")]
pub struct PublicKey {
    pub scheme: Scheme,
    pub name: &'static str,
    pub schema: Schema,
    pub bytes: Vec<u8>,
    pub(super) id: Vec<u8>,
    pub(super) map: PublicMap,
}

impl PublicKey {
    pub(super) fn new(scheme: Scheme, name: &'static str, schema: Schema, map: &[u8]) -> Self {
        let bytes = [&description(Kind::IssuerPublicKey, scheme, name, &schema), map].concat();
        let id = Sha256::digest(&bytes).to_vec();
        Self { scheme, name, schema, bytes, id, map: PublicMap::expand(&MAP, map) }
    }

    pub(super) fn header(&self, kind: Kind) -> Vec<u8> {
        format::header(kind, self.scheme.id)
    }

    /// A header, and the key hint.
    pub(super) fn preamble(&self, kind: Kind) -> Vec<u8> {
        [&self.header(kind), &self.id[..8]].concat()
    }

    /// The hash that gives a target.
    pub(super) fn target_call(&self, k: &[u128], a: &[u128], flaw: Flaw) -> Call {
        let (layout, label) = if self.scheme.id == BALANCE_FAST.id {
            (Layout::Narrow, b"pqveilB1")
        } else if self.schema.width() <= NARROW_BITS {
            (Layout::Narrow, b"pqveilA1")
        } else {
            (Layout::Wide, b"pqveilW1")
        };
        let separator = separator(layout, label, &[("schema", &self.schema.to_bytes())], flaw);
        Call { separator, k: k.to_vec(), a: a.to_vec() }
    }
}

/// An issuer's keys.
pub struct IssuerKey {
    /// The public key.
    pub public: PublicKey,
    /// The secret key's encoding.
    pub bytes: Vec<u8>,
    pub(super) trapdoor: Trapdoor,
    secrets: Transcript,
}

impl IssuerKey {
    /// The keys of `seed`.
    pub fn new(scheme: Scheme, name: &'static str, schema: Schema, seed: &[u8; 32]) -> Self {
        let content = [&description(Kind::IssuerSecretKey, scheme, name, &schema), &seed[..]].concat();
        let secrets = Transcript::new(LAMBDA, "pqveil/1/credential/issuer").append("key", &content).clone();
        let trapdoor = Trapdoor::new(&MAP, &secrets.output("trapdoor", 32));
        let public = PublicKey::new(scheme, name, schema, &trapdoor.public_key);
        Self { public, bytes: format::seal(&[], &content), trapdoor, secrets }
    }

    /// The one preimage of `target` that this issuer gives.
    pub fn invert(&self, target: &[u8]) -> Vec<u8> {
        let coins = |attempt, length| {
            self.secrets
                .clone()
                .append("target", target)
                .append("attempt", &[attempt])
                .output("coins", length)
        };
        gf16::pack(&self.trapdoor.preimage(&gf16::unpack(target, MAP.m), coins).0)
    }

    /// What it records of a spend: the amount and the next target, and then their code.
    pub fn voucher(&self, Spend { serial, amount, next_target, .. }: &Spend) -> Vec<u8> {
        let content = [&amount.to_le_bytes(), &next_target[..]].concat();
        let code =
            self.secrets.clone().append("serial", serial).append("voucher", &content).output("code", 32);
        [content, code].concat()
    }

    /// The response that carries `s`.
    pub fn response(&self, s: &[u8]) -> Vec<u8> {
        [&self.public.header(Kind::Response), s].concat()
    }
}

/// What both keys begin with.
fn description(kind: Kind, scheme: Scheme, name: &str, schema: &Schema) -> Vec<u8> {
    [format::header(kind, scheme.id), prefixed(name.as_bytes()), prefixed(&schema.to_bytes())].concat()
}
