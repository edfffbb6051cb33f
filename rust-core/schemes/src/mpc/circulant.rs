//! The protocols of sections 5.2 and 5.4 in the draft of *Symmetric Cryptography from Alternating Moduli*, for its
//! Construction 3.1: `F(K, x) = B·(K·x mod 2) mod 3`, with a circulant K and m = n, in the preprocessing model.
//!
//! A session masks the key once, and a party's factor is its share of M: the additive mask, or the inverse of the
//! multiplicative one. An evaluation spends shares of a random x̃, of `z = M·x̃ ⊕ w̃`, and of w̃ mod 3. The parties open
//! `ŵ = K·x ⊕ w̃`, and then `K·x = ŵ + (−1)^ŵ·w̃` mod 3. Transfers make all of these, so there is no dealer.

use pqveil_primitives::codec::fields;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector, random_digits};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::Sponge;

use super::call::Call;
use super::polynomial::Cyclic;
use super::space::{Space, xor};
use super::supply::Supply;
use super::{Prf, Protocol, transcript};
use crate::blocks::conversion::trit_of;
use crate::blocks::machine::Outcome;

/// B times the vector that `w` makes of each n-bit string.
fn times_b(prf: Prf, strings: &[u8], w: impl Fn(usize, &[u8]) -> TritVector) -> Secret<u8> {
    let mut digits =
        random_digits(transcript("pqveil/1/mpc/circulant").append("size", &prf.encode()[1..]).output("B"));
    let b = TritMatrix::from_columns(prf.t, prf.n, |_| TritVector::from_fn(prf.t, |_| digits()));
    let strings = strings.chunks_exact(prf.n.div_ceil(8));
    Secret::build(strings.len() * prf.outputs().bytes(), |outputs| {
        strings.enumerate().for_each(|(index, string)| b.times(&w(index, string)).pack_into(outputs));
    })
}

pub fn evaluate(prf: Prf, key: &[u8], inputs: &[u8]) -> Secret<u8> {
    times_b(prf, &Cyclic(prf.n).times(key, inputs), |_, w| TritVector::from_bits(prf.n, w))
}

/// The party's factor, and what it shows of its key.
pub fn mask_key(prf: Prf, key: &[u8], coins: &mut Sponge) -> [Secret<u8>; 2] {
    if prf.protocol == Protocol::Oprf2 {
        let [mask, inverse] = Cyclic(prf.n).sample_invertible(coins);
        return [inverse, Cyclic(prf.n).times(&mask, key)];
    }
    let mask = Space::Bits(prf.n).sample(coins);
    let masked = xor(key, &mask);
    [mask, masked]
}

fn random_strings(call: &mut Call) -> Secret<u8> {
    let space = call.session.prf.inputs();
    Secret::build(call.count * space.bytes(), |strings| {
        (0..call.count).for_each(|_| strings.extend_from_slice(&space.sample(&mut call.coins)))
    })
}

/// This party's share of `M·x̃`. A cross term is the sum, over the bits of one party's M, of rotations of the other's x̃.
async fn multiply(call: &mut Call, mask: &[u8], has_mask: bool, has_factor: bool) -> Outcome<Secret<u8>> {
    let (n, length) = (call.session.prf.n, call.session.prf.inputs().bytes());
    let mut product = Cyclic(n).times(&call.session.factor, mask);
    let mut add =
        |shares: Secret<u8>| shares.chunks_exact(mask.len()).for_each(|share| xor_into(&mut product, share));
    if has_mask {
        let (mut rotated, mut message) = (Secret::copy_of(mask), Vec::new());
        let rotations = Secret::build(n * mask.len(), |rotations| {
            for _ in 0..n {
                rotations.extend_from_slice(&rotated);
                rotated.chunks_exact_mut(length).for_each(|string| Cyclic(n).rotate(string));
            }
        });
        add(call.send_factors("masks", &rotations, &mut message));
        call.wire.send(&message).await;
    }
    if has_factor {
        let message = call.wire.receive(n * mask.len()).await?;
        add(call.receive_factors("masks", &message));
    }
    product
        .chunks_exact_mut(length)
        .for_each(|string| pqveil_primitives::codec::bits::clear_padding(string, n));
    Ok(product)
}

