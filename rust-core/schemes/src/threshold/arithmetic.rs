//! Products of shared numbers, their check, and openings.

use k256::{ProjectivePoint, Scalar};
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::symmetric::Sponge;

use super::epoch::{Epoch, add_multiple};
use super::greeting::Session;
use super::rounds::{Rounds, cheating};
use super::share::{
    POINT_BYTES, SCALAR_BYTES, Share, next_sample, read_point, read_scalars, sample, write_point,
    write_scalars,
};
use super::sum::Sum;
use super::transcript;
use crate::blocks::machine::Outcome;

/// A claim that `z = x·y`, with the claim `c = a·y` for a random a, which is spent on checking it.
#[derive(Clone, Copy, Default)]
struct Product {
    x: Share,
    y: Share,
    z: Share,
    a: Share,
    c: Share,
}

/// One party's computation in one request.
pub struct Arithmetic {
    rounds: Rounds,
    pub id: Vec<u8>,
    /// Each pair's randomness, which no third party knows. The session is fresh, so none of it ever repeats.
    streams: [Sponge; 2],
    unchecked: Vec<Secret<Product>>,
}

impl Arithmetic {
    pub fn new(rounds: Rounds, epoch: &Epoch, session: Session) -> Self {
        let streams = [0, 1].map(|pair| {
            session.pairs[pair].fork().append("seed", epoch.seeds.get(rounds.peers[pair])).output("scalars")
        });
        Self { rounds, id: session.id, streams, unchecked: Vec::new() }
    }

    /// This party's place among the three, which is its number in their sharing.
    pub fn party(&self) -> u8 {
        self.rounds.place()
    }

    /// This party's two components of the master key among the three. All know the absent parties', and add
    /// those to the component of the lowest index.
    pub fn key(&self, epoch: &Epoch) -> [Secret<u8>; 2] {
        let Rounds { parties, peers, .. } = &self.rounds;
        [peers[1], peers[0]].map(|index| {
            let mut sum = Secret::copy_of(epoch.components.get(index));
            for absent in
                epoch.members.indices().without(*parties).each().filter(|_| index == parties.lowest())
            {
                add_multiple(&mut sum, 1, epoch.components.get(absent));
            }
            sum
        })
    }

    /// A number that no party knows.
    pub fn random(&mut self) -> Share {
        Share(self.streams.each_mut().map(sample))
    }

    /// This party's three terms of the nine in `x·y`, plus its part of a fresh zero.
    fn masked_terms(&mut self, Share(x): Share, Share(y): Share) -> Scalar {
        let mut terms = Sum::default();
        terms.add_product(&x[0], &(y[0] + y[1]));
        terms.add_product(&x[1], &y[0]);
        terms.add_sample(&next_sample(&mut self.streams[0]));
        terms.subtract_sample(&next_sample(&mut self.streams[1]));
        terms.reduce()
    }

    /// `count` products in one round. Nothing that depends on them may be opened before [`Self::check`].
    pub async fn multiply(
        &mut self,
        count: usize,
        factors: impl Fn(usize) -> [Share; 2],
    ) -> Outcome<Secret<Share>> {
        let mut products = Secret::from_fn(count, |index| {
            let ([x, y], a) = (factors(index), self.random());
            let [z, c] = [x, a].map(|factor| Share([self.masked_terms(factor, y), Scalar::ZERO]));
            Product { x, y, z, a, c }
        });
        let mine =
            write_scalars(2 * count, |index| [products[index / 2].z, products[index / 2].c][index % 2].0[0]);
        let theirs = self.rounds.exchange(&[&mine, &[]], &[0, mine.len()]).await?;
        let theirs = read_scalars(&theirs[1]).ok_or_else(|| cheating("a number is out of range"))?;
        for (product, &[z, c]) in products.iter_mut().zip(theirs.as_chunks().0) {
            (product.z.0[1], product.c.0[1]) = (z, c);
        }
        let results = Secret::from_fn(count, |index| products[index].z);
        self.unchecked.push(products);
        Ok(results)
    }

