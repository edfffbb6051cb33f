//! A balance that is spent with change.
//!
//! It is a credential whose argument begins with a *purse*: a serial and an amount. A spend reveals the serial, which the
//! issuer takes once, and asks for a new balance that holds the rest.

pub mod purchase;
pub mod spend;
pub mod voucher;

use super::HolderState;
use pqveil_primitives::codec::bits;

/// The length of a serial.
pub const SERIAL_BYTES: usize = 16;
const AMOUNT_BYTES: usize = size_of::<u32>();
pub(super) const PURSE_BYTES: usize = SERIAL_BYTES + AMOUNT_BYTES;

impl HolderState {
    /// What a balance holds. A credential holds nothing.
    pub fn amount(&self) -> u32 {
        bits::word(&self.purse, SERIAL_BYTES / 8) as u32
    }

    /// What a balance's next spend will reveal.
    pub fn serial(&self) -> &[u8] {
        self.purse.get(..SERIAL_BYTES).unwrap_or_default()
    }
}
