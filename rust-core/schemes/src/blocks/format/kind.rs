//! The kinds of encoding, which are the second byte of a header.

use crate::{Code, Error, Result};

macro_rules! kinds {
    ($($variant:ident = $byte:literal, $label:literal, $noun:literal;)*) => {
        /// What an encoding holds. Every module knows every kind, so that it can say what it was given.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $(#[doc = $noun] $variant = $byte,)*
        }

        impl Kind {
            /// The kind with this number.
            pub fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($byte => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its name in a text form.
            pub(super) fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)*
                }
            }

            /// Its name in a message.
            pub fn noun(self) -> &'static str {
                match self {
                    $(Self::$variant => $noun,)*
                }
            }
        }
    };
}

kinds! {
    IssuerSecretKey = 1, "issuer-secret-key", "issuer's secret key";
    IssuerPublicKey = 2, "issuer-public-key", "issuer's public key";
    Request = 3, "request", "issuance request";
    Response = 4, "response", "issuance response";
    PendingCredential = 5, "pending-credential", "pending credential";
    Credential = 6, "credential", "credential";
    Token = 7, "token", "token";
    SigningKey = 8, "secret-signing-key", "secret signing key";
    VerifyingKey = 9, "verifying-key", "public verifying key";
    Signature = 10, "signature", "signature";
    Ring = 11, "ring", "ring";
    RingSignature = 12, "ring-signature", "ring signature";
    OprfKey = 13, "oprf-secret-key", "secret OPRF key";
    OprfQuery = 14, "oprf-query", "OPRF query";
    OprfResponse = 15, "oprf-response", "response to an OPRF query";
    OprfOpening = 16, "oprf-opening", "request to open an OPRF session";
    OprfAcceptance = 17, "oprf-acceptance", "response that opens an OPRF session";
    OprfBatch = 18, "oprf-batch", "OPRF batch";
    OprfBatchResponse = 19, "oprf-batch-response", "response to an OPRF batch";
    PreimageProof = 20, "preimage-proof", "proof of a preimage";
    CircuitProof = 21, "circuit-proof", "proof about a circuit";
    ThresholdShare = 22, "threshold-share", "party's secret share";
    ThresholdMessage = 23, "threshold-message", "threshold party's message";
    ExportedShare = 24, "exported-share", "exported share of a user's key";
    MpcKey = 25, "mpc-key-share", "secret share of a PRF key";
    MpcMessage = 26, "mpc-message", "other party's message";
    HolderSecret = 27, "holder-secret", "holder's secret";
    LinkableSignature = 28, "linkable-signature", "linkable ring signature";
    OprfPublicKey = 29, "oprf-public-key", "public OPRF key";
    PreparedShowing = 30, "prepared-showing", "prepared showing";
}

impl Kind {
    /// Whether it must never leave its owner.
    pub(super) fn is_secret_key(self) -> bool {
        matches!(
            self,
            Self::IssuerSecretKey
                | Self::SigningKey
                | Self::OprfKey
                | Self::ThresholdShare
                | Self::ExportedShare
                | Self::MpcKey
                | Self::HolderSecret
        )
    }

    /// An error whose message is "The", this kind, and then `problem`.
    pub fn error(self, code: Code, problem: &str) -> Error {
        Error::new(code, format!("The {} {problem}", self.noun()))
    }

    /// The error for an encoding that ends early.
    pub fn truncated(self) -> Error {
        self.error(Code::Truncated, "is truncated. Check that all of it was copied.")
    }

    /// The error for an encoding whose contents are wrong.
    pub fn damaged(self) -> Error {
        self.error(Code::Malformed, "is damaged. Use an intact copy.")
    }

    /// The error for a text with NUL characters in it.
    pub fn utf16(self) -> Error {
        self.error(Code::Malformed, "looks like UTF-16 read as UTF-8. Save it as UTF-8.")
    }

    /// `body`, if it has exactly `length` bytes.
    pub fn exactly(self, body: &[u8], length: usize) -> Result<&[u8]> {
        self.check_length(body.len(), length).map(|()| body)
    }

    /// Refuses an encoding that has `found` bytes where `length` belong.
    pub fn check_length(self, found: usize, length: usize) -> Result<()> {
        match found.checked_sub(length) {
            None => Err(self.truncated()),
            Some(0) => Ok(()),
            Some(extra) => {
                let problem = format!("has {extra} trailing byte(s). Pass it exactly as it was made.");
                Err(self.error(Code::Malformed, &problem))
            }
        }
    }
}
