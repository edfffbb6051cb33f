//! "I have the issuer's preimage for attributes that meet this policy, and this tag comes from the same secret."

use super::claim::Equation;
use super::integers::{bits_of, difference, require_at_least};
use super::policy::COUNTER_BITS;
use super::{Holding, PREIMAGE_BYTES, Policy, PublicKey, TAG_BYTES, Value};
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::keyed_hash::{self, Call, KEY_BYTES};
use crate::vole::lift;

/// The public values of a showing.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Showing {
    pub policy: Policy,
    pub disclosed: Vec<Value>,
    /// Empty if the policy asks for none.
    pub tag: Vec<u8>,
}

impl Showing {
    /// The showing of a `credential` and its witness, whether or not it and the `counter` meet the `policy`.
    pub fn of(
        key: &PublicKey,
        credential: &Holding,
        policy: &Policy,
        counter: u16,
        flaw: Flaw,
    ) -> (Self, Witness) {
        let Holding { k, values, s, .. } = credential;
        let mut witness = Witness::default();
        witness.push("s", lift(s)).push("k", lift(k)).push("attributes", key.schema.bits(values));
        policy.fill(&mut witness, &key.schema, values);
        let mut a = Vec::new();
        if let Some(last) = policy.tag.and_then(|tag| tag.last_counter()) {
            a = bits_of(counter.into(), COUNTER_BITS);
            witness.push("counter", a.clone()).push("counters left", difference(&last, &a));
        }
        witness.push("first trace", credential.call(key, flaw).trace());
        let mut tag = Vec::new();
        if let Some(kind) = policy.tag {
            let call = Call { separator: kind.separator(flaw), k: lift(k), a };
            witness.push("second trace", call.trace());
            tag = call.hash(TAG_BYTES);
        }
        (Self { policy: policy.clone(), disclosed: policy.disclosed(values), tag }, witness)
    }

    pub(super) fn fields(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            ("policy", self.policy.to_bytes()),
            ("disclosed", self.disclosed.concat()),
            ("tag", self.tag.clone()),
        ]
    }

    pub(super) fn constrain(&self, key: &PublicKey, system: &mut System) -> Equation {
        let [s, k, attributes] =
            [8 * PREIMAGE_BYTES, 8 * KEY_BYTES, key.schema.width()].map(|n| system.take(n));
        self.policy.constrain(system, &key.schema, &attributes, &self.disclosed);
        let mut calls = vec![key.target_call(&k, &attributes, system.flaw)];
        if let Some(tag) = self.policy.tag {
            let mut counter = Vec::new();
            if let Some(last) = tag.last_counter() {
                counter = system.take(COUNTER_BITS);
                require_at_least(system, &last, &counter);
            }
            calls.push(Call { separator: tag.separator(system.flaw), k, a: counter });
        }
        let outputs = keyed_hash::constrain(system, &calls);
        if let Some(tag) = outputs.get(1) {
            system.require_equal(Check::Tag, tag, &lift(&self.tag));
        }
        Equation { s, t: outputs[0].clone() }
    }
}
