//! What a holder's secrets, its h and its counters depend on.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::bits;
use pqveil_reference::blind::{Holder, MAYO1_FAST, RAND_BYTES, Showing};
use pqveil_reference::flaw::Flaw;
use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::grinding::Grinder;
use pqveil_reference::mayo::PublicMap;
use pqveil_reference::opening;
use pqveil_reference::vole::{Proof, Prover};
use pqveil_schemes::Code;
use pqveil_schemes::blind::{self, HolderState};
use pqveil_schemes::blocks::format::Kind;

use crate::blind_support::Issuer;

fn proof(showing: &Showing) -> Proof {
    Proof::from_bytes(&MAYO1_FAST.proof, &showing.token[HEADER_BYTES + RAND_BYTES..]).unwrap()
}

/// `rand`, the salt, the corrections, which stand for the tree, and the seed of the holder's public key.
fn derived(showing: &Showing) -> [Vec<u8>; 4] {
    let scheme = MAYO1_FAST.holder_key();
    let holder_key = showing.token.len() - scheme.signature_bytes() - PublicMap::key_bytes(&scheme);
    let Proof { salt, corrections, .. } = proof(showing);
    [
        showing.token[HEADER_BYTES..][..RAND_BYTES].to_vec(),
        salt,
        corrections.concat(),
        showing.token[holder_key..][..16].to_vec(),
    ]
}

#[test]
fn the_first_half_depends_on_the_seed_the_key_and_the_message() {
    let (issuer, other_issuer) = (Issuer::fast(1), Issuer::fast(2));
    let show = |issuer: &Issuer, seed, message| derived(&issuer.show(issuer.credential(seed, message), b""));
    let base = show(&issuer, 1, b"a");
    assert_ne!(base[0], base[1], "rand is the salt");
    let others = [
        ("seed", show(&issuer, 2, b"a")),
        ("key", show(&other_issuer, 1, b"a")),
        ("message", show(&issuer, 1, b"b")),
    ];
    for (input, other) in others {
        assert!(base.iter().zip(&other).all(|(a, b)| a != b), "a secret ignores the {input}");
    }
}

#[test]
fn the_first_half_and_the_serial_ignore_the_context_and_the_preimage() {
    let issuer = Issuer::fast(1);
    let (base, mut misled) = (issuer.show(issuer.credential(1, b"a"), b"here"), issuer.pending(1, b"a"));
    let another =
        issuer.reference.another_preimage(&Holder::new(&issuer.reference.public, &[1; 32], b"a").target());
    blind::finalize(&issuer.public, &mut misled, &issuer.reference.response(&another)).unwrap();
    for other in [issuer.show(issuer.credential(1, b"a"), b"there"), issuer.show(misled, b"here")] {
        assert!(base.token != other.token);
        assert!(derived(&base) == derived(&other));
        assert_eq!(issuer.serial(&base).unwrap(), issuer.serial(&other).unwrap());
    }
}

#[test]
fn h_and_the_serial_hash_every_part_of_the_first_half() {
    let issuer = Issuer::fast(1);
    let key = &issuer.reference.public;
    let credential = issuer.credential(1, b"a");
    let request = credential.request(&issuer.public);
    let serial = issuer.serial(&issuer.show(credential, b"")).unwrap();
    let honest = Holder::new(key, &[1; 32], b"a");
    // Every flaw leaves r alone, so the requests differ exactly if h does.
    let agrees = |flaw| {
        let holder = honest.deviating(flaw, Prover::commit);
        (key.request(&holder.target()) == request, holder.serial == serial)
    };
    for label in [
        "key",
        "kind",
        "holder key",
        "message",
        "rand digest",
        "salt",
        "tree",
        "corrections",
        "u hash",
        "v hash",
    ] {
        assert_eq!(agrees(Flaw::Unbound(label)), (false, false), "the {label} is not hashed");
    }
    assert_eq!(agrees(Flaw::None), (true, true));
}

#[test]
fn both_counters_are_the_smallest_that_work() {
    let issuer = Issuer::fast_tracing(1);
    let (key, params) = (&issuer.reference.public, MAYO1_FAST.proof);
    let holder = Holder::new(key, &[1; 32], b"a");
    let witness = key.witness(&issuer.preimage(&holder.target()));
    // The fast path tries counters in pairs, so both places in a pair must come up.
    let mut parities = [[false; 2]; 2];
    for context in 0..8 {
        let proof = proof(&issuer.show(issuer.credential(1, b"a"), &[context]));
        let first = Grinder::for_zeros(&holder.before_grinding(&witness, &[context]).prover.transcript);
        let last =
            opening::grinder(&params.shape, &holder.before_opening(&witness, &[context]).prover.transcript);
        let smallest = [
            first.first(|attempt| attempt.zero_bits >= params.relation_zero_bits).counter,
            last.first(|attempt| opening::is_usable(&params.shape, attempt)).counter,
        ];
        assert_eq!([proof.relation_counter, proof.opening.counter], smallest);
        (0..2).for_each(|i| parities[i][smallest[i] as usize % 2] = true);
    }
    assert_eq!(parities, [[true; 2]; 2]);
}

#[test]
fn a_stored_credential_with_a_good_checksum_and_a_false_statement_is_never_shown() {
    let issuer = Issuer::fast(1);
    let mut holder = Holder::new(&issuer.reference.public, &[1; 32], b"a");
    let s = issuer.preimage(&holder.target());
    let load = |bytes: Vec<u8>| HolderState::from_bytes(&issuer.public, Kind::Credential, &bytes);

    let mut wrong = s.clone();
    bits::flip(&mut wrong, 0);
    assert_eq!(load(holder.stored(&wrong, None)).err().map(|error| error.code), Some(Code::Malformed));

    // The preimage answers the stored target, but the seed commits to another.
    holder.seed = [2; 32];
    let mut state = load(holder.stored(&s, None)).unwrap();
    assert_eq!(
        blind::show(&issuer.public, &mut state, b"", &[0; 32]).err().map(|error| error.code),
        Some(Code::Malformed)
    );
}
