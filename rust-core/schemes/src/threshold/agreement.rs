//! The first two rounds of every request: the parties agree on it, on a fresh id, and on the newest epoch that all hold.
//!
//! They also finish any set-up or refresh that was cut short. A party erases the epoch that was not chosen only after
//! both peers have voted for the other, so the honest two never end in different ones.

use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::transcript::Transcript;

use super::holdings::{Epoch, Holdings, Name};
use super::rounds::Rounds;
use super::{Request, transcript};
use crate::blocks::machine::{Action, Outcome, blame};
use crate::{Code, Error, Result};

const NONCE_BYTES: usize = 32;

/// A greeting is a nonce, the request's digest, and the names of the current and the newest epoch.
fn names(greeting: &[u8]) -> [Name; 2] {
    [2, 1].map(|from_end| Name::read(&greeting[greeting.len() - from_end * Name::BYTES..]))
}

fn check_peer(peer: u8, greeting: &[u8], request_digest: &[u8], chosen: Name) -> Result<()> {
    let [theirs, _] = names(greeting);
    let describe = |name: Name| match name.number() {
        0 => "has no share".to_string(),
        number => format!("is in epoch {number}"),
    };
    let (code, problem) = if !names(greeting).contains(&chosen) {
        if theirs != Name::NONE && chosen != Name::NONE && theirs.key_id() != chosen.key_id() {
            (Code::WrongKey, "has a share of another master key. Check its store.".to_string())
        } else if theirs.number() == chosen.number() {
            (
                Code::WrongEpoch,
                format!(
                    "is in another epoch {}. Check that no store was put back from a copy.",
                    theirs.number()
                ),
            )
        } else {
            let (theirs, ours) = (describe(theirs), describe(chosen));
            (
                Code::WrongEpoch,
                format!(
                    "{theirs}, but this party {ours}. Check that no store was lost or put back from a copy."
                ),
            )
        }
    } else if !greeting[NONCE_BYTES..].starts_with(request_digest) {
        (Code::RequestMismatch, "is running another request. Give all three the same one.".to_string())
    } else {
        return Ok(());
    };
    Err(Error::new(code, format!("Party {peer} {problem}")))
}

/// The epoch, unless there is none yet, and the request's id.
pub async fn agree(
    rounds: &mut Rounds,
    holdings: Holdings,
    request: &Request,
    coins: &Transcript,
) -> Outcome<(Option<Epoch>, Vec<u8>)> {
    let Holdings { party, current, pending } = holdings;
    let old = current.as_ref().map_or(Name::NONE, Epoch::name);
    let newest = pending.as_ref().map_or(old, Epoch::name);
    let request_digest = request.digest();
    let greeting =
        [&coins.output("nonce").bytes(NONCE_BYTES)[..], &request_digest, &old.0, &newest.0].concat();
    declassify(&greeting[..], Public::Published);
    let theirs = rounds.exchange([&greeting; 2], [greeting.len(); 2]).await?;

    // Once a peer has moved on there is no way back, and the fault is with whoever lacks the new epoch.
    let has_moved_on = theirs.iter().any(|greeting| names(greeting)[0] == newest);
    let is_held = theirs.iter().all(|greeting| names(greeting).contains(&newest));
    let chosen = if has_moved_on || is_held { newest } else { old };
    for (peer, greeting) in rounds.peers().into_iter().zip(&theirs) {
        blame(peer, check_peer(peer, greeting, &request_digest, chosen))?;
    }
    let mut by_party = [&greeting[..], &theirs[1], &theirs[0]];
    by_party.rotate_right(party.into());
    let id = transcript("pqveil/1/threshold/id")
        .append("greetings", &by_party.concat())
        .append("epoch", &chosen.0)
        .digest("id");

    rounds.io.ask(Action::Vote, Secret::copy_of(&chosen.0)).await;
    rounds.confirm([&id; 2], "the parties' ids for the request differ").await?;
    let epoch = if chosen == old { current } else { pending };
    let settled =
        if newest == old { Secret::zeroed(0) } else { Holdings::encode(party, epoch.as_ref(), None) };
    rounds.io.ask(Action::Settle, settled).await;
    Ok((epoch, id))
}
