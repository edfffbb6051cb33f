//! The cases for `pqveil/oprf`.

use crate::line::Line;
use crate::oprf::{Key, Mode};

/// One more than a block of bit slices.
const INPUTS: usize = 129;

pub fn print() {
    let (context, account) = (b"a context", b"an account");
    for mode in Mode::ALL {
        let key = Key::new(mode, &[1; 32]);
        // Input i is i bytes of value i.
        let outputs = (0..INPUTS).flat_map(|i| key.evaluate(context, &vec![i as u8; i]));
        Line::new("outputs", mode.name())
            .hex("key", &key.to_bytes())
            .hex("keyId", &key.id())
            .hex("account", account)
            .hex("accountKey", &key.derive(account).to_bytes())
            .hex("context", context)
            .hex("outputs", &outputs.collect::<Vec<_>>())
            .print();
    }
}
