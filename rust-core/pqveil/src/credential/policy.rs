//! What a verifier asks for, and its one encoding.

use std::collections::BTreeSet;

use pqveil_schemes::credential::{Attribute, Type};

use super::schema::expect_known;
use super::{Value, attribute_error, label};
use crate::{Code, Error, Result};

const MAX_MEMBERS: usize = 1024;
const MAX_SCOPE_BYTES: usize = 1024;
const MAX_LIMIT: u32 = 1 << 16;

/// Each is its flag in an encoded policy. The first flag is for disclosure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Test {
    Equals = 2,
    AtLeast = 4,
    AtMost = 8,
    OneOf = 16,
}

#[derive(Clone, Debug)]
struct Condition {
    name: String,
    test: Test,
    values: Vec<Value>,
}

#[derive(Clone, Debug)]
enum Tag {
    Pseudonym { scope: String },
    RateLimit { scope: String, epoch: String, limit: u32 },
}

/// What a showing must prove. The order of the calls that build it does not matter.
///
/// It is checked against a key's schema when it is used. An attribute takes each kind of condition once, and a policy has
/// at most one pseudonym or rate limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Policy {
    disclosed: Vec<String>,
    conditions: Vec<Condition>,
    tags: Vec<Tag>,
}

impl Policy {
    /// One that asks only for a credential of the key.
    pub fn new() -> Self {
        Self::default()
    }

    /// The verifier learns this attribute's value.
    pub fn disclose(mut self, name: impl Into<String>) -> Self {
        self.disclosed.push(name.into());
        self
    }

    /// The attribute has this value.
    pub fn equals(self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.with(name.into(), Test::Equals, vec![value.into()])
    }

    /// The integer or the date is `bound` or greater.
    pub fn at_least(self, name: impl Into<String>, bound: impl Into<Value>) -> Self {
        self.with(name.into(), Test::AtLeast, vec![bound.into()])
    }

    /// The integer or the date is `bound` or less.
    pub fn at_most(self, name: impl Into<String>, bound: impl Into<Value>) -> Self {
        self.with(name.into(), Test::AtMost, vec![bound.into()])
    }

    /// The attribute has one of these values. A policy's sets have at most 1,024 members together.
    pub fn one_of(self, name: impl Into<String>, values: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.with(name.into(), Test::OneOf, values.into_iter().map(Into::into).collect())
    }

    /// The showing has a tag that is always the same for one holder and `scope`.
    pub fn pseudonym(mut self, scope: impl Into<String>) -> Self {
        self.tags.push(Tag::Pseudonym { scope: scope.into() });
        self
    }

    /// The showing has one of the `limit` tags, up to 65,536, that a holder has for a `scope` and an `epoch`. The verifier
    /// must refuse a tag that it has seen.
    pub fn rate_limit(mut self, scope: impl Into<String>, epoch: impl Into<String>, limit: u32) -> Self {
        self.tags.push(Tag::RateLimit { scope: scope.into(), epoch: epoch.into(), limit });
        self
    }

    fn with(mut self, name: String, test: Test, values: Vec<Value>) -> Self {
        self.conditions.push(Condition { name, test, values });
        self
    }

    pub(super) fn has_rate_limit(&self) -> bool {
        self.tags.iter().any(|tag| matches!(tag, Tag::RateLimit { .. }))
    }

    /// Those of the `attributes` that it discloses.
    pub(super) fn disclosed<'a>(&self, attributes: &[&'a Attribute]) -> Vec<&'a Attribute> {
        attributes.iter().copied().filter(|attribute| self.disclosed.contains(&attribute.name)).collect()
    }

    pub(super) fn encode(&self, attributes: &[&Attribute]) -> Result<Vec<u8>> {
        let names = self.disclosed.iter().chain(self.conditions.iter().map(|condition| &condition.name));
        expect_known(attributes, names.map(String::as_str))?;
        let (mut bytes, mut members) = (Vec::new(), 0);
        for attribute in attributes {
            let refuse = |code, problem| Err(attribute_error(code, &attribute.name, problem));
            let mut conditions: Vec<_> =
                self.conditions.iter().filter(|each| each.name == attribute.name).collect();
            conditions.sort_by_key(|condition| condition.test as u8);
            let flags = bytes.len();
            bytes.push(self.disclosed.contains(&attribute.name).into());
            for &Condition { test, ref values, .. } in conditions {
                if bytes[flags] & test as u8 != 0 {
                    return refuse(Code::InvalidArgument, "has one kind of condition twice. Drop one.");
                }
                bytes[flags] |= test as u8;
                let is_ordered = matches!(attribute.kind, Type::Integer | Type::Date);
                if matches!(test, Test::AtLeast | Test::AtMost) && !is_ordered {
                    return refuse(
                        Code::InvalidArgument,
                        "is no integer or date, so it has no bounds. Use one_of().",
                    );
                }
                let encoded = values.iter().map(|value| Ok(value.encode(attribute)?.to_vec()));
                let set = encoded.collect::<Result<BTreeSet<_>>>()?;
                if test == Test::OneOf {
                    members += set.len();
                    bytes.extend((set.len() as u32).to_le_bytes());
                }
                if set.is_empty() {
                    return refuse(
                        Code::InvalidArgument,
                        "has an empty set, which nobody meets. List a value.",
                    );
                }
                if members > MAX_MEMBERS {
                    return refuse(Code::TooLarge, "takes the policy's sets past 1,024 members. List fewer.");
                }
                bytes.extend(set.into_iter().flatten());
            }
        }
        Ok([bytes, self.encode_tag()?].concat())
    }

    fn encode_tag(&self) -> Result<Vec<u8>> {
        let text = |what, text| label(what, text, MAX_SCOPE_BYTES);
        match &self.tags[..] {
            [] => Ok(vec![0]),
            [Tag::Pseudonym { scope }] => Ok([vec![1], text("A scope", scope)?].concat()),
            [Tag::RateLimit { scope, epoch, limit: limit @ 1..=MAX_LIMIT }] => {
                Ok([vec![2], text("A scope", scope)?, text("An epoch", epoch)?, limit.to_le_bytes().into()]
                    .concat())
            }
            [_] => Err(Error::invalid("A rate limit must be from 1 to 65,536.")),
            _ => Err(Error::invalid("A policy has one pseudonym or one rate limit. Drop the others.")),
        }
    }
}
