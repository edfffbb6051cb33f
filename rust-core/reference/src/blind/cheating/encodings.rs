//! True proofs in spellings that the format does not allow.

use super::{CONTEXT, Forgery, Setting, edited};
use crate::blind::{Holder, Params, RAND_BYTES, Showing};
use crate::flaw::{Check, Flaw};
use crate::format::HEADER_BYTES;
use crate::seed_tree::SeedTree;
use crate::vole::{Proof, Prover};
use crate::{bits, opening};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let holder = with_zero_seeds(setting);
    let ready = holder.before_opening(&setting.true_witness(&holder), CONTEXT);
    let shape = ready.prover.params.shape;
    let opening_nodes = |count: usize| {
        let mut holder = ready.clone();
        holder.prover.open_for(|a| a.zero_bits >= shape.w && opening::size(&shape, &a.challenge) == count);
        holder.showing()
    };
    let (padded, oversized) = (opening_nodes(shape.t_open - 1), opening_nodes(shape.t_open + 1));
    let length = padded.token.len();
    let flipped = |bit: usize| edited(&padded, |token| bits::flip(token, bit));
    let resized = |showing, length| edited(showing, |token| token.resize(length, 0));

    let header = Flaw::Unchecked(&[Check::Header]);
    let padding = Flaw::Unchecked(&[Check::ZeroPadding]);
    let any_length = Flaw::Unchecked(&[Check::Length]);
    vec![
        Forgery::new("another version", flipped(1), header),
        Forgery::new("the other format's version", edited(&padded, |token| token[0] ^= 3), header),
        Forgery::new("another kind", flipped(8), header),
        Forgery::new("another scheme", flipped(17), header),
        Forgery::new("the padding's first bit set", flipped(8 * (length - shape.seed_bytes())), padding),
        Forgery::new("the padding's last bit set", flipped(8 * length - 1), padding),
        Forgery::new("a trailing zero", resized(&padded, length + 1), any_length),
        Forgery::new("the padding left off", resized(&padded, length - shape.seed_bytes()), any_length),
        Forgery::hopeless("an opening one node too large, cut to length", resized(&oversized, length)),
        Forgery::new(
            "an opening one node too large",
            oversized.clone(),
            Flaw::Unchecked(&[Check::Length, Check::OpeningFits]),
        ),
    ]
}

/// A holder whose tree grows from zeros below the root, as a verifier's does wherever it is given no seed.
/// A verifier that let an opening leave out a node would still compute the right one.
fn with_zero_seeds<'a>(setting: &Setting<'a>) -> Holder<'a> {
    setting.honest.deviating(Flaw::None, |prover| {
        let (params, salt) = (prover.params, prover.proof.salt.clone());
        let zeros = vec![0; params.shape.seed_bytes()];
        let tree = SeedTree::grow(&params.shape, &salt, [2, 3].map(|node| (node, &zeros[..])));
        *prover = Prover::on_tree(&params, prover.transcript.clone(), tree, &salt);
        prover.commit();
    })
}

/// A valid showing without a holder key, with each bit set that follows Δ in its last byte. Only `mayo1-short` has any.
pub fn spare_bits(params: &Params, valid: &Showing) -> Vec<Forgery> {
    let (start, proof) = valid.token.split_at(HEADER_BYTES + RAND_BYTES);
    let used = params.proof.shape.tau * params.proof.shape.depth;
    let forge = |bit| {
        let mut proof = Proof::from_bytes(&params.proof, proof).expect("a valid token");
        bits::flip(&mut proof.opening.challenge, bit);
        let showing = Showing { token: [start, &proof.to_bytes()].concat(), ..valid.clone() };
        Forgery::new(
            format!("Delta's spare bit {bit} set"),
            showing,
            Flaw::Unchecked(&[Check::ZeroSpareBits]),
        )
    };
    (used..used.next_multiple_of(8)).map(forge).collect()
}
