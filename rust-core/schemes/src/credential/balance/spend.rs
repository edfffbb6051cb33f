//! Spending: the holder proves that it has a balance with this serial, and that the next target holds exactly the rest.

use pqveil_primitives::Level;
use pqveil_primitives::codec::{Reader, fields};
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{Constraints, Statement};
use pqveil_proofs::gadgets::integers::assert_sum;
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES};

use super::{AMOUNT_BYTES, PURSE_BYTES, SERIAL_BYTES};
use crate::blocks::format::Kind;
use crate::blocks::trapdoor::Preimage;
use crate::credential::params::TARGET_BYTES;
use crate::credential::public_key::Claim;
use crate::credential::{HolderState, IssuerPublicKey, Policy, SEED_BYTES, published};
use crate::{Code, Error, Result};

/// The fields of a spend.
#[derive(Clone, Copy)]
pub struct Spend<'a> {
    /// What the issuer takes only once.
    pub serial: &'a [u8],
    /// What is paid. It is never zero.
    pub amount: u32,
    /// The disclosed attributes' values, one after another.
    pub disclosed: &'a [u8],
    pub(super) next_target: &'a [u8],
    proof: &'a [u8],
}

impl<'a> Spend<'a> {
    /// Parses a spend. Nothing is verified.
    pub fn from_bytes(key: &IssuerPublicKey, bytes: &'a [u8]) -> Result<Self> {
        key.expect_balance(true)?;
        let mut reader = Reader::new(key.expect_own(Kind::Token, bytes)?);
        let mut read = || {
            let (serial, amount) = (reader.take(SERIAL_BYTES)?, reader.u32()?);
            let (next_target, disclosed) = (reader.take(TARGET_BYTES)?, reader.prefixed()?);
            Some(Self { serial, amount, disclosed, next_target, proof: reader.rest() })
        };
        read().ok_or_else(|| Kind::Token.truncated())
    }

    /// Whether it is valid. It is no payment until its serial has been recorded for the first time.
    #[must_use]
    pub fn verify(self, key: &IssuerPublicKey, policy: &Policy, context: &[u8]) -> bool {
        let statement = LeavesChange { key, policy, spend: self, context, secrets: Secrets::default() };
        self.amount > 0
            && policy.tag.is_none()
            && policy.fits(self.disclosed)
            && statement.with_claim(|claim| key.verify(claim, self.proof))
    }
}

/// What the holder knows. The verifier leaves it empty.
#[derive(Default)]
struct Secrets<'a> {
    s: &'a [u8],
    k: &'a [u8],
    amount: &'a [u8],
    attributes: &'a [u8],
    next_purse: &'a [u8],
}

struct LeavesChange<'a> {
    key: &'a IssuerPublicKey,
    policy: &'a Policy<'a>,
    spend: Spend<'a>,
    context: &'a [u8],
    secrets: Secrets<'a>,
}

impl Statement<Gf128> for LeavesChange<'_> {
    fn describe(&self, cs: &mut Constraints<Gf128>) {
        let Self { key: issuer, spend, secrets, .. } = self;
        let s = Preimage::commit(cs, &issuer.map, secrets.s);
        let key = &cs.witness(8 * KEY_BYTES, || secrets.k);
        let held = cs.witness(8 * AMOUNT_BYTES, || secrets.amount);
        let attributes = cs.witness(issuer.schema().bits(), || secrets.attributes);
        let next_purse = cs.witness(8 * PURSE_BYTES, || secrets.next_purse);
        self.policy.constrain(cs, &attributes, spend.disclosed);
        let change = next_purse.slice(8 * SERIAL_BYTES..8 * PURSE_BYTES);
        assert_sum(cs, &held, &cs.public(&spend.amount.to_le_bytes()), &change);

        let arguments =
            [cs.public(spend.serial).then(&held), next_purse].map(|purse| purse.then(&attributes));
        let calls = arguments.each_ref().map(|argument| Call {
            separator: &issuer.description.target,
            key,
            argument,
        });
        let [target, next_target] = keyed_hash::constrain(cs, calls);
        s.assert_maps_to_wires(cs, "preimage", &target);
        cs.assert_starts_with("next target", &next_target, spend.next_target);
    }
}

impl LeavesChange<'_> {
    fn with_claim<T>(&self, run: impl FnOnce(&Claim) -> T) -> T {
        let Spend { serial, amount, disclosed, next_target, .. } = self.spend;
        let public = &[
            ("policy", self.policy.bytes),
            ("disclosed", disclosed),
            ("serial", serial),
            ("amount", &amount.to_le_bytes()),
            ("next target", next_target),
            ("context", self.context),
        ];
        run(&Claim { kind: Kind::Token, public, statement: self })
    }
}

/// The pending change from spending `amount`, with no message. Its serial follows from the last, so that an old copy of
/// a balance can [`catch_up`].
fn change(balance: &HolderState, amount: u32) -> HolderState {
    let mut serials = Transcript::new(Level::One, "pqveil/1/credential/serial");
    serials.append("k", &balance.secret).append("serial", balance.serial());
    let rest = balance.amount().wrapping_sub(amount).to_le_bytes();
    let purse = Secret::concat(&[&serials.output("next").secret(SERIAL_BYTES), &rest]);
    HolderState::pending(&balance.secret, &purse, &balance.values)
}

/// The change of a spend that another copy of this balance made, from the issuer's response to that.
///
/// The issuer names the `amount`. So one that is too large fails like any other, or it could search for the balance.
pub fn catch_up(
    key: &IssuerPublicKey,
    balance: &HolderState,
    amount: u32,
    response: &[u8],
) -> Result<HolderState> {
    change(balance, amount).finalize(key, response)
}

/// The pending change, with the spend as its message.
pub fn make(
    key: &IssuerPublicKey,
    balance: &HolderState,
    amount: u32,
    policy: &Policy,
    context: &[u8],
    randomness: &[u8; SEED_BYTES],
) -> Result<HolderState> {
    key.expect_balance(true)?;
    if amount == 0 || policy.tag.is_some() {
        return Err(Error::new(Code::InvalidArgument, "A spend has an amount of at least 1, and no tag."));
    }
    if !declassify_is_zero(u64::from(balance.amount()).wrapping_sub(amount.into()) >> 63, Public::Comparison)
    {
        return Err(Error::new(Code::Unsatisfied, "The balance holds less than this amount. Spend less."));
    }
    let mut next = change(balance, amount);
    let (serial, next_target) =
        (&published(balance.serial(), SERIAL_BYTES), &published(&next.target(key)?, TARGET_BYTES));
    let (disclosed, attributes) = (&policy.disclosed(&balance.values), &key.schema().pack(&balance.values)?);
    let secrets = Secrets {
        s: &balance.last,
        k: &balance.secret,
        amount: &balance.purse[SERIAL_BYTES..],
        attributes,
        next_purse: &next.purse,
    };
    let spend = Spend { serial, amount, disclosed, next_target, proof: &[] };
    let proof = LeavesChange { key, policy, spend, context, secrets }
        .with_claim(|claim| key.prove(claim, randomness))?;
    let (preamble, disclosed) = (key.preamble(Kind::Token), fields::join(&[disclosed]));
    next.last = Secret::concat(&[&preamble, serial, &amount.to_le_bytes(), next_target, &disclosed, &proof]);
    Ok(next)
}
