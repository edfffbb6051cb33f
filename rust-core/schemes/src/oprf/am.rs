//! The weak PRF behind an encoding of its input, garbled. That this is a strong PRF is a conjecture.
//!
//! For a 128-bit z, `c = G·(z, 1) mod 3`, and `e_i = 1` where `c_i ≠ 0`. The value is `F(k, e)`. Wires mod 3 have
//! labels of 85 trits that differ by multiples of D; wires mod 2 have labels of 128 bits that differ by Δ. So G and A
//! are free, and only the two changes of modulus cost anything. A label's *colour* is its first trit or bit.
//!
//! The function is Definition 3.3 of *Improved Alternating-Moduli PRFs*, except that e marks the trits that are not
//! zero, where that reduces them mod 2. The last change of modulus is garbled as in its Figure 5.

use std::sync::LazyLock;

use pqveil_primitives::Level;
use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::fields::gf3::{TritVector, Trits, random_digits, sample_trits_obliviously};
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, Sponge};

use crate::blocks::conversion::GarbledGates;
use crate::blocks::weak_prf::{self, BLOCK, INPUT_BITS, VALUE_BYTES, times_a, times_b};

const Z_BITS: usize = 128;
const LABEL_TRITS: usize = 85;
const LABEL_BYTES: usize = TritVector::packed_bytes(LABEL_TRITS);
const LABEL_PLACES: V128 = V128::from_words(u64::MAX, (1 << (LABEL_TRITS - 64)) - 1);
const LOW_BIT: V128 = V128::from_words(1, 0);
pub const ANSWER_BYTES: usize = Z_BITS * LABEL_BYTES + INPUT_BITS * 32 + weak_prf::TAIL_BYTES;

/// The places of G's ones, and of its twos.
static G: LazyLock<[BitMatrix; 2]> = LazyLock::new(|| {
    const ROW_BYTES: usize = (Z_BITS + 1).div_ceil(8);
    let mut digits = random_digits(weak_prf::matrices().output("G"));
    let mut planes = [0; 2].map(|_| vec![0; INPUT_BITS * ROW_BYTES]);
    for row in 0..INPUT_BITS {
        for column in 0..=Z_BITS {
            let trit = digits();
            planes[0][row * ROW_BYTES + column / 8] |= (trit & 1) << (column % 8);
            planes[1][row * ROW_BYTES + column / 8] |= (trit >> 1) << (column % 8);
        }
    }
    planes.map(|plane| BitMatrix::new(ROW_BYTES, plane))
});

/// G times up to 129 labels, or slices.
fn times_g(column: &[Trits]) -> Secret<Trits> {
    let [ones, twos] = [0, 1].map(|plane| G[plane].times(column, |a, b| a + b));
    Secret::from_fn(INPUT_BITS, |row| ones[row] - twos[row])
}

/// The packed value of each z, computed by the key's holder.
pub fn evaluate(key: &[u8], inputs: &[u8]) -> Secret<u8> {
    Secret::build(inputs.len() / 16 * VALUE_BYTES, |values| {
        for block in inputs.chunks(16 * BLOCK) {
            let z = weak_prf::to_slices(block, 16);
            let bits =
                |j| Trits { ones: z.get(j).copied().unwrap_or(V128::splat64(u64::MAX)), twos: V128::ZERO };
            let c = times_g(&Secret::from_fn(Z_BITS + 1, bits));
            let mut e = Secret::from_fn(INPUT_BITS, |i| c[i].ones | c[i].twos);
            weak_prf::evaluate_slices(key, &mut e, block.len() / 16, values);
        }
    })
}

/// One evaluation's hashes. Each call is tweaked by the run, the evaluation's number and the gate.
struct Hashes {
    expand: PairHasher,
    to_bits: PairHasher,
    first_index: u64,
}

impl Hashes {
    fn new(run: &[u8], evaluation: usize) -> Self {
        let hasher = |label, words| PairHasher::new(Level::One, label, run, words);
        let first_index = (evaluation as u64) << 32;
        Self { expand: hasher(b"am label", 2), to_bits: hasher(b"am bits ", 4), first_index }
    }

    fn indices(&self, gates: [usize; 2]) -> [u64; 2] {
        gates.map(|gate| self.first_index + gate as u64)
    }

    fn labels(&mut self, wires: [usize; 2], seeds: [V128; 2]) -> [Trits; 2] {
        let mut streams = self.expand.expand_blocks(self.indices(wires), seeds);
        let [low, high, ..] = sample_trits_obliviously(|| streams.word());
        [V128::zip_low64, V128::zip_high64].map(|zip| {
            Trits { ones: zip(low.ones, high.ones), twos: zip(low.twos, high.twos) }.masked(LABEL_PLACES)
        })
    }

