//! Runs the machines of one protocol against each other.

use std::collections::{HashMap, VecDeque};

use pqveil_schemes::blocks::machine::{Action, Machine};

/// What a party ends with.
#[derive(Default)]
pub struct End {
    pub result: Vec<u8>,
    /// What it last stored.
    pub stored: Option<Vec<u8>>,
}

/// A message arrives as `deliver` copies it.
pub fn run<const N: usize>(mut machines: [Machine; N], deliver: fn(&[u8]) -> Vec<u8>) -> [End; N] {
    let mut links: HashMap<(u8, u8), VecDeque<Vec<u8>>> = HashMap::new();
    let mut ends = [(); N].map(|()| End::default());
    let mut last_actions = [None; N];
    while last_actions != [Some(Action::Finish); N] {
        let mut has_moved = false;
        for (party, ((machine, end), last)) in
            (0..).zip(machines.iter_mut().zip(&mut ends).zip(&mut last_actions))
        {
            let answer = match *last {
                Some(Action::Finish) => None,
                Some(Action::Receive(peer)) => links.entry((peer, party)).or_default().pop_front(),
                _ => Some(Vec::new()),
            };
            let Some(answer) = answer else { continue };
            let (action, data) = machine.step(&answer).unwrap();
            match action {
                Action::Send(peer) => links.entry((party, peer)).or_default().push_back(deliver(&data)),
                Action::Store | Action::Settle if !data.is_empty() => end.stored = Some(data.to_vec()),
                Action::Finish => end.result = data.to_vec(),
                _ => {}
            }
            (*last, has_moved) = (Some(action), true);
        }
        assert!(has_moved, "Every party waits.");
    }
    ends
}
