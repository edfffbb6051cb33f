//! A labelled transcript: a list of frames, hashed afresh for every output.

use crate::flaw::Flaw;
use crate::hash;

const PROTOCOL: u8 = 0;
const FIELD: u8 = 1;
const OUTPUT: u8 = 2;

/// Everything that has been said so far in one run of a protocol.
#[derive(Clone)]
pub struct Transcript {
    /// The security level in bits.
    pub lambda: usize,
    frames: Vec<u8>,
    flaw: Flaw,
}

impl Transcript {
    /// Starts a transcript. `protocol` names its purpose and its version.
    pub fn new(lambda: usize, protocol: &str) -> Self {
        Self::flawed(lambda, protocol, Flaw::None)
    }

    /// As [`Self::new`], but it drops the field that `flaw` leaves unbound.
    pub fn flawed(lambda: usize, protocol: &str, flaw: Flaw) -> Self {
        Self { lambda, frames: frame(PROTOCOL, protocol, &[]), flaw }
    }

    /// From here on, it drops the field that `flaw` leaves unbound.
    pub fn under(self, flaw: Flaw) -> Self {
        Self { flaw, ..self }
    }

    /// Adds a field.
    pub fn append(&mut self, label: &str, data: &[u8]) -> &mut Self {
        if self.flaw.binds(label) {
            self.frames.extend(frame(FIELD, label, data));
        }
        self
    }

    /// The frames so far, joined.
    pub fn frames(&self) -> &[u8] {
        &self.frames
    }

    /// `length` bytes that depend on `label` and on every field so far.
    pub fn output(&self, label: &str, length: usize) -> Vec<u8> {
        hash::framed(self.lambda, &[self.frames.clone(), frame(OUTPUT, label, &[])].concat(), length)
    }

    /// An output of 2λ bits.
    pub fn digest(&self, label: &str) -> Vec<u8> {
        self.output(label, self.lambda / 4)
    }
}

fn frame(tag: u8, label: &str, data: &[u8]) -> Vec<u8> {
    [&[tag, label.len() as u8], label.as_bytes(), &(data.len() as u64).to_le_bytes(), data].concat()
}
