//! Many-show credentials and balances. The seeds, the attributes, the counter and what a balance holds are all marked.

use pqveil_primitives::codec::fields;
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::credential::balance::{purchase, spend, voucher};
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::showing::{self, Showing};
use pqveil_schemes::credential::{HolderSecret, HolderState, IssuerKey, IssuerPublicKey, Params, Policy};

use crate::marks::{is_marked, marked, publish, secret, unmarked};

const CONTEXT: &[u8] = b"context";

/// The values of `age`, `country` and `tier`, which have 12, 8 and 3 bits.
const VALUES: [u8; 4] = [30, 0, 5, 2];
/// `age` is from 18 to 65, `country` is 4, 5 or 9, and `tier` is disclosed.
const CONDITIONS: &[u8] = &[4 | 8, 18, 0, 65, 0, 16, 3, 0, 0, 0, 4, 5, 9, 1];
/// The length of a string that takes a schema into the wide layout.
const NOTE_BYTES: u8 = 40;

fn attribute(name: &str, kind: u8, size: u8) -> Vec<u8> {
    [&fields::join(&[name.as_bytes()])[..], &[kind, size, 0, 0, 0]].concat()
}

fn keys(scheme: &str, more: &[u8]) -> (IssuerKey, IssuerPublicKey) {
    let schema =
        [attribute("age", 0, 12), attribute("country", 0, 8), attribute("tier", 0, 3), more.to_vec()];
    let params = Params::named(scheme).unwrap();
    let stored = IssuerKey::encode(params, "id.example", &schema.concat(), &secret()).unwrap();
    let issuer = IssuerKey::from_bytes(&stored).unwrap();
    let key = IssuerPublicKey::from_bytes(&unmarked(issuer.public_key())).unwrap();
    (issuer, key)
}

/// Gives a `pending` state its `response`. It is stored and read back on both sides of that.
fn finalize(key: &IssuerPublicKey, pending: &HolderState, response: &[u8]) -> HolderState {
    assert!(is_marked(response));
    let pending = HolderState::from_bytes(key, true, &pending.to_bytes(key)).unwrap();
    HolderState::from_bytes(key, false, &pending.finalize(key, response).unwrap().to_bytes(key)).unwrap()
}

pub fn run(layout: &str) {
    let is_wide = layout == "wide";
    let (mut values, mut conditions) = (marked(VALUES).to_vec(), CONDITIONS.to_vec());
    let (issuer, key) =
        keys("uov-fast", &if is_wide { attribute("note", 4, NOTE_BYTES) } else { Vec::new() });
    assert_eq!(key.is_wide(), is_wide);
    if is_wide {
        values.extend(marked([b'a'; NOTE_BYTES as usize]));
        conditions.push(0);
    }

    let stored = HolderSecret::new(&secret()).to_bytes();
    let holder = HolderSecret::from_bytes(&stored).unwrap();
    let pending =
        request::make(&key, holder, Terms { values: &values, context: CONTEXT }, &secret()).unwrap();
    let request = publish(pending.message());
    let terms = Terms { values: &publish(&values), context: CONTEXT };
    let target = request::verify(&key, &request, terms, request::holder_id(&key, &request).unwrap()).unwrap();
    let credential = finalize(&key, &pending, &issuer.answer(target).unwrap());

    let rate_limit = [&[2], &fields::join(&[&b"scope"[..], b"epoch"])[..], &10_u32.to_le_bytes()].concat();
    let policy = [conditions, rate_limit].concat();
    let policy = Policy::from_bytes(key.schema(), &policy).unwrap();
    assert_eq!(credential.first_unmet(&policy), None);
    let counter = u16::from_le_bytes(marked([7, 0]));
    let Showing { token, disclosed, tag } =
        showing::make(&key, &credential, &policy, counter, CONTEXT, &secret()).unwrap();
    let shown = Showing { token: &publish(&token)[..], disclosed: &disclosed, tag: &tag };
    assert!(showing::verify(&key, &policy, shown, CONTEXT));
}

pub fn balance(scheme: &str) {
    const BOUGHT: u32 = 1000;
    let (issuer, key) = keys(scheme, &[]);
    let amount = u32::from_le_bytes(marked(BOUGHT.to_le_bytes()));
    let terms = Terms { values: &marked(VALUES), context: CONTEXT };
    let pending = purchase::make(&key, amount, terms, &secret()).unwrap();
    let request = publish(pending.message());
    let target = purchase::verify(&key, &request, BOUGHT, Terms { values: &VALUES, ..terms }).unwrap();
    let balance = finalize(&key, &pending, &issuer.answer(target).unwrap());

    let policy = [CONDITIONS, &[0]].concat();
    let policy = Policy::from_bytes(key.schema(), &policy).unwrap();
    let pending = spend::make(&key, &balance, 300, &policy, CONTEXT, &secret()).unwrap();
    let sent = publish(pending.message());
    let spend = spend::Spend::from_bytes(&key, &sent).unwrap();
    assert!(spend.verify(&key, &policy, CONTEXT));
    let response = voucher::answer(&issuer, spend.serial, &voucher::for_verified(&issuer, spend)).unwrap();
    let change = finalize(&key, &pending, &response);
    assert_eq!(publish(&change.amount().to_le_bytes()), 700_u32.to_le_bytes());
}
