//! Every way to an output, against the plain reference.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use std::collections::BTreeSet;

use pqveil_reference::bits;
use pqveil_reference::oprf::Mode;
use pqveil_schemes::oprf::{Key, finalize};

use crate::oprf_support::{CONTEXT, Session, expected, inputs, keys, query, with_inputs};

#[test]
fn keys_are_the_references() {
    for mode in Mode::ALL {
        let (plain, key) = keys(mode);
        assert_eq!(*Key::encode(key.mode, &[1; 32]), plain.to_bytes());
        assert_eq!(key.id(), plain.id());
        for account in [&b""[..], b"alice", &[7; 200]] {
            assert_eq!(*key.derive(account), plain.derive(account).to_bytes());
        }
    }
}

#[test]
fn the_holders_outputs_are_the_references() {
    for mode in Mode::ALL {
        let ((plain, key), inputs) = (keys(mode), inputs(257));
        let expected = expected(&plain, &inputs);
        for count in [0, 1, 127, 128, 129, 257] {
            let outputs = with_inputs(&inputs[..count], |list| key.evaluate(list));
            assert!(*outputs == expected[..32 * count], "{mode:?}, {count} inputs");
        }
    }
}

#[test]
fn a_querys_outputs_are_the_references() {
    for mode in [Mode::Aes, Mode::Am] {
        let ((plain, key), inputs) = (keys(mode), inputs(2));
        let (state, response) = query(&key, &inputs);
        assert_eq!(*finalize(&state, &response).unwrap(), expected(&plain, &inputs));
    }
}

#[test]
fn a_sessions_outputs_are_the_references() {
    let sizes: [&[usize]; 3] = [&[1, 0, 2], &[0, 1, 128, 3], &[127, 0, 1, 128, 129, 512]];
    for (mode, sizes) in Mode::ALL.into_iter().zip(sizes) {
        let (plain, key) = keys(mode);
        let mut session = Session::open(&key);
        for inputs in sizes.iter().map(|&count| inputs(count)) {
            let (state, response) = session.batch(&inputs);
            let outputs = finalize(&state, &response).unwrap();
            assert!(*outputs == expected(&plain, &inputs), "{mode:?}, {} inputs", inputs.len());
        }
    }
}

#[test]
fn garbled_aes_agrees_with_the_crate_on_every_input_of_the_s_box() {
    let (plain, key) = keys(Mode::Aes);
    let (mut seen, mut inputs) = (BTreeSet::new(), inputs(256));
    // The first round's S-boxes take z ⊕ k.
    inputs.retain(|input| {
        let before = seen.len();
        seen.extend(bits::xor(&Mode::Aes.hash_input(CONTEXT, input), &plain.bits()));
        seen.len() > before
    });
    assert_eq!(seen.len(), 256);
    let mut session = Session::open(&key);
    for inputs in inputs.chunks(key.mode.max_batch) {
        let (state, response) = session.batch(inputs);
        assert!(*finalize(&state, &response).unwrap() == expected(&plain, inputs));
    }
}
