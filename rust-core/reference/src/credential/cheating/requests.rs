//! Holders that ask for a credential other than the one agreed.

use super::{Case, flipped, forge, with_another_secret, with_other_attributes};
use crate::credential::examples::Example;
use crate::credential::{Request, Statement};
use crate::flaw::Check::{Checkpoint, FirstRound, HolderId, Target};
use crate::flaw::Flaw;

pub fn narrow(example: &Example) -> Vec<Case<'_>> {
    let request = |holding| Request::of(&example.issuer.public, holding, Flaw::None);
    let (honest, witness) = request(&example.holding);
    let holdings = [with_other_attributes(&example.holding), with_another_secret(&example.holding)];
    let [(wanted, its_witness), (second, second_witness)] = holdings.each_ref().map(request);
    let with_target = |target| Request { target, ..honest.clone() };
    let with_id = |holder_id| Request { holder_id, ..honest.clone() };
    let cheats = vec![
        (
            "a request with the checkpoint of other attributes",
            with_target(wanted.target),
            its_witness,
            &[Checkpoint][..],
        ),
        ("a request with a free target", with_target(vec![0x5a; 36]), witness.clone(), &[Target]),
        (
            "a request whose target is wrong in its last nibble",
            with_target(flipped(&honest.target, &[287])),
            witness.clone(),
            &[Target],
        ),
        (
            "a request whose target and holder id come from two secrets",
            with_id(second.holder_id),
            witness.spliced("second trace", &second_witness),
            &[Checkpoint],
        ),
        (
            "a request whose holder id is wrong in its last bit",
            with_id(flipped(&honest.holder_id, &[255])),
            witness,
            &[HolderId],
        ),
    ];
    forge(example, Statement::Request, cheats)
}

pub fn wide(example: &Example) -> Vec<Case<'_>> {
    let key = &example.issuer.public;
    let (honest, mut witness) = Request::of(key, &example.holding, Flaw::None);
    let (wanted, mut its_witness) = Request::of(key, &with_other_attributes(&example.holding), Flaw::None);
    let request = Request { target: wanted.target, ..honest };
    witness.part("first trace")[1600..].copy_from_slice(&its_witness.part("first trace")[1600..]);
    let cheats = vec![
        (
            "a wide request with the first round of other attributes",
            request.clone(),
            its_witness,
            &[FirstRound][..],
        ),
        (
            "a wide request with a true first round and other attributes' checkpoint",
            request,
            witness,
            &[Checkpoint],
        ),
    ];
    forge(example, Statement::Request, cheats)
}
