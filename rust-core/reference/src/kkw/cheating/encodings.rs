//! Other spellings of a true proof.

use super::{Cheat, Verdict, flipped};
use crate::flaw::{Check, Flaw};
use crate::kkw::prover::Prover;

pub fn all(honest: &Prover) -> Vec<Cheat> {
    let set = &honest.statement.key.set;
    let refused = |name: &str, signature| Cheat::new(name, honest, signature);
    let skipping = |checks: &'static [Check], name: &str, signature| {
        refused(name, signature).judged(Verdict::Exploits(Flaw::Unchecked(checks)))
    };

    let (counter, challenge) = honest.grind_for(|challenge| challenge.cost() < set.room);
    let (signature, length) = (honest.answer(counter, &challenge), set.signature_bytes());
    let padding = set.room_start() + challenge.cost() * set.lambda / 8;
    let changed = |byte| flipped(signature.clone(), byte);
    let (overfull_counter, overfull) = honest.grind_for(|challenge| challenge.cost() == set.room + 1);
    let overfull = honest.answer(overfull_counter, &overfull);
    let mut cheats = vec![
        refused("no deviation", signature.clone()).judged(Verdict::Unseen),
        refused("an opening that fills its room", honest.sign_if(|challenge| challenge.cost() == set.room))
            .judged(Verdict::Unseen),
        skipping(&[Check::Header], "another version", changed(0)),
        skipping(&[Check::Header], "another kind", changed(1)),
        skipping(&[Check::Header], "another set's number", changed(2)),
        skipping(&[Check::ZeroPadding], "padding whose first byte is not zero", changed(padding)),
        skipping(&[Check::ZeroPadding], "padding whose last byte is not zero", changed(length - 1)),
        skipping(&[Check::Length], "a trailing zero", [&signature[..], &[0]].concat()),
        skipping(&[Check::Length], "no padding", signature[..padding].to_vec()),
        refused("an opening that does not fit, cut short", overfull[..length].to_vec()),
        skipping(&[Check::Length, Check::OpeningFits], "an opening that does not fit", overfull),
    ];

    // Both spellings have the same trits: 243 is 3⁵, and the last byte holds fewer than five.
    let (&index, _) = challenge.hidden.first_key_value().expect("an online instance");
    let correction = &honest.instances[index].correction;
    let small = correction.iter().position(|&byte| byte < 13).expect("a byte with room for 243");
    let spellings: [(&str, &'static [Check], usize, u8); 2] = [
        ("a correction with a byte past 242", &[Check::TritBytes], small, 243),
        (
            "a correction with a padding trit",
            &[Check::TritPadding],
            correction.len() - 1,
            3_u8.pow(set.m as u32 % 5),
        ),
    ];
    for (name, checks, byte, added) in spellings {
        let mut prover = honest.clone();
        prover.instances[index].correction[byte] += added;
        cheats.push(skipping(
            checks,
            name,
            prover.sign_if(|challenge| challenge.hidden.contains_key(&index)),
        ));
        cheats.push(refused(
            &format!("{name}, hashed in its true spelling"),
            prover.answer(counter, &challenge),
        ));
    }
    cheats
}
