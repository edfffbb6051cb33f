//! Weak PRFs that alternate between arithmetic mod 2 and mod 3, evaluated by two semi-honest parties on shares.
//!
//! A [`Session`] pays for the base transfers once. It then has an extension in each direction, and a transfer for each
//! bit of each party's key share, whose seeds are expanded afresh in every call.
//!
//! Three protocols follow section 4 of *Improved Alternating-Moduli PRFs and Post-Quantum Signatures*, where one party
//! has the key and the other the input. Here both are shared, and the transfers are SoftSpoken's until silent ones pay.
//! The circulant protocols follow section 5 in the draft of *Symmetric Cryptography from Alternating Moduli*, with
//! transfers in place of its dealer.

mod call;
mod circulant;
mod f2f3;
mod f3f2;
mod garbled;
mod key;
mod polynomial;
mod prf;
mod session;
mod space;
mod supply;
mod wire;

pub use key::KeyShare;
pub use prf::{Prf, Protocol};
pub use session::Session;
pub use space::Space;
pub use supply::Progress;

use pqveil_primitives::Level;
use pqveil_primitives::transcript::Transcript;

fn transcript(protocol: &'static str) -> Transcript {
    Transcript::new(Level::One, protocol)
}
