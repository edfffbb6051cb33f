//! Holders that try to make credit.

use super::{Case, Cheat, flipped, forge, with_another_secret, with_other_attributes};
use crate::constraints::Witness;
use crate::credential::examples::{Example, HELD, date};
use crate::credential::{Holding, Purchase, Spend, Statement};
use crate::flaw::Check::{
    Carry, Checkpoint, Disclosure, Equation, FirstCarry, Overflow, PositiveAmount, Target,
};

const PRICE: u32 = 300;
const REST: u32 = HELD - PRICE;

fn with_amount(balance: &Holding, amount: u32) -> Holding {
    Holding { purse: Some((balance.serial_and_amount().0, amount)), ..balance.clone() }
}

pub fn purchases(example: &Example) -> Vec<Case<'_>> {
    let (key, balance) = (&example.issuer.public, &example.holding);
    let (honest, witness) = Purchase::of(key, balance);
    let instead = |wanted: &Holding| {
        let (Purchase { target, .. }, witness) = Purchase::of(key, wanted);
        (Purchase { target, ..honest.clone() }, witness)
    };
    let (richer, richer_witness) = instead(&with_amount(balance, HELD | 1 << 31));
    let (other, other_witness) = instead(&with_other_attributes(balance));
    let cheats: Vec<Cheat<Purchase>> = vec![
        ("a purchase with the checkpoint of another amount", richer.clone(), richer_witness, &[Checkpoint]),
        ("a purchase with a true checkpoint and another amount's target", richer, witness, &[Target]),
        ("a purchase of other attributes", other, other_witness, &[Checkpoint]),
    ];
    forge(example, Statement::Purchase, cheats)
}

pub fn spends(example: &Example) -> Vec<Case<'_>> {
    let Example { issuer, holding: balance, policy } = example;
    let spend = |balance: &Holding, amount, change: &Holding| {
        Spend::of(&issuer.public, balance, amount, change, policy)
    };
    let leaving = |amount, rest| spend(balance, amount, &balance.change(rest));
    let (change, (honest, witness)) = (balance.change(REST), leaving(PRICE, REST));
    // The traces are true, but the issuer never inverted where the first one ends.
    let unissued = |other: &Holding| spend(other, PRICE, &other.change(other.serial_and_amount().1 - PRICE));
    let with_first_trace = |(spend, other): (Spend, Witness)| (spend, other.spliced("first trace", &witness));
    let renumbered = Holding { purse: Some((flipped(&honest.serial, &[127]), HELD)), ..balance.clone() };
    let mut later = policy.clone();
    later.conditions[0].at_least = Some(date(740_001));
    let disclosed = with_other_attributes(balance).values.split_off(1);

    let cheats: Vec<(_, _, &[_])> = vec![
        // An odd error changes the lowest bit of the sum, which takes a first carry too.
        ("change that is too large by one", leaving(PRICE, REST + 1), &[FirstCarry, Carry]),
        ("change that is too large by two", leaving(PRICE, REST + 2), &[Carry]),
        ("change that is too small by one", leaving(PRICE, REST - 1), &[FirstCarry]),
        ("change that wraps around", leaving(HELD + 1, u32::MAX), &[Overflow]),
        ("a spend of nothing", leaving(0, HELD), &[PositiveAmount]),
        (
            "the next target of more change than was committed",
            (leaving(PRICE, HELD).0, witness.clone()),
            &[Target],
        ),
        (
            "other attributes in the change",
            spend(balance, PRICE, &with_other_attributes(&change)),
            &[Checkpoint],
        ),
        ("another secret in the change", spend(balance, PRICE, &with_another_secret(&change)), &[Checkpoint]),
        ("another serial, with its own checkpoint", unissued(&renumbered), &[Equation]),
        (
            "another serial, with the issued checkpoint",
            with_first_trace(unissued(&renumbered)),
            &[Checkpoint],
        ),
        (
            "more credit than was issued",
            with_first_trace(unissued(&with_amount(balance, HELD + 1))),
            &[Checkpoint],
        ),
        ("a spend with a false disclosure", (Spend { disclosed, ..honest }, witness.clone()), &[Disclosure]),
        (
            "a spend from an expired balance",
            Spend::of(&issuer.public, balance, PRICE, &change, &later),
            &[Overflow],
        ),
    ];
    let cheats = cheats.into_iter().map(|(name, (spend, witness), checks)| (name, spend, witness, checks));
    forge(example, Statement::Spend, cheats.collect())
}
