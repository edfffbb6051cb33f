//! *LaKey: Efficient Lattice-Based Distributed PRFs Enable Scalable Distributed Key Management*, among three to
//! seven parties and secure with abort against one of them: every user's secp256k1 key is derived, in shares, from one shared master
//! key.
//!
//! The master key has a component for each member, and party j lacks component j. Any three serve a request. Among
//! them a value is `x₀ + x₁ + x₂`, and the party in place i holds components i and i + 1. So its *first* component is also held by the
//! *previous* party, and its *second* by the *next*. Pairs come in that order everywhere.
//!
//! Its section 6 has the application. The replicated sharing, the check of products, refresh and signing are our own
//! choices.

mod agreement;
mod arithmetic;
mod change;
mod derivation;
mod ecdsa;
mod epoch;
mod export;
mod greeting;
mod handover;
mod holdings;
mod members;
mod rekeying;
mod request;
mod rounds;
mod share;
mod sum;

pub use epoch::Epoch;
pub use export::combine;
pub use holdings::Holdings;
pub use members::{Indices, Member, Members};
pub use request::{Change, MAX_USERS, Operation, Request};
pub use sum::Sum;

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use self::agreement::{agree, not_set_up};
use self::arithmetic::Arithmetic;
use self::rekeying::Source;
use self::rounds::Rounds;
use crate::blocks::format::Scheme;
use crate::blocks::machine::{Machine, Outcome};
use crate::{Code, Error};

/// The function and the curve, in one format.
#[derive(Debug, PartialEq, Eq)]
pub struct Lakey(u8);

impl Lakey {
    /// The format of exported shares, and of the stored shares of three parties that have no list of members.
    const FIRST: Self = Self(1);
    /// The format of messages, and of every share that is stored.
    const NEWEST: Self = Self(2);
}

impl Scheme for Lakey {
    const ALL: &'static [&'static Self] = &[&Self::NEWEST, &Self::FIRST];

    fn version(&self) -> u8 {
        self.0
    }

    fn id(&self) -> u8 {
        108
    }

    fn name(&self) -> &'static str {
        "lakey-secp256k1"
    }
}

/// The master key has about 250 bits of security, so its hashes are level 5's.
fn transcript(protocol: &'static str) -> Transcript {
    Transcript::new(Level::Five, protocol)
}

/// Starts one party's side of a request. Its result is a list of [`fields`]: each user's public key, followed by the
/// signature or the exported share if there is one.
pub fn start(holdings: Holdings, request: Request, randomness: &[u8; 32]) -> Machine {
    let mut coins = transcript("pqveil/1/threshold/coins");
    coins.append("party", &[holdings.party]).append("randomness", randomness);
    Machine::new(async move |io| {
        let (party, parties) = (holdings.party, request.parties.indices());
        if !parties.each().any(|index| index == party) {
            return Err(
                Error::new(Code::InvalidArgument, "This party is not among those that take part.").into()
            );
        }
        let results = play(Rounds::new(io, party, parties), holdings, &request, &coins).await?;
        Ok(fields::join(&results.iter().map(|result| &**result).collect::<Vec<_>>()))
    })
}

async fn play(
    mut rounds: Rounds,
    mut holdings: Holdings,
    request: &Request,
    coins: &Transcript,
) -> Outcome<Vec<Secret<u8>>> {
    if let Some(change) = &request.change {
        change::run(&mut rounds, &mut holdings, request, change, coins).await?;
        return Ok(Vec::new());
    }
    let session = agree(&mut rounds, &mut holdings, request, coins).await?;
    match (request.operation, &holdings.current) {
        (Operation::Setup, Some(_)) => {}
        (Operation::Setup, old @ None) | (Operation::Refresh, old @ Some(_)) => {
            let members = old.as_ref().map_or(&request.parties, |old| &old.members).clone();
            let source = Source::unchanged(old.as_ref());
            rekeying::run(&mut rounds, &mut holdings, request, &members, source, &session, coins).await?;
        }
        (_, None) => return Err(not_set_up().into()),
        (operation, Some(epoch)) => {
            let mut arithmetic = Arithmetic::new(rounds, epoch, session);
            let keys = derivation::derive(&mut arithmetic, epoch, &request.users).await?;
            return match operation {
                Operation::Sign => ecdsa::sign(&mut arithmetic, &keys, &request.digests).await,
                _ => export::open(&mut arithmetic, &keys, operation == Operation::Export).await,
            };
        }
    }
    Ok(Vec::new())
}
