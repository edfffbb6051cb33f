//! Public keys, and the shares from which a user alone puts a key together.

use k256::ProjectivePoint;
use pqveil_primitives::secret::{Secret, equal};

use super::Lakey;
use super::arithmetic::Arithmetic;
use super::rounds::cheating;
use super::share::{POINT_BYTES, SCALAR_BYTES, Share, read_scalars, write_point, write_scalars};
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};
use crate::blocks::machine::Outcome;
use crate::{Code, Error, Result};

/// Enough of a request's id to tell two exports apart.
const ID_BYTES: usize = 16;

pub fn encode_public_key(point: ProjectivePoint) -> Outcome<Secret<u8>> {
    if point == ProjectivePoint::IDENTITY {
        Err(cheating("a public key is the identity"))
    } else {
        Ok(Secret::copy_of(&write_point(point)))
    }
}

/// Checks the derivation. Gives each user's public key and, if it `is_export`, this party's share after it.
pub async fn open(arithmetic: &mut Arithmetic, keys: &[Share], is_export: bool) -> Outcome<Vec<Secret<u8>>> {
    arithmetic.check().await?;
    let mut results = Vec::new();
    for (point, key) in arithmetic.open_with_points(keys, &[]).await?.0.into_iter().zip(keys) {
        let public_key = encode_public_key(point)?;
        let share = is_export.then(|| {
            let (header, components) =
                (Lakey::FIRST.header(Kind::ExportedShare), write_scalars(2, |pair| key.0[pair]));
            seal(&[], &[&header, &[arithmetic.party()], &arithmetic.id[..ID_BYTES], &public_key, &components])
        });
        results.extend([public_key].into_iter().chain(share));
    }
    Ok(results)
}

/// An exported share has had only one format.
fn read_body(share: &[u8]) -> Result<&[u8]> {
    let kind = Kind::ExportedShare;
    match Lakey::read_header(kind, share)? {
        (&Lakey::FIRST, body) => Ok(body),
        _ => {
            Err(kind
                .error(Code::UnsupportedVersion, "has a newer format than this release's. Upgrade pqveil."))
        }
    }
}

/// The secret key and the public key, from the three parties' shares in any order.
pub fn combine(shares: &[&[u8]]) -> Result<(Secret<u8>, Vec<u8>)> {
    let kind = Kind::ExportedShare;
    let mut bodies = Vec::new();
    for share in shares {
        bodies.push(
            kind.exactly(read_body(share)?, 1 + ID_BYTES + POINT_BYTES + 2 * SCALAR_BYTES + CHECKSUM_BYTES)?,
        );
        kind.check_seal(&[], share)?;
    }
    let by_party: Option<Vec<&[u8]>> =
        (0..3).map(|party| bodies.iter().find(|body| body[0] == party).map(|body| &body[1..])).collect();
    let by_party = by_party
        .filter(|_| shares.len() == 3)
        .ok_or_else(|| Error::new(Code::InvalidArgument, "Pass three shares: one from each party."))?;
    let (public, _) = by_party[0].split_at(ID_BYTES + POINT_BYTES);
    if !by_party.iter().all(|body| body.starts_with(public)) {
        return Err(Error::new(
            Code::RequestMismatch,
            "The shares are not of one user from one export. Export the key again.",
        ));
    }

    let component = |party: usize, pair: usize| {
        &by_party[party % 3][public.len() + pair * SCALAR_BYTES..][..SCALAR_BYTES]
    };
    let key = read_scalars(&Secret::concat(&[0, 1, 2].map(|party| component(party, 0))))
        .filter(|_| (0..3).all(|party| equal(component(party, 1), component(party + 1, 0))))
        .map(|components| components[0] + components[1] + components[2])
        .filter(|key| equal(&write_point(ProjectivePoint::mul_by_generator(key)), &public[ID_BYTES..]))
        .ok_or_else(|| {
            Error::new(
                Code::InconsistentPeer,
                "A party altered its share: they do not add up to the user's key.",
            )
        })?;
    Ok((write_scalars(1, |_| key), public[ID_BYTES..].to_vec()))
}
