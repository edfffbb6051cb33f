//! A ring, prepared for the [pass](super::pass) that signers and verifiers make over it.

use core::cmp::Ordering;

use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_primitives::symmetric::PairSponge;
use pqveil_primitives::transcript::Transcript;

use super::{KeyScheme, MEMBER_BYTES};
use crate::Result;
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme};
use crate::blocks::members::check_size;

/// The octal digits of a member's position.
pub(super) const DIGITS: usize = 7;
/// The largest ring.
pub const MAX_MEMBERS: usize = 1 << (3 * DIGITS);
/// The length of the header and the size that begin a ring's encoding.
pub const PREFIX_BYTES: usize = HEADER_BYTES + size_of::<u32>();
pub(super) const CHUNK_MEMBERS: usize = 64;
/// The most that a ring takes in one allocation, so that it fits in the memory that others have left.
pub const SLAB_BYTES: usize = 4 << 20;
const SLAB_CHUNKS: usize = SLAB_BYTES / size_of::<Chunk>();

/// 64 members, transposed: a word has one bit of each. Vector z of half h has bits `128h + z` and `128h + 64 + z`.
pub(super) type Chunk = [[V128; 64]; 2];

const KIND: Kind = Kind::Ring;

pub(super) fn prefix(size: usize) -> Vec<u8> {
    [&KeyScheme.header(KIND)[..], &(size as u32).to_le_bytes()].concat()
}

/// A sorted set of public keys.
pub struct Ring {
    size: usize,
    /// Member 0, in its two halves.
    pub(super) first: [V128; 2],
    /// Each member plus the first, so that every position past the end names the first.
    pub(super) slabs: Vec<Vec<Chunk>>,
    /// Binds every member.
    pub(super) digest: Vec<u8>,
}

impl Ring {
    /// The number of members.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.slabs.iter().flatten()
    }
}

/// Prepares a ring from its encoding, a piece at a time, so that no whole copy of that is needed.
pub struct RingReader {
    ring: Ring,
    read: usize,
    last: [u8; MEMBER_BYTES],
    hasher: PairSponge,
}

impl RingReader {
    /// Starts on an encoding of `length` bytes, whose `start` has its first [`PREFIX_BYTES`].
    pub fn new(start: &[u8], length: usize) -> Result<Self> {
        let size = Reader::new(KeyScheme.expect_header(KIND, start)?).u32().ok_or_else(|| KIND.truncated())?
            as usize;
        check_size(size, MAX_MEMBERS)?;
        KIND.check_length(length - PREFIX_BYTES, size * MEMBER_BYTES)?;
        let ring = Ring { size, first: [V128::ZERO; 2], slabs: Vec::new(), digest: Vec::new() };
        Ok(Self {
            ring,
            read: 0,
            last: [0; MEMBER_BYTES],
            hasher: PairSponge::new(Level::One, b"linkring", &[]),
        })
    }

    /// The number of members that the encoding has.
    pub fn size(&self) -> usize {
        self.ring.size
    }

    /// Takes the next `members`. Each piece but the last has a multiple of 64.
    pub fn extend(&mut self, members: &[u8]) -> Result<()> {
        let (members, rest) = members.as_chunks::<MEMBER_BYTES>();
        let fits = rest.is_empty() && self.read + members.len() <= self.ring.size;
        assert!(fits && self.read.is_multiple_of(CHUNK_MEMBERS), "lengths");
        members.chunks(CHUNK_MEMBERS).try_for_each(|members| self.add_chunk(members))
    }

    fn add_chunk(&mut self, members: &[[u8; MEMBER_BYTES]]) -> Result<()> {
        let halves = |member: &[u8; MEMBER_BYTES]| [V128::load(member), V128::load(&member[16..])];
        if self.read == 0 {
            self.ring.first = halves(&members[0]);
        }
        if self.read.is_multiple_of(CHUNK_MEMBERS * SLAB_CHUNKS) {
            let chunks = (self.ring.size - self.read).div_ceil(CHUNK_MEMBERS).min(SLAB_CHUNKS);
            self.ring.slabs.push(Vec::with_capacity(chunks));
        }
        let follows_last = self.read == 0 || compare(&self.last, &members[0]).is_lt();
        if !follows_last || !members.is_sorted_by(|a, b| compare(a, b).is_lt()) {
            return Err(KIND.damaged());
        }
        (self.last, self.read) = (members[members.len() - 1], self.read + members.len());
        self.hasher.absorb_bytes(members.as_flattened().as_chunks().0);

        let slab = self.ring.slabs.last_mut().expect("a slab");
        slab.push([[V128::ZERO; 64]; 2]);
        let [lows, highs] = slab.last_mut().expect("a chunk");
        let first = self.ring.first;
        for ((member, low), high) in members.iter().map(halves).zip(&mut *lows).zip(&mut *highs) {
            (*low, *high) = (member[0] ^ first[0], member[1] ^ first[1]);
        }
        transpose_bits(lows);
        transpose_bits(highs);
        Ok(())
    }

    /// The ring, once every member has been taken.
    pub fn finish(self) -> Ring {
        assert!(self.read == self.ring.size, "lengths");
        let mut transcript = Transcript::new(Level::One, "pqveil/1/linkable/ring");
        transcript.append("prefix", &prefix(self.read)).append("members", &self.hasher.digests());
        Ring { digest: transcript.digest("digest"), ..self.ring }
    }
}

/// The order of byte strings. Most pairs differ in their first word, which one instruction compares.
#[inline(always)]
pub(super) fn compare(a: &[u8; MEMBER_BYTES], b: &[u8; MEMBER_BYTES]) -> Ordering {
    let word = |bytes: &[u8; MEMBER_BYTES]| u64::from_be_bytes(*bytes.first_chunk().expect("a word"));
    word(a).cmp(&word(b)).then_with(|| a.cmp(b))
}
