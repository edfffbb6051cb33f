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

/// The place of the first line break, or the text's length. It passes over eight bytes at once if none is below 14.
fn line_end(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let has_no_control = |word: u64| word.wrapping_sub(14 * ONES) & !word & (128 * ONES) == 0;
    let start =
        8 * text.as_chunks().0.iter().take_while(|&&word| has_no_control(u64::from_le_bytes(word))).count();
    text[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map_or(text.len(), |at| start + at)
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
            let end = line_end(self.rest);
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
        let mut rest = self.line.trim_ascii_start();
        while !rest.is_empty() {
            let (number, digits) = leading_number(rest);
            if rest.get(digits).is_some_and(|next| !next.is_ascii_whitespace()) {
                let word = rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest);
                return Err(self.malformed(&format!("has \"{}\" where a number belongs.", excerpt(word))));
            }
            if numbers.len() == most {
                return Err(self.malformed("has too many numbers."));
            }
            numbers.push(number);
            rest = rest[digits..].trim_ascii_start();
        }
        Ok(())
    }
}

/// The value of the digits that `text` starts with, and their count.
#[inline(always)]
fn leading_number(text: &[u8]) -> (u32, usize) {
    let (mut value, mut digits) = (0_u64, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(digits) {
        (value, digits) = ((10 * value + u64::from(digit - b'0')).min(u32::MAX.into()), digits + 1);
    }
    (value as u32, digits)
}

/// The start of a word, with anything unprintable escaped.
pub fn excerpt(word: &[u8]) -> String {
    word[..word.len().min(20)].escape_ascii().to_string()
}
