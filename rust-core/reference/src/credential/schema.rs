//! The attributes of a key's credentials.

use crate::format::prefixed;
use crate::vole::lift;

/// The fewest bytes that hold an attribute's bits.
pub type Value = Vec<u8>;

/// How an attribute is read.
#[derive(Clone, Copy)]
pub enum Type {
    /// An integer of so many bits.
    Integer(usize),
    /// One bit.
    Boolean,
    /// A number of days.
    Date,
    /// A position among these choices.
    Enumeration(&'static [&'static str]),
    /// UTF-8 in so many bytes.
    String(usize),
}

impl Type {
    /// Its width in bits.
    pub fn width(self) -> usize {
        match self {
            Self::Integer(bits) => bits,
            Self::Boolean => 1,
            Self::Date => 22,
            Self::Enumeration(choices) => (1..).find(|bits| choices.len() <= 1 << bits).expect("a width"),
            Self::String(bytes) => 8 * bytes,
        }
    }

    /// The bits of a value.
    pub fn bits(self, value: &[u8]) -> Vec<u128> {
        lift(value)[..self.width()].to_vec()
    }

    fn to_bytes(self) -> Vec<u8> {
        let (number, size, choices): (u8, usize, &[&str]) = match self {
            Self::Integer(bits) => (0, bits, &[]),
            Self::Boolean => (1, 0, &[]),
            Self::Date => (2, 0, &[]),
            Self::Enumeration(choices) => (3, choices.len(), choices),
            Self::String(bytes) => (4, bytes, &[]),
        };
        let choices = choices.iter().flat_map(|choice| prefixed(choice.as_bytes()));
        [number].into_iter().chain((size as u32).to_le_bytes()).chain(choices).collect()
    }
}

/// Each attribute's name and type, in order.
#[derive(Clone)]
pub struct Schema(pub Vec<(&'static str, Type)>);

impl Schema {
    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|(name, kind)| [prefixed(name.as_bytes()), kind.to_bytes()].concat()).collect()
    }

    /// The types alone.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.0.iter().map(|&(_, kind)| kind)
    }

    /// The width of all attributes.
    pub fn width(&self) -> usize {
        self.types().map(Type::width).sum()
    }

    /// The bits of all `values`, with no gaps.
    pub fn bits(&self, values: &[Value]) -> Vec<u128> {
        self.types().zip(values).flat_map(|(kind, value)| kind.bits(value)).collect()
    }
}
