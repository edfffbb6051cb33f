//! Provers that deviate in one way each, for any circuit.
//!
//! A deviation in one repetition comes with a control: the same deviation under a challenge that cannot see it,
//! which every verifier must accept. So the forgery is refused for that deviation and for nothing else.

use super::{Prover, Statement, View, Wire, encode_challenge, share_of, wires};
use crate::bits::xor;
use crate::flaw::{Check, Flaw};
use crate::rng::Rng;

/// A proof, and what should become of it.
pub struct Case {
    /// The deviation.
    pub name: String,
    /// The output that the verifier is told.
    pub output: Vec<u8>,
    /// The bytes.
    pub proof: Vec<u8>,
    /// Whether a sound verifier accepts it.
    pub is_valid: bool,
    /// A flaw that lets a forgery through, where the defence is one explicit check.
    pub exploits: Option<Flaw>,
}

/// An honest prover, from which every cheat starts.
pub struct Cheater<'a> {
    honest: Prover<'a>,
    input: Vec<u8>,
    coins: Vec<u8>,
}

impl<'a> Cheater<'a> {
    /// `input` satisfies `statement`.
    pub fn new(statement: &Statement<'a>, input: &[u8]) -> Self {
        let coins = Rng::new(7).bytes(statement.params.coin_bytes());
        Self { honest: Prover::new(statement, input, &coins), input: input.to_vec(), coins }
    }

    /// The proof with no deviation.
    pub fn honest(&self) -> Case {
        self.case("no deviation", self.honest.finish(), true)
    }

    /// Proofs whose challenge leaves something out. The statement must have a message.
    pub fn unbound(&self) -> Vec<Case> {
        let without = |label, name: &str, change: &dyn Fn(&mut Prover)| {
            let mut prover = Prover { flaw: Flaw::Unbound(label), ..self.honest.clone() };
            change(&mut prover);
            Case { exploits: Some(prover.flaw), ..self.case(name, prover.finish(), false) }
        };
        let wrong = Prover::new(&self.honest.statement, &flipped(&self.input, 0), &self.coins);
        vec![
            without("outputs", "a wrong input, with the outputs unbound", &|prover| {
                prover.views = wrong.views.clone()
            }),
            without("commitments", "commitments to nothing, unbound", &|prover| {
                prover.views.as_flattened_mut().iter_mut().for_each(|view| view.commitment.fill(0));
            }),
            without("message", "another message, unbound", &|prover| prover.statement.message.push(0)),
        ]
    }

    /// Proofs of outputs that the input does not give. The last AND gate must affect the output.
    pub fn false_outputs(&self) -> Vec<Case> {
        let statement = &self.honest.statement;
        let mut cases = Vec::new();
        let mut claim = |name: String, mut prover: Prover, output: Vec<u8>| {
            assert_ne!(output, statement.output, "{name} changes nothing");
            prover.statement.output = output.clone();
            cases.push(Case { output, ..self.case(&name, prover.finish(), false) });
        };
        for bit in [0, 8 * statement.output.len() - 1] {
            let output = flipped(&statement.output, bit);
            claim(format!("true views and a false output bit {bit}"), self.honest.clone(), output);
        }
        for party in 0..3 {
            let prover = self.lying(|_| party);
            let output = sum_of_outputs(&prover.views[0]);
            claim(format!("party {party} always lying at one AND gate"), prover, output);

            let mut prover = self.honest.clone();
            for views in &mut prover.views {
                views[party].output = flipped(&views[party].output, 0);
                statement.commit(&mut views[party], party);
            }
            claim(
                format!("party {party} always lying about its output"),
                prover,
                flipped(&statement.output, 0),
            );
        }

        // The simulator: it chooses the challenge first, and lies where that will not look.
        let chosen = self.honest.challenge();
        let prover = self.lying(|repetition| (chosen[repetition] + 1) % 3);
        let forgery = self.exploit(
            "a false output under a chosen challenge",
            prover.answer(&chosen),
            &[Check::Challenge],
        );
        cases.push(Case { output: sum_of_outputs(&prover.views[0]), ..forgery });
        cases
    }

    /// In one repetition, two parties lie at one AND gate. The lies cancel, so the output stays true.
    pub fn single_lies(&self) -> Vec<Case> {
        let (gates, last) = (self.honest.statement.circuit.and_gates(), self.last_repetition());
        let mut cases = Vec::new();
        for (party, repetition, gate) in [(0, 0, gates - 1), (1, last / 2, gates / 2), (2, last, 0)] {
            let error: Wire = 1 << party | 1 << ((party + 1) % 3);
            for (e, fate) in [(party, "recomputed"), ((party + 2) % 3, "not recomputed")] {
                let proof =
                    self.challenged(repetition, e, |at| if at == gate { error } else { 0 }, |_| ()).finish();
                let name = format!("party {party} lying at gate {gate} of repetition {repetition}, {fate}");
                cases.push(self.case(&name, proof, e != party));
            }
        }
        cases
    }

    /// In one repetition, a party's commitment is not to its view. Under Unruh's transform, it is the second one.
    pub fn false_commitments(&self) -> Vec<Case> {
        let is_unruh = self.honest.statement.params.is_unruh;
        let mut cases = Vec::new();
        for (party, e) in (0..3).flat_map(|party| (0..3).map(move |e| (party, e))) {
            let spoil = |views: &mut [View; 3]| {
                let view = &mut views[party];
                *if is_unruh { &mut view.unruh } else { &mut view.commitment }.last_mut().expect("a byte") ^=
                    1;
            };
            let proof = self.challenged(self.last_repetition(), e, |_| 0, spoil).finish();
            let what = if is_unruh { "Unruh commitment" } else { "commitment" };
            let name = format!("a false {what} of party {party} under challenge {e}");
            cases.push(self.case(&name, proof, party == (e + 2) % 3));
        }
        cases
    }

