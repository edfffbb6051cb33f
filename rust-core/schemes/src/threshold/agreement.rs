//! How every request but a change of members begins: the parties choose the newest epoch that all of them hold.
//!
//! If all its members take part, they also finish whatever was cut short. A party erases the epoch that was not chosen
//! only after every member has voted for the other, so the honest ones never end in different epochs.

use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::transcript::Transcript;

use super::Request;
use super::epoch::{DIGEST_BYTES, Epoch, Name, digest_of};
use super::greeting::{Greetings, Session};
use super::holdings::Holdings;
use super::members::wrong_membership;
use super::rounds::{Rounds, cheating};
use crate::blocks::machine::{Action, Outcome};
use crate::{Code, Error, Result};

pub fn not_set_up() -> Error {
    Error::new(Code::NotSetUp, "The parties have no master key. Run a setup first.")
}

/// Refuses parties that cannot run this request in this epoch.
fn check_parties(epoch: &Epoch, request: &Request) -> Result<()> {
    let (parties, members, number) = (&request.parties, epoch.members.indices(), epoch.number());
    for party in parties.list() {
        let index = party.index;
        if !members.has(index) {
            return Err(wrong_membership(format!(
                "Party {index} is no member in epoch {number}. Leave it out."
            )));
        }
        if parties.has_certificates() && !epoch.members.admits(party) {
            return Err(wrong_membership(format!(
                "Party {index} has another certificate in epoch {number}. Put that back, or rebuild the party."
            )));
        }
    }
    match members.without(parties.indices()).each().next() {
        Some(absent) if request.users.is_empty() => Err(wrong_membership(format!(
            "A set-up or a refresh needs every member, and party {absent} is one in epoch {number}."
        ))),
        _ => Ok(()),
    }
}

fn choose(holdings: &Holdings, request: &Request, greetings: &Greetings) -> Result<Name> {
    let [old, newest] = holdings.names();
    let Some(pending) = &holdings.pending else { return Ok(old) };
    let has_everyone = pending.members.indices() == request.parties.indices();
    let is_first = pending.number() == 1;
    // A set-up may yet be dropped, and the keys that were derived from it would be lost.
    if is_first && !has_everyone && !request.users.is_empty() {
        return Err(not_set_up());
    }
    // Once a peer has moved on there is no way back, and the fault is with whoever lacks the new epoch.
    let has_moved_on = greetings.all.iter().any(|greeting| greeting.names()[0] == newest);
    let is_usable = greetings.all.iter().all(|greeting| greeting.holds(newest))
        && check_parties(pending, request).is_ok();
    // A party that has no current epoch gives up its only share for nothing but a new set-up.
    let is_only_share = old == Name::NONE && !(is_first && has_everyone);
    Ok(if has_moved_on || is_usable || is_only_share { newest } else { old })
}

/// Gives a share of format 1 its digest, which both holders vouch for, and the certificates that this party's own
/// link has checked. Says whether it lacked them.
async fn complete(rounds: &mut Rounds, epoch: &mut Epoch, request: &Request) -> Outcome<bool> {
    let mut digests =
        rounds.exchange_each(&|peer| digest_of(peer, epoch.components.get(peer)), &|_| DIGEST_BYTES).await?;
    if !equal(&digests[0], &digests[1]) {
        return Err(cheating("the digests of a component differ"));
    }
    let was_lacking = !epoch.has_digest();
    if was_lacking {
        (epoch.digest, epoch.members) = (digests.pop(), request.parties.clone());
    }
    Ok(was_lacking)
}

/// Leaves the chosen epoch, unless there is none yet, as the current one of `holdings`.
pub async fn agree(
    rounds: &mut Rounds,
    holdings: &mut Holdings,
    request: &Request,
    coins: &Transcript,
) -> Outcome<Session> {
    // A stranger is told nothing, not even the greeting.
    if let Some(newest) = holdings.epochs().next()
        && holdings.epochs().all(|epoch| check_parties(epoch, request).is_err())
    {
        check_parties(holdings.current.as_ref().unwrap_or(newest), request)?;
    }
    let greetings = Greetings::exchange(rounds, holdings, request, coins).await?;
    let chosen = choose(holdings, request, &greetings)?;
    greetings.all.iter().try_for_each(|greeting| greeting.check_holds(chosen))?;
    let mut has_changed = holdings.keep_only(chosen);
    if let Some(epoch) = &holdings.current {
        check_parties(epoch, request)?;
        if epoch.members.indices() != request.parties.indices() {
            return greetings.confirm(rounds, holdings, chosen, request.parties.indices()).await;
        }
    }

    rounds.io.ask(Action::Vote, Secret::copy_of(&chosen.0)).await;
    let session = greetings.confirm(rounds, holdings, chosen, request.parties.indices()).await?;
    if let Some(epoch) = &mut holdings.current
        && greetings.all.iter().any(|greeting| greeting.lacks_digest(chosen))
    {
        has_changed |= complete(rounds, epoch, request).await?;
    }
    rounds.io.ask(Action::Settle, if has_changed { holdings.encode() } else { Secret::zeroed(0) }).await;
    Ok(session)
}
