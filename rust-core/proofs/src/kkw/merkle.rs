//! The commitment to the online phases. Nodes are numbered as in the seed tree, and instance i is node M + i.

use pqveil_primitives::transcript::Transcript;

use super::Params;

pub struct MerkleTree {
    hasher: Transcript,
    /// Empty where unknown.
    nodes: Vec<Vec<u8>>,
}

impl MerkleTree {
    pub fn new(params: &Params, salt: &[u8]) -> Self {
        let mut hasher = Transcript::new(params.level, "pqveil/1/kkw/merkle");
        hasher.append("salt", salt);
        Self { hasher, nodes: vec![Vec::new(); 2 * params.instances] }
    }

    fn hash(&self, node: usize, left: &[u8], right: &[u8]) -> Vec<u8> {
        let mut hasher = self.hasher.fork();
        hasher
            .append("node", &(node as u32).to_le_bytes())
            .append("left", left)
            .append("right", right)
            .digest("digest")
    }

    pub fn set_instance(&mut self, instance: usize, masked_witness: &[u8], messages: &[u8]) {
        let node = self.nodes.len() / 2 + instance;
        self.nodes[node] = self.hash(node, masked_witness, messages);
    }

    pub fn set_node(&mut self, node: usize, digest: &[u8]) {
        self.nodes[node] = digest.to_vec();
    }

    pub fn node(&self, node: usize) -> &[u8] {
        &self.nodes[node]
    }

    /// Fills in every node whose children are known, and gives the root.
    pub fn root(&mut self) -> &[u8] {
        for node in (1..self.nodes.len() / 2).rev() {
            if !self.nodes[2 * node].is_empty() {
                self.nodes[node] = self.hash(node, &self.nodes[2 * node], &self.nodes[2 * node + 1]);
            }
        }
        &self.nodes[1]
    }
}
