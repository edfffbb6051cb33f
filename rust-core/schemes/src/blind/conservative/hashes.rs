//! The two hashes that a token proves, and where their public parts go: COM in Algorithm 1 of *PoMFRIT*, and the hash
//! inside its MAYO.Sig. Binding the key and the metadata is our addition.

use core::marker::PhantomData;

use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::secret::Secret;
use pqveil_proofs::constraints::{Bits, Constraints};
use pqveil_proofs::gadgets::{HashGadget, Rain, Shake256};

use crate::blind::public_key::KeyName;
use crate::blind::{Construction, Params};

const COMMITMENT_TAG: &[u8; 8] = b"pqveilC1";
const TARGET_TAG: &[u8; 8] = b"pqveilT1";

/// The length of r. An issuer sees many commitments and may know their messages, so r has more than λ bits, as far as
/// the holder's 256-bit seed allows.
pub fn opening_bytes(params: &Params) -> usize {
    // RainHash's input has room for no more.
    params.level().bytes() + if params.construction == Construction::Rain { 8 } else { 16 }
}

/// A hash of `public ‖ secret`.
pub struct Hash<F, G> {
    gadget: G,
    public: Vec<u8>,
    field: PhantomData<F>,
}

impl<F: BinaryField, G: HashGadget<F>> Hash<F, G> {
    fn new(gadget: G, public: Vec<u8>) -> Self {
        Self { gadget, public, field: PhantomData }
    }

    pub fn digest(&self, secret: &[u8], length: usize) -> Secret<u8> {
        Secret::copy_of(&self.gadget.digest(&Secret::concat(&[&self.public, secret]))[..length])
    }

    /// The same, on wires.
    pub fn constrain(
        &self,
        cs: &mut Constraints<F>,
        name: &'static str,
        secret: &Bits<F>,
        length: usize,
    ) -> Bits<F> {
        let input = cs.public(&self.public).then(secret);
        self.gadget.constrain(cs, name, &input).slice(0..8 * length)
    }
}

/// A way to make both hashes from one function.
pub trait Hashes<F: BinaryField> {
    type Gadget: HashGadget<F>;

    /// The hash that commits to the message. Its secret input is the opening r.
    fn commitment(key: &KeyName, message: &[u8]) -> Hash<F, Self::Gadget>;
    /// Takes the commitment and the salt.
    fn target(key: &KeyName, metadata: &[u8]) -> Hash<F, Self::Gadget>;
}

fn digest(key: &KeyName, label: &'static str, data: &[u8]) -> Vec<u8> {
    key.transcript("pqveil/1/blind/digest").append(label, data).digest("digest")
}

/// SHAKE256, after a public block of a tag, the key's digest, and the message's or the metadata's.
pub struct ShakeHashes;

fn after_block<F: BinaryField>(tag: &[u8], key: &KeyName, digest: &[u8]) -> Hash<F, Shake256> {
    let content = [tag, &key.digest, digest].concat();
    let mut block = [0; Shake256::RATE];
    block[..content.len()].copy_from_slice(&content);
    Hash::new(Shake256::after(&[block]), Vec::new())
}

impl<F: BinaryField> Hashes<F> for ShakeHashes {
    type Gadget = Shake256;

    fn commitment(key: &KeyName, message: &[u8]) -> Hash<F, Shake256> {
        after_block(COMMITMENT_TAG, key, &digest(key, "message", message))
    }

    fn target(key: &KeyName, metadata: &[u8]) -> Hash<F, Shake256> {
        after_block(TARGET_TAG, key, &digest(key, "metadata", metadata))
    }
}

/// RainHash, whose 64 bytes of input have no room for metadata. The message's digest binds the key.
pub struct RainHashes;

impl Hashes<Gf128> for RainHashes {
    type Gadget = Rain;

    fn commitment(key: &KeyName, message: &[u8]) -> Hash<Gf128, Rain> {
        Hash::new(Rain, [COMMITMENT_TAG, &digest(key, "message", message)[..]].concat())
    }

    fn target(_: &KeyName, _: &[u8]) -> Hash<Gf128, Rain> {
        Hash::new(Rain, TARGET_TAG.to_vec())
    }
}
