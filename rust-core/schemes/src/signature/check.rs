//! One repetition's check. A share's bits are x and s; its trits are t and, in a ring, a [`Selector`].

use core::array::from_fn;

use pqveil_primitives::fields::gf3::{Gf3Pow49, TritMatrix, TritVector, Trits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_proofs::Shape;
use pqveil_proofs::mpcith::{Check, Params, Size, Vector};

use super::Signers;
use super::function::{INPUT_BITS, INPUT_BYTES, OUTPUT_TRITS, Plane, WIDTH, times_a, times_b};
use super::membership::{self, DEGREE, Selector, Weights};
use super::permutation::Permutation;

const WIDTH_BYTES: usize = WIDTH.div_ceil(8);

/// The dimensions of a proof, for a ring of `members` or for none.
pub fn params(shape: Shape, members: Option<usize>) -> Params {
    let element = members.map_or(0, |_| DEGREE);
    let corrected = Size { bits: INPUT_BITS, trits: WIDTH + element + members.unwrap_or(0) };
    let shared = Size { bits: INPUT_BITS + WIDTH, trits: corrected.trits + element };
    Params { shape, shared, corrected, published: Size { bits: WIDTH, trits: element } }
}

/// x, the trits t that equal the random bits s, and in a ring `c = a²` and the signer's `unit` vector.
pub fn witness(x: &[u8], unit: Option<&TritVector>, random: &Vector) -> Vector {
    let t = TritVector::from_bits(WIDTH, &random.bits[INPUT_BYTES..]);
    let trits = match unit {
        None => t,
        Some(unit) => {
            let a = Selector::of(&random.trits).a;
            TritVector::concat(&[&t, &Gf3Pow49::mul(&a, &a), unit])
        }
    };
    Vector { bits: Secret::copy_of(x), trits }
}

/// What `B·w` must equal.
enum Target<'a> {
    Key(&'a TritVector),
    /// One column of these keys.
    Ring(&'a TritMatrix, Weights),
}

pub struct PreimageCheck<'a> {
    permutation: Permutation,
    target: Target<'a>,
    /// The prover's `A·x`, which all repetitions share.
    image: Option<&'a Plane>,
}

impl<'a> PreimageCheck<'a> {
    pub fn new(signers: Signers<'a>, image: Option<&'a Plane>, seed: &[u8]) -> Self {
        let target = match signers {
            Signers::One(key) => Target::Key(&key.y),
            Signers::AnyOf(ring) => Target::Ring(&ring.keys, Weights::new(seed, ring.size())),
        };
        Self { permutation: Permutation::new(seed), target, image }
    }
}

/// A share's s.
fn plane_of_s(share: &Vector) -> Plane {
    let mut plane = Plane::default();
    V128::as_bytes_mut(&mut plane)[..WIDTH_BYTES].copy_from_slice(&share.bits[INPUT_BYTES..]);
    plane
}

/// `A·x ⊕ π(s)`, from bytes that start with `π(s)`.
fn add_image(permuted: &[u8], image: &Plane) -> Secret<u8> {
    let mut sum = Secret::copy_of(&permuted[..WIDTH_BYTES]);
    xor_into(&mut sum, &V128::as_bytes(image)[..WIDTH_BYTES]);
    sum
}

impl Check for PreimageCheck<'_> {
    /// z, and in a ring d.
    fn publish(&self, witness: &Vector) -> Vector {
        let trits = match &self.target {
            Target::Key(_) => TritVector::zeroed(0),
            Target::Ring(_, weights) => weights.masked_sum(&Selector::of(&witness.trits)),
        };
        let image = self.image.expect("only the prover publishes");
        let mut s = Secret::copy_of(&[plane_of_s(witness)]);
        self.permutation.apply(&mut s);
        Vector { bits: add_image(V128::as_bytes(&s[0]), image), trits }
    }

    /// As trits, `A·x = z + (1 − 2z) ⊙ π(t)`. A message's trits are its share of that, and then what to add to its
    /// product with B. Its bits are `π(s)` and then x.
    fn messages(&self, published: &Vector, shares: &[Vector]) -> Vec<Vector> {
        let mut planes = Secret::<[Plane; 3]>::from_fn(shares.len(), |index| {
            let t: [Trits; 4] = from_fn(|part| shares[index].trits.block(part));
            [plane_of_s(&shares[index]), t.map(|t| t.ones), t.map(|t| t.twos)]
        });
        self.permutation.apply(planes.as_flattened_mut());
        let message = |(share, [s, ones, twos]): (&Vector, &[Plane; 3])| {
            let mut w = TritVector::from_words(WIDTH, |index| {
                let (ones, twos) = (ones[index / 2], twos[index / 2]);
                if index % 2 == 0 { ones.zip_low64(twos) } else { ones.zip_high64(twos) }
            });
            w.negate_where(&published.bits);
            let trits = match &self.target {
                Target::Key(_) => w.slice(0, WIDTH + OUTPUT_TRITS),
                Target::Ring(keys, weights) => {
                    let selector = Selector::of(&share.trits);
                    let mut key = keys.times(&selector.e);
                    key.negate();
                    TritVector::concat(&[&w, &key, &weights.message(&published.trits, &selector)])
                }
            };
            let bits = Secret::concat(&[&V128::as_bytes(s)[..WIDTH_BYTES], &share.bits[..INPUT_BYTES]]);
            Vector { bits, trits }
        };
        shares.iter().zip(planes.iter()).map(message).collect()
    }

    fn expected(&self, published: &Vector) -> Vector {
        let mut w = TritVector::from_bits(WIDTH, &published.bits);
        w.negate();
        let trits = match &self.target {
            Target::Key(y) => TritVector::concat(&[&w, y]),
            Target::Ring(..) => TritVector::concat(&[
                &w.slice(0, WIDTH + OUTPUT_TRITS),
                &membership::expected(&published.trits),
            ]),
        };
        Vector { bits: Secret::concat(&[&published.bits, &[0; INPUT_BYTES]]), trits }
    }

    fn finish(messages: &mut [Vector]) {
        let products = times_b(&messages.iter().map(|message| &message.trits).collect::<Vec<_>>());
        let images =
            times_a(&messages.iter().map(|message| &message.bits[WIDTH_BYTES..]).collect::<Vec<_>>());
        for ((message, product), image) in messages.iter_mut().zip(&products).zip(images.iter()) {
            message.bits = add_image(&message.bits, image);
            message.trits = message.trits.slice(WIDTH, message.trits.length() - WIDTH);
            message.trits += product;
        }
    }
}
