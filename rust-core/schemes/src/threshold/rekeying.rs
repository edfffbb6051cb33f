//! The making of an epoch, with which a set-up, a refresh and every change of members end. Its pair seeds and its
//! offsets are fresh, and it is committed in two phases.

use pqveil_primitives::secret::{Public, Secret, declassify, equal};
use pqveil_primitives::transcript::Transcript;

use super::epoch::{
    ByIndex, COMPONENT_BYTES, Components, DIGEST_BYTES, Epoch, Name, SEED_BYTES, add_multiple, digest_of,
};
use super::greeting::Session;
use super::holdings::Holdings;
use super::members::{Indices, Members};
use super::rounds::{Rounds, cheating};
use super::{Request, handover, transcript};
use crate::blocks::machine::{Action, Outcome};
use crate::{Code, Error};

/// What the new epoch is made from.
pub struct Source {
    /// The old epoch, which is [`Name::NONE`] in a set-up.
    pub name: Name,
    /// This party's old components, unless it is being added. In a set-up they are zeros.
    pub components: Option<Components>,
    pub leavers: Indices,
    /// These see only the result. With the offsets too, they would have every old component.
    pub added: Indices,
}

impl Source {
    /// That of a refresh, or of a set-up if there is no epoch yet.
    pub fn unchanged(old: Option<&Epoch>) -> Self {
        Self {
            name: old.map_or(Name::NONE, |old| old.name),
            components: Some(old.map_or_else(Components::zeroed, |old| old.components.copy())),
            leavers: Indices(0),
            added: Indices(0),
        }
    }
}

/// The round in which the `dealers` draw seeds together. Gives the seed that all of them know and, in a set-up, for each
/// component that this party holds the seed that only its holders know.
async fn draw_seeds(
    rounds: &mut Rounds,
    dealers: Indices,
    is_setup: bool,
    id: &[u8],
    coins: &Transcript,
) -> Outcome<(Transcript, Vec<(u8, Transcript)>)> {
    let party = rounds.party;
    let components = if is_setup { dealers.except(party) } else { Indices(0) };
    let for_all = coins.output("for all").secret(SEED_BYTES);
    let for_holders =
        |index| coins.fork().append("component", &[index]).output("for holders").secret(SEED_BYTES);
    let is_dealing = |peer| dealers.has(party) && dealers.has(peer);
    let length = |peer| usize::from(is_dealing(peer)) * SEED_BYTES * (1 + components.except(peer).count());
    let body = |peer| {
        Secret::build(length(peer), |body| {
            if is_dealing(peer) {
                body.extend_from_slice(&for_all);
                components.except(peer).each().for_each(|index| body.extend_from_slice(&for_holders(index)));
            }
        })
    };
    let theirs = rounds.exchange_each(&body, &length).await?;

    let joint = |protocol, contributors: Indices, own: &[u8], place: &dyn Fn(u8) -> usize| {
        let mut joint = transcript(protocol);
        joint.append("id", id);
        for contributor in contributors.each() {
            let sent = rounds.peers.iter().position(|&peer| peer == contributor).map(|at| &theirs[at]);
            match sent.map(|body| body.chunks_exact(SEED_BYTES).nth(place(contributor))) {
                None => joint.append("contribution", own),
                Some(bytes) => joint.append("contribution", bytes.unwrap_or_default()),
            };
        }
        joint
    };
    let of_holders = components.each().map(|index| {
        let place = |peer| 1 + components.except(peer).each().take_while(|&other| other < index).count();
        (index, joint("pqveil/1/threshold/holders", dealers.except(index), &for_holders(index), &place))
    });
    Ok((joint("pqveil/1/threshold/all", dealers, &for_all, &|_| 0), of_holders.collect()))
}

/// Moves the leavers' components into the lowest member's, and adds offsets that sum to zero.
fn reshare(old: &Components, party: u8, members: Indices, leavers: Indices, all: &Transcript) -> Components {
    let (mut new, mut offsets) = (Components::zeroed(), all.output("offsets"));
    let lowest = members.lowest();
    members.each().for_each(|index| add_multiple(new.get_mut(index), 1, old.get(index)));
    leavers.each().for_each(|leaver| add_multiple(new.get_mut(lowest), 1, old.get(leaver)));
    for index in members.except(lowest).each() {
        let offset = offsets.secret(COMPONENT_BYTES);
        add_multiple(new.get_mut(index), 1, &offset);
        add_multiple(new.get_mut(lowest), -1, &offset);
    }
    new.get_mut(party).fill(0);
    new
}

