//! Gathers keys in any order, a piece at a time, and sorts them into a ring's encoding.

use super::ring::{compare, prefix};
use super::{KeyScheme, MAX_MEMBERS, MEMBER_BYTES, read_public_key};
use crate::blocks::format::{self, HEADER_BYTES, Kind};
use crate::blocks::members::{LINE_BREAKS, at, check_distinct, check_encoding, check_size, entries};
use crate::{Code, Result};

/// The most of a line that waits for its end.
const MAX_LINE_BYTES: usize = 1 << 20;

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
            members: Vec::with_capacity(expected.min(MAX_MEMBERS)),
            is_file,
            count: 0,
            unfinished: String::new(),
        }
    }

    fn unit(&self) -> &'static str {
        if self.is_file { "line" } else { "index" }
    }

    fn add(&mut self, number: usize, key: Result<&[u8]>) -> Result<()> {
        let member = check_size(self.members.len() + 1, MAX_MEMBERS).and(key).and_then(read_public_key);
        self.members.push((*member.map_err(|error| at(self.unit(), number, error))?, number));
        Ok(())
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
        let text = core::mem::take(&mut self.unfinished) + piece;
        // A last CR may be half of a CRLF.
        let last_break = text.strip_suffix('\r').unwrap_or(&text).rmatch_indices(LINE_BREAKS).next();
        let (whole, rest) = text.split_at(last_break.map_or(0, |(at, found)| at + found.len()));
        // Only LF ends a text without beginning an empty line.
        match whole.strip_suffix(|last| last != '\n') {
            Some(lines) => self.add_lines(&format!("{lines}#"))?,
            None => self.add_lines(whole)?,
        }
        if rest.len() > MAX_LINE_BYTES {
            let error =
                Kind::Ring.error(Code::TooLarge, "has a line of over 1 MiB. Put one key on each line.");
            return Err(at("line", self.count + 1, error));
        }
        self.unfinished = rest.into();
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
