//! KKW signatures against the plain reference, and the soundness of their parameters.

use std::collections::BTreeSet;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::kkw::cheating::{self, Cheat, Verdict};
use pqveil_reference::kkw::{self as reference, FAST_1, SETS, SecretKey, Statement};
use pqveil_reference::seed_tree::SeedTree;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::kkw::{Set, SigningKey, VerifyingKey};

fn sign(key: &SecretKey, statement: &Statement, randomness: &[u8; 32]) -> Vec<u8> {
    SigningKey::from_bytes(&key.to_bytes()).unwrap().sign(&statement.digest(), &statement.context, randomness)
}

fn verify(statement: &Statement, signature: &[u8]) -> bool {
    let key = VerifyingKey::from_bytes(&statement.key.to_bytes()).unwrap();
    key.verify(&statement.digest(), &statement.context, signature)
}

#[test]
fn keys_equal_the_references() {
    assert_eq!(Set::ALL.len(), SETS.len());
    for set in &SETS {
        let (key, encoding) =
            (SecretKey::new(set, &[3; 32]), SigningKey::encode(Set::named(set.name).unwrap(), &[3; 32]));
        assert_eq!(*encoding, key.to_bytes(), "{}", set.name);
        assert_eq!(
            SigningKey::from_bytes(&encoding).unwrap().public_key(),
            key.public.to_bytes(),
            "{}",
            set.name
        );
    }
}

/// The API tests compare the shipped module's signatures in every set.
#[test]
fn a_signature_equals_the_references() {
    let key = SecretKey::new(&FAST_1, &[4; 32]);
    let statement = Statement::example(&key.public);
    let signature = sign(&key, &statement, &[5; 32]);
    assert!(signature == reference::sign(&key, &statement, &[5; 32]));
    assert!(verify(&statement, &signature) && reference::verify(&statement, &signature));
}

/// −log₂ of the draft's ε(N, M, τ). A cheater spoils c preprocessings, which must all be run online, and guesses the
/// hidden party in the other τ − c: `C(M − c, M − τ) / C(M, M − τ) / N^(τ − c)`.
fn soundness_bits(parties: usize, instances: usize, tau: usize) -> f64 {
    let log_choose =
        |n: usize, k: usize| (0..k).map(|i| ((n - i) as f64 / (k - i) as f64).log2()).sum::<f64>();
    let checked = instances - tau;
    (checked..=instances)
        .map(|k| {
            log_choose(instances, checked) - log_choose(k, checked)
                + (k - checked) as f64 * (parties as f64).log2()
        })
        .fold(f64::INFINITY, f64::min)
}

#[test]
fn every_set_is_sound_at_its_level_with_no_online_instance_to_spare() {
    // One of two instances is run online, between two parties: either way of cheating works half the time.
    assert_eq!(soundness_bits(2, 2, 1), 1.0);
    for set in Set::ALL {
        let (params, level) = (set.params, set.params.level.bits() as f64);
        let bits = |tau| soundness_bits(1 << params.depth, params.instances, tau);
        assert!(
            bits(params.online_instances) >= level,
            "{} has {} bits",
            set.name(),
            bits(params.online_instances)
        );
        assert!(bits(params.online_instances - 1) < level, "{} could be shorter", set.name());
    }
}

/// Two proofs on one tree give the key away.
#[test]
fn a_stuck_random_source_gives_each_statement_its_own_tree() {
    let [key, other] = [1, 2].map(|seed| SecretKey::new(&FAST_1, &[seed; 32]));
    let (first, stuck) = (Statement::example(&key.public), [0; 32]);
    let cases = [
        ("the first", &key, first.clone(), stuck),
        ("another message", &key, Statement { message: vec![], ..first.clone() }, stuck),
        ("another context", &key, Statement { context: vec![], ..first.clone() }, stuck),
        ("another key", &other, Statement::example(&other.public), stuck),
        ("other randomness", &key, first, [1; 32]),
    ];
    let mut seen = BTreeSet::new();
    for (name, key, statement, randomness) in cases {
        let signature = sign(key, &statement, &randomness);
        let salt = &signature[HEADER_BYTES..][..32];
        assert!(seen.insert(salt.to_vec()), "{name} repeats a salt");

        // No signature shows its root, but only the true one grows the opened seeds.
        let [root, _] = reference::hedge(key, &statement, &randomness);
        let tree = SeedTree::grow(&FAST_1.shape(), salt, [(1, &root[..])]);
        let seed = &signature[FAST_1.room_start()..][..16];
        assert!(
            (2..FAST_1.instances * FAST_1.parties).any(|node| tree.seed(node) == seed),
            "{name} has another root"
        );
        assert!(seen.insert(root), "{name} repeats a root");
    }
}

#[test]
#[cfg_attr(
    target_arch = "wasm32",
    ignore = "slow, and the API tests give the shipped module the same forgeries"
)]
fn every_forgery_is_refused_and_would_pass_without_its_defence() {
    for Cheat { name, statement, signature, verdict } in cheating::cheats() {
        assert_eq!(verify(&statement, &signature), verdict == Verdict::Unseen, "{name}");
        match verdict {
            Verdict::Exploits(flaw) => assert!(
                reference::verify_with_flaw(&statement, &signature, flaw),
                "{name} does not exploit {flaw:?}"
            ),
            _ => assert_eq!(
                reference::verify(&statement, &signature),
                verdict == Verdict::Unseen,
                "the reference, on {name}"
            ),
        }
    }
}
