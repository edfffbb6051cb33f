//! Provers that deviate, under each backend, on one random circuit.

use super::{Bristol, FAST, Gate, Part, Statement};
use crate::bits;
use crate::flaw::Flaw;
use crate::format::{HEADER_BYTES, Kind};
use crate::rng::Rng;
use crate::zkbpp::cheating::{self, Cheater};

/// Two whole runs of 128 and part of a third, which ends inside a byte.
const AND_GATES: usize = 261;
/// One whole run and part of a second.
const OUTPUT_WIRES: usize = 136;
const RANDOMNESS: &[u8] = &[4; 32];

/// A proof, and what should become of it.
pub struct Case {
    /// The deviation.
    pub name: String,
    /// What the verifier is told.
    pub statement: Statement,
    /// The bytes.
    pub proof: Vec<u8>,
    /// Whether a sound verifier accepts it.
    pub is_valid: bool,
}

/// A false witness for the VOLE backend.
pub struct Lie {
    /// The deviation.
    pub name: String,
    /// What the verifier is told.
    pub statement: Statement,
    /// What is committed.
    pub witness: Vec<u8>,
    /// The condition that it fails, if there is only one.
    pub breaks: Option<Part>,
}

/// The true statement that every cheat starts from, and its secret wires. No gate reads its last input.
pub fn honest() -> (Statement, Vec<bool>) {
    let mut rng = Rng::new(1);
    let mut circuit = Bristol::random(&mut rng, &[13, 9, 30], &[5, OUTPUT_WIRES - 5], AND_GATES);
    let shift = |wire: &mut usize| *wire += usize::from(*wire >= 13 + 9 + 30);
    for gate in &mut circuit.gates {
        match gate {
            Gate::Xor(a, b) | Gate::And(a, b) => [a, b].into_iter().for_each(shift),
            Gate::Inv(a) | Gate::Eqw(a) => shift(a),
            Gate::Mand(pairs) => pairs.as_flattened_mut().iter_mut().for_each(shift),
            Gate::Eq(_) => (),
        }
    }
    circuit.input_widths.push(1);
    let (mut statement, secrets) = Statement::random(&mut rng, circuit, &[true, false, true, false]);
    // As a zero it looks like padding, among the public wires or the secret ones.
    statement.inputs[3] = Some(vec![false]);
    (statement, secrets.concat())
}

/// Every false witness.
pub fn lies() -> Vec<Lie> {
    let (honest, secret) = honest();
    let mut lies = Vec::new();
    // Pairs would cancel if gates in a run, or the runs, shared a weight.
    for gates in [&[0][..], &[127], &[128], &[AND_GATES - 1], &[5, 6], &[5, 133]] {
        let (witness, output) = honest.witness(&secret, gates);
        let (name, breaks) =
            (format!("a lie at AND gates {gates:?}"), (gates.len() == 1).then(|| Part::Gate(gates[0])));
        lies.push(Lie { name, statement: Statement { output, ..honest.clone() }, witness, breaks });
    }
    for wire in [0, 127, OUTPUT_WIRES - 1] {
        let (mut statement, witness) = (honest.clone(), honest.witness(&secret, &[]).0);
        statement.output[wire] ^= true;
        lies.push(Lie {
            name: format!("a false output wire {wire}"),
            statement,
            witness,
            breaks: Some(Part::Output(wire)),
        });
    }
    let (witness, output) = honest.witness(&secret, &Vec::from_iter(0..AND_GATES));
    let statement = Statement { output, ..honest.clone() };
    let name = "a lie at every AND gate".into();
    lies.push(Lie { name, statement: statement.clone(), witness, breaks: Some(Part::Gates) });
    let (name, witness) = ("true gates and another output".into(), honest.witness(&secret, &[]).0);
    lies.push(Lie { name, statement, witness, breaks: Some(Part::Outputs) });
    lies
}

/// The cases for the VOLE backend. A liar proves only the conditions that it meets.
pub fn with_vole() -> Vec<Case> {
    let (honest, secret) = honest();
    let witness = honest.witness(&secret, &[]).0;
    let proof = honest.prove_with_vole(FAST, &witness, None, RANDOMNESS);
    // The transcript takes the header as it was sent, so only the verifier's comparison refuses these.
    let mislabelled = [("version", 0), ("kind", 1)].map(|(field, byte)| {
        let mut header = proof[..HEADER_BYTES].to_vec();
        header[byte] += 1;
        Case {
            name: format!("a header of another {field}, hashed as it is"),
            statement: honest.clone(),
            proof: honest.prove_under(header, FAST.shape, &witness, None, RANDOMNESS),
            is_valid: false,
        }
    });
    let forge = |Lie { name, statement, witness, breaks }| Case {
        name,
        proof: statement.prove_with_vole(FAST, &witness, breaks, RANDOMNESS),
        statement,
        is_valid: false,
    };
    let prove = |statement: &Statement| statement.prove_with_vole(FAST, &witness, None, RANDOMNESS);
    let unbound = Statement { flaw: Flaw::Unbound("outputs"), ..honest.clone() };
    let late = Case {
        name: "a false output chosen after the challenge".into(),
        statement: Statement { output: unbound.late_output(FAST, &witness, RANDOMNESS), ..honest.clone() },
        proof: prove(&unbound),
        is_valid: false,
    };
    let mut cases: Vec<Case> = lies().into_iter().map(forge).collect();
    cases.extend(replays(&honest, &proof).into_iter().chain(mislabelled).chain([late]));
    cases.extend(MOVES.iter().chain([&ANOTHER_CIRCUIT]).map(|each| each.unbound(&honest, prove)));
    cases
}

