//! Privacy Pass: the challenges and tokens of RFC 9577, and the single requests of RFC 9578, under any blind key.
//!
//! These are the structures' bytes. Your server carries them over HTTP, knows which keys are in force, and records nonces.
//!
//! ```
//! use std::collections::HashSet;
//!
//! use pqveil::blind::{IssuerKey, Scheme};
//! use pqveil::privacy_pass::{self, Challenge, PendingToken};
//!
//! let issuer = IssuerKey::generate(Scheme::default())?;
//! let key = issuer.public_key();
//! let challenge = Challenge::new(key.scheme(), "issuer.example", &["site.example"], None)?; // origin
//!
//! let pending = PendingToken::new(key, &challenge)?; // client
//! let response = privacy_pass::issue(&issuer, pending.request())?; // issuer
//! let token = pending.finalize(&response)?; // client
//!
//! let mut spent = HashSet::new(); // in real use, a database that all of the site's servers share
//! assert!(spent.insert(privacy_pass::verify(key, &challenge, &token)?));
//! assert!(!spent.insert(privacy_pass::verify(key, &challenge, &token)?));
//! # Ok::<(), pqveil::Error>(())
//! ```

mod challenge;

use pqveil_primitives::secret::Secret;
use pqveil_schemes::blind::{Params, Purpose, Showing};
use pqveil_schemes::blocks::format::Scheme as _;
use sha2::{Digest, Sha256};

pub use challenge::Challenge;

use crate::blind::{IssuerKey, IssuerPublicKey, PendingCredential, Scheme, Signed};
use crate::secret::with_randomness;
use crate::{Code, Error, Result};

/// The type, the nonce, the challenge's digest and the key's id.
const TOKEN_INPUT_BYTES: usize = 2 + 3 * 32;

/// A scheme's token type. These are not registered with IANA.
pub fn token_type(scheme: Scheme) -> u16 {
    0x6b40 + u16::from(Params::named(scheme.name()).expect("a row for each scheme").id())
}

/// What a token signs.
fn token_input(key: &IssuerPublicKey, challenge: &Challenge, nonce: &[u8]) -> Secret<u8> {
    let digest = Sha256::digest(challenge.as_bytes());
    Secret::concat(&[&token_type(key.scheme()).to_be_bytes(), nonce, &digest, key.id()])
}

/// The token type and the truncated key id, which come before a blinded request.
fn request_prefix(key: &IssuerPublicKey) -> [u8; 3] {
    let [high, low] = token_type(key.scheme()).to_be_bytes();
    [high, low, key.id()[31]]
}

fn expect_same_scheme(key: &IssuerPublicKey, challenge: &Challenge) -> Result<()> {
    if challenge.scheme == key.scheme() {
        return Ok(());
    }
    let message = format!(
        "The challenge is for {}, but the key is of {}. Make one for each.",
        challenge.scheme,
        key.scheme()
    );
    Err(Error::new(Code::WrongScheme, message))
}

/// The TokenResponse to a TokenRequest. Each is worth one token, so decide first whether its sender may have one.
pub fn issue(key: &IssuerKey, request: &[u8]) -> Result<Vec<u8>> {
    let blinded = request.strip_prefix(&request_prefix(key.public_key())).ok_or_else(|| {
        Error::new(Code::WrongKey, "This is no token request for this key. Use the key that it names.")
    })?;
    key.issue(blinded)
}

/// The id of the key that a token claims, for an origin that has several. Nothing is verified.
pub fn key_id_of(token: &[u8]) -> Option<&[u8; 32]> {
    token.get(..TOKEN_INPUT_BYTES)?.last_chunk()
}

/// What names a valid token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "a token can be used again and again, unless this is recorded"]
pub struct TokenId {
    /// The key that it is under. Keep its nonces for as long as it is in force.
    pub key_id: [u8; 32],
    /// Chosen by the client.
    pub nonce: [u8; 32],
}

/// Verifies a whole token against the origin's own `challenge`. Serve its request only if what this gives is new.
///
/// Any bytes but a valid token give [`Error::InvalidToken`].
pub fn verify(key: &IssuerPublicKey, challenge: &Challenge, token: &[u8]) -> Result<TokenId> {
    expect_same_scheme(key, challenge)?;
    let (input, authenticator) = token.split_at_checked(TOKEN_INPUT_BYTES).ok_or(Error::InvalidToken)?;
    let nonce = *input[2..].first_chunk().expect("a whole input");
    if *input != *token_input(key, challenge, &nonce) {
        return Err(Error::InvalidToken);
    }
    key.serial(Purpose::PrivacyPass, Signed::message(input), Showing { token: authenticator, context: &[] })?;
    Ok(TokenId { key_id: *key.id(), nonce })
}

/// A client's token, which waits for the issuer's response.
#[derive(Debug)]
pub struct PendingToken {
    credential: PendingCredential,
    request: Vec<u8>,
}

impl PendingToken {
    /// Starts a token that will answer `challenge`.
    pub fn new(key: &IssuerPublicKey, challenge: &Challenge) -> Result<Self> {
        expect_same_scheme(key, challenge)?;
        // Hashed, since it is published: under a source that repeats itself, the time of issuance would show.
        let nonce = with_randomness(|seed| Ok(Sha256::digest(seed)))?;
        let credential =
            key.start(Purpose::PrivacyPass, Signed::message(&token_input(key, challenge, &nonce)))?;
        Ok(Self { request: [&request_prefix(key), credential.request()].concat(), credential })
    }

    /// The TokenRequest to send to the issuer.
    pub fn request(&self) -> &[u8] {
        &self.request
    }

    /// Checks the issuer's TokenResponse, and gives the whole token. After an error, it can be given another.
    pub fn finalize(&self, response: &[u8]) -> Result<Vec<u8>> {
        let credential = self.credential.finalize(response)?;
        Ok([credential.message(), credential.show(&[])?].concat())
    }
}
