//! The cases for `pqveil/picnic`.

use crate::line::Line;
use crate::picnic::{SETS, SecretKey};
use crate::rng::Rng;

const MESSAGE: &[u8] = b"pay 10 to the bearer";

pub fn print() {
    for id in 1..=3 {
        let (mut rng, set) = (Rng::new(1), SETS[usize::from(id) - 1].0);
        let key = SecretKey::generate(id, |length| rng.bytes(length));
        for case in key.cheats(MESSAGE) {
            Line::new(
                if case.is_valid { "signature" } else { "forgery" },
                &format!("{}, in {set}", case.name),
            )
            .text("scheme", set)
            .hex("publicKey", &key.public.with_ciphertext(&case.output).to_raw())
            .hex("message", MESSAGE)
            .hex("signature", &case.proof)
            .print();
        }
    }
}
