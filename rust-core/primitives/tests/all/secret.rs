use pqveil_primitives::secret::{bit_mask, equal, wipe};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn equality_sees_every_bit_and_the_length() {
    let bytes = [0x5a; 40];
    assert!(equal(&bytes, &bytes));
    assert!(!equal(&bytes, &bytes[..39]));
    for bit in 0..320 {
        let mut other = bytes;
        other[bit / 8] ^= 1 << (bit % 8);
        assert!(!equal(&bytes, &other));
        assert_eq!(bit_mask(&other, bit).words(), [if 0x5a >> (bit % 8) & 1 == 0 { u64::MAX } else { 0 }; 2]);
    }
}

#[test]
fn wiping_leaves_zeros() {
    let mut words = [u64::MAX; 9];
    wipe(&mut words);
    assert_eq!(words, [0; 9]);
}
