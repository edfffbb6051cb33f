//! Running protocols. Their states are too large to cross the boundary in every round, so they stay here until they end.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::blocks::machine::{Abort, Action, Machine};
use pqveil_schemes::{Code, Error};

thread_local! {
    /// The caller never repeats a handle, so after a trap a fresh instance knows none of the old ones.
    static MACHINES: RefCell<BTreeMap<u64, Machine>> = const { RefCell::new(BTreeMap::new()) };
}

/// Keeps a machine until its next step.
pub fn keep(handle: u64, machine: Machine) {
    MACHINES.with_borrow_mut(|machines| machines.insert(handle, machine));
}

fn take(handle: u64) -> Option<Machine> {
    MACHINES.with_borrow_mut(|machines| machines.remove(&handle))
}

#[derive(Value)]
struct Step {
    action: &'static str,
    /// The party to send to, or to receive from.
    peer: Option<u8>,
    data: Secret<u8>,
}

/// Runs a machine up to its next action.
#[export]
fn step(handle: u64, answer: &[u8]) -> Result<Step, Abort> {
    let lost =
        || Error::new(Code::Internal, "The WebAssembly module was restarted during this request. Try again.");
    let mut machine = take(handle).ok_or_else(lost)?;
    let (action, data) = machine.step(answer)?;
    let (action, peer) = match action {
        Action::Send(peer) => ("send", Some(peer)),
        Action::Receive(peer) => ("receive", Some(peer)),
        Action::Vote => ("vote", None),
        Action::Settle => ("settle", None),
        Action::Store => ("store", None),
        Action::Finish => return Ok(Step { action: "finish", peer: None, data }),
    };
    keep(handle, machine);
    Ok(Step { action, peer, data })
}

/// Wipes a machine, if it is still there.
#[export]
fn abort(handle: u64) {
    take(handle);
}
