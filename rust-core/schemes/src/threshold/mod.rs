//! *LaKey: Efficient Lattice-Based Distributed PRFs Enable Scalable Distributed Key Management*, among three parties
//! and secure with abort against one of them: every user's secp256k1 key is derived, in shares, from one shared master
//! key.
//!
//! A value is `x₀ + x₁ + x₂`, and party i holds components i and i + 1. So its *first* component is also held by the
//! *previous* party, and its *second* by the *next*. Pairs come in that order everywhere.
//!
//! Its section 6 has the application. The replicated sharing, the check of products, refresh and signing are our own
//! choices.

mod agreement;
mod arithmetic;
mod derivation;
mod ecdsa;
mod export;
mod holdings;
mod rekeying;
mod request;
mod rounds;
mod share;
mod sum;

pub use export::combine;
pub use holdings::Holdings;
pub use request::{MAX_USERS, Operation, Request};
pub use sum::Sum;

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use self::agreement::agree;
use self::arithmetic::Arithmetic;
use self::rounds::Rounds;
use crate::blocks::format::Scheme;
use crate::blocks::machine::Machine;
use crate::{Code, Error};

/// The function and the curve.
#[derive(Debug)]
pub struct Lakey;

impl Scheme for Lakey {
    const ALL: &'static [&'static Self] = &[&Self];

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

/// Starts one party's side of a request. Its result is a list of [`fields`]: none for a set-up or a refresh, and
/// otherwise each user's public key, followed by the signature or the exported share if there is one.
pub fn start(holdings: Holdings, request: Request, randomness: &[u8; 32]) -> Machine {
    let mut coins = transcript("pqveil/1/threshold/coins");
    coins.append("party", &[holdings.party]).append("randomness", randomness);
    Machine::new(async move |io| {
        let mut rounds = Rounds::new(io, holdings.party);
        let (epoch, id) = agree(&mut rounds, holdings, &request, &coins).await?;
        match (request.operation, epoch) {
            (Operation::Setup, Some(_)) => {}
            (Operation::Setup, epoch @ None) | (Operation::Refresh, epoch @ Some(_)) => {
                rekeying::run(&mut rounds, epoch, &id, &coins).await?;
            }
            (_, None) => {
                return Err(
                    Error::new(Code::NotSetUp, "The parties have no master key. Run a setup first.").into()
                );
            }
            (operation, Some(epoch)) => {
                let mut arithmetic = Arithmetic::new(rounds, &epoch, &id);
                let keys = derivation::derive(&mut arithmetic, &epoch, &request.users).await?;
                let results = match operation {
                    Operation::Sign => ecdsa::sign(&mut arithmetic, &keys, &request.digests).await?,
                    _ => export::open(&mut arithmetic, &keys, operation == Operation::Export).await?,
                };
                return Ok(fields::join(&results.iter().map(|result| &**result).collect::<Vec<_>>()));
            }
        }
        Ok(Secret::zeroed(0))
    })
}
