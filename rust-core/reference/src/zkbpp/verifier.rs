//! The verifier. It recomputes all that it can, and the challenge vouches for that.

use super::{SALT_BYTES, Statement, View, has_zero_padding, wires};
use crate::bits::xor;
use crate::flaw::{Check, Flaw};

impl Statement<'_> {
    /// Whether a verifier with this flaw accepts the proof.
    pub fn verify(&self, proof: &[u8], flaw: Flaw) -> bool {
        self.check(proof, flaw).is_some()
    }

    fn check(&self, mut proof: &[u8], flaw: Flaw) -> Option<()> {
        let params = &self.params;
        let mut take = |length: usize| proof.split_off(..length).map(<[u8]>::to_vec);
        let encoded = take((2 * params.repetitions).div_ceil(8))?;
        flaw.require(Check::ZeroSpareBits, has_zero_padding(&encoded, 2 * params.repetitions))?;
        let mut challenge = Vec::new();
        for pair in wires(&encoded).chunks(2).take(params.repetitions) {
            let trit = usize::from(pair[0] + 2 * pair[1]);
            flaw.require(Check::TritBytes, trit < 3)?;
            challenge.push(trit % 3);
        }
        let salt = take(SALT_BYTES)?;

        let mut repetitions = Vec::new();
        for (repetition, &first) in challenge.iter().enumerate() {
            let (second, hidden) = ((first + 1) % 3, (first + 2) % 3);
            let mut views: [View; 3] = Default::default();
            views[hidden].commitment = take(params.digest_bytes())?;
            views[hidden].unruh = take(self.unruh_bytes(hidden))?;
            let messages = take(self.message_bytes())?;
            flaw.require(Check::BitPadding, has_zero_padding(&messages, self.circuit.and_gates()))?;
            views[first].seed = take(params.seed_bytes)?;
            views[second].seed = take(params.seed_bytes)?;
            if hidden != 2 {
                views[2].input = take(self.circuit.input_bytes())?;
            }

            let mut tapes: [Vec<u8>; 3] = Default::default();
            for party in [first, second] {
                tapes[party] = self.draw_tape(&mut views[party], &salt, repetition, party);
            }
            let sent = wires(&messages);
            self.compute(&mut views, &tapes, |gate, shares| shares & 1 << first | sent[gate] << second);
            views[second].messages = messages;
            views[hidden].output = xor(&self.output, &xor(&views[first].output, &views[second].output));
            for party in [first, second] {
                self.commit(&mut views[party], party);
            }
            repetitions.push(views);
        }
        flaw.require(Check::Length, proof.is_empty())?;
        let hashed = self.challenge(&repetitions, &salt, flaw);
        flaw.require(Check::Challenge, hashed == challenge)
    }
}
