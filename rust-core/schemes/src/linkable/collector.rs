//! Gathers keys in any order, a piece at a time, and sorts them into a ring's encoding.

use super::ring::{compare, prefix};
use super::{KeyScheme, MAX_MEMBERS, MEMBER_BYTES, read_public_key};
use crate::Result;
use crate::blocks::format::{self, HEADER_BYTES, Kind};
use crate::blocks::members::{at, check_distinct, check_encoding, check_size, entries};

/// The keys so far, from a file or from a list.
pub struct Collector {
    /// Each with its line or its index.
    members: Vec<([u8; MEMBER_BYTES], usize)>,
    is_file: bool,
    /// The lines or the keys that have been read.
    count: usize,
    /// A file's last line, which the next piece may go on with.
    unfinished: String,
}

impl Collector {
    /// Room for about `expected` keys.
    pub fn new(is_file: bool, expected: usize) -> Self {
        Self {
            members: Vec::with_capacity(expected.min(MAX_MEMBERS + 1)),
            is_file,
            count: 0,
            unfinished: String::new(),
        }
    }

    fn unit(&self) -> &'static str {
        if self.is_file { "line" } else { "index" }
    }

    fn add(&mut self, number: usize, key: Result<&[u8]>) -> Result<()> {
        let member = key.and_then(read_public_key).map_err(|error| at(self.unit(), number, error))?;
        self.members.push((*member, number));
        check_size(self.members.len(), MAX_MEMBERS).map_err(|error| at(self.unit(), number, error))
    }

    /// Adds public keys' encodings, one after another.
    pub fn add_keys(&mut self, keys: &[u8]) -> Result<()> {
        for key in keys.chunks(HEADER_BYTES + MEMBER_BYTES) {
            self.add(self.count, Ok(key))?;
            self.count += 1;
        }
        Ok(())
    }

    /// Adds the next piece of a file, which may end anywhere.
    pub fn add_text(&mut self, piece: &str) -> Result<()> {
        if self.count == 0 && self.unfinished.is_empty() {
            check_encoding(piece)?;
        }
        let (whole, rest) = piece.split_at(piece.rfind('\n').map_or(0, |end| end + 1));
        if !whole.is_empty() {
            let lines = core::mem::take(&mut self.unfinished) + whole;
            self.add_lines(&lines)?;
        }
        self.unfinished.push_str(rest);
        Ok(())
    }

    fn add_lines(&mut self, lines: &str) -> Result<()> {
        for entry in entries(lines) {
            self.count += 1;
            match entry.map(|entry| format::from_text::<KeyScheme>(Kind::VerifyingKey, entry)) {
                Some(Ok(key)) => self.add(self.count, Ok(&key))?,
                Some(Err(error)) => self.add(self.count, Err(error))?,
                None => (),
            }
        }
        Ok(())
    }

    /// Sorts the keys, and gives the start of the ring's encoding.
    pub fn finish(&mut self) -> Result<Vec<u8>> {
        let last = core::mem::take(&mut self.unfinished);
        self.add_lines(&last)?;
        check_size(self.members.len(), MAX_MEMBERS)?;
        self.members.sort_unstable_by(|a, b| compare(&a.0, &b.0).then(a.1.cmp(&b.1)));
        check_distinct(self.unit(), &self.members)?;
        Ok(prefix(self.members.len()))
    }

    /// The rest of that encoding: each member in its turn.
    pub fn members(&self) -> impl ExactSizeIterator<Item = &[u8; MEMBER_BYTES]> {
        self.members.iter().map(|(member, _)| member)
    }
}
