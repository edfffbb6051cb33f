//! `F(k, x) = B·(A·(k ⊙ x) mod 3) mod 2` at (n, m, t) = (512, 256, 128), with a binary key and a ternary input.
//!
//! The key is `k₀ ⊕ k₁`, so `k·xᵢ = kᵢ·xᵢ + kⱼ·(1 − 2kᵢ)·xᵢ`. Party i has the first term, and the second is a product
//! with the other's key share. Two transfers for each position then change the modulus. It takes three flights.
//!
//! This is Figure 3 of *Improved Alternating-Moduli PRFs*, with the change of modulus of its Figure 2. Both are
//! repaired, since their printed steps do not compute the function.

use std::sync::LazyLock;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::ColumnMatrix;
use pqveil_primitives::fields::gf3::{
    SAMPLED_WORDS, TritMatrix, TritVector, random_digits, sample_trits_obliviously,
};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, Sponge};

use super::call::Call;
use super::transcript;
use crate::blocks::machine::Outcome;
use crate::blocks::weak_prf::{BLOCK, from_slices};

pub const INPUT_TRITS: usize = 512;
pub const OUTPUT_BITS: usize = 128;
const WIDTH: usize = 256;
const INPUT_BYTES: usize = TritVector::packed_bytes(INPUT_TRITS);
const PLANE_BYTES: usize = WIDTH / 8;

fn matrix(name: &'static str) -> Sponge {
    transcript("pqveil/1/mpc/f3f2").output(name)
}

static A: LazyLock<TritMatrix> = LazyLock::new(|| {
    let mut digits = random_digits(matrix("A"));
    TritMatrix::from_columns(WIDTH, INPUT_TRITS, |_| TritVector::from_fn(WIDTH, |_| digits()))
});

static B: LazyLock<ColumnMatrix> = LazyLock::new(|| {
    let mut stream = matrix("B");
    ColumnMatrix::new(OUTPUT_BITS, WIDTH, |_, column| stream.squeeze(column))
});

fn unpack(input: &[u8]) -> TritVector {
    TritVector::unpack(INPUT_TRITS, input).expect("a checked input")
}

/// For each vector v, the places of the ones in `A·v` and then those of the twos.
fn times_a(vectors: impl ExactSizeIterator<Item = TritVector>) -> Secret<u8> {
    let mut planes = Secret::zeroed(vectors.len() * 2 * PLANE_BYTES);
    for (planes, w) in planes.chunks_exact_mut(2 * PLANE_BYTES).zip(vectors.map(|vector| A.times(&vector))) {
        bits::write_words(planes, |index| w.word(index % 4).words()[index / 4]);
    }
    planes
}

fn times_b(count: usize, bit_string: impl Fn(usize) -> Secret<u8>) -> Secret<u8> {
    Secret::build(count * OUTPUT_BITS / 8, |outputs| {
        (0..count).for_each(|index| outputs.extend_from_slice(&B.times(&bit_string(index))))
    })
}

pub fn evaluate(key: &[u8], inputs: &[u8]) -> Secret<u8> {
    let planes = times_a(inputs.chunks_exact(INPUT_BYTES).map(unpack).map(|mut x| {
        x.keep_where(key);
        x
    }));
    times_b(inputs.len() / INPUT_BYTES, |index| {
        Secret::copy_of(&planes[2 * index * PLANE_BYTES..][..PLANE_BYTES])
    })
}

/// For each evaluation, one trit from each key bit's seed.
fn expand(hasher: &mut PairHasher, count: usize, seed: impl Fn(usize) -> V128) -> Vec<TritVector> {
    let blocks = count.div_ceil(BLOCK);
    let mut planes = [0; 2].map(|_| Secret::<V128>::zeroed(blocks * INPUT_TRITS));
    for bit in (0..INPUT_TRITS).step_by(2) {
        let mut streams = hasher.expand_blocks([bit as u64, bit as u64 + 1], [seed(bit), seed(bit + 1)]);
        for first in (0..blocks).step_by(SAMPLED_WORDS / 2) {
            // The peer knows both of a bit's seeds, so the time taken must not tell them apart.
            let words = sample_trits_obliviously(|| streams.word());
            for (block, [low, high]) in (first..blocks).zip(words.as_chunks().0) {
                for (plane, [low, high]) in
                    planes.iter_mut().zip([[low.ones, high.ones], [low.twos, high.twos]])
                {
                    plane[block * INPUT_TRITS + bit..][..2]
                        .copy_from_slice(&[low.zip_low64(high), low.zip_high64(high)]);
                }
            }
        }
    }
    let rows = (0..blocks).flat_map(|block| {
        let rows = planes.each_ref().map(|plane| from_slices(&plane[block * INPUT_TRITS..][..INPUT_TRITS]));
        (0..BLOCK).map(move |row| {
            TritVector::from_words(INPUT_TRITS, |index| {
                let [ones, twos] = rows
                    .each_ref()
                    .map(|rows| bits::word(V128::as_bytes(rows), row * INPUT_TRITS / 64 + index));
                V128::from_words(ones, twos)
            })
        })
    });
    rows.take(count).collect()
}

