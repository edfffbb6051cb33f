//! The exports behind `pqveil/proof`. Each returns a [`reply`], whose fields its comment lists.

use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::preimage::{Hash, Profile, Statement};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::reply::{fields, reply};

fn statement<'a>(hash: &str, digest: &'a [u8], length: usize) -> Result<Statement<'a>> {
    Statement::new(Hash::named(hash)?, digest, length)
}

/// The digest.
#[wasm_bindgen]
pub fn hash_preimage(hash: &str, preimage: &[u8], length: Option<usize>) -> Vec<u8> {
    reply(&|| fields(&[&Hash::named(hash)?.digest(preimage, length)?]))
}

/// Nothing.
#[wasm_bindgen]
pub fn check_statement(hash: &str, digest: &[u8], length: usize) -> Vec<u8> {
    reply(&|| statement(hash, digest, length).and_then(|_| fields(&[])))
}

/// The proof.
#[wasm_bindgen]
pub fn prove_preimage(
    hash: &str,
    digest: &[u8],
    length: usize,
    preimage: &[u8],
    profile: &str,
    context: &[u8],
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| {
        fields(&[&statement(hash, digest, length)?.prove(
            preimage,
            Profile::named(profile)?,
            context,
            seed(randomness),
        )?])
    })
}

/// Whether the proof is valid.
#[wasm_bindgen]
pub fn verify_preimage(
    hash: &str,
    digest: &[u8],
    length: usize,
    proof: &[u8],
    profile: Option<String>,
    context: &[u8],
) -> Vec<u8> {
    reply(&|| {
        let only = profile.as_deref().map(Profile::named).transpose()?;
        let profiles = if only.is_some() { only.as_slice() } else { Profile::ALL };
        fields(&[&[u8::from(statement(hash, digest, length)?.verify(proof, profiles, context))]])
    })
}
