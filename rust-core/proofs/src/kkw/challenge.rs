//! The cut and choose: which instances are run online, and which party each of them hides.

use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::transcript::Transcript;

use super::Params;
use crate::seed_tree::cover;

/// The digest of a finished transcript and a counter.
pub fn digest(transcript: &Transcript, counter: u32) -> Vec<u8> {
    declassify(transcript, Public::Challenge);
    transcript.fork().append("counter", &counter.to_le_bytes()).digest("challenge")
}

pub struct Challenge {
    /// For each instance whose online phase is checked, its hidden party.
    pub hidden: Vec<Option<usize>>,
    /// The nodes of the seed tree that are sent.
    pub seed_nodes: Vec<usize>,
    /// The nodes of the Merkle tree that are sent.
    pub merkle_nodes: Vec<usize>,
}

impl Challenge {
    /// The challenge that a digest stands for, if its opening fits.
    pub fn expand(params: &Params, digest: &[u8]) -> Option<Self> {
        let mut stream = Transcript::new(params.level, "pqveil/1/kkw/challenge")
            .append("digest", digest)
            .output("choices");
        let mut hidden = vec![None; params.instances];
        let mut wanted = params.online_instances;
        while wanted > 0 {
            let mut draw = [0; 3];
            stream.squeeze(&mut draw);
            let instance =
                usize::from(u16::from_le_bytes([draw[0], draw[1]])) % params.instances.next_power_of_two();
            if let Some(choice @ None) = hidden.get_mut(instance) {
                *choice = Some(usize::from(draw[2]) % (1 << params.depth));
                wanted -= 1;
            }
        }
        let seed_nodes =
            cover(&mut online(&hidden).map(|(instance, party)| params.shape().leaf_node(instance, party)));
        let merkle_nodes = cover(&mut online(&hidden).map(|(instance, _)| params.instances + instance));
        (seed_nodes.len() + 2 * merkle_nodes.len() <= params.room).then_some(Self {
            hidden,
            seed_nodes,
            merkle_nodes,
        })
    }
}

/// The instances whose online phase is checked, in rising order, with their hidden parties.
pub fn online(hidden: &[Option<usize>]) -> impl Iterator<Item = (usize, usize)> {
    hidden.iter().enumerate().filter_map(|(instance, party)| Some((instance, (*party)?)))
}
