//! Picnic: a signature is a ZKB++ proof that the signer knows the LowMC key behind a plaintext and a ciphertext.
//!
//! This is Scheme 2 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*, with the bytes of
//! the Picnic specification, v3.0.

pub(crate) mod cases;

use crate::flaw::Flaw;
use crate::kat::{self, Entry};
use crate::lowmc::{self, LowMc};
use crate::zkbpp::cheating::{Case, Cheater};
use crate::zkbpp::{Circuit, Params, Prover, Statement, Wire};

/// Each set's name and the SHA-256 of the 8 lines of its official entry 0, from microsoft/Picnic at commit 192cc04.
/// The standard numbers them from 1, in this order.
pub const SETS: [(&str, &str); 6] = [
    ("picnic-l1-fs", "740f9a0b0fa1e2b005f02cc9a2e6331db57d619ca7729874414d4b7a8e4e6d08"),
    ("picnic-l1-ur", "2cf1afc218fb0d1e741d25a2996f49ea9c67495a64186d22c65eab5a82017666"),
    ("picnic-l3-fs", "83170a5e7853f2d8d88b2a9b39302d70f03ce9d99aa8fd6d5dc6e0e10c459cda"),
    ("picnic-l3-ur", "928a17df778bb77dabe72b9a13ec0ddb4b9d3e0b547b8e2d58acd6e8d2da5f37"),
    ("picnic-l5-fs", "f8af8003cca1cca9c7fb56ec4dcb397b6ca13ab585cb88cc89edd33d1572b088"),
    ("picnic-l5-ur", "a0366dfc37debef213619d5491d47e232fae27980669be7433ba859638f63015"),
];

/// A public key, which is also the circuit that takes a key to a ciphertext.
#[derive(Clone)]
pub struct PublicKey {
    id: u8,
    ciphertext: Vec<u8>,
    plaintext: Vec<u8>,
}

/// A secret key.
pub struct SecretKey {
    key: Vec<u8>,
    /// Its public half.
    pub public: PublicKey,
}

/// The text of a known-answer test with these standard keys and this signature.
pub fn format_entry(entry: &Entry, public: &[u8], secret: &[u8], signature: &[u8]) -> String {
    let signed = [&(signature.len() as u32).to_le_bytes(), &entry.message[..], signature].concat();
    kat::format_entry(entry, public, secret, &signed)
}

fn cipher(id: u8) -> &'static LowMc {
    [&lowmc::L1, &lowmc::L3, &lowmc::L5][usize::from(id - 1) / 2]
}

impl Circuit for PublicKey {
    fn input_bytes(&self) -> usize {
        self.plaintext.len()
    }

    fn and_gates(&self) -> usize {
        3 * lowmc::SBOXES * cipher(self.id).linear.len()
    }

    fn evaluate(&self, key: &[Wire], and: &mut dyn FnMut(Wire, Wire) -> Wire) -> Vec<Wire> {
        cipher(self.id).on_wires(key, &self.plaintext, and)
    }

    fn binding(&self, ciphertext: &[u8]) -> Vec<u8> {
        [ciphertext, &self.plaintext].concat()
    }
}

impl PublicKey {
    /// The standard's encoding.
    pub fn to_raw(&self) -> Vec<u8> {
        [&[self.id], &self.ciphertext[..], &self.plaintext].concat()
    }

    /// The key of the same set and plaintext that has another ciphertext.
    pub fn with_ciphertext(&self, ciphertext: &[u8]) -> Self {
        Self { ciphertext: ciphertext.to_vec(), ..self.clone() }
    }

    /// What a signature of `message` proves.
    pub fn statement(&self, message: &[u8]) -> Statement<'_> {
        Statement {
            params: Params::new((self.id - 1) | 1, self.id.is_multiple_of(2)),
            circuit: self,
            output: self.ciphertext.clone(),
            message: message.to_vec(),
        }
    }

    /// Whether the signature is valid.
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        self.statement(message).verify(signature, Flaw::None)
    }
}

impl SecretKey {
    /// Draws the key and then the plaintext, for the set with this `id`.
    pub fn generate(id: u8, mut draw: impl FnMut(usize) -> Vec<u8>) -> Self {
        let cipher = cipher(id);
        let (key, plaintext) = (draw(cipher.block_bytes()), draw(cipher.block_bytes()));
        Self { public: PublicKey { id, ciphertext: cipher.encrypt(&key, &plaintext), plaintext }, key }
    }

    /// The standard's encoding.
    pub fn to_raw(&self) -> Vec<u8> {
        [&[self.public.id], &self.key[..], &self.public.ciphertext, &self.public.plaintext].concat()
    }

    /// The signature, which is deterministic.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        let (public, statement) = (&self.public, self.public.statement(message));
        let bits = (8 * self.key.len() as u16).to_le_bytes();
        let parts = [&self.key, message, &public.ciphertext, &public.plaintext, &bits];
        let coins = statement.params.shake(&parts, statement.params.coin_bytes());
        Prover::new(&statement, &self.key, &coins).finish()
    }

    /// Signatures by a signer that deviates, and their controls.
    ///
    /// The sets share one verifier, so the quick level 1 gets most cheats. Its messages have no padding.
    pub fn cheats(&self, message: &[u8]) -> Vec<Case> {
        let cheater = Cheater::new(&self.public.statement(message), &self.key);
        let groups = match self.public.id {
            1 => vec![
                cheater.unbound(),
                cheater.false_outputs(),
                cheater.single_lies(),
                cheater.false_commitments(),
                cheater.spellings(),
            ],
            2 => vec![cheater.false_commitments(), cheater.spellings()],
            _ => vec![cheater.paddings(), cheater.spellings()],
        };
        groups.into_iter().flatten().chain([cheater.honest()]).collect()
    }
}
