//! The (F2,F3) function on shares, garbled by party 1, in two flights.
//!
//! Figure 5 of *Improved Alternating-Moduli PRFs* gives party 0 the labels of `k₀ ⊙ x₁`. The other three terms are
//! shared as in [`f2f3`]. Party 1 folds its share of them into the labels, and party 0 fetches the labels of its own
//! with a transfer for each position.

use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::V128;

use super::call::{Call, choosing_bytes};
use super::f2f3;
use crate::blocks::conversion::GarbledGates;
use crate::blocks::machine::Outcome;
use crate::blocks::weak_prf::{self, INPUT_BITS, INPUT_BYTES, VALUE_BYTES, WIDTH, WIDTH_BYTES, times_b};

const GATES_BYTES: usize = 16 * WIDTH + TritVector::packed_bytes(WIDTH);

/// A times one evaluation's labels, which are stored by input bit.
fn times_a(labels: &[u8], count: usize, evaluation: usize) -> Secret<V128> {
    weak_prf::times_a(&Secret::from_fn(INPUT_BITS, |bit| {
        V128::load(&labels[16 * (bit * count + evaluation)..])
    }))
}

async fn garble(call: &mut Call, inputs: &[u8]) -> Outcome<Secret<u8>> {
    let (count, planes) = (call.count, f2f3::to_planes(inputs));
    let request = call.wire.receive(planes.len() + choosing_bytes(count * WIDTH_BYTES)).await?;
    let (masked, choosing) = request.split_at(planes.len());
    let own = f2f3::times_a(call, &planes, call.receive_factors("inputs", masked));
    let pads = call.offer(own.len(), choosing, |pad| pad)?;

    let deltas = Secret::from_fn(count, |_| V128::load(&call.coins.secret(16)) | V128::from_words(1, 0));
    let offsets = Secret::from_fn(INPUT_BITS * count, |i| {
        deltas[i % count] & bit_mask(&inputs[i % count * INPUT_BYTES..], i / count)
    });
    let mut message = Vec::with_capacity(count * (16 * INPUT_BITS + GATES_BYTES));
    let labels = call.send_factors("labels", V128::as_bytes(&offsets), &mut message);
    let salt = call.wire.salt("gates", 1, 0);
    let outputs = Secret::build(count * VALUE_BYTES, |outputs| {
        for (evaluation, &delta) in deltas.iter().enumerate() {
            let mut zero_labels = times_a(&labels, count, evaluation);
            for (position, label) in (evaluation * WIDTH..).zip(zero_labels.iter_mut()) {
                message.extend(V128::as_bytes(&[pads[2 * position] ^ pads[2 * position + 1] ^ delta]));
                *label ^= pads[2 * position] ^ (delta & bit_mask(&own, position));
            }
            times_b(&GarbledGates::new(&salt, evaluation).garble(&zero_labels, delta, &mut message))
                .pack_into(outputs);
        }
    });
    call.wire.send(&message).await;
    Ok(outputs)
}

async fn evaluate(call: &mut Call, inputs: &[u8]) -> Outcome<Secret<u8>> {
    let (count, planes, mut request) = (call.count, f2f3::to_planes(inputs), Vec::new());
    let own = f2f3::times_a(call, &planes, call.send_factors("inputs", &planes, &mut request));
    let pads = call.choose(&own, false, &mut request, |pad| pad);
    call.wire.send(&request).await;

    let response = call.wire.receive(count * (16 * INPUT_BITS + GATES_BYTES)).await?;
    let (masked, gates) = response.split_at(count * 16 * INPUT_BITS);
    let (labels, salt) = (call.receive_factors("labels", masked), call.wire.salt("gates", 1, 0));
    let mut outputs = Secret::zeroed(count * VALUE_BYTES);
    for (evaluation, gates) in gates.chunks_exact(GATES_BYTES).enumerate() {
        let (corrections, table) = gates.split_at(16 * WIDTH);
        let mut labels = times_a(&labels, count, evaluation);
        for (j, position) in (evaluation * WIDTH..).take(WIDTH).enumerate() {
            labels[j] ^= pads[position] ^ (V128::load(&corrections[16 * j..]) & bit_mask(&own, position));
        }
        let y =
            times_b(&GarbledGates::new(&salt, evaluation).evaluate(&labels, call.wire.trits(WIDTH, table)?));
        outputs[evaluation * VALUE_BYTES..][..VALUE_BYTES]
            .copy_from_slice(&Secret::build(VALUE_BYTES, |bytes| y.pack_into(bytes)));
    }
    Ok(outputs)
}

pub async fn run(call: &mut Call, inputs: &[u8]) -> Outcome<Secret<u8>> {
    if call.wire.party == 1 { garble(call, inputs).await } else { evaluate(call, inputs).await }
}
