use std::array::from_fn;

use pqveil_primitives::fields::gf3::{sample_in_place, sample_trits_obliviously};
use pqveil_primitives::simd::V128;
use pqveil_reference::rng::Rng;
use pqveil_reference::{gf3, trit_sampler as plain};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::gf3_support::read_block;

/// The two groups, then the spares.
type Codes = [u8; 192];

const INVALID: u8 = 255;

fn words(codes: &Codes) -> [u64; 24] {
    let word =
        |group: &[u8], bit| group.iter().rev().fold(0, |word, code| word << 1 | u64::from(code >> bit & 1));
    from_fn(|index| word(&codes[64 * (index / 8)..][..64], index % 8))
}

/// The trits of each half.
fn sample(halves: [&Codes; 2]) -> [Vec<u8>; 2] {
    let [low, high] = halves.map(words);
    let mut pairs = from_fn(|index| V128::from_words(low[index], high[index]));
    let mut stream = pairs.into_iter();
    let blocks = sample_in_place(&mut pairs).map(read_block);
    assert_eq!(sample_trits_obliviously(|| stream.next().unwrap()).map(read_block), blocks);
    assert!(stream.next().is_none(), "a word was left unread");
    [0, 64].map(|start| blocks.iter().flat_map(|block| &block[start..][..64]).copied().collect())
}

fn expected(codes: &Codes) -> Vec<u8> {
    plain::sample(&words(codes).map(u64::to_le_bytes).concat())
}

fn valid_codes() -> Vec<u8> {
    (0..=255).filter(|&code| plain::decode(code).is_some()).collect()
}

#[test]
fn the_valid_codes_map_one_to_one_onto_five_trits() {
    let five_trits = |code| {
        let [trits, _] = sample([&[code; 192]; 2]);
        let five = Vec::from_iter(trits.into_iter().step_by(64).take(5));
        assert_eq!(five, plain::decode(code).unwrap());
        gf3::pack(&five)[0]
    };
    let mut packed: Vec<u8> = valid_codes().into_iter().map(five_trits).collect();
    packed.sort();
    assert_eq!(packed, Vec::from_iter(0..243));
}

#[test]
fn exactly_the_invalid_codes_take_the_spare_in_their_place() {
    for (code, place) in (0..=255).flat_map(|code| [0, 63, 64, 127].map(|place| (code, place))) {
        let mut codes: Codes = from_fn(|index| index as u8);
        codes[place] = code;
        let mut replaced = codes;
        if plain::decode(code).is_none() {
            replaced[place] = codes[128 + place % 64];
        }
        assert_eq!(sample([&codes; 2]), [expected(&replaced), expected(&replaced)], "{code} at {place}");
    }
}

#[test]
fn a_spare_serves_once_and_is_found_from_any_distance() {
    for distance in 1..64 {
        let mut codes: Codes = from_fn(|index| if index < 128 { 0 } else { INVALID });
        (codes[5], codes[64 + 5]) = (INVALID, INVALID);
        (codes[128 + 5], codes[128 + (64 + 5 - distance) % 64]) = (1, 2);
        let mut replaced = [0; 192];
        (replaced[5], replaced[64 + 5]) = (1, 2);
        assert_eq!(sample([&codes; 2]), [expected(&replaced), expected(&replaced)], "{distance}");
    }
}

/// The reference sees one half at a time, so a match also shows that neither half depends on the other.
#[test]
fn each_half_matches_however_many_codes_are_invalid_in_either() {
    let (mut rng, valid) = (Rng::new(1), valid_codes());
    for count in (0..=64).cycle().take(650) {
        let mut crowded: Codes = from_fn(|_| valid[rng.below(243)]);
        while crowded.iter().filter(|&&code| code == INVALID).count() < count {
            crowded[rng.below(192)] = INVALID;
        }
        let random = rng.array();
        assert_eq!(sample([&crowded, &random]), [expected(&crowded), expected(&random)]);
        assert_eq!(sample([&random, &crowded]), [expected(&random), expected(&crowded)]);
    }
}
