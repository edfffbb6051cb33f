//! What the parties can be asked to do.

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
}

/// What all three parties must agree on.
pub struct Request {
    pub(super) operation: Operation,
    pub(super) users: Vec<Vec<u8>>,
    pub(super) digests: Vec<[u8; 32]>,
}

impl Request {
    /// Checks that the operation has the users and digests that it takes, and no others.
    pub fn new(operation: Operation, users: &[&[u8]], digests: &[[u8; 32]]) -> Result<Self> {
        if users.len() > MAX_USERS || users.iter().any(|user| user.len() > MAX_USER_BYTES) {
            let message =
                format!("A request has at most {MAX_USERS} users, of at most {MAX_USER_BYTES} bytes each.");
            return Err(Error::new(Code::TooLarge, message));
        }
        let is_rekeying = matches!(operation, Operation::Setup | Operation::Refresh);
        if users.is_empty() != is_rekeying
            || digests.len() != if operation == Operation::Sign { users.len() } else { 0 }
        {
            return Err(Error::new(
                Code::InvalidArgument,
                "The request's users or digests do not fit its operation.",
            ));
        }
        Ok(Self {
            operation,
            users: users.iter().map(|user| user.to_vec()).collect(),
            digests: digests.to_vec(),
        })
    }

    pub(super) fn digest(&self) -> Vec<u8> {
        let mut transcript = transcript("pqveil/1/threshold/request");
        transcript
            .append("operation", &[self.operation as u8])
            .append("digests", self.digests.as_flattened());
        self.users
            .iter()
            .fold(&mut transcript, |transcript, user| transcript.append("user", user))
            .output("digest")
            .bytes(32)
    }
}
