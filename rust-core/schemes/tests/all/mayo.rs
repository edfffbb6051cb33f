use pqveil_primitives::symmetric::Sponge;
use pqveil_reference::kat::{self, Drbg, Entry};
use pqveil_reference::rng::Rng;
use pqveil_reference::{gf16, mayo as plain};
use pqveil_schemes::blocks::trapdoor::{MAYO1, MAYO2, MAYO3, MAYO5, Params, PublicMap, Trapdoor, standard};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// Our row for a set that only the tests use.
fn row(set: plain::Params) -> &'static Params {
    let exponents = (0..set.k * set.k).map(|at| set.exponent(at / set.k, at % set.k) as u8).collect();
    Box::leak(Box::new(
        Params {
            n: set.n,
            m: set.m,
            o: set.o,
            k: set.k,
            seed_bytes: set.salt_bytes,
            digest_bytes: set.digest_bytes,
            f_tail: set.f_tail,
            exponents: Vec::leak(exponents),
            has_linear_term: set.linear_term,
            ..MAYO1
        }
        .sealed(),
    ))
}

fn digest(params: &Params, message: &[u8]) -> Vec<u8> {
    Sponge::shake256().absorb(message).bytes(params.digest_bytes)
}

fn answer(params: &'static Params, entry: &Entry) -> String {
    let mut drbg = Drbg::new(&entry.seed);
    let seed = drbg.bytes(params.seed_bytes);
    let trapdoor = Trapdoor::from_seed(params, &seed);
    let signature = standard::sign_digest(
        &trapdoor,
        &seed,
        &digest(params, &entry.message),
        &drbg.bytes(params.seed_bytes),
    )
    .unwrap();
    let map = PublicMap::expand(params, trapdoor.public_key());
    assert!(standard::verify_digest(&map, &digest(params, &entry.message), &signature));
    assert!(!standard::verify_digest(&map, &digest(params, b"another"), &signature));
    kat::format_entry(entry, trapdoor.public_key(), &seed, &[&signature[..], &entry.message].concat())
}

/// The first three entries, after comparing them with the vector file if there is one.
fn answers(params: &'static Params, round: u8, set: u8) -> Vec<String> {
    let answers: Vec<String> = kat::entries(3).iter().map(|entry| answer(params, entry)).collect();
    let path = format!("mayo-round{round}/PQCsignKAT_{}_MAYO_{set}.rsp", params.seed_bytes);
    if let Some(text) = kat::read_vectors(&path) {
        assert_eq!(kat::parse(&answers.join("\n")), kat::parse(&text), "{path}");
    }
    answers
}

#[test]
fn round_3_matches_the_vectors_and_the_official_digests() {
    let sets = [(&MAYO1, 1), (&MAYO2, 2), (&MAYO3, 3), (&MAYO5, 5)];
    for ((params, set), (name, digest)) in sets.into_iter().zip(kat::OFFICIAL_MAYO_DIGESTS) {
        assert_eq!(kat::sha256_hex(answers(params, 3, set)[0].as_bytes()), digest, "{name}");
    }
}

#[test]
fn round_2_matches_the_official_vectors() {
    for (params, set, digest) in [
        (plain::ROUND2_MAYO1, 1, "c5bfc9d72fc6723632248b326cac854bd64127f9a46ce24481797d2ef1777daa"),
        (plain::ROUND2_MAYO3, 3, "f8cb5af7177a1a21a79dab4e2296196e6f152b68938824615ce9cd9e96baa3fb"),
        (plain::ROUND2_MAYO5, 5, "991a7ea5be2919c08ab4a606cb237ab6e57b476fc14fa437a26679b2d5b0066f"),
    ] {
        assert_eq!(kat::sha256_hex(answers(row(params), 2, set).concat().as_bytes()), digest);
    }
}

#[test]
fn a_second_attempt_matches_the_reference() {
    let seed = [0; 24];
    for (params, set, message) in [(&MAYO1, plain::MAYO1, "12"), (&MAYO2, plain::MAYO2, "7")] {
        let (expected, attempts) = plain::sign_counting_attempts(&set, &seed, message.as_bytes(), &seed);
        assert_eq!(attempts, 2);
        assert_eq!(
            standard::sign_digest(
                &Trapdoor::from_seed(params, &seed),
                &seed,
                &digest(params, message.as_bytes()),
                &seed
            )
            .unwrap(),
            expected
        );
    }
}

#[test]
fn the_value_and_the_quotient_match_the_reference() {
    let mut rng = Rng::new(1);
    for (params, set) in [(&MAYO1, plain::MAYO1), (&MAYO2, plain::MAYO2)] {
        let key = rng.bytes(params.public_key_bytes());
        let (ours, theirs) = (PublicMap::expand(params, &key), plain::PublicMap::expand(&set, &key));
        for s in [rng.nibbles(params.k * params.n), vec![15; params.k * params.n]] {
            let image = ours.evaluate(&gf16::pack(&s));
            assert_eq!(*image.value, gf16::pack(&theirs.whipped(&s)));
            assert_eq!(*image.quotient, gf16::pack(&theirs.whipped_unreduced(&s)[params.m..]));
        }
    }
}

#[test]
fn sampled_preimages_hit_their_targets() {
    let mut rng = Rng::new(2);
    let trapdoor = Trapdoor::from_seed(&MAYO1, &rng.bytes(24));
    for target in (0..30).map(|_| rng.bytes(40)).chain([vec![0; 40]]) {
        let preimage = trapdoor.sample_preimage(&target, |attempt| {
            let mut coins = Sponge::shake256();
            coins.absorb(&target).absorb(&[attempt]);
            coins
        });
        assert_eq!(*trapdoor.map().evaluate(&preimage).value, target);
    }
}
