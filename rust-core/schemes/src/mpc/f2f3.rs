//! The (F2,F3) function on shares, in three flights: Figure 4 of *Improved Alternating-Moduli PRFs*, repaired, with its
//! product run in each direction.
//!
//! `k ⊙ x` is `k₀x₀ ⊕ k₁x₁ ⊕ k₀x₁ ⊕ k₁x₀`. Each party has one term, and gets shares of the last two from the seeds of
//! the key shares' bits. A is linear, and one transfer for each position then changes the modulus.
//!
//! A *plane* holds one bit of every evaluation of a call.

use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};

use super::call::Call;
use super::space::add_if;
use crate::blocks::conversion::trit_of;
use crate::blocks::machine::Outcome;
use crate::blocks::weak_prf::{
    self, BLOCK, INPUT_BITS, INPUT_BYTES, VALUE_BYTES, WIDTH, WIDTH_BYTES, times_b,
};

pub fn to_planes(inputs: &[u8]) -> Secret<u8> {
    let length = (inputs.len() / INPUT_BYTES).div_ceil(8);
    let mut planes = Secret::zeroed(INPUT_BITS * length);
    for (block, inputs) in inputs.chunks(BLOCK * INPUT_BYTES).enumerate() {
        let slices = weak_prf::to_slices(inputs, INPUT_BYTES);
        for (plane, slice) in planes.chunks_exact_mut(length).zip(V128::as_bytes(&slices).chunks_exact(16)) {
            plane[16 * block..].iter_mut().zip(slice).for_each(|(target, &byte)| *target = byte);
        }
    }
    planes
}

/// For each evaluation, A times the sum of this party's own term and its `shares` of the cross terms.
pub fn times_a(call: &Call, inputs: &[u8], mut shares: Secret<u8>) -> Secret<u8> {
    let length = call.count.div_ceil(8);
    for (bit, (share, input)) in shares.chunks_exact_mut(length).zip(inputs.chunks_exact(length)).enumerate()
    {
        add_if(&call.session.key, bit, share, input);
    }
    let mut products = Secret::zeroed(call.count * WIDTH_BYTES);
    for (block, products) in products.chunks_mut(BLOCK * WIDTH_BYTES).enumerate() {
        let mut slices = Secret::zeroed(INPUT_BITS);
        for (slice, plane) in
            V128::as_bytes_mut(&mut slices).chunks_exact_mut(16).zip(shares.chunks_exact(length))
        {
            slice.iter_mut().zip(&plane[16 * block..]).for_each(|(target, &byte)| *target = byte);
        }
        products.copy_from_slice(
            &V128::as_bytes(&weak_prf::from_slices(&weak_prf::times_a(&slices)))[..products.len()],
        );
    }
    products
}

pub async fn run(call: &mut Call, inputs: &[u8]) -> Outcome<Secret<u8>> {
    let supply = call.supply(call.count * WIDTH, trit_of).await?;
    let (planes, mut message) = (to_planes(inputs), Vec::new());
    let mut shares = call.send_factors("inputs", &planes, &mut message);
    let theirs = call.wire.exchange(&message).await?;
    xor_into(&mut shares, &call.receive_factors("inputs", &theirs));
    let trits = call.convert(supply, WIDTH, &times_a(call, &planes, shares)).await?;
    Ok(Secret::build(call.count * VALUE_BYTES, |outputs| {
        trits.iter().for_each(|w| times_b(w).pack_into(outputs))
    }))
}
