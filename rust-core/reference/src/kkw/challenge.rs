//! Which instances are run online, and what opening that takes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Set, Statement};
use crate::flaw::Flaw;
use crate::transcript::Transcript;

/// Everything that is fixed before the challenge.
pub struct Commitments(Transcript);

impl Commitments {
    pub fn new(
        statement: &Statement,
        flaw: Flaw,
        salt: &[u8],
        tree: &[u8],
        corrections: &[u8],
        online: &[u8],
    ) -> Self {
        let mut transcript = statement.transcript(flaw);
        transcript.append("salt", salt).append("tree", tree);
        transcript.append("corrections", corrections).append("online", online);
        Self(transcript)
    }

    pub fn digest(&self, counter: u32) -> Vec<u8> {
        self.0.clone().append("counter", &counter.to_le_bytes()).digest("challenge")
    }
}

pub struct Challenge {
    pub digest: Vec<u8>,
    /// The online instances, with their hidden parties.
    pub hidden: BTreeMap<usize, usize>,
    pub seed_nodes: Vec<usize>,
    pub merkle_nodes: Vec<usize>,
}

impl Challenge {
    pub fn expand(set: &Set, digest: &[u8]) -> Self {
        let Set { parties, instances, tau, .. } = *set;
        let mut transcript = Transcript::new(set.lambda, "pqveil/1/kkw/challenge");
        // Over half of the draws are kept, so 16 for each instance do not run out.
        let stream = transcript.append("digest", digest).output("choices", 3 * 16 * tau);
        let mut draws = stream.chunks(3);
        let mut hidden = BTreeMap::new();
        while hidden.len() < tau {
            let draw = draws.next().expect("enough draws");
            let instance =
                (usize::from(draw[0]) + 256 * usize::from(draw[1])) % instances.next_power_of_two();
            if instance < instances {
                hidden.entry(instance).or_insert(usize::from(draw[2]) % parties);
            }
        }
        Self {
            digest: digest.to_vec(),
            seed_nodes: cover(
                hidden.iter().map(|(instance, party)| (parties + party) * instances + instance),
            ),
            merkle_nodes: cover(hidden.keys().map(|instance| instances + instance)),
            hidden,
        }
    }

    /// The room that its opening takes, in units of λ bits.
    pub fn cost(&self) -> usize {
        self.seed_nodes.len() + 2 * self.merkle_nodes.len()
    }
}

/// The siblings of the leaves' paths that are on no such path, in rising order.
fn cover(leaves: impl Iterator<Item = usize>) -> Vec<usize> {
    let paths: BTreeSet<usize> =
        leaves.flat_map(|leaf| (0..leaf.ilog2()).map(move |up| leaf >> up)).collect();
    paths.iter().map(|node| node ^ 1).filter(|sibling| !paths.contains(sibling)).collect()
}
