//! The two statements about a balance.

use super::claim::Equation;
use super::holder::SERIAL_BYTES;
use super::integers::{bits_of, require_sum};
use super::{Holding, PREIMAGE_BYTES, Policy, PublicKey, TARGET_BYTES, Value};
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::keyed_hash::{self, KEY_BYTES};
use crate::vole::lift;

const AMOUNT_BITS: usize = 32;

/// "This target has this amount and these attributes."
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Purchase {
    pub target: Vec<u8>,
    pub amount: u32,
    pub values: Vec<Value>,
}

impl Purchase {
    /// The request for a `balance`, and its witness.
    pub fn of(key: &PublicKey, balance: &Holding) -> (Self, Witness) {
        let ((serial, amount), call) = (balance.serial_and_amount(), balance.call(key, Flaw::None));
        let mut witness = Witness::default();
        witness.push("k", lift(&balance.k)).push("serial", lift(&serial)).push("first trace", call.trace());
        (Self { target: call.hash(TARGET_BYTES), amount, values: balance.values.clone() }, witness)
    }

    pub(super) fn fields(&self) -> Vec<(&'static str, Vec<u8>)> {
        let Self { target, amount, values } = self.clone();
        vec![("target", target), ("amount", amount.to_le_bytes().to_vec()), ("attributes", values.concat())]
    }

    pub(super) fn constrain(&self, key: &PublicKey, system: &mut System) {
        let [k, serial] = [8 * KEY_BYTES, 8 * SERIAL_BYTES].map(|count| system.take(count));
        let a = [serial, bits_of(self.amount.into(), AMOUNT_BITS), key.schema.bits(&self.values)].concat();
        let outputs = keyed_hash::constrain(system, &[key.target_call(&k, &a, system.flaw)]);
        system.require_equal(Check::Target, &outputs[0], &lift(&self.target));
    }
}

/// "I have a balance with this serial whose attributes meet this policy, and the next target holds all but this amount."
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Spend {
    pub policy: Policy,
    pub disclosed: Vec<Value>,
    pub serial: Vec<u8>,
    pub amount: u32,
    pub next_target: Vec<u8>,
}

impl Spend {
    /// The spend from a `balance` and its witness, whether or not `change` is what remains.
    pub fn of(
        key: &PublicKey,
        balance: &Holding,
        amount: u32,
        change: &Holding,
        policy: &Policy,
    ) -> (Self, Witness) {
        let (Holding { k, values, s, .. }, (serial, held)) = (balance, balance.serial_and_amount());
        let [current, next] = [balance, change].map(|holding| holding.call(key, Flaw::None));
        let mut witness = Witness::default();
        witness.push("s", lift(s)).push("k", lift(k)).push("held", bits_of(held.into(), AMOUNT_BITS));
        witness.push("attributes", key.schema.bits(values)).push("next purse", lift(&change.purse_bytes()));
        policy.fill(&mut witness, &key.schema, values);
        witness.push("first trace", current.trace()).push("second trace", next.trace());
        let (disclosed, next_target) = (policy.disclosed(values), next.hash(TARGET_BYTES));
        (Self { policy: policy.clone(), disclosed, serial, amount, next_target }, witness)
    }

    pub(super) fn fields(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            ("policy", self.policy.to_bytes()),
            ("disclosed", self.disclosed.concat()),
            ("serial", self.serial.clone()),
            ("amount", self.amount.to_le_bytes().to_vec()),
            ("next target", self.next_target.clone()),
        ]
    }

    pub(super) fn constrain(&self, key: &PublicKey, system: &mut System) -> Equation {
        let [s, k, held, attributes, next_serial, rest] = [
            8 * PREIMAGE_BYTES,
            8 * KEY_BYTES,
            AMOUNT_BITS,
            key.schema.width(),
            8 * SERIAL_BYTES,
            AMOUNT_BITS,
        ]
        .map(|count| system.take(count));
        self.policy.constrain(system, &key.schema, &attributes, &self.disclosed);
        require_sum(system, &held, &bits_of(self.amount.into(), AMOUNT_BITS), &rest);
        let calls = [[lift(&self.serial), held, attributes.clone()], [next_serial, rest, attributes]]
            .map(|a| key.target_call(&k, &a.concat(), system.flaw));
        let outputs = keyed_hash::constrain(system, &calls);
        system.require_equal(Check::Target, &outputs[1], &lift(&self.next_target));
        Equation { s, t: outputs[0].clone() }
    }
}
