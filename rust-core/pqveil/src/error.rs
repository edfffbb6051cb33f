//! The one error type.

use std::fmt;

use crate::Code;

/// What this crate's calls return.
pub type Result<T> = std::result::Result<T, Error>;

/// The longest message, metadata or context, as in the npm package.
const MAX_INPUT_BYTES: usize = 1 << 20;

/// Why a call failed. Its message names the cause and the remedy, and never holds a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A token or a showing does not verify. Turn its sender away.
    InvalidToken,
    /// An argument, a key or a message cannot be used.
    Refused {
        /// The kind of fault.
        code: Code,
        /// For people.
        message: String,
    },
    /// The operating system gave no random bytes, for this reason.
    NoRandomness(String),
}

impl Error {
    /// A stable name for programs, such as `invalid-token` or `wrong-key`. The npm package has the same names.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidToken => "invalid-token",
            Self::Refused { code, .. } => code.name(),
            Self::NoRandomness(_) => "unavailable",
        }
    }

    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self::Refused { code, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidToken => f.write_str("The token is not valid for this key and these terms."),
            Self::Refused { message, .. } => f.write_str(message),
            Self::NoRandomness(reason) => write!(f, "The system gave no random bytes ({reason}). Try again."),
        }
    }
}

impl std::error::Error for Error {}

impl From<pqveil_schemes::Error> for Error {
    fn from(error: pqveil_schemes::Error) -> Self {
        Self::new(error.code, error.message)
    }
}

/// Refuses an input that the npm package would, since nothing made with it could be used there.
pub(crate) fn within_limit<'a>(name: &str, input: &'a [u8]) -> Result<&'a [u8]> {
    if input.len() <= MAX_INPUT_BYTES {
        return Ok(input);
    }
    Err(Error::new(Code::TooLarge, format!("The {name} is longer than 1 MiB. Pass its hash instead.")))
}
