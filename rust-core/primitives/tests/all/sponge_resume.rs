use pqveil_primitives::Level;
use pqveil_primitives::symmetric::Sponge;
use pqveil_reference::hash;
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn resumed(saved: &[u8]) -> Sponge {
    Sponge::turbo(Level::Five, 0x23).resume(saved)
}

#[test]
fn a_sponge_resumes_after_any_byte() {
    let message = Rng::new(1).bytes(300);
    for split in 0..=message.len() {
        let (start, rest) = message.split_at(split);
        let saved = resumed(&[]).absorb(start).save();
        assert_eq!(resumed(&saved).bytes(64), hash::message(start), "{split}");
        assert_eq!(resumed(&saved).absorb(rest).bytes(64), hash::message(&message), "{split}");
    }
}

#[test]
fn a_sponge_resumes_between_pieces_of_any_size() {
    let message = Rng::new(2).bytes(700);
    for size in [1, 5, 7, 8, 9, 63, 64, 65, 127, 128, 129, 135, 136, 137] {
        let saved = message
            .chunks(size)
            .fold(resumed(&[]).save(), |saved, piece| resumed(&saved).absorb(piece).save());
        assert_eq!(resumed(&saved).bytes(64), hash::message(&message), "{size}");
    }
}
