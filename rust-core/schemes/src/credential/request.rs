//! Asking for a credential: the holder proves that its target has the agreed attributes, and the secret of its id.
//!
//! The issuer inverts that target. So a flaw here would give a holder any attributes.

use pqveil_primitives::codec::Reader;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::Secret;
use pqveil_proofs::constraints::{Constraints, Statement};
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES, Layout, Separator};

use super::params::TARGET_BYTES;
use super::public_key::Claim;
use super::{HolderSecret, HolderState, IssuerPublicKey, SEED_BYTES, TAG_BYTES, published, separator};
use crate::blocks::format::Kind;
use crate::{Code, Result};

/// A target whose proof has been checked. An issuer inverts no other.
pub struct Vouched<'a>(pub(super) &'a [u8]);

/// What the holder and the issuer agree on.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// The attributes' values, one after another.
    pub values: &'a [u8],
    /// Whatever else the request is for.
    pub context: &'a [u8],
}

struct WellFormed<'a> {
    key: &'a IssuerPublicKey,
    terms: Terms<'a>,
    /// The values, packed.
    attributes: Secret<u8>,
    target: &'a [u8],
    holder_id: &'a [u8],
    /// The verifier leaves it empty.
    secret: &'a [u8],
}

impl Statement<Gf128> for WellFormed<'_> {
    fn describe(&self, cs: &mut Constraints<Gf128>) {
        let key = &cs.witness(8 * KEY_BYTES, || self.secret);
        let target =
            Call { separator: &self.key.description.target, key, argument: &cs.public(&self.attributes) };
        let holder_id = Call { separator: &id_separator(self.key), key, argument: &cs.public(&[]) };
        let [target, holder_id] = keyed_hash::constrain(cs, [target, holder_id]);
        cs.assert_starts_with("target", &target, self.target);
        cs.assert_starts_with("holder id", &holder_id, self.holder_id);
    }
}

impl WellFormed<'_> {
    fn with_claim<T>(&self, run: impl FnOnce(&Claim) -> T) -> T {
        let Self { terms: Terms { values, context }, target, holder_id, .. } = *self;
        let public =
            &[("target", target), ("holder id", holder_id), ("attributes", values), ("context", context)];
        run(&Claim { kind: Kind::Request, public, statement: self })
    }
}

fn id_separator(key: &IssuerPublicKey) -> Separator {
    separator(Layout::Narrow, b"pqveilH1", &[key.name().as_bytes()])
}

/// A pending credential, whose message is the request.
pub fn make(
    key: &IssuerPublicKey,
    secret: HolderSecret,
    terms: Terms,
    randomness: &[u8; SEED_BYTES],
) -> Result<HolderState> {
    key.expect_balance(false)?;
    let secret = &secret.serving(key.name())?.key();
    let mut state = HolderState::pending(secret, &[], terms.values);
    let target = &published(&state.target(key)?, TARGET_BYTES);
    let holder_id = &published(&id_separator(key).hash(secret, &[]), TAG_BYTES);
    let statement =
        WellFormed { key, terms, attributes: key.schema().pack(terms.values)?, target, holder_id, secret };
    let proof = statement.with_claim(|claim| key.prove(claim, randomness))?;
    state.last = Secret::concat(&[&key.preamble(Kind::Request), target, holder_id, &proof]);
    Ok(state)
}

/// The target, the holder id and the proof.
fn read<'a>(key: &IssuerPublicKey, request: &'a [u8]) -> Result<[&'a [u8]; 3]> {
    key.expect_balance(false)?;
    let mut reader = Reader::new(key.expect_own(Kind::Request, request)?);
    let fields = reader.take(TARGET_BYTES).zip(reader.take(TAG_BYTES));
    let (target, holder_id) = fields.ok_or_else(|| Kind::Request.truncated())?;
    Ok([target, holder_id, reader.rest()])
}

/// The holder id that a request claims. Nothing is verified.
pub fn holder_id<'a>(key: &IssuerPublicKey, request: &'a [u8]) -> Result<&'a [u8]> {
    read(key, request).map(|[_, holder_id, _]| holder_id)
}

/// Checks a request against the `expected_id` that the issuer has for this person.
pub fn verify<'a>(
    key: &IssuerPublicKey,
    request: &'a [u8],
    terms: Terms,
    expected_id: &[u8],
) -> Result<Vouched<'a>> {
    let [target, holder_id, proof] = read(key, request)?;
    if holder_id != expected_id {
        let problem = "comes from another secret than this holder id. The holder must restore the first one.";
        return Err(Kind::Request.error(Code::InvalidRequest, problem));
    }
    let attributes = key.schema().pack(terms.values)?;
    let statement = WellFormed { key, terms, attributes, target, holder_id, secret: &[] };
    vouch(statement.with_claim(|claim| key.verify(claim, proof)), target)
}

pub(super) fn vouch(is_proved: bool, target: &[u8]) -> Result<Vouched<'_>> {
    let problem =
        "does not prove these terms. Both sides need the same attributes and context, and all of its bytes.";
    is_proved.then_some(Vouched(target)).ok_or_else(|| Kind::Request.error(Code::InvalidRequest, problem))
}
