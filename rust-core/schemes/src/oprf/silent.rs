//! Batches of `am-trusted-client` over [silent transfers](crate::blocks::ot::silent).
//!
//! A client *invites* them by a mark in an ordinary batch, and a server with room then appends their set-up to its
//! response. They run the other way from `trusted`'s: the client sends them, and the server receives. So a client's
//! next batch never waits for a response, and a server that deviates gains nothing from their being semi-honest.
//!
//! The transfers turn the client's u and the server's random choices d into shares of `u ⊕ d` mod 3. The server then
//! shows `δ = v ⊕ d`. Where δ is 1, the bit `u ⊕ v` is one minus that, so both negate their shares and the server adds 1.

use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::Sponge;

use super::messages::{inconsistent, session_salt};
use super::trusted::MASKED_BYTES;
use super::{Mode, Protocol};
use crate::Result;
use crate::blocks::conversion::{self, trit_of};
use crate::blocks::format::Kind;
use crate::blocks::ot::extension;
use crate::blocks::ot::silent::{self, Receiver, SETUP_BYTES, Sender};
use crate::blocks::weak_prf::{OUTPUT_TRITS, VALUE_BYTES, WIDTH, WIDTH_BYTES, times_b};

const TRITS_BYTES: usize = TritVector::packed_bytes(WIDTH);
pub const ANSWER_BYTES: usize = WIDTH_BYTES + VALUE_BYTES;

/// Where a client's batch gets its transfers.
pub enum Transfers<'a> {
    /// From the extension.
    Extended,
    /// The same, with an invitation if the session can still switch.
    Inviting,
    /// From what [`super::ClientSession::switch`] gave.
    Silent(&'a mut Sender),
}

/// The two lengths that a silent batch's body may have: without a refill, and with one.
pub fn body_bytes(count: usize) -> [usize; 2] {
    [0, 1].map(|refills| count * (MASKED_BYTES + TRITS_BYTES) + silent::message_bytes(count * WIDTH, refills))
}

/// A response without its set-up, and that if it has one. No answers are as long as a set-up.
pub fn split_setup(response: &[u8]) -> (&[u8], Option<&[u8]>) {
    match response.len().checked_sub(SETUP_BYTES) {
        Some(length) => (&response[..length], Some(&response[length..])),
        None => (response, None),
    }
}

/// What a session keeps of the opening's extension, in order to switch: nothing in the other modes.
pub fn kept(mode: &Mode, extension: Secret<u8>) -> Secret<u8> {
    if mode.protocol == Protocol::Trusted { extension } else { Secret::zeroed(0) }
}

/// Appends the set-up. It empties `kept`, so that happens once in a session.
pub fn start_receiver(
    id: &[u8],
    kept: &mut Secret<u8>,
    coins: &mut Sponge,
    response: &mut Vec<u8>,
) -> Receiver {
    let extension = extension::Receiver::resume(kept);
    *kept = Secret::zeroed(0);
    Receiver::start(&extension, &session_salt(id, "silent", 0), coins, response)
}

/// Takes the set-up, and empties `kept` too.
pub fn start_sender(id: &[u8], kept: &mut Secret<u8>, setup: &[u8]) -> Result<Sender> {
    let extension = extension::Sender::resume(kept);
    *kept = Secret::zeroed(0);
    Sender::start(&extension, &session_salt(id, "silent", 0), setup)
        .ok_or_else(|| inconsistent(Kind::OprfBatchResponse))
}

/// Appends the trees and each input's T, and gives the client's shares of `u ⊕ d`, packed.
pub fn offer(sender: &mut Sender, u: &[u8], request: &mut Vec<u8>) -> Secret<u8> {
    let pads = sender.send(8 * u.len(), trit_of, request);
    Secret::build(u.len() / WIDTH_BYTES * TRITS_BYTES, |shares| {
        for (u, pads) in u.chunks_exact(WIDTH_BYTES).zip(pads.chunks_exact(2 * WIDTH)) {
            conversion::offer(WIDTH, u, |index| pads[index], request).pack_into(shares);
        }
    })
}

/// Appends δ and Y for each v, given what [`offer`] appended. An error leaves the receiver as it was.
pub fn answer(receiver: &mut Receiver, v: &[u8], offered: &[u8], response: &mut Vec<u8>) -> Result<()> {
    let (kind, count) = (Kind::OprfBatch, v.len() / WIDTH_BYTES);
    let tree_bytes = receiver.message_bytes(count * WIDTH);
    let (trees, corrections) = kind.exactly(offered, tree_bytes + count * TRITS_BYTES)?.split_at(tree_bytes);
    let corrections: Option<Vec<_>> =
        corrections.chunks_exact(TRITS_BYTES).map(|bytes| TritVector::unpack(WIDTH, bytes)).collect();
    let corrections = corrections.ok_or_else(|| kind.damaged())?;
    let received = receiver.receive(count * WIDTH, trit_of, trees).ok_or_else(|| inconsistent(kind))?;

    let mut flips = Secret::copy_of(v);
    xor_into(&mut flips, &received.choices);
    for (index, t) in corrections.into_iter().enumerate() {
        let [d, flips] = [&received.choices, &flips].map(|bits| &bits[index * WIDTH_BYTES..][..WIDTH_BYTES]);
        let mut share = conversion::correct(d, t, |j| received.pads[index * WIDTH + j]);
        share.negate_where(flips);
        share += &TritVector::from_bits(WIDTH, flips);
        response.extend(flips);
        times_b(&share).pack_into(response);
    }
    Ok(())
}

/// Each input's y, or `None` if an answer is not packed trits.
pub fn values(shares: &[u8], answers: &[u8]) -> Option<Secret<u8>> {
    let mut values = Secret::zeroed(answers.len() / ANSWER_BYTES * VALUE_BYTES);
    let each = shares.chunks_exact(TRITS_BYTES).zip(answers.chunks_exact(ANSWER_BYTES));
    for (value, (share, answer)) in values.chunks_exact_mut(VALUE_BYTES).zip(each) {
        let (flips, y) = answer.split_at(WIDTH_BYTES);
        let (mut share, mut y) = TritVector::unpack(WIDTH, share).zip(TritVector::unpack(OUTPUT_TRITS, y))?;
        share.negate_where(flips);
        y += &times_b(&share);
        value.copy_from_slice(&Secret::build(VALUE_BYTES, |bytes| y.pack_into(bytes)));
    }
    Some(values)
}
