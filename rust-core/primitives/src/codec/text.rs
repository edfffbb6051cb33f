//! The one-line text form: `pqveil:<label>:<base64url>:<checksum>`.

use base64ct::{Base64UrlUnpadded, Encoding};

use crate::Level;
use crate::secret::{Secret, equal};
use crate::transcript::Transcript;

/// How every text form begins.
pub const PREFIX: &str = "pqveil:";
const CHECKSUM_CHARACTERS: usize = 8;
/// Colons in a whole text form: the label has one of its own, between the kind and the scheme.
const COLONS: usize = 4;

/// Why a text did not decode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    /// There is nothing but space.
    Empty,
    /// It has NUL characters, as UTF-16 does when it is read as UTF-8.
    Utf16,
    /// It does not begin with [`PREFIX`].
    Foreign,
    /// It ends before its checksum does.
    Truncated,
    /// Something follows the checksum.
    Trailing,
    /// The checksum is wrong.
    Damaged,
}

/// What a text form holds.
pub struct Decoded {
    /// What the text says that it is.
    pub label: Vec<u8>,
    /// The byte form.
    pub bytes: Secret<u8>,
}

/// The text form, in ASCII, of `bytes`. `label` is `<kind>:<scheme>`.
pub fn encode(label: &str, bytes: &[u8]) -> Secret<u8> {
    let body = Secret::concat(&[PREFIX.as_bytes(), label.as_bytes(), b":", &base64(bytes), b":"]);
    Secret::concat(&[&body, &checksum(&body)])
}

/// Reads a text form. Space, line breaks and invisible marks are ignored wherever they are, and so are quotes.
pub fn decode(text: &str) -> Result<Decoded, TextError> {
    let mut buffer = Secret::zeroed(text.len());
    let length = copy_unignored(text, &mut buffer);
    let text = &buffer[..length];

    if text.is_empty() {
        return Err(TextError::Empty);
    }
    if text.contains(&0) {
        return Err(TextError::Utf16);
    }
    if !text.starts_with(&PREFIX.as_bytes()[..length.min(PREFIX.len())]) {
        return Err(TextError::Foreign);
    }
    let colons: Vec<usize> = (0..length).filter(|&at| text[at] == b':').take(COLONS).collect();
    let &[_, _, label_end, data_end] = colons.as_slice() else { return Err(TextError::Truncated) };
    let (body, rest) = text.split_at(data_end + 1);
    let (stated, trailing) = rest.split_at_checked(CHECKSUM_CHARACTERS).ok_or(TextError::Truncated)?;
    if !equal(stated, &checksum(body)) {
        return Err(TextError::Damaged);
    }
    if !trailing.is_empty() {
        return Err(TextError::Trailing);
    }

    let data = &text[label_end + 1..data_end];
    let mut bytes = Secret::zeroed(data.len() * 3 / 4);
    Base64UrlUnpadded::decode(data, &mut bytes).map_err(|_| TextError::Damaged)?;
    Ok(Decoded { label: text[PREFIX.len()..label_end].to_vec(), bytes })
}

/// Gives the number of bytes that it copied. A public key makes this loop hot, and inlined it would have the engine spend a
/// first call's time on optimising all of its caller.
#[inline(never)]
fn copy_unignored(text: &str, buffer: &mut [u8]) -> usize {
    let mut length = 0;
    // These branches tell separators from base64 digits, never one digit from another.
    for (at, character) in text.char_indices().filter(|&(_, character)| !is_ignored(character)) {
        let bytes = &text.as_bytes()[at..at + character.len_utf8()];
        buffer[length..length + bytes.len()].copy_from_slice(bytes);
        length += bytes.len();
    }
    length
}

/// Whether `text` has only characters that [`decode`] ignores.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_ignored)
}

fn is_ignored(character: char) -> bool {
    if character.is_ascii() {
        // `|`, not `||`: one test for all, so that a digit's value picks no path.
        (('\t'..='\r').contains(&character)) | (character == ' ') | (character == '"') | (character == '\'')
    } else {
        character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
    }
}

fn base64(bytes: &[u8]) -> Secret<u8> {
    let mut digits = Secret::zeroed(Base64UrlUnpadded::encoded_len(bytes));
    assert!(Base64UrlUnpadded::encode(bytes, &mut digits).is_ok());
    digits
}

fn checksum(body: &[u8]) -> Secret<u8> {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/text");
    base64(&transcript.append("text", body).output("checksum").bytes(CHECKSUM_CHARACTERS * 3 / 4))
}
