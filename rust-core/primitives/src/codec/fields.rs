//! Lists of byte strings, each after its length as a little-endian `u32`.

use super::Reader;
use crate::secret::Secret;

/// The list of these `fields`.
pub fn join(fields: &[&[u8]]) -> Secret<u8> {
    let lengths: Vec<[u8; 4]> = fields.iter().map(|field| (field.len() as u32).to_le_bytes()).collect();
    let parts: Vec<&[u8]> =
        lengths.iter().zip(fields).flat_map(|(length, &field)| [length.as_slice(), field]).collect();
    Secret::concat(&parts)
}

/// The fields of a list that the library made itself.
pub fn each(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut reader = Reader::new(list);
    core::iter::from_fn(move || reader.prefixed())
}

/// The first `N` fields of a list that the library made itself.
pub fn split<const N: usize>(list: &[u8]) -> [&[u8]; N] {
    let mut fields = each(list);
    core::array::from_fn(|_| fields.next().expect("a whole list"))
}
