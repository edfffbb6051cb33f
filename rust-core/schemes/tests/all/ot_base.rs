//! Base transfers, through the public module.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::rng::Rng;
use pqveil_schemes::blocks::ot::base::{self, Run};

use crate::ot_support::{all_differ, chosen, coins, integers};

const RUN: Run = Run { nonce: &[1; 32], number: 0 };
const SEED: [u8; 32] = [2; 32];
const DIGEST: [u8; 32] = [3; 32];
const VECTOR_BYTES: usize = 1152;
const OFFER_BYTES: usize = 2 * VECTOR_BYTES + 32;
const CIPHERTEXT_BYTES: usize = 1088;

fn request(choices: &[u8]) -> Vec<u8> {
    let mut message = Vec::new();
    base::request(RUN, &SEED, choices, &mut message);
    message
}

fn respond(run: Run, request: &[u8]) -> (Vec<u8>, Vec<u128>) {
    let mut message = Vec::new();
    let pads = integers(&base::respond(run, request, &DIGEST, &mut coins(), &mut message));
    (message, pads)
}

#[test]
fn the_receiver_gets_the_chosen_pad_and_never_the_other() {
    let choices = Rng::new(1).bytes(16);
    let request = request(&choices);
    let (response, pads) = respond(RUN, &request);
    assert_eq!([request.len(), response.len()], [base::REQUEST_BYTES, base::RESPONSE_BYTES]);
    assert!(pads.len() == 256 && all_differ(&pads));

    let receive = |choices, digest, response| integers(&base::receive(RUN, &SEED, choices, digest, response));
    assert_eq!(receive(&choices, &DIGEST, &response), chosen(&pads, &choices));

    // Had only the altered transfer's pad changed, and only if it was chosen, the sender could probe one choice.
    let mut altered = response.clone();
    altered[0] ^= 1;
    let others: Vec<u8> = choices.iter().map(|byte| !byte).collect();
    for (name, received) in [
        ("the other choices", receive(&others, &DIGEST, &response)),
        ("another request", receive(&choices, &[4; 32], &response)),
        ("an altered ciphertext", receive(&choices, &DIGEST, &altered)),
    ] {
        assert!(received.iter().all(|pad| !pads.contains(pad)), "{name}");
    }
}

/// A receiver could otherwise choose both keys, and so learn both pads.
#[test]
fn each_key_depends_on_the_other_vector_and_on_the_run() {
    let mut request = request(&[0; 16]);
    let (before, _) = respond(RUN, &request);
    request[..3].fill(0);
    request[OFFER_BYTES + VECTOR_BYTES..][..3].fill(0);
    let changed = |after: Vec<u8>| -> Vec<usize> {
        let ciphertexts = before.chunks(CIPHERTEXT_BYTES).zip(after.chunks(CIPHERTEXT_BYTES));
        ciphertexts.enumerate().filter(|(_, (a, b))| a != b).map(|(at, _)| at).collect()
    };
    assert_eq!(changed(respond(RUN, &request).0), [0, 1, 2, 3]);
    assert_eq!(changed(respond(Run { number: 1, ..RUN }, &request).0).len(), 256);
}

#[test]
fn both_vectors_look_uniform_for_both_choices() {
    for choice in [0, 255] {
        let request = request(&[choice; 16]);
        // Both vectors, and ρ: a repeat would show a key pair or a sample that was used twice.
        let parts: Vec<&[u8]> =
            request.chunks(OFFER_BYTES).flat_map(|offer| offer.chunks(VECTOR_BYTES)).collect();
        assert!(all_differ(&parts));
        for side in 0..2 {
            let mut counts = [0.0_f64; 3329];
            for &[a, b, c] in parts.chunks(3).flat_map(|offer| offer[side].as_chunks().0) {
                let both = u32::from_le_bytes([a, b, c, 0]) as usize;
                counts[both % 4096] += 1.0;
                counts[both / 4096] += 1.0;
            }
            let mean = 128.0 * 768.0 / 3329.0;
            let chi_squared: f64 = counts.iter().map(|count| (count - mean).powi(2) / mean).sum();
            // Five standard deviations.
            assert!((chi_squared - 3328.0).abs() < 408.0, "χ² = {chi_squared} for r{side}, choices {choice}");
            assert!(!counts.contains(&0.0));
        }
    }
}

#[test]
fn a_coefficient_of_3329_or_more_is_refused_in_any_place() {
    for at in [0, VECTOR_BYTES - 3, VECTOR_BYTES, 2 * VECTOR_BYTES - 3, base::REQUEST_BYTES - 35] {
        for (value, shift) in [3328_u32, 3329, 4095].into_iter().flat_map(|value| [(value, 0), (value, 12)]) {
            let mut request = vec![0; base::REQUEST_BYTES];
            request[2 * VECTOR_BYTES..OFFER_BYTES].fill(255);
            request[at..at + 3].copy_from_slice(&(value << shift).to_le_bytes()[..3]);
            assert_eq!(base::is_well_formed(&request), value < 3329, "{value} at byte {at}");
        }
    }
}
