use std::array::from_fn;

use pqveil_primitives::fields::gf3::{Gf3Pow49, TritMatrix, TritVector};
use pqveil_reference::gf3_pow49::{self, DEGREE};
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, gf3 as plain};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::gf3_support::{LENGTHS, block, read, read_block, vector};

#[test]
fn every_pair_of_trits_matches_in_every_place() {
    for shift in 0..9 {
        let (a, b): (Vec<u8>, Vec<u8>) = (shift..shift + 128).map(|i| (i % 3, i / 3 % 3)).unzip();
        let products: Vec<u8> = a.iter().zip(&b).map(|(a, b)| a * b % 3).collect();
        assert_eq!(read_block(block(&a) + block(&b)), plain::add(&a, &b));
        assert_eq!(read_block(block(&a) - block(&b)), plain::sub(&a, &b));
        assert_eq!(read_block(block(&a) * block(&b)), products);
        assert_eq!(read_block(-block(&a)), plain::neg(&a));
    }
}

#[test]
fn a_block_sums_for_every_count_of_ones_and_twos() {
    for (ones, twos) in (0..=128).flat_map(|ones| (0..=128 - ones).map(move |twos| (ones, twos))) {
        let trits = [vec![1; ones], vec![2; twos]].concat();
        assert_eq!(block(&trits).sum(), plain::sum(&trits));
    }
}

#[test]
fn vector_arithmetic_matches_and_a_shorter_operand_meets_the_start() {
    let mut rng = Rng::new(1);
    for length in LENGTHS {
        let mut expected = rng.trits(length);
        let mut actual = vector(&expected);
        for shorter in LENGTHS.into_iter().filter(|&shorter| shorter <= length) {
            let [added, taken] = from_fn(|_| rng.trits(shorter));
            actual += &vector(&added);
            actual -= &vector(&taken);
            plain::add_multiple(&mut expected, 1, &plain::sub(&added, &taken));
            assert_eq!(read(&actual), expected);
            assert_eq!(actual.sum(), plain::sum(&expected));
        }
        actual.negate();
        assert_eq!(read(&actual), plain::neg(&expected));
    }
}

#[test]
fn bits_become_trits_and_choose_which_to_negate() {
    let mut rng = Rng::new(2);
    for length in LENGTHS {
        let (trits, bytes) = (rng.trits(length), rng.bytes(length.div_ceil(8)));
        let bits: Vec<u8> = (0..length).map(|place| bits::get(&bytes, place).into()).collect();
        assert_eq!(read(&TritVector::from_bits(length, &bytes)), bits);

        let mut negated = vector(&trits);
        negated.negate_where(&bytes);
        assert_eq!(
            read(&negated),
            Vec::from_iter(trits.iter().zip(bits).map(|(trit, bit)| trit * (1 + bit) % 3))
        );
    }
}

#[test]
fn vectors_join_and_slice_at_every_boundary() {
    let mut rng = Rng::new(3);
    for (start, length) in LENGTHS.into_iter().flat_map(|start| LENGTHS.map(|length| (start, length))) {
        let rest = LENGTHS[rng.below(LENGTHS.len())];
        let parts = [start, length, rest].map(|length| rng.trits(length));
        let whole = TritVector::concat(&parts.each_ref().map(|part| vector(part)).each_ref());
        assert_eq!(read(&whole), parts.concat());
        assert_eq!(read(&whole.slice(start, length)), parts[1]);
    }
}

#[test]
fn packing_matches_and_unpacking_takes_one_length() {
    let mut rng = Rng::new(4);
    let every_byte = plain::unpack(&Vec::from_iter(0..243));
    for trits in LENGTHS.map(|length| rng.trits(length)).into_iter().chain([every_byte]) {
        let mut packed = Vec::new();
        vector(&trits).pack_into(&mut packed);
        assert_eq!(packed, plain::pack(&trits));
        assert_eq!(read(&TritVector::unpack(trits.len(), &packed).unwrap()), trits);
        assert!(TritVector::unpack(trits.len() + 5, &packed).is_none());
        packed.push(0);
        assert!(TritVector::unpack(trits.len(), &packed).is_none());
    }
}

#[test]
fn unpacking_refuses_exactly_the_large_bytes_and_the_padding() {
    for length in LENGTHS {
        for (index, byte) in
            (0..length.div_ceil(5)).flat_map(|index| (0..=255).map(move |byte| (index, byte)))
        {
            let mut packed = vec![0; length.div_ceil(5)];
            packed[index] = byte;
            let limit = 3_u8.pow((length - 5 * index).min(5) as u32);
            assert_eq!(
                TritVector::unpack(length, &packed).is_some(),
                byte < limit,
                "{byte} at {index} of {length}"
            );
        }
    }
}

#[test]
fn matrices_multiply_whether_built_by_columns_or_by_blocks() {
    let mut rng = Rng::new(5);
    for rows in [1, 49, 63, 64, 65, 129] {
        for &width in &LENGTHS[1..] {
            let columns: Vec<Vec<u8>> = (0..width).map(|_| rng.trits(rows)).collect();
            let mut by_blocks = TritMatrix::zeroed(rows, width);
            for (index, run) in columns.chunks(128).enumerate() {
                for row in 0..rows {
                    by_blocks.set_block(
                        row,
                        index,
                        block(&Vec::from_iter(run.iter().map(|column| column[row]))),
                    );
                }
            }
            let by_columns = TritMatrix::from_columns(rows, width, |index| vector(&columns[index]));
            for length in [width, width.div_ceil(2)] {
                let factors = rng.trits(length);
                let expected = plain::combine(&columns[..length], &factors);
                assert_eq!(read(&by_columns.times(&vector(&factors))), expected, "{rows} by {width}");
                assert_eq!(read(&by_blocks.times(&vector(&factors))), expected, "{rows} by {width}");
            }
        }
    }
}

/// 128 of them: the constant ones, every power of z, and random ones.
fn elements() -> Vec<Vec<u8>> {
    let mut rng = Rng::new(6);
    let special =
        (0..3).map(|trit| vec![trit; DEGREE]).chain((0..DEGREE).map(|power| plain::unit(DEGREE, power)));
    special.chain(std::iter::repeat_with(|| rng.trits(DEGREE))).take(128).collect()
}

#[test]
fn extension_products_match() {
    let elements = elements();
    for (a, b) in elements.iter().flat_map(|a| elements.iter().map(move |b| (a, b))) {
        assert_eq!(read(&Gf3Pow49::mul(&vector(a), &vector(b))), gf3_pow49::mul(a, b));
    }
}

#[test]
fn extension_squares_match_in_every_place() {
    let elements = elements();
    let coefficients = from_fn(|power| block(&Vec::from_iter(elements.iter().map(|element| element[power]))));
    let squares = Gf3Pow49::square_each(&coefficients).map(read_block);
    for (place, element) in elements.iter().enumerate() {
        assert_eq!(Vec::from_iter(squares.iter().map(|row| row[place])), gf3_pow49::square(element));
    }
}
