//! Many-show credentials and balances: keys, schemas, policies, holders' secrets and states, and every message.
#![no_main]

use pqveil_fuzz::checksums::reseal_for;
use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys, shared};
use pqveil_primitives::codec::fields;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::credential::balance::purchase;
use pqveil_schemes::credential::balance::spend::{self, Spend};
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::showing::{self, Showing};
use pqveil_schemes::credential::{
    HolderScheme, HolderSecret, HolderState, IssuerKey, IssuerPublicKey, Params, Policy,
};

pqveil_fuzz::target!(parsers);

const NAME: &str = "id.example";
/// An attribute of each type: an integer of 12 bits, a boolean, a date, one of two choices, and a string of 2 bytes.
const SCHEMA: &[u8] = b"\x01\0\0\0i\0\x0c\0\0\0\
    \x01\0\0\0b\x01\0\0\0\0\
    \x01\0\0\0d\x02\0\0\0\0\
    \x01\0\0\0e\x03\x02\0\0\0\x01\0\0\0x\x01\0\0\0y\
    \x01\0\0\0s\x04\x02\0\0\0";
const TERMS: Terms = Terms { values: &[30, 0, 1, 9, 0, 0, 1, b'o', b'k'], context: CONTEXT };
/// Two bounds, an equality, nothing, a set and a disclosure. A policy's tag follows.
const CONDITIONS: &[u8] = &[4 | 8, 18, 0, 65, 0, 2, 1, 0, 16, 2, 0, 0, 0, 0, 1, 1];
const AMOUNT: u32 = 1000;

fn parsers() -> Vec<Parser> {
    let encode = |scheme, schema: &[u8]| IssuerKey::encode(Params::named(scheme)?, NAME, schema, SEED);
    let secret_keys = ["uov-fast", "balance-fast"].map(|scheme| encode(scheme, SCHEMA).unwrap().to_vec());
    let issuers = secret_keys.each_ref().map(|bytes| shared(IssuerKey::from_bytes(bytes).unwrap()));
    let secrets = [HolderSecret::new(SEED), HolderSecret::new(SEED).serving(NAME).unwrap()];

    let mut parsers = credentials(issuers[0]);
    parsers.extend(balances(issuers[1]));
    // Expanding a key is slow, so this reaches far more schemas than the keys' parsers do.
    parsers
        .push(Parser::new("schema", [SCHEMA], move |schema| accepted(encode("uov-fast", schema)).map(drop)));
    parsers.extend(keys::secret::<Params>(Kind::IssuerSecretKey, &secret_keys, |bytes| {
        accepted(IssuerKey::from_bytes(bytes)).map(drop)
    }));
    parsers.extend(keys::public::<Params>(
        Kind::IssuerPublicKey,
        &[issuers[0].public_key().to_vec()],
        |bytes| {
            let key = accepted(IssuerPublicKey::from_bytes(bytes))?;
            assert!(bytes.starts_with(&key.params().header(Kind::IssuerPublicKey)));
            Some(())
        },
    ));
    let secrets = secrets.map(|secret| secret.to_bytes().to_vec());
    parsers.extend(keys::secret::<HolderScheme>(Kind::HolderSecret, &secrets, |bytes| {
        assert_eq!(*accepted(HolderSecret::from_bytes(bytes))?.to_bytes(), *bytes);
        Some(())
    }));
    parsers
}

/// What a `pending` state becomes, and the parsers of its `response` and of both stored forms.
fn finalize(
    key: &'static IssuerPublicKey,
    pending: HolderState,
    response: &[u8],
) -> (HolderState, Vec<Parser>) {
    let waiting = pending.to_bytes(key).to_vec();
    let issued = pending.finalize(key, response).unwrap();
    let stored = |is_pending, honest: &[u8]| {
        Parser::new("stored state", [honest], move |bytes| {
            assert_eq!(*accepted(HolderState::from_bytes(key, is_pending, bytes))?.to_bytes(key), *bytes);
            Some(())
        })
        .mended(|bytes| reseal_for(&key.id, bytes))
    };
    let parsers = vec![
        stored(true, &waiting),
        stored(false, &issued.to_bytes(key)),
        Parser::only("response", response, move |response| {
            accepted(HolderState::from_own_bytes(key, true, &waiting).unwrap().finalize(key, response))
                .is_some()
        }),
    ];
    (issued, parsers)
}

fn credentials(issuer: &'static IssuerKey) -> Vec<Parser> {
    let key = &issuer.public;
    let pending = request::make(key, HolderSecret::new(SEED), TERMS, SEED).unwrap();
    let request = shared(pending.message().to_vec());
    let holder_id = request::holder_id(key, request).unwrap();
    let response = issuer.answer(request::verify(key, request, TERMS, holder_id).unwrap()).unwrap();
    let (credential, mut parsers) = finalize(key, pending, &response);

    let pseudonym = [&[1], &fields::join(&[b"scope"])[..]].concat();
    let rate_limit = [&[2], &fields::join(&[b"scope", b"epoch"])[..], &10_u32.to_le_bytes()].concat();
    let policies = shared([rate_limit, pseudonym, vec![0]].map(|tag| [CONDITIONS, &tag].concat()));
    let policy = shared(Policy::from_bytes(key.schema(), &policies[0]).unwrap());
    let Showing { token, disclosed, tag } =
        shared(showing::make(key, &credential, policy, 3, CONTEXT, SEED).unwrap());
    let verify = move |policy: &Policy, token: &[u8], disclosed: &[u8], tag: &[u8]| {
        showing::verify(key, policy, Showing { token, disclosed, tag }, CONTEXT)
    };
    parsers.extend([
        Parser::only("request", request, move |request| {
            accepted(request::verify(key, request, TERMS, holder_id)).is_some()
        }),
        Parser::only("token", token, move |token| verify(policy, token, disclosed, tag)),
        Parser::only("disclosure", disclosed, move |disclosed| verify(policy, token, disclosed, tag)),
        Parser::only("tag", tag, move |tag| verify(policy, token, disclosed, tag)),
        Parser::new("policy", policies, move |bytes| {
            let policy = accepted(Policy::from_bytes(key.schema(), bytes))?;
            assert_eq!(verify(&policy, token, disclosed, tag), bytes == policies[0]);
            // The check that names an unmet attribute must agree with the prover.
            let is_shown = accepted(showing::make(key, &credential, &policy, 0, CONTEXT, SEED)).is_some();
            assert_eq!(is_shown, credential.first_unmet(&policy).is_none());
            Some(())
        }),
    ]);
    parsers
}

fn balances(issuer: &'static IssuerKey) -> Vec<Parser> {
    let key = &issuer.public;
    let pending = purchase::make(key, AMOUNT, TERMS, SEED).unwrap();
    let request = pending.message().to_vec();
    let response = issuer.answer(purchase::verify(key, &request, AMOUNT, TERMS).unwrap()).unwrap();
    let (balance, mut parsers) = finalize(key, pending, &response);

    let policy = Policy::from_bytes(key.schema(), shared([CONDITIONS, &[0]].concat())).unwrap();
    let change = spend::make(key, &balance, 300, &policy, CONTEXT, SEED).unwrap();
    parsers.extend([
        Parser::only("purchase", &request, move |request| {
            accepted(purchase::verify(key, request, AMOUNT, TERMS)).is_some()
        }),
        Parser::only("spend", change.message(), move |bytes| {
            accepted(Spend::from_bytes(key, bytes)).is_some_and(|spend| spend.verify(key, &policy, CONTEXT))
        }),
    ]);
    parsers
}
