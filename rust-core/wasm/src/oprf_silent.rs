//! The batches of `am-trusted-client`, whose sessions may each keep silent transfers in a slot.

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::ot::silent::{Receiver, Sender};
use pqveil_schemes::oprf::{ClientSession, Inputs, Key, ServerSession, Transfers};

use crate::keys::seed;
use crate::oprf::{Answered, Asking, Queried};
use crate::slots::Slots;

/// The most sessions that one server keeps silent transfers for, at 2.7 MB each. Others go on with the extension.
const MAX_SERVED: usize = 16;

thread_local! {
    static CLIENTS: Slots<Sender> = Slots::default();
    static SERVED: Slots<Receiver> = Slots::default();
}

/// Starts a batch: a silent one if the slot is filled, or else one that `invites` silent transfers or not.
#[export]
fn query_in_slot(slot: u64, invites: bool, state: &[u8], context: &[u8], inputs: &[u8]) -> Result<Queried> {
    let mut session = ClientSession::resume(state)?;
    let (waiting, request) = CLIENTS.with(|slots| {
        slots.with(slot, |sender| {
            let extended = if invites { Transfers::Inviting } else { Transfers::Extended };
            session.query_over(
                sender.as_mut().map_or(extended, Transfers::Silent),
                Inputs { context, list: inputs },
            )
        })
    })?;
    Ok(Queried { state: session.save(), batch: Asking { state: waiting, request } })
}

#[derive(Value)]
struct Switched {
    state: Secret<u8>,
    is_silent: bool,
}

/// Fills a client's slot, if a finalized response has the set-up.
#[export]
fn fill_slot(slot: u64, state: &[u8], response: &[u8]) -> Result<Switched> {
    let mut session = ClientSession::resume(state)?;
    let sender = session.switch(response)?;
    let is_silent = sender.is_some();
    if is_silent {
        CLIENTS.with(|slots| slots.with(slot, |kept| *kept = sender));
    }
    Ok(Switched { state: session.save(), is_silent })
}

/// Answers a batch of either form.
#[export]
fn respond_in_slot(
    slot: u64,
    key: &[u8],
    state: &[u8],
    request: &[u8],
    randomness: &[u8],
) -> Result<Answered> {
    let (key, session) = (Key::from_bytes(key)?, ServerSession::resume(state));
    let answered = SERVED.with(|slots| {
        let has_room = slots.count() < MAX_SERVED;
        slots.with(slot, |receiver| session.respond_over(receiver, has_room, &key, request, seed(randomness)))
    });
    answered.map(Answered::new)
}

/// Wipes either side's silent transfers.
#[export]
fn empty_slot(slot: u64) {
    CLIENTS.with(|slots| slots.take(slot));
    SERVED.with(|slots| slots.take(slot));
}
