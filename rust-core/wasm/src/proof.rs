//! The exports behind the preimage proofs of `pqveil/proof`.

use pqveil_export::export;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::preimage::{Hash, Profile, Statement};

use crate::keys::seed;

fn statement<'a>(hash: &str, digest: &'a [u8], length: usize) -> Result<Statement<'a>> {
    Statement::new(Hash::named(hash)?, digest, length)
}

/// A digest.
#[export]
fn hash_preimage(hash: &str, preimage: &[u8], length: Option<usize>) -> Result<Vec<u8>> {
    Hash::named(hash)?.digest(preimage, length)
}

/// Checks a statement's lengths.
#[export]
fn check_statement(hash: &str, digest: &[u8], length: usize) -> Result<()> {
    statement(hash, digest, length).map(drop)
}

/// A proof.
#[export]
fn prove_preimage(
    hash: &str,
    digest: &[u8],
    length: usize,
    preimage: &[u8],
    profile: &str,
    context: &[u8],
    randomness: &[u8],
) -> Result<Vec<u8>> {
    statement(hash, digest, length)?.prove(preimage, Profile::named(profile)?, context, seed(randomness))
}

/// Whether a proof is valid.
#[export]
fn verify_preimage(
    hash: &str,
    digest: &[u8],
    length: usize,
    proof: &[u8],
    profile: Option<String>,
    context: &[u8],
) -> Result<bool> {
    let only = profile.as_deref().map(Profile::named).transpose()?;
    let profiles = if only.is_some() { only.as_slice() } else { Profile::ALL };
    Ok(statement(hash, digest, length)?.verify(proof, profiles, context))
}
