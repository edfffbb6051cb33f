//! What every ring shares: its file, and how an error names a member.
//!
//! A file has one key on each line. Blank lines, and whatever follows a `#`, are ignored.

use pqveil_primitives::codec::text;

use super::format::Kind;
use crate::{Code, Error, Result};

/// What ends a line, and so a comment.
pub const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Refuses the start of a file that was saved as UTF-16.
pub fn check_encoding(file: &str) -> Result<()> {
    if file.chars().take(4).any(|character| character == '\0') { Err(Kind::Ring.utf16()) } else { Ok(()) }
}

/// The key on each line of a file, if it has one.
pub fn entries(file: &str) -> impl Iterator<Item = Option<&str>> {
    let lines = file.lines().flat_map(|line| line.split(LINE_BREAKS));
    lines
        .map(|line| line.split_once('#').map_or(line, |(entry, _)| entry))
        .map(|entry| (!text::is_blank(entry)).then_some(entry))
}

/// The same `error`, about the member at a line or an index: its `unit`.
pub fn at(unit: &str, number: usize, error: Error) -> Error {
    Error::new(error.code, format!("At {unit} {number}: {}", error.message))
}

/// Refuses a ring that has no members, or more than `limit`.
pub fn check_size(members: usize, limit: usize) -> Result<()> {
    if members == 0 {
        return Err(Kind::Ring.error(Code::EmptyRing, "has no members. Give it at least one public key."));
    }
    if members > limit {
        return Err(Kind::Ring.error(
            Code::TooLarge,
            &format!("has more than {limit} members, the limit. Use a smaller one."),
        ));
    }
    Ok(())
}

/// Refuses the first key that is listed twice, among `sorted` pairs of a key and its number.
pub fn check_distinct<K: PartialEq>(unit: &str, sorted: &[(K, usize)]) -> Result<()> {
    let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[1].1, pair[0].1));
    let Some((second, first)) = repeats.min() else { return Ok(()) };
    let message = format!("This key repeats {unit} {first}. List each member once.");
    Err(at(unit, second, Error::new(Code::DuplicateMember, message)))
}

/// The error of a signer whose key is not in the ring.
pub fn not_a_member() -> Error {
    Error::new(Code::NotAMember, "The signer is not in the ring. Add its public key to the ring.")
}
