//! Holders that have one true credential, and show something else with it.

use super::{Case, Cheat, flipped, forge, with_another_secret, with_other_attributes};
use crate::constraints::Witness;
use crate::credential::examples::{BIRTHDAY, BORN, COUNTRY, Example, PSEUDONYM, RATE, TIER, date};
use crate::credential::integers::bits_of;
use crate::credential::{Conditions, Holding, Policy, Showing, Statement, TAG_BYTES, TARGET_BYTES};
use crate::flaw::Check::{
    Carry, Checkpoint, Disclosure, Equality, Equation, FirstCarry, FirstRound, Member, Overflow, Selector,
    Tag,
};
use crate::flaw::Flaw;
use crate::keyed_hash::Call;
use crate::vole::lift;

fn show(example: &Example, holding: &Holding, policy: &Policy, counter: u16) -> (Showing, Witness) {
    Showing::of(&example.issuer.public, holding, policy, counter, Flaw::None)
}

/// Cheats on the target and on the tag.
pub fn hashes(example: &Example) -> Vec<Case<'_>> {
    let Example { issuer, holding, policy } = example;
    let true_witness = show(example, holding, policy, 0).1;
    let (other, its_witness) = show(example, &with_other_attributes(holding), policy, 0);
    let near_target = flipped(&holding.call(&issuer.public, Flaw::None).hash(TARGET_BYTES), &[287]);
    let (near, near_witness) =
        show(example, &Holding { s: issuer.invert(&near_target), ..holding.clone() }, policy, 0);

    let (policy, rate) = (&example.tagged(PSEUDONYM), &example.tagged(RATE));
    let (honest, witness) = show(example, holding, policy, 0);
    let (second, second_witness) = show(example, &with_another_secret(holding), policy, 0);
    let counted = Call { separator: PSEUDONYM.separator(Flaw::None), k: lift(&holding.k), a: vec![1] };
    let mut counted_witness = witness.clone();
    *counted_witness.part("second trace") = counted.trace();
    let (eleventh, eleventh_witness) = show(example, holding, rate, 10);

    let cheats: Vec<Cheat<Showing>> = vec![
        ("a checkpoint that fits only the rounds before it", other.clone(), its_witness.clone(), &[Equation]),
        (
            "a checkpoint that fits only the rounds after it",
            other,
            its_witness.spliced("first trace", &true_witness),
            &[Checkpoint],
        ),
        ("a preimage of a target that is wrong in its last nibble", near, near_witness, &[Equation]),
        (
            "a tag and its checkpoint from a second secret",
            second.clone(),
            witness.spliced("second trace", &second_witness),
            &[Checkpoint],
        ),
        ("a tag from a second secret, with a true checkpoint", second, witness.clone(), &[Tag]),
        (
            "a tag that is wrong in its last bit",
            Showing { tag: flipped(&honest.tag, &[255]), ..honest.clone() },
            witness,
            &[Tag],
        ),
        (
            "a pseudonym whose argument is not zero",
            Showing { tag: counted.hash(TAG_BYTES), ..honest },
            counted_witness,
            &[Checkpoint],
        ),
        (
            "a rate tag of another counter than the bounded one",
            eleventh.clone(),
            show(example, holding, rate, 9).1.spliced("second trace", &eleventh_witness),
            &[Checkpoint],
        ),
        ("a counter equal to the limit", eleventh, eleventh_witness, &[Overflow]),
    ];
    forge(example, Statement::Showing, cheats)
}

/// Cheats on one condition each.
pub fn policies(example: &Example) -> Vec<Case<'_>> {
    let only = |attribute: usize, conditions| {
        let mut policy = Policy::empty(&example.issuer.public.schema);
        policy.conditions[attribute] = conditions;
        show(example, &example.holding, &policy, 0)
    };
    let none = Conditions::default;
    let at_least = |days| only(BORN, Conditions { at_least: Some(date(days)), ..none() });
    let at_most = |days| only(BORN, Conditions { at_most: Some(date(days)), ..none() });
    // The holder's country is number 7.
    let elsewhere = || only(COUNTRY, Conditions { one_of: vec![vec![1], vec![2], vec![4]], ..none() });
    let committing = |(showing, mut witness): (Showing, Witness), part, number| {
        *witness.part(part) = bits_of(number, witness.part(part).len());
        (showing, witness)
    };
    let (disclosing, witness) = only(TIER, Conditions { is_disclosed: true, ..none() });
    let cheats = [
        // The holder's tier is 37, which differs from 5 in its last bit alone.
        ("a false disclosure", (Showing { disclosed: vec![vec![5]], ..disclosing }, witness), &[Disclosure]),
        ("a false equality", only(TIER, Conditions { equals: Some(vec![5]), ..none() }), &[Equality]),
        ("a lower bound missed by one", committing(at_least(BIRTHDAY + 1), "at least", 1), &[Carry]),
        ("an upper bound missed by one", committing(at_most(BIRTHDAY - 1), "at most", 1), &[Carry]),
        ("a difference that overflows", at_least(BIRTHDAY + 1), &[Overflow]),
        // This bound holds, since a first carry can only add to the smaller side.
        ("a first carry of 1", committing(at_least(BIRTHDAY - 1), "at least", 0), &[FirstCarry]),
        ("an empty selector", elsewhere(), &[Selector]),
        ("three members whose XOR is the value", committing(elsewhere(), "selector", 0b111), &[Member]),
    ];
    let cheats = cheats.map(|(name, (showing, witness), checks)| (name, showing, witness, &checks[..]));
    forge(example, Statement::Showing, cheats.into())
}

pub fn wide(example: &Example) -> Vec<Case<'_>> {
    let (holding, other) = (&example.holding, with_other_attributes(&example.holding));
    let mut policy = Policy::empty(&example.issuer.public.schema);
    policy.conditions.last_mut().expect("a motto").one_of =
        other.values.last().into_iter().cloned().collect();
    let ((showing, witness), (_, its_witness)) =
        (show(example, holding, &policy, 0), show(example, &other, &policy, 0));
    let cheats: Vec<Cheat<Showing>> = vec![
        (
            "a wide showing whose first round is not that of its attributes",
            showing.clone(),
            its_witness.spliced("first trace", &witness),
            &[FirstRound],
        ),
        (
            "a member that differs in its last run of bits",
            showing,
            witness.spliced("selector", &its_witness),
            &[Member],
        ),
    ];
    forge(example, Statement::Showing, cheats)
}
