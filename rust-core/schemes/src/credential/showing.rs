//! Showing a credential: the holder proves that it has the issuer's preimage for attributes that meet a policy.

use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::{Public, declassify_is_zero};
use pqveil_proofs::constraints::{Constraints, Statement};
use pqveil_proofs::gadgets::integers::assert_at_least;
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES};

use super::policy::{COUNTER_BITS, Tag};
use super::public_key::Claim;
use super::{HolderState, IssuerPublicKey, Policy, SEED_BYTES, TAG_BYTES, published};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::trapdoor::Preimage;
use crate::{Code, Error, Result};

/// What a verifier learns, and the proof of it.
pub struct Showing<B> {
    /// The proof, after a header.
    pub token: B,
    /// The disclosed attributes' values, one after another.
    pub disclosed: B,
    /// The pseudonym or the rate tag. It is empty if the policy asks for none.
    pub tag: B,
}

/// What the holder knows. The verifier leaves it empty.
#[derive(Default)]
struct Secrets<'a> {
    s: &'a [u8],
    k: &'a [u8],
    attributes: &'a [u8],
    counter: &'a [u8],
}

struct MeetsPolicy<'a> {
    key: &'a IssuerPublicKey,
    policy: &'a Policy<'a>,
    disclosed: &'a [u8],
    tag: &'a [u8],
    context: &'a [u8],
    secrets: Secrets<'a>,
}

impl Statement<Gf128> for MeetsPolicy<'_> {
    fn describe(&self, cs: &mut Constraints<Gf128>) {
        let Self { key: issuer, policy, secrets, .. } = self;
        let s = Preimage::commit(cs, &issuer.map, secrets.s);
        let key = &cs.witness(8 * KEY_BYTES, || secrets.k);
        let attributes = cs.witness(issuer.schema().bits(), || secrets.attributes);
        policy.constrain(cs, &attributes, self.disclosed);
        let target = Call { separator: &issuer.description.target, key, argument: &attributes };
        let Some(tag) = &policy.tag else {
            let [target] = keyed_hash::constrain(cs, [target]);
            return s.assert_maps_to_wires(cs, "preimage", &target);
        };
        let counter = cs.witness(tag.last_counter.map_or(0, |_| COUNTER_BITS), || secrets.counter);
        if let Some(last) = tag.last_counter {
            assert_at_least(cs, &cs.public(&last.to_le_bytes()), &counter);
        }
        let tag = Call { separator: &tag.separator, key, argument: &counter };
        let [target, tag] = keyed_hash::constrain(cs, [target, tag]);
        s.assert_maps_to_wires(cs, "preimage", &target);
        cs.assert_starts_with("tag", &tag, self.tag);
    }
}

impl MeetsPolicy<'_> {
    fn with_claim<T>(&self, run: impl FnOnce(&Claim) -> T) -> T {
        let Self { policy, disclosed, tag, context, .. } = *self;
        let public =
            &[("policy", policy.bytes), ("disclosed", disclosed), ("tag", tag), ("context", context)];
        run(&Claim { kind: Kind::Token, public, statement: self })
    }
}

/// A showing. Only a policy with a rate limit reads the `counter`, and a counter that is used again links two showings.
pub fn make(
    key: &IssuerPublicKey,
    credential: &HolderState,
    policy: &Policy,
    counter: u16,
    context: &[u8],
    randomness: &[u8; SEED_BYTES],
) -> Result<Showing<Vec<u8>>> {
    key.expect_balance(false)?;
    let last_counter = policy.tag.as_ref().and_then(|tag| tag.last_counter);
    let borrow = u64::from(last_counter.unwrap_or(u16::MAX)).wrapping_sub(counter.into()) >> 63;
    if !declassify_is_zero(borrow, Public::Comparison) {
        return Err(Error::new(
            Code::Unsatisfied,
            "The counter must be below the limit. Wait for the next epoch.",
        ));
    }
    let counter = &counter.to_le_bytes()[..last_counter.map_or(0, |_| COUNTER_BITS / 8)];
    let tag_of = |tag: &Tag| published(&tag.separator.hash(&credential.secret, counter), TAG_BYTES);
    let (tag, disclosed) =
        (policy.tag.as_ref().map_or_else(Vec::new, tag_of), policy.disclosed(&credential.values));
    let attributes = &key.schema().pack(&credential.values)?;
    let secrets = Secrets { s: &credential.last, k: &credential.secret, attributes, counter };
    let statement = MeetsPolicy { key, policy, disclosed: &disclosed, tag: &tag, context, secrets };
    let proof = statement.with_claim(|claim| key.prove(claim, randomness))?;
    Ok(Showing { token: [&key.params().header(Kind::Token)[..], &proof].concat(), disclosed, tag })
}

/// Whether a showing, which may be any bytes, is valid.
#[must_use]
pub fn verify(key: &IssuerPublicKey, policy: &Policy, showing: Showing<&[u8]>, context: &[u8]) -> bool {
    let Showing { token, disclosed, tag } = showing;
    let is_well_formed = !key.params().is_balance
        && policy.fits(disclosed)
        && tag.len() == policy.tag.as_ref().map_or(0, |_| TAG_BYTES);
    let statement = MeetsPolicy { key, policy, disclosed, tag, context, secrets: Secrets::default() };
    let proof = token.strip_prefix(&key.params().header(Kind::Token)).filter(|_| is_well_formed);
    proof.is_some_and(|proof| statement.with_claim(|claim| key.verify(claim, proof)))
}
