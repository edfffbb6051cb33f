//! The exports behind `pqveil/threshold`.

use pqveil_export::{Value, export};
use pqveil_primitives::codec::fields::each;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::threshold::{self, Holdings, Operation, Request};

use crate::keys::seed;
use crate::machines::keep;
use crate::reply::{Hex, List};

const OPERATIONS: [Operation; 5] =
    [Operation::Setup, Operation::Refresh, Operation::PublicKey, Operation::Sign, Operation::Export];

#[derive(Value)]
struct ShareStatus {
    key_id: Hex,
    epoch: u32,
}

/// Checks a stored share. Before the set-up it has no status.
#[export]
fn read_share(party: u8, stored: Option<Vec<u8>>) -> Result<Option<ShareStatus>> {
    let status = Holdings::open(party, stored.as_deref())?.status();
    Ok(status.map(|(key_id, epoch)| ShareStatus { key_id: Hex(key_id.to_vec()), epoch }))
}

/// Starts a machine, whose result is for [`read_result`].
#[export]
fn start_request(
    handle: u64,
    party: u8,
    stored: Option<Vec<u8>>,
    operation: usize,
    users: &[u8],
    digests: &[u8],
    randomness: &[u8],
) -> Result<()> {
    let request =
        Request::new(OPERATIONS[operation], &each(users).collect::<Vec<_>>(), digests.as_chunks().0)?;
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