/// This party's share of each `k ⊙ x`. For a signed input x′ it sends `f = x′ + h₀ − h₁`, and keeps `−h₀`.
async fn multiply(call: &mut Call, inputs: &[u8]) -> Outcome<Vec<TritVector>> {
    let (key, transfers, count) = (&call.session.key, &call.session.transfers, call.count);
    let mut hasher = call.seed_hasher(call.wire.peer(), "inputs");
    let [h0, h1] = [0, 1].map(|choice| expand(&mut hasher, count, |bit| transfers.offered[2 * bit + choice]));
    let mut message = Vec::new();
    for ((input, h0), h1) in inputs.chunks_exact(INPUT_BYTES).zip(&h0).zip(&h1) {
        let mut f = unpack(input);
        f.negate_where(key);
        f += h0;
        f -= h1;
        f.pack_into(&mut message);
    }
    let mut shares =
        expand(&mut call.seed_hasher(call.wire.party, "inputs"), count, |bit| transfers.chosen[bit]);
    let theirs = call.wire.exchange(&message).await?;
    for (index, share) in shares.iter_mut().enumerate() {
        let mut keyed = call.wire.trits(INPUT_TRITS, &theirs[index * INPUT_BYTES..][..INPUT_BYTES])?;
        keyed += &unpack(&inputs[index * INPUT_BYTES..][..INPUT_BYTES]);
        keyed.keep_where(&call.session.key);
        *share += &keyed;
        *share -= &h0[index];
    }
    Ok(shares)
}

fn low_bit(pad: V128) -> u8 {
    pad.words()[0] as u8 & 1
}

fn gather(length: usize, bit: impl Fn(usize) -> u8) -> Secret<u8> {
    Secret::from_fn(length, |byte| (0..8).fold(0, |bits, i| bits | bit(8 * byte + i) << i))
}

/// Party 1 chooses by both planes of its trit c, and so learns only pad `m_c` of three. Party 0 keeps the bit that makes
/// `m₀` the right share for c = 0, and sends corrections for c = 1 and c = 2.
pub async fn run(call: &mut Call, inputs: &[u8]) -> Outcome<Secret<u8>> {
    let supply = call.supply(2 * call.count * WIDTH, low_bit).await?;
    let w = times_a(multiply(call, inputs).await?.into_iter());
    let places =
        |index: usize| (2 * index * PLANE_BYTES..).take(PLANE_BYTES).map(|one| (one, one + PLANE_BYTES));
    if call.wire.party == 1 {
        let pads = call.send_choices(supply, &w).await;
        let pads = gather(w.len(), |transfer| pads[transfer]);
        let corrections = call.wire.receive(w.len()).await?;
        let term = |at: usize| pads[at] ^ (w[at] & corrections[at]);
        return Ok(times_b(call.count, |index| {
            Secret::build(PLANE_BYTES, |v| v.extend(places(index).map(|(one, two)| term(one) ^ term(two))))
        }));
    }
    let pads = call.receive_choices(supply, w.len()).await?;
    let [p0, p1] = [0, 1].map(|choice| gather(w.len(), |transfer| pads[2 * transfer + choice]));
    let mut message = vec![0; w.len()];
    for (one, two) in (0..call.count).flat_map(places) {
        // The result is 1 where the trits add up to 1: for c = 0, 1 and 2, where this party's is 1, 0 and 2.
        message[one] = p0[one] ^ p1[one] ^ !w[two];
        message[two] = p0[two] ^ p1[two] ^ w[one] ^ w[two];
    }
    call.wire.send(&message).await;
    Ok(times_b(call.count, |index| {
        Secret::build(PLANE_BYTES, |v| v.extend(places(index).map(|(one, two)| p0[one] ^ p0[two] ^ w[one])))
    }))
}
