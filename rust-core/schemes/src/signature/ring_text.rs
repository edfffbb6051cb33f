//! Ring files: one key on each line. Blank lines, and whatever follows a `#`, are ignored.

use pqveil_primitives::codec::text;

use super::{KeyScheme, Ring, VerifyingKey};
use crate::Result;
use crate::blocks::format::{self, Kind};

impl Ring {
    /// The encoding of the ring in a file.
    pub fn encode_text(file: &str) -> Result<Vec<u8>> {
        if file.chars().take(4).any(|character| character == '\0') {
            return Err(Kind::Ring.utf16());
        }
        let lines = file.lines().flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}', '\u{2029}']));
        let entries = lines.map(|line| line.split_once('#').map_or(line, |(entry, _)| entry));
        let key =
            |entry| VerifyingKey::from_bytes(&format::from_text::<KeyScheme>(Kind::VerifyingKey, entry)?);
        let filled = (1..).zip(entries).filter(|(_, entry)| !text::is_blank(entry));
        Self::encode("line", filled.map(|(number, entry)| (number, key(entry))))
    }

    /// The ring as a file, in ASCII.
    pub fn to_text(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        for member in self.members() {
            file.extend(format::to_text::<KeyScheme>(Kind::VerifyingKey, &member)?.iter());
            file.push(b'\n');
        }
        Ok(file)
    }
}
