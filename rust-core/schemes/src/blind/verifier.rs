//! Verifying a token, and tracing a credential that was shown twice.

use pqveil_primitives::secret::equal;
use pqveil_primitives::simd::xor_into;
use pqveil_proofs::vole::Verifier;

use super::IssuerPublicKey;
use super::params::Field;
use super::statement::{self, BlindedPreimage, RAND_BYTES};
use crate::format::{Kind, Scheme};

/// A token and the context that it claims.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    /// Any bytes.
    pub token: &'a [u8],
    /// The verifier's context.
    pub context: &'a [u8],
}

/// A showing that has verified.
struct Valid<'a> {
    verifier: Verifier<'a, Field>,
    serial: Vec<u8>,
    h: Vec<u8>,
}

fn check<'a>(key: &IssuerPublicKey, message: &[u8], showing: Showing<'a>) -> Option<Valid<'a>> {
    let body = showing.token.strip_prefix(&key.params().header(Kind::Token))?;
    let (rand, proof) = body.split_at_checked(RAND_BYTES)?;

    let mut transcript = statement::begin(key, message, rand);
    let verifier = Verifier::open(&key.params().proof, &mut transcript, proof)?;
    let serial = transcript.digest("serial");
    let h = statement::hashed_target(key, &transcript);

    statement::append_showing(&mut transcript, rand, showing.context);
    let is_valid = verifier.verify(transcript, |challenge| BlindedPreimage::new(key, &h, challenge));
    is_valid.then_some(Valid { verifier, serial, h })
}

/// Verifies a showing. A valid one gives its credential's serial, which is the same under every context.
pub fn serial(key: &IssuerPublicKey, message: &[u8], showing: Showing) -> Option<Vec<u8>> {
    check(key, message, showing).map(|valid| valid.serial)
}

/// The id of the request behind two different, valid showings of one credential.
pub fn trace(key: &IssuerPublicKey, message: &[u8], showings: [Showing; 2]) -> Option<Vec<u8>> {
    let first = check(key, message, showings[0])?;
    let second = check(key, message, showings[1])?;
    if first.serial != second.serial {
        return None;
    }
    let mut rows = first.verifier.extract(&second.verifier)?;
    let (target, witness) = rows.split_at_mut(first.h.len());
    xor_into(target, &first.h);
    let preimage = &witness[..key.params().mayo.preimage_bytes()];
    equal(&key.map.evaluate(preimage).value, target).then(|| key.target_id(target))
}
