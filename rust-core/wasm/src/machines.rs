//! Running protocols. Their states are too large to cross the boundary in every round, so they stay here until they end.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pqveil_schemes::Result;
use pqveil_schemes::blocks::machine::{Abort, Action, Machine};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{fields, reply};

thread_local! {
    /// The caller never repeats a handle, so after a trap a fresh instance knows none of the old ones.
    static MACHINES: RefCell<BTreeMap<u64, Machine>> = const { RefCell::new(BTreeMap::new()) };
}

/// Keeps a new machine, and gives an empty reply.
pub fn keep(handle: u64, machine: Machine) -> Result<Vec<u8>> {
    MACHINES.with_borrow_mut(|machines| machines.insert(handle, machine));
    fields(&[])
}

/// The action's name, its party if it has one, and its data. An abort has its code and its message for data.
#[wasm_bindgen]
pub fn step(handle: u64, answer: &[u8]) -> Vec<u8> {
    reply(&|| {
        let Some(mut machine) = MACHINES.with_borrow_mut(|machines| machines.remove(&handle)) else {
            return fields(&[
                b"abort",
                &[],
                b"internal",
                b"The WebAssembly module was restarted during this request. Try again.",
            ]);
        };
        let (action, data) = match machine.step(answer) {
            Ok(step) => step,
            Err(Abort { error, peer }) => {
                return fields(&[
                    b"abort",
                    peer.as_slice(),
                    error.code.name().as_bytes(),
                    error.message.as_bytes(),
                ]);
            }
        };
        let (name, peer) = match action {
            Action::Send(peer) => ("send", Some(peer)),
            Action::Receive(peer) => ("receive", Some(peer)),
            Action::Vote => ("vote", None),
            Action::Settle => ("settle", None),
            Action::Store => ("store", None),
            Action::Finish => return fields(&[b"finish", &[], &data]),
        };
        keep(handle, machine)?;
        fields(&[name.as_bytes(), peer.as_slice(), &data])
    })
}

/// Nothing. It wipes the machine, if that is still there.
#[wasm_bindgen]
pub fn abort(handle: u64) -> Vec<u8> {
    reply(&|| {
        MACHINES.with_borrow_mut(|machines| machines.remove(&handle));
        fields(&[])
    })
}
