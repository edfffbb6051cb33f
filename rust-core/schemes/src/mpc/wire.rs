//! One call's messages. Each has a tag of what its sender thinks is going on, so parties out of step find out at once.

use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use super::Protocol;
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::machine::{Abort, Io, Outcome, blame};
use crate::{Code, Error};

const TAG_BYTES: usize = 16;

/// Whether the parties agree, in this call, to make later transfers silent.
pub enum Invitation {
    None,
    Sent,
    Accepted,
}

pub struct Wire {
    io: Io,
    protocol: Protocol,
    pub party: u8,
    /// What both parties know of the call.
    pub context: Transcript,
    /// How many messages each party has sent.
    sent: [u8; 2],
    pub invitation: Invitation,
}

impl Wire {
    pub fn new(io: Io, protocol: Protocol, party: u8, context: Transcript) -> Self {
        Self { io, protocol, party, context, sent: [0; 2], invitation: Invitation::None }
    }

    pub fn peer(&self) -> u8 {
        1 - self.party
    }

    /// 32 bytes that no other call, purpose, party or index shares.
    pub fn salt(&self, purpose: &'static str, party: u8, index: usize) -> Vec<u8> {
        self.context
            .fork()
            .append("party", &[party])
            .append("index", &(index as u32).to_le_bytes())
            .digest(purpose)
    }

    fn tag(&self, sender: u8) -> Vec<u8> {
        let purpose = if let Invitation::Accepted = self.invitation { "accepting tag" } else { "tag" };
        self.salt(purpose, sender, self.sent[usize::from(sender)].into())[..TAG_BYTES].to_vec()
    }

    pub async fn send(&mut self, body: &[u8]) {
        self.sent[usize::from(self.party)] += 1;
        let tag = self.tag(self.party);
        self.io.send(self.peer(), &[&self.protocol.header(Kind::MpcMessage), &tag, body]).await;
    }

    pub async fn receive(&mut self, length: usize) -> Outcome<Secret<u8>> {
        let (kind, peer) = (Kind::MpcMessage, self.peer());
        let message = self.io.receive(peer).await;
        let rest = blame(peer, self.protocol.expect_header(kind, &message))?;
        self.sent[usize::from(peer)] += 1;
        // The reply to an invitation has either tag.
        if matches!(self.invitation, Invitation::Sent) && !rest.starts_with(&self.tag(peer)) {
            self.invitation = Invitation::Accepted;
        }
        let body = rest.strip_prefix(&self.tag(peer)[..]).ok_or_else(|| {
            let problem = "is of another call. The parties must be 0 and 1, and make the same calls in the same order, \
                           with the same size, count and correlations.";
            kind.error(Code::RequestMismatch, problem)
        });
        blame(peer, body.and_then(|body| kind.exactly(body, length))).map(Secret::copy_of)
    }

    /// Both parties send a body of the same length.
    pub async fn exchange(&mut self, body: &[u8]) -> Outcome<Secret<u8>> {
        self.send(body).await;
        self.receive(body.len()).await
    }

    /// The abort for a message that no party that follows the protocol sends.
    pub fn inconsistent(&self) -> Abort {
        let message = format!(
            "Party {}'s message was altered, or that party is faulty. Open a new session.",
            self.peer()
        );
        Abort { error: Error::new(Code::InconsistentPeer, message), peer: Some(self.peer()) }
    }

    /// Reads packed trits from the peer.
    pub fn trits(&self, length: usize, bytes: &[u8]) -> Outcome<TritVector> {
        TritVector::unpack(length, bytes).ok_or_else(|| self.inconsistent())
    }
}
