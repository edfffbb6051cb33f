//! What the holder and the verifier must compute alike: the transcript around the proof, and its statement.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{Constraints, Statement};

use crate::blind::{IssuerPublicKey, TokenKind};
use crate::blocks::format::{FIRST_VERSION, Scheme};
use crate::blocks::trapdoor::{Preimage, PublicMap};

/// The length of `rand`. Until it is shown, an issuer cannot work out the second half's challenges.
pub const RAND_BYTES: usize = 32;

/// A transcript of one `kind` of credential, so that no tree or token serves as two kinds.
///
/// Format 1 binds no kind: there, a Privacy Pass token is a traceable one under the empty context.
pub fn of_kind(key: &IssuerPublicKey, protocol: &'static str, kind: TokenKind) -> Transcript {
    let mut transcript = key.name.transcript(protocol);
    if key.params().version() != FIRST_VERSION {
        transcript.append("kind", kind.name().as_bytes());
    }
    transcript
}

/// The transcript before the proof's first half. The context is not in it: the request is made without one.
pub fn begin(
    key: &IssuerPublicKey,
    kind: TokenKind,
    holder_key: Option<&[u8]>,
    message: &[u8],
    rand: &[u8],
) -> Transcript {
    let rand_digest = key.name.transcript("pqveil/1/blind/rand").append("rand", rand).digest("digest");
    let mut transcript = of_kind(key, "pqveil/1/blind/token", kind);
    if let Some(holder_key) = holder_key {
        transcript.append("holder key", holder_key);
    }
    transcript.append("message", message).append("rand digest", &rand_digest);
    transcript
}

/// The packed h, from the transcript after the first half.
pub fn hashed_target(key: &IssuerPublicKey, transcript: &Transcript) -> Vec<u8> {
    transcript.output("target").bytes(key.params().mayo.target_bytes())
}

/// Adds what comes before the second half. A holder key signs the context, which then stays out of the proof.
pub fn append_showing(transcript: &mut Transcript, kind: TokenKind, rand: &[u8], context: &[u8]) {
    transcript.append("rand", rand);
    if kind != TokenKind::HolderKey {
        transcript.append("context", context);
    }
}

/// The statement `T*(s) = h + r`, where r is the random rows: the circuit C in Algorithm 2 of *PoMFRIT*.
pub struct BlindedPreimage<'a> {
    pub map: &'a PublicMap,
    pub h: &'a [u8],
    /// The verifier leaves it empty.
    pub s: &'a [u8],
}

impl<F: BinaryField> Statement<F> for BlindedPreimage<'_> {
    fn describe(&self, cs: &mut Constraints<F>) {
        let target = cs.random(8 * self.h.len()) ^ &cs.public(self.h);
        Preimage::commit(cs, self.map, self.s).assert_maps_to(cs, "preimage", &target);
    }
}
