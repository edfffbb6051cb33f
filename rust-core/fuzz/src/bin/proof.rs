//! Proofs of a preimage and of a circuit's inputs.
#![no_main]

use pqveil_fuzz::{CONTEXT, Parser, SEED, shared};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::circuit::{self, Backend, Program};
use pqveil_schemes::preimage::{self, Hash, Profile};

pqveil_fuzz::target!(parsers);

/// Three gates, whose bits leave padding in a proof's last bytes.
const CIRCUIT: &[u8] = b"3 7\n2 2 2\n1 1\n2 1 0 2 4 AND\n2 1 1 3 5 XOR\n2 1 4 5 6 AND\n";

fn parsers() -> Vec<Parser> {
    vec![preimage("shake256"), preimage("rainhash"), circuit("vole"), circuit("zkbpp"), circuit("unruh")]
}

fn preimage(hash: &str) -> Parser {
    let (hash, preimage) = (Hash::named(hash).unwrap(), [1; 64]);
    let digest = shared(hash.digest(&preimage, None).unwrap());
    let statement = preimage::Statement::new(hash, digest, preimage.len()).unwrap();
    let proof = statement.prove(&preimage, Profile::named("fast").unwrap(), CONTEXT, SEED).unwrap();
    Parser::only("proof of a preimage", &proof, move |proof| statement.verify(proof, Profile::ALL, CONTEXT))
}

fn circuit(backend: &str) -> Parser {
    let program = Program::new(shared(circuit::compile(CIRCUIT).unwrap()));
    let (secret, public) = (&[3][..], &[1][..]);
    let outputs = program.evaluate(&[secret, public]).unwrap();
    let statement = circuit::Statement::new(program, &[1, 0], &[public], &[&outputs[0]]).unwrap();
    let backend = Backend::matching(Some(backend), None).unwrap()[0];
    let proof = statement.prove(&[secret], backend, CONTEXT, SEED).unwrap();
    let every_backend = Backend::matching(None, None).unwrap();
    Parser::only("proof about a circuit", &proof, move |proof| {
        statement.verify(proof, &every_backend, CONTEXT)
    })
}
