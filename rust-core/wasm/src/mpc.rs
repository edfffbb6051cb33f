//! The exports behind `pqveil/mpc`. Each returns a [`reply`], whose fields its comment lists.
//!
//! A `prf` is what [`describe`] gave. Inputs and outputs lie one after another, and the caller has checked their lengths.

use pqveil_primitives::codec::fields::each;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::mpc::{KeyShare, Prf, Protocol, Session};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::machines::keep;
use crate::reply::{fields, reply};
use crate::text_exports;

text_exports!(Protocol, Kind::MpcKey, Kind::MpcKey);

fn decode(prf: &[u8]) -> Prf {
    Prf::decode(prf).expect("a description")
}

/// `first`, and then the function, its protocol's name, whether it is circulant and whether an OPRF, n, t, the lengths of
/// an input and an output, and the largest batch.
fn description(first: &[u8], prf: Prf) -> Result<Vec<u8>> {
    let [n, t, input, output, batch] =
        [prf.n, prf.t, prf.inputs().bytes(), prf.outputs().bytes(), prf.max_batch()]
            .map(|number| (number as u32).to_le_bytes());
    let [is_circulant, is_oprf] =
        [prf.protocol.is_circulant(), prf.protocol.is_oprf()].map(|flag| [flag.into()]);
    fields(&[
        first,
        &prf.encode(),
        prf.protocol.name().as_bytes(),
        &is_circulant,
        &is_oprf,
        &n,
        &t,
        &input,
        &output,
        &batch,
    ])
}

/// Nothing, and the [`description`]. An n of 0 stands for no size.
#[wasm_bindgen]
pub fn describe(protocol: &str, n: usize, t: usize) -> Vec<u8> {
    reply(&|| description(&[], Prf::new(*Protocol::named(protocol)?, (n != 0).then_some([n, t]))?))
}

/// The key share.
#[wasm_bindgen]
pub fn generate(prf: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&KeyShare::encode(decode(prf), seed(randomness))]))
}

/// The key share again, and its function's [`description`].
#[wasm_bindgen]
pub fn read_secret_key(key: &[u8]) -> Vec<u8> {
    reply(&|| description(key, KeyShare::from_bytes(key)?.prf))
}

/// Nothing. No share is cached.
#[wasm_bindgen]
pub fn forget_secret_key(_key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[]))
}

/// The input.
#[wasm_bindgen]
pub fn hash_input(prf: &[u8], data: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&decode(prf).hash_input(data)]))
}

/// Nothing.
#[wasm_bindgen]
pub fn check_inputs(prf: &[u8], inputs: &[u8]) -> Vec<u8> {
    reply(&|| decode(prf).inputs().check(inputs).and_then(|()| fields(&[])))
}

/// The two shares.
#[wasm_bindgen]
pub fn split(prf: &[u8], input: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| decode(prf).inputs().split(input, seed(randomness)).and_then(|[a, b]| fields(&[&a, &b])))
}

/// The output.
#[wasm_bindgen]
pub fn combine(prf: &[u8], first: &[u8], second: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&decode(prf).outputs().add(first, second)?]))
}

/// The outputs. `keys` is a list of length-prefixed fields.
#[wasm_bindgen]
pub fn evaluate(prf: &[u8], keys: &[u8], inputs: &[u8]) -> Vec<u8> {
    reply(&|| {
        let keys: Vec<KeyShare> = each(keys).map(KeyShare::from_bytes).collect::<Result<_>>()?;
        fields(&[&decode(prf).evaluate(&keys, inputs)?])
    })
}

/// Nothing. The machine's result is the session.
#[wasm_bindgen]
pub fn start_opening(handle: u64, prf: &[u8], party: u8, key: Option<Vec<u8>>, randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        let key = key.as_deref().map(KeyShare::from_bytes).transpose()?;
        keep(handle, Session::open(decode(prf), party, key, seed(randomness))?)
    })
}

/// Nothing. The machine's result is the correlations.
#[wasm_bindgen]
pub fn start_preprocessing(
    handle: u64,
    session: &[u8],
    number: u64,
    count: usize,
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| keep(handle, Session::restore(session).preprocess(number, count, seed(randomness))))
}

/// Nothing. The machine's result is the outputs.
#[wasm_bindgen]
pub fn start_evaluation(
    handle: u64,
    session: &[u8],
    number: u64,
    count: usize,
    inputs: &[u8],
    correlations: &[u8],
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| {
        keep(
            handle,
            Session::restore(session).evaluate(number, count, inputs, correlations, seed(randomness)),
        )
    })
}
