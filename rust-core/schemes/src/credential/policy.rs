//! What a showing proves about the attributes, and which tag it gives.

use pqveil_primitives::codec::Reader;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::Secret;
use pqveil_proofs::constraints::{self, Bits, Constraints};
use pqveil_proofs::gadgets::integers::{assert_at_least, assert_one_of};
use pqveil_proofs::gadgets::keyed_hash::{Layout, Separator};

use super::{Attribute, Schema, Type, published, separator};
use crate::{Code, Error, Result};

/// The most members that all of a policy's sets have together. Each adds a row.
const MAX_MEMBERS: usize = 1024;
/// The width of a rate tag's counter.
pub(super) const COUNTER_BITS: usize = 16;

/// What a policy asks of one attribute.
struct Conditions<'a> {
    is_disclosed: bool,
    equals: Option<&'a [u8]>,
    at_least: Option<&'a [u8]>,
    at_most: Option<&'a [u8]>,
    /// Empty if it asks for no set.
    one_of: Vec<&'a [u8]>,
}

impl<'a> Conditions<'a> {
    fn read(attribute: &Attribute, reader: &mut Reader<'a>) -> Option<Self> {
        let flags = reader.byte().filter(|&flags| flags < 32)?;
        let has = |bit: u8| flags >> bit & 1 == 1;
        if attribute.kind == Type::String && (has(2) || has(3)) {
            return None;
        }
        let mut value = |bit| if has(bit) { attribute.read_value(reader).map(Some) } else { Some(None) };
        let (equals, at_least, at_most) = (value(1)?, value(2)?, value(3)?);
        let members = if has(4) { reader.u32().filter(|&count| count > 0)? } else { 0 };
        let one_of: Vec<_> = (0..members).map(|_| attribute.read_value(reader)).collect::<Option<_>>()?;
        let is_canonical = one_of.is_sorted_by(|a, b| a < b);
        is_canonical.then_some(Self { is_disclosed: has(0), equals, at_least, at_most, one_of })
    }

    fn constrain(&self, cs: &mut Constraints<Gf128>, attribute: &Attribute, x: &Bits<Gf128>) {
        if let Some(value) = self.equals {
            cs.assert_equal("equality", attribute.public(cs, value), x);
        }
        if let Some(bound) = self.at_least {
            assert_at_least(cs, x, &attribute.public(cs, bound));
        }
        if let Some(bound) = self.at_most {
            assert_at_least(cs, &attribute.public(cs, bound), x);
        }
        if !self.one_of.is_empty() {
            assert_one_of(cs, x, &self.one_of);
        }
    }
}

/// A pseudonym, or one of the rate tags of an epoch.
pub(super) struct Tag {
    pub separator: Separator,
    /// The highest counter. A pseudonym has none.
    pub last_counter: Option<u16>,
}

impl Tag {
    fn read(reader: &mut Reader) -> Option<Option<Self>> {
        let (label, fields, last_counter) = match reader.byte()? {
            0 => return Some(None),
            1 => (b"pqveilP1", vec![reader.prefixed()?], None),
            2 => {
                let fields = vec![reader.prefixed()?, reader.prefixed()?];
                (b"pqveilR1", fields, Some(reader.u32()?.checked_sub(1)?.try_into().ok()?))
            }
            _ => return None,
        };
        Some(Some(Self { separator: separator(Layout::Narrow, label, &fields), last_counter }))
    }
}

/// A policy for one schema. It has one encoding.
pub struct Policy<'a> {
    pub(super) bytes: &'a [u8],
    schema: &'a Schema,
    conditions: Vec<Conditions<'a>>,
    pub(super) tag: Option<Tag>,
}

impl<'a> Policy<'a> {
    /// Parses a policy.
    pub fn from_bytes(schema: &'a Schema, bytes: &'a [u8]) -> Result<Self> {
        let read = || {
            let reader = &mut Reader::new(bytes);
            let each = schema.attributes.iter().map(|attribute| Conditions::read(attribute, reader));
            let conditions: Vec<_> = each.collect::<Option<_>>()?;
            let tag = Tag::read(reader)?;
            let members: usize = conditions.iter().map(|conditions| conditions.one_of.len()).sum();
            (reader.rest().is_empty() && members <= MAX_MEMBERS).then_some(Self {
                bytes,
                schema,
                conditions,
                tag,
            })
        };
        read().ok_or_else(|| Error::new(Code::InvalidArgument, "The policy does not fit the key's schema."))
    }

    /// The values that it discloses, out of all `values`.
    pub(super) fn disclosed(&self, values: &[u8]) -> Vec<u8> {
        let (mut rest, mut disclosed) = (values, Vec::new());
        for (attribute, conditions) in self.schema.attributes.iter().zip(&self.conditions) {
            let value = rest.split_off(..attribute.value_bytes()).expect("a value for each attribute");
            if conditions.is_disclosed {
                disclosed.extend(published(value, value.len()));
            }
        }
        disclosed
    }

    /// Whether `disclosed` has exactly one value for each attribute that it discloses.
    pub(super) fn fits(&self, disclosed: &[u8]) -> bool {
        let mut reader = Reader::new(disclosed);
        let mut each = self.schema.attributes.iter().zip(&self.conditions);
        each.all(|(attribute, conditions)| {
            !conditions.is_disclosed || attribute.read_value(&mut reader).is_some()
        }) && reader.rest().is_empty()
    }

    /// Asserts everything but the tag, on the wires of all `attributes`. What is `disclosed` [fits](Self::fits).
    pub(super) fn constrain(
        &self,
        cs: &mut Constraints<Gf128>,
        attributes: &Bits<Gf128>,
        mut disclosed: &[u8],
    ) {
        for ((attribute, x), conditions) in self.schema.split(attributes).zip(&self.conditions) {
            if conditions.is_disclosed {
                let value = disclosed.split_off(..attribute.value_bytes()).expect("values that fit");
                cs.assert_equal("disclosure", attribute.public(cs, value), &x);
            }
            conditions.constrain(cs, attribute, &x);
        }
    }

    /// The position of the first attribute whose value does not meet its conditions. All are tried, so that the time does
    /// not say which.
    pub(super) fn first_unmet(&self, mut values: &[u8]) -> Option<usize> {
        let unmet = self.schema.attributes.iter().zip(&self.conditions).map(|(attribute, conditions)| {
            let value = values.split_off(..attribute.value_bytes()).expect("a value for each attribute");
            let statement = |cs: &mut Constraints<Gf128>| {
                let x = cs.witness(attribute.bits, || Secret::copy_of(value));
                conditions.constrain(cs, attribute, &x);
            };
            constraints::witness(&statement, &constraints::Layout::of(&statement), &[]).is_err()
        });
        unmet.collect::<Vec<bool>>().iter().position(|&is_unmet| is_unmet)
    }
}
