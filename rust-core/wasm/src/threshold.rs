//! The exports behind `pqveil/threshold`.

use pqveil_export::{Value, export};
use pqveil_primitives::codec::fields::each;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::threshold::{self, Change, Epoch, Holdings, Indices, Members, Operation, Request};

use crate::keys::seed;
use crate::machines::keep;
use crate::reply::{Hex, List};

const OPERATIONS: [Operation; 5] =
    [Operation::Setup, Operation::Refresh, Operation::PublicKey, Operation::Sign, Operation::Export];
const CHANGES: [Operation; 3] = [Operation::Rebuild, Operation::Add, Operation::Remove];

#[derive(Value)]
struct StoredMember {
    index: u8,
    fingerprint: Option<Hex>,
}

#[derive(Value)]
struct EpochStatus {
    key_id: Hex,
    epoch: u32,
    members: List<StoredMember>,
    has_digest: bool,
}

#[derive(Value)]
struct ShareStatus {
    current: Option<EpochStatus>,
    pending: Option<EpochStatus>,
}

fn status_of(epoch: Epoch) -> EpochStatus {
    let members = epoch.members.list().iter().map(|member| StoredMember {
        index: member.index,
        fingerprint: member.fingerprint().map(|bytes| Hex(bytes.to_vec())),
    });
    EpochStatus {
        key_id: Hex(epoch.key_id().to_vec()),
        epoch: epoch.number(),
        members: List(members.collect()),
        has_digest: epoch.has_digest(),
    }
}

/// Checks a stored share, and gives what is public of it.
#[export]
fn read_share(party: u8, stored: Option<Vec<u8>>) -> Result<ShareStatus> {
    let Holdings { current, pending, .. } = Holdings::open(party, stored.as_deref())?;
    Ok(ShareStatus { current: current.map(status_of), pending: pending.map(status_of) })
}

/// Starts the machine of an approved change. `newcomers` has a bit for each index.
#[export]
#[allow(clippy::too_many_arguments, reason = "only numbers and bytes cross the boundary")]
fn start_change(
    handle: u64,
    party: u8,
    stored: Option<Vec<u8>>,
    operation: usize,
    members: &[u8],
    key_id: &[u8],
    epoch: u32,
    newcomers: u8,
    trusts_survivors: bool,
    randomness: &[u8],
) -> Result<()> {
    let key_id = key_id.try_into().expect("a key's id");
    let change = Change { key_id, epoch, newcomers: Indices(newcomers), trusts_survivors };
    let request = Request::change(CHANGES[operation], Members::read(members)?, change)?;
    keep(handle, threshold::start(Holdings::open(party, stored.as_deref())?, request, seed(randomness)));
    Ok(())
}

/// Starts a machine, whose result is for [`read_result`].
#[export]
#[allow(clippy::too_many_arguments, reason = "only numbers and bytes cross the boundary")]
fn start_request(
    handle: u64,
    party: u8,
    stored: Option<Vec<u8>>,
    operation: usize,
    parties: &[u8],
    users: &[u8],
    digests: &[u8],
    randomness: &[u8],
) -> Result<()> {
    let users: Vec<&[u8]> = each(users).collect();
    let request =
        Request::new(OPERATIONS[operation], Members::read(parties)?, &users, digests.as_chunks().0)?;
    keep(handle, threshold::start(Holdings::open(party, stored.as_deref())?, request, seed(randomness)));
    Ok(())
}

#[derive(Value)]
struct EcdsaSignature {
    /// r, then s.
    signature: Vec<u8>,
    recovery: u8,
}

/// Each list has an item for every user, or is empty if the operation gives none.
#[derive(Value)]
struct Results {
    public_keys: List<Vec<u8>>,
    signatures: List<EcdsaSignature>,
    shares: List<Secret<u8>>,
}

/// Takes apart what a request's machine ended with.
#[export]
fn read_result(operation: usize, result: &[u8]) -> Results {
    let (mut public_keys, mut signatures, mut shares) = (Vec::new(), Vec::new(), Vec::new());
    let mut fields = each(result);
    while let Some(public_key) = fields.next() {
        public_keys.push(public_key.to_vec());
        match OPERATIONS[operation] {
            Operation::Export => shares.extend(fields.next().map(Secret::copy_of)),
            Operation::Sign => signatures.extend(
                fields
                    .next()
                    .and_then(<[u8]>::split_last)
                    .map(|(&recovery, signature)| EcdsaSignature { signature: signature.to_vec(), recovery }),
            ),
            _ => (),
        }
    }
    Results { public_keys: List(public_keys), signatures: List(signatures), shares: List(shares) }
}

#[derive(Value)]
struct UserKey {
    secret_key: Secret<u8>,
    public_key: Vec<u8>,
}

/// A user's key, from a list of its exported shares.
#[export]
fn combine_shares(shares: &[u8]) -> Result<UserKey> {
    let (secret_key, public_key) = threshold::combine(&each(shares).collect::<Vec<_>>())?;
    Ok(UserKey { secret_key, public_key: public_key.to_vec() })
}
