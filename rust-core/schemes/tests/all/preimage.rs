//! Proofs of preimages against the reference. The API tests give its forged proofs to the shipped module.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::bits;
use pqveil_reference::circuit::Hash;
use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::preimage::{self as plain, cheats};
use pqveil_reference::rng::Rng;
use pqveil_reference::transcript::Transcript;
use pqveil_reference::vole::{Proof, lift};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::preimage::{self, Profile, Statement};

const RANDOMNESS: [u8; 32] = [9; 32];

fn fast_proof(plain: &plain::Statement, preimage: &[u8]) -> Vec<u8> {
    let hash = if plain.hash == Hash::Shake { preimage::Hash::Shake256 } else { preimage::Hash::Rain };
    let statement = Statement::new(hash, &plain.digest, preimage.len()).unwrap();
    statement.prove(preimage, Profile::named("fast").unwrap(), &plain.context, &RANDOMNESS).unwrap()
}

#[test]
fn proofs_match() {
    for (hash, length, digest_bytes) in [(Hash::Shake, 136, 136), (Hash::Rain, 64, 64)] {
        let preimage = Rng::new(1).bytes(length);
        let (statement, witness) = plain::Statement::about(hash, &preimage, digest_bytes);
        assert!(
            fast_proof(&statement, &preimage) == statement.prove(&witness, None, &RANDOMNESS),
            "{hash:?}"
        );
    }
}

#[test]
fn each_sent_coefficient_of_degree_16_has_mask_rows_of_its_own() {
    let (statement, witness) = plain::Statement::about(Hash::Shake, b"a secret", 32);
    let prover = statement.prover(&witness, &RANDOMNESS);
    let unmasked = prover.interpolate(|keys| statement.relation(&prover.transcript, None, keys));
    let sent = |flipped_row: Option<usize>| {
        let mut prover = prover.clone();
        flipped_row.inspect(|row| bits::flip(&mut prover.u, 8 * witness.len() + row));
        prover.send_coefficients(&unmasked);
        prover.proof.coefficients
    };
    let real =
        Proof::from_bytes(&prover.params, &fast_proof(&statement, b"a secret")[HEADER_BYTES..]).unwrap();
    assert_eq!(real.coefficients, sent(None));
    for mask in 0..15 {
        assert_ne!(real.coefficients[mask], unmasked[mask + 1]);
        for bit in [0, 77, 127] {
            let mut expected = real.coefficients.clone();
            expected[mask] ^= 1 << bit;
            assert_eq!(sent(Some(128 * mask + bit)), expected);
        }
    }
}

#[test]
fn each_cheat_breaks_only_the_constraints_that_it_names() {
    for (name, statement, witness, breaks) in [Hash::Shake, Hash::Rain].into_iter().flat_map(cheats) {
        let holds =
            |omitted| statement.relation(&Transcript::new(128, "test"), omitted, &lift(&witness)) == 0;
        assert!(!holds(None) && holds(Some(breaks)), "{name}, under {:?}", statement.hash);
    }
}
