//! What the parties can be asked to do.

use super::members::{Indices, Members, SERVING};
use super::transcript;
use crate::{Code, Error, Result};

/// The most users in one request. Each takes nearly a megabyte until its products are checked.
pub const MAX_USERS: usize = 256;
const MAX_USER_BYTES: usize = 1024;

/// What the parties do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Make a master key, unless there is one.
    Setup = 0,
    /// Share the master key afresh.
    Refresh = 1,
    /// Give users' public keys.
    PublicKey = 2,
    /// Sign a digest for each user.
    Sign = 3,
    /// Give this party's share of each user's key.
    Export = 4,
    /// Give newcomers the places of members whose shares are lost.
    Rebuild = 5,
    /// Give newcomers free indices.
    Add = 6,
    /// Go on without some members.
    Remove = 7,
}

/// What an approval of a rebuild, an addition or a removal names, besides the new list of members.
pub struct Change {
    /// The id of the master key.
    pub key_id: [u8; 32],
    /// The number of the epoch that the change ends.
    pub epoch: u32,
    /// The members that bring no share.
    pub newcomers: Indices,
    /// Whether a rebuild may go ahead without digests.
    pub trusts_survivors: bool,
}

/// What all the parties must agree on.
pub struct Request {
    pub(super) operation: Operation,
    pub(super) users: Vec<Vec<u8>>,
    pub(super) digests: Vec<[u8; 32]>,
    /// Those that take part, with the certificates that this party's link has checked.
    pub(super) parties: Members,
    pub(super) change: Option<Change>,
}

impl Request {
    /// Checks that the operation has the parties, users and digests that it takes, and no others.
    pub fn new(
        operation: Operation,
        parties: Members,
        users: &[&[u8]],
        digests: &[[u8; 32]],
    ) -> Result<Self> {
        if users.len() > MAX_USERS || users.iter().any(|user| user.len() > MAX_USER_BYTES) {
            let message =
                format!("A request has at most {MAX_USERS} users, of at most {MAX_USER_BYTES} bytes each.");
            return Err(Error::new(Code::TooLarge, message));
        }
        let is_rekeying = matches!(operation, Operation::Setup | Operation::Refresh);
        if operation as u8 > Operation::Export as u8
            || users.is_empty() != is_rekeying
            || !is_rekeying && parties.list().len() != SERVING
            || digests.len() != if operation == Operation::Sign { users.len() } else { 0 }
        {
            return Err(Error::new(
                Code::InvalidArgument,
                "The request's parties, users or digests do not fit its operation.",
            ));
        }
        Ok(Self {
            operation,
            users: users.iter().map(|user| user.to_vec()).collect(),
            digests: digests.to_vec(),
            parties,
            change: None,
        })
    }

    /// A change that this party's operator has approved, with the whole new list of `members`.
    pub fn change(operation: Operation, members: Members, change: Change) -> Result<Self> {
        let (all, newcomers) = (members.indices(), change.newcomers);
        let has_newcomers = matches!(operation, Operation::Rebuild | Operation::Add);
        // One party alone lacks a component, and nobody could contradict it.
        let is_valid = (has_newcomers || operation == Operation::Remove)
            && has_newcomers == (newcomers.count() > 0)
            && newcomers.without(all).count() == 0
            && all.without(newcomers).count() >= 2
            && change.epoch > 0;
        if !is_valid {
            return Err(Error::new(Code::InvalidArgument, "The change's newcomers or epoch do not fit it."));
        }
        Ok(Self { operation, users: Vec::new(), digests: Vec::new(), parties: members, change: Some(change) })
    }

    pub(super) fn digest(&self) -> Vec<u8> {
        let mut transcript = transcript("pqveil/1/threshold/request");
        transcript
            .append("operation", &[self.operation as u8])
            .append("digests", self.digests.as_flattened());
        if let Some(change) = &self.change {
            transcript
                .append("key id", &change.key_id)
                .append("epoch", &change.epoch.to_le_bytes())
                .append("members", &self.parties.encode())
                .append("newcomers", &[change.newcomers.0])
                .append("trust", &[change.trusts_survivors.into()]);
        }
        self.users
            .iter()
            .fold(&mut transcript, |transcript, user| transcript.append("user", user))
            .output("digest")
            .bytes(32)
    }
}
