//! The holder's three steps. The issuer knows s, so everything here runs in constant time in it.

use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::vole::Prover;
use pqveil_proofs::{ROOT_BYTES, SALT_BYTES};

use super::params::Field;
use super::statement::{self, BlindedPreimage, RAND_BYTES};
use super::{HolderState, IssuerPublicKey};
use crate::format::{Kind, Scheme};
use crate::{Code, Result};

/// The length of the random seed that a request grows from.
pub const REQUEST_SEED_BYTES: usize = 32;

/// The first half of a credential's proof. It is recomputed for the showing, so that only its seed is stored.
struct Commitment {
    prover: Prover<Field>,
    transcript: Transcript,
    rand: Secret<u8>,
    h: Vec<u8>,
}

impl Commitment {
    fn new(key: &IssuerPublicKey, seed: &[u8], message: &[u8]) -> Self {
        let mut holder = key.name.transcript("pqveil/1/blind/holder");
        holder.append("seed", seed).append("message", message);
        let root = holder.output("root").secret(ROOT_BYTES);
        let salt = holder.output("salt").secret(SALT_BYTES);
        let rand = holder.output("rand").secret(RAND_BYTES);

        let mut transcript = statement::begin(key, message, &rand);
        let (root, salt) = root.first_chunk().zip(salt.first_chunk()).expect("whole seeds");
        let prover = Prover::commit(&key.params().proof, &mut transcript, root, salt);
        Self { h: statement::hashed_target(key, &transcript), prover, transcript, rand }
    }

    /// `t = h + r`.
    fn target(&self) -> Secret<u8> {
        Secret::from_fn(self.h.len(), |i| self.h[i] ^ self.prover.random()[i])
    }
}

/// Starts a credential on `message`, from a fresh random `seed`.
pub fn request(key: &IssuerPublicKey, message: &[u8], seed: &[u8; REQUEST_SEED_BYTES]) -> HolderState {
    HolderState {
        target: Commitment::new(key, seed, message).target(),
        seed: Secret::copy_of(seed),
        message: Secret::copy_of(message),
        preimage: None,
        context_digest: None,
    }
}

/// Takes the issuer's response. On an error, or given the same response again, `state` is unchanged.
pub fn finalize(key: &IssuerPublicKey, state: &mut HolderState, response: &[u8]) -> Result<()> {
    let kind = Kind::Response;
    let preimage =
        kind.exactly(key.params().expect_header(kind, response)?, key.params().mayo.preimage_bytes())?;
    if !equal(&key.map.evaluate(preimage).value, &state.target) {
        let problem =
            "does not answer this request: it is damaged, or is for another request or key. Ask again.";
        return Err(kind.error(Code::InvalidResponse, problem));
    }
    // Proofs of two preimages on one commitment would reveal the request.
    if !equal(state.preimage.get_or_insert_with(|| Secret::copy_of(preimage)), preimage) {
        let problem = "has already taken another response. Use the credential which that one gave.";
        return Err(Kind::PendingCredential.error(Code::AlreadyFinalized, problem));
    }
    Ok(())
}

/// Makes the token for `context`, and ties `state` to it. Showing again under it gives the same bytes.
pub fn show(key: &IssuerPublicKey, state: &mut HolderState, context: &[u8]) -> Result<Vec<u8>> {
    let kind = Kind::Credential;
    let preimage = state.preimage.as_deref().ok_or_else(|| kind.damaged())?;
    let context_digest =
        key.name.transcript("pqveil/1/blind/context").append("context", context).digest("digest");
    if state.context_digest.as_ref().is_some_and(|recorded| !equal(recorded, &context_digest)) {
        let problem = "has been shown under another context, and a second one would identify its holder. \
                       Use a new credential.";
        return Err(kind.error(Code::AlreadyShown, problem));
    }

    let commitment = Commitment::new(key, &state.seed, &state.message);
    let image = key.map.evaluate(preimage);
    // A proof of a false statement would not be zero-knowledge.
    if !equal(&image.value, &commitment.target()) {
        return Err(kind.damaged());
    }
    let Commitment { prover, mut transcript, rand, h } = commitment;
    statement::append_showing(&mut transcript, &rand, context);
    let witness = Secret::concat(&[preimage, &image.quotient]);
    let proof = prover.prove(transcript, &witness, |challenge| BlindedPreimage::new(key, &h, challenge));

    state.context_digest = Some(context_digest);
    Ok([&key.params().header(Kind::Token), &rand[..], &proof].concat())
}
