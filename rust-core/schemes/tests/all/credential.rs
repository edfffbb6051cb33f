//! Credentials and balances against the reference. The API tests give its forgeries to the shipped module.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::constraints::Witness;
use pqveil_reference::credential::examples::{
    CONTEXT, Example, HELD, ISSUER, PSEUDONYM, RANDOMNESS, RATE, SECRET,
};
use pqveil_reference::credential::{self as plain, Claim, Holding, Schema, Statement, Tag, Type};
use pqveil_reference::flaw::Flaw;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::credential::balance::spend::{self, Spend};
use pqveil_schemes::credential::balance::{purchase, voucher};
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::showing::{self, Showing};
use pqveil_schemes::credential::{HolderSecret, HolderState, IssuerKey, Params, Policy};

/// One issuer in both implementations.
struct Twins {
    plain: Example,
    fast: IssuerKey,
}

impl Twins {
    fn new(plain: Example) -> Self {
        let key = &plain.issuer.public;
        let params = Params::named(key.scheme.name).unwrap();
        let bytes = IssuerKey::encode(params, key.name, &key.schema.to_bytes(), &[1; 32]).unwrap();
        assert_eq!(*bytes, plain.issuer.bytes);
        let fast = IssuerKey::from_bytes(&bytes).unwrap();
        assert!(fast.public_key() == key.bytes, "the public keys differ");
        Self { plain, fast }
    }

    fn plain_message(&self, statement: Statement, witness: &Witness) -> Vec<u8> {
        let claim = Claim { key: &self.plain.issuer.public, statement, context: CONTEXT, flaw: Flaw::None };
        claim.message(&claim.prove(witness, &RANDOMNESS))
    }

    /// Compares the pending state, the response and the finished state with those of the `issued` holding.
    fn finalize(&self, pending: HolderState, response: &[u8], issued: &Holding) -> HolderState {
        let (key, issuer) = (&self.fast.public, &self.plain.issuer);
        assert!(*pending.to_bytes(key) == issued.to_pending_bytes(&issuer.public, pending.message()));
        assert_eq!(response, issuer.response(&issued.s));
        let state = pending.finalize(key, response).unwrap();
        assert_eq!(*state.to_bytes(key), issued.to_bytes(&issuer.public));
        state
    }

    fn credential(&self) -> HolderState {
        let (key, Example { issuer, holding, .. }) = (&self.fast.public, &self.plain);
        let secret = HolderSecret::new(&SECRET.seed).serving(ISSUER).unwrap();
        assert_eq!(*secret.to_bytes(), SECRET.to_bytes());
        let terms = Terms { values: &holding.values.concat(), context: CONTEXT };
        let pending = request::make(key, secret, terms, &RANDOMNESS).unwrap();
        let (expected, witness) = plain::Request::of(&issuer.public, holding, Flaw::None);
        let message = self.plain_message(Statement::Request(expected.clone()), &witness);
        assert!(pending.message() == message, "the requests differ");
        let target = request::verify(key, &message, terms, &expected.holder_id).unwrap();
        self.finalize(pending, &self.fast.answer(target).unwrap(), holding)
    }

    fn check_showing(&self, credential: &HolderState, tag: Option<Tag>, counter: u16) {
        let (key, Example { issuer, holding, policy }) = (&self.fast.public, &self.plain);
        let policy = plain::Policy { tag, ..policy.clone() };
        let (expected, witness) = plain::Showing::of(&issuer.public, holding, &policy, counter, Flaw::None);
        let encoded = policy.to_bytes();
        let policy = Policy::from_bytes(key.schema(), &encoded).unwrap();
        let Showing { token, disclosed, tag } =
            &showing::make(key, credential, &policy, counter, CONTEXT, &RANDOMNESS).unwrap();
        assert_eq!((disclosed, tag), (&expected.disclosed.concat(), &expected.tag));
        assert!(*token == self.plain_message(Statement::Showing(expected), &witness), "the tokens differ");
        assert!(showing::verify(key, &policy, Showing { token, disclosed, tag }, CONTEXT));
    }
}

#[test]
fn the_narrow_layout_matches_with_each_kind_of_tag() {
    let twins = Twins::new(Example::narrow());
    let credential = twins.credential();
    for (tag, counter) in [(None, 0), (Some(PSEUDONYM), 0), (Some(RATE), 9)] {
        twins.check_showing(&credential, tag, counter);
    }
}

#[test]
fn the_wide_layout_matches_with_and_without_a_tag() {
    let twins = Twins::new(Example::wide());
    let credential = twins.credential();
    twins.check_showing(&credential, None, 0);
    twins.check_showing(&credential, Some(Tag::Rate { scope: "", epoch: "", limit: 65_536 }), u16::MAX);
}

#[test]
fn the_balanced_scheme_matches_one_bit_past_the_narrow_layout() {
    let schema = Schema(vec![("name", Type::String(31)), ("choice", Type::Enumeration(&["only"]))]);
    let (policy, pending) = (plain::Policy::empty(&schema), SECRET.credential(vec![vec![b'n'; 31], vec![0]]));
    let issuer = plain::IssuerKey::new(plain::UOV_BALANCED, ISSUER, schema, &[1; 32]);
    let twins = Twins::new(Example::new(issuer, pending, policy));
    twins.check_showing(&twins.credential(), Some(PSEUDONYM), 0);
}

#[test]
fn a_purchase_and_a_spend_match() {
    let twins = Twins::new(Example::balance());
    let (key, Example { issuer, holding, policy }) = (&twins.fast.public, &twins.plain);
    let terms = Terms { values: &holding.values.concat(), context: CONTEXT };
    let pending = purchase::make(key, HELD, terms, &RANDOMNESS).unwrap();
    let (expected, witness) = plain::Purchase::of(&issuer.public, holding);
    let message = twins.plain_message(Statement::Purchase(expected), &witness);
    assert!(pending.message() == message, "the purchases differ");
    let target = purchase::verify(key, &message, HELD, terms).unwrap();
    let balance = twins.finalize(pending, &twins.fast.answer(target).unwrap(), holding);

    let change = holding.change(HELD - 300).issued(issuer);
    let (expected, witness) = plain::Spend::of(&issuer.public, holding, 300, &change, policy);
    let recorded = issuer.voucher(&expected);
    let (message, encoded) = (twins.plain_message(Statement::Spend(expected), &witness), policy.to_bytes());
    let policy = Policy::from_bytes(key.schema(), &encoded).unwrap();
    let pending = spend::make(key, &balance, 300, &policy, CONTEXT, &RANDOMNESS).unwrap();
    assert!(pending.message() == message, "the spends differ");
    let spend = Spend::from_bytes(key, &message).unwrap();
    assert!(spend.verify(key, &policy, CONTEXT));
    assert_eq!(voucher::for_verified(&twins.fast, spend), recorded);
    twins.finalize(pending, &voucher::answer(&twins.fast, spend.serial, &recorded).unwrap(), &change);
}
