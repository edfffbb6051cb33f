use std::collections::HashSet;

use pqveil_primitives::Level;
use pqveil_primitives::transcript::Transcript;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::symmetric::turbo;

#[test]
fn a_transcript_is_turboshake_of_its_frames() {
    let mut transcript = Transcript::new(Level::Three, "p");
    transcript.append("ab", b"xyz");
    let frames = b"\x00\x01p\0\0\0\0\0\0\0\0\x01\x02ab\x03\0\0\0\0\0\0\0xyz\x02\x01c\0\0\0\0\0\0\0\0";
    assert_eq!(transcript.digest("c"), turbo::<0x21>(Level::Three, frames, 48));
    assert_eq!(transcript.output("c").bytes(200), turbo::<0x21>(Level::Three, frames, 200));
}

#[test]
fn moving_any_boundary_changes_the_output() {
    let digest = |protocol, fields: &[(&'static str, &str)], output| {
        let mut transcript = Transcript::new(Level::One, protocol);
        for (label, data) in fields {
            transcript.append(label, data.as_bytes());
        }
        transcript.digest(output)
    };
    let digests = [
        digest("p", &[("a", "bc")], "o"),
        digest("p", &[("ab", "c")], "o"),
        digest("p", &[("a", "b"), ("a", "c")], "o"),
        digest("p", &[("a", "bc"), ("a", "")], "o"),
        digest("p", &[("a", "bc")], "q"),
        digest("pa", &[("", "bc")], "o"),
    ];
    assert_eq!(digests.iter().collect::<HashSet<_>>().len(), digests.len());
}
