//! The signer, in steps that a cheater can come between.

use std::rc::Rc;

use super::challenge::{Challenge, Commitments};
use super::instance::{self, Online, Share};
use super::merkle::MerkleTree;
use super::{PublicKey, SecretKey, Statement};
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::gf3;
use crate::seed_tree::{SALT_BYTES, SeedTree};

/// The signature.
pub fn sign(key: &SecretKey, statement: &Statement, randomness: &[u8; 32]) -> Vec<u8> {
    Prover::new(key, statement, randomness).sign_if(|_| true)
}

/// The root and the salt of a signature's tree.
pub fn hedge(key: &SecretKey, statement: &Statement, randomness: &[u8; 32]) -> [Vec<u8>; 2] {
    let mut transcript = statement.transcript(Flaw::None);
    transcript.append("secret", &key.x).append("randomness", randomness);
    ["root", "salt"].map(|label| transcript.output(label, SALT_BYTES))
}

/// What the signer commits to in one instance.
#[derive(Clone)]
pub struct Instance {
    /// Packed.
    pub correction: Vec<u8>,
    pub masked: Vec<u8>,
    pub messages: Vec<Vec<u8>>,
}

impl Instance {
    pub fn run(key: &PublicKey, shares: &[Share], x: &[u8]) -> Self {
        let masked = instance::mask(shares, x);
        let online = Online::new(key, &masked);
        let messages = shares.iter().map(|share| online.message(share)).collect();
        Self { correction: gf3::pack(&instance::correction(key, shares)), masked, messages }
    }
}

#[derive(Clone)]
pub struct Prover {
    pub statement: Statement,
    /// It hashes as a verifier with this flaw does.
    pub flaw: Flaw,
    pub shares: Rc<Vec<Vec<Share>>>,
    pub instances: Vec<Instance>,
    pub salt: Vec<u8>,
    pub tree: Rc<SeedTree>,
    pub tree_commitment: Vec<u8>,
}

impl Prover {
    pub fn new(key: &SecretKey, statement: &Statement, randomness: &[u8; 32]) -> Self {
        let set = &key.public.set;
        let [root, salt] = hedge(key, statement, randomness);
        let tree = SeedTree::grow(&set.shape(), &salt, [(1, &root[..])]);
        let shares: Vec<_> =
            (0..set.instances).map(|instance| Share::draw_all(set, &tree, instance)).collect();
        Self {
            statement: statement.clone(),
            flaw: Flaw::None,
            instances: shares.iter().map(|shares| Instance::run(&key.public, shares, &key.x)).collect(),
            shares: Rc::new(shares),
            salt,
            tree_commitment: tree.commitment(&[]),
            tree: Rc::new(tree),
        }
    }

    /// Answers the first challenge that fits and is `wanted`.
    pub fn sign_if(&self, wanted: impl Fn(&Challenge) -> bool) -> Vec<u8> {
        let room = self.statement.key.set.room;
        let (counter, challenge) = self.grind_for(|challenge| challenge.cost() <= room && wanted(challenge));
        self.answer(counter, &challenge)
    }

    pub fn grind_for(&self, wanted: impl Fn(&Challenge) -> bool) -> (u32, Challenge) {
        let corrections: Vec<u8> =
            self.instances.iter().flat_map(|instance| instance.correction.clone()).collect();
        let root = self.merkle_tree().node(1);
        let commitments = Commitments::new(
            &self.statement,
            self.flaw,
            &self.salt,
            &self.tree_commitment,
            &corrections,
            &root,
        );
        (0..u32::MAX)
            .map(|counter| {
                (counter, Challenge::expand(&self.statement.key.set, &commitments.digest(counter)))
            })
            .find(|(_, challenge)| wanted(challenge))
            .expect("a counter that works")
    }

    /// An opening that does not fit makes the signature too long.
    pub fn answer(&self, counter: u32, challenge: &Challenge) -> Vec<u8> {
        let set = &self.statement.key.set;
        let header = format::header(Kind::Signature, set.id);
        let mut signature = [&header[..], &self.salt, &challenge.digest, &counter.to_le_bytes()].concat();
        for (&instance, &party) in &challenge.hidden {
            let Instance { correction, masked, .. } = &self.instances[instance];
            signature.extend([&self.tree.leaf_commitment(instance, party)[..], correction, masked].concat());
        }
        signature.extend(challenge.seed_nodes.iter().flat_map(|&node| self.tree.seed(node)));
        let merkle = self.merkle_tree();
        signature.extend(challenge.merkle_nodes.iter().flat_map(|&node| merkle.node(node)));
        signature.resize(signature.len().max(set.signature_bytes()), 0);
        signature
    }

    fn merkle_tree(&self) -> MerkleTree<'_> {
        let mut merkle = MerkleTree::new(&self.statement.key.set, &self.salt, self.flaw);
        for (index, instance) in self.instances.iter().enumerate() {
            merkle.add_instance(index, &instance.masked, &instance.messages);
        }
        merkle
    }
}
