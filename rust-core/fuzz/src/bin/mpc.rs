//! Two-party PRFs: key shares, and the messages of an opening, of preprocessing and of a call.
#![no_main]

use pqveil_fuzz::machines::{View, record};
use pqveil_fuzz::{Parser, SEED, accepted, keys, shared};
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::machine::Machine;
use pqveil_schemes::mpc::{KeyShare, Prf, Protocol, Session};

pqveil_fuzz::target!(parsers);

fn parsers() -> Vec<Parser> {
    // A size that leaves padding bits in the circulant protocols' messages.
    let prf =
        |protocol: &&Protocol| Prf::new(**protocol, protocol.is_circulant().then_some([131, 50])).unwrap();
    let prfs: Vec<Prf> = Protocol::ALL.iter().map(prf).collect();
    let shares: Vec<_> = prfs.iter().map(|&prf| KeyShare::encode(prf, SEED).to_vec()).collect();
    let mut parsers = Vec::from(keys::secret::<Protocol>(Kind::MpcKey, &shares, |bytes| {
        let prf = accepted(KeyShare::from_bytes(bytes))?.prf;
        assert!(Prf::decode(&prf.encode()) == Some(prf));
        Some(())
    }));
    prfs.into_iter().for_each(|prf| add_protocol(&mut parsers, prf));
    parsers
}

fn add_protocol(parsers: &mut Vec<Parser>, prf: Prf) {
    let is_oprf = prf.protocol.is_oprf();
    let randomness = |phase: u8, party: usize| [2 * phase + party as u8; 32];
    let sessions = add_phase(parsers, "an opening", move |party| {
        let key = KeyShare::from_bytes(&KeyShare::encode(prf, &randomness(0, party))).unwrap();
        Session::open(prf, party as u8, (party == 0 || !is_oprf).then_some(key), &randomness(1, party))
            .unwrap()
    });
    let session = |party: usize| Session::restore(&sessions[party]);
    let correlations = if prf.protocol.is_circulant() {
        add_phase(parsers, "preprocessing", move |party| {
            session(party).preprocess(0, 1, &randomness(2, party))
        })
    } else {
        shared(Default::default())
    };
    let input = prf.hash_input(b"input");
    let shares = prf.inputs().split(&input, SEED).unwrap().map(|share| share.to_vec());
    let inputs = if is_oprf { [Vec::new(), input.to_vec()] } else { shares };
    add_phase(parsers, "a call", move |party| {
        session(party).evaluate(1, 1, &inputs[party], &correlations[party], &randomness(3, party))
    });
}

/// Adds each party's parser of a phase, and gives their honest results.
fn add_phase(
    parsers: &mut Vec<Parser>,
    name: &str,
    start: impl Fn(usize) -> Machine + 'static,
) -> &'static [Vec<u8>; 2] {
    let start = shared(start);
    let views: [View; 2] = record(start);
    for (party, view) in views.iter().enumerate() {
        // These protocols trust the peer, which can change a result but must not change its length.
        let length = view.result.len();
        parsers.push(view.parser(name, move || start(party), move |result| assert_eq!(result.len(), length)));
    }
    shared(views.map(|view| view.result))
}
