//! The lines of a circuit file as words, whatever its line endings and spacing.

use crate::{Code, Error, Result};

pub struct Lines<'a> {
    rest: &'a [u8],
    /// The current line's number, from 1.
    pub number: usize,
    /// The current line, which is not blank.
    line: &'a [u8],
}

/// An error about one line.
pub fn fault(code: Code, line: usize, problem: &str) -> Error {
    Error::new(code, format!("Line {line} of the circuit {problem}"))
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Result<Self> {
        if text.iter().take(8).any(|&byte| byte == 0) {
            return Err(Error::new(
                Code::Malformed,
                "The circuit looks like UTF-16, or is not text. Save it as UTF-8.",
            ));
        }
        Ok(Self { rest: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), number: 0, line: &[] })
    }

    /// Moves to the next line that is not blank, if there is one.
    pub fn advance(&mut self) -> bool {
        while !self.rest.is_empty() {
            let end =
                self.rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            self.line = line.trim_ascii();
            if !self.line.is_empty() {
                return true;
            }
        }
        false
    }

    pub fn malformed(&self, problem: &str) -> Error {
        fault(Code::Malformed, self.number, problem)
    }

    /// Splits off the line's last word, if that begins with a letter.
    pub fn take_name(&mut self) -> Option<&'a [u8]> {
        let start = self.line.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
        let (rest, name) = self.line.split_at(start);
        name.first()?.is_ascii_alphabetic().then(|| {
            self.line = rest;
            name
        })
    }

    /// Replaces `numbers` with the line's. One that is too large for a `u32` reads as the largest.
    pub fn read_numbers(&self, most: usize, numbers: &mut Vec<u32>) -> Result<()> {
        numbers.clear();
        for word in self.line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            if !word.iter().all(u8::is_ascii_digit) {
                return Err(self.malformed(&format!("has \"{}\" where a number belongs.", excerpt(word))));
            }
            if numbers.len() == most {
                return Err(self.malformed("has too many numbers."));
            }
            numbers.push(
                word.iter()
                    .fold(0_u32, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into())),
            );
        }
        Ok(())
    }
}

/// The start of a word, with anything unprintable escaped.
pub fn excerpt(word: &[u8]) -> String {
    word[..word.len().min(20)].escape_ascii().to_string()
}
