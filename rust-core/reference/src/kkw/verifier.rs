//! The verifier of Figure 3 in the draft of *Symmetric Cryptography from Alternating Moduli*.

use super::Statement;
use super::challenge::{Challenge, Commitments};
use super::instance::{self, Online, Share};
use super::merkle::MerkleTree;
use crate::flaw::{Check, Flaw};
use crate::format::{self, HEADER_BYTES, Kind};
use crate::gf3;
use crate::seed_tree::{SALT_BYTES, SeedTree};

/// Whether `signature`, which may be any bytes, is valid.
pub fn verify(statement: &Statement, signature: &[u8]) -> bool {
    verify_with_flaw(statement, signature, Flaw::None)
}

/// As [`verify`], with a defence taken out.
pub fn verify_with_flaw(statement: &Statement, signature: &[u8], flaw: Flaw) -> bool {
    check(statement, signature, flaw).is_some()
}

fn check(statement: &Statement, mut signature: &[u8], flaw: Flaw) -> Option<()> {
    let (key, set) = (&statement.key, &statement.key.set);
    let (seed_bytes, digest_bytes) = (set.lambda / 8, set.lambda / 4);
    flaw.require(Check::Length, signature.len() == set.signature_bytes())?;
    let mut take = |length: usize| signature.split_off(..length);
    flaw.require(Check::Header, take(HEADER_BYTES)? == format::header(Kind::Signature, set.id))?;
    let (salt, digest) = (take(SALT_BYTES)?, take(digest_bytes)?);
    let counter = u32::from_le_bytes(take(4)?.try_into().ok()?);
    let challenge = Challenge::expand(set, digest);
    flaw.require(Check::OpeningFits, challenge.cost() <= set.room)?;

    let mut hidden_commitments = vec![0; set.instances * digest_bytes];
    let mut claims = vec![None; set.instances];
    for (&instance, &party) in &challenge.hidden {
        hidden_commitments[instance * digest_bytes..][..digest_bytes].copy_from_slice(take(digest_bytes)?);
        claims[instance] = Some((party, take(set.m.div_ceil(5))?, take(seed_bytes)?));
    }
    let seeds = take(challenge.seed_nodes.len() * seed_bytes)?.chunks(seed_bytes);
    let mut merkle = MerkleTree::new(set, salt, flaw);
    for &node in &challenge.merkle_nodes {
        merkle.given.insert(node, take(digest_bytes)?.to_vec());
    }
    flaw.require(Check::ZeroPadding, signature.iter().all(|&byte| byte == 0))?;

    let tree = SeedTree::grow(&set.shape(), salt, challenge.seed_nodes.iter().copied().zip(seeds));
    let mut corrections = Vec::new();
    for (index, claim) in claims.into_iter().enumerate() {
        let Some((hidden, packed, masked)) = claim else {
            corrections.extend(gf3::pack(&instance::correction(key, &Share::draw_all(set, &tree, index))));
            continue;
        };
        let trits = gf3::unpack(packed);
        flaw.require(Check::TritBytes, packed.iter().all(|&byte| byte < 243))?;
        flaw.require(Check::TritPadding, trits[set.m..].iter().all(|&trit| trit == 0))?;
        let online = Online::new(key, masked);
        let mut messages = vec![Vec::new(); set.parties];
        for party in (0..set.parties).filter(|&party| party != hidden) {
            messages[party] = online.message(&Share::draw(set, &tree, index, party));
        }
        let mut total = online.total(&trits[..set.m]);
        if flaw.skips(Check::OutputIsKey) {
            total = gf3::sub(&total, &key.y);
        }
        instance::balance(&mut messages, hidden, &total);
        merkle.add_instance(index, masked, &messages);
        corrections.extend(packed);
    }
    let tree = tree.commitment(&hidden_commitments);
    let commitments = Commitments::new(statement, flaw, salt, &tree, &corrections, &merkle.node(1));
    flaw.require(Check::Challenge, commitments.digest(counter) == digest)
}
