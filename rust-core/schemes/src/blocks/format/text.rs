//! Keys as one line of text, labelled with their kind and scheme.

use pqveil_primitives::codec::text::{self, TextError};
use pqveil_primitives::secret::Secret;

use super::{Kind, Scheme};
use crate::{Code, Result};

/// The text form, in ASCII, of a key's `bytes`.
pub fn to_text<S: Scheme>(kind: Kind, bytes: &[u8]) -> Result<Secret<u8>> {
    Ok(text::encode(&label::<S>(kind, bytes)?, bytes))
}

/// The bytes in the text form of a key of this `kind`.
pub fn from_text<S: Scheme>(kind: Kind, text: &str) -> Result<Secret<u8>> {
    let decoded = text::decode(text).map_err(|error| match error {
        TextError::Empty => kind.error(Code::Truncated, "is empty. Check that its file or variable is set."),
        TextError::Truncated => kind.truncated(),
        TextError::Utf16 => kind.utf16(),
        TextError::Foreign => {
            kind.error(Code::Malformed, "must begin with \"pqveil:\". Pass what toText() gave.")
        }
        TextError::Trailing => kind.error(Code::Malformed, "is followed by other text. Pass one key alone."),
        TextError::Damaged => {
            kind.error(Code::Malformed, "fails its checksum: it was altered. Copy it again.")
        }
    })?;
    if decoded.label != label::<S>(kind, &decoded.bytes)?.as_bytes() {
        return Err(kind.damaged());
    }
    Ok(decoded.bytes)
}

fn label<S: Scheme>(kind: Kind, bytes: &[u8]) -> Result<String> {
    let (scheme, body) = S::read_header(kind, bytes)?;
    Ok([kind.label(), ":", scheme.name(), scheme.text_suffix(body)].concat())
}
