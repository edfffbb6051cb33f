use pqveil_primitives::Level;
use pqveil_primitives::codec::bits;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, PairSponge, Sponge};
use pqveil_reference::rng::Rng;
use turboshake::digest::{ExtendableOutput, Update, XofReader};
use turboshake::{CTurboShake128, CTurboShake256};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const LEVELS: [Level; 3] = [Level::One, Level::Three, Level::Five];

fn xof<X: Default + Update + ExtendableOutput>(input: &[u8], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    X::default().chain(input).finalize_xof().read(&mut output);
    output
}

pub fn turbo<const DOMAIN: u8>(level: Level, input: &[u8], length: usize) -> Vec<u8> {
    match level {
        Level::One => xof::<CTurboShake128<DOMAIN>>(input, length),
        _ => xof::<CTurboShake256<DOMAIN>>(input, length),
    }
}

fn in_pieces(mut sponge: Sponge, input: &[u8], length: usize, rng: &mut Rng) -> Vec<u8> {
    let (first, second) = input.split_at(rng.below(input.len() + 1));
    let cut = rng.below(length + 1);
    sponge.absorb(first).absorb(second);
    [sponge.bytes(cut), sponge.bytes(length - cut)].concat()
}

#[test]
fn sponges_match_the_crates_across_every_block_boundary() {
    let mut rng = Rng::new(1);
    for length in 0..350 {
        let input = rng.bytes(length);
        let output = 350 - length;
        assert_eq!(
            in_pieces(Sponge::shake256(), &input, output, &mut rng),
            xof::<shake::Shake256>(&input, output)
        );
        for level in LEVELS {
            let ours = in_pieces(Sponge::turbo(level, 0x21), &input, output, &mut rng);
            assert_eq!(ours, turbo::<0x21>(level, &input, output));
        }
    }
}

fn lane(words: &[V128], lane: usize) -> Vec<u8> {
    words.iter().flat_map(|both| both.words()[lane].to_le_bytes()).collect()
}

fn indexed(level: Level, salt: &[u8], index: u64, data: &[u8], length: usize) -> Vec<u8> {
    turbo::<0x22>(level, &[b"a label ", salt, &index.to_le_bytes(), data].concat(), length)
}

#[test]
fn each_lane_of_a_pair_hasher_is_turboshake() {
    let mut rng = Rng::new(2);
    for (level, words) in LEVELS.into_iter().flat_map(|level| [0, 2, 10].map(|words| (level, words))) {
        let salt = rng.bytes(32);
        let mut hasher = PairHasher::new(level, b"a label ", &salt, words);
        for _ in 0..3 {
            let (indices, data) = ([rng.u64(), rng.u64()], [rng.bytes(8 * words), rng.bytes(8 * words)]);
            let word = |i| V128::from_words(bits::word(&data[0], i), bits::word(&data[1], i));
            let block = hasher.hash(indices, word).to_vec();
            let mut stream = hasher.output();
            let output: Vec<_> = (0..block.len() + 45).map(|_| stream.word()).collect();
            assert_eq!(V128::as_bytes(&block), V128::as_bytes(&output[..block.len()]));
            for i in 0..2 {
                assert_eq!(lane(&output, i), indexed(level, &salt, indices[i], &data[i], 8 * output.len()));
            }
            for words in 1..output.len() {
                let mut room = hasher.room(words);
                hasher.hash_into(indices, word, &mut room);
                assert_eq!(V128::as_bytes(&room[..words]), V128::as_bytes(&output[..words]));
            }
        }
    }
}

#[test]
fn each_lane_of_a_pair_sponge_is_turboshake() {
    let mut rng = Rng::new(3);
    for (level, words) in LEVELS.into_iter().flat_map(|level| (0..45).map(move |words| (level, words))) {
        let salt = rng.bytes(32);
        let input: Vec<V128> = (0..words).map(|_| V128::from_bytes(rng.array())).collect();
        let mut sponge = PairSponge::new(level, b"a label ", &salt);
        input.chunks(4).for_each(|words| sponge.absorb(words));
        let expected =
            [0, 1].map(|i| indexed(level, &salt, i as u64, &lane(&input, i), level.digest_bytes()));
        assert_eq!(sponge.digests(), expected.concat());
    }
}
