//! Keccak's rounds on wires, forward and backward.
//!
//! The wires are [`Sliced`]. Each plane is then laid out like two Keccak states, and the linear steps are those of Keccak
//! itself, under the names that FIPS 202 gives them.

use core::array::from_fn;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{Lane, OFFSETS, ROUND_CONSTANTS};

use super::sliced::{Sliced, add};
use crate::constraints::{Bits, Element};

/// Two states, one in each half of the vectors.
pub struct States {
    pub degree: usize,
    /// The planes of each of the 25 lanes in turn.
    planes: Secret<V128>,
}

impl States {
    fn zeroed<F: BinaryField>(sliced: &Sliced<F>, degree: usize) -> Self {
        Self { degree, planes: Secret::zeroed(25 * sliced.planes(degree)) }
    }

    pub fn load<F: BinaryField>(sliced: &mut Sliced<F>, halves: [&Bits<F>; 2]) -> Self {
        let mut states = Self::zeroed(sliced, 1);
        (0..25).for_each(|lane| sliced.load(halves, 64 * lane, states.lane_mut(lane)));
        states
    }

    fn width(&self) -> usize {
        self.planes.len() / 25
    }

    pub fn lane(&self, lane: usize) -> &[V128] {
        &self.planes[lane * self.width()..][..self.width()]
    }

    fn lane_mut(&mut self, lane: usize) -> &mut [V128] {
        let width = self.width();
        &mut self.planes[lane * width..][..width]
    }

    pub fn pack<F: BinaryField>(&self, sliced: &Sliced<F>, lane: usize) -> Element<F> {
        sliced.pack(self.lane(lane), self.degree)
    }

    /// Takes each state through the round of Keccak-f with its number. That doubles the degree.
    pub fn forward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2]) -> Self {
        self.map(mix).chi(sliced).iota(rounds)
    }

    /// Undoes those rounds, which triples the degree.
    pub fn backward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2]) -> Self {
        self.iota(rounds).inverse_chi(sliced).map(unmix)
    }

    /// The five lanes in the first row of [`mix`], for the second state alone.
    pub fn first_mixed_row(&self) -> Secret<[u64; 5]> {
        let width = self.width();
        Secret::from_fn(width, |plane| {
            let lanes: [V128; 25] = from_fn(|lane| self.planes[lane * width + plane]);
            let effect = theta_effect(parities(&lanes), 1);
            from_fn(|x| rotate(lanes[source(x)] ^ effect[x], OFFSETS[source(x)]).words()[1])
        })
    }

    fn map(mut self, linear: fn([V128; 25]) -> [V128; 25]) -> Self {
        let width = self.width();
        for plane in 0..width {
            let mapped = linear(from_fn(|lane| self.planes[lane * width + plane]));
            (0..25).for_each(|lane| self.planes[lane * width + plane] = mapped[lane]);
        }
        self
    }

    /// Adds the round constants: the step ι.
    fn iota(mut self, [first, second]: [usize; 2]) -> Self {
        if let Some(plane) = self.planes.first_mut() {
            *plane ^= V128::from_words(ROUND_CONSTANTS[first], ROUND_CONSTANTS[second]);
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
            let (sum, factor) = (sums.lane_mut(lane), factors.lane(along_row(lane, 2)));
            add(sum, self.lane(lane));
            add(sum, factor);
            sliced.add_product(sum, self.lane(along_row(lane, 1)), factor);
        }
        sums
    }
}

fn rotate(lane: V128, count: u32) -> V128 {
    if count.is_multiple_of(64) { lane } else { lane.rotate(count % 64) }
}

/// The lane that is `offset` further along in the same row.
pub const fn along_row(lane: usize, offset: usize) -> usize {
    lane / 5 * 5 + (lane + offset) % 5
}

/// Where π takes lane (x, y) from.
pub const fn source(lane: usize) -> usize {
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
pub fn mix(lanes: [V128; 25]) -> [V128; 25] {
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
