//! Both parties of a two-party PRF: their opening, any preprocessing, and a call.

use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::blocks::machine::Machine;
use pqveil_schemes::mpc::{KeyShare, Prf, Protocol, Session};

use crate::marks::{publish, secret, unmarked};
use crate::parties;

fn both(start: impl Fn(usize) -> Machine) -> [Vec<u8>; 2] {
    parties::run([0, 1].map(start), unmarked).map(|end| end.result)
}

pub fn run(protocol: &str) {
    let protocol = *Protocol::named(protocol).unwrap();
    let prf = Prf::new(protocol, protocol.is_circulant().then_some([131, 50])).unwrap();
    let stored: Vec<_> =
        (0..if protocol.is_oprf() { 1 } else { 2 }).map(|_| KeyShare::encode(prf, &secret())).collect();
    let key = |party: usize| stored.get(party).map(|bytes| KeyShare::from_bytes(bytes).unwrap());
    let sessions = both(|party| Session::open(prf, party as u8, key(party), &secret()).unwrap());
    let session = |party: usize| Session::restore(&sessions[party]);

    let correlations = match protocol.is_circulant() {
        true => both(|party| session(party).preprocess(0, 1, &secret())),
        false => Default::default(),
    };
    let input = prf.hash_input(&secret::<32>());
    let shares = prf.inputs().split(&input, &secret()).unwrap();
    let inputs: [&[u8]; 2] = if protocol.is_oprf() { [&[], &input] } else { [&shares[0], &shares[1]] };
    let [first, second] =
        both(|party| session(party).evaluate(1, 1, inputs[party], &correlations[party], &secret()));

    let output =
        if protocol.is_oprf() { second } else { prf.outputs().add(&first, &second).unwrap().to_vec() };
    let keys: Vec<KeyShare> = (0..2).filter_map(key).collect();
    assert_eq!(publish(&output), publish(&prf.evaluate(&keys, &input).unwrap()));
}
