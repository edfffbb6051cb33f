//! A labelled transcript: how every challenge, identifier and derived seed is hashed.
//!
//! It is TurboSHAKE over a list of frames. A frame is a tag, the label's length in one byte, the label, the
//! data's length in eight little-endian bytes, and the data, so no two lists have the same bytes.

use crate::Level;
use crate::secret::{Public, Secret, declassify};
use crate::symmetric::Sponge;

/// Keeps transcripts apart from indexed hashes.
const DOMAIN: u8 = 0x21;

#[derive(Clone, Copy)]
enum Tag {
    Protocol = 0,
    Field = 1,
    Output = 2,
}

/// Everything that has been said so far in one run of a protocol.
pub struct Transcript {
    sponge: Sponge,
    level: Level,
}

impl Transcript {
    /// Starts a transcript. `protocol` names its purpose and its version.
    pub fn new(level: Level, protocol: &'static str) -> Self {
        let mut sponge = Sponge::turbo(level, DOMAIN);
        frame(&mut sponge, Tag::Protocol, protocol, &[]);
        Self { sponge, level }
    }

    /// An independent transcript with the same fields so far.
    pub fn fork(&self) -> Self {
        Self { sponge: self.sponge.fork(), level: self.level }
    }

    /// Its state, for [`Self::resume`].
    pub fn save(&self) -> Secret<u8> {
        self.sponge.save()
    }

    /// Goes on from what [`Self::save`] gave at the same `level`.
    pub fn resume(level: Level, saved: &[u8]) -> Self {
        // The last byte is the position in a block, which the fields' lengths fix.
        saved.last().inspect(|&position| declassify(position, Public::Published));
        Self { sponge: Sponge::turbo(level, DOMAIN).resume(saved), level }
    }

    /// Adds a field.
    pub fn append(&mut self, label: &'static str, data: &[u8]) -> &mut Self {
        frame(&mut self.sponge, Tag::Field, label, data);
        self
    }

    /// A stream that depends on `label` and on every field so far. The transcript is unchanged.
    pub fn output(&self, label: &'static str) -> Sponge {
        let mut sponge = self.sponge.fork();
        frame(&mut sponge, Tag::Output, label, &[]);
        sponge
    }

    /// The first 2λ bits of [`Self::output`].
    pub fn digest(&self, label: &'static str) -> Vec<u8> {
        self.output(label).bytes(self.level.digest_bytes())
    }

    /// The level that the transcript was started at.
    pub fn level(&self) -> Level {
        self.level
    }
}

fn frame(sponge: &mut Sponge, tag: Tag, label: &str, data: &[u8]) {
    assert!(label.len() < 256);
    sponge.absorb(&[tag as u8, label.len() as u8]).absorb(label.as_bytes());
    sponge.absorb(&(data.len() as u64).to_le_bytes()).absorb(data);
}
