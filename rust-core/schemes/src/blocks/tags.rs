//! Public values that the [keyed hash](pqveil_proofs::gadgets::keyed_hash) derives from a secret: ids, pseudonyms and tags.

use pqveil_primitives::Level;
use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::gadgets::keyed_hash::{Layout, Separator};

/// The length of each. Whoever found a collision could have two secrets behind one.
pub const TAG_BYTES: usize = 32;

/// What separates one use of the keyed hash from every other: a `label`, and the digest of some `fields`.
pub fn separator(layout: Layout, label: &[u8; 8], fields: &[&[u8]]) -> Separator {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/credential/digest");
    transcript.append("label", label);
    fields.iter().for_each(|field| _ = transcript.append("field", field));
    let mut digest = [0; 32];
    transcript.output("digest").squeeze(&mut digest);
    Separator { layout, label: *label, digest }
}

/// The start of a hash that is about to be sent.
pub fn published(hash: &[u8], length: usize) -> Vec<u8> {
    let start = hash[..length].to_vec();
    declassify(&start[..], Public::Published);
    start
}
