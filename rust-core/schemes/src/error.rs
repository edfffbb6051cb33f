//! The one error type, whose codes are part of the package's API.

/// What a scheme's operations return.
pub type Result<T> = core::result::Result<T, Error>;

/// A refusal, with a stable code for programs and a message that names the cause and the remedy.
#[derive(Debug)]
pub struct Error {
    /// The kind of fault.
    pub code: Code,
    /// For people. It never holds a secret.
    pub message: String,
}

impl Error {
    /// An error with this code and message.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The error of a signer whose own answer is wrong. Such an answer can give the key away.
    pub(crate) fn fault() -> Self {
        let message = "The key's answer failed its own check, and was withheld. Try again. \
                       If this recurs, suspect the machine's memory, and replace the key.";
        Self::new(Code::FaultDetected, message)
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The kinds of fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// The spelling that programs see in `PqveilError.code`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    /// An argument has a value that the call cannot take.
    InvalidArgument = "invalid-argument",
    /// The input is past a documented limit.
    TooLarge = "too-large",
    /// No scheme has this name or number.
    UnknownScheme = "unknown-scheme",
    /// The format's version is newer than this release.
    UnsupportedVersion = "unsupported-version",
    /// The input is one of ours, but not what the call takes.
    WrongKind = "wrong-kind",
    /// The input belongs to another scheme.
    WrongScheme = "wrong-scheme",
    /// The input was made for another key.
    WrongKey = "wrong-key",
    /// The input ends early.
    Truncated = "truncated",
    /// The input is damaged, or is not one of ours.
    Malformed = "malformed",
    /// A request's proof does not hold, so it gets no answer.
    InvalidRequest = "invalid-request",
    /// The issuer's response does not answer the request.
    InvalidResponse = "invalid-response",
    /// The pending credential has taken another response.
    AlreadyFinalized = "already-finalized",
    /// The credential has been shown under another context.
    AlreadyShown = "already-shown",
    /// The key does not trace double showings, or its scheme cannot.
    NotTracing = "not-tracing",
    /// A signer's check of its own answer failed, so the answer was withheld.
    FaultDetected = "fault-detected",
    /// Anyone can sign under this public key.
    WeakKey = "weak-key",
    /// The scheme cannot bind metadata.
    MetadataUnsupported = "metadata-unsupported",
    /// The secret does not satisfy the statement.
    Unsatisfied = "unsatisfied",
    /// A ring has no members.
    EmptyRing = "empty-ring",
    /// A ring lists a key twice.
    DuplicateMember = "duplicate-member",
    /// The signer is not in the ring.
    NotAMember = "not-a-member",
    /// A message belongs to another session.
    WrongSession = "wrong-session",
    /// A session's message is replayed, or comes before its turn.
    OutOfOrder = "out-of-order",
    /// The other party failed a consistency check, which ends the session.
    InconsistentPeer = "inconsistent-peer",
    /// A peer's share is of another epoch.
    WrongEpoch = "wrong-epoch",
    /// The parties' lists of members differ, or a list does not fit the stored one.
    WrongMembership = "wrong-membership",
    /// An operator's approval does not allow this change of members.
    WrongApproval = "wrong-approval",
    /// A peer is running another request.
    RequestMismatch = "request-mismatch",
    /// The parties have no master key yet.
    NotSetUp = "not-set-up",
    /// The module was restarted, and lost a running protocol.
    Internal = "internal",
}
