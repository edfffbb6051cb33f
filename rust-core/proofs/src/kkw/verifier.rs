//! The verifier of Figure 3 in the draft of *Symmetric Cryptography from Alternating Moduli*.

use pqveil_primitives::codec::{Reader, bits};
use pqveil_primitives::transcript::Transcript;

use super::challenge::{self, Challenge};
use super::merkle::MerkleTree;
use super::{Params, Protocol, append_commitments, draw_shares};
use crate::leaves::{HiddenLeaf, Leaves};
use crate::seed_tree::SeedTree;

/// An instance whose online phase is checked.
#[derive(Clone, Copy)]
struct Online<'a> {
    hidden: HiddenLeaf<'a>,
    correction: &'a [u8],
    masked_witness: &'a [u8],
}

/// Whether `proof`, which may be any bytes, is valid.
#[must_use]
pub fn verify(params: &Params, protocol: &impl Protocol, transcript: Transcript, proof: &[u8]) -> bool {
    proof.len() == params.proof_bytes(protocol)
        && check(params, protocol, transcript, Reader::new(proof)).is_some()
}

fn check(
    params: &Params,
    protocol: &impl Protocol,
    mut transcript: Transcript,
    mut reader: Reader,
) -> Option<()> {
    let digest_bytes = params.level.digest_bytes();
    let (salt, digest, counter) = (reader.array()?, reader.take(digest_bytes)?, reader.u32()?);
    let challenge = Challenge::expand(params, digest)?;
    let mut instances = vec![None; params.instances];
    for (instance, leaf) in challenge::online(&challenge.hidden) {
        instances[instance] = Some(Online {
            hidden: HiddenLeaf { leaf, commitment: reader.take(digest_bytes)? },
            correction: reader.take(protocol.correction_bytes())?,
            masked_witness: reader.take(protocol.witness_bytes())?,
        });
    }
    let seeds = reader.take(challenge.seed_nodes.len() * params.level.bytes())?;
    let mut online = MerkleTree::new(params, salt);
    for &node in &challenge.merkle_nodes {
        online.set_node(node, reader.take(digest_bytes)?);
    }
    bits::is_zero_from(reader.rest(), 0).then_some(())?;

    let tree = SeedTree::regrow(&params.shape(), salt, &challenge.seed_nodes, seeds);
    let hidden = instances.iter().map(|online| online.map(|online| online.hidden)).collect();
    let mut leaves = Leaves::hiding(&tree, protocol.tape_words(), hidden);
    let mut corrections = Vec::with_capacity(params.instances * protocol.correction_bytes());
    for (instance, claimed) in instances.iter().enumerate() {
        let shares = draw_shares(params, protocol, &mut leaves, instance);
        match *claimed {
            None => corrections.extend_from_slice(&protocol.correction(&shares)),
            Some(Online { hidden, correction, masked_witness }) => {
                let messages = protocol.run(&shares, correction, masked_witness, Some(hidden.leaf))?;
                online.set_instance(instance, masked_witness, &messages);
                corrections.extend_from_slice(correction);
            }
        }
    }
    append_commitments(&mut transcript, salt, &leaves.commitment(), &corrections, online.root());
    (challenge::digest(&transcript, counter) == digest).then_some(())
}
