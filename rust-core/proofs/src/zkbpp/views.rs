//! From seeds to views. Bytes are turned into one bit for each repetition, run through the circuit, and turned back.

use core::array::from_fn;

use pqveil_primitives::boolean::Circuit;
use pqveil_primitives::codec::bits;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_primitives::symmetric::shake_each;

use super::parties::{Parties, Shares};
use super::{LAST_PARTY, Sizes};

/// What starts one party of one repetition.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub repetition: usize,
    pub party: usize,
    pub seed: &'a [u8],
    /// Read only for the last party.
    pub input: &'a [u8],
    /// Empty where they are computed.
    pub ands: &'a [u8],
}

/// Strings of one length, one for each lane.
pub struct Rows {
    bytes: Secret<u8>,
    length: usize,
}

impl Rows {
    pub fn get(&self, lane: usize) -> &[u8] {
        &self.bytes[lane * self.length..][..self.length]
    }

    /// SHAKE of the parts that `input` gives for each lane, which have the same length in every lane.
    pub fn hash<const N: usize>(
        sizes: &Sizes,
        lanes: usize,
        length: usize,
        input: impl Fn(usize, &mut dyn FnMut([&[u8]; N])),
    ) -> Self {
        let mut capacity = 0;
        (0..lanes.min(1)).for_each(|lane| {
            input(lane, &mut |parts| capacity = lanes * parts.map(<[u8]>::len).iter().sum::<usize>())
        });
        let inputs = Secret::build(capacity, |inputs| {
            (0..lanes).for_each(|lane| {
                input(lane, &mut |parts| parts.iter().for_each(|part| inputs.extend_from_slice(part)))
            });
        });
        Self { bytes: shake_each(sizes.params.level, &inputs, lanes, length), length }
    }

    /// Each seed's hash under a one-byte prefix, `H_prefix(seed)` in the Picnic specification.
    pub fn hash_seeds(sizes: &Sizes, prefix: u8, seats: &[Seat]) -> Self {
        Self::hash(sizes, seats.len(), sizes.digest, |lane, give| give([&[prefix], seats[lane].seed]))
    }
}

/// Each bit of some strings of `length` bytes, across them.
fn slice(rows: &[&[u8]], length: usize) -> Secret<V128> {
    let mut slices = Secret::zeroed(64 * length.div_ceil(8));
    for (index, square) in slices.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let word = |lane: usize| rows.get(lane).map_or(0, |row| bits::word(row, index));
        for (lane, both) in square.iter_mut().enumerate() {
            *both = V128::from_words(word(lane), word(64 + lane));
        }
        transpose_bits(square);
    }
    slices
}

/// The reverse of [`slice()`].
fn unslice(mut slices: Secret<V128>, lanes: usize, length: usize) -> Rows {
    slices.as_chunks_mut::<64>().0.iter_mut().for_each(transpose_bits);
    let mut bytes = Secret::zeroed(lanes * length);
    for lane in 0..lanes {
        let word = |index: usize| slices[64 * index + lane % 64].words()[lane / 64];
        bits::write_words(&mut bytes[lane * length..][..length], word);
    }
    Rows { bytes, length }
}

/// The random tapes of one party from each of some repetitions.
pub struct Tapes<'a> {
    pub seats: Vec<Seat<'a>>,
    rows: Rows,
}

impl<'a> Tapes<'a> {
    pub fn expand(sizes: &Sizes, salt: &[u8], seats: Vec<Seat<'a>>) -> Self {
        let length = |seat: &Seat| sizes.input - sizes.given_input(seat.party) + sizes.ands;
        let hashed = Rows::hash_seeds(sizes, 2, &seats);
        let rows =
            Rows::hash(sizes, seats.len(), seats.iter().map(length).max().unwrap_or(0), |lane, give| {
                let seat = &seats[lane];
                let numbers =
                    [seat.repetition, seat.party, length(seat)].map(|number| (number as u16).to_le_bytes());
                give([hashed.get(lane), salt, numbers.as_flattened()]);
            });
        Self { seats, rows }
    }

    /// A party's share of the input, and the random bits for its gates.
    pub fn split(&self, sizes: &Sizes, lane: usize) -> (&[u8], &[u8]) {
        match self.seats[lane].party {
            LAST_PARTY => (self.seats[lane].input, self.rows.get(lane)),
            _ => self.rows.get(lane).split_at(sizes.input),
        }
    }
}

/// What the parties of some [`Tapes`] computed.
pub struct Views {
    pub ands: Rows,
    pub outputs: Rows,
}

/// Runs up to 128 repetitions.
pub fn simulate<const N: usize>(sizes: &Sizes, circuit: &impl Circuit, tapes: &[Tapes; N]) -> [Views; N] {
    let lanes = tapes[0].seats.len();
    let sliced = |length: usize, row: &dyn for<'a> Fn(&'a Tapes, usize) -> &'a [u8]| {
        tapes
            .each_ref()
            .map(|tapes| slice(&(0..lanes).map(|lane| row(tapes, lane)).collect::<Vec<_>>(), length))
    };
    let inputs = sliced(sizes.input, &|tapes, lane| tapes.split(sizes, lane).0);
    let is_first = sliced(1, &|tapes, lane| if tapes.seats[lane].party == 0 { &[1] } else { &[0] });
    let mut parties = Parties {
        one: Shares(from_fn(|i| is_first[i][0])),
        tapes: sliced(sizes.ands, &|tapes, lane| tapes.split(sizes, lane).1),
        ands: tapes.each_ref().map(|tapes| match tapes.seats[0].ands {
            [] => Secret::zeroed(64 * sizes.ands.div_ceil(8)),
            _ => slice(&tapes.seats.iter().map(|seat| seat.ands).collect::<Vec<_>>(), sizes.ands),
        }),
        position: 0,
    };
    let input = Secret::from_fn(8 * sizes.input, |bit| Shares(from_fn(|i| inputs[i][bit])));
    let output = circuit.evaluate(&mut parties, &input);
    drop(parties.tapes);

    let mut party = 0..;
    parties.ands.map(|ands| {
        let party = party.next().expect("an endless range");
        let shares = Secret::from_fn(64 * sizes.output.div_ceil(8), |bit| {
            output.get(bit).map_or(V128::ZERO, |wire| wire.0[party])
        });
        Views { ands: unslice(ands, lanes, sizes.ands), outputs: unslice(shares, lanes, sizes.output) }
    })
}