/// The round in which the dealers confirm their common seeds, and vouch to each other for the component that each lacks.
/// Gives this party's digest, unless it is being added.
async fn vouch(
    rounds: &mut Rounds,
    dealers: Indices,
    components: Option<&Components>,
    all: &Transcript,
    of_holders: &[(u8, Transcript)],
) -> Outcome<Option<Secret<u8>>> {
    let confirmation = |peer: u8| {
        let mut common = all.fork();
        for (_, seed) in of_holders.iter().filter(|(index, _)| *index != peer) {
            common.append("holders", &seed.output("confirmation").secret(SEED_BYTES));
        }
        common.output("confirmation").secret(SEED_BYTES)
    };
    let shared_with = |peer| components.filter(|_| dealers.has(peer));
    let body = |peer| match shared_with(peer) {
        Some(components) => Secret::concat(&[&confirmation(peer), &digest_of(peer, components.get(peer))]),
        None => Secret::zeroed(0),
    };
    let length = |peer| shared_with(peer).map_or(0, |_| SEED_BYTES + DIGEST_BYTES);
    let theirs = rounds.exchange_each(&body, &length).await?;
    let bodies = || rounds.peers.iter().zip(&theirs);
    let opinions = || bodies().filter_map(|(&peer, body)| Some((peer, body.split_at_checked(SEED_BYTES)?)));
    let Some((_, (_, digest))) = opinions().next() else { return Ok(None) };
    if !opinions().all(|(peer, (theirs, _))| equal(theirs, &confirmation(peer))) {
        return Err(cheating("the parties' new seeds differ"));
    }
    if !opinions().all(|(_, (_, theirs))| equal(theirs, digest)) {
        return Err(cheating("the digests of a component differ"));
    }
    Ok(Some(Secret::copy_of(digest)))
}

/// Makes and commits the epoch after the `source`'s, among its `members`.
pub async fn run(
    rounds: &mut Rounds,
    holdings: &mut Holdings,
    request: &Request,
    members: &Members,
    source: Source,
    session: &Session,
    coins: &Transcript,
) -> Outcome<()> {
    let number = source.name.number().checked_add(1);
    let number =
        number.ok_or_else(|| Error::new(Code::TooLarge, "This master key has had its last refresh."))?;
    let (party, dealers) = (rounds.party, rounds.parties.without(source.added));
    let is_setup = number == 1;

    let (all, of_holders) = draw_seeds(rounds, dealers, is_setup, &session.id, coins).await?;
    let mut components = source.components.map(|mut old| {
        if !is_setup {
            return reshare(&old, party, rounds.parties, source.leavers, &all);
        }
        for (index, seed) in &of_holders {
            add_multiple(old.get_mut(*index), 1, &seed.output("component").secret(COMPONENT_BYTES));
        }
        old
    });
    let mut digest = vouch(rounds, dealers, components.as_ref(), &all, &of_holders).await?;
    if source.added.count() > 0 {
        let given = components.as_ref().map(|components| (components, digest.as_deref()));
        if let Some(received) = handover::run(rounds, source.added, given, Indices(0)).await? {
            (components, digest) = (Some(received.0), Some(received.1));
        }
    }

    let mut public = transcript("pqveil/1/threshold/epoch");
    public.append("id", &session.id);
    let key_id = if is_setup { public.output("key id").bytes(32) } else { source.name.key_id().to_vec() };
    let name = Name::new(&key_id, number, &public.output("tag").bytes(Name::HALF_TAG), request);
    declassify(&name, Public::Published);
    let mut seeds = ByIndex::zeroed();
    for (&peer, pair) in rounds.peers.iter().zip(&session.pairs) {
        pair.output("seed").squeeze(seeds.get_mut(peer));
    }
    let components = components.expect("dealt or handed over");
    holdings.pending = Some(Epoch { name, members: members.clone(), digest, seeds, components });

    rounds.io.ask(Action::Store, holdings.encode()).await;
    rounds.io.ask(Action::Vote, Secret::copy_of(&name.0)).await;
    rounds.confirm(&vec![&name.0[..]; rounds.peers.len()], "a party acknowledged another epoch").await?;
    holdings.keep_only(name);
    rounds.io.ask(Action::Settle, holdings.encode()).await;
    Ok(())
}
