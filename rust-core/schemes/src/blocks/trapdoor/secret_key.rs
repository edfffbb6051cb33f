//! MAYO's key generation and preimage sampling: TrapGen and SPre in section 3.3 of *PoMFRIT*. Unlike there, the caller
//! supplies the coins, so that they can depend on the target.

use pqveil_primitives::fields::{Multipliers, gf16};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_primitives::symmetric::Sponge;

use super::params::PUBLIC_SEED_BYTES;
use super::solve::solve;
use super::whip::Whip;
use super::{Params, PublicMap};

/// An expanded secret key.
pub struct Trapdoor {
    map: PublicMap,
    public_key: Vec<u8>,
    /// The o vectors that span the oil space, the columns of `(O; I)`.
    oil_basis: Multipliers,
    /// The first v elements of each of them: the columns of O, as vectors.
    oil_columns: Secret<V128>,
    /// The matrix that turns vinegar into a linear system, `L = (P1 + P1ᵀ)·O + P2`, by rows.
    l: Secret<V128>,
}

impl Trapdoor {
    /// Standard key generation from a seed of `params.seed_bytes` bytes.
    #[inline(never)]
    pub fn from_seed(params: &'static Params, seed: &[u8]) -> Self {
        let mut key = Self::without_l(params, seed);
        key.l = polar_rows(&key.map, &key.oil_basis);
        key
    }

    /// The public key of a seed, for less work than a key that can sign.
    pub fn public_key_of(params: &'static Params, seed: &[u8]) -> Vec<u8> {
        Self::without_l(params, seed).public_key
    }

    #[inline(never)]
    fn without_l(params: &'static Params, seed: &[u8]) -> Self {
        let (n, v, o) = (params.n, params.v(), params.o);
        let mut stream = Sponge::shake256();
        let mut public_seed = [0; PUBLIC_SEED_BYTES];
        stream.absorb(seed).squeeze(&mut public_seed);
        let oil = gf16::unpack(&stream.secret((v * o).div_ceil(2)));
        let oil_basis =
            Multipliers::new(o, n, |c, r| if r < v { oil[r * o + c] } else { u8::from(r - v == c) });
        let mut oil_columns = Secret::zeroed(o * gf16::chunks(v));
        for (c, column) in oil_columns.chunks_exact_mut(gf16::chunks(v)).enumerate() {
            (0..v).for_each(|r| V128::as_bytes_mut(column)[r] = oil[r * o + c]);
        }

        let mut map = PublicMap::without_p3(params, &public_seed);
        let p3 = vanishing_p3(&map, &oil_basis);
        map.set_p3(&p3);
        Self {
            map,
            public_key: [&public_seed, p3.as_slice()].concat(),
            oil_basis,
            oil_columns,
            l: Secret::zeroed(0),
        }
    }

    /// The standard public key.
    pub fn public_key(&self) -> &[u8] {
        &self.public_key
    }

    /// The public map.
    pub fn map(&self) -> &PublicMap {
        &self.map
    }

    /// A packed preimage of a packed `target`. `coins` gives the secret stream for each numbered attempt.
    ///
    /// Streams must never repeat for different targets: two preimages with the same vinegar differ by a vector
    /// of the oil space, which is the key.
    pub fn sample_preimage(&self, target: &[u8], coins: impl Fn(u8) -> Sponge) -> Secret<u8> {
        self.sample_with(target, &[], coins)
    }

    pub(super) fn sample_with(
        &self,
        target: &[u8],
        linear: &[V128],
        coins: impl Fn(u8) -> Sponge,
    ) -> Secret<u8> {
        (0..=u8::MAX)
            .find_map(|attempt| self.attempt(target, linear, &mut coins(attempt)))
            .expect("an attempt fails about one time in 15, so not 256 times running")
    }

