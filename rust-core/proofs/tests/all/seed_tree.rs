use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::Shape;
use pqveil_proofs::challenge::{Opening, open};
use pqveil_proofs::leaves::Leaves;
use pqveil_proofs::seed_tree::{SeedTree, covering_nodes};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn shape(level: Level, repetitions: usize, depth: usize) -> Shape {
    Shape { level, repetitions, depth, zero_bits: 3, opened_nodes: repetitions * (depth + 1) }
}

#[test]
fn a_cover_holds_each_open_leaf_once_and_no_hidden_one() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let shape = shape(Level::One, 1 + rng.below(9), 1 + rng.below(5));
        let hidden: Vec<usize> = (0..shape.repetitions).map(|_| rng.below(1 << shape.depth)).collect();
        let cover = covering_nodes(&shape, &hidden);
        assert!(cover.is_sorted() && cover.iter().all(|node| !cover.contains(&(node ^ 1))));
        for position in 0..shape.leaves() {
            let covering = (0..16).filter(|up| cover.contains(&((shape.leaves() + position) >> up))).count();
            let is_hidden = hidden[position % shape.repetitions] == position / shape.repetitions;
            assert_eq!(covering, usize::from(!is_hidden));
        }
    }
}

/// One word from each leaf's second block, by repetition, and the tree's commitment.
fn walk(shape: &Shape, tree: &SeedTree, opening: Option<&Opening>) -> (Vec<u64>, Vec<u8>) {
    let mut leaves = Leaves::new(tree, 20, opening);
    let mut words = Vec::new();
    for repetition in 0..shape.repetitions {
        for pair in 0..1 << (shape.depth - 1) {
            words.extend(leaves.expand(repetition, pair)[19].words());
        }
    }
    (words, leaves.commitment())
}

#[test]
fn an_opening_gives_the_commitment_and_all_tapes_but_the_hidden_at_every_level() {
    let mut rng = Rng::new(2);
    for level in [Level::One, Level::Three, Level::Five] {
        let (shape, salt) = (shape(level, 5, 4), rng.array());
        let tree = SeedTree::grow(&shape, &salt, &rng.array());
        let transcript = Transcript::new(level, "test");
        let mut proof = Vec::new();
        open(&tree, &transcript, &mut proof);
        assert_eq!(proof.len(), shape.opening_bytes());

        let opening = Opening::read(&shape, &mut Reader::new(&proof)).unwrap();
        assert!(opening.answers(&transcript) && !opening.answers(&Transcript::new(level, "other")));
        let (tapes, commitment) = walk(&shape, &tree, None);
        let (opened_tapes, opened_commitment) = walk(&shape, &opening.tree(&salt), Some(&opening));
        assert_eq!(commitment, opened_commitment);
        for at in 0..shape.leaves() {
            assert_eq!(tapes[at] == opened_tapes[at], opening.hidden()[at / 16] != at % 16);
        }
    }
}
