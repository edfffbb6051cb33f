//! The multiplied-out LowMC against the reference, which draws every matrix and tests its rank.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_primitives::boolean;
use pqveil_primitives::symmetric::lowmc;
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, lowmc as plain, zkbpp};

#[test]
fn ciphertexts_and_every_and_gate_match() {
    let mut rng = Rng::new(1);
    for (fast, plain) in [(&lowmc::L1, &plain::L1), (&lowmc::L3, &plain::L3), (&lowmc::L5, &plain::L5)] {
        let length = plain.block_bytes();
        let blocks = [vec![0; length], vec![0xff; length], rng.bytes(length), rng.bytes(length)];
        for (key, plaintext) in blocks.iter().flat_map(|key| blocks.iter().map(move |block| (key, block))) {
            let mut trace = Vec::new();
            let ciphertext = plain.on_wires(&zkbpp::wires(key), plaintext, &mut |a, b| {
                trace.push(a & b == 1);
                a & b
            });
            let run = boolean::run(&fast.encrypting(plaintext), key);
            assert_eq!(run.output[..], zkbpp::share_of(&ciphertext, 0));
            assert_eq!(run.trace[..], bits::pack(&trace));
        }
    }
}
