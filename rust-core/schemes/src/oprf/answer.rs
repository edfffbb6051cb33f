//! What happens once the transfers are done, whether they were base transfers or extended ones.

use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use super::{Key, Mode, Protocol, aes, am, trusted};
use crate::blocks::weak_prf;

/// Appends one garbled function for each 128 transfers. `run` is 32 bytes that are new for each response.
pub fn garble(key: &Key, run: &[u8], pads: &[V128], coins: &mut Sponge, message: &mut Vec<u8>) {
    let round_keys = (key.mode.protocol == Protocol::Aes).then(|| aes::expand_key(&key.bits));
    for (evaluation, pads) in pads.chunks_exact(2 * 8 * key.mode.choice_bytes).enumerate() {
        match &round_keys {
            Some(round_keys) => aes::garble(round_keys, run, evaluation, pads, coins, message),
            None => am::garble(&key.bits, run, evaluation, pads, coins, message),
        }
    }
}

/// The client's value for each answer, or `None` if one is malformed whatever the input.
pub fn values(mode: &Mode, run: &[u8], choices: &[u8], pads: &[V128], answers: &[u8]) -> Option<Secret<u8>> {
    let items = choices.chunks_exact(mode.choice_bytes).zip(pads.chunks_exact(8 * mode.choice_bytes));
    let mut is_whole = true;
    let values = Secret::build(items.len() * weak_prf::VALUE_BYTES, |values| {
        for (evaluation, ((choices, pads), answer)) in
            items.zip(answers.chunks_exact(mode.answer_bytes)).enumerate()
        {
            let y = match mode.protocol {
                Protocol::Aes => {
                    aes::finish(run, evaluation, choices, pads, answer, values);
                    continue;
                }
                Protocol::Am => am::finish(run, evaluation, choices, pads, answer),
                Protocol::Trusted => trusted::finish(choices, pads, answer),
                Protocol::Gold => None,
            };
            match y {
                Some(y) => y.pack_into(values),
                None => is_whole = false,
            }
        }
    });
    is_whole.then_some(values)
}
