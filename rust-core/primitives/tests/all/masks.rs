use pqveil_primitives::secret::{bit_mask, swap_if};
use pqveil_primitives::simd::V128;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn vector(value: u128) -> V128 {
    V128::from_bytes(value.to_le_bytes())
}

#[test]
fn a_selection_goes_bit_by_bit() {
    let mut rng = Rng::new(1);
    for mask in [0, u128::MAX, rng.u128(), rng.u128()] {
        let (set, clear) = (rng.u128(), rng.u128());
        let selected = vector(mask).select(vector(set), vector(clear));
        assert_eq!(selected.words(), vector(set & mask | clear & !mask).words());
    }
}

#[test]
fn the_low_bit_mask_sees_no_other_bit() {
    for bit in 0..128 {
        let expected = if bit == 0 { u64::MAX } else { 0 };
        assert_eq!(vector(1 << bit).low_bit_mask().words(), [expected; 2]);
        assert_eq!(vector(!(1 << bit)).low_bit_mask().words(), [!expected; 2]);
    }
}

#[test]
fn a_swap_exchanges_all_or_nothing() {
    let mut rng = Rng::new(2);
    for length in [0, 16, 32, 1088, 1152] {
        let [a, b] = [rng.bytes(length), rng.bytes(length)];
        for (bit, expected) in [(0, [&a, &b]), (1, [&b, &a])] {
            let (mut first, mut second) = (a.clone(), b.clone());
            swap_if(bit_mask(&[bit], 0), &mut first, &mut second);
            assert_eq!([&first, &second], expected);
        }
    }
}
