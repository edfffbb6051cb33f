//! The cases for `pqveil/mayo`.

use crate::line::Line;
use crate::mayo::{MAYO1, cheating, keygen};

const MESSAGE: &[u8] = b"pay 10 to the bearer";

pub fn print() {
    let seed = vec![1; MAYO1.salt_bytes];
    let public_key = keygen(&MAYO1, &seed);
    let print = |kind, name: &str, signature: &[u8]| {
        Line::new(kind, name)
            .hex("publicKey", &public_key)
            .hex("message", MESSAGE)
            .hex("signature", signature)
            .print();
    };
    let (valid, forgeries) = cheating::near_misses(&MAYO1, &seed, MESSAGE);
    print("signature", "no deviation", &valid);
    for (name, signature) in forgeries {
        print("forgery", &name, &signature);
    }
}
