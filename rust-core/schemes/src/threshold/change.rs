//! Rebuild, add and remove. The caller has checked that this party's operator approves the change.
//!
//! Those that *stay* bring the old epoch, and the *newcomers* bring nothing. Whoever is left out has no say, so the
//! votes of those that stay are enough to settle the old epoch.

use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use super::epoch::{Epoch, Name};
use super::greeting::Greetings;
use super::handover;
use super::holdings::Holdings;
use super::members::{Indices, Members, wrong_membership};
use super::rekeying::{self, Source};
use super::request::{Change, Operation, Request};
use super::rounds::Rounds;
use crate::blocks::machine::{Action, Outcome, blame};
use crate::{Code, Error, Result};

fn wrong_approval(problem: impl Into<String>) -> Error {
    Error::new(Code::WrongApproval, problem)
}

fn spent(change: &Change) -> Error {
    wrong_approval(format!(
        "The approval is for epoch {}, which has ended. If the change is still wanted, approve it anew.",
        change.epoch
    ))
}

/// The epoch that the change ends. Of a party that stays, it must be one that this change can start from.
fn old_epoch<'a>(holdings: &'a Holdings, request: &Request, change: &Change) -> Result<&'a Epoch> {
    let Some(epoch) = holdings.epochs().find(|epoch| epoch.number() == change.epoch) else {
        return Err(match holdings.epochs().next() {
            Some(newest) if newest.number() > change.epoch => spent(change),
            _ => Error::new(
                Code::WrongEpoch,
                format!("This party has no share of epoch {}. Check the epoch, or rebuild it.", change.epoch),
            ),
        });
    };
    check_lists(&epoch.members, request, change)?;
    for member in request.parties.list() {
        if let Some(known) =
            epoch.members.list().iter().chain(&holdings.served).find(|m| m.clashes_with(member))
        {
            return Err(wrong_membership(format!(
                "The certificate of party {} has been party {}'s. Make it a new one.",
                member.index, known.index
            )));
        }
    }
    Ok(epoch)
}

fn check_lists(old: &Members, request: &Request, change: &Change) -> Result<()> {
    let (before, after) = (old.indices(), request.parties.indices());
    let staying = after.without(change.newcomers);
    let (fits, rule) = match request.operation {
        Operation::Rebuild => (after == before, "A rebuild keeps every index"),
        Operation::Add => {
            (staying == before, "An addition keeps every member, and gives newcomers free indices")
        }
        _ => (after != before && after.without(before).count() == 0, "A removal only leaves members out"),
    };
    if !fits {
        return Err(wrong_membership(format!(
            "{rule}. Check the list against that of epoch {}.",
            change.epoch
        )));
    }
    match request.parties.list().iter().find(|member| staying.has(member.index) && !old.admits(member)) {
        None => Ok(()),
        Some(member) => Err(wrong_membership(format!(
            "Party {} has another certificate in epoch {}. Only a newcomer's may change.",
            member.index, change.epoch
        ))),
    }
}

/// What this party holds of the epoch after the one that the change ends.
fn successors(holdings: &Holdings, change: &Change) -> Vec<Name> {
    let is_next = |name: &Name| name.number().checked_sub(1) == Some(change.epoch);
    holdings.epochs().map(|epoch| epoch.name).filter(is_next).collect()
}

/// A newcomer holds no epoch to compare with, so it goes by the number that its operator approved.
fn named_by(greetings: &Greetings, staying: Indices, change: &Change) -> Outcome<Name> {
    let is_approved = |name: &Name| name.key_id() == change.key_id && name.number() == change.epoch;
    let first = greetings.of(staying).next().expect("two parties stay");
    let lacks = || {
        let message = format!("Party {} has no share of the approved epoch, {}.", first.party, change.epoch);
        Error::new(Code::WrongEpoch, message)
    };
    blame(first.party, first.names().into_iter().find(is_approved).ok_or_else(lacks))
}

/// Runs a change to its end, or finishes the commit of an earlier attempt.
pub async fn run(
    rounds: &mut Rounds,
    holdings: &mut Holdings,
    request: &Request,
    change: &Change,
    coins: &Transcript,
) -> Outcome<()> {
    if holdings.epochs().any(|epoch| epoch.key_id() != change.key_id) {
        return Err(wrong_approval("The approval is for another master key. Check its id.").into());
    }
    let staying = request.parties.indices().without(change.newcomers);
    let stays = staying.has(holdings.party);
    let successors = successors(holdings, change);
    let results: Vec<Name> = successors.iter().copied().filter(|name| name.was_made_by(request)).collect();
    if stays && results.is_empty() {
        old_epoch(holdings, request, change)?;
    }
    let greetings = Greetings::exchange(rounds, holdings, request, coins).await?;
    let all = || greetings.all.iter();

    if let Some(&result) = results.iter().find(|&&name| all().all(|greeting| greeting.holds(name))) {
        if all().all(|greeting| greeting.names()[0] == result) {
            return Err(spent(change).into());
        }
        rounds.io.ask(Action::Vote, Secret::copy_of(&result.0)).await;
        greetings.confirm(rounds, holdings, result, request.parties.indices()).await?;
        holdings.keep_only(result);
        rounds.io.ask(Action::Settle, holdings.encode()).await;
        return Ok(());
    }

    // Once a party has moved on there is no way back: erasing its epoch here could leave the honest ones with none in common.
    if let Some(&next) = successors.iter().find(|&&name| all().any(|greeting| greeting.names()[0] == name)) {
        if holdings.names()[0] != next {
            all().try_for_each(|greeting| greeting.check_holds(next))?;
        }
        return Err(spent(change).into());
    }

    let chosen = if stays {
        old_epoch(holdings, request, change)?.name
    } else {
        named_by(&greetings, staying, change)?
    };
    greetings.of(staying).try_for_each(|greeting| greeting.check_holds(chosen))?;
    let lacking = greetings.of(staying).filter(|greeting| greeting.lacks_digest(chosen));
    let lacking = Indices(lacking.fold(0, |bits, greeting| bits | 1 << greeting.party));
    if request.operation == Operation::Rebuild && lacking.count() > 0 && !change.trusts_survivors {
        return Err(wrong_approval(format!(
            "Party {}'s share has no digest, so a survivor could change or learn the master key unnoticed. \
             Rebuild only if the operators trust both survivors with it: trustSurvivors.",
            lacking.lowest()
        ))
        .into());
    }
    rounds.io.ask(Action::Vote, Secret::copy_of(&chosen.0)).await;
    let session = greetings.confirm(rounds, holdings, chosen, staying).await?;

    let mut before = request.parties.indices();
    if stays {
        holdings.keep_only(chosen);
        let old = holdings.current.as_ref().expect("the chosen epoch").members.clone();
        before = old.indices();
        // Before any component leaves: a newcomer keeps what it is sent, even if the change then fails.
        holdings.remember(&old);
        holdings.remember(&request.parties);
        rounds.io.ask(Action::Settle, holdings.encode()).await;
    }
    let own = holdings.current.as_ref().filter(|_| stays);
    let mut components = own.map(|epoch| epoch.components.copy());
    if request.operation == Operation::Rebuild {
        let given = own.map(|epoch| (&epoch.components, epoch.digest.as_deref()));
        components =
            handover::run(rounds, change.newcomers, given, lacking).await?.map(|(c, _)| c).or(components);
    }
    let added = if request.operation == Operation::Add { change.newcomers } else { Indices(0) };
    let source =
        Source { name: chosen, components, leavers: before.without(request.parties.indices()), added };
    rekeying::run(rounds, holdings, request, &request.parties, source, &session, coins).await
}
