//! The two-lane SHAKE kernel against the `shake` crate.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::Level;
use pqveil_primitives::symmetric::shake_each;
use pqveil_reference::rng::Rng;
use shake::digest::{ExtendableOutput, Update};
use shake::{Shake128, Shake256};

fn check<Shake: Default + Update + ExtendableOutput>(level: Level, rate: usize) {
    let mut rng = Rng::new(1);
    let lengths = || (0..10).chain(rate - 9..rate + 10).chain(2 * rate - 1..2 * rate + 2);
    for (input_bytes, length) in lengths().flat_map(|input| lengths().map(move |output| (input, output))) {
        // An odd count leaves the last input without a partner.
        let count = 1 + rng.below(4);
        let inputs = rng.bytes(count * input_bytes);
        let mut expected = vec![0; count * length];
        for i in 0..count {
            let hash = Shake::default().chain(&inputs[i * input_bytes..][..input_bytes]);
            hash.finalize_xof_into(&mut expected[i * length..][..length]);
        }
        assert!(
            shake_each(level, &inputs, count, length)[..] == expected,
            "{count} of {input_bytes} to {length}"
        );
    }
    assert!(shake_each(level, &[], 0, 32).is_empty());
}

#[test]
fn it_matches_the_crate_around_word_and_block_boundaries() {
    check::<Shake128>(Level::One, 168);
    check::<Shake256>(Level::Three, 136);
    check::<Shake256>(Level::Five, 136);
}
