//! What the server commits to, and its two proofs about that, in the manner of *QuickSilver*.
//!
//! The server has the polynomial \[u\] = tag + u·X for each value, and the client has its key, which is \[u\] at X = Δ. Each claim
//! is a term whose leading coefficient is zero if the claim is true. A proof is the other coefficients of the terms' masked
//! random combination, and the client compares it with that combination at Δ.

use pqveil_primitives::fields::{Fp384, ProductSum};
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::prf::{POINTS, points};

/// The power that each step of a chain takes, and so the degree of the first proof.
pub const DEGREE: usize = 16;
/// A chain ends in its first value to the 2¹²⁸, so its end has the g-th power 1.
const CHAIN_STEPS: usize = 32;
const CHAIN_ROWS: usize = CHAIN_STEPS + 1;

/// The values in a batch of `count` inputs.
pub const fn row_count(count: usize) -> usize {
    1 + (count + 1) + (POINTS + count) * CHAIN_ROWS + DEGREE
}

/// The values, from the key and v₀…vₙ.
pub fn values(key: Fp384, shares: &[Fp384], coins: &mut Sponge) -> Secret<Fp384> {
    let count = shares.len() - 1;
    Secret::build(row_count(count), |values| {
        values.push(key);
        values.extend_from_slice(shares);
        for &start in Fp384::sample_nonzero(coins, POINTS + count).iter() {
            values.push(start);
            for _ in 0..CHAIN_STEPS {
                values.push(values[values.len() - 1].sixteenth_power());
            }
        }
        values.extend_from_slice(&Fp384::sample(coins, DEGREE));
    })
}

/// The values, their tags or their keys, by name.
pub struct Rows<'a> {
    pub key: Fp384,
    /// v₀…vₙ.
    pub shares: &'a [Fp384],
    /// The points' chains, and then the inputs'.
    chains: &'a [Fp384],
    /// The last is for the second proof.
    masks: &'a [Fp384],
}

impl<'a> Rows<'a> {
    pub fn new(rows: &'a [Fp384], count: usize) -> Self {
        let (shares, rest) = rows[1..].split_at(count + 1);
        let (chains, masks) = rest.split_at(rest.len() - DEGREE);
        Self { key: rows[0], shares, chains, masks }
    }

    pub fn chain_end(&self, chain: usize) -> Fp384 {
        self.chains[chain * CHAIN_ROWS + CHAIN_STEPS]
    }

    fn step_count(&self) -> usize {
        self.chains.len() / CHAIN_ROWS * CHAIN_STEPS
    }

    /// A step's row and the next, counting through all chains.
    fn step(&self, step: usize) -> (Fp384, Fp384) {
        let at = step + step / CHAIN_STEPS;
        (self.chains[at], self.chains[at + 1])
    }

    /// All that the last round needs: its mask, and then rᵢ and vᵢ for each input.
    pub fn for_answers(&self) -> Secret<Fp384> {
        Secret::build(2 * self.shares.len(), |kept| {
            kept.push(self.masks[DEGREE - 1]);
            for (input, &share) in self.shares[1..].iter().enumerate() {
                kept.extend([self.chain_end(POINTS + input), share]);
            }
        })
    }

    /// The first proof's χ: for each step, for each point, and for the link.
    fn challenges(&self, transcript: &Transcript) -> Secret<Fp384> {
        Fp384::sample(&mut transcript.output("chi"), self.step_count() + POINTS + 1)
    }
}

/// The claim that Σ γᵢ·vᵢ = c̄ + ā·k.
pub struct Link {
    pub gamma: Secret<Fp384>,
    pub a: Fp384,
    pub c: Fp384,
}

impl Link {
    /// Σ γᵢ·vᵢ − ā·k, over values, tags or keys.
    pub fn of(&self, rows: &Rows) -> Fp384 {
        Fp384::dot(&self.gamma, rows.shares) - self.a * rows.key
    }
}

/// Adds χ·e¹⁶⁻ʲ·uʲ to sum j, as the product of one of four long factors and one of four short ones.
fn add_powers(sums: &mut [ProductSum], chi: Fp384, e: Fp384, u: Fp384) {
    let (ee, eu, uu) = (e.square(), e * u, u.square());
    let (e4, u4) = (ee.square(), uu.square());
    let (chi_e4, chi_u4, e8, u8) = (chi * e4, chi * u4, e4.square(), u4.square());
    let long = [chi_e4 * e8, chi_u4 * e8, chi_e4 * u8, chi_u4 * u8];
    let short = [e4, ee * eu, eu.square(), eu * uu];
    for (power, sum) in sums.iter_mut().enumerate() {
        sum.add(&long[power / 4], &short[power % 4]);
    }
}

