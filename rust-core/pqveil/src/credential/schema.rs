//! The attributes that a key issues.

use std::collections::HashSet;

use pqveil_schemes::credential::{self as raw, Attribute};

use super::{attribute_error, label};
use crate::{Code, Result};

const MAX_NAME_BYTES: usize = 64;
const MAX_CHOICES: usize = 1024;
/// All the room that a credential has.
const MAX_STRING_BYTES: u8 = 103;

/// The values that an attribute can have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A whole number from zero, of 1 to 128 bits.
    Integer {
        /// Its width.
        bits: u8,
    },
    /// True or false.
    Boolean,
    /// A [`Date`](super::Date).
    Date,
    /// One of up to 1,024 strings.
    Choices(Vec<String>),
    /// Any string with no NUL.
    String {
        /// Its greatest length in UTF-8, from 1 to 103.
        bytes: u8,
    },
}

impl Type {
    /// One of these strings.
    pub fn choices(choices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Choices(choices.into_iter().map(Into::into).collect())
    }

    fn of(attribute: &Attribute) -> Self {
        match attribute.kind {
            raw::Type::Integer => Self::Integer { bits: attribute.bits as u8 },
            raw::Type::Boolean => Self::Boolean,
            raw::Type::Date => Self::Date,
            raw::Type::Enumeration => Self::Choices(attribute.choices.clone()),
            raw::Type::String => Self::String { bytes: attribute.value_bytes() as u8 },
        }
    }
}

/// Attributes' names and types, in their order. Together they have at most 103 bytes, and up to 31 are quicker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Schema(Vec<(String, Type)>);

impl Schema {
    /// One with no attributes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an attribute.
    pub fn with(mut self, name: impl Into<String>, kind: Type) -> Self {
        self.0.push((name.into(), kind));
        self
    }

    /// Each attribute's name and type.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.0.iter().map(|(name, kind)| (name.as_str(), kind))
    }

    pub(super) fn of(schema: &raw::Schema) -> Self {
        Self(schema.attributes.iter().map(|each| (each.name.clone(), Type::of(each))).collect())
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let (mut bytes, mut names) = (Vec::new(), HashSet::new());
        for (name, kind) in self.iter() {
            let refuse = |problem| Err(attribute_error(Code::InvalidArgument, name, problem));
            let (number, size, choices) = match kind {
                _ if !names.insert(name) => return refuse("is in the schema twice. Rename one."),
                Type::Integer { bits: bits @ 1..=128 } => (raw::Type::Integer, usize::from(*bits), &[][..]),
                Type::Integer { .. } => return refuse("needs a width of 1 to 128 bits."),
                Type::Boolean => (raw::Type::Boolean, 0, &[][..]),
                Type::Date => (raw::Type::Date, 0, &[][..]),
                Type::Choices(choices) if are_choices(choices) => {
                    (raw::Type::Enumeration, choices.len(), &choices[..])
                }
                Type::Choices(_) => return refuse("needs 1 to 1,024 choices, and each only once."),
                Type::String { bytes: length @ 1..=MAX_STRING_BYTES } => {
                    (raw::Type::String, usize::from(*length), &[][..])
                }
                Type::String { .. } => return refuse("needs a length of 1 to 103 bytes."),
            };
            bytes.extend(label("An attribute's name", name, MAX_NAME_BYTES)?);
            bytes.push(number as u8);
            bytes.extend((size as u32).to_le_bytes());
            for choice in choices {
                bytes.extend(label("A choice", choice, MAX_NAME_BYTES)?);
            }
        }
        Ok(bytes)
    }
}

fn are_choices(choices: &[String]) -> bool {
    (1..=MAX_CHOICES).contains(&choices.len())
        && choices.iter().collect::<HashSet<_>>().len() == choices.len()
}

/// Refuses the first of `names` that is none of the `attributes`.
pub(super) fn expect_known<'a>(
    attributes: &[&Attribute],
    mut names: impl Iterator<Item = &'a str>,
) -> Result<()> {
    match names.find(|&name| attributes.iter().all(|attribute| attribute.name != name)) {
        Some(name) => {
            Err(attribute_error(Code::InvalidArgument, name, "is not in the key's schema. Check its name."))
        }
        None => Ok(()),
    }
}
