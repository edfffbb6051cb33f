//! The holder. It checks nothing, so that it will prove whatever it is given.

use super::relation::Relation;
use super::statement::{self, RAND_BYTES};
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
    pub(super) message: Vec<u8>,
    pub(super) rand: Vec<u8>,
    context: Vec<u8>,
}

impl<'a> Holder<'a> {
    /// Starts a credential on `message`.
    pub fn new(key: &'a PublicKey, seed: &[u8; 32], message: &[u8]) -> Self {
        let mut secrets = key.transcript("pqveil/1/blind/holder");
        secrets.append("seed", seed).append("message", message);
        let (root, salt) = (secrets.output("root", SALT_BYTES), secrets.output("salt", SALT_BYTES));
        let rand = secrets.output("rand", RAND_BYTES);

        let transcript = statement::begin(key, message, &rand, Flaw::None);
        let mut prover = Prover::new(&key.params.proof, transcript, &root, &salt);
        prover.commit();
        let (serial, h) = statement::serial_and_h(key, &prover.transcript);
        Self { seed: *seed, serial, h, prover, key, message: message.to_vec(), rand, context: Vec::new() }
    }

    /// The same rows committed afresh: for a verifier with `flaw`, and with `commit` for [`Prover::commit`].
    pub fn deviating(&self, flaw: Flaw, commit: impl FnOnce(&mut Prover)) -> Self {
        let mut holder = self.clone();
        holder.prover.transcript = statement::begin(self.key, &self.message, &self.rand, flaw);
        commit(&mut holder.prover);
        (holder.serial, holder.h) = statement::serial_and_h(self.key, &holder.prover.transcript);
        holder
    }

    /// t = h + r.
    pub fn target(&self) -> Vec<u8> {
        bits::xor(&self.h, &self.prover.u[..self.h.len()])
    }

    /// The stored credential with the preimage `s`, and the context that it has been shown under, if any.
    pub fn stored(&self, s: &[u8], shown_under: Option<&[u8]>) -> Vec<u8> {
        let key = self.key;
        let record =
            |context| key.transcript("pqveil/1/blind/context").append("context", context).digest("digest");
        let fields: [&[u8]; 9] = [
            &key.params.header(Kind::Credential),
            &key.hint(),
            &self.seed,
            &self.target(),
            &[if shown_under.is_some() { 2 } else { 1 }],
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
        statement::append_showing(&mut holder.prover.transcript, &self.rand, context);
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
        let token = [header, self.rand.clone(), self.prover.proof.to_bytes()].concat();
        Showing { message: self.message.clone(), context: self.context.clone(), token }
    }
}
