//! Set-up and refresh. Both make new pair seeds from fresh randomness, and end with a commit in two phases.

use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::transcript::Transcript;

use super::holdings::{COMPONENT_BYTES, DIMENSION, Epoch, Holdings, Name, SEED_BYTES};
use super::rounds::Rounds;
use super::transcript;
use crate::blocks::machine::{Action, Outcome};
use crate::{Code, Error};

pub const MODULUS_MASK: u16 = 0xfff;

/// Entry `index` of a vector mod 4096, with whatever is above its 12 bits.
#[inline(always)]
pub fn entry(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0[index])
}

fn component(entry: impl Fn(usize) -> u16) -> Secret<[u8; 2]> {
    Secret::from_fn(DIMENSION, |index| (entry(index) & MODULUS_MASK).to_le_bytes())
}

/// Makes the epoch after `old`, or the first.
pub async fn run(rounds: &mut Rounds, old: Option<Epoch>, id: &[u8], coins: &Transcript) -> Outcome<()> {
    let party = rounds.party;
    let number = old.as_ref().map_or(0, |old| old.name().number()).checked_add(1);
    let number =
        number.ok_or_else(|| Error::new(Code::TooLarge, "This master key has had its last refresh."))?;

    // To each peer: 32 bytes that all three share, and 32 for that pair alone.
    let for_all = coins.output("for all").secret(SEED_BYTES);
    let mine = ["for previous", "for next"]
        .map(|label| Secret::concat(&[&for_all, &coins.output(label).secret(SEED_BYTES)]));
    let theirs = rounds.exchange([&mine[0], &mine[1]], [2 * SEED_BYTES; 2]).await?;
    let joint = |protocol, contributions: &[&[u8]]| {
        let mut joint = transcript(protocol);
        joint.append("id", id).append("contributions", &Secret::concat(contributions));
        joint
    };
    let mut by_party = [&for_all, &theirs[1][..SEED_BYTES], &theirs[0][..SEED_BYTES]];
    by_party.rotate_right(party.into());
    let all = joint("pqveil/1/threshold/all", &by_party);
    let pairs = [[&theirs[0], &mine[0]], [&mine[1], &theirs[1]]]
        .map(|pair| joint("pqveil/1/threshold/pair", &pair.map(|bytes| &bytes[SEED_BYTES..])));

    let tag = all.output("tag").bytes(32);
    let confirmations =
        pairs.each_ref().map(|pair| [&tag[..], &pair.output("confirmation").bytes(32)].concat());
    rounds.confirm([&confirmations[0], &confirmations[1]], "the parties' new seeds differ").await?;

    let components = [0, 1].map(|pair| match &old {
        None => {
            let random = pairs[pair].output("component").secret(COMPONENT_BYTES);
            component(|index| entry(&random, index))
        }
        Some(old) => {
            let [a, b] = ["offset 0", "offset 1"].map(|label| all.output(label).secret(COMPONENT_BYTES));
            let offsets = |index| {
                [
                    entry(&a, index),
                    entry(&b, index),
                    entry(&a, index).wrapping_add(entry(&b, index)).wrapping_neg(),
                ]
            };
            component(|index| {
                entry(old.component(pair), index)
                    .wrapping_add(offsets(index)[(usize::from(party) + pair) % 3])
            })
        }
    });
    let key_id =
        old.as_ref().map_or_else(|| all.output("key id").bytes(32), |old| old.name().key_id().to_vec());
    let name = Name::new(&key_id, number, &tag);
    declassify(&name, Public::Published);
    let seeds = pairs.each_ref().map(|pair| pair.output("seed").secret(SEED_BYTES));
    let new = Epoch(Secret::concat(&[
        &name.0,
        &seeds[0],
        components[0].as_flattened(),
        &seeds[1],
        components[1].as_flattened(),
    ]));

    rounds.io.ask(Action::Store, Holdings::encode(party, old.as_ref(), Some(&new))).await;
    rounds.io.ask(Action::Vote, Secret::copy_of(&name.0)).await;
    rounds.confirm([&name.0; 2], "a party acknowledged another epoch").await?;
    rounds.io.ask(Action::Settle, Holdings::encode(party, Some(&new), None)).await;
    Ok(())
}
