//! Signatures whose challenge does not come from what they claim.

use super::{Cheat, Verdict, both_ways, flipped};
use crate::flaw::{Check, Flaw};
use crate::format::HEADER_BYTES;
use crate::kkw::challenge::Challenge;
use crate::kkw::prover::Prover;
use crate::kkw::{SecretKey, Statement};

pub fn all(honest: &Prover) -> Vec<Cheat> {
    let (statement, set) = (&honest.statement, &honest.statement.key.set);
    let sign = |prover: &Prover| prover.sign_if(|_| true);
    let mut cheats = Vec::new();

    for (label, statement) in [
        ("message", Statement { message: b"another message".to_vec(), ..statement.clone() }),
        ("context", Statement { context: Vec::new(), ..statement.clone() }),
    ] {
        let moved = both_ways(&format!("a signature for another {label}"), honest, label, sign);
        cheats.extend(moved.map(|cheat| Cheat { statement: statement.clone(), ..cheat }));
    }
    let other = Statement::example(&SecretKey::new(set, &[2; 32]).public);
    cheats.push(Cheat { statement: other, ..Cheat::new("a signature by another key", honest, sign(honest)) });

    let (first, digest_bytes) = (set.instances_start(), set.lambda / 4);
    for (name, label, byte) in [
        ("another commitment to a hidden party", "tree", first),
        ("another masked key", "online", first + digest_bytes + set.m.div_ceil(5)),
    ] {
        cheats.extend(both_ways(name, honest, label, |prover| flipped(sign(prover), byte)));
    }
    let (counter, challenge) = honest.grind_for(|challenge| challenge.cost() <= set.room);
    let room_byte = |units: usize| set.room_start() + units * set.lambda / 8;
    for (name, byte) in [
        ("another salt", HEADER_BYTES),
        ("another counter", first - 1),
        ("another seed", room_byte(0)),
        ("another first Merkle node", room_byte(challenge.seed_nodes.len())),
        ("another last Merkle node", room_byte(challenge.cost()) - 1),
    ] {
        cheats.push(Cheat::new(name, honest, flipped(honest.answer(counter, &challenge), byte)));
    }

    // The opening is right for the chosen digest, so only the comparison of that one byte refuses it.
    for byte in [0, digest_bytes - 1] {
        let changed = |change: u8| {
            let mut digest = challenge.digest.clone();
            digest[byte] ^= change;
            Challenge::expand(set, &digest)
        };
        let chosen = (1..=255).map(changed).find(|chosen| chosen.cost() <= set.room).expect("one that fits");
        let cheat = Cheat::new(
            format!("a challenge that is not the transcript's in byte {byte}"),
            honest,
            honest.answer(counter, &chosen),
        );
        cheats.push(cheat.judged(Verdict::Exploits(Flaw::Unchecked(&[Check::Challenge]))));
    }
    cheats
}
