//! The holder: Sig₁ and Sig₃ in Algorithm 2 of *PoMFRIT*. It checks nothing, so that it will prove whatever it is
//! given.

use super::holder_key::{HolderKey, showing_digest};
use super::relation::Relation;
use super::statement::{self, RAND_BYTES, TokenKind};
use super::{PublicKey, Showing};
use crate::bits;
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::seed_tree::SALT_BYTES;
use crate::vole::{Prover, lift};

/// A holder that has made the first half of its proof.
#[derive(Clone)]
pub struct Holder<'a> {
    /// The seed that all its secrets come from.
    pub seed: [u8; 32],
    /// The digest of the first half.
    pub serial: Vec<u8>,
    /// The hash of the first half.
    pub h: Vec<u8>,
    /// The proof so far.
    pub prover: Prover,
    pub(super) key: &'a PublicKey,
    pub(super) kind: TokenKind,
    /// Only one kind of token uses it.
    pub(super) holder_key: Option<HolderKey>,
    pub(super) message: Vec<u8>,
    pub(super) rand: Vec<u8>,
    context: Vec<u8>,
    flaw: Flaw,
}

impl<'a> Holder<'a> {
    /// Starts a credential on `message`, of the key's own kind.
    pub fn new(key: &'a PublicKey, seed: &[u8; 32], message: &[u8]) -> Self {
        Self::of_kind(key, key.token_kind(), seed, message)
    }

    /// Starts a credential of any kind.
    pub fn of_kind(key: &'a PublicKey, kind: TokenKind, seed: &[u8; 32], message: &[u8]) -> Self {
        let mut secrets = statement::of_kind(key, "pqveil/1/blind/holder", kind, Flaw::None);
        secrets.append("seed", seed).append("message", message);
        let (root, salt) = (secrets.output("root", SALT_BYTES), secrets.output("salt", SALT_BYTES));
        let rand = secrets.output("rand", RAND_BYTES);

        let holder_key = (kind == TokenKind::HolderKey)
            .then(|| HolderKey::new(key, &secrets.output("holder key", key.params.holder_key().salt_bytes)));

        let uncommitted = Self {
            seed: *seed,
            serial: Vec::new(),
            h: Vec::new(),
            prover: Prover::new(&key.params.proof, secrets, &root, &salt),
            key,
            kind,
            holder_key,
            message: message.to_vec(),
            rand,
            context: Vec::new(),
            flaw: Flaw::None,
        };
        uncommitted.deviating(Flaw::None, Prover::commit)
    }

    /// The same rows committed afresh: for a verifier with `flaw`, and with `commit` for [`Prover::commit`].
    pub fn deviating(&self, flaw: Flaw, commit: impl FnOnce(&mut Prover)) -> Self {
        let mut holder = Self { flaw, ..self.clone() };
        let holder_key = self.holder_key.as_ref().map_or(&[][..], |key| &key.public);
        holder.prover.transcript =
            statement::begin(self.key, self.kind, holder_key, &self.message, &self.rand, flaw);
        commit(&mut holder.prover);
        (holder.serial, holder.h) = statement::serial_and_h(self.key, &holder.prover.transcript);
        holder
    }

    /// The blinded target that the issuer inverts, t = h + r.
    pub fn target(&self) -> Vec<u8> {
        bits::xor(&self.h, &self.prover.u[..self.h.len()])
    }

    /// The stored credential with the preimage `s`, and the context that it has been shown under, if any.
    pub fn stored(&self, s: &[u8], shown_under: Option<&[u8]>) -> Vec<u8> {
        let key = self.key;
        let shown_under = shown_under.filter(|_| self.kind == TokenKind::Traceable);
        let purpose = if self.kind == TokenKind::PrivacyPass { 0x80 } else { 0 };
        let record =
            |context| key.transcript("pqveil/1/blind/context").append("context", context).digest("digest");
        let fields: [&[u8]; 9] = [
            &key.params.header(Kind::Credential),
            &key.hint(),
            &self.seed,
            &self.target(),
            &[purpose + if shown_under.is_some() { 2 } else { 1 }],
            s,
            &shown_under.map(record).unwrap_or_default(),
            &(self.message.len() as u32).to_le_bytes(),
            &self.message,
        ];
        format::seal(&key.digest, &fields.concat())
    }

    /// The showing of the preimage `s` under `context`.
    pub fn show(&self, s: &[u8], context: &[u8]) -> Showing {
        let mut holder = self.before_opening(&self.key.witness(s), context);
        holder.prover.open();
        holder.showing()
    }

    /// A copy that has made every move but the last.
    pub fn before_opening(&self, witness: &[u8], context: &[u8]) -> Self {
        let mut holder = self.before_grinding(witness, context);
        holder.prover.grind();
        holder.send_coefficients();
        holder
    }

    /// A copy that has bound the context and the witness.
    pub fn before_grinding(&self, witness: &[u8], context: &[u8]) -> Self {
        let mut holder = Self { context: context.to_vec(), ..self.clone() };
        statement::append_showing(&mut holder.prover.transcript, self.kind, &self.rand, context);
        holder.prover.send_witness(witness);
        holder
    }

    pub(super) fn relation(&self) -> Relation {
        Relation::new(self.key, &self.h, &self.prover.transcript)
    }

    pub(super) fn coefficients(&self) -> [u128; 3] {
        self.relation().coefficients(&lift(&self.prover.u), &self.prover.v)
    }

    pub(super) fn send_coefficients(&mut self) {
        let [a0, a1, _] = self.coefficients();
        self.prover.send_coefficients(&[a0, a1]);
    }

    /// The proof as it stands, with what it claims.
    pub(super) fn showing(&self) -> Showing {
        let header = self.key.params.header(Kind::Token);
        let mut token = [header, self.rand.clone(), self.prover.proof.to_bytes()].concat();
        if let Some(holder_key) = &self.holder_key {
            token.extend(holder_key.endorse(&showing_digest(
                self.key,
                &self.serial,
                &self.context,
                self.flaw,
            )));
        }
        Showing { kind: self.kind, message: self.message.clone(), context: self.context.clone(), token }
    }
}
