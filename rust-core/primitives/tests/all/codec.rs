use pqveil_primitives::codec::text::{self, TextError};
use pqveil_primitives::codec::{Reader, bits};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn a_reader_refuses_lengths_that_are_not_there() {
    let mut reader = Reader::new(&[7, 2, 0, 0, 0, 8, 9, 255, 255, 255, 255, 1]);
    assert_eq!(reader.byte(), Some(7));
    assert_eq!(reader.prefixed(), Some(&[8, 9][..]));
    assert_eq!(reader.prefixed(), None);
    assert_eq!(reader.array::<2>(), None);
    assert_eq!(reader.rest(), [1]);
}

#[test]
fn bits_and_words_are_little_endian() {
    let bytes = [0xb4, 0x01, 0, 0, 0, 0, 0, 0x80, 0x12, 0x04];
    assert_eq!(bits::read(&bytes, 2, 7), 0b110_1101);
    assert_eq!([0, 1, 2].map(|i| bits::word(&bytes, i)), [0x8000_0000_0000_01b4, 0x0412, 0]);
    assert!(bits::is_zero_from(&bytes, 75) && !bits::is_zero_from(&bytes, 74));
    let mut written = [0; 10];
    bits::write_words(&mut written, |i| bits::word(&bytes, i));
    assert_eq!(written, bytes);
}

fn sample(length: usize) -> (Vec<u8>, String) {
    let bytes = Rng::new(1).bytes(length);
    let text = String::from_utf8(text::encode("kind:scheme", &bytes).to_vec()).unwrap();
    (bytes, text)
}

#[test]
fn text_survives_wrapping_quotes_and_marks() {
    for length in 30..34 {
        let (bytes, text) = sample(length);
        let decoded =
            text::decode(&format!("\u{feff} \"{}\r\n\t{}\"\u{a0}\n", &text[..25], &text[25..])).unwrap();
        assert_eq!((&decoded.label[..], &decoded.bytes[..]), (&b"kind:scheme"[..], &bytes[..]));
    }
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    let (_, text) = sample(40);
    for at in 1..text.len() {
        assert_eq!(text::decode(&text[..at]).err(), Some(TextError::Truncated));
        let replacement = if &text[at..=at] == "A" { "é" } else { "A" };
        assert!(text::decode(&[&text[..at], replacement, &text[at + 1..]].concat()).is_err());
    }
    assert_eq!(text::decode(" \n").err(), Some(TextError::Empty));
    assert_eq!(text::decode(&format!("{text}\n{text}")).err(), Some(TextError::Trailing));
    assert_eq!(text::decode(&format!("KEY={text}")).err(), Some(TextError::Foreign));
    assert_eq!(text::decode("p\0q\0").err(), Some(TextError::Utf16));
}
