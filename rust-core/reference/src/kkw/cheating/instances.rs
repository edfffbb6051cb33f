//! Instances that run on a wrong key, and hide that in the preprocessing or in a party's message.

use super::{Cheat, Verdict, both_ways, flipped};
use crate::flaw::{Check, Flaw};
use crate::kkw::instance::{self, Online};
use crate::kkw::prover::{Instance, Prover};
use crate::{bits, gf3};

const LIAR: usize = 3;

pub fn all(honest: &Prover, x: &[u8]) -> Vec<Cheat> {
    let (key, wrong_x) = (&honest.statement.key, flipped(x.to_vec(), 0));
    let running_on = |x: &[u8]| Prover {
        instances: honest.shares.iter().map(|shares| Instance::run(key, shares, x)).collect(),
        ..honest.clone()
    };
    let wrong_key = running_on(&wrong_x);

    // Either repair makes the online phase end in y.
    let (mut wrong_corrections, mut false_messages) = (wrong_key.clone(), wrong_key.clone());
    for (instance, shares) in wrong_corrections.instances.iter_mut().zip(&*honest.shares) {
        instance.correction =
            gf3::pack(&instance::correction_for(key, shares, &bits::xor(&instance.masked, x)));
    }
    for Instance { correction, masked, messages } in &mut false_messages.instances {
        instance::balance(
            messages,
            LIAR,
            &Online::new(key, masked).total(&gf3::unpack(correction)[..key.set.m]),
        );
    }

    let sign = |prover: &Prover| prover.sign_if(|_| true);
    let mut cheats = Vec::from(both_ways("a wrong key", &wrong_key, "online", sign));
    cheats.extend(both_ways(
        "a wrong correction in every preprocessing",
        &wrong_corrections,
        "corrections",
        sign,
    ));
    cheats.extend(both_ways(
        "false messages from one party in every instance",
        &false_messages,
        "online",
        sign,
    ));
    for (name, cheater, checks) in [
        ("a wrong key, with the parties' messages left out", wrong_key.clone(), &[Check::Output]),
        ("the zero key, whose output is zero", running_on(&vec![0; x.len()]), &[Check::OutputIsKey]),
    ] {
        let cheater = Prover { flaw: Flaw::Unchecked(checks), ..cheater };
        cheats.push(Cheat::new(name, &cheater, sign(&cheater)));
    }
    // Without its left halves, the root binds only the instance on its right edge. Without the right, no message.
    let right_edge = (1 << (2 * key.set.instances).ilog2()) - 1 - key.set.instances;
    for side in ["left", "right"] {
        let cheater = Prover { flaw: Flaw::Unbound(side), ..wrong_key.clone() };
        let signature = cheater.sign_if(|challenge| !challenge.hidden.contains_key(&right_edge));
        cheats.push(Cheat::new(
            format!("a wrong key, with Merkle nodes' {side} halves unbound"),
            &cheater,
            signature,
        ));
    }

    let only_in = |index: usize, cheater: &Prover| {
        let mut prover = honest.clone();
        prover.instances[index] = cheater.instances[index].clone();
        prover
    };
    for index in [0, key.set.instances - 1] {
        let mut add = |what: &str, cheater: &Prover, verdict, wanted: fn(Option<&usize>) -> bool| {
            let signature = only_in(index, cheater).sign_if(|challenge| wanted(challenge.hidden.get(&index)));
            cheats
                .push(Cheat::new(format!("instance {index} with {what}"), honest, signature).judged(verdict));
        };
        add(
            "a wrong correction, its preprocessing checked",
            &wrong_corrections,
            Verdict::Refused,
            |hidden| hidden.is_none(),
        );
        add("a wrong correction, run online", &wrong_corrections, Verdict::Unseen, |hidden| hidden.is_some());
        add("a wrong key, run online", &wrong_key, Verdict::Refused, |hidden| hidden.is_some());
        add("a wrong key, its preprocessing checked", &wrong_key, Verdict::Unseen, |hidden| hidden.is_none());
        add("a false message from an opened party", &false_messages, Verdict::Refused, |hidden| {
            hidden.is_some_and(|&party| party != LIAR)
        });
        add("a false message from the hidden party", &false_messages, Verdict::Unseen, |hidden| {
            hidden == Some(&LIAR)
        });
    }
    cheats
}
