//! Asking for a balance: the holder proves that its target has the agreed amount and attributes.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{Constraints, Statement};
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES};

use super::SERIAL_BYTES;
use crate::Result;
use crate::blocks::format::Kind;
use crate::credential::params::TARGET_BYTES;
use crate::credential::public_key::Claim;
use crate::credential::request::{Terms, Vouched, vouch};
use crate::credential::{HolderState, IssuerPublicKey, SEED_BYTES, published};

struct WellFormed<'a> {
    key: &'a IssuerPublicKey,
    terms: Terms<'a>,
    amount: [u8; 4],
    /// The values, packed.
    attributes: Secret<u8>,
    target: &'a [u8],
    /// The secret k and then the serial. The verifier leaves them empty.
    secrets: &'a [u8],
}

impl Statement<Gf128> for WellFormed<'_> {
    fn describe(&self, cs: &mut Constraints<Gf128>) {
        let key = &cs.witness(8 * KEY_BYTES, || &self.secrets[..KEY_BYTES]);
        let serial = cs.witness(8 * SERIAL_BYTES, || &self.secrets[KEY_BYTES..]);
        let argument = &serial.then(&cs.public(&self.amount)).then(&cs.public(&self.attributes));
        let [target] =
            keyed_hash::constrain(cs, [Call { separator: &self.key.description.target, key, argument }]);
        cs.assert_starts_with("target", &target, self.target);
    }
}

impl<'a> WellFormed<'a> {
    fn new(key: &'a IssuerPublicKey, amount: u32, terms: Terms<'a>, target: &'a [u8]) -> Result<Self> {
        key.expect_balance(true)?;
        let attributes = key.schema().pack(terms.values)?;
        Ok(Self { key, terms, amount: amount.to_le_bytes(), attributes, target, secrets: &[] })
    }

    fn with_claim<T>(&self, run: impl FnOnce(&Claim) -> T) -> T {
        let Self { terms: Terms { values, context }, target, .. } = *self;
        let public =
            &[("target", target), ("amount", &self.amount), ("attributes", values), ("context", context)];
        run(&Claim { kind: Kind::Request, public, statement: self })
    }
}

/// A pending balance of `amount`, whose message is the request.
pub fn make(
    key: &IssuerPublicKey,
    amount: u32,
    terms: Terms,
    randomness: &[u8; SEED_BYTES],
) -> Result<HolderState> {
    key.expect_balance(true)?;
    let mut seeds = Transcript::new(Level::One, "pqveil/1/credential/balance");
    let secrets = &seeds.append("randomness", randomness).output("secrets").secret(KEY_BYTES + SERIAL_BYTES);
    let (secret, serial) = secrets.split_at(KEY_BYTES);
    let mut state =
        HolderState::pending(secret, &Secret::concat(&[serial, &amount.to_le_bytes()]), terms.values);
    let target = &published(&state.target(key)?, TARGET_BYTES);
    let statement = WellFormed { secrets, ..WellFormed::new(key, amount, terms, target)? };
    let proof = statement.with_claim(|claim| key.prove(claim, randomness))?;
    state.last = Secret::concat(&[&key.preamble(Kind::Request), target, &proof]);
    Ok(state)
}

/// Checks a request for a balance of `amount`.
pub fn verify<'a>(
    key: &IssuerPublicKey,
    request: &'a [u8],
    amount: u32,
    terms: Terms,
) -> Result<Vouched<'a>> {
    let body = key.expect_own(Kind::Request, request)?;
    let (target, proof) = body.split_at_checked(TARGET_BYTES).ok_or_else(|| Kind::Request.truncated())?;
    vouch(WellFormed::new(key, amount, terms, target)?.with_claim(|claim| key.verify(claim, proof)), target)
}