/// The first proof: of every step, that Zⱼ = rⱼ·(k + ℓⱼ), and of the link.
pub fn prove_preparation(
    transcript: &Transcript,
    values: &Rows,
    tags: &Rows,
    link: &Link,
) -> [Fp384; DEGREE] {
    let challenges = values.challenges(transcript);
    let (for_steps, others) = challenges.split_at(values.step_count());
    let (mut powers, mut next_tags) = ([ProductSum::default(); DEGREE], ProductSum::default());
    for (step, chi) in for_steps.iter().enumerate() {
        let (tag, next_tag) = tags.step(step);
        add_powers(&mut powers, *chi, tag, values.step(step).0);
        next_tags.add(chi, &next_tag);
    }

    let (mut proof, mut binomial) = ([Fp384::ZERO; DEGREE], 1);
    for power in 0..DEGREE {
        proof[power] = powers[power].total().scale_add(binomial as i32, Fp384::ZERO);
        binomial = binomial * (DEGREE - power) / (power + 1);
    }
    for (chain, (&point, &chi)) in points().iter().zip(others).enumerate() {
        let (end, tag) = (values.chain_end(chain), tags.chain_end(chain));
        proof[14] = proof[14] + chi * tag * tags.key;
        proof[15] = proof[15] + chi * (tag * (values.key + point) + end * tags.key);
    }
    proof[15] = proof[15] + others[POINTS] * link.of(tags) - next_tags.total();
    for power in 0..DEGREE - 1 {
        proof[power] = proof[power] + tags.masks[power];
        proof[power + 1] = proof[power + 1] + values.masks[power];
    }
    proof
}

fn at(delta: Fp384, coefficients: &[Fp384]) -> Fp384 {
    coefficients.iter().rfold(Fp384::ZERO, |sum, &coefficient| sum * delta + coefficient)
}

pub fn is_zero(element: Fp384) -> bool {
    !declassify_is_zero(element.zero_bit().into(), Public::Comparison)
}

/// Checks the first proof. `stated` is Z₁…Z₇ and then its coefficients.
pub fn verify_preparation(
    transcript: &Transcript,
    delta: Fp384,
    keys: &Rows,
    link: &Link,
    stated: &[Fp384],
) -> bool {
    let challenges = keys.challenges(transcript);
    let (for_steps, others) = challenges.split_at(keys.step_count());
    let (mut powers, mut next_keys) = (ProductSum::default(), ProductSum::default());
    for (step, chi) in for_steps.iter().enumerate() {
        let (key, next_key) = keys.step(step);
        powers.add(chi, &key.sixteenth_power());
        next_keys.add(chi, &next_key);
    }

    // The terms and the masks, by the power of Δ that multiplies them.
    let mut terms = [Fp384::ZERO; DEGREE];
    terms[..DEGREE - 1].copy_from_slice(&keys.masks[..DEGREE - 1]);
    terms[0] = terms[0] + powers.total();
    for (chain, (&point, &chi)) in points().iter().zip(others).enumerate() {
        let product = keys.chain_end(chain) * (keys.key + point * delta);
        terms[14] = terms[14] + chi * (product - stated[chain] * delta.square());
    }
    terms[15] = others[POINTS] * (link.of(keys) - link.c * delta) - next_keys.total();
    is_zero(at(delta, &terms) - at(delta, &stated[POINTS..]))
}

/// zᵢ = rᵢ·(vᵢ + mᵢ). Here and below, rows are those of [`Rows::for_answers`].
pub fn answers(values: &[Fp384], masked: &[Fp384]) -> Secret<Fp384> {
    Secret::from_fn(masked.len(), |input| values[2 * input + 1] * (values[2 * input + 2] + masked[input]))
}

/// The second proof, of those products.
pub fn prove_answers(
    transcript: &Transcript,
    values: &[Fp384],
    tags: &[Fp384],
    masked: &[Fp384],
) -> [Fp384; 2] {
    let mut proof = [tags[0], values[0]];
    for (input, &chi) in Fp384::sample(&mut transcript.output("chi"), masked.len()).iter().enumerate() {
        let (end, share) = (2 * input + 1, 2 * input + 2);
        proof[0] = proof[0] + chi * tags[end] * tags[share];
        proof[1] = proof[1] + chi * (tags[end] * (values[share] + masked[input]) + values[end] * tags[share]);
    }
    proof
}

/// Checks the second proof. `stated` is z₁…zₙ and then its coefficients.
pub fn verify_answers(
    transcript: &Transcript,
    delta: Fp384,
    keys: &[Fp384],
    masked: &[Fp384],
    stated: &[Fp384],
) -> bool {
    let (mut total, delta_squared) = (keys[0], delta.square());
    for (input, &chi) in Fp384::sample(&mut transcript.output("chi"), masked.len()).iter().enumerate() {
        let product = keys[2 * input + 1] * (keys[2 * input + 2] + masked[input] * delta);
        total = total + chi * (product - stated[input] * delta_squared);
    }
    is_zero(total - at(delta, &stated[masked.len()..]))
}
