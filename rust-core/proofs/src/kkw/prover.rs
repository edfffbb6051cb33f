//! The signer of Figure 3 in the draft of *Symmetric Cryptography from Alternating Moduli*.

use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use super::challenge::{self, Challenge};
use super::merkle::MerkleTree;
use super::{Params, Protocol, append_commitments, draw_shares};
use crate::leaves::{Leaves, write_commitment};
use crate::seed_tree::{SeedTree, hedged_seeds};

/// Appends a proof of a statement that `transcript` already binds, parameters included.
///
/// The witness must have λ bits of entropy, since the Merkle path lets anyone test a guess at it.
pub fn prove(
    params: &Params,
    protocol: &impl Protocol,
    mut transcript: Transcript,
    witness: &[u8],
    randomness: &[u8],
    proof: &mut Vec<u8>,
) {
    let (root, salt) = hedged_seeds(&transcript, witness, randomness);
    let tree = SeedTree::grow(&params.shape(), &salt, &root[0]);
    let mut leaves = Leaves::new(&tree, protocol.tape_words(), None);
    let mut online = MerkleTree::new(params, &salt);
    let mut masked_witnesses = Vec::with_capacity(params.instances);
    let corrections = Secret::build(params.instances * protocol.correction_bytes(), |corrections| {
        for instance in 0..params.instances {
            let shares = draw_shares(params, protocol, &mut leaves, instance);
            let (correction, masked) = (protocol.correction(&shares), protocol.mask(&shares, witness));
            let messages =
                protocol.run(&shares, &correction, &masked, None).expect("a correction of our own");
            online.set_instance(instance, &masked, &messages);
            corrections.extend_from_slice(&correction);
            masked_witnesses.push(masked);
        }
    });
    append_commitments(&mut transcript, &salt, &leaves.commitment(), &corrections, online.root());

    let (counter, digest, challenge) = (0..u32::MAX)
        .find_map(|counter| {
            let digest = challenge::digest(&transcript, counter);
            Challenge::expand(params, &digest).map(|challenge| (counter, digest, challenge))
        })
        .expect("about one challenge in ten fits");
    let end = proof.len() + params.proof_bytes(protocol);
    proof.extend([&salt[..], &digest, &counter.to_le_bytes()].concat());
    for (instance, party) in challenge::online(&challenge.hidden) {
        write_commitment(&tree, instance, party, proof);
        proof.extend_from_slice(
            &corrections[instance * protocol.correction_bytes()..][..protocol.correction_bytes()],
        );
        proof.extend_from_slice(&masked_witnesses[instance]);
    }
    tree.write_seeds(&challenge.seed_nodes, proof);
    challenge.merkle_nodes.iter().for_each(|&node| proof.extend_from_slice(online.node(node)));
    proof.resize(end, 0);
}
