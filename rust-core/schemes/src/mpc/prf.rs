//! The protocols, and the functions that they compute.

use pqveil_primitives::secret::Secret;

use super::space::{Space, xor};
use super::{KeyShare, circulant, f3f2, transcript};
use crate::blocks::format::Scheme;
use crate::blocks::weak_prf;
use crate::{Code, Error, Result};

const MAX_BATCH: usize = 4096;
/// The lengths n of a key and an input that the circulant protocols take.
const SIZES: core::ops::RangeInclusive<usize> = 16..=2048;

/// A function, and a way to evaluate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The (F2,F3) function `B·(A·(k ⊙ x) mod 2) mod 3`, by transfers.
    F2F3 = 112,
    /// The (F3,F2) function `B·(A·(k ⊙ x) mod 3) mod 2`, by transfers.
    F3F2,
    /// The first, by garbling.
    Garbled,
    /// `B·(K·x mod 2) mod 3` for a circulant K, with preprocessing.
    Circulant,
    /// The same as an OPRF, whose key is masked by a sum.
    Oprf1,
    /// The same as an OPRF, whose key is invertible and is masked by a product.
    Oprf2,
}

impl Scheme for Protocol {
    const ALL: &'static [&'static Self] =
        &[&Self::F2F3, &Self::F3F2, &Self::Garbled, &Self::Circulant, &Self::Oprf1, &Self::Oprf2];
    const NOUN: &'static str = "protocol";

    fn id(&self) -> u8 {
        *self as u8
    }

    fn name(&self) -> &'static str {
        match self {
            Self::F2F3 => "f2f3",
            Self::F3F2 => "f3f2",
            Self::Garbled => "garbled",
            Self::Circulant => "circulant",
            Self::Oprf1 => "circulant-oprf1",
            Self::Oprf2 => "circulant-oprf2",
        }
    }
}

impl Protocol {
    /// Whether it is one of the circulant protocols, which take a size and preprocessing.
    pub fn is_circulant(self) -> bool {
        matches!(self, Self::Circulant | Self::Oprf1 | Self::Oprf2)
    }

    /// Whether party 0 has the whole key, and party 1 the inputs and the outputs.
    pub fn is_oprf(self) -> bool {
        matches!(self, Self::Oprf1 | Self::Oprf2)
    }
}

/// A protocol at a size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Prf {
    /// The protocol.
    pub protocol: Protocol,
    /// The length of a key and of an input.
    pub n: usize,
    /// The length of an output.
    pub t: usize,
}

impl Prf {
    /// The length of [`Self::encode`].
    pub const BYTES: usize = 5;

    /// Only the circulant protocols take a `size`, which is n and t, and they have no default.
    pub fn new(protocol: Protocol, size: Option<[usize; 2]>) -> Result<Self> {
        let refuse = |problem: &str| {
            Err(Error::new(Code::InvalidArgument, format!("Protocol {} {problem}", protocol.name())))
        };
        let [n, t] = match (protocol.is_circulant(), size) {
            (true, Some([n, t])) if SIZES.contains(&n) && (1..=n).contains(&t) => [n, t],
            (true, Some(_)) => return refuse("takes an n from 16 to 2048, and a t from 1 to n."),
            (true, None) => {
                return refuse(
                    "needs size: { n, t }. No size is known to be secure, so it is for research only.",
                );
            }
            (false, Some(_)) => return refuse("has a fixed size. Leave size out."),
            (false, None) if protocol == Protocol::F3F2 => [f3f2::INPUT_TRITS, f3f2::OUTPUT_BITS],
            (false, None) => [weak_prf::INPUT_BITS, weak_prf::OUTPUT_TRITS],
        };
        Ok(Self { protocol, n, t })
    }

    /// The protocol's number, and then n and t in two little-endian bytes each.
    pub fn encode(self) -> [u8; Self::BYTES] {
        let [n, t] = [self.n, self.t].map(|number| (number as u16).to_le_bytes());
        [self.protocol.id(), n[0], n[1], t[0], t[1]]
    }

    /// Reads what [`Self::encode`] wrote at the start of `bytes`.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let encoded @ &[id, n0, n1, t0, t1] = bytes.first_chunk()?;
        let protocol = **Protocol::ALL.iter().find(|protocol| protocol.id() == id)?;
        let size = [[n0, n1], [t0, t1]].map(|number| u16::from_le_bytes(number).into());
        Self::new(protocol, protocol.is_circulant().then_some(size))
            .ok()
            .filter(|prf| prf.encode() == *encoded)
    }

    /// Where inputs live.
    pub fn inputs(self) -> Space {
        if self.protocol == Protocol::F3F2 { Space::Trits(self.n) } else { Space::Bits(self.n) }
    }

    /// Where outputs live.
    pub fn outputs(self) -> Space {
        if self.protocol == Protocol::F3F2 { Space::Bits(self.t) } else { Space::Trits(self.t) }
    }

    /// The most evaluations in one call, which keeps every message under 16 MiB.
    pub fn max_batch(self) -> usize {
        match self.protocol {
            Protocol::F2F3 | Protocol::F3F2 => MAX_BATCH,
            Protocol::Garbled => 512,
            _ => MAX_BATCH.min((1 << 26) / (self.n * self.n)),
        }
    }

    /// A random-looking input for any data. These functions are secure only on such inputs.
    pub fn hash_input(self, data: &[u8]) -> Secret<u8> {
        self.inputs().sample(
            &mut transcript("pqveil/1/mpc/input")
                .append("function", &self.encode())
                .append("data", data)
                .output("input"),
        )
    }

    /// Refuses a key that was made for another function.
    pub fn check_key(self, key: &KeyShare) -> Result<()> {
        let message = "The key share is of another protocol or size. Each function needs its own.";
        if key.prf == self { Ok(()) } else { Err(Error::new(Code::WrongScheme, message)) }
    }

    /// The plain function of whole `inputs`, for whoever has every share of the key.
    pub fn evaluate(self, shares: &[KeyShare], inputs: &[u8]) -> Result<Secret<u8>> {
        shares.iter().try_for_each(|share| self.check_key(share))?;
        if let [first, second] = shares {
            first.check_distinct(&[], &second.mark(&[]))?;
        }
        self.inputs().check(inputs)?;
        let key = shares.iter().fold(Secret::zeroed(self.n.div_ceil(8)), |key, share| xor(&key, &share.bits));
        Ok(match self.protocol {
            Protocol::F2F3 | Protocol::Garbled => weak_prf::evaluate(&key, inputs),
            Protocol::F3F2 => f3f2::evaluate(&key, inputs),
            _ => circulant::evaluate(self, &key, inputs),
        })
    }
}
