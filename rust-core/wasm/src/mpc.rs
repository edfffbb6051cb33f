//! The exports behind `pqveil/mpc`.
//!
//! A `prf` is a [`PrfFacts`]'s `encoded`. Inputs and outputs lie one after another, and the caller has checked their lengths.

use pqveil_export::{Value, export};
use pqveil_primitives::codec::fields::each;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::mpc::{KeyShare, Prf, Progress, Protocol, Session};

use crate::keys::seed;
use crate::machines::keep;
use crate::slots::Slots;

crate::text_exports!(Protocol, Kind::MpcKey, Kind::MpcKey);

thread_local! {
    static PROGRESS: Slots<Progress> = Slots::default();
}

fn decode(prf: &[u8]) -> Prf {
    Prf::decode(prf).expect("a description")
}

#[derive(Value)]
struct PrfSize {
    n: usize,
    t: usize,
}

#[derive(Value)]
struct PrfFacts {
    encoded: Vec<u8>,
    protocol: &'static str,
    is_oprf: bool,
    /// Only the circulant protocols have one.
    size: Option<PrfSize>,
    input_length: usize,
    output_length: usize,
    max_batch: usize,
}

impl PrfFacts {
    fn new(prf: Prf) -> Self {
        Self {
            encoded: prf.encode().to_vec(),
            protocol: prf.protocol.name(),
            is_oprf: prf.protocol.is_oprf(),
            size: prf.protocol.is_circulant().then_some(PrfSize { n: prf.n, t: prf.t }),
            input_length: prf.inputs().bytes(),
            output_length: prf.outputs().bytes(),
            max_batch: prf.max_batch(),
        }
    }
}

/// Checks a choice of function. An n of 0 stands for no size.
#[export]
fn describe(protocol: &str, n: usize, t: usize) -> Result<PrfFacts> {
    Prf::new(*Protocol::named(protocol)?, (n != 0).then_some([n, t])).map(PrfFacts::new)
}

/// A new key share.
#[export]
fn generate(prf: &[u8], randomness: &[u8]) -> Secret<u8> {
    KeyShare::encode(decode(prf), seed(randomness))
}

/// Checks a key share.
#[export]
fn read_secret_key(key: &[u8]) -> Result<PrfFacts> {
    Ok(PrfFacts::new(KeyShare::from_bytes(key)?.prf))
}

/// Does nothing. No share is cached.
#[export]
fn forget_secret_key(_key: &[u8]) {}

/// The input that stands for some data.
#[export]
fn hash_input(prf: &[u8], data: &[u8]) -> Secret<u8> {
    decode(prf).hash_input(data)
}

/// Checks that inputs have their one spelling.
#[export]
fn check_inputs(prf: &[u8], inputs: &[u8]) -> Result<()> {
    decode(prf).inputs().check(inputs)
}

#[derive(Value)]
struct Shares {
    first: Secret<u8>,
    second: Secret<u8>,
}

/// Fresh shares of an input.
#[export]
fn split(prf: &[u8], input: &[u8], randomness: &[u8]) -> Result<Shares> {
    decode(prf).inputs().split(input, seed(randomness)).map(|[first, second]| Shares { first, second })
}

/// An output, from its shares.
#[export]
fn combine(prf: &[u8], first: &[u8], second: &[u8]) -> Result<Secret<u8>> {
    decode(prf).outputs().add(first, second)
}

/// The outputs. `keys` is a list of length-prefixed fields.
#[export]
fn evaluate(prf: &[u8], keys: &[u8], inputs: &[u8]) -> Result<Secret<u8>> {
    let keys: Vec<KeyShare> = each(keys).map(KeyShare::from_bytes).collect::<Result<_>>()?;
    decode(prf).evaluate(&keys, inputs)
}

/// Starts a machine whose result is the session.
#[export]
fn start_opening(handle: u64, prf: &[u8], party: u8, key: Option<Vec<u8>>, randomness: &[u8]) -> Result<()> {
    let key = key.as_deref().map(KeyShare::from_bytes).transpose()?;
    Session::open(decode(prf), party, key, seed(randomness)).map(|machine| keep(handle, machine))
}

/// Starts a machine whose result is the correlations.
#[export]
fn start_preprocessing(handle: u64, session: &[u8], number: u64, count: usize, randomness: &[u8]) {
    keep(handle, Session::restore(session).preprocess(number, count, seed(randomness)));
}

/// Starts a machine whose result is the outputs.
#[export]
#[allow(clippy::too_many_arguments, reason = "only numbers and bytes cross the boundary")]
fn start_evaluation(
    handle: u64,
    slot: u64,
    session: &[u8],
    number: u64,
    count: usize,
    inputs: &[u8],
    correlations: &[u8],
    randomness: &[u8],
) {
    let mut session = Session::restore(session);
    session.progress = PROGRESS.with(|slots| slots.with(slot, |kept| kept.get_or_insert_default().clone()));
    keep(handle, session.evaluate(number, count, inputs, correlations, seed(randomness)));
}

/// Wipes a session's silent transfers.
#[export]
fn empty_slot(slot: u64) {
    PROGRESS.with(|slots| slots.take(slot));
}
