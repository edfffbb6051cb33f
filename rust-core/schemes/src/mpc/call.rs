//! What a call makes from its session's transfers: fresh transfers, products with a party's factor, and conversions.

use pqveil_primitives::Level;
use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_primitives::symmetric::{PairHasher, Sponge};

use super::Session;
use super::space::add_if;
use super::supply::Supply;
use super::wire::Wire;
use crate::blocks::conversion;
use crate::blocks::machine::Outcome;
use crate::blocks::ot::extension;

/// The choices in one extension. More would push its rows out of the processor's cache.
pub const PIECE_BYTES: usize = 2048;

/// Each method may be used once in a call, since it salts its hashes by the call alone.
pub struct Call {
    pub session: Session,
    pub wire: Wire,
    pub count: usize,
    pub coins: Sponge,
}

fn pieces(choice_bytes: usize) -> impl Iterator<Item = usize> {
    (0..choice_bytes).step_by(PIECE_BYTES).map(move |start| PIECE_BYTES.min(choice_bytes - start))
}

/// The length of the message of [`Call::choose`].
pub fn choosing_bytes(choice_bytes: usize) -> usize {
    pieces(choice_bytes).map(extension::message_bytes).sum()
}

/// The first `length` bytes that two seeds of one bit expand to.
fn expand(hasher: &mut PairHasher, bit: usize, seeds: [V128; 2], length: usize) -> [Secret<u8>; 2] {
    let mut streams = hasher.expand_blocks([bit as u64; 2], seeds);
    let words = Secret::from_fn(length.div_ceil(8), |_| streams.word());
    [0, 1].map(|half| {
        let mut bytes = Secret::zeroed(length);
        bits::write_words(&mut bytes, |index| words[index].words()[half]);
        bytes
    })
}

impl Call {
    /// Appends the message for a fresh transfer of each of some `choices`, and gives what is kept of each pad.
    pub fn choose<T: Copy + Default>(
        &self,
        choices: &[u8],
        mark: bool,
        message: &mut Vec<u8>,
        keep: impl Fn(V128) -> T,
    ) -> Secret<T> {
        message.reserve(choosing_bytes(choices.len()));
        Secret::build(8 * choices.len(), |kept| {
            for (index, choices) in choices.chunks(PIECE_BYTES).enumerate() {
                let salt = self.wire.salt("transfers", self.wire.party, index);
                kept.extend(
                    self.session
                        .transfers
                        .receiver
                        .extend_marked(&salt, choices, mark, message)
                        .iter()
                        .map(|&pad| keep(pad)),
                );
            }
        })
    }

    /// The other side of [`Self::choose`], with two pads for each transfer.
    pub fn offer<T: Copy + Default>(
        &self,
        choice_bytes: usize,
        mut message: &[u8],
        keep: impl Fn(V128) -> T,
    ) -> Outcome<Secret<T>> {
        let mut kept = Secret::zeroed(16 * choice_bytes);
        for (index, kept) in kept.chunks_mut(16 * PIECE_BYTES).enumerate() {
            let (salt, length) = (self.wire.salt("transfers", self.wire.peer(), index), kept.len() / 16);
            let piece = message.split_off(..extension::message_bytes(length)).expect("a checked length");
            let pads = self
                .session
                .transfers
                .sender
                .extend(&salt, length, piece)
                .ok_or_else(|| self.wire.inconsistent())?;
            kept.iter_mut().zip(pads.iter()).for_each(|(kept, &pad)| *kept = keep(pad));
        }
        Ok(kept)
    }

    /// Expands the seeds of the bits of the factor of this `party`.
    pub fn seed_hasher(&self, party: u8, purpose: &'static str) -> PairHasher {
        PairHasher::new(Level::One, b"factors ", &self.wire.salt(purpose, party, 0), 2)
    }

    /// XOR shares of each of n equal `strings` times that bit of the peer's factor. It appends `string ⊕ h₀ ⊕ h₁`, and
    /// gives `h₀`. Each `purpose` may be used once.
    pub fn send_factors(&self, purpose: &'static str, strings: &[u8], message: &mut Vec<u8>) -> Secret<u8> {
        let (mut hasher, length) =
            (self.seed_hasher(self.wire.peer(), purpose), strings.len() / self.session.prf.n);
        message.reserve(strings.len());
        Secret::build(strings.len(), |shares| {
            for (bit, (string, &seeds)) in
                strings.chunks_exact(length).zip(self.session.transfers.offered.as_chunks().0).enumerate()
            {
                let [h0, mut masked] = expand(&mut hasher, bit, seeds, length);
                xor_into(&mut masked, &h0);
                xor_into(&mut masked, string);
                message.extend_from_slice(&masked);
                shares.extend_from_slice(&h0);
            }
        })
    }

    /// The other side of [`Self::send_factors`].
    pub fn receive_factors(&self, purpose: &'static str, message: &[u8]) -> Secret<u8> {
        let (mut hasher, length) =
            (self.seed_hasher(self.wire.party, purpose), message.len() / self.session.prf.n);
        Secret::build(message.len(), |shares| {
            for (bit, (masked, &seed)) in
                message.chunks_exact(length).zip(self.session.transfers.chosen.iter()).enumerate()
            {
                let [mut share, _] = expand(&mut hasher, bit, [seed; 2], length);
                add_if(&self.session.factor, bit, &mut share, masked);
                shares.extend_from_slice(&share);
            }
        })
    }

    /// Turns XOR shares of a string of `width` bits for each evaluation into shares mod 3. Party 1 speaks first.
    /// The `supply` keeps a trit of each pad.
    pub async fn convert(&mut self, supply: Supply, width: usize, shares: &[u8]) -> Outcome<Vec<TritVector>> {
        let (strings, packed) = (shares.chunks_exact(width.div_ceil(8)), TritVector::packed_bytes(width));
        let (transfers, mut message) = (width.next_multiple_of(8), Vec::new());
        if self.wire.party == 1 {
            let pads = self.send_choices(supply, shares).await;
            let corrections = self.wire.receive(self.count * packed).await?;
            let each = strings.zip(pads.chunks_exact(transfers)).zip(corrections.chunks_exact(packed));
            return each
                .map(|((u, pads), bytes)| {
                    Ok(conversion::correct(u, self.wire.trits(width, bytes)?, |j| pads[j]))
                })
                .collect();
        }
        let pads = self.receive_choices(supply, shares.len()).await?;
        let each = strings.zip(pads.chunks_exact(2 * transfers));
        let trits =
            each.map(|(v, pads)| conversion::offer(width, v, |index| pads[index], &mut message)).collect();
        self.wire.send(&message).await;
        Ok(trits)
    }
}
