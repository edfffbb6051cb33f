//! "My secret's public key is in this ring, and this is its tag."

use super::keys::{member_call, tag_call};
use super::ring::DIGITS;
use super::{HASH_BYTES, MemberKey, PROFILES, Profile, Ring, selector};
use crate::circuit::{self, combine};
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::format::{self, HEADER_BYTES, Kind};
use crate::gf128::{mul, sum};
use crate::hash;
use crate::keyed_hash::{self, DEGREE, KEY_BYTES};
use crate::transcript::Transcript;
use crate::vole::{self, LAMBDA, Prover, Verifier, lift};

/// What makes a signature linkable.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Link {
    pub scope: &'static str,
    pub tag: Vec<u8>,
}

/// What a verifier is told.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Statement {
    pub profile: Profile,
    pub ring: Ring,
    pub link: Option<Link>,
    pub context: &'static [u8],
    pub message: &'static [u8],
    /// It is proved and verified as by a verifier with this flaw.
    pub flaw: Flaw,
}

impl Statement {
    /// A fixed scope, context and message, under the default profile, with the tag of `key`.
    pub fn example(key: &MemberKey, ring: Ring, flaw: Flaw) -> Self {
        let scope = "https://polls.example/lunch";
        let link = Some(Link { scope, tag: key.tag(scope, flaw) });
        Self { profile: PROFILES[0], ring, link, context: b"a context", message: b"a message", flaw }
    }

    /// The same, without its scope and its tag.
    pub fn unlinkable(self) -> Self {
        Self { link: None, ..self }
    }

    /// A member's signature.
    pub fn sign(&self, key: &MemberKey, randomness: &[u8]) -> Vec<u8> {
        let witness = self.witness(key, selector(self.ring.position(&key.member())));
        self.finish(Prover::hedged(&self.params(), self.transcript(), &witness.to_bytes(), randomness))
    }

    /// Whether a signature is valid.
    pub fn verify(&self, signature: &[u8]) -> bool {
        let unlinkable = self.clone().unlinkable();
        let trusts_kind = self.flaw.skips(Check::Linkable) && signature.starts_with(&unlinkable.header());
        if trusts_kind { &unlinkable } else { self }.check(signature).is_some()
    }

    fn check(&self, signature: &[u8]) -> Option<()> {
        let (header, proof) = signature.split_at_checked(HEADER_BYTES)?;
        self.flaw.require(Check::Header, header == self.header())?;
        self.flaw.require(Check::TagLength, self.link.iter().all(|link| link.tag.len() == HASH_BYTES))?;
        let verifier = Verifier::new(&self.params(), self.transcript(), proof, self.flaw)?;
        verifier.accepts(DEGREE, |transcript, keys| self.relation(transcript, keys)).then_some(())
    }

    /// The rows of a signer with this `key` and this `selector`, whether or not they are true.
    pub(super) fn witness(&self, key: &MemberKey, selector: [u8; DIGITS]) -> Witness {
        let (k, mut witness) = (lift(&key.0), Witness::default());
        witness.push("k", k.clone()).push("selector", lift(&selector));
        witness.push("key's checkpoint", member_call(&k).trace());
        if let Some(link) = &self.link {
            witness.push("tag's checkpoint", tag_call(&k, link.scope, self.flaw).trace());
        }
        witness
    }

    /// The prover's moves from the relation's challenge on, and the signature.
    pub(super) fn finish(&self, prover: Prover) -> Vec<u8> {
        let transcript = prover.transcript.clone();
        [self.header(), prover.finish(|keys| self.relation(&transcript, keys))].concat()
    }

    /// The weighted sum of the constraints, under the challenge that `transcript` gives.
    pub(super) fn relation(&self, transcript: &Transcript, keys: &[u128]) -> u128 {
        circuit::batch(transcript, 0, &self.constrain(keys).constraints)
    }

    pub(super) fn params(&self) -> vole::Params {
        let (shape, witness_rows) = (self.profile.shape, self.constrain(&[]).rows);
        vole::Params { shape, random_rows: 0, witness_rows, degree: DEGREE, relation_zero_bits: 0 }
    }

    pub(super) fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/linkable/signature", self.flaw);
        transcript.append("header", &self.header()).append("ring", &self.ring.digest(self.flaw));
        if let Some(Link { scope, tag }) = &self.link {
            transcript.append("scope", scope.as_bytes()).append("tag", tag);
        }
        transcript.append("context", self.context).append("message", &hash::message(self.message)).clone()
    }

    fn header(&self) -> Vec<u8> {
        let kind = if self.link.is_some() { Kind::LinkableSignature } else { Kind::RingSignature };
        format::header(kind, self.profile.id)
    }

    fn constrain<'a>(&self, keys: &'a [u128]) -> System<'a> {
        let mut system = System::new(keys, self.flaw);
        let (k, e) = (system.take(8 * KEY_BYTES), system.take(8 * DIGITS));
        for digit in e.chunks(8) {
            for j in 1..8 {
                system.require_zero(Check::OneBit, mul(digit[j], sum(digit[..j].iter().copied())));
            }
        }
        let mut calls = vec![member_call(&k)];
        calls.extend(self.link.iter().map(|link| tag_call(&k, link.scope, self.flaw)));
        let outputs = keyed_hash::constrain(&mut system, &calls);
        let [first, second] = self.ring.select(&e);
        system.require_zero(Check::FirstHalf, combine(&outputs[0][..128]) ^ first);
        system.require_zero(Check::SecondHalf, combine(&outputs[0][128..256]) ^ second);
        if let Some(link) = &self.link {
            system.require_equal(Check::Tag, &outputs[1], &lift(&link.tag));
        }
        system
    }
}
