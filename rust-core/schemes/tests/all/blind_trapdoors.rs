//! What the security of a whipped map assumes of its modulus f and its exponents ℓ.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::gf16;
use pqveil_reference::mayo::ROUND2_MAYO1;
use pqveil_reference::rng::Rng;
use pqveil_schemes::blind::Params;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::blocks::trapdoor;

/// Over GF(16), constant first, with no zeros at the end.
type Polynomial = Vec<u8>;

fn new_trapdoors() -> [&'static trapdoor::Params; 3] {
    ["mayo1-fast", "mayo3-fast", "mayo5-fast"].map(|name| Params::named(name).unwrap().mayo)
}

fn modulus(m: usize, tail: [u8; 4]) -> Polynomial {
    [&tail[..], &vec![0; m - 4], &[1]].concat()
}

fn remainder(mut a: Polynomial, b: &[u8]) -> Polynomial {
    loop {
        while a.pop_if(|last| *last == 0).is_some() {}
        let Some(shift) = a.len().checked_sub(b.len()) else { return a };
        let factor = gf16::mul(a[a.len() - 1], gf16::inv(b[b.len() - 1]));
        a[shift..].iter_mut().zip(b).for_each(|(a, &b)| *a ^= gf16::mul(factor, b));
    }
}

/// Ben-Or's test: a factor of degree d would divide z^(16^d) − z.
fn is_irreducible(f: &[u8]) -> bool {
    let square = |a: Polynomial| remainder(a.iter().flat_map(|&c| [gf16::mul(c, c), 0]).collect(), f);
    let mut power = vec![0, 1];
    (0..(f.len() - 1) / 2).all(|_| {
        power = (0..4).fold(power.clone(), |power, _| square(power));
        let mut difference = [&power[..], &[0, 0]].concat();
        difference[1] ^= 1;
        let (mut a, mut b) = (f.to_vec(), remainder(difference, f));
        while !b.is_empty() {
            (a, b) = (b.clone(), remainder(a, &b));
        }
        a.len() == 1
    })
}

#[test]
fn each_modulus_is_irreducible() {
    for trapdoor in new_trapdoors() {
        assert!(is_irreducible(&modulus(trapdoor.m, trapdoor.f_tail)), "m = {}", trapdoor.m);
    }
    // The square of an irreducible polynomial, whose only factors have the largest degree that is tried.
    let square: Polynomial = modulus(88, [1, 0, 2, 12]).iter().flat_map(|&c| [gf16::mul(c, c), 0]).collect();
    assert!(!is_irreducible(&square[..square.len() - 1]));
}

/// Counts the square minors of (z^ℓ) that may be zero modulo f.
///
/// A minor is a sum of powers of z, held here as bits. A random linear map takes its residue to 64 bits, so a minor
/// with a nonzero image is certainly nonzero.
struct Minors<'a> {
    exponents: &'a [u8],
    k: usize,
    /// The image of each value of each byte of a minor.
    images: Vec<[u64; 256]>,
}

type Minor = [u64; 12];

impl<'a> Minors<'a> {
    fn new(f: &[u8], k: usize, exponents: &'a [u8]) -> Self {
        let mut rng = Rng::new(1);
        let weights: Vec<u64> = (0..4 * f.len()).map(|_| u64::from_le_bytes(rng.array())).collect();
        let mut power = vec![1];
        let mut next_image = || {
            let set_bits = (0..4 * power.len()).filter(|bit| power[bit / 4] >> (bit % 4) & 1 == 1);
            let image = set_bits.fold(0, |sum, bit| sum ^ weights[bit]);
            power = remainder([&[0], &power[..]].concat(), f);
            image
        };
        let table = |_| {
            let bits: [u64; 8] = std::array::from_fn(|_| next_image());
            std::array::from_fn(|byte| {
                (0..8).filter(|bit| byte >> bit & 1 == 1).fold(0, |sum, bit| sum ^ bits[bit])
            })
        };
        Self { exponents, k, images: (0..size_of::<Minor>()).map(table).collect() }
    }

    fn count_zeros(&self) -> usize {
        let mut empty = vec![Minor::default(); 1 << self.k];
        empty[0][0] = 1;
        self.zeros_from(0, 1, &empty)
    }

    /// Adds each row from `first` on to the rows whose `smaller` minors are known for every set of columns.
    fn zeros_from(&self, first: usize, size: u32, smaller: &[Minor]) -> usize {
        let mut zeros = 0;
        for row in first..self.k {
            let mut minors = vec![Minor::default(); 1 << self.k];
            for columns in (0..minors.len()).filter(|columns| columns.count_ones() == size) {
                for column in (0..self.k).filter(|column| columns >> column & 1 == 1) {
                    add_shifted(
                        &mut minors[columns],
                        &smaller[columns ^ (1 << column)],
                        self.exponents[row * self.k + column],
                    );
                }
                let bytes = minors[columns].iter().flat_map(|word| word.to_le_bytes());
                let image =
                    bytes.zip(&self.images).fold(0, |sum, (byte, images)| sum ^ images[usize::from(byte)]);
                zeros += usize::from(image == 0);
            }
            zeros += self.zeros_from(row + 1, size + 1, &minors);
        }
        zeros
    }
}

fn add_shifted(sum: &mut Minor, term: &Minor, shift: u8) {
    for (at, &word) in term.iter().enumerate().filter(|(_, word)| **word != 0) {
        let (wide, at) = (u128::from(word) << (shift % 64), at + usize::from(shift / 64));
        sum[at] ^= wide as u64;
        if wide >> 64 != 0 {
            sum[at + 1] ^= (wide >> 64) as u64;
        }
    }
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and the same on every target")]
fn no_square_minor_of_the_exponents_is_zero() {
    for trapdoor in new_trapdoors() {
        let f = modulus(trapdoor.m, trapdoor.f_tail);
        assert_eq!(Minors::new(&f, trapdoor.k, trapdoor.exponents).count_zeros(), 0, "m = {}", trapdoor.m);
    }
    // Round 2 numbered its exponents in order, which is what round 3's tables mend.
    let old = ROUND2_MAYO1;
    let exponents: Vec<u8> =
        (0..old.k * old.k).map(|at| old.exponent(at / old.k, at % old.k) as u8).collect();
    assert!(Minors::new(&modulus(old.m, old.f_tail), old.k, &exponents).count_zeros() > 0);
}
