//! What all encodings share: a header of version, kind and scheme; checksums; and the text form of keys.

mod kind;
mod seal;
mod text;

pub use kind::Kind;
pub use seal::{CHECKSUM_BYTES, seal, seal_seed, unseal_seed};
pub use text::{from_text, to_text};

use pqveil_primitives::codec::text::PREFIX;

use crate::{Code, Error, Result};

/// The format of every scheme that has had only one.
pub const FIRST_VERSION: u8 = 1;
/// The newest format that any scheme has in this release.
const NEWEST_VERSION: u8 = 2;
/// The length of a header.
pub const HEADER_BYTES: usize = 3;
/// How much of a key's id a request or a stored state carries, to tell a mix-up from damage.
pub const KEY_HINT_BYTES: usize = 8;

/// A row in a family's table of schemes.
pub trait Scheme: Sized + 'static {
    /// The family's table. A scheme has a row for each of its formats, the newest first.
    const ALL: &'static [&'static Self];

    /// What the API calls a row.
    const NOUN: &'static str = "scheme";

    /// Its number in a header.
    fn id(&self) -> u8;
    /// Its name in the API.
    fn name(&self) -> &'static str;

    /// Its format, which is the first byte of a header.
    fn version(&self) -> u8 {
        FIRST_VERSION
    }

    /// What follows its name in the text form of a key, given the bytes after the key's header.
    fn text_suffix(&self, _body: &[u8]) -> &'static str {
        ""
    }

    /// The scheme with this name, in its newest format.
    fn named(name: &str) -> Result<&'static Self> {
        Self::ALL.iter().copied().find(|scheme| scheme.name() == name).ok_or_else(|| {
            let name: String = name.chars().take(40).collect();
            Error::new(
                Code::UnknownScheme,
                format!("There is no {} \"{name}\". Use one of {}.", Self::NOUN, Self::names(|_| true)),
            )
        })
    }

    /// The names of the `wanted` schemes, each once, for a message.
    fn names(wanted: fn(&Self) -> bool) -> String {
        let mut names = String::new();
        for (at, scheme) in Self::ALL.iter().enumerate() {
            if wanted(scheme) && Self::ALL[..at].iter().all(|newer| newer.id() != scheme.id()) {
                names = format!("{names}{}{}", if names.is_empty() { "" } else { ", " }, scheme.name());
            }
        }
        names
    }

    /// The header of this scheme's encodings of a `kind`.
    fn header(&self, kind: Kind) -> [u8; HEADER_BYTES] {
        [self.version(), kind as u8, self.id()]
    }

    /// Reads the header of a `kind` of any scheme in the family, and gives the bytes that follow it.
    fn read_header(kind: Kind, bytes: &[u8]) -> Result<(&'static Self, &[u8])> {
        let (version, id, body) = read_version_and_kind(kind, bytes)?;
        let mut formats = Self::ALL.iter().copied().filter(|scheme| scheme.id() == id).peekable();
        let newest = formats.peek().ok_or_else(|| foreign_scheme(kind, id))?.version();
        match formats.find(|scheme| scheme.version() == version) {
            Some(scheme) => Ok((scheme, body)),
            None if version > newest => Err(newer_version(kind, version, newest)),
            None => Err(foreign_header(kind)),
        }
    }

    /// Reads the header of a `kind` of this very scheme, and gives the bytes that follow it.
    fn expect_header<'a>(&self, kind: Kind, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let (found, body) = Self::read_header(kind, bytes)?;
        if found.id() != self.id() {
            let (found, expected) = (found.name(), self.name());
            let problem = format!(
                "is of {} {found}, but {expected} is in use here. Both sides need the same one.",
                Self::NOUN
            );
            return Err(kind.error(Code::WrongScheme, &problem));
        }
        if found.version() != self.version() {
            let problem = "was made for a key of another format. Use the key it was made for.";
            return Err(kind.error(Code::WrongKey, problem));
        }
        Ok(body)
    }

    /// Reads the header and the hint of a `kind` that was made for the key with this id, and gives what follows.
    fn expect_own<'a>(&self, kind: Kind, key_id: &[u8; 32], bytes: &'a [u8]) -> Result<&'a [u8]> {
        let body = self.expect_header(kind, bytes)?;
        let (hint, rest) = body.split_at_checked(KEY_HINT_BYTES).ok_or_else(|| kind.truncated())?;
        if hint != &key_id[..KEY_HINT_BYTES] {
            return Err(
                kind.error(Code::WrongKey, "was made for another issuer key. Use the key it was made for.")
            );
        }
        Ok(rest)
    }
}

/// The version, the scheme's number, and what follows the header.
fn read_version_and_kind(kind: Kind, bytes: &[u8]) -> Result<(u8, u8, &[u8])> {
    if bytes.trim_ascii_start().starts_with(PREFIX.as_bytes()) {
        return Err(
            kind.error(Code::Malformed, "is in a key's text form, not bytes. Read text with fromText().")
        );
    }
    let (&[version, found, id], body) = bytes.split_first_chunk().ok_or_else(|| kind.truncated())?;
    if [version, found, id].iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        let problem = "looks like text, such as base64, JSON or an error page. Pass the raw bytes.";
        return Err(kind.error(Code::Malformed, problem));
    }
    if version > NEWEST_VERSION {
        return Err(newer_version(kind, version, NEWEST_VERSION));
    }
    match Kind::from_byte(found).filter(|_| version >= FIRST_VERSION) {
        Some(found) if found == kind => Ok((version, id, body)),
        Some(found) => Err(wrong_kind(kind, found)),
        None => Err(foreign_header(kind)),
    }
}

fn newer_version(kind: Kind, version: u8, newest: u8) -> Error {
    let problem = format!(
        "has format version {version}, newer than this release's {newest}. Upgrade pqveil, \
         or check that pqveil made these bytes."
    );
    kind.error(Code::UnsupportedVersion, &problem)
}

fn foreign_header(kind: Kind) -> Error {
    kind.error(Code::Malformed, "has a header that pqveil does not write. Check where it came from.")
}

fn foreign_scheme(kind: Kind, id: u8) -> Error {
    match crate::subpath_of(id) {
        Some(subpath) => {
            kind.error(Code::WrongScheme, &format!("is of another scheme. Use it with {subpath}."))
        }
        None => {
            let problem =
                format!("is of scheme number {id}, which this release does not have. Upgrade pqveil.");
            kind.error(Code::UnknownScheme, &problem)
        }
    }
}

pub(crate) fn wrong_kind(expected: Kind, found: Kind) -> Error {
    let remedy = if found.is_secret_key() {
        "Keep it private, and replace it if it has been shared."
    } else {
        "Check which value is passed."
    };
    let message = format!("Expected the {}, but this is the {}. {remedy}", expected.noun(), found.noun());
    Error::new(Code::WrongKind, message)
}

/// The public name of a key: the SHA-256 of its encoding, as in Privacy Pass.
pub fn key_id(public_key: &[u8]) -> [u8; 32] {
    <sha2::Sha256 as sha2::Digest>::digest(public_key).into()
}

/// The same name, for an encoding that arrives in pieces.
#[derive(Default)]
pub struct KeyIdHasher(sha2::Sha256);

impl KeyIdHasher {
    /// Takes the next piece.
    pub fn absorb(&mut self, piece: &[u8]) {
        sha2::Digest::update(&mut self.0, piece);
    }

    /// The name.
    pub fn finish(self) -> [u8; 32] {
        sha2::Digest::finalize(self.0).into()
    }
}
