//! Lockstep rounds. In each a party sends one message to each peer, perhaps an empty one, and waits for both of theirs.

use pqveil_primitives::secret::{Secret, equal};

use super::{Lakey, transcript};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::machine::{Abort, Io, Outcome, blame};
use crate::{Code, Error};

const DIGEST_BYTES: usize = 64;

pub struct Rounds {
    pub io: Io,
    pub party: u8,
    number: u8,
}

/// The abort for a failed check. Which of the two peers cheated is not known.
pub fn cheating(check: &str) -> Abort {
    let message = format!(
        "A party altered a message or is faulty: {check}. The request was dropped, and no share was harmed."
    );
    Error::new(Code::InconsistentPeer, message).into()
}

impl Rounds {
    pub fn new(io: Io, party: u8) -> Self {
        Self { io, party, number: 0 }
    }

    /// The previous party and the next.
    pub fn peers(&self) -> [u8; 2] {
        [(self.party + 2) % 3, (self.party + 1) % 3]
    }

    /// Sends each peer its body, and gives theirs, which must have these `lengths`.
    pub async fn exchange(&mut self, bodies: [&[u8]; 2], lengths: [usize; 2]) -> Outcome<[Secret<u8>; 2]> {
        let kind = Kind::ThresholdMessage;
        self.number += 1;
        for (peer, body) in self.peers().into_iter().zip(bodies) {
            self.io.send(peer, &[&Lakey.header(kind), &[self.number], body]).await;
        }
        let mut received = [0; 2].map(Secret::zeroed);
        for (i, peer) in self.peers().into_iter().enumerate() {
            let message = self.io.receive(peer).await;
            let body = match blame(peer, Lakey.expect_header(kind, &message))?.split_first() {
                Some((&number, body)) if number == self.number => kind.exactly(body, lengths[i]),
                _ => Err(kind.error(
                    Code::OutOfOrder,
                    &format!("is not that of round {}. A link must keep order.", self.number),
                )),
            };
            received[i] = Secret::copy_of(blame(peer, body)?);
        }
        Ok(received)
    }

    /// Checks that each peer has the same value as this party has for it.
    pub async fn confirm(&mut self, values: [&[u8]; 2], check: &str) -> Outcome<()> {
        let theirs = self.exchange(values, values.map(<[u8]>::len)).await?;
        if equal(&theirs[0], values[0]) && equal(&theirs[1], values[1]) {
            Ok(())
        } else {
            Err(cheating(check))
        }
    }

    /// Given the encodings of this party's two components, gives the third, which both of its holders vouch for.
    pub async fn open(&mut self, [first, second]: [&[u8]; 2]) -> Outcome<Secret<u8>> {
        let digest = |component: &[u8]| {
            transcript("pqveil/1/threshold/open").append("component", component).digest("digest")
        };
        let [third, vouched] = self.exchange([&digest(second), first], [first.len(), DIGEST_BYTES]).await?;
        if equal(&digest(&third), &vouched) {
            Ok(third)
        } else {
            Err(cheating("two copies of an opened value differ"))
        }
    }
}
