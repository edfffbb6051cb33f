//! Lockstep rounds. In each a party sends one message to each peer, perhaps an empty one, and waits for all of theirs.

use pqveil_primitives::secret::{Secret, equal};

use super::members::Indices;
use super::{Lakey, transcript};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::machine::{Abort, Io, Outcome, blame};
use crate::{Code, Error, Result};

const DIGEST_BYTES: usize = 64;

pub struct Rounds {
    pub io: Io,
    pub party: u8,
    /// All that take part.
    pub parties: Indices,
    /// The others, counting down from this party and wrapping round. Of three, that is the previous and then the next.
    pub peers: Vec<u8>,
    number: u8,
}

/// The abort for a failed check. Which peer cheated is not known.
pub fn cheating(check: &str) -> Abort {
    let message = format!(
        "A party altered a message or is faulty: {check}. The request was dropped, and no share was harmed."
    );
    Error::new(Code::InconsistentPeer, message).into()
}

impl Rounds {
    pub fn new(io: Io, party: u8, parties: Indices) -> Self {
        let mut peers: Vec<u8> = parties.except(party).each().rev().collect();
        let higher = peers.partition_point(|&peer| peer > party);
        peers.rotate_left(higher);
        Self { io, party, parties, peers, number: 0 }
    }

    /// How many of the parties have a lower index.
    pub fn place(&self) -> u8 {
        self.peers.iter().filter(|&&peer| peer < self.party).count() as u8
    }

    fn body_of<'a>(&self, message: &'a [u8], length: usize) -> Result<&'a [u8]> {
        let kind = Kind::ThresholdMessage;
        let (format, rest) = Lakey::read_header(kind, message)?;
        if *format != Lakey::NEWEST {
            return Err(kind.error(Code::UnsupportedVersion, "is of an older release. Upgrade that party."));
        }
        match rest.split_first() {
            Some((&number, body)) if number == self.number => kind.exactly(body, length),
            _ => Err(kind.error(
                Code::OutOfOrder,
                &format!("is not that of round {}. A link must keep order.", self.number),
            )),
        }
    }

    /// Sends each peer its body, and gives theirs, which must have these `lengths`.
    pub async fn exchange(&mut self, bodies: &[&[u8]], lengths: &[usize]) -> Outcome<Vec<Secret<u8>>> {
        self.number += 1;
        let header = Lakey::NEWEST.header(Kind::ThresholdMessage);
        for (&peer, body) in self.peers.iter().zip(bodies) {
            self.io.send(peer, &[&header, &[self.number], body]).await;
        }
        let mut received = Vec::new();
        for (&peer, &length) in self.peers.iter().zip(lengths) {
            let message = self.io.receive(peer).await;
            received.push(Secret::copy_of(blame(peer, self.body_of(&message, length))?));
        }
        Ok(received)
    }

    /// The same, with each body and length given by the peer's index.
    pub async fn exchange_each(
        &mut self,
        body: &dyn Fn(u8) -> Secret<u8>,
        length: &dyn Fn(u8) -> usize,
    ) -> Outcome<Vec<Secret<u8>>> {
        let bodies: Vec<Secret<u8>> = self.peers.iter().map(|&peer| body(peer)).collect();
        let lengths: Vec<usize> = self.peers.iter().map(|&peer| length(peer)).collect();
        self.exchange(&bodies.iter().map(|body| &**body).collect::<Vec<_>>(), &lengths).await
    }

    /// Checks that each peer has the same value as this party has for it.
    pub async fn confirm(&mut self, values: &[&[u8]], check: &str) -> Outcome<()> {
        let lengths: Vec<usize> = values.iter().map(|value| value.len()).collect();
        let theirs = self.exchange(values, &lengths).await?;
        if theirs.iter().zip(values).all(|(theirs, own)| equal(theirs, own)) {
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
        let mut theirs = self.exchange(&[&digest(second), first], &[first.len(), DIGEST_BYTES]).await?;
        if equal(&digest(&theirs[0]), &theirs[1]) {
            Ok(theirs.swap_remove(0))
        } else {
            Err(cheating("two copies of an opened value differ"))
        }
    }
}
