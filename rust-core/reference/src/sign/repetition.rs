//! One repetition's check: the permutation π, the weights r, and the five rows of a message.
//!
//! These are rounds 2 and 3 of Figure 8 in *Improved Alternating-Moduli PRFs*, which has the first two rows.

use super::shares::ring_parts;
use super::vector::Vector;
use super::{Function, LAMBDA, Signers};
use crate::flaw::{Check, Flaw};
use crate::gf3_pow49::{DEGREE, mul, square};
use crate::transcript::Transcript;
use crate::trit_sampler::{self, BATCH_BYTES, BATCH_TRITS};
use crate::{bits, gf3, hash};

/// Where the square's row starts among a message's trits.
pub fn square_row(function: &Function) -> usize {
    function.t + 1 + DEGREE
}

#[derive(Clone)]
pub struct Repetition {
    signers: Signers,
    /// Position i of π(v) is `v[sources[i]]`.
    pub sources: Vec<usize>,
    r: Vec<Vec<u8>>,
    r_squared: Vec<Vec<u8>>,
}

impl Repetition {
    /// The checks that follow from a transcript which has bound the witnesses.
    pub fn draw(transcript: &Transcript, signers: &Signers, count: usize) -> Vec<Self> {
        let new = |seed| {
            let r: Vec<_> = (0..signers.members().len()).map(|member| weight(seed, member)).collect();
            let r_squared = r.iter().map(|r| square(r)).collect();
            Self { signers: signers.clone(), sources: shuffle(signers.function().m, seed), r, r_squared }
        };
        transcript.output("checks", 32 * count).chunks(32).map(new).collect()
    }

    fn permute(&self, vector: &[u8]) -> Vec<u8> {
        self.sources.iter().map(|&source| vector[source]).collect()
    }

    /// `A·x ⊕ π(s)` and, in a ring, `Σ e_j r_j + a`. For the witness they are z and d.
    pub fn masked(&self, share: &Vector) -> Vector {
        let (x, s) = share.bits.split_at(self.signers.function().n);
        let trits = match self.signers {
            Signers::One(_) => Vec::new(),
            Signers::Ring(_) => {
                let [_, e, a] = ring_parts(self.signers.function(), share);
                gf3::add(&gf3::combine(&self.r, e), a)
            }
        };
        Vector { bits: bits::xor(&self.signers.function().times_a(x), &self.permute(s)), trits }
    }

    /// A share's message.
    pub fn message(&self, Vector { bits: z, trits: d }: &Vector, share: &Vector) -> Vector {
        let masked = self.masked(share);
        // 1 − 2z is 1 + z.
        let signed: Vec<u8> =
            self.permute(&share.trits).iter().zip(z).map(|(t, z)| (1 + z) * t % 3).collect();
        let mut trits = self.signers.function().times_b(&signed);
        if let Signers::Ring(keys) = &self.signers {
            let [c, e, a] = ring_parts(self.signers.function(), share);
            let key_row = gf3::sub(&trits, &gf3::combine(keys, e));
            let square_row = gf3::combine(&[c, &mul(d, a), &gf3::combine(&self.r_squared, e)], &[1, 1, 2]);
            trits = [key_row, vec![gf3::sum(e)], masked.trits, square_row].concat();
        }
        Vector { bits: masked.bits, trits }
    }

    /// The message of a true witness.
    pub fn expected(&self, Vector { bits: z, trits: d }: &Vector) -> Vector {
        let trits = match &self.signers {
            Signers::One(y) => gf3::sub(y, &self.signers.function().times_b(z)),
            Signers::Ring(_) => {
                [gf3::neg(&self.signers.function().times_b(z)), vec![1], d.clone(), gf3::neg(&square(d))]
                    .concat()
            }
        };
        Vector { bits: z.clone(), trits }
    }
}

/// A message as it is hashed. A row that `flaw` leaves unchecked is all zeros.
pub fn encode_message(function: &Function, mut message: Vector, flaw: Flaw) -> Vec<u8> {
    if flaw.skips(Check::BitsRow) {
        message.bits.fill(0);
    }
    for (place, trit) in message.trits.iter_mut().enumerate() {
        let row = match place {
            _ if place < function.t => Check::KeyRow,
            _ if place == function.t => Check::SelectorRow,
            _ if place < square_row(function) => Check::MaskedSumRow,
            _ => Check::SquareRow,
        };
        if flaw.skips(row) {
            *trit = 0;
        }
    }
    message.to_bytes()
}

/// Fisher–Yates from the last position down, with 16-bit draws and Lemire's rejection.
fn shuffle(m: usize, seed: &[u8]) -> Vec<usize> {
    let stream =
        Transcript::new(LAMBDA, "pqveil/1/sign/permutation").append("seed", seed).output("draws", 4 * m);
    let mut draws = stream.as_chunks().0.iter().map(|&draw| usize::from(u16::from_le_bytes(draw)));
    let mut sources: Vec<usize> = (0..m).collect();
    for count in (2..=m).rev() {
        let draw = draws.find(|draw| draw * count % 65536 >= 65536 % count).expect("enough draws");
        sources.swap(count - 1, draw * count / 65536);
    }
    sources
}

/// Each run of 64 members has a stream, which gives all their lowest coefficients first.
fn weight(seed: &[u8], member: usize) -> Vec<u8> {
    let length = BATCH_BYTES * (64 * DEGREE).div_ceil(BATCH_TRITS);
    let trits =
        trit_sampler::sample(&hash::indexed(LAMBDA, b"weights ", seed, member as u64 / 64, &[], length));
    (0..DEGREE).map(|power| trits[64 * power + member % 64]).collect()
}