/// This party's shares of x̃, z and w̃, as [`fields`].
pub async fn preprocess(call: &mut Call) -> Outcome<Secret<u8>> {
    let (prf, party) = (call.session.prf, call.session.party);
    let (has_mask, has_factor) =
        (!prf.protocol.is_oprf() || party == 1, !prf.protocol.is_oprf() || party == 0);
    let mask =
        if has_mask { random_strings(call) } else { Secret::zeroed(call.count * prf.inputs().bytes()) };
    let product = multiply(call, &mask, has_mask, has_factor).await?;
    // The second OPRF's server needs all of z, so its client's share is zero.
    let bits = if prf.protocol == Protocol::Oprf2 && party == 1 {
        Secret::copy_of(&product)
    } else {
        random_strings(call)
    };
    let trits = call.convert(Supply::Extended { keep: trit_of, invites: false }, prf.n, &bits).await?;
    let trits = Secret::build(call.count * TritVector::packed_bytes(prf.n), |bytes| {
        trits.iter().for_each(|r| r.pack_into(bytes))
    });
    Ok(fields::join(&[&mask, &xor(&product, &bits), &trits]))
}

/// This party's shares of the outputs, from each ŵ.
fn output_shares(call: &Call, opened: &[u8], trits: &[u8]) -> Secret<u8> {
    let (prf, packed) = (call.session.prf, trits.len() / call.count);
    times_b(prf, opened, |index, opened| {
        let mut share = TritVector::unpack(prf.n, &trits[index * packed..][..packed]).expect("our own trits");
        share.negate_where(opened);
        if call.session.party == 0 {
            share += &TritVector::from_bits(prf.n, opened);
        }
        share
    })
}

pub async fn run(call: &mut Call, inputs: &[u8], correlations: &[u8]) -> Outcome<Secret<u8>> {
    let [mask, z, trits] = fields::split(correlations);
    let (prf, session) = (call.session.prf, &call.session);
    let times = |matrix: &[u8], vectors: &[u8]| Cyclic(prf.n).times(matrix, vectors);
    let opened = match (prf.protocol, session.party) {
        (Protocol::Circulant, party) => {
            let mine = xor(inputs, mask);
            let masked = xor(&mine, &call.wire.exchange(&mine).await?);
            // K·x = K̂·x̂ ⊕ K̂·x̃ ⊕ M·x̂ ⊕ M·x̃, and party 0 adds the public term.
            let vector = if party == 0 { xor(&masked, mask) } else { Secret::copy_of(mask) };
            let mine = xor(&xor(&times(&session.masked_key, &vector), &times(&session.factor, &masked)), z);
            let opened = xor(&mine, &call.wire.exchange(&mine).await?);
            return Ok(output_shares(call, &opened, trits));
        }
        (protocol, 1) => {
            let query = match protocol {
                Protocol::Oprf1 => {
                    Secret::concat(&[&xor(inputs, mask), &xor(&times(&session.masked_key, mask), z)])
                }
                _ => xor(&times(&session.masked_key, inputs), mask),
            };
            call.wire.send(&query).await;
            return finish_query(call, trits).await;
        }
        (Protocol::Oprf1, _) => {
            let query = call.wire.receive(2 * z.len()).await?;
            let (masked, share) = query.split_at(z.len());
            xor(&xor(&times(&session.key, masked), share), z)
        }
        _ => xor(&times(&session.factor, &call.wire.receive(z.len()).await?), z),
    };
    let answer = Secret::concat(&[&opened, &output_shares(call, &opened, trits)]);
    call.wire.send(&answer).await;
    Ok(Secret::zeroed(0))
}

/// An OPRF's outputs, from the server's answer: each ŵ, and then each of its shares.
async fn finish_query(call: &mut Call, trits: &[u8]) -> Outcome<Secret<u8>> {
    let (inputs, outputs) = (call.session.prf.inputs(), call.session.prf.outputs());
    let answer = call.wire.receive(call.count * (inputs.bytes() + outputs.bytes())).await?;
    let (opened, theirs) = answer.split_at(call.count * inputs.bytes());
    let mut shares = output_shares(call, opened, trits);
    for (share, theirs) in shares.chunks_exact_mut(outputs.bytes()).zip(theirs.chunks_exact(outputs.bytes()))
    {
        share.copy_from_slice(&outputs.add(share, theirs).map_err(|_| call.wire.inconsistent())?);
    }
    Ok(shares)
}
