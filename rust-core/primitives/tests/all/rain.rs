//! RainHash, and what its design asks of its matrices.

use pqveil_primitives::fields::BitMatrix;
use pqveil_primitives::symmetric::rain;
use pqveil_reference::bit_matrix::{rank, solve};
use pqveil_reference::gf512::{self, Element};
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, rain as plain};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn digests_and_traces_match() {
    let mut rng = Rng::new(1);
    // The round constant gives the first S-box a zero.
    for input in
        [vec![0; 64], vec![0xff; 64], plain::ROUNDS[0].constant.clone(), rng.bytes(64), rng.bytes(64)]
    {
        let mut trace = Vec::new();
        let digest = rain::hash(&input, &mut trace).to_vec();
        assert_eq!((digest, trace), plain::run(&input, |_, inverse| inverse));
    }
}

#[test]
fn a_matrix_is_invertible_exactly_when_it_has_full_rank() {
    let mut rng = Rng::new(2);
    for row_bytes in [1, 2, 9, 17] {
        let mut seen = [false; 2];
        for _ in 0..40 {
            let rows: Vec<_> = (0..8 * row_bytes).map(|_| rng.bytes(row_bytes)).collect();
            let is_full = rank(&rows) == rows.len();
            assert_eq!(BitMatrix::new(row_bytes, rows.concat()).is_invertible(), is_full);
            seen[usize::from(is_full)] = true;
        }
        assert_eq!(seen, [true; 2]);
    }
}

/// A linear map L is `Σ aᵢ·x^(2ⁱ)` with `aᵢ = Σⱼ L(bⱼ)·dⱼ^(2ⁱ)`, where d is the dual of the basis b.
#[test]
#[ignore = "slow, and the matrices are constants"]
fn every_matrix_and_its_inverse_have_dense_linearised_polynomials() {
    let square = |a: Element| gf512::mul(a, a);
    let basis: Vec<Vec<u8>> =
        (0..512).map(|j| bits::pack(&(0..512).map(|i| i == j).collect::<Vec<_>>())).collect();
    let elements = |rows: &[Vec<u8>]| rows.iter().map(|row| gf512::from_bytes(row)).collect::<Vec<_>>();
    let b = elements(&basis);
    let trace = |&a: &Element| (1..512).fold(a, |sum, _| gf512::add(square(sum), a)) == gf512::ONE;
    let traces = gf512::from_bytes(&bits::pack(&b.iter().map(trace).collect::<Vec<_>>()));
    let form =
        |x, y| gf512::mul(x, y).iter().zip(traces).fold(0, |sum, (a, t)| sum ^ (a & t)).count_ones() % 2 == 1;
    let gram: Vec<_> =
        b.iter().map(|&x| bits::pack(&b.iter().map(|&y| form(x, y)).collect::<Vec<_>>())).collect();
    let dual = elements(&solve(&gram, basis.iter().map(Vec::as_slice)));
    let weight = |images: &[Vec<u8>]| {
        let (images, mut powers) = (elements(images), dual.clone());
        let is_nonzero = |_: &usize| {
            let sum =
                images.iter().zip(&powers).fold([0; 4], |sum, (&a, &d)| gf512::add(sum, gf512::mul(a, d)));
            powers.iter_mut().for_each(|power| *power = square(*power));
            sum != [0; 4]
        };
        (0..512).filter(is_nonzero).count()
    };
    assert_eq!(weight(&basis), 1, "the identity has one term");
    for round in plain::ROUNDS.iter() {
        let columns: Vec<_> = basis.iter().map(|unit| round.mix(unit)).collect();
        assert_eq!(weight(&columns), 512);
        assert_eq!(weight(&solve(&columns, basis.iter().map(Vec::as_slice))), 512);
    }
}
