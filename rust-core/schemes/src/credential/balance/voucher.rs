//! What an issuer records of a spend: its amount and its next target, under a code that only the key can make.
//!
//! Change is signed only for the voucher that the store holds. So a double spend's change never exists, even in a
//! database's log, and whoever can write to the store cannot have a target of their own signed.

use pqveil_primitives::secret::{Secret, equal};

use super::AMOUNT_BYTES;
use super::spend::Spend;
use crate::credential::params::TARGET_BYTES;
use crate::credential::request::Vouched;
use crate::credential::{IssuerKey, published};
use crate::{Code, Error, Result};

const CODE_BYTES: usize = 32;

fn code(key: &IssuerKey, serial: &[u8], content: &[u8]) -> Secret<u8> {
    key.secrets().append("serial", serial).append("voucher", content).output("code").secret(CODE_BYTES)
}

/// The voucher **of a spend that has passed [`Spend::verify`]**, perhaps on another thread.
pub fn for_verified(key: &IssuerKey, spend: Spend) -> Vec<u8> {
    let content = [&spend.amount.to_le_bytes(), spend.next_target].concat();
    [&content[..], &published(&code(key, spend.serial, &content), CODE_BYTES)].concat()
}

/// The change for the `voucher` that is recorded under a `serial`.
pub fn answer(key: &IssuerKey, serial: &[u8], voucher: &[u8]) -> Result<Secret<u8>> {
    match voucher.split_at_checked(AMOUNT_BYTES + TARGET_BYTES) {
        Some((content, stated)) if equal(stated, &code(key, serial, content)) => {
            key.answer(Vouched(&content[AMOUNT_BYTES..]))
        }
        _ => Err(Error::new(
            Code::Malformed,
            "The store's record of this spend is damaged. Check the database.",
        )),
    }
}