    fn attempt(&self, target: &[u8], linear: &[V128], coins: &mut Sponge) -> Option<Secret<u8>> {
        let params = self.map.params();
        let (v, o, k, width) = (params.v(), params.o, params.k, params.chunks());
        let padded_v = v.next_multiple_of(2);
        let vinegar = gf16::unpack(&coins.secret(k * padded_v / 2));
        let mut oil = gf16::unpack(&coins.secret((k * o).div_ceil(2)));
        let vinegar_vectors = Multipliers::new(k, v, |i, r| vinegar[i * padded_v + r]);

        let mut system = Secret::zeroed((k * o + 1) * width);
        let (columns, residue) = system.split_at_mut(k * o * width);
        self.fill_columns(&vinegar_vectors, linear, columns);
        gf16::unpack_into(V128::as_bytes_mut(residue), target);
        self.map.add_whipped(&vinegar_vectors, v, linear, residue);
        Multipliers::new(1, k * o, |_, unknown| oil[unknown]).accumulate(0, columns, residue);
        xor_into(&mut oil, &solve(params.m, &mut system)?);

        let mut shifts = Secret::zeroed(k * gf16::chunks(v));
        Multipliers::new(k, o, |i, c| oil[i * o + c]).accumulate(0, &self.oil_columns, &mut shifts);
        let mut preimage = Secret::zeroed(k * params.n);
        for (i, (s, shift)) in
            preimage.chunks_exact_mut(params.n).zip(shifts.chunks(gf16::chunks(v))).enumerate()
        {
            s[..v].copy_from_slice(&vinegar[i * padded_v..][..v]);
            xor_into(s, &V128::as_bytes(shift)[..v]);
            s[v..].copy_from_slice(&oil[i * o..][..o]);
        }
        Some(gf16::pack(&preimage))
    }

    /// With the vinegar fixed the map is affine. Oil variable (i, c) has the column `Σ_j z^ℓ(i,j) · (v_jᵀ L)[c]`.
    fn fill_columns(&self, vinegar: &Multipliers, linear: &[V128], columns: &mut [V128]) {
        let params = self.map.params();
        let (o, k, width) = (params.o, params.k, params.chunks());
        let mut vinegar_times_l = Secret::zeroed(k * o * width);
        vinegar.accumulate(0, &self.l, &mut vinegar_times_l);
        self.oil_basis.accumulate(0, linear, &mut vinegar_times_l[..o * width]);
        let mut whip = Whip::new(params, &vinegar_times_l);
        for (unknown, column) in columns.chunks_exact_mut(width).enumerate() {
            let (i, c) = (unknown / o, unknown % o);
            whip.divide((0..k).map(|j| (j * o + c, params.exponent(i, j))), column);
        }
    }
}

/// The packed P3 that makes a map, whose P3 is still zero, vanish on the oil space.
fn vanishing_p3(map: &PublicMap, oil_basis: &Multipliers) -> Vec<u8> {
    let params = map.params();
    let (o, width) = (params.o, params.chunks());
    let products = map.pair_products(oil_basis, o, params.n);
    let product = |i: usize, j: usize| &products[(i * o + j) * width..][..width];
    let mut p3 = Vec::new();
    for i in 0..o {
        for j in i..o {
            let mut entry = Secret::copy_of(product(i, j));
            if i != j {
                xor_into(&mut entry, product(j, i));
            }
            p3.extend(gf16::pack(&V128::as_bytes(&entry)[..params.m]).iter());
        }
    }
    p3
}

/// The first v rows of `(P + Pᵀ)·(O; I)`.
fn polar_rows(map: &PublicMap, oil_basis: &Multipliers) -> Secret<V128> {
    let params = map.params();
    let width = params.chunks();
    let mut rows = Secret::zeroed(params.v() * params.o * width);
    let mut above_diagonal = Vec::with_capacity(params.v() * width);
    for (r, sums) in rows.chunks_exact_mut(params.o * width).enumerate() {
        above_diagonal.clear();
        (0..r).for_each(|row| above_diagonal.extend(&map.row(row)[(r - row) * width..][..width]));
        oil_basis.accumulate(0, &above_diagonal, sums);
        oil_basis.accumulate(r + 1, &map.row(r)[width..], sums);
    }
    rows
}
