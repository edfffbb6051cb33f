//! What the prover and the verifier both compute: tapes, views, commitments and the challenge.

use crate::flaw::Flaw;
use std::array::from_fn;

use super::{Statement, Wire, share_of, wires};

/// All that one party knows in one repetition, and its commitments to that.
#[derive(Clone, Default)]
pub struct View {
    /// Gives its tape.
    pub seed: Vec<u8>,
    /// Its share of the input.
    pub input: Vec<u8>,
    /// Its share of each AND gate's output.
    pub messages: Vec<u8>,
    /// Its share of the output.
    pub output: Vec<u8>,
    /// The commitment to this view, C in the Picnic specification.
    pub commitment: Vec<u8>,
    /// Unruh's second commitment, G in the Picnic specification. It is empty under Fiat–Shamir.
    pub unruh: Vec<u8>,
}

impl Statement<'_> {
    pub(super) fn message_bytes(&self) -> usize {
        self.circuit.and_gates().div_ceil(8)
    }

    pub(super) fn unruh_bytes(&self, party: usize) -> usize {
        let input = if party == 2 { self.circuit.input_bytes() } else { 0 };
        if self.params.is_unruh { self.params.seed_bytes + input + self.message_bytes() } else { 0 }
    }

    /// A party's random bit for each AND gate. Parties 0 and 1 first draw their shares of the input.
    pub(super) fn draw_tape(&self, view: &mut View, salt: &[u8], repetition: usize, party: usize) -> Vec<u8> {
        let input_bytes = if party == 2 { 0 } else { self.circuit.input_bytes() };
        let length = input_bytes + self.message_bytes();
        let numbers = [repetition, party, length].map(|number| (number as u16).to_le_bytes());
        let tape =
            self.params.shake(&[&self.params.hash(2, &[&view.seed]), salt, numbers.as_flattened()], length);
        if party != 2 {
            view.input = tape[..input_bytes].to_vec();
        }
        tape[input_bytes..].to_vec()
    }

    /// Fills in the messages and the outputs. `send` may replace the shares that an AND gate should give.
    pub(super) fn compute(
        &self,
        views: &mut [View; 3],
        tapes: &[Vec<u8>; 3],
        send: impl Fn(usize, Wire) -> Wire,
    ) {
        let input = together(from_fn(|j| &views[j].input[..]), 8 * self.circuit.input_bytes());
        let random = together(from_fn(|j| &tapes[j][..]), self.circuit.and_gates());
        let next = |wire: Wire| wire >> 1 | (wire & 1) << 2;
        let mut messages = Vec::new();
        let output = self.circuit.evaluate(&input, &mut |a, b| {
            let (gate, r) = (messages.len(), random[messages.len()]);
            messages.push(send(gate, (a & b) ^ (next(a) & b) ^ (a & next(b)) ^ r ^ next(r)));
            messages[gate]
        });
        for (party, view) in views.iter_mut().enumerate() {
            (view.messages, view.output) = (share_of(&messages, party), share_of(&output, party));
        }
    }

    /// Fills in a view's commitments.
    pub fn commit(&self, view: &mut View, party: usize) {
        let params = &self.params;
        view.commitment =
            params.hash(0, &[&params.hash(4, &[&view.seed]), &view.input, &view.messages, &view.output]);
        if params.is_unruh {
            let (input, length) = (if party == 2 { &view.input[..] } else { &[] }, self.unruh_bytes(party));
            let seed = params.hash(5, &[&view.seed]);
            view.unruh =
                params.shake(&[&seed, input, &view.messages, &(length as u16).to_le_bytes()], length);
        }
    }

    /// Each repetition's e.
    pub(super) fn challenge(&self, repetitions: &[[View; 3]], salt: &[u8], flaw: Flaw) -> Vec<usize> {
        let views = repetitions.as_flattened();
        let bound = |label| if flaw.binds(label) { views } else { &[] };
        let mut parts: Vec<&[u8]> = bound("outputs").iter().map(|view| &view.output[..]).collect();
        parts.extend(bound("commitments").iter().map(|view| &view.commitment[..]));
        parts.extend(views.iter().map(|view| &view.unruh[..]));
        let binding = self.circuit.binding(&self.output);
        parts.extend([&binding[..], salt, if flaw.binds("message") { &self.message[..] } else { &[] }]);
        let digests = std::iter::successors(Some(self.params.hash(1, &parts)), |last| {
            Some(self.params.hash(1, &[last]))
        });
        let pairs =
            digests.flatten().flat_map(|byte| [6, 4, 2, 0].map(|shift| usize::from(byte >> shift & 3)));
        pairs.filter(|&pair| pair < 3).take(self.params.repetitions).collect()
    }
}

/// The wires that carry three shares. A share that is not known is empty.
fn together(shares: [&[u8]; 3], bits: usize) -> Vec<Wire> {
    let mut all = vec![0; bits];
    for (party, share) in shares.iter().enumerate() {
        all.iter_mut().zip(wires(share)).for_each(|(wire, bit)| *wire |= bit << party);
    }
    all
}
