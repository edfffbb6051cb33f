//! Signatures and ring signatures from the alternating-moduli one-way function `y = B·(A·x mod 2) mod 3`.
//!
//! A signature is a proof of knowledge of x. The parties share x, random bits s, and the same bits again as trits
//! t. After a random permutation π, publishing `z = A·x ⊕ π(s)` makes both moduli's halves linear. In a ring they
//! also share a selector of one member, and prove that it is a unit vector.
//!
//! This is section 5 and Figure 8 of *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*, on the engine of
//! [`pqveil_proofs::mpcith`]. We send all of z, where the figure compresses it. The dimensions of `am2` and the ring's
//! proof are our own.

mod check;
mod function;
mod keys;
mod membership;
mod permutation;
mod profile;
mod proof;
mod ring;
mod ring_text;

pub use crate::blocks::message::{MESSAGE_DIGEST_BYTES, Signed, message_hasher};
pub use function::{AM1, AM2, KeyScheme};
pub use keys::{SEED_BYTES, SigningKey, VerifyingKey};
pub use profile::{BALANCED, FAST, Profile, SHORT};
pub use proof::{Signers, read_header, sign, verify};
pub use ring::{MAX_MEMBERS, Ring};
