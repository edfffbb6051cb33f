//! The kinds of token. A credential's kind is fixed at its request, by its key and its purpose.

/// What a credential is requested for, and what a verifier expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be shown under contexts of the application's own.
    General,
    /// To be a Privacy Pass token, which has no context.
    PrivacyPass,
}

/// How a showing is tied to its context.
///
/// A one-more credential has one seed tree, and two different proofs on it reveal the request that the issuer saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A key of the holder's signs the context. There is only ever one proof.
    HolderKey,
    /// The proof takes the context, so a second context names the holder.
    Traceable,
    /// The proof takes the empty context, and the credential refuses any other.
    PrivacyPass,
    /// The proof takes the context, on a fresh tree each time.
    Conservative,
}

impl TokenKind {
    /// Whether a credential's proof is the same in every showing, and so can be made before any.
    pub fn has_one_proof(self) -> bool {
        matches!(self, Self::HolderKey | Self::PrivacyPass)
    }

    /// Its name in the API and in transcripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::HolderKey => "holder-key",
            Self::Traceable => "traceable",
            Self::PrivacyPass => "privacy-pass",
            Self::Conservative => "conservative",
        }
    }
}
