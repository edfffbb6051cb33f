//! The parsers that every family's keys have: their bytes and their text form.

use pqveil_schemes::blocks::format::{Kind, Scheme, from_text, to_text};

use crate::checksums::{mend_text, reseal};
use crate::{Parser, accepted};

/// Both forms of a `kind` of key in the family `S`. `read` takes its bytes, as in [`Parser::new`].
pub fn public<S: Scheme>(kind: Kind, honest: &[Vec<u8>], read: fn(&[u8]) -> Option<()>) -> [Parser; 2] {
    [Parser::new(kind.noun(), honest, read), text::<S>(kind, honest)]
}

/// As [`public`], for a key whose bytes end in a checksum.
pub fn secret<S: Scheme>(kind: Kind, honest: &[Vec<u8>], read: fn(&[u8]) -> Option<()>) -> [Parser; 2] {
    let [bytes, text] = public::<S>(kind, honest, read);
    [bytes.mended(reseal), text]
}

/// A text that is accepted must be the key's one spelling, but for the characters that readers ignore.
fn text<S: Scheme>(kind: Kind, honest: &[Vec<u8>]) -> Parser {
    let texts = honest.iter().map(|bytes| to_text::<S>(kind, bytes).unwrap().to_vec());
    Parser::new(format!("text of the {}", kind.noun()), texts, move |text| {
        let bytes = accepted(from_text::<S>(kind, &String::from_utf8_lossy(text)))?;
        let bare = text.iter().filter(|byte| byte.is_ascii_graphic() && !b"\"'".contains(byte));
        assert!(bare.eq(to_text::<S>(kind, &bytes).unwrap().iter()));
        Some(())
    })
    .mended(mend_text)
}
