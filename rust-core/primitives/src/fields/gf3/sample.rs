//! Exactly uniform trits from random words, without leaving bit-sliced form.
//!
//! Eight words hold 64 *codes*: code i is bit i of each. Of the 256 codes, 243 stand for five trits. Two such
//! groups are wanted, and a third holds spares. An invalid code takes the spare in its own place, if that is valid
//! and unused; then the spares rotate by one place, until no code is invalid. Which spare goes where depends only
//! on which codes were invalid, so the result is uniform. The two halves of the vectors never meet.

use core::array::from_fn;
use core::sync::atomic::{Ordering, compiler_fence};

use super::Trits;
use crate::secret::{Public, declassify_is_zero};
use crate::simd::V128;
use crate::symmetric::{Lane, Sponge};
use crate::unrolled;

/// The words of trits that one call gives.
pub const SAMPLED_WORDS: usize = 10;

/// By then every code has met every spare.
const ROUNDS: usize = 64;

/// The random words that one call takes.
const RANDOM_WORDS: usize = 24;

type Codes = [V128; 8];

/// The random words that whole calls take to give `trits` trits.
pub const fn sampler_words(trits: usize) -> usize {
    trits.div_ceil(64 * SAMPLED_WORDS) * RANDOM_WORDS
}

/// Turns some random words, which it overwrites, into 640 trits in each half.
#[inline(always)]
pub fn sample_in_place(words: &mut [V128; RANDOM_WORDS]) -> [Trits; SAMPLED_WORDS] {
    sample(words, false)
}

/// The same trits, from the words that `next` gives.
#[inline(always)]
pub fn sample_trits(mut next: impl FnMut() -> V128) -> [Trits; SAMPLED_WORDS] {
    sample(&mut from_fn(|_| next()), false)
}

/// The same trits, for a stream that an observer knows to be one of a few. The rejections would tell it which.
#[inline(always)]
pub fn sample_trits_obliviously(mut next: impl FnMut() -> V128) -> [Trits; SAMPLED_WORDS] {
    sample(&mut from_fn(|_| next()), true)
}

#[inline(always)]
fn sample(words: &mut [V128; RANDOM_WORDS], runs_all_rounds: bool) -> [Trits; SAMPLED_WORDS] {
    let groups: &mut [Codes; 3] = words.as_chunks_mut().0.first_chunk_mut().expect("three groups");
    replace_invalid(groups, runs_all_rounds);
    let trits = [decode(groups[0]), decode(groups[1])];
    from_fn(|index| trits[index / 5][index % 5])
}

/// It takes two rounds at a time, which is enough for six calls in seven.
#[inline(never)]
fn replace_invalid([first, second, spares]: &mut [Codes; 3], runs_all_rounds: bool) {
    let mut wanting = [invalid(*first), invalid(*second)];
    let mut unusable = invalid(*spares);
    for round in (2..=ROUNDS).step_by(2) {
        let taken = unrolled!(_ROUND in [0 1] => {
            let taken = unrolled!(GROUP in [0 1] => {
                let taken = wanting[GROUP].and_not(unusable);
                wanting[GROUP] ^= taken;
                unusable ^= taken;
                taken
            });
            unusable = unusable.rotate(1);
            taken
        });
        // The codes do not fit in registers, so the compiler must not try to keep them there.
        compiler_fence(Ordering::SeqCst);
        unrolled!(BIT in [0 1 2 3 4 5 6 7] => {
            let (spare, rotated) = (spares[BIT], spares[BIT].rotate(1));
            first[BIT] = taken[1][0].select(rotated, taken[0][0].select(spare, first[BIT]));
            second[BIT] = taken[1][1].select(rotated, taken[0][1].select(spare, second[BIT]));
        });
        let [low, high] = (wanting[0] | wanting[1]).words();
        if (round == ROUNDS || !runs_all_rounds) && declassify_is_zero(low | high, Public::Rejection) {
            return;
        }
        compiler_fence(Ordering::SeqCst);
        unrolled!(BIT in [0 1 2 3 4 5 6 7] => spares[BIT] = spares[BIT].rotate(2));
    }
    unreachable!("more than 64 of 192 codes are invalid with probability 2^-115")
}

#[inline(always)]
fn invalid([a0, a1, a2, b0, b1, b2, c0, c1]: Codes) -> V128 {
    c0 & c1 & a0 & a1 & (a2 | b2 | (b0 & b1))
}

/// A code is three bits a, three bits b and two bits c. Usually a and b are two trits each, and c is the fifth.
///
/// Three bits cannot say (2, 2), so c = 3 marks that one pair is (2, 2): a then holds the fifth trit and which
/// pair, and b the other pair. If a's two low bits are 3 as well, both pairs are, and b is the fifth trit.
#[inline(always)]
fn decode([a0, a1, a2, b0, b1, b2, c0, c1]: Codes) -> [Trits; 5] {
    let escaped = c0 & c1;
    let both = escaped & a0 & a1;
    let a = [escaped.select(b0, a0), escaped.select(b1, a1), escaped.select(b2, a2)];
    let [first, second] = decode_pair(a, escaped.and_not(a2));
    let [third, fourth] = decode_pair([b0, b1, b2], both | (escaped & a2));
    let fifth = |b, a, c| both.select(b, escaped.select(a, c));
    [first, second, third, fourth, Trits { ones: fifth(b0, a0, c0), twos: fifth(b1, a1, c1) }]
}

/// The two low bits are the first trit and the top bit the second; low bits of 3 mean (top bit, 2).
#[inline(always)]
fn decode_pair([x0, x1, x2]: [V128; 3], is_two_two: V128) -> [Trits; 2] {
    let second_is_two = (x0 & x1) | is_two_two;
    [
        Trits { ones: x0.and_not(x1.and_not(x2) | is_two_two), twos: x1.and_not(x0) | is_two_two },
        Trits { ones: x2.and_not(second_is_two), twos: second_is_two },
    ]
}

/// Uniform trits for a public matrix: the base-3 digits, lowest first, of each byte of `stream` that is below 243.
pub fn random_digits(mut stream: Sponge) -> impl FnMut() -> u8 {
    let bytes = core::iter::repeat_with(move || stream.bytes(256)).flatten().filter(|&byte| byte < 243);
    let mut digits = bytes.flat_map(|byte| [1, 3, 9, 27, 81].map(|power| byte / power % 3));
    move || digits.next().expect("an endless stream")
}
