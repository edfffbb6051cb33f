//! A party's two components of a number modulo the curve's order, and the encodings of numbers and points.

use core::ops::{Add, Mul, Sub};

use k256::elliptic_curve::ff::PrimeField;
use k256::elliptic_curve::group::{CurveAffine, GroupEncoding};
use k256::elliptic_curve::point::AffineCoordinates;
use k256::{ProjectivePoint, Scalar};
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_primitives::symmetric::Sponge;

use super::sum::{SAMPLE_BYTES, Sum};

pub const SCALAR_BYTES: usize = 32;
pub const POINT_BYTES: usize = 33;

#[derive(Clone, Copy, Default)]
pub struct Share(pub [Scalar; 2]);

impl Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Share {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl Mul<Scalar> for Share {
    type Output = Self;

    fn mul(self, public: Scalar) -> Self {
        Self(self.0.map(|component| Sum::product(&component, &public)))
    }
}

pub fn next_sample(stream: &mut Sponge) -> [u8; SAMPLE_BYTES] {
    let mut bytes = [0; SAMPLE_BYTES];
    stream.squeeze(&mut bytes);
    bytes
}

/// The next 48 bytes of a stream, as a big-endian number.
pub fn sample(stream: &mut Sponge) -> Scalar {
    let mut sum = Sum::default();
    sum.add_sample(&next_sample(stream));
    sum.reduce()
}

pub fn write_scalars(count: usize, scalar: impl Fn(usize) -> Scalar) -> Secret<u8> {
    Secret::build(count * SCALAR_BYTES, |bytes| {
        (0..count).for_each(|index| bytes.extend_from_slice(&scalar(index).to_bytes()))
    })
}

/// Refuses a number that is not below the order.
pub fn read_scalars(bytes: &[u8]) -> Option<Secret<Scalar>> {
    let mut scalars = Secret::zeroed(bytes.len() / SCALAR_BYTES);
    for (scalar, &bytes) in scalars.iter_mut().zip(bytes.as_chunks::<SCALAR_BYTES>().0) {
        let read = Scalar::from_repr(bytes.into());
        if declassify_is_zero(read.is_some().unwrap_u8().into(), Public::Comparison) {
            return None;
        }
        *scalar = read.unwrap_or(Scalar::ZERO);
    }
    Some(scalars)
}

/// The compressed form, or zeros for the identity. The crate's own encoder branches on the tag.
pub fn write_point(point: ProjectivePoint) -> [u8; POINT_BYTES] {
    let point = point.to_affine();
    let mut bytes =
        [(2 | point.y_is_odd().unwrap_u8()) & point.is_identity().unwrap_u8().wrapping_sub(1); POINT_BYTES];
    bytes[1..].copy_from_slice(&point.x());
    bytes
}

pub fn read_point(bytes: &[u8; POINT_BYTES]) -> Option<ProjectivePoint> {
    ProjectivePoint::from_bytes(&(*bytes).into()).into_option()
}
