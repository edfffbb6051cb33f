//! One party's share in one epoch.

use pqveil_primitives::secret::Secret;

use super::Request;
use super::members::{MAX_PARTIES, Members};
use super::transcript;

/// The entries of the master key, m in *LaKey*.
pub const DIMENSION: usize = 768;
/// The length of a component: two little-endian bytes for each entry, of which the low 12 bits count.
pub const COMPONENT_BYTES: usize = 2 * DIMENSION;
pub const SEED_BYTES: usize = 32;
pub const DIGEST_BYTES: usize = 32;
const MODULUS_MASK: u16 = 0xfff;

/// Entry `index` of a vector mod 4096, with whatever is above its 12 bits.
#[inline(always)]
pub fn entry(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0[index])
}

/// Adds `factor` times `term` to a vector, mod 4096.
pub fn add_multiple(sum: &mut [u8], factor: i16, term: &[u8]) {
    for (index, bytes) in sum.as_chunks_mut().0.iter_mut().enumerate() {
        let product = entry(term, index).wrapping_mul(factor.cast_unsigned());
        *bytes = (u16::from_le_bytes(*bytes).wrapping_add(product) & MODULUS_MASK).to_le_bytes();
    }
}

/// The public name of an epoch: its master key's id, its number, and a tag that no other attempt at it shares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(pub [u8; Self::BYTES]);

impl Name {
    pub const BYTES: usize = 32 + 4 + 32;
    /// Before the set-up, which makes epoch 1.
    pub const NONE: Self = Self([0; Self::BYTES]);

    /// Half of a tag is fresh. The other half names the request, so that a refresh never passes for a rebuild.
    pub const HALF_TAG: usize = 16;

    pub fn new(key_id: &[u8], number: u32, fresh: &[u8], request: &Request) -> Self {
        Self::read(&[key_id, &number.to_le_bytes(), fresh, &request.digest()[..Self::HALF_TAG]].concat())
    }

    pub fn was_made_by(&self, request: &Request) -> bool {
        self.0.ends_with(&request.digest()[..Self::HALF_TAG])
    }

    pub fn read(bytes: &[u8]) -> Self {
        Self(*bytes.first_chunk().expect("a whole name"))
    }

    pub fn key_id(&self) -> &[u8] {
        &self.0[..32]
    }

    pub fn number(&self) -> u32 {
        u32::from_le_bytes(*self.0[32..].first_chunk().expect("a whole name"))
    }
}

/// A secret of `LENGTH` bytes for each index. Those that a party lacks are zeros.
pub struct ByIndex<const LENGTH: usize>(Secret<u8>);

impl<const LENGTH: usize> ByIndex<LENGTH> {
    pub fn zeroed() -> Self {
        Self(Secret::zeroed(MAX_PARTIES * LENGTH))
    }

    pub fn copy(&self) -> Self {
        Self(Secret::copy_of(&self.0))
    }

    pub fn get(&self, index: u8) -> &[u8] {
        &self.0[usize::from(index) * LENGTH..][..LENGTH]
    }

    pub fn get_mut(&mut self, index: u8) -> &mut [u8] {
        &mut self.0[usize::from(index) * LENGTH..][..LENGTH]
    }
}

/// The master key is the sum of a component for each member. Party j holds all but component j.
pub type Components = ByIndex<COMPONENT_BYTES>;

/// What party `index` keeps of the component that it lacks, so that it can tell a newcomer the true one from a false.
pub fn digest_of(index: u8, component: &[u8]) -> Secret<u8> {
    transcript("pqveil/1/threshold/component")
        .append("index", &[index])
        .append("component", component)
        .output("digest")
        .secret(DIGEST_BYTES)
}

/// One party's share in one epoch.
pub struct Epoch {
    pub(super) name: Name,
    /// Who holds a share of this epoch.
    pub members: Members,
    /// Of the component that this party lacks. A share of format 1 has none.
    pub(super) digest: Option<Secret<u8>>,
    /// The seed that this party has with each other one, and no third knows.
    pub(super) seeds: ByIndex<SEED_BYTES>,
    pub(super) components: Components,
}

impl Epoch {
    /// The public name of the master key.
    pub fn key_id(&self) -> &[u8] {
        self.name.key_id()
    }

    /// 1 after the set-up.
    pub fn number(&self) -> u32 {
        self.name.number()
    }

    /// Whether this party can give a second opinion in a rebuild.
    pub fn has_digest(&self) -> bool {
        self.digest.is_some()
    }
}
