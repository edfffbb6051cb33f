//! What a showing or a spend proves about the attributes, and which tag it gives.

use super::integers::{bits_of, difference, require_at_least, require_one_of};
use super::{Schema, Value, separator};
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::format::prefixed;
use crate::keyed_hash::{Layout, Separator};

/// The width of a rate tag's counter.
pub(super) const COUNTER_BITS: usize = 16;

/// What a policy asks of one attribute.
#[derive(Clone, Default)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Conditions {
    pub is_disclosed: bool,
    pub equals: Option<Value>,
    pub at_least: Option<Value>,
    pub at_most: Option<Value>,
    pub one_of: Vec<Value>,
}

impl Conditions {
    fn to_bytes(&self) -> Vec<u8> {
        let Self { is_disclosed, equals, at_least, at_most, one_of } = self;
        let flags =
            [*is_disclosed, equals.is_some(), at_least.is_some(), at_most.is_some(), !one_of.is_empty()];
        let mut bytes = crate::bits::pack(&flags);
        bytes.extend([equals, at_least, at_most].into_iter().flatten().flatten());
        if !one_of.is_empty() {
            bytes.extend((one_of.len() as u32).to_le_bytes());
            bytes.extend(one_of.concat());
        }
        bytes
    }
}

/// A value that a verifier can recognise.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tag {
    Pseudonym { scope: &'static str },
    Rate { scope: &'static str, epoch: &'static str, limit: u32 },
}

impl Tag {
    pub(super) fn separator(self, flaw: Flaw) -> Separator {
        let (label, fields) = match self {
            Self::Pseudonym { scope } => (b"pqveilP1", vec![("scope", scope.as_bytes())]),
            Self::Rate { scope, epoch, .. } => {
                (b"pqveilR1", vec![("scope", scope.as_bytes()), ("epoch", epoch.as_bytes())])
            }
        };
        separator(Layout::Narrow, label, &fields, flaw)
    }

    /// The bits of the highest counter, if it has a counter.
    pub(super) fn last_counter(self) -> Option<Vec<u128>> {
        match self {
            Self::Pseudonym { .. } => None,
            Self::Rate { limit, .. } => Some(bits_of(u128::from(limit) - 1, COUNTER_BITS)),
        }
    }
}

/// A policy for one schema.
#[derive(Clone)]
pub struct Policy {
    /// One for each attribute.
    pub conditions: Vec<Conditions>,
    /// The tag, if it asks for one.
    pub tag: Option<Tag>,
}

impl Policy {
    /// The policy that asks for nothing.
    pub fn empty(schema: &Schema) -> Self {
        Self { conditions: vec![Conditions::default(); schema.0.len()], tag: None }
    }

    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text = |text: &str| prefixed(text.as_bytes());
        let tag = match self.tag {
            None => vec![0],
            Some(Tag::Pseudonym { scope }) => [vec![1], text(scope)].concat(),
            Some(Tag::Rate { scope, epoch, limit }) => {
                [vec![2], text(scope), text(epoch), limit.to_le_bytes().to_vec()].concat()
            }
        };
        self.conditions.iter().flat_map(Conditions::to_bytes).chain(tag).collect()
    }

    /// Those of `all` that belong to disclosed attributes.
    pub fn disclosed<T: Clone>(&self, all: &[T]) -> Vec<T> {
        let each = self.conditions.iter().zip(all);
        each.filter(|(conditions, _)| conditions.is_disclosed).map(|(_, item)| item.clone()).collect()
    }

    /// Adds the rows that [`Self::constrain`] reads, whether or not the `values` meet the policy.
    pub(super) fn fill(&self, witness: &mut Witness, schema: &Schema, values: &[Value]) {
        for ((kind, conditions), value) in schema.types().zip(&self.conditions).zip(values) {
            if let Some(bound) = &conditions.at_least {
                witness.push("at least", difference(&kind.bits(value), &kind.bits(bound)));
            }
            if let Some(bound) = &conditions.at_most {
                witness.push("at most", difference(&kind.bits(bound), &kind.bits(value)));
            }
            if !conditions.one_of.is_empty() {
                witness.push("selector", conditions.one_of.iter().map(|v| u128::from(v == value)).collect());
            }
        }
    }

    /// Everything but the tag.
    pub(super) fn constrain(
        &self,
        system: &mut System,
        schema: &Schema,
        mut a: &[u128],
        disclosed: &[Value],
    ) {
        let mut disclosed = disclosed.iter();
        for (kind, conditions) in schema.types().zip(&self.conditions) {
            let x = a.split_off(..kind.width()).expect("rows for each attribute");
            if conditions.is_disclosed {
                system.require_equal(Check::Disclosure, x, &kind.bits(disclosed.next().expect("a value")));
            }
            if let Some(value) = &conditions.equals {
                system.require_equal(Check::Equality, x, &kind.bits(value));
            }
            if let Some(bound) = &conditions.at_least {
                require_at_least(system, x, &kind.bits(bound));
            }
            if let Some(bound) = &conditions.at_most {
                require_at_least(system, &kind.bits(bound), x);
            }
            if !conditions.one_of.is_empty() {
                let members: Vec<_> = conditions.one_of.iter().map(|member| kind.bits(member)).collect();
                require_one_of(system, x, &members);
            }
        }
    }
}
