//! One repetition's check: round 3 of Figure 8 in *Improved Alternating-Moduli PRFs*. A share's bits are x and s; its
//! trits are t and, in a ring, a [`Selector`].

use core::array::from_fn;

use pqveil_primitives::fields::gf3::{Gf3Pow49, TritMatrix, TritVector, Trits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_proofs::Shape;
use pqveil_proofs::mpcith::{Check, Params, Size, Vector};

use super::Signers;
use super::function::{KeyScheme, Plane};
use super::membership::{self, DEGREE, Selector, Weights};
use super::permutation::Permutation;

/// The dimensions of a proof, for a ring of `members` or for none.
pub fn params(scheme: &KeyScheme, shape: Shape, members: Option<usize>) -> Params {
    let (input_bits, width) = (scheme.input_bits, scheme.width);
    let element = members.map_or(0, |_| DEGREE);
    let corrected = Size { bits: input_bits, trits: width + element + members.unwrap_or(0) };
    let shared = Size { bits: input_bits + width, trits: corrected.trits + element };
    Params { shape, shared, corrected, published: Size { bits: width, trits: element } }
}

/// x, the trits t that equal the random bits s, and in a ring `c = a²` and the signer's `unit` vector.
pub fn witness(scheme: &KeyScheme, x: &[u8], unit: Option<&TritVector>, random: &Vector) -> Vector {
    let t = TritVector::from_bits(scheme.width, &random.bits[x.len()..]);
    let trits = match unit {
        None => t,
        Some(unit) => {
            let a = Selector::of(&random.trits, scheme.width).a;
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
    scheme: &'static KeyScheme,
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
        let scheme = signers.scheme();
        Self { scheme, permutation: Permutation::new(seed, scheme.width), target, image }
    }
}

/// A share of the random bits s, which mask `A·x`.
fn plane_of_s(scheme: &KeyScheme, share: &Vector) -> Plane {
    let mut plane = Plane::default();
    V128::as_bytes_mut(&mut plane)[..scheme.width_bytes()]
        .copy_from_slice(&share.bits[scheme.input_bytes()..]);
    plane
}

/// `A·x ⊕ π(s)`, from bytes that start with `π(s)`.
fn add_image(scheme: &KeyScheme, permuted: &[u8], image: &Plane) -> Secret<u8> {
    let mut sum = Secret::copy_of(&permuted[..scheme.width_bytes()]);
    xor_into(&mut sum, &V128::as_bytes(image)[..scheme.width_bytes()]);
    sum
}

impl Check for PreimageCheck<'_> {
    /// The masked value `z = A·x ⊕ π(s)`, and in a ring the masked sum d.
    fn publish(&self, witness: &Vector) -> Vector {
        let trits = match &self.target {
            Target::Key(_) => TritVector::zeroed(0),
            Target::Ring(_, weights) => weights.masked_sum(&Selector::of(&witness.trits, self.scheme.width)),
        };
        let image = self.image.expect("only the prover publishes");
        let mut s = Secret::copy_of(&[plane_of_s(self.scheme, witness)]);
        self.permutation.apply(&mut s);
        Vector { bits: add_image(self.scheme, V128::as_bytes(&s[0]), image), trits }
    }

    /// As trits, `A·x = z + (1 − 2z) ⊙ π(t)`. A message's trits are its share of that, and then what to add to its
    /// product with B. Its bits are `π(s)` and then x.
    fn messages(&self, published: &Vector, shares: &[Vector]) -> Vec<Vector> {
        let (scheme, width) = (self.scheme, self.scheme.width);
        let mut planes = Secret::<[Plane; 3]>::from_fn(shares.len(), |index| {
            let t: [Trits; 4] = from_fn(|part| shares[index].trits.block(part));
            [plane_of_s(scheme, &shares[index]), t.map(|t| t.ones), t.map(|t| t.twos)]
        });
        self.permutation.apply(planes.as_flattened_mut());
        let message = |(share, [s, ones, twos]): (&Vector, &[Plane; 3])| {
            let mut w = TritVector::from_words(width, |index| {
                let (ones, twos) = (ones[index / 2], twos[index / 2]);
                if index % 2 == 0 { ones.zip_low64(twos) } else { ones.zip_high64(twos) }
            });
            w.negate_where(&published.bits);
            let trits = match &self.target {
                Target::Key(_) => w.slice(0, width + scheme.output_trits),
                Target::Ring(keys, weights) => {
                    let selector = Selector::of(&share.trits, width);
                    let mut key = keys.times(&selector.e);
                    key.negate();
                    TritVector::concat(&[&w, &key, &weights.message(&published.trits, &selector)])
                }
            };
            let bits = Secret::concat(&[
                &V128::as_bytes(s)[..scheme.width_bytes()],
                &share.bits[..scheme.input_bytes()],
            ]);
            Vector { bits, trits }
        };
        shares.iter().zip(planes.iter()).map(message).collect()
    }

    fn expected(&self, published: &Vector) -> Vector {
        let (scheme, width) = (self.scheme, self.scheme.width);
        let mut w = TritVector::from_bits(width, &published.bits);
        w.negate();
        let trits = match &self.target {
            Target::Key(y) => TritVector::concat(&[&w, y]),
            Target::Ring(..) => TritVector::concat(&[
                &w.slice(0, width + scheme.output_trits),
                &membership::expected(&published.trits),
            ]),
        };
        Vector { bits: Secret::concat(&[&published.bits, &vec![0; scheme.input_bytes()]]), trits }
    }

    fn finish(&self, messages: &mut [Vector]) {
        let (scheme, width) = (self.scheme, self.scheme.width);
        let products = scheme.times_b(&messages.iter().map(|message| &message.trits).collect::<Vec<_>>());
        let images = scheme.times_a(
            &messages.iter().map(|message| &message.bits[scheme.width_bytes()..]).collect::<Vec<_>>(),
        );
        for ((message, product), image) in messages.iter_mut().zip(&products).zip(images.iter()) {
            message.bits = add_image(scheme, &message.bits, image);
            message.trits = message.trits.slice(width, message.trits.length() - width);
            message.trits += product;
        }
    }
}
