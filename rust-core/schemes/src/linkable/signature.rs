//! Signing and verifying.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{Constraints, Element, Statement, View, Wires};
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES};
use pqveil_proofs::vole::{self, Tree};

use super::keys::{key_separator, tag_separator};
use super::ring::DIGITS;
use super::{MemberKey, Ring};
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme};
use crate::blocks::members::not_a_member;
use crate::blocks::message::Signed;
use crate::blocks::tags::TAG_BYTES;
use crate::{Error, Result};

/// A trade of size against time. One key serves all of them, and a signature's header names its own.
#[derive(Debug)]
pub struct Profile {
    id: u8,
    name: &'static str,
    tree: Tree,
}

impl Scheme for Profile {
    const ALL: &'static [&'static Self] = &[
        &Self { id: 125, name: "fast", tree: Tree { repetitions: 15, depth: 8, opened_nodes: 108 } },
        &Self { id: 126, name: "balanced", tree: Tree { repetitions: 12, depth: 10, opened_nodes: 112 } },
        &Self { id: 127, name: "short", tree: Tree { repetitions: 10, depth: 12, opened_nodes: 112 } },
    ];
    const NOUN: &'static str = "profile";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

/// What makes a signature linkable.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// What a member has one tag for.
    pub scope: &'a [u8],
    /// The signer's tag in it.
    pub tag: &'a [u8],
}

fn kind(is_linkable: bool) -> Kind {
    if is_linkable { Kind::LinkableSignature } else { Kind::RingSignature }
}

/// "My secret's public key is in this ring, and this is its tag."
struct Membership<'a> {
    ring: &'a Ring,
    link: Option<Link<'a>>,
    /// The verifier leaves these two empty.
    secret: &'a [u8],
    selector: &'a [u8],
}

impl Statement<Gf128> for Membership<'_> {
    fn describe(&self, cs: &mut Constraints<Gf128>) {
        let key = &cs.witness(8 * KEY_BYTES, || self.secret);
        let selector = cs.witness(8 * DIGITS, || self.selector);
        let selector: Vec<_> = selector.chunks(1).map(|bit| cs.pack(&bit)).collect();
        selector.chunks(8).for_each(|digit| assert_at_most_one(cs, digit));
        let argument = &cs.public(&[]);
        let public_key = Call { separator: &key_separator(), key, argument };
        let Some(Link { scope, tag }) = self.link else {
            let [public_key] = keyed_hash::constrain(cs, [public_key]);
            return self.assert_selects(cs, &selector, &public_key);
        };
        let [public_key, hash] =
            keyed_hash::constrain(cs, [public_key, Call { separator: &tag_separator(scope), key, argument }]);
        self.assert_selects(cs, &selector, &public_key);
        cs.assert_starts_with("tag", &hash, tag);
    }
}

/// A sum of 1 would show only an odd number. A digit with no bit at all selects the first member, so it needs no check.
fn assert_at_most_one(cs: &mut Constraints<Gf128>, digit: &[Element<Gf128>]) {
    let mut earlier = Element::constant(Gf128::default());
    for pair in digit.windows(2) {
        earlier = &earlier ^ &pair[0];
        cs.assert_zero("one bit", &(&pair[1] * &earlier));
    }
}

impl Membership<'_> {
    fn assert_selects(
        &self,
        cs: &mut Constraints<Gf128>,
        selector: &[Element<Gf128>],
        public_key: &Wires<Gf128>,
    ) {
        let selected = match cs.view() {
            View::Count => [0, 1].map(|_| Element::from_terms(DIGITS, &[])),
            _ => self.ring.select(selector),
        };
        for (start, half) in [0, 128].into_iter().zip(&selected) {
            cs.assert_zero("membership", &(&public_key.pack(start..start + 128) ^ half));
        }
    }

    /// The header has the version, the profile and whether there is a link.
    fn transcript(&self, header: &[u8], signed: Signed) -> Transcript {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/linkable/signature");
        transcript.append("header", header).append("ring", &self.ring.digest);
        if let Some(Link { scope, tag }) = self.link {
            transcript.append("scope", scope).append("tag", tag);
        }
        transcript.append("context", signed.context).append("message", signed.message_digest);
        transcript
    }
}

/// A signature. With a `scope`, it verifies beside the key's tag in that.
pub fn sign(
    key: &MemberKey,
    ring: &Ring,
    profile: &Profile,
    scope: Option<&[u8]>,
    signed: Signed,
    randomness: &[u8; 32],
) -> Result<Vec<u8>> {
    let selector = &ring.selector(&key.member()).ok_or_else(not_a_member)?;
    let tag = scope.map(|scope| key.tag(scope));
    let link = scope.zip(tag.as_deref()).map(|(scope, tag)| Link { scope, tag });
    let (statement, header) =
        (Membership { ring, link, secret: key.0, selector }, profile.header(kind(link.is_some())));
    let proof = vole::prove(profile.tree, statement.transcript(&header, signed), &statement, randomness);
    Ok([&header[..], &proof.map_err(|_| Error::fault())?].concat())
}

/// Whether a `signature`, which may be any bytes, is valid under one of the `profiles`.
#[must_use]
pub fn verify(
    ring: &Ring,
    profiles: &[&Profile],
    link: Option<Link>,
    signed: Signed,
    signature: &[u8],
) -> bool {
    let statement = Membership { ring, link, secret: &[], selector: &[] };
    let profile =
        profiles.iter().find(|profile| signature.starts_with(&profile.header(kind(link.is_some()))));
    profile.filter(|_| link.is_none_or(|link| link.tag.len() == TAG_BYTES)).is_some_and(|profile| {
        let (header, proof) = signature.split_at(HEADER_BYTES);
        vole::verify(profile.tree, statement.transcript(header, signed), &statement, proof)
    })
}
