//! The commitment to the online phases. Instance e is node M + e.

use std::collections::BTreeMap;

use super::Set;
use crate::flaw::{Check, Flaw};
use crate::gf3;
use crate::transcript::Transcript;

pub struct MerkleTree<'a> {
    set: &'a Set,
    salt: &'a [u8],
    flaw: Flaw,
    /// The nodes that are not computed from their children.
    pub given: BTreeMap<usize, Vec<u8>>,
}

impl<'a> MerkleTree<'a> {
    pub fn new(set: &'a Set, salt: &'a [u8], flaw: Flaw) -> Self {
        Self { set, salt, flaw, given: BTreeMap::new() }
    }

    pub fn add_instance(&mut self, instance: usize, masked: &[u8], messages: &[Vec<u8>]) {
        let node = self.set.instances + instance;
        let messages = if self.flaw.skips(Check::Output) { &[] } else { messages };
        let packed: Vec<u8> = messages.iter().flat_map(|message| gf3::pack(message)).collect();
        self.given.insert(node, self.hash(node, masked, &packed));
    }

    pub fn node(&self, node: usize) -> Vec<u8> {
        let from_children = || self.hash(node, &self.node(2 * node), &self.node(2 * node + 1));
        self.given.get(&node).cloned().unwrap_or_else(from_children)
    }

    fn hash(&self, node: usize, left: &[u8], right: &[u8]) -> Vec<u8> {
        let mut transcript = Transcript::flawed(self.set.lambda, "pqveil/1/kkw/merkle", self.flaw);
        transcript.append("salt", self.salt).append("node", &(node as u32).to_le_bytes());
        transcript.append("left", left).append("right", right).digest("digest")
    }
}
