//! ECDSA on shared keys. With random κ and a, the parties open `R = κ·G` and `u = κ·a`, and then `s = (h·a + r·a·sk) / u`.

use k256::elliptic_curve::ops::Reduce;
use k256::elliptic_curve::point::AffineCoordinates;
use k256::elliptic_curve::scalar::IsHigh;
use k256::{FieldBytes, ProjectivePoint, Scalar};
use pqveil_primitives::secret::Secret;

use super::arithmetic::Arithmetic;
use super::export::encode_public_key;
use super::rounds::cheating;
use super::share::Share;
use crate::blocks::machine::Outcome;

fn reduce(bytes: FieldBytes) -> Scalar {
    <Scalar as Reduce<FieldBytes>>::reduce(&bytes)
}

/// `r ‖ s ‖ recovery id` with a low s, if the signature verifies.
fn finish(
    public_key: ProjectivePoint,
    h: Scalar,
    nonce_point: ProjectivePoint,
    s: Scalar,
) -> Option<Secret<u8>> {
    let point = nonce_point.to_affine();
    let r = reduce(point.x());
    if nonce_point * s != ProjectivePoint::mul_by_generator(&h) + public_key * r || s == Scalar::ZERO {
        return None;
    }
    let is_high = bool::from(s.is_high());
    let recovery =
        u8::from(bool::from(point.y_is_odd()) != is_high) | u8::from(r.to_bytes() != point.x()) << 1;
    Some(Secret::concat(&[&r.to_bytes(), &(if is_high { -s } else { s }).to_bytes(), &[recovery]]))
}

/// Each user's public key and signature.
pub async fn sign(
    arithmetic: &mut Arithmetic,
    keys: &[Share],
    digests: &[[u8; 32]],
) -> Outcome<Vec<Secret<u8>>> {
    // A zero r, u or s is as unlikely as guessing the key. It ends the request, and a new one has a new nonce.
    let invalid = || cheating("the signature does not verify");
    let count = keys.len();
    let nonces = Secret::from_fn(count, |_| arithmetic.random());
    let masks = Secret::from_fn(count, |_| arithmetic.random());
    let factors =
        |i: usize| if i < count { [nonces[i], masks[i]] } else { [masks[i - count], keys[i - count]] };
    let products = arithmetic.multiply(2 * count, factors).await?;
    arithmetic.check().await?;

    let (points, masked_nonces) =
        arithmetic.open_with_points(&Secret::concat(&[keys, &nonces]), &products[..count]).await?;
    let (public_keys, nonce_points) = points.split_at(count);
    let hashes: Vec<Scalar> = digests.iter().map(|&digest| reduce(digest.into())).collect();
    let mut shares = Secret::zeroed(count);
    for i in 0..count {
        let r = reduce(nonce_points[i].to_affine().x());
        let inverse =
            masked_nonces[i].invert().into_option().filter(|_| r != Scalar::ZERO).ok_or_else(invalid)?;
        shares[i] = (masks[i] * hashes[i] + products[count + i] * r) * inverse;
    }
    let mut results = Vec::new();
    for (i, s) in arithmetic.open(&shares).await?.into_iter().enumerate() {
        results.push(encode_public_key(public_keys[i])?);
        results.push(finish(public_keys[i], hashes[i], nonce_points[i], s).ok_or_else(invalid)?);
    }
    Ok(results)
}
