//! The first two rounds of every request: the parties say what they hold, and confirm a fresh id for one epoch.

use pqveil_primitives::secret::{Public, Secret, declassify, equal};
use pqveil_primitives::transcript::Transcript;

use super::epoch::{Epoch, Name, SEED_BYTES};
use super::holdings::Holdings;
use super::members::{Indices, wrong_membership};
use super::rounds::{Rounds, cheating};
use super::{Request, transcript};
use crate::blocks::machine::{Outcome, blame};
use crate::{Code, Error, Result};

const NONCE_BYTES: usize = 32;
const CONFIRMATION_BYTES: usize = 64;
/// Where each field after the nonce begins.
const REQUEST: usize = NONCE_BYTES;
const NAMES: usize = REQUEST + 32;
const CERTIFICATES: usize = NAMES + 2 * Name::BYTES;
const PARTIES: usize = CERTIFICATES + 32;
const LACKS_DIGEST: usize = PARTIES + 1;
const BYTES: usize = LACKS_DIGEST + 1;

/// What a party tells all its peers alike.
pub struct Greeting {
    pub party: u8,
    bytes: Vec<u8>,
}

impl Greeting {
    fn new(holdings: &Holdings, request: &Request, coins: &Transcript) -> Self {
        let names = holdings.names();
        let lacks = names.map(|name| u8::from(holdings.epoch(name).is_some_and(|e| !Epoch::has_digest(e))));
        let mut certificates = vec![0; 32];
        if request.parties.has_certificates() {
            let mut list = transcript("pqveil/1/threshold/members");
            certificates = list.append("members", &request.parties.encode()).output("digest").bytes(32);
        }
        let bytes = [
            &coins.output("nonce").bytes(NONCE_BYTES)[..],
            &request.digest(),
            &names[0].0,
            &names[1].0,
            &certificates,
            &[request.parties.indices().0, lacks[0] | lacks[1] << 1],
        ]
        .concat();
        declassify(&bytes[..], Public::Published);
        Self { party: holdings.party, bytes }
    }

    /// Those of its current epoch and of its newest.
    pub fn names(&self) -> [Name; 2] {
        [0, Name::BYTES].map(|offset| Name::read(&self.bytes[NAMES + offset..]))
    }

    pub fn holds(&self, name: Name) -> bool {
        self.names().contains(&name)
    }

    /// Whether its share of that epoch is still as format 1 had it.
    pub fn lacks_digest(&self, name: Name) -> bool {
        self.bytes[LACKS_DIGEST] >> u8::from(self.names()[0] != name) & 1 == 1
    }

    fn certificates(&self) -> Option<&[u8]> {
        Some(&self.bytes[CERTIFICATES..PARTIES]).filter(|digest| *digest != [0; 32])
    }

    /// Refuses a peer that runs another request, or runs it among other parties.
    fn check_against(&self, own: &Self, is_for_users: bool) -> Result<()> {
        let peer = self.party;
        let mismatch = |what| {
            let message = format!("Party {peer} is running {what}. Give all the parties the same one.");
            Err(Error::new(Code::RequestMismatch, message))
        };
        let has_other_parties = self.bytes[PARTIES] != own.bytes[PARTIES];
        if has_other_parties && is_for_users {
            mismatch("the request among another three")
        } else if has_other_parties
            || self.certificates().zip(own.certificates()).is_some_and(|(a, b)| a != b)
        {
            Err(wrong_membership(format!(
                "Party {peer} has another list of members. Give all the parties the same indices and certificates."
            )))
        } else if self.bytes[REQUEST..NAMES] != own.bytes[REQUEST..NAMES] {
            mismatch("another request")
        } else {
            Ok(())
        }
    }

    /// Refuses a peer that does not hold the `chosen` epoch.
    pub fn check_holds(&self, chosen: Name) -> Outcome<()> {
        if self.holds(chosen) {
            return Ok(());
        }
        let [theirs, _] = self.names();
        let describe = |name: Name| match name.number() {
            0 => "has no share".to_string(),
            number => format!("is in epoch {number}"),
        };
        let (code, problem) =
            if theirs != Name::NONE && chosen != Name::NONE && theirs.key_id() != chosen.key_id() {
                (Code::WrongKey, "has a share of another master key. Check its store.".to_string())
            } else {
                let difference = match theirs.number() {
                    number if number == chosen.number() => format!("is in another epoch {number}"),
                    _ => format!("{}, but this party {}", describe(theirs), describe(chosen)),
                };
                (
                    Code::WrongEpoch,
                    format!("{difference}. Rebuild a store that was lost or put back from a copy."),
                )
            };
        blame(self.party, Err(Error::new(code, format!("Party {} {problem}", self.party))))
    }
}

