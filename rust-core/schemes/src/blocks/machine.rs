//! Protocols of many rounds, written as `async` functions and run as steps from an answer to the next [`Action`].
//!
//! Nothing here does I/O. The caller sends, receives and stores, and a machine has no byte form, so it cannot be rewound.

use core::cell::RefCell;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::rc::Rc;

use pqveil_primitives::secret::Secret;

use crate::{Error, Result};

/// What a protocol needs next from its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Send the data to this party.
    Send(u8),
    /// Answer with this party's next message.
    Receive(u8),
    /// The party is about to commit itself to the epoch in the data.
    Vote,
    /// Every party has voted for that epoch. Unless the data is empty, store it durably.
    Settle,
    /// Store the data durably.
    Store,
    /// The data is the result.
    Finish,
}

/// Why a protocol stopped.
#[derive(Debug)]
pub struct Abort {
    /// The fault.
    pub error: Error,
    /// The party whose message showed it, where that is known.
    pub peer: Option<u8>,
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self { error, peer: None }
    }
}

/// What a protocol's functions return.
pub type Outcome<T> = core::result::Result<T, Abort>;

/// Attributes a failure to a peer.
pub(crate) fn blame<T>(peer: u8, result: Result<T>) -> Outcome<T> {
    result.map_err(|error| Abort { error, peer: Some(peer) })
}

#[derive(Default)]
struct Mailbox {
    action: Option<(Action, Secret<u8>)>,
    answer: Option<Secret<u8>>,
}

/// A protocol's way to its caller.
#[derive(Clone, Default)]
pub struct Io(Rc<RefCell<Mailbox>>);

impl Io {
    /// Ends the current step with an action, and gives the next step's answer.
    pub(crate) async fn ask(&self, action: Action, data: Secret<u8>) -> Secret<u8> {
        *self.0.borrow_mut() = Mailbox { action: Some((action, data)), answer: None };
        core::future::poll_fn(|_| self.0.borrow_mut().answer.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(crate) async fn send(&self, peer: u8, parts: &[&[u8]]) {
        self.ask(Action::Send(peer), Secret::concat(parts)).await;
    }

    pub(crate) async fn receive(&self, peer: u8) -> Secret<u8> {
        self.ask(Action::Receive(peer), Secret::zeroed(0)).await
    }
}

/// A running protocol. Dropping it aborts it.
pub struct Machine {
    io: Io,
    protocol: Pin<Box<dyn Future<Output = Outcome<Secret<u8>>>>>,
}

impl Machine {
    pub(crate) fn new(protocol: impl AsyncFnOnce(Io) -> Outcome<Secret<u8>> + 'static) -> Self {
        let io = Io::default();
        Self { io: io.clone(), protocol: Box::pin(async move { protocol(io).await }) }
    }

    /// Runs up to the next action. `answer` is empty except after [`Action::Receive`].
    ///
    /// It must not be called again after [`Action::Finish`] or an abort.
    pub fn step(&mut self, answer: &[u8]) -> Outcome<(Action, Secret<u8>)> {
        self.io.0.borrow_mut().answer = Some(Secret::copy_of(answer));
        match self.protocol.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Ok((Action::Finish, result?)),
            Poll::Pending => {
                Ok(self.io.0.borrow_mut().action.take().expect("a protocol waits only in `ask`"))
            }
        }
    }
}
