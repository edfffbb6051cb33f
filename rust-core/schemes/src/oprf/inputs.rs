//! The hashes at both ends of the PRF.

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::{Mode, Protocol};
use crate::blocks::format::Scheme;
use crate::blocks::weak_prf;

/// The length of an output.
pub const OUTPUT_BYTES: usize = 32;

/// Some inputs under one context.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// The application's context.
    pub context: &'a [u8],
    /// The inputs, as a list of [`fields`].
    pub list: &'a [u8],
}

fn absorb_field<'a>(sponge: &'a mut Sponge, field: &[u8]) -> &'a mut Sponge {
    sponge.absorb(&(field.len() as u64).to_le_bytes()).absorb(field)
}

impl Inputs<'_> {
    pub(super) fn count(self) -> usize {
        fields::each(self.list).count()
    }

    /// What the keyed function takes, for each input: 128 bits z, or the weak PRF's x.
    pub(super) fn hashed(self, mode: &Mode) -> Secret<u8> {
        self.hashed_under(mode, None)
    }

    /// The same, in a mode whose hashes also take its `public_key`.
    pub(super) fn hashed_under(self, mode: &Mode, public_key: Option<&[u8]>) -> Secret<u8> {
        let length = match mode.protocol {
            Protocol::Aes | Protocol::Am => 16,
            Protocol::Trusted => weak_prf::INPUT_BYTES,
            Protocol::Gold => Fp384::BYTES,
        };
        let mut start = Transcript::new(Level::One, "pqveil/1/oprf/input");
        start.append("mode", mode.name().as_bytes());
        if let Some(public_key) = public_key {
            start.append("key", public_key);
        }
        start.append("context", self.context);
        let mut hashes = Secret::zeroed(self.count() * length);
        for (hash, input) in hashes.chunks_exact_mut(length).zip(fields::each(self.list)) {
            start.fork().append("input", input).output("hash").squeeze(hash);
        }
        hashes
    }

    /// The outputs, from the keyed function's `values`, which all have one length.
    pub(super) fn outputs(self, mode: &Mode, values: &[u8]) -> Secret<u8> {
        self.outputs_under(mode, None, values)
    }

    /// The same, in a mode whose hashes also take its `public_key`.
    pub(super) fn outputs_under(self, mode: &Mode, public_key: Option<&[u8]>, values: &[u8]) -> Secret<u8> {
        let mut start = Sponge::shake256();
        for field in [b"pqveil/1/oprf/output", mode.name().as_bytes()]
            .into_iter()
            .chain(public_key)
            .chain([self.context])
        {
            absorb_field(&mut start, field);
        }
        let count = self.count();
        let mut outputs = Secret::zeroed(count * OUTPUT_BYTES);
        for (index, input) in fields::each(self.list).enumerate() {
            let y = &values[index * (values.len() / count)..][..values.len() / count];
            absorb_field(absorb_field(&mut start.fork(), input), y)
                .squeeze(&mut outputs[index * OUTPUT_BYTES..][..OUTPUT_BYTES]);
        }
        outputs
    }
}
