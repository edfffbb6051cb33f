//! The client against a server that cheats. Whether it fails must say nothing of its input.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use std::ops::Range;

use pqveil_reference::bits;
use pqveil_reference::format::{HEADER_BYTES, Kind};
use pqveil_reference::oprf::{Mode, wire};
use pqveil_reference::ot::trees::{self, Tree};
use pqveil_reference::ot::{LEAVES, cheating, extension as plain, missing_leaf};
use pqveil_schemes::Code;
use pqveil_schemes::blocks::ot::base::{self, Run};
use pqveil_schemes::oprf::{self, finalize};

use crate::oprf_support::{CONTEXT, RANDOMNESS, Session, expected, inputs, keys, query};
use crate::ot_support::{coins, integers, plain_trees};

const AM_ROWS: Range<usize> = 128 * 17..128 * 17 + 1024 * 32;
const AES_ROWS: Range<usize> = 128 * 16..128 * 16 + 5120 * 32;

/// Inputs whose hashes begin with all four pairs of bits.
fn probes(mode: Mode) -> [Vec<u8>; 4] {
    let find = |low| inputs(64).into_iter().find(|input| mode.hash_input(CONTEXT, input)[0] % 4 == low);
    [0, 1, 2, 3].map(|low| find(low).unwrap())
}

fn altered(response: &[u8], range: Range<usize>, change: impl Fn(u8) -> u8) -> Vec<u8> {
    let mut response = response.to_vec();
    response[wire::RESPONSE_HEAD_BYTES..][range].iter_mut().for_each(|byte| *byte = change(*byte));
    response
}

/// Another byte that is valid wherever this one is, even where it packs a single trit.
fn other(byte: u8) -> u8 {
    byte.checked_sub(1).unwrap_or(1)
}

#[test]
fn the_client_catches_an_inconsistent_acceptance() {
    const CAUGHT: Option<Code> = Some(Code::InconsistentPeer);
    let (state, opening) = oprf::open(&oprf::AES, RANDOMNESS);
    let [_, _, _, _, delta] = pqveil_primitives::codec::fields::split(&state);
    let delta = u128::from_le_bytes(delta.try_into().unwrap());
    let tree = (0..).find(|&tree| missing_leaf(delta, tree) != 0).unwrap();

    let mut start = wire::response_head(Mode::Aes, Kind::OprfAcceptance, &opening, &[3; 32]);
    start.extend(1_u32.to_le_bytes());
    let run = Run { nonce: &opening[HEADER_BYTES..][..32], number: 0 };
    let (offers, digest) = (&opening[wire::REQUEST_HEAD_BYTES..], wire::request_digest(&opening));
    let pads = integers(&base::respond(run, offers, &digest, &mut coins(), &mut start));
    let salt = |purpose| wire::salt(&wire::session_id(&start), purpose, 0);
    let refusal = |cheat: &dyn Fn(&mut Tree, &mut plain::Receiver)| {
        let mut trees = plain_trees(&salt("server's trees"));
        let setup = |trees: &[Tree]| trees::message(&salt("server's trees"), trees, &pads);
        let mut batch = plain::Receiver::new(&salt("opening"), &trees, &setup(&trees), &[0x6c; 16]);
        cheat(&mut trees[tree], &mut batch);
        batch.setup = setup(&trees);
        let acceptance = [start.clone(), batch.setup.clone(), batch.send().0];
        oprf::connect(&state, &acceptance.concat(), RANDOMNESS).err().map(|error| error.code)
    };

    assert_eq!(refusal(&|_, _| {}), None);
    assert_eq!(refusal(&|tree, _| tree.tag_sum[0] ^= 1), CAUGHT);
    assert_eq!(refusal(&|tree, _| tree.level_sums[2] = [0; 2]), CAUGHT);
    assert_eq!(refusal(&|_, batch| cheating::correct_after_the_key(batch, tree, 9)), CAUGHT);
    for guess in 0..LEAVES {
        let verdict = CAUGHT.filter(|_| guess != missing_leaf(delta, tree));
        assert_eq!(refusal(&|_, batch| cheating::split_choice(batch, tree, 9, guess)), verdict);
    }
}

#[test]
fn a_corrupted_answer_gives_an_output_for_every_input() {
    let regions = [
        vec![
            0..AES_ROWS.start,
            AES_ROWS.start..AES_ROWS.start + 16,
            AES_ROWS,
            AES_ROWS.end..AES_ROWS.end + 16,
        ],
        vec![0..AM_ROWS.start, AM_ROWS.start..AM_ROWS.start + 16, AM_ROWS, AM_ROWS.end..AM_ROWS.end + 69],
        vec![0..1, 0..52, 52..69],
    ];
    for (mode, regions) in Mode::ALL.into_iter().zip(regions) {
        let (plain, key) = keys(mode);
        let mut session = Session::open(&key);
        for input in probes(mode) {
            let reads_first_correction = bits::get(&mode.hash_input(CONTEXT, &input), 0);
            let inputs = [input];
            let (state, response) = session.batch(&inputs);
            let is_right = |region: Range<usize>| {
                let output = finalize(&state, &altered(&response, region, other)).unwrap();
                assert_eq!(output.len(), 32);
                *output == expected(&plain, &inputs)
            };
            let verdicts: Vec<bool> = regions.iter().cloned().map(is_right).collect();
            assert_eq!(verdicts.last(), Some(&false));
            // The damage itself does depend on the input, which is why the client must not report it.
            if mode != Mode::AmTrustedClient {
                assert_eq!(is_right(0..16), !reads_first_correction);
            }
        }
    }
}

#[test]
fn a_corrupted_ciphertext_gives_a_wrong_output_whether_or_not_it_was_chosen() {
    for mode in [Mode::Aes, Mode::Am] {
        let (plain, key) = keys(mode);
        for inputs in probes(mode)[..2].chunks(1) {
            let (state, response) = query(&key, inputs);
            for ciphertext in [0..1088, 1088..2176] {
                let output = finalize(&state, &altered(&response, ciphertext, other)).unwrap();
                assert!(output.len() == 32 && *output != expected(&plain, inputs));
            }
        }
    }
}

#[test]
fn malformed_trits_give_the_same_error_for_every_input() {
    // Bytes past 242, and padding that is not zero, in each of the last two vectors.
    let tail = |start| vec![(start, 243), (start + 51, 3), (start + 52, 255), (start + 68, 3)];
    let corrections = vec![(0, 243), (17, 255), (AM_ROWS.start - 1, 243)];
    for (mode, faults) in
        [(Mode::Am, [corrections, tail(AM_ROWS.end)].concat()), (Mode::AmTrustedClient, tail(0))]
    {
        let (_, key) = keys(mode);
        let (mut session, mut errors) = (Session::open(&key), Vec::new());
        for input in probes(mode) {
            let (state, response) = session.batch(&[input]);
            for &(at, byte) in &faults {
                let error =
                    finalize(&state, &altered(&response, at..at + 1, |_| byte)).err().expect("a refusal");
                errors.push((error.code, error.message));
            }
        }
        errors.dedup();
        assert!(matches!(errors[..], [(Code::Malformed, _)]), "{errors:?}");
    }
}