/// The deviations of ZKB++ itself, with no header.
pub fn zkbpp_cheats(honest: &Statement, secret: &[bool]) -> Vec<cheating::Case> {
    let cheater = Cheater::new(&honest.for_zkbpp(), &bits::pack(secret));
    let groups = [
        cheater.false_outputs(),
        cheater.single_lies(),
        cheater.false_commitments(),
        cheater.paddings(),
        cheater.spellings(),
    ];
    groups.into_iter().flatten().collect()
}

/// The cases for a ZKB++ backend.
pub fn with_zkbpp(is_unruh: bool) -> Vec<Case> {
    let (honest, secret) = honest();
    let honest = Statement { is_unruh, ..honest };
    let wrap = |cheating::Case { name, output, proof, is_valid, .. }| {
        let statement = Statement { output: bits::unpack(&output), ..honest.clone() };
        Case { name, statement, proof: [honest.zkbpp_header(), proof].concat(), is_valid }
    };
    let prove = |statement: &Statement| statement.prove_with_zkbpp(&secret, RANDOMNESS);
    let replays = replays(&honest, &prove(&honest));
    // The backends share the statement's transcript, so here it is left out whole.
    let unbound = Move { omit: |statement| statement.flaw = Flaw::Unbound("statement"), ..MOVES[0] };
    zkbpp_cheats(&honest, &secret)
        .into_iter()
        .map(wrap)
        .chain(replays)
        .chain([unbound.unbound(&honest, prove)])
        .collect()
}

/// A change to a statement that leaves it as true, so that only the transcript tells the two apart.
struct Move {
    name: &'static str,
    change: fn(&mut Statement),
    /// Leaves out of the transcript the field that does.
    omit: fn(&mut Statement),
}

const MOVES: [Move; 5] = [
    Move {
        name: "another context",
        change: |statement| statement.context.push(0),
        omit: |statement| statement.flaw = Flaw::Unbound("context"),
    },
    Move {
        name: "another value of an unused input",
        change: |statement| statement.inputs[3] = Some(vec![true]),
        omit: |statement| statement.flaw = Flaw::Unbound("public inputs"),
    },
    Move {
        name: "an unused input called secret",
        change: |statement| statement.inputs[3] = None,
        omit: |statement| statement.flaw = Flaw::Unbound("secret inputs"),
    },
    Move {
        name: "the same output wires, split elsewhere",
        change: |statement| statement.circuit.output_widths.reverse(),
        omit: |statement| statement.id_flaw = Flaw::Unbound("output widths"),
    },
    Move {
        name: "the same function, with the inputs of one XOR exchanged",
        change: |statement| {
            let gate =
                statement.circuit.gates.iter_mut().find(|gate| matches!(gate, Gate::Xor(a, b) if a != b));
            let Some(Gate::Xor(a, b)) = gate else { panic!("the circuit has no such gate") };
            std::mem::swap(a, b);
        },
        omit: |statement| statement.id_flaw = Flaw::Unbound("gates"),
    },
];

const ANOTHER_CIRCUIT: Move =
    Move { name: "another circuit", omit: |statement| statement.flaw = Flaw::Unbound("circuit"), ..MOVES[4] };

impl Move {
    /// A `proof` of the `honest` statement, offered for the changed one.
    fn replay(&self, honest: &Statement, proof: Vec<u8>) -> Case {
        let mut statement = honest.clone();
        (self.change)(&mut statement);
        Case { name: self.name.into(), statement, proof, is_valid: false }
    }

    /// The same, with the proof that a verifier without the field would take for both.
    fn unbound(&self, honest: &Statement, prove: impl Fn(&Statement) -> Vec<u8>) -> Case {
        let mut flawed = honest.clone();
        (self.omit)(&mut flawed);
        Case { name: format!("{}, unbound", self.name), ..self.replay(honest, prove(&flawed)) }
    }
}

/// A true proof, and then the same for other statements and in other encodings.
fn replays(honest: &Statement, proof: &[u8]) -> Vec<Case> {
    let respelled = |name: &str, change: fn(&mut Vec<u8>)| {
        let mut proof = proof.to_vec();
        change(&mut proof);
        Case { name: name.into(), statement: honest.clone(), proof, is_valid: false }
    };
    let mut cases = vec![
        Case { is_valid: true, ..respelled("no deviation", |_| ()) },
        respelled("the header of a later version", |proof| proof[0] += 1),
        respelled("the header of a preimage's proof", |proof| proof[1] = Kind::PreimageProof as u8),
        respelled("the header of the short profile", |proof| proof[2] = 81),
        respelled("a zero after the end", |proof| proof.push(0)),
    ];
    cases.extend(MOVES.iter().map(|each| each.replay(honest, proof.to_vec())));
    cases
}
