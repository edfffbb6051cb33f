//! The attributes of a key's credentials.
//!
//! To a proof each is only a run of bits. Its type says how applications read them, and travels in the key so that every
//! party reads them alike. A *value* has the fewest bytes that hold its bits, least significant first.

use pqveil_primitives::codec::{Reader, bits};
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_proofs::constraints::{Bits, Constraints};
use pqveil_proofs::gadgets::integers;

use crate::{Code, Error, Result};

/// The most attributes in a schema.
const MAX_ATTRIBUTES: usize = 128;
/// The most choices in an enumeration.
const MAX_CHOICES: usize = 1024;
/// The longest name of an attribute or of a choice.
const MAX_NAME_BYTES: usize = 64;
/// The longest encoding of a schema, which bounds the time to read a stranger's key.
const MAX_SCHEMA_BYTES: usize = 64 << 10;
/// Room for the days from the year 1 to the year 9999.
const DATE_BITS: usize = 22;

/// How an attribute's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// An unsigned integer.
    Integer = 0,
    /// One bit.
    Boolean = 1,
    /// The days since the first of January in the year 1.
    Date = 2,
    /// A position among named choices.
    Enumeration = 3,
    /// UTF-8, which zeros fill up.
    String = 4,
}

/// One attribute.
pub struct Attribute {
    /// Its name, in UTF-8.
    pub name: String,
    /// How its bits are read.
    pub kind: Type,
    /// Its width.
    pub bits: usize,
    /// An enumeration's choices, in their order.
    pub choices: Vec<String>,
}

impl Attribute {
    fn read(reader: &mut Reader) -> Option<Self> {
        let (name, kind, size) = (read_name(reader)?, reader.byte()?, reader.u32()? as usize);
        let (kind, bits) = match (kind, size) {
            (0, 1..=integers::MAX_BITS) => (Type::Integer, size),
            (1, 0) => (Type::Boolean, 1),
            (2, 0) => (Type::Date, DATE_BITS),
            (3, 1..=MAX_CHOICES) => (Type::Enumeration, size.next_power_of_two().ilog2().max(1) as usize),
            (4, 1..=0xffff) => (Type::String, 8 * size),
            _ => return None,
        };
        let mut choices = Vec::new();
        for _ in 0..if kind == Type::Enumeration { size } else { 0 } {
            let choice = read_name(reader).filter(|choice| !choices.contains(choice))?;
            choices.push(choice);
        }
        Some(Self { name, kind, bits, choices })
    }

    /// The length of its values.
    pub fn value_bytes(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// Takes one value off the `reader`, unless it is missing or has a bit past the width.
    pub(super) fn read_value<'a>(&self, reader: &mut Reader<'a>) -> Option<&'a [u8]> {
        let value = reader.take(self.value_bytes())?;
        let excess = u64::from(value[value.len() - 1]) >> (8 - self.bits.wrapping_neg() % 8);
        declassify_is_zero(excess, Public::Comparison).then_some(value)
    }

    /// A public value, as wires.
    pub(super) fn public(&self, cs: &Constraints<Gf128>, value: &[u8]) -> Bits<Gf128> {
        cs.public(value).slice(0..self.bits)
    }
}

fn read_name(reader: &mut Reader) -> Option<String> {
    name_within(reader.prefixed()?, MAX_NAME_BYTES).map(String::from)
}

/// A name of 1 to `limit` bytes. Decoders drop a leading byte order mark, so a name with one could pass for another.
pub(super) fn name_within(name: &[u8], limit: usize) -> Option<&str> {
    str::from_utf8(name)
        .ok()
        .filter(|name| (1..=limit).contains(&name.len()) && !name.starts_with('\u{feff}'))
}

/// Attributes, in their order.
pub struct Schema {
    /// Each has its own name.
    pub attributes: Vec<Attribute>,
}

impl Schema {
    /// Parses a schema whose attributes must fit in `room` bytes.
    pub(super) fn from_bytes(bytes: &[u8], room: usize) -> Result<Self> {
        if bytes.len() > MAX_SCHEMA_BYTES {
            return Err(Error::new(
                Code::TooLarge,
                "A schema's names and choices take at most 64 KiB. Shorten them.",
            ));
        }
        let (mut reader, mut attributes) = (Reader::new(bytes), Vec::<Attribute>::new());
        while !reader.rest().is_empty() {
            let attribute = Attribute::read(&mut reader)
                .filter(|new| attributes.iter().all(|known| known.name != new.name))
                .ok_or_else(|| {
                    Error::new(Code::Malformed, "The key's schema is damaged. Use an intact copy.")
                })?;
            attributes.push(attribute);
            if attributes.len() > MAX_ATTRIBUTES {
                return Err(Error::new(Code::TooLarge, "A schema has at most 128 attributes. Drop some."));
            }
        }
        let schema = Self { attributes };
        let mut used = 0;
        let fitting = schema.attributes.iter().position(|attribute| {
            used += attribute.bits;
            used > 8 * room
        });
        let Some(fitting) = fitting else { return Ok(schema) };
        let message = format!(
            "The attributes take {} bits, and {} fit ({room} bytes): the first {fitting} of {}, without \"{}\". \
             Drop or narrow some.",
            schema.bits(),
            8 * room,
            schema.attributes.len(),
            schema.attributes[fitting].name,
        );
        Err(Error::new(Code::TooLarge, message))
    }

    /// The width of all attributes together.
    pub fn bits(&self) -> usize {
        self.attributes.iter().map(|attribute| attribute.bits).sum()
    }

    /// The length of all their values, one after another.
    pub(super) fn values_bytes(&self) -> usize {
        self.attributes.iter().map(Attribute::value_bytes).sum()
    }

    /// The attributes' bits with no gaps between them, which is what is hashed.
    pub(super) fn pack(&self, values: &[u8]) -> Result<Secret<u8>> {
        let refusal = || Error::new(Code::InvalidArgument, "The attributes do not fit the key's schema.");
        let (mut reader, mut spread) = (Reader::new(values), Secret::zeroed(0));
        for attribute in &self.attributes {
            let value = attribute.read_value(&mut reader).ok_or_else(refusal)?;
            spread = Secret::concat(&[&spread, &bits::spread(value, 0..attribute.bits)]);
        }
        if reader.rest().is_empty() { Ok(bits::pack(&spread)) } else { Err(refusal()) }
    }

    /// Each attribute with its wires, from the wires of all.
    pub(super) fn split<'a>(
        &'a self,
        all: &'a Bits<Gf128>,
    ) -> impl Iterator<Item = (&'a Attribute, Bits<Gf128>)> {
        self.attributes.iter().scan(0, |end, attribute| {
            *end += attribute.bits;
            Some((attribute, all.slice(*end - attribute.bits..*end)))
        })
    }
}
