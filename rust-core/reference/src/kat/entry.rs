//! The inputs that every NIST signature vector file shares, and the text of one entry.

use super::Drbg;

/// The inputs of one known-answer test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its position in the file, from zero.
    pub count: usize,
    /// Starts the [`Drbg`] from which key generation, then signing, draw.
    pub seed: [u8; 48],
    /// The 33·(count + 1) bytes to sign.
    pub message: Vec<u8>,
}

/// The first `n` entries, drawn from the generator whose seed is the bytes 0, 1, …, 47.
pub fn entries(n: usize) -> Vec<Entry> {
    let mut drbg = Drbg::new(&std::array::from_fn(|i| i as u8));
    let entry = |count| {
        let seed = drbg.bytes(48).try_into().expect("48 bytes were requested");
        Entry { count, seed, message: drbg.bytes(33 * (count + 1)) }
    };
    (0..n).map(entry).collect()
}

/// The entry's 8 lines in a `.rsp` file, each ending in a line feed, with no blank line after them.
pub fn format_entry(entry: &Entry, pk: &[u8], sk: &[u8], signed_message: &[u8]) -> String {
    let fields = [
        ("count", entry.count.to_string()),
        ("seed", hex::encode_upper(entry.seed)),
        ("mlen", entry.message.len().to_string()),
        ("msg", hex::encode_upper(&entry.message)),
        ("pk", hex::encode_upper(pk)),
        ("sk", hex::encode_upper(sk)),
        ("smlen", signed_message.len().to_string()),
        ("sm", hex::encode_upper(signed_message)),
    ];
    fields.map(|(name, value)| format!("{name} = {value}\n")).concat()
}
