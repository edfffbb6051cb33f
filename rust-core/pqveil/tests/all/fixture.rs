//! The files of tests/compat, which have one string on each line.

use base64ct::{Base64, Encoding};

pub struct Fixture {
    text: String,
    base64: String,
}

impl Fixture {
    pub fn read(name: &str) -> Self {
        let path = format!("{}/../../tests/compat/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let json = std::fs::read_to_string(path).expect("a fixture");
        let (text, base64) = json.split_once("\"base64\"").expect("two parts");
        Self { text: text.into(), base64: base64.into() }
    }

    pub fn text(&self, name: &str) -> &str {
        field(&self.text, name)
    }

    pub fn digest(&self, name: &str) -> [u8; 32] {
        hex::FromHex::from_hex(self.text(name)).expect("64 digits")
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        Base64::decode_vec(field(&self.base64, name)).expect("base64")
    }
}

fn field<'a>(part: &'a str, name: &str) -> &'a str {
    part.split_once(&format!("\"{name}\": \"")).and_then(|(_, rest)| rest.split('"').next()).expect(name)
}
