//! Two proofs on one tree give the key away, so a stuck random source must not lead to them.

use std::collections::BTreeSet;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::seed_tree::SeedTree;
use pqveil_reference::sign::{AM1, AM2, BALANCED, FAST, SecretKey, Signers, Statement, hedge};

use crate::sign_support::sign;

#[test]
fn signatures_that_differ_in_anything_share_no_root_salt_or_seed() {
    let [key, other] = [1, 2].map(|seed| SecretKey::new(&AM2, &[seed; 32]));
    let older = SecretKey::new(&AM1, &key.seed);
    let plain = Statement::example(key.alone());
    let both = Statement::example(Signers::ring(vec![key.y.clone(), other.y.clone()]));
    let (stuck, fresh) = ([0; 32], [1; 32]);
    let cases = [
        ("the first", &key, FAST, plain.clone(), stuck),
        ("another profile", &key, BALANCED, plain.clone(), stuck),
        ("another message", &key, FAST, Statement { message: vec![], ..plain.clone() }, stuck),
        ("another context", &key, FAST, Statement { context: vec![], ..plain.clone() }, stuck),
        ("a ring of one", &key, FAST, Statement::example(key.among(1)), stuck),
        ("a ring of two", &key, FAST, Statement::example(key.among(2)), stuck),
        ("another ring of two", &key, FAST, both.clone(), stuck),
        ("its other member", &other, FAST, both, stuck),
        ("its seed in am1", &older, FAST, Statement::example(older.alone()), stuck),
        ("other randomness", &key, FAST, plain, fresh),
    ];
    let mut seen = BTreeSet::new();
    for (name, key, profile, statement, randomness) in cases {
        let signature = sign(key, &profile, &statement, &randomness);
        let salt = &signature[HEADER_BYTES..][..32];
        assert!(seen.insert(salt.to_vec()), "{name} repeats a salt");

        let shape = &profile.shape;
        let room = &signature[signature.len() - shape.t_open * shape.seed_bytes()..];
        let seeds: Vec<&[u8]> = room.chunks(shape.seed_bytes()).filter(|seed| *seed != [0; 16]).collect();
        assert!(seeds.iter().all(|seed| seen.insert(seed.to_vec())), "{name} repeats a seed");

        // No signature shows its root, but only the true one grows the opened seeds.
        let [root, _] = hedge(key, &profile, &statement, &randomness);
        let tree = SeedTree::grow(shape, salt, [(1, &root[..])]);
        assert!(
            (2..shape.tau << shape.depth).any(|node| tree.seed(node) == seeds[0]),
            "{name} has another root"
        );
        assert!(seen.insert(root), "{name} repeats a root");
    }
}
