//! Silent transfers against the plain reference. Its choices are a code word plus one noisy position in each tree.

use pqveil_primitives::codec::bits;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_reference::hash;
use pqveil_reference::ot::silent::{self as plain, LEAVES, TREES, Transfer};
use pqveil_schemes::blocks::ot::silent::{BASE, Receiver, Sender};

const SALT: [u8; 32] = [7; 32];
const DELTA: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;
const FIRST_REFILL_TREE: usize = 2644;

fn low_byte(pad: V128) -> u8 {
    pad.words()[0] as u8
}

/// Some base transfers, and the parties that hold them.
fn parties() -> (Vec<Transfer>, Sender, Receiver) {
    let stream = hash::indexed(128, b"any base", &SALT, 0, &[], 17 * BASE);
    let (keys, choices) = stream.split_at(16 * BASE);
    let transfer = |i: usize| (u128::from_le_bytes(keys.as_chunks().0[i]), bits::read(choices, i, 1) == 1);
    let base: Vec<Transfer> = (0..BASE).map(transfer).collect();
    let chosen = |i: usize| V128::from_bytes((base[i].0 ^ (DELTA * u128::from(base[i].1))).to_le_bytes());
    let receiver = Receiver::new(&SALT, choices, Secret::from_fn(BASE, chosen));
    (base, Sender::new(&SALT, &DELTA.to_le_bytes(), V128::load_all(keys)), receiver)
}

fn send(sender: &mut Sender, trees: usize) -> (Vec<u8>, Secret<u8>) {
    let mut message = Vec::new();
    let pads = sender.send(trees * LEAVES, low_byte, &mut message);
    (message, pads)
}

/// Checks the parties' next tree, which the sums of a `refill` come before.
fn check_tree(sender: &mut Sender, receiver: &mut Receiver, base: &[Transfer], number: usize, refill: &[u8]) {
    let (sums, transfers) = plain::tree(&SALT, DELTA, base, number);
    let (message, pads) = send(sender, 1);
    assert_eq!(message.len(), receiver.message_bytes(LEAVES));
    assert_eq!(message[..message.len() - 32], [refill, &sums].concat());
    let received = receiver.receive(LEAVES, low_byte, &message).unwrap();
    for (leaf, (key, choice)) in transfers.into_iter().enumerate() {
        let expected = [key, key ^ DELTA].map(|key| plain::pad(&SALT, number, leaf, key) as u8);
        assert_eq!(pads[2 * leaf..][..2], expected);
        assert_eq!(bits::read(&received.choices, leaf, 1), usize::from(choice));
        assert_eq!(received.pads[leaf], expected[usize::from(choice)]);
    }
}

#[test]
fn both_parties_match_the_reference_before_and_after_a_refill() {
    let (base, mut sender, mut receiver) = parties();
    (0..3).for_each(|number| check_tree(&mut sender, &mut receiver, &base, number, &[]));
    let skipped = FIRST_REFILL_TREE - 3;
    receiver.receive(skipped * LEAVES, low_byte, &send(&mut sender, skipped).0).unwrap();

    let (sums, next): (Vec<_>, Vec<_>) =
        (FIRST_REFILL_TREE..TREES).map(|number| plain::tree(&SALT, DELTA, &base, number)).unzip();
    check_tree(&mut sender, &mut receiver, &next.concat(), TREES, &sums.concat());
}

#[test]
fn a_message_that_is_early_or_replayed_is_refused_and_changes_nothing() {
    let (_, mut sender, mut receiver) = parties();
    let [first, second] = [1, 1].map(|trees| send(&mut sender, trees).0);
    let taken =
        [&second, &first, &first, &second].map(|sent| receiver.receive(LEAVES, low_byte, sent).is_some());
    assert_eq!(taken, [false, true, false, true]);
}
