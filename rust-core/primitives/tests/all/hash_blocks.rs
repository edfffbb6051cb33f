use pqveil_primitives::Level;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;
use pqveil_reference::hash;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn each_block_gets_its_own_indexed_hash() {
    let mut rng = Rng::new(1);
    let salt = rng.bytes(32);
    let mut hasher = PairHasher::new(Level::One, b"a label ", &salt, 2);
    for indices in [[0, 0], [0, 1], [1 << 32, 7], [u64::MAX, rng.u64()]] {
        let blocks = [rng.array(), rng.array()];
        let expected = [0, 1].map(|i| hash::indexed(128, b"a label ", &salt, indices[i], &blocks[i], 16));
        assert_eq!(
            V128::as_bytes(&hasher.hash_blocks(indices, blocks.map(V128::from_bytes))),
            expected.concat()
        );
    }
}
