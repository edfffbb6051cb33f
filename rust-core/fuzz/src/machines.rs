//! Protocols of many rounds: an honest run is recorded, and then replayed to one party with one message replaced.

use std::collections::{HashMap, VecDeque};

use pqveil_schemes::blocks::machine::{Action, Machine};

use crate::{Parser, accepted};

/// One party's side of an honest run.
#[derive(Clone, Default)]
pub struct View {
    /// Its peers' messages, in the order in which it asked for them.
    received: Vec<Vec<u8>>,
    /// What it last stored.
    pub stored: Option<Vec<u8>>,
    /// What it ended with.
    pub result: Vec<u8>,
}

/// Runs `N` parties against each other. `start` gives a party's machine.
pub fn record<const N: usize>(start: impl Fn(usize) -> Machine) -> [View; N] {
    let mut machines: [Machine; N] = std::array::from_fn(start);
    let mut views = [(); N].map(|()| View::default());
    let mut links: HashMap<(usize, usize), VecDeque<Vec<u8>>> = HashMap::new();
    let mut last_actions = [None; N];
    while last_actions != [Some(Action::Finish); N] {
        let mut has_moved = false;
        for (party, view) in views.iter_mut().enumerate() {
            let answer = match last_actions[party] {
                Some(Action::Finish) => continue,
                Some(Action::Receive(peer)) => {
                    let link = links.entry((peer.into(), party)).or_default();
                    let Some(message) = link.pop_front() else { continue };
                    view.received.push(message.clone());
                    message
                }
                _ => Vec::new(),
            };
            let (action, data) = machines[party].step(&answer).unwrap();
            match action {
                Action::Send(peer) => links.entry((party, peer.into())).or_default().push_back(data.to_vec()),
                Action::Store | Action::Settle if !data.is_empty() => view.stored = Some(data.to_vec()),
                Action::Finish => view.result = data.to_vec(),
                _ => {}
            }
            (last_actions[party], has_moved) = (Some(action), true);
        }
        assert!(has_moved, "Every party waits.");
    }
    views
}

impl View {
    /// The parser of this party's messages, whose first byte says which one is replaced. `start` gives the machine
    /// that was recorded, and `check` gets its result whenever it finishes.
    pub fn parser(
        &self,
        name: &str,
        start: impl Fn() -> Machine + 'static,
        check: impl Fn(&[u8]) + 'static,
    ) -> Parser {
        let received = self.received.clone();
        assert!(received.len() <= 256, "One byte picks the message.");
        let honest = (0..=u8::MAX).zip(&self.received).map(|(at, message)| [&[at], &message[..]].concat());
        Parser::new(format!("message of {name}"), honest, move |input| {
            let (&replaced, replacement) = input.split_first()?;
            let mut messages: Vec<&[u8]> = received.iter().map(Vec::as_slice).collect();
            messages[usize::from(replaced) % received.len()] = replacement;
            replay(start(), &messages).map(|result| check(&result))
        })
    }
}

/// The machine's result, unless it aborts or waits for more messages.
fn replay(mut machine: Machine, messages: &[&[u8]]) -> Option<Vec<u8>> {
    let (mut messages, mut answer) = (messages.iter(), &[][..]);
    loop {
        answer = match accepted(machine.step(answer).map_err(|abort| abort.error))? {
            (Action::Finish, result) => return Some(result.to_vec()),
            (Action::Receive(_), _) => messages.next()?,
            _ => &[],
        };
    }
}
