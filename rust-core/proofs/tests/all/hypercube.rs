use pqveil_proofs::hypercube::{Hypercube, SharePair};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// A group in which signs matter.
#[derive(Clone, Copy, Default)]
struct Integers([i64; 2]);

impl SharePair for Integers {
    fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    fn minus(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }

    fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
}

#[test]
fn sums_equal_the_plain_ones_in_every_repetition() {
    let mut rng = Rng::new(1);
    for depth in 1..=6 {
        let mut hypercube = Hypercube::new(depth, 3);
        for _repetition in 0..2 {
            let shares: Vec<[i64; 3]> =
                (0..1 << depth).map(|_| [0; 3].map(|_| rng.below(1000) as i64)).collect();
            for (pair, leaves) in shares.chunks(2).enumerate() {
                let words = [0, 1, 2].map(|word| Integers([leaves[0][word], leaves[1][word]]));
                hypercube.add(pair, 0, &words[..1]);
                hypercube.add(pair, 1, &words[1..]);
            }
            let sums = hypercube.finish();
            for word in 0..3 {
                let sum = |mask: usize| {
                    (0..1 << depth).filter(|i| i & mask == mask).map(|i| shares[i][word]).sum::<i64>()
                };
                assert_eq!(sums.total()[word].0[0], sum(0));
                (0..depth).for_each(|bit| assert_eq!(sums.upper_half(bit)[word].0[0], sum(1 << bit)));
            }
        }
    }
}
