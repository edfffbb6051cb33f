//! Ring files.

use super::{KeyScheme, Ring, VerifyingKey};
use crate::Result;
use crate::blocks::format::{self, Kind};
use crate::blocks::members;

impl Ring {
    /// The encoding of the ring in a file.
    pub fn encode_text(file: &str) -> Result<Vec<u8>> {
        members::check_encoding(file)?;
        let key =
            |entry| VerifyingKey::from_bytes(&format::from_text::<KeyScheme>(Kind::VerifyingKey, entry)?);
        let filled =
            (1..).zip(members::entries(file)).filter_map(|(number, entry)| Some((number, key(entry?))));
        Self::encode("line", filled)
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