    /// Bits set after a view's last message, if there is room for any.
    pub fn paddings(&self) -> Vec<Case> {
        let (statement, last) = (&self.honest.statement, self.last_repetition());
        let mut cases = Vec::new();
        for (bit, e) in padding_bits(statement.circuit.and_gates()).zip((0..3).cycle()) {
            let party = (e + 1) % 3;
            let set = |views: &mut [View; 3]| views[party].messages = flipped(&views[party].messages, bit);
            let commit = |views: &mut [View; 3]| {
                set(views);
                statement.commit(&mut views[party], party);
            };
            let name = format!("padding bit {bit} of party {party}'s messages");
            let proof = self.challenged(last, e, |_| 0, commit).finish();
            cases.push(self.exploit(&format!("{name}, committed"), proof, &[Check::BitPadding]));

            // For a verifier that clears the padding and does not check it.
            let proof = self.challenged(last, e, |_| 0, set).finish();
            cases.push(self.case(&format!("{name}, not committed"), proof, false));
        }
        cases
    }

    /// True views, with a challenge or a length that is not the one spelling.
    pub fn spellings(&self) -> Vec<Case> {
        let (proof, challenge) = (self.honest.finish(), self.honest.challenge());
        let mut cases = vec![
            self.exploit("a byte after the end", [&proof[..], &[0]].concat(), &[Check::Length]),
            self.case("the last byte missing", proof[..proof.len() - 1].to_vec(), false),
        ];
        for bit in padding_bits(2 * challenge.len()) {
            let name = format!("padding bit {bit} of the challenge");
            cases.push(self.exploit(&name, flipped(&proof, bit), &[Check::ZeroSpareBits]));
        }
        for e in 0..3 {
            let mut respelled = challenge.clone();
            respelled[challenge.iter().rposition(|&trit| trit == e).expect("each trit occurs")] = 3;
            let encoded = encode_challenge(&respelled);
            let (name, proof) =
                (format!("a challenge of {e} spelled 3"), [&encoded, &proof[encoded.len()..]].concat());
            let exploits = (e == 0).then_some(Flaw::Unchecked(&[Check::TritBytes]));
            cases.push(Case { exploits, ..self.case(&name, proof, false) });
        }
        for repetition in [0, self.last_repetition()] {
            let mut other = challenge.clone();
            other[repetition] = (other[repetition] + 1) % 3;
            let name = format!("other parties opened in repetition {repetition}");
            cases.push(self.exploit(&name, self.honest.answer(&other), &[Check::Challenge]));
        }
        cases
    }

    fn last_repetition(&self) -> usize {
        self.honest.views.len() - 1
    }

    /// In each repetition, the party that `liar` names flips its share of the last AND gate.
    fn lying(&self, liar: impl Fn(usize) -> usize) -> Prover<'a> {
        let statement = &self.honest.statement;
        let last = statement.circuit.and_gates() - 1;
        Prover::deviating(statement, &self.input, &self.coins, |at, gate| {
            Wire::from(gate == last) << liar(at)
        })
    }

    /// Runs one repetition again, with an `error` and then a `change`, until its challenge is `e`.
    fn challenged(
        &self,
        repetition: usize,
        e: usize,
        error: impl Fn(usize) -> Wire,
        change: impl Fn(&mut [View; 3]),
    ) -> Prover<'a> {
        let (mut prover, mut rng) = (self.honest.clone(), Rng::new(8));
        loop {
            let seeds = rng.bytes(3 * prover.statement.params.seed_bytes);
            prover.views[repetition] = prover.run(repetition, &self.input, &seeds, &error);
            change(&mut prover.views[repetition]);
            if prover.challenge()[repetition] == e {
                return prover;
            }
        }
    }

    fn case(&self, name: &str, proof: Vec<u8>, is_valid: bool) -> Case {
        Case {
            name: name.into(),
            output: self.honest.statement.output.clone(),
            proof,
            is_valid,
            exploits: None,
        }
    }

    fn exploit(&self, name: &str, proof: Vec<u8>, unchecked: &'static [Check]) -> Case {
        Case { exploits: Some(Flaw::Unchecked(unchecked)), ..self.case(name, proof, false) }
    }
}

impl Case {
    /// Panics unless the plain verifier gives the expected answer, and the flawed one accepts.
    pub fn confirm(&self, statement: &Statement) {
        let statement = Statement { output: self.output.clone(), ..statement.clone() };
        assert_eq!(statement.verify(&self.proof, Flaw::None), self.is_valid, "{}", self.name);
        assert!(self.exploits.is_none_or(|flaw| statement.verify(&self.proof, flaw)), "{}", self.name);
    }
}

fn padding_bits(bits: usize) -> std::ops::Range<usize> {
    bits..bits.next_multiple_of(8)
}

fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut wires = wires(bytes);
    wires[bit] ^= 1;
    share_of(&wires, 0)
}

fn sum_of_outputs(views: &[View; 3]) -> Vec<u8> {
    xor(&views[0].output, &xor(&views[1].output, &views[2].output))
}