    /// Opens `share·G` for each of `in_exponent`, and each of `shares` itself, in one round.
    pub async fn open_with_points(
        &mut self,
        in_exponent: &[Share],
        shares: &[Share],
    ) -> Outcome<(Vec<ProjectivePoint>, Vec<Scalar>)> {
        let points: Vec<[ProjectivePoint; 2]> =
            in_exponent.iter().map(|share| share.0.map(|x| ProjectivePoint::mul_by_generator(&x))).collect();
        let mine = [0, 1].map(|pair| {
            let points: Vec<[u8; POINT_BYTES]> = points.iter().map(|both| write_point(both[pair])).collect();
            Secret::concat(&[
                &write_scalars(shares.len(), |index| shares[index].0[pair]),
                points.as_flattened(),
            ])
        });
        let third = self.rounds.open([&mine[0], &mine[1]]).await?;
        // Every party now has all three components.
        declassify(&third[..], Public::Published);
        let (scalars, third_points) = third.split_at(SCALAR_BYTES * shares.len());
        let points: Option<Vec<ProjectivePoint>> = points
            .iter()
            .zip(third_points.as_chunks().0)
            .map(|([a, b], c)| Some(a + b + read_point(c)?))
            .collect();
        let (points, scalars) =
            points.zip(read_scalars(scalars)).ok_or_else(|| cheating("an opened value is out of range"))?;
        let sums: Vec<Scalar> =
            shares.iter().zip(scalars.iter()).map(|(Share([a, b]), c)| a + b + c).collect();
        declassify(&points[..], Public::Published);
        declassify(&sums[..], Public::Published);
        Ok((points, sums))
    }

    pub async fn open(&mut self, shares: &[Share]) -> Outcome<Vec<Scalar>> {
        Ok(self.open_with_points(&[], shares).await?.1)
    }

    /// Aborts unless every product so far is right. A wrong one passes with probability about 2⁻²⁵⁵.
    pub async fn check(&mut self) -> Outcome<()> {
        // Without this barrier a cheater could hold back its last product, learn r, and choose errors that cancel.
        self.rounds.exchange(&[&[], &[]], &[0; 2]).await?;
        let coin = [self.random()];
        let coin = self.open(&coin).await?[0].to_bytes();
        let mut challenges = transcript("pqveil/1/threshold/check")
            .append("id", &self.id)
            .append("coin", &coin)
            .output("scalars");
        let r = sample(&mut challenges);

        let batches = core::mem::take(&mut self.unchecked);
        let products = || batches.iter().flat_map(|batch| batch.iter());
        let masked = Secret::build(batches.iter().map(|batch| batch.len()).sum(), |masked| {
            masked.extend(products().map(|product| product.x * r + product.a));
        });
        let opened = self.open(&masked).await?;
        let error = weighted_error(products().zip(opened), r, &mut challenges);
        if self.open(&[error]).await?[0] == Scalar::ZERO {
            Ok(())
        } else {
            Err(cheating("a product is wrong"))
        }
    }
}

/// The sum of every product's error, `z·r + c − y·ρ`, under random weights.
fn weighted_error<'a>(
    products: impl Iterator<Item = (&'a Product, Scalar)>,
    r: Scalar,
    weights: &mut Sponge,
) -> Share {
    let mut sums = [[Sum::default(); 2]; 3];
    for (product, rho) in products {
        let weight = sample(weights);
        let terms = [(&product.z, weight), (&product.c, weight), (&product.y, Sum::product(&weight, &rho))];
        for (sums, (Share(components), weight)) in sums.iter_mut().zip(terms) {
            sums.iter_mut().zip(components).for_each(|(sum, x)| sum.add_product(x, &weight));
        }
    }
    let [z, c, y_rho] = sums.map(|sums| Share(sums.map(Sum::reduce)));
    z * r + c - y_rho
}
