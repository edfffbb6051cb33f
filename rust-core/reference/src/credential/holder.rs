//! What a holder keeps.

use super::{IssuerKey, PublicKey, TARGET_BYTES, Value};
use crate::flaw::Flaw;
use crate::format::{self, Kind, prefixed};
use crate::keyed_hash::{Call, KEY_BYTES};
use crate::transcript::Transcript;
use crate::vole::{LAMBDA, lift};

const SECRET_SCHEME: u8 = 123;
pub(super) const SERIAL_BYTES: usize = 16;

/// The secret behind a holder's id and tags.
pub struct HolderSecret {
    /// Its random bytes.
    pub seed: [u8; 32],
    /// The name of the issuer that it serves.
    pub issuer: &'static str,
}

impl HolderSecret {
    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = format::header(Kind::HolderSecret, SECRET_SCHEME);
        format::seal(&[], &[&header[..], &self.seed, &prefixed(self.issuer.as_bytes())].concat())
    }

    /// A credential with these `values`, before it is issued.
    pub fn credential(&self, values: Vec<Value>) -> Holding {
        let mut transcript = Transcript::new(LAMBDA, "pqveil/1/credential/holder");
        transcript.append("seed", &self.seed).append("issuer", self.issuer.as_bytes());
        Holding { k: transcript.output("k", KEY_BYTES), purse: None, values, s: Vec::new() }
    }
}

/// A credential or a balance.
#[derive(Clone)]
pub struct Holding {
    /// The secret.
    pub k: Vec<u8>,
    /// A balance's serial and amount.
    pub purse: Option<(Vec<u8>, u32)>,
    /// The attributes.
    pub values: Vec<Value>,
    /// The issuer's preimage, which is empty until it is issued.
    pub s: Vec<u8>,
}

impl Holding {
    /// A new balance, before it is issued.
    pub fn balance(amount: u32, values: Vec<Value>, randomness: &[u8]) -> Self {
        let mut transcript = Transcript::new(LAMBDA, "pqveil/1/credential/balance");
        let mut k = transcript.append("randomness", randomness).output("secrets", KEY_BYTES + SERIAL_BYTES);
        let serial = k.split_off(KEY_BYTES);
        Self { k, purse: Some((serial, amount)), values, s: Vec::new() }
    }

    /// The balance that follows this one and holds `rest`, before it is issued.
    pub fn change(&self, rest: u32) -> Self {
        let mut transcript = Transcript::new(LAMBDA, "pqveil/1/credential/serial");
        transcript.append("k", &self.k).append("serial", &self.serial_and_amount().0);
        Self { purse: Some((transcript.output("next", SERIAL_BYTES), rest)), s: Vec::new(), ..self.clone() }
    }

    /// The same holding, with the preimage of its target.
    pub fn issued(self, issuer: &IssuerKey) -> Self {
        Self { s: issuer.invert(&self.call(&issuer.public, Flaw::None).hash(TARGET_BYTES)), ..self }
    }

    /// The stored form, while it waits for the answer to a `message`.
    pub fn to_pending_bytes(&self, key: &PublicKey, message: &[u8]) -> Vec<u8> {
        self.stored(key, Kind::PendingCredential, message)
    }

    /// The stored form, once it is issued.
    pub fn to_bytes(&self, key: &PublicKey) -> Vec<u8> {
        self.stored(key, Kind::Credential, &self.s)
    }

    /// The hash that gives its target.
    pub(super) fn call(&self, key: &PublicKey, flaw: Flaw) -> Call {
        key.target_call(
            &lift(&self.k),
            &[lift(&self.purse_bytes()), key.schema.bits(&self.values)].concat(),
            flaw,
        )
    }

    pub(super) fn serial_and_amount(&self) -> (Vec<u8>, u32) {
        self.purse.clone().expect("a balance")
    }

    pub(super) fn purse_bytes(&self) -> Vec<u8> {
        self.purse.iter().flat_map(|(serial, amount)| [&serial[..], &amount.to_le_bytes()].concat()).collect()
    }

    fn stored(&self, key: &PublicKey, kind: Kind, last: &[u8]) -> Vec<u8> {
        let fields =
            [key.preamble(kind), self.k.clone(), self.purse_bytes(), self.values.concat(), prefixed(last)];
        format::seal(&key.id, &fields.concat())
    }
}
