//! Keccak-f\[1600\] in degree 16, as in section 1.2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head
//! Proofs and the MAYO Trapdoor* (*PoMFRIT*). Every sixth state is committed, and four rounds forward from one must
//! meet two rounds backward from the next: χ has degree 2, and its inverse degree 3.
//!
//! The wires are [`Sliced`]. Each plane is then laid out like two Keccak states, and the linear steps are those of Keccak
//! itself, under the names that FIPS 202 gives them.

use core::array::from_fn;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{Keccak, Lane, OFFSETS, ROUND_CONSTANTS};

use super::sliced::{Sliced, add};
use crate::constraints::{Bits, Constraints, Element};

pub const STATE_BYTES: usize = 200;
const STATE_BITS: usize = 8 * STATE_BYTES;
const ROUNDS_BETWEEN_STATES: usize = 6;
const COMMITTED_STATES: usize = 4;
const FORWARD_ROUNDS: usize = 4;

/// The states after 6, 12, 18 and 24 rounds.
fn trace(input: &[u8]) -> Secret<u8> {
    let mut keccak = Keccak::default();
    keccak.lanes = from_fn(|lane| bits::word(input, lane));
    let mut trace = Secret::zeroed(COMMITTED_STATES * STATE_BYTES);
    for (state, first) in trace.chunks_exact_mut(STATE_BYTES).zip((0..).step_by(ROUNDS_BETWEEN_STATES)) {
        keccak.apply_rounds(first..first + ROUNDS_BETWEEN_STATES);
        bits::write_words(state, |lane| keccak.lanes[lane]);
    }
    trace
}

/// The permutation, on bytes.
pub fn permute(input: &[u8]) -> Secret<u8> {
    Secret::copy_of(&trace(input)[(COMMITTED_STATES - 1) * STATE_BYTES..])
}

/// The permutation, on wires.
pub fn constrain<F: BinaryField>(cs: &mut Constraints<F>, name: &'static str, input: Bits<F>) -> Bits<F> {
    let committed = cs.witness(COMMITTED_STATES * STATE_BITS, || trace(&input.packed()));
    let mut states: Vec<Bits<F>> = [input].into_iter().chain(committed.chunks(STATE_BITS)).collect();
    let sliced = &mut Sliced::new(cs.view());
    for first in (0..COMMITTED_STATES).step_by(2) {
        let start = first * ROUNDS_BETWEEN_STATES;
        let middle = start + FORWARD_ROUNDS;
        let before = States::load(sliced, [&states[first], &states[first + 1]]);
        let forward = (start..middle).fold(before, |states, round| states.map(mix).chi(sliced).iota(round));
        let after = States::load(sliced, [&states[first + 1], &states[first + 2]]);
        let backward = (middle..start + ROUNDS_BETWEEN_STATES)
            .rfold(after, |states, round| states.iota(round).inverse_chi(sliced).map(unmix));
        for lane in 0..25 {
            cs.assert_zero(name, &(&forward.pack(sliced, lane) ^ &backward.pack(sliced, lane)));
        }
    }
    states.remove(COMMITTED_STATES)
}

/// Two states, six rounds apart.
struct States {
    degree: usize,
    /// The planes of each of the 25 lanes in turn.
    planes: Secret<V128>,
}

impl States {
    fn zeroed<F: BinaryField>(sliced: &Sliced<F>, degree: usize) -> Self {
        Self { degree, planes: Secret::zeroed(25 * sliced.planes(degree)) }
    }

    fn load<F: BinaryField>(sliced: &mut Sliced<F>, halves: [&Bits<F>; 2]) -> Self {
        let mut states = Self::zeroed(sliced, 1);
        (0..25).for_each(|lane| sliced.load(halves, 64 * lane, states.lane_mut(lane)));
        states
    }

    fn width(&self) -> usize {
        self.planes.len() / 25
    }

    fn lane(&self, lane: usize) -> &[V128] {
        &self.planes[lane * self.width()..][..self.width()]
    }

    fn lane_mut(&mut self, lane: usize) -> &mut [V128] {
        let width = self.width();
        &mut self.planes[lane * width..][..width]
    }

    fn pack<F: BinaryField>(&self, sliced: &Sliced<F>, lane: usize) -> Element<F> {
        sliced.pack(self.lane(lane), self.degree)
    }

    fn map(mut self, linear: fn([V128; 25]) -> [V128; 25]) -> Self {
        let width = self.width();
        for plane in 0..width {
            let mapped = linear(from_fn(|lane| self.planes[lane * width + plane]));
            (0..25).for_each(|lane| self.planes[lane * width + plane] = mapped[lane]);
        }
        self
    }

    /// Adds the round constants (the step ι), for the first state at `round` and the second six rounds later.
    fn iota(mut self, round: usize) -> Self {
        if let Some(plane) = self.planes.first_mut() {
            *plane ^=
                V128::from_words(ROUND_CONSTANTS[round], ROUND_CONSTANTS[round + ROUNDS_BETWEEN_STATES]);
        }
        self
    }

    /// χ is `a_x + ¬a_(x+1) · a_(x+2)` along each row.
    fn chi<F: BinaryField>(&self, sliced: &mut Sliced<F>) -> Self {
        self.plus_products(sliced, self)
    }

    /// Its inverse is `b_x + ¬b_(x+1) · (b_(x+2) + ¬b_(x+3) · b_(x+4))`.
    fn inverse_chi<F: BinaryField>(&self, sliced: &mut Sliced<F>) -> Self {
        let inner = self.chi(sliced);
        self.plus_products(sliced, &inner)
    }

    /// `a_x + ¬a_(x+1) · f_(x+2)`, where `¬a·f` is `f + a·f`.
    fn plus_products<F: BinaryField>(&self, sliced: &mut Sliced<F>, factors: &Self) -> Self {
        let mut sums = Self::zeroed(sliced, self.degree + factors.degree);
        for lane in 0..25 {
            let along_row = |offset: usize| lane / 5 * 5 + (lane + offset) % 5;
            let (sum, factor) = (sums.lane_mut(lane), factors.lane(along_row(2)));
            add(sum, self.lane(lane));
            add(sum, factor);
            sliced.add_product(sum, self.lane(along_row(1)), factor);
        }
        sums
    }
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

/// The linear steps of a round: θ, ρ and π.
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
