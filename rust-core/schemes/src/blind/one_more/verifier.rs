//! Verifying a token, which is Ver in Algorithm 2 of *PoMFRIT*, and tracing a credential that was shown twice, which is
//! our addition.

use pqveil_primitives::secret::equal;
use pqveil_primitives::simd::xor_into;
use pqveil_proofs::vole::Verifier;

use super::holder_key::Endorsement;
use super::statement::{self, BlindedPreimage, RAND_BYTES};
use crate::blind::{IssuerPublicKey, Showing, TokenKind};
use crate::blocks::format::{Kind, Scheme};
use pqveil_primitives::fields::BinaryField;

/// A showing that has verified.
pub struct Valid<'a, F: BinaryField> {
    verifier: Verifier<'a, F>,
    pub serial: Vec<u8>,
    h: Vec<u8>,
}

pub fn check<'a, F: BinaryField>(
    key: &IssuerPublicKey,
    kind: TokenKind,
    message: &[u8],
    showing: Showing<'a>,
) -> Option<Valid<'a, F>> {
    let body = showing.token.strip_prefix(&key.params().header(Kind::Token))?;
    let (rand, rest) = body.split_at_checked(RAND_BYTES)?;
    let (proof, endorsement) = match kind {
        TokenKind::HolderKey => {
            let (proof, end) = rest.split_at_checked(key.proof.proof_bytes())?;
            (proof, Some(Endorsement::read(key, end)?))
        }
        TokenKind::PrivacyPass if !showing.context.is_empty() => return None,
        _ => (rest, None),
    };

    let holder_key = endorsement.as_ref().map(|endorsement| endorsement.public_key);
    let mut transcript = statement::begin(key, kind, holder_key, message, rand);
    let verifier = Verifier::open(&key.proof, &mut transcript, proof)?;
    let serial = transcript.digest("serial");
    let h = statement::hashed_target(key, &transcript);
    if endorsement.is_some_and(|endorsement| !endorsement.is_for(key, &serial, showing.context)) {
        return None;
    }

    statement::append_showing(&mut transcript, kind, rand, showing.context);
    let is_valid = verifier.verify(transcript, &BlindedPreimage { map: &key.map, h: &h, s: &[] });
    is_valid.then_some(Valid { verifier, serial, h })
}

/// The id of the request behind two different, valid showings of one credential.
pub fn trace<F: BinaryField>(
    key: &IssuerPublicKey,
    message: &[u8],
    showings: [Showing; 2],
) -> Option<Vec<u8>> {
    let first = check::<F>(key, TokenKind::Traceable, message, showings[0])?;
    let second = check::<F>(key, TokenKind::Traceable, message, showings[1])?;
    if first.serial != second.serial {
        return None;
    }
    let mut rows = first.verifier.extract(&second.verifier)?;
    let (target, witness) = rows.split_at_mut(first.h.len());
    xor_into(target, &first.h);
    let preimage = &witness[..key.params().mayo.preimage_bytes()];
    equal(&key.map.evaluate(preimage).value, target).then(|| key.target_id(target))
}
