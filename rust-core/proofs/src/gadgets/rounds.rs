//! Keccak's rounds on wires, forward and backward.
//!
//! The wires are [`Sliced`]. Each plane is then laid out like two Keccak states, and the linear steps are those of Keccak
//! itself, under the names that FIPS 202 gives them.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{Lane, OFFSETS, ROUND_CONSTANTS};
use pqveil_primitives::unrolled;

use super::sliced::{Sliced, add};
use crate::constraints::{Bits, Wires};

/// Takes one sample of two states.
pub type Reader<'a> = &'a mut dyn FnMut(&States);

/// Unrolled, so that each rotation is by a constant even in a build for size.
macro_rules! each_lane {
    ($lane:ident => $value:expr) => {
        unrolled!($lane in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24] => $value)
    };
}

/// Two states, one in each half of the vectors.
pub struct States {
    degree: usize,
    /// The planes of each of the 25 lanes in turn.
    planes: Secret<V128>,
}

impl States {
    pub fn zeroed<F: BinaryField>(sliced: &Sliced<F>, degree: usize) -> Self {
        Self { degree, planes: Secret::zeroed(25 * sliced.planes(degree)) }
    }

    pub fn load<F: BinaryField>(sliced: &mut Sliced<F>, halves: [&Bits<F>; 2]) -> Self {
        let mut states = Self::zeroed(sliced, 1);
        (0..25).for_each(|lane| sliced.load(halves, 64 * lane, states.lane_mut(lane)));
        states
    }

    pub fn width(&self) -> usize {
        self.planes.len() / 25
    }

    pub fn lane(&self, lane: usize) -> &[V128] {
        &self.planes[lane * self.width()..][..self.width()]
    }

    fn lane_mut(&mut self, lane: usize) -> &mut [V128] {
        let width = self.width();
        &mut self.planes[lane * width..][..width]
    }

    /// Both second states of two pairs.
    pub fn second_of([first, second]: [&Self; 2]) -> Self {
        let planes = Secret::from_fn(first.planes.len(), |at| first.planes[at].zip_high64(second.planes[at]));
        Self { degree: first.degree, planes }
    }

    /// Takes each state through the round of Keccak-f with its number. That doubles the degree.
    pub fn forward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2]) -> Self {
        self.map(mix).chi(sliced).iota(rounds)
    }

    /// Undoes those rounds, which triples the degree.
    pub fn backward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2]) -> Self {
        self.iota(rounds).inverse_chi(sliced).map(unmix)
    }

    /// As [`Self::forward`], but `read` is given each sample of the result.
    pub fn sample_forward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2], read: Reader) {
        self.map(mix).sample(sliced, 2, &mut |sliced, sample| read(&sample.chi(sliced).iota(rounds)));
    }

    /// As [`Self::backward`], but `read` is given each sample of the result.
    pub fn sample_backward<F: BinaryField>(self, sliced: &mut Sliced<F>, rounds: [usize; 2], read: Reader) {
        self.iota(rounds)
            .sample(sliced, 3, &mut |sliced, sample| read(&sample.inverse_chi(sliced).map(unmix)));
    }

    /// Runs a `step` that multiplies the degree by `growth`, on each sample.
    pub fn sample<F: BinaryField>(
        &self,
        sliced: &mut Sliced<F>,
        growth: usize,
        step: &mut dyn FnMut(&mut Sliced<F>, &Self),
    ) {
        let mut sample = Self { degree: self.degree, planes: Secret::zeroed(0) };
        sliced.for_each_sample(growth * self.degree, &mut |sliced, sampler| {
            if sample.width() != sliced.planes(self.degree) {
                sample = Self::zeroed(sliced, self.degree);
            }
            (0..25).for_each(|lane| sampler(sliced, self.lane(lane), sample.lane_mut(lane)));
            step(sliced, &sample);
        });
    }

    /// One plane of every lane.
    #[inline(always)]
    pub fn plane(&self, plane: usize) -> [V128; 25] {
        let width = self.width();
        each_lane!(LANE => self.planes[LANE * width + plane])
    }

    fn map(mut self, linear: fn([V128; 25]) -> [V128; 25]) -> Self {
        let width = self.width();
        for plane in 0..width {
            let mapped = linear(self.plane(plane));
            each_lane!(LANE => self.planes[LANE * width + plane] = mapped[LANE]);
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

/// The packed lanes of each sample that `run` reads, as wires of this `degree`.
pub fn packed_lanes<F: BinaryField>(degree: usize, run: impl FnOnce(Reader)) -> Wires<F> {
    let samples = Secret::build(25 * (degree + 1), |samples| {
        run(&mut |states| samples.extend((0..25).map(|lane| Sliced::<F>::pack(states.lane(lane)))));
    });
    Wires::from_samples(degree, 25, samples)
}

#[inline(always)]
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

#[inline(always)]
fn parities(lanes: &[V128; 25]) -> [V128; 5] {
    unrolled!(X in [0 1 2 3 4] => lanes[X] ^ lanes[X + 5] ^ lanes[X + 10] ^ lanes[X + 15] ^ lanes[X + 20])
}

/// What θ adds to each column, if `POWER` is 1. In general it is that map's `POWER`-th power, for a power of two.
#[inline(always)]
fn theta_effect<const POWER: usize>(parities: [V128; 5]) -> [V128; 5] {
    unrolled!(X in [0 1 2 3 4] => parities[(X + 4 * POWER) % 5] ^ rotate(parities[(X + POWER) % 5], POWER as u32))
}

/// The linear steps of a round: θ, ρ and π.
#[inline(never)]
pub fn mix(lanes: [V128; 25]) -> [V128; 25] {
    let effect = theta_effect::<1>(parities(&lanes));
    each_lane!(LANE => {
        let from = const { source(LANE) };
        rotate(lanes[from] ^ effect[from % 5], OFFSETS[from])
    })
}

/// The inverse of [`mix`]. On column parities θ has order 192, so its inverse there is its 191st power.
fn unmix(mixed: [V128; 25]) -> [V128; 25] {
    let mut lanes = [V128::ZERO; 25];
    each_lane!(LANE => lanes[const { source(LANE) }] = rotate(mixed[LANE], 64 - OFFSETS[const { source(LANE) }]));
    let mut before = parities(&lanes);
    unrolled!(POWER in [1 2 4 8 16 32 128] => {
        let effect = theta_effect::<POWER>(before);
        before = unrolled!(X in [0 1 2 3 4] => before[X] ^ effect[X]);
    });
    let effect = theta_effect::<1>(before);
    each_lane!(LANE => lanes[LANE] ^ effect[LANE % 5])
}
