//! The verifier.

use super::PublicKey;
use super::relation::Relation;
use super::statement::{self, RAND_BYTES};
use crate::flaw::{Check, Flaw};
use crate::format::{HEADER_BYTES, Kind};
use crate::vole::Verifier;

/// A token and what it claims.
#[derive(Clone)]
pub struct Showing {
    /// The signed message.
    pub message: Vec<u8>,
    /// The verifier's context.
    pub context: Vec<u8>,
    /// Any bytes.
    pub token: Vec<u8>,
}

/// The serial of a valid showing.
pub fn verify(key: &PublicKey, showing: &Showing) -> Option<Vec<u8>> {
    verify_with_flaw(key, showing, Flaw::None)
}

/// The serial of a showing that a verifier with `flaw` takes for valid.
pub fn verify_with_flaw(key: &PublicKey, showing: &Showing, flaw: Flaw) -> Option<Vec<u8>> {
    let (header, body) = showing.token.split_at_checked(HEADER_BYTES)?;
    flaw.require(Check::Header, header == key.params.header(Kind::Token))?;
    let (rand, proof) = body.split_at_checked(RAND_BYTES)?;

    let transcript = statement::begin(key, &showing.message, rand, flaw);
    let mut verifier = Verifier::new(&key.params.proof, transcript, proof, flaw)?;
    let (serial, h) = statement::serial_and_h(key, &verifier.transcript);

    statement::append_showing(&mut verifier.transcript, rand, &showing.context);
    let h = if flaw.skips(Check::HashedTarget) { vec![0; h.len()] } else { h };
    verifier.finish(|transcript, delta, q| {
        if flaw.skips(Check::Equation) { 0 } else { Relation::new(key, &h, transcript).evaluate(delta, q) }
    })?;
    Some(serial)
}
