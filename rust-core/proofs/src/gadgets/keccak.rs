//! Keccak-f[1600] in degree 16. Every sixth state is committed, and four rounds forward from one must meet two
//! rounds backward from the next: χ has degree 2, and its inverse degree 3.
//!
//! Keys are divided by Δ, so that the rounds are their ordinary formulas over GF(2^λ). They are also sliced: each
//! plane of the keys is then laid out like two Keccak states, and the linear steps are those of Keccak itself.

use core::array::from_fn;

use pqveil_primitives::fields::{BinaryField, Slicer};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_primitives::symmetric::{Lane, OFFSETS, ROUND_CONSTANTS};

use super::Batch;

pub const STATE_BITS: usize = 1600;
pub const ROUNDS_BETWEEN_STATES: usize = 6;
pub const STATES: usize = 4;
const FORWARD_ROUNDS: usize = 4;
pub const DEGREE: usize = 1 << FORWARD_ROUNDS;

/// Two states of keys: λ planes for each of the 25 lanes.
struct States<F> {
    planes: Secret<V128>,
    slicer: Slicer<F>,
}

fn rotate(lane: V128, count: u32) -> V128 {
    if count.is_multiple_of(64) { lane } else { lane.rotate(count % 64) }
}

/// Where π takes lane (x, y) from.
const fn source(lane: usize) -> usize {
    (lane % 5 + 3 * (lane / 5)) % 5 + 5 * (lane % 5)
}

fn parities(lanes: &[V128; 25]) -> [V128; 5] {
    from_fn(|x| lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20])
}

/// What θ adds to each column, if `power` is 1. In general it is that map's `power`-th power, for a power of two.
fn theta_effect(parities: [V128; 5], power: usize) -> [V128; 5] {
    from_fn(|x| parities[(x + 4 * power) % 5] ^ rotate(parities[(x + power) % 5], power as u32))
}

/// θ, ρ and π.
fn mix(lanes: [V128; 25]) -> [V128; 25] {
    let effect = theta_effect(parities(&lanes), 1);
    from_fn(|lane| rotate(lanes[source(lane)] ^ effect[source(lane) % 5], OFFSETS[source(lane)]))
}

/// The inverse of [`mix`]. On column parities θ has order 192, so its inverse there is its 191st power.
fn unmix(mixed: [V128; 25]) -> [V128; 25] {
    let mut lanes = [V128::ZERO; 25];
    (0..25).for_each(|lane| lanes[source(lane)] = rotate(mixed[lane], 64 - OFFSETS[source(lane)]));
    let before = [1, 2, 4, 8, 16, 32, 128].iter().fold(parities(&lanes), |parities, &power| {
        let effect = theta_effect(parities, power);
        from_fn(|x| parities[x] ^ effect[x])
    });
    let effect = theta_effect(before, 1);
    from_fn(|lane| lanes[lane] ^ effect[lane % 5])
}

impl<F: BinaryField> States<F> {
    const PLANES: usize = F::LEVEL.bits();

    fn new(keys: [&[F]; 2], inverse_delta: &[V128]) -> Self {
        let (mut planes, mut slicer) = (Secret::zeroed(25 * Self::PLANES), Slicer::default());
        for (lane, planes) in planes.chunks_exact_mut(Self::PLANES).enumerate() {
            Slicer::slice(keys.map(|state| &state[64 * lane..]), planes);
            planes.copy_from_slice(slicer.mul(planes, inverse_delta));
        }
        Self { planes, slicer }
    }

    fn apply_linear(&mut self, map: fn([V128; 25]) -> [V128; 25]) {
        for plane in 0..Self::PLANES {
            let mapped = map(from_fn(|lane| self.planes[lane * Self::PLANES + plane]));
            (0..25).for_each(|lane| self.planes[lane * Self::PLANES + plane] = mapped[lane]);
        }
    }

    /// ι, for the first state at `round` and the second six rounds later.
    fn add_round_constants(&mut self, round: usize) {
        self.planes[0] ^=
            V128::from_words(ROUND_CONSTANTS[round], ROUND_CONSTANTS[round + ROUNDS_BETWEEN_STATES]);
    }

    /// χ is `a_x + ¬a_(x+1) · a_(x+2)`. Its inverse is `b_x + ¬b_(x+1) · (b_(x+2) + ¬b_(x+3) · b_(x+4))`.
    fn apply_chi(&mut self, is_inverse: bool) {
        for row in self.planes.chunks_exact_mut(5 * Self::PLANES) {
            let mut negated = Secret::copy_of(row);
            negated
                .iter_mut()
                .step_by(Self::PLANES)
                .for_each(|constant| *constant ^= V128::splat64(u64::MAX));
            let input = Secret::copy_of(row);
            let mut add_products = |sums: &mut [V128], factors: &[V128]| {
                for (x, sum) in sums.chunks_exact_mut(Self::PLANES).enumerate() {
                    let lane = |offset: usize| (x + offset) % 5 * Self::PLANES;
                    xor_into(sum, self.slicer.mul(&negated[lane(1)..], &factors[lane(2)..]));
                }
            };
            if is_inverse {
                let mut inner = Secret::copy_of(row);
                add_products(&mut inner, &input);
                add_products(row, &inner);
            } else {
                add_products(row, &input);
            }
        }
    }
}

/// Adds the constraints that `states` holds the states after 6, 12, 18 and 24 rounds on `input`.
pub fn constrain_permutation<F: BinaryField>(input: &[F], states: &[F], batch: &mut Batch<F>) {
    let state = |index: usize| if index == 0 { input } else { &states[(index - 1) * STATE_BITS..] };
    let (inverse_delta, scale) = (Slicer::splat(batch.delta.inverse()), batch.delta_power(DEGREE));
    for first in (0..STATES).step_by(2) {
        let start = first * ROUNDS_BETWEEN_STATES;
        let mut forward = States::new([state(first), state(first + 1)], &inverse_delta);
        for round in start..start + FORWARD_ROUNDS {
            forward.apply_linear(mix);
            forward.apply_chi(false);
            forward.add_round_constants(round);
        }
        let mut backward = States::new([state(first + 1), state(first + 2)], &inverse_delta);
        for round in (start + FORWARD_ROUNDS..start + ROUNDS_BETWEEN_STATES).rev() {
            backward.add_round_constants(round);
            backward.apply_chi(true);
            backward.apply_linear(unmix);
        }
        xor_into(&mut forward.planes, &backward.planes);
        for differences in forward.planes.chunks_exact_mut(F::LEVEL.bits()) {
            batch.add_bits(&Slicer::unslice(differences), scale);
        }
    }
}
