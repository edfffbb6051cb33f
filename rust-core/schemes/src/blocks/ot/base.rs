//! The transfer of *Endemic Oblivious Transfer* (Masny and Rindal), over unmodified ML-KEM-768, in two messages.
//!
//! For each transfer the receiver sends r₀, r₁ and ρ. Key j is `(r_j + H(j, ρ, r_(1−j)), ρ)`, so the receiver can
//! choose one of the two keys but not both. The sender encapsulates to each.
//!
//! H reduces wide samples and rejects none, unlike ML-KEM's own sampler, so that its timing hides the choice.

use ml_kem::{Decapsulate, DecapsulationKey768, EncapsulationKey768, KeyExport};
use pqveil_primitives::Level;
use pqveil_primitives::secret::{Secret, bit_mask, swap_if};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::BASE_TRANSFERS;
use super::polynomials::{self, Vector};

const RHO_BYTES: usize = 32;
const OFFER_BYTES: usize = 2 * polynomials::BYTES + RHO_BYTES;
const CIPHERTEXT_BYTES: usize = 1088;

/// The length of the receiver's message.
pub const REQUEST_BYTES: usize = BASE_TRANSFERS * OFFER_BYTES;
/// The length of the sender's message.
pub const RESPONSE_BYTES: usize = BASE_TRANSFERS * 2 * CIPHERTEXT_BYTES;

/// What keeps one run of 128 transfers apart from every other.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Fresh from the receiver, and sent with its request.
    pub nonce: &'a [u8],
    /// Which of the runs under that nonce this is.
    pub number: usize,
}

impl Run<'_> {
    fn transcript(self, protocol: &'static str) -> Transcript {
        let mut transcript = Transcript::new(Level::One, protocol);
        transcript.append("nonce", self.nonce).append("run", &(self.number as u32).to_le_bytes());
        transcript
    }

    fn hash_to_vector(self, transfer: usize, choice: u8, rho: &[u8], other: &[u8]) -> Vector {
        let mut transcript = self.transcript("pqveil/1/ot/offset");
        transcript.append("place", &[transfer as u8, choice]).append("rho", rho).append("other", other);
        polynomials::sample(&mut transcript.output("vector"))
    }

    /// The receiver's key pair for one transfer, and the rest of its coins. No pair is ever used twice.
    fn key_pair(self, seed: &[u8], transfer: usize) -> (DecapsulationKey768, Sponge) {
        let mut transcript = self.transcript("pqveil/1/ot/receiver");
        let mut coins = transcript.append("seed", seed).append("transfer", &[transfer as u8]).output("coins");
        (DecapsulationKey768::from_seed(coins.secret(64)[..].try_into().expect("a whole seed")), coins)
    }

    /// What every pad depends on: both whole messages.
    fn digest(self, request_digest: &[u8], response: &[u8]) -> Vec<u8> {
        self.transcript("pqveil/1/ot/run")
            .append("request", request_digest)
            .append("response", response)
            .digest("run")
    }
}

fn pad(run_digest: &[u8], transfer: usize, choice: u8, shared_secret: &[u8]) -> V128 {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/ot/pad");
    transcript
        .append("run", run_digest)
        .append("place", &[transfer as u8, choice])
        .append("secret", shared_secret);
    V128::load(&transcript.output("pad").secret(16))
}

fn choice(choices: &[u8], transfer: usize) -> u8 {
    choices[transfer / 8] >> (transfer % 8) & 1
}

/// Appends the receiver's message for 128 `choices`. The same secret `seed` goes to [`receive`].
pub fn request(run: Run, seed: &[u8], choices: &[u8], message: &mut Vec<u8>) {
    for transfer in 0..BASE_TRANSFERS {
        let (key, mut coins) = run.key_pair(seed, transfer);
        let public_key = key.encapsulation_key().to_bytes();
        let (t, rho) = public_key.split_at(polynomials::BYTES);
        let mut other = polynomials::encode(&polynomials::sample(&mut coins));
        let offset = run.hash_to_vector(transfer, choice(choices, transfer), rho, &other);
        let mut chosen = polynomials::encode(&polynomials::subtract(&polynomials::decode(t), &offset));
        swap_if(bit_mask(choices, transfer), &mut chosen, &mut other);
        for part in [&chosen[..], &other, rho] {
            message.extend(part);
        }
    }
}

/// Whether every coefficient in some whole requests is in range. It is cheap beside [`respond`].
pub fn is_well_formed(requests: &[u8]) -> bool {
    requests.chunks_exact(OFFER_BYTES).all(|offer| polynomials::is_reduced(&offer[..2 * polynomials::BYTES]))
}

/// Appends the sender's message for a well-formed `request`, and returns its pads.
///
/// `request_digest` is of the whole message that the request came in.
pub fn respond(
    run: Run,
    request: &[u8],
    request_digest: &[u8],
    coins: &mut Sponge,
    message: &mut Vec<u8>,
) -> Secret<V128> {
    let start = message.len();
    let mut shared_secrets = Secret::<[u8; 32]>::zeroed(2 * BASE_TRANSFERS);
    for (transfer, offer) in request.chunks_exact(OFFER_BYTES).enumerate() {
        let (vectors, rho) = offer.split_at(2 * polynomials::BYTES);
        let r = |j: u8| &vectors[usize::from(j) * polynomials::BYTES..][..polynomials::BYTES];
        for j in 0..2 {
            let t =
                polynomials::add(&polynomials::decode(r(j)), &run.hash_to_vector(transfer, j, rho, r(1 - j)));
            let encoded = [&polynomials::encode(&t)[..], rho].concat();
            let key =
                EncapsulationKey768::new(encoded[..].try_into().expect("a whole key")).expect("reduced");
            let (ciphertext, secret) =
                key.encapsulate_deterministic(coins.secret(32)[..].try_into().expect("32 bytes"));
            message.extend(ciphertext.as_slice());
            shared_secrets[2 * transfer + usize::from(j)] = secret.into();
        }
    }
    let digest = run.digest(request_digest, &message[start..]);
    Secret::from_fn(2 * BASE_TRANSFERS, |at| pad(&digest, at / 2, at as u8 % 2, &shared_secrets[at]))
}

/// The receiver's pads. It cannot fail: a bad ciphertext gives a useless pad, since an error would show the choice.
pub fn receive(
    run: Run,
    seed: &[u8],
    choices: &[u8],
    request_digest: &[u8],
    response: &[u8],
) -> Secret<V128> {
    let digest = run.digest(request_digest, response);
    Secret::from_fn(BASE_TRANSFERS, |transfer| {
        let mut both = Secret::copy_of(&response[2 * CIPHERTEXT_BYTES * transfer..][..2 * CIPHERTEXT_BYTES]);
        let (chosen, other) = both.split_at_mut(CIPHERTEXT_BYTES);
        swap_if(bit_mask(choices, transfer), chosen, other);
        let secret =
            run.key_pair(seed, transfer).0.decapsulate((&*chosen).try_into().expect("a whole ciphertext"));
        pad(&digest, transfer, choice(choices, transfer), &secret)
    })
}
