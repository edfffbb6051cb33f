//! The regular construction of *LaKey* (sections 3.1 to 3.3), at q = 2¹², p = 2⁸, m = 768 and ℓ = 37. That is REG₁₂ of
//! its Table 1, with m raised from 512.
//!
//! Each party computes its two components of `z = H·k mod q` alone. Their bits are then added by a circuit on numbers
//! modulo the curve's order: the top 8 bits of each entry of z are a base-256 digit of the user's key.
//!
//! *LaKey* shares k modulo the curve's order, and rounds with preprocessed random bits. We share it mod q, and need no
//! preprocessing.

use k256::Scalar;
use pqveil_primitives::Level;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;

use super::arithmetic::Arithmetic;
use super::epoch::{COMPONENT_BYTES, DIMENSION, Epoch, entry};
use super::share::Share;
use crate::blocks::machine::Outcome;

/// The rows of H, ℓ in *LaKey*: each gives one digit of a user's key.
const ROWS: usize = 37;
/// The bits of an entry of z, log₂ q in *LaKey*.
const BITS: usize = 12;
/// The top bits of an entry that rounding keeps, log₂ p in *LaKey*.
const KEPT_BITS: usize = 8;

/// This party's two components of each entry of z, for every user in turn. Bits past the twelfth are meaningless.
fn times_h(key_id: &[u8], key: &[Secret<u8>; 2], users: &[Vec<u8>]) -> Secret<[u16; 2]> {
    let parameters = [BITS, KEPT_BITS, DIMENSION, ROWS].map(|number| (number as u16).to_le_bytes());
    Secret::build(ROWS * users.len(), |entries| {
        for user in users {
            // Not the epoch, or a refresh would change every key.
            let mut h = Sponge::shake(Level::One);
            for field in [b"pqveil/1/threshold/matrix", parameters.as_flattened(), key_id, b"secp256k1", user]
            {
                h.absorb(&(field.len() as u64).to_le_bytes()).absorb(field);
            }
            entries.extend(h.bytes(ROWS * COMPONENT_BYTES).chunks_exact(COMPONENT_BYTES).map(|row| {
                key.each_ref().map(|key| {
                    (0..DIMENSION)
                        .fold(0_u16, |sum, i| sum.wrapping_add(entry(row, i).wrapping_mul(entry(key, i))))
                })
            }));
        }
    })
}

/// The XOR of two bits, given their product.
fn xor(a: Share, b: Share, product: Share) -> Share {
    a + b - product - product
}

/// Each user's key, in 13 rounds. Its products are not yet checked.
pub async fn derive(arithmetic: &mut Arithmetic, epoch: &Epoch, users: &[Vec<u8>]) -> Outcome<Secret<Share>> {
    let z = times_h(epoch.key_id(), &arithmetic.key(epoch), users);
    let (rows, party) = (z.len(), usize::from(arithmetic.party()));
    // A bit of component j is shared with that bit as its component j. One of its two holders is honest.
    let bit = |j: usize, index: usize| {
        Share([0, 1].map(|pair| {
            let bit = z[index / BITS][pair] >> (index % BITS) & 1;
            if (party + pair) % 3 == j { Scalar::from(u32::from(bit)) } else { Scalar::ZERO }
        }))
    };

    // A full adder for each position turns three numbers into two.
    let first = arithmetic.multiply(rows * BITS, |i| [bit(0, i), bit(1, i)]).await?;
    let half_sum = |i: usize| xor(bit(0, i), bit(1, i), first[i]);
    let second = arithmetic.multiply(rows * BITS, |i| [half_sum(i), bit(2, i)]).await?;
    let addends = |i: usize| {
        let index = i / (BITS - 1) * BITS + i % (BITS - 1) + 1;
        [xor(half_sum(index), bit(2, index), second[index]), first[index - 1] + second[index - 1]]
    };

    // Those two are added from position 1 up, where no carry comes in. The last carry is dropped, which reduces mod q.
    let generated = arithmetic.multiply(rows * (BITS - 1), addends).await?;
    let mut carries = Secret::from_fn(rows, |row| generated[row * (BITS - 1)]);
    let mut digits = Secret::<Share>::zeroed(rows * KEPT_BITS);
    for position in 2..BITS {
        let index = |row: usize| row * (BITS - 1) + position - 1;
        let halves = Secret::from_fn(rows, |row| {
            let [a, b] = addends(index(row));
            xor(a, b, generated[index(row)])
        });
        let propagated = arithmetic.multiply(rows, |row| [halves[row], carries[row]]).await?;
        for row in 0..rows {
            if let Some(kept) = position.checked_sub(BITS - KEPT_BITS) {
                digits[row * KEPT_BITS + kept] = xor(halves[row], carries[row], propagated[row]);
            }
            carries[row] = generated[index(row)] + propagated[row];
        }
    }
    Ok(Secret::from_fn(users.len(), |user| {
        digits[user * ROWS * KEPT_BITS..][..ROWS * KEPT_BITS]
            .iter()
            .rev()
            .fold(Share::default(), |sum, &bit| sum + sum + bit)
    }))
}