    /// H of the labels of gates `even` and `even + 1`.
    fn bits(&mut self, even: usize, [a, b]: [Trits; 2]) -> [V128; 2] {
        let words = [
            a.ones.zip_low64(b.ones),
            a.ones.zip_high64(b.ones),
            a.twos.zip_low64(b.twos),
            a.twos.zip_high64(b.twos),
        ];
        let output = self.to_bits.hash_short(self.indices([even, even + 1]), |word| words[word]);
        [output[0].zip_low64(output[1]), output[0].zip_high64(output[1])]
    }
}

/// A label's colour in every place, so that each plane is a mask.
#[inline(always)]
fn colour(label: Trits) -> Trits {
    Trits { ones: label.ones.low_bit_mask(), twos: label.twos.low_bit_mask() }
}

/// Appends the garbled function of one evaluation, whose input transfers gave these `pads`.
pub fn garble(
    key: &[u8],
    run: &[u8],
    evaluation: usize,
    pads: &[V128],
    coins: &mut Sponge,
    message: &mut Vec<u8>,
) {
    let mut hashes = Hashes::new(run, evaluation);
    let [random, _] = hashes.labels([Z_BITS; 2], [V128::load(&coins.secret(16)); 2]);
    let d = Trits { ones: random.ones | LOW_BIT, twos: random.twos.and_not(LOW_BIT) };
    let delta = V128::load(&coins.secret(16)) | LOW_BIT;

    // The client takes the constant wire's label to be zero, so its label for the value 0 is −D.
    let zero_labels = Secret::from_fn(Z_BITS + 1, |j| {
        let Some(&[pad0, pad1]) = pads.as_chunks().0.get(j) else { return -d };
        let [p0, p1] = hashes.labels([j; 2], [pad0, pad1]);
        TritVector::from_block(LABEL_TRITS, p0 + d - p1).pack_into(message);
        p0
    });

    let mut z = Secret::zeroed(INPUT_BITS);
    for (even, &c) in (0..).step_by(2).zip(times_g(&zero_labels).as_chunks::<2>().0) {
        let colours = c.map(colour);
        let first = [0, 1].map(|i| c[i] - colours[i] * d);
        let by_colour = [first, first.map(|label| label + d), first.map(|label| label - d)];
        let hashed = by_colour.map(|labels| hashes.bits(even, labels));
        for i in 0..2 {
            // Every colour but the zero label's stands for e = 1.
            let (Trits { ones, twos }, keyed) = (colours[i], delta & bit_mask(key, even + i));
            z[even + i] = hashed[0][i] ^ (keyed & (ones | twos));
            let rows = [hashed[1][i] ^ keyed.and_not(ones), hashed[2][i] ^ keyed.and_not(twos)];
            message.extend(V128::as_bytes(&rows.map(|row| row ^ z[even + i])));
        }
    }

    let r = GarbledGates::new(run, evaluation).garble(&times_a(&z), delta, message);
    times_b(&r).pack_into(message);
}

/// y, or `None` if the answer's trits are not packed trits. That depends on no secret, and nothing else is checked.
pub fn finish(run: &[u8], evaluation: usize, z: &[u8], pads: &[V128], answer: &[u8]) -> Option<TritVector> {
    let (corrections, rest) = answer.split_at(Z_BITS * LABEL_BYTES);
    let (rows, tail) = rest.split_at(INPUT_BITS * 32);
    let (tau, mut y) = weak_prf::read_tail(tail)?;
    let mut hashes = Hashes::new(run, evaluation);

    let mut labels = Secret::zeroed(Z_BITS);
    for (even, pair) in (0..).step_by(2).zip(labels.as_chunks_mut().0) {
        *pair = hashes.labels([even, even + 1], [pads[even], pads[even + 1]]);
    }
    for (j, correction) in corrections.chunks_exact(LABEL_BYTES).enumerate() {
        labels[j] = labels[j] + TritVector::unpack(LABEL_TRITS, correction)?.block(0).masked(bit_mask(z, j));
    }

    let mut bits = Secret::zeroed(INPUT_BITS);
    for (even, &c) in (0..).step_by(2).zip(times_g(&labels).as_chunks::<2>().0) {
        for (i, hashed) in hashes.bits(even, c).into_iter().enumerate() {
            let (Trits { ones, twos }, rows) = (colour(c[i]), &rows[32 * (even + i)..]);
            bits[even + i] = hashed ^ (V128::load(rows) & ones) ^ (V128::load(&rows[16..]) & twos);
        }
    }

    y += &times_b(&GarbledGates::new(run, evaluation).evaluate(&times_a(&bits), tau));
    Some(y)
}