/// What the first round gives.
pub struct Greetings {
    /// By rising index, this party's own among them.
    pub all: Vec<Greeting>,
    /// For each peer, the fresh bytes that it and this party have told each other alone, the lower index's first.
    fresh: Vec<Secret<u8>>,
}

/// What the second round gives.
pub struct Session {
    pub id: Vec<u8>,
    /// For each peer, a secret of this request that no third party knows.
    pub pairs: Vec<Transcript>,
}

impl Greetings {
    pub async fn exchange(
        rounds: &mut Rounds,
        holdings: &Holdings,
        request: &Request,
        coins: &Transcript,
    ) -> Outcome<Self> {
        let own = Greeting::new(holdings, request, coins);
        let for_pair = |peer| coins.fork().append("peer", &[peer]).output("for pair").secret(SEED_BYTES);
        let theirs = rounds
            .exchange_each(&|peer| Secret::concat(&[&own.bytes, &for_pair(peer)]), &|_| BYTES + SEED_BYTES)
            .await?;
        let (mut all, mut fresh) = (Vec::new(), Vec::new());
        for (&party, body) in rounds.peers.iter().zip(&theirs) {
            let (greeting, mine) = (Greeting { party, bytes: body[..BYTES].to_vec() }, for_pair(party));
            blame(party, greeting.check_against(&own, !request.users.is_empty()))?;
            let mut pair = [&mine[..], &body[BYTES..]];
            pair.rotate_left(usize::from(party < own.party));
            fresh.push(Secret::concat(&pair));
            all.insert(all.partition_point(|other: &Greeting| other.party < party), greeting);
        }
        all.insert(all.partition_point(|other| other.party < own.party), own);
        Ok(Self { all, fresh })
    }

    pub fn of(&self, parties: Indices) -> impl Iterator<Item = &Greeting> {
        self.all.iter().filter(move |greeting| parties.has(greeting.party))
    }

    /// Checks that every peer has seen the same greetings and `chosen` the same epoch. Those among the `holders` also
    /// prove to each other that they have its seeds: a name is public, and a stranger's vote could erase an epoch.
    pub async fn confirm(
        &self,
        rounds: &mut Rounds,
        holdings: &Holdings,
        chosen: Name,
        holders: Indices,
    ) -> Outcome<Session> {
        let all: Vec<&[u8]> = self.all.iter().map(|greeting| &greeting.bytes[..]).collect();
        let id = transcript("pqveil/1/threshold/id")
            .append("greetings", &all.concat())
            .append("epoch", &chosen.0)
            .digest("id");
        let pair = |fresh: &Secret<u8>| {
            let mut pair = transcript("pqveil/1/threshold/pair");
            pair.append("id", &id).append("fresh", fresh);
            pair
        };
        let pairs: Vec<Transcript> = self.fresh.iter().map(pair).collect();
        let (party, peers) = (rounds.party, rounds.peers.clone());
        let epoch = holdings.epoch(chosen).filter(|_| holders.has(party));
        // It names its sender, so that it cannot be echoed.
        let confirmation = |peer: u8, sender: u8| {
            let seed = epoch.filter(|_| holders.has(peer)).map_or(&[][..], |epoch| epoch.seeds.get(peer));
            let mut pair = pairs[peers.iter().take_while(|&&other| other != peer).count()].fork();
            pair.append("seed", seed)
                .append("sender", &[sender])
                .output("confirmation")
                .secret(CONFIRMATION_BYTES)
        };
        let theirs = rounds.exchange_each(&|peer| confirmation(peer, party), &|_| CONFIRMATION_BYTES).await?;
        if !peers.iter().zip(&theirs).all(|(&peer, theirs)| equal(theirs, &confirmation(peer, peer))) {
            return Err(cheating(
                "the parties' ids for the request differ, or one lacks the share that it names",
            ));
        }
        Ok(Session { id, pairs })
    }
}
