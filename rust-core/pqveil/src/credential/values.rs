//! Attributes' values and their bytes.

use std::collections::BTreeMap;

use pqveil_primitives::secret::{Secret, equal};
use pqveil_schemes::credential::{Attribute, Type};

use super::schema::expect_known;
use super::{Date, attribute_error};
use crate::{Code, Result};

/// An attribute's value. Unsigned integers, `bool`, [`Date`] and strings convert to one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Integer(u128),
    /// True or false.
    Boolean(bool),
    /// A day.
    Date(Date),
    /// A choice or a string.
    String(String),
}

macro_rules! conversions {
    ($($variant:ident: $($source:ty),*;)*) => {$($(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

conversions! {
    Integer: u8, u16, u32, u64, u128;
    Boolean: bool;
    Date: Date;
    String: &str, String;
}

impl Value {
    /// Its bytes, if it is one of the attribute's values.
    fn fit(&self, attribute: &Attribute) -> Option<Secret<u8>> {
        let length = attribute.value_bytes();
        let number = match (self, attribute.kind) {
            (Self::Integer(number), Type::Integer) => *number,
            (Self::Boolean(flag), Type::Boolean) => u128::from(*flag),
            (Self::Date(date), Type::Date) => date.number.into(),
            (Self::String(text), Type::Enumeration) => {
                attribute.choices.iter().position(|each| each == text)? as u128
            }
            // Zeros fill a string up, so one in it could not be told from its end.
            (Self::String(text), Type::String) if !text.contains('\0') => {
                return Some(Secret::concat(&[text.as_bytes(), &vec![0; length.checked_sub(text.len())?]]));
            }
            _ => return None,
        };
        (number.unbounded_shr(attribute.bits as u32) == 0)
            .then(|| Secret::copy_of(&number.to_le_bytes()[..length]))
    }

    pub(super) fn encode(&self, attribute: &Attribute) -> Result<Secret<u8>> {
        self.fit(attribute).ok_or_else(|| {
            let expected = match attribute.kind {
                Type::Integer => format!("a whole number below 2^{}", attribute.bits),
                Type::Boolean => "true or false".into(),
                Type::Date => "a Date".into(),
                Type::Enumeration => "one of its choices".into(),
                Type::String => format!("a string of at most {} bytes, with no NUL", attribute.value_bytes()),
            };
            attribute_error(
                Code::InvalidArgument,
                &attribute.name,
                &format!("needs a value that is {expected}."),
            )
        })
    }

    /// Some bits stand for no value, such as a choice past the last.
    fn decode(attribute: &Attribute, bytes: &[u8]) -> Option<Self> {
        let number = bytes.iter().rfold(0, |sum, &byte| sum << 8 | u128::from(byte));
        let value = match attribute.kind {
            Type::Integer => Self::Integer(number),
            Type::Boolean => Self::Boolean(number == 1),
            Type::Date => Self::Date(Date::from_number(number as u32)?),
            Type::Enumeration => attribute.choices.get(number as usize)?.as_str().into(),
            Type::String => str::from_utf8(bytes).ok()?.trim_end_matches('\0').into(),
        };
        equal(&value.fit(attribute)?, bytes).then_some(value)
    }
}

/// Values, by their attributes' names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Attributes(BTreeMap<String, Value>);

impl Attributes {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one.
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    /// The value of the one with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Each name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The values one after another, if they are those of exactly these `attributes`.
    pub(super) fn encode(&self, attributes: &[&Attribute]) -> Result<Secret<u8>> {
        expect_known(attributes, self.iter().map(|(name, _)| name))?;
        attributes.iter().try_fold(Secret::zeroed(0), |bytes, attribute| {
            let missing = || {
                attribute_error(Code::InvalidArgument, &attribute.name, "is missing. Give each one a value.")
            };
            Ok(Secret::concat(&[&bytes, &self.get(&attribute.name).ok_or_else(missing)?.encode(attribute)?]))
        })
    }

    /// Reads `bytes` that are as long as the values of these `attributes`.
    pub(super) fn decode(attributes: &[&Attribute], mut bytes: &[u8]) -> Result<Self> {
        attributes.iter().try_fold(Self::new(), |values, attribute| {
            let part = bytes.split_off(..attribute.value_bytes()).expect("a value for each attribute");
            let problem = "holds no value of its type. Ask the issuer for a new credential.";
            let value = Value::decode(attribute, part)
                .ok_or_else(|| attribute_error(Code::Malformed, &attribute.name, problem))?;
            Ok(values.with(&attribute.name, value))
        })
    }
}

impl<N: Into<String>> FromIterator<(N, Value)> for Attributes {
    fn from_iter<I: IntoIterator<Item = (N, Value)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
