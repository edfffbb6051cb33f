//! Everything that the challenge hashes of the parties, in its order: by repetition, and then by party.

use super::views::{Rows, Seat, Tapes, Views};
use super::{LAST_PARTY, PARTIES, Sizes};

pub struct Commitments {
    sizes: Sizes,
    pub outputs: Vec<u8>,
    pub hashes: Vec<u8>,
    pub unruh: Vec<u8>,
}

/// One party's place in each.
pub struct Entry<'a> {
    pub output: &'a mut [u8],
    pub hash: &'a mut [u8],
    pub unruh: &'a mut [u8],
}

impl Commitments {
    pub fn new(sizes: &Sizes) -> Self {
        let repetitions = sizes.params.repetitions();
        Self {
            sizes: *sizes,
            outputs: vec![0; repetitions * PARTIES * sizes.output],
            hashes: vec![0; repetitions * PARTIES * sizes.digest],
            unruh: vec![0; repetitions * (0..PARTIES).map(|party| sizes.unruh(party)).sum::<usize>()],
        }
    }

    pub fn entry(&mut self, repetition: usize, party: usize) -> Entry<'_> {
        let (sizes, index) = (&self.sizes, PARTIES * repetition + party);
        let unruh = index * sizes.unruh(0) + repetition * (sizes.unruh(LAST_PARTY) - sizes.unruh(0));
        Entry {
            output: &mut self.outputs[index * sizes.output..][..sizes.output],
            hash: &mut self.hashes[index * sizes.digest..][..sizes.digest],
            unruh: &mut self.unruh[unruh..][..sizes.unruh(party)],
        }
    }

    /// Commits to the views of some parties.
    pub fn add(&mut self, tapes: &Tapes, views: &Views) {
        let (sizes, seats) = (self.sizes, &tapes.seats);
        let hashed = Rows::hash_seeds(&sizes, 4, seats);
        let hashes = Rows::hash(&sizes, seats.len(), sizes.digest, |lane, give| {
            give([
                &[0],
                hashed.get(lane),
                tapes.split(&sizes, lane).0,
                views.ands.get(lane),
                views.outputs.get(lane),
            ]);
        });
        for (lane, seat) in seats.iter().enumerate() {
            let entry = self.entry(seat.repetition, seat.party);
            entry.output.copy_from_slice(views.outputs.get(lane));
            entry.hash.copy_from_slice(hashes.get(lane));
        }
        if sizes.params.unruh {
            (0..PARTIES).for_each(|party| self.add_unruh(party, seats, &views.ands));
        }
    }

    /// Unruh's length-preserving commitment, G in the Picnic specification. It takes one party at a time, since the
    /// last one's is longer.
    fn add_unruh(&mut self, party: usize, seats: &[Seat], ands: &Rows) {
        let sizes = self.sizes;
        let (lanes, seats): (Vec<usize>, Vec<Seat>) =
            seats.iter().copied().enumerate().filter(|(_, seat)| seat.party == party).unzip();
        let hashed = Rows::hash_seeds(&sizes, 5, &seats);
        let length = (sizes.unruh(party) as u16).to_le_bytes();
        let hashes = Rows::hash(&sizes, seats.len(), sizes.unruh(party), |i, give| {
            give([hashed.get(i), &seats[i].input[..sizes.given_input(party)], ands.get(lanes[i]), &length]);
        });
        for (i, seat) in seats.iter().enumerate() {
            self.entry(seat.repetition, party).unruh.copy_from_slice(hashes.get(i));
        }
    }
}
