//! The extension against the reference's honest and cheating receivers.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::flaw::Flaw;
use pqveil_reference::ot::cheating::{self, UNBOUND_CORRECTIONS};
use pqveil_reference::ot::trees::{self, Tree};
use pqveil_reference::ot::{DEPTH, LEAVES, TREES, extension as plain, missing_leaf};
use pqveil_reference::rng::Rng;
use pqveil_schemes::blocks::ot::extension::{self, Receiver, Sender};

use crate::ot_support::{all_differ, chosen, coins, integers, plain_trees, vectors};

const SALT: [u8; 32] = [1; 32];
const BATCH: [u8; 32] = [2; 32];
const CHOICES: [u8; 16] = [0x6c; 16];
/// Every leaf is missing from two trees.
const DELTA: u128 = 0x0123_4567_89ab_cdef_7e3c_18f0_d2b4_96a5;

fn base_pads() -> Vec<u128> {
    let mut rng = Rng::new(1);
    (0..256).map(|_| rng.u128()).collect()
}

fn setup(trees: &[Tree]) -> Vec<u8> {
    trees::message(&SALT, trees, &base_pads())
}

fn sender(trees: &[Tree]) -> Option<Sender> {
    let (delta, pads) = (DELTA.to_le_bytes(), base_pads());
    let received = vectors(&chosen(&pads, &extension::base_choices(&delta)));
    Sender::new(&SALT, &delta, &received, &setup(trees))
}

#[test]
fn messages_and_pads_are_the_references() {
    let (trees, mut setup) = (plain_trees(&SALT), Vec::new());
    let receiver = Receiver::new(&SALT, &vectors(&base_pads()), &mut coins(), &mut setup);
    assert!(setup == trees::message(&SALT, &trees, &base_pads()));
    assert_eq!(setup.len(), extension::SETUP_BYTES);

    let (sender, mut rng, mut all_pads) = (sender(&trees).unwrap(), Rng::new(2), Vec::new());
    // With the mask, 6 bytes end a word and 150 a block of the tapes.
    for length in [0, 1, 6, 7, 15, 16, 17, 150, 151, 400] {
        let (batch, choices, mut message) = (rng.bytes(32), rng.bytes(length), Vec::new());
        let received = integers(&receiver.extend(&batch, &choices, &mut message));
        assert_eq!(message.len(), extension::message_bytes(length));
        let expected = plain::Receiver::new(&batch, &trees, &setup, &choices).send();
        assert!(message == expected.0 && received == expected.1, "{length} bytes");

        let pads = integers(&sender.extend(&batch, length, &message).unwrap());
        assert!(pads == plain::sender_pads(&batch, &trees, &setup, DELTA, &message, Flaw::None).unwrap());
        assert!(received == chosen(&pads, &choices));
        all_pads.extend(pads);
    }
    assert!(all_differ(&all_pads));
}

#[test]
fn the_sender_learns_every_seed_but_one_in_each_tree() {
    let trees = plain_trees(&SALT);
    for (at, seed) in integers(&sender(&trees).unwrap().seeds).into_iter().enumerate() {
        let (tree, leaf) = (at / LEAVES, at % LEAVES);
        assert_eq!(seed == trees[tree].seeds[leaf], leaf != missing_leaf(DELTA, tree));
    }
}

#[test]
fn a_false_level_sum_is_caught_by_a_sender_that_uses_it() {
    let honest = plain_trees(&SALT);
    for tree in [0, 13, TREES - 1] {
        for (level, turn) in (0..DEPTH).flat_map(|level| [(level, 0), (level, 1)]) {
            let mut trees = honest.clone();
            trees[tree].level_sums[level][turn] ^= 1 << 100;
            assert_eq!(sender(&trees).is_some(), missing_leaf(DELTA, tree) >> level & 1 == turn);
        }
    }
}

#[test]
fn a_false_tag_sum_is_caught_and_a_false_tag_needs_the_missing_leaf() {
    let honest = plain_trees(&SALT);
    for tree in [0, TREES - 1] {
        for half in 0..2 {
            let mut trees = honest.clone();
            trees[tree].tag_sum[half] ^= 1;
            assert!(sender(&trees).is_none());
        }
        for guess in 0..LEAVES {
            let mut trees = honest.clone();
            cheating::false_tag(&mut trees[tree], guess);
            assert_eq!(sender(&trees).is_some(), guess == missing_leaf(DELTA, tree));
        }
    }
}

#[test]
fn a_split_choice_is_caught_unless_it_guesses_that_trees_bits_of_delta() {
    let trees = plain_trees(&SALT);
    let (sender, honest) =
        (sender(&trees).unwrap(), plain::Receiver::new(&BATCH, &trees, &setup(&trees), &CHOICES));
    // The first and last of the choices, and of the mask.
    for (tree, row) in (0..TREES).zip([0, 127, 128, 271].into_iter().cycle()) {
        for guess in 0..LEAVES {
            let mut batch = honest.clone();
            cheating::split_choice(&mut batch, tree, row, guess);
            let passes = sender.extend(&BATCH, CHOICES.len(), &batch.send().0).is_some();
            assert_eq!(passes, guess == missing_leaf(DELTA, tree), "tree {tree}, row {row}, guess {guess}");
        }
    }
}

#[test]
fn corrections_chosen_after_the_key_are_caught() {
    let trees = plain_trees(&SALT);
    for flaw in [Flaw::None, UNBOUND_CORRECTIONS] {
        let mut batch = plain::Receiver::new(&BATCH, &trees, &setup(&trees), &CHOICES);
        batch.flaw = flaw;
        cheating::correct_after_the_key(&mut batch, 0, 5);
        let (message, _) = batch.send();
        let fools_its_target =
            plain::sender_pads(&BATCH, &trees, &setup(&trees), DELTA, &message, flaw).is_some();
        assert_eq!(fools_its_target, flaw == UNBOUND_CORRECTIONS);
        assert!(sender(&trees).unwrap().extend(&BATCH, CHOICES.len(), &message).is_none());
    }
}

#[test]
fn trees_chosen_after_the_key_are_caught() {
    let mut trees = plain_trees(&SALT);
    let mut batch = plain::Receiver::new(&BATCH, &trees, &setup(&trees), &CHOICES);
    // A sum that this sender never uses, so the trees' own check passes.
    trees[0].level_sums[0][missing_leaf(DELTA, 0) & 1] ^= 1;
    for flaw in [Flaw::None, Flaw::Unbound("trees")] {
        batch.flaw = flaw;
        let (message, _) = batch.send();
        let fools_its_target =
            plain::sender_pads(&BATCH, &trees, &setup(&trees), DELTA, &message, flaw).is_some();
        assert_eq!(fools_its_target, flaw != Flaw::None);
        assert!(sender(&trees).unwrap().extend(&BATCH, CHOICES.len(), &message).is_none());
    }
}
