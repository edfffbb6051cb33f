//! One-shot queries, and the client's last step for them and for a session's batches alike.

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::messages::{NONCE_BYTES, Request, begin_response, check_count, read_response, request_digest};
use super::{Inputs, Key, MAX_QUERY_INPUTS, Mode, SEED_BYTES, answer, silent};
use crate::Result;
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::ot::base::{self, Run};

/// How a waiting client comes by its pads.
pub enum Pads<'a> {
    /// From base transfers, once the response is here.
    Base { nonce: &'a [u8], seed: &'a [u8] },
    /// It has them already. The response to a batch that `invites` silent transfers may end with their set-up.
    Extended { pads: &'a [V128], invites: bool },
    /// It has turned those of silent transfers into shares.
    Silent { shares: &'a [u8] },
}

// The forms of a waiting client's state.
const PLAIN: u8 = 0;
const INVITING: u8 = 1;
const SILENT: u8 = 2;

/// The state of a client that waits for answers.
pub fn waiting(mode: &Mode, request: &[u8], inputs: Inputs, choices: &[u8], pads: Pads) -> Secret<u8> {
    let (kind, nonce, secret, form) = match pads {
        Pads::Base { nonce, seed } => (Kind::OprfResponse, nonce, seed, PLAIN),
        Pads::Extended { pads, invites } => {
            (Kind::OprfBatchResponse, &[][..], V128::as_bytes(pads), if invites { INVITING } else { PLAIN })
        }
        Pads::Silent { shares } => (Kind::OprfBatchResponse, &[][..], shares, SILENT),
    };
    fields::join(&[
        &mode.header(kind),
        &request_digest(request),
        inputs.context,
        inputs.list,
        choices,
        nonce,
        secret,
        &[form],
    ])
}

/// A client's secret stream. With stuck randomness, two different `purposes` still share no key pair.
pub fn client_coins(randomness: &[u8; SEED_BYTES], purpose: &[u8]) -> Sponge {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/oprf/client");
    transcript.append("randomness", randomness).append("purpose", purpose).output("coins")
}

/// The client's state, and its request.
pub fn create_query(
    mode: &Mode,
    inputs: Inputs,
    randomness: &[u8; SEED_BYTES],
) -> Result<(Secret<u8>, Vec<u8>)> {
    mode.check_has_queries()?;
    check_count(mode, Kind::OprfQuery, inputs.count(), MAX_QUERY_INPUTS)?;
    let choices = inputs.hashed(mode);
    let mut coins = client_coins(randomness, &choices);
    let (nonce, seed) = (coins.bytes(NONCE_BYTES), coins.secret(SEED_BYTES));
    let mut request = Request::begin(mode, Kind::OprfQuery, &nonce, 0, inputs.count());
    for (number, z) in choices.chunks_exact(mode.choice_bytes).enumerate() {
        base::request(Run { nonce: &nonce, number }, &seed, z, &mut request);
    }
    Ok((waiting(mode, &request, inputs, &choices, Pads::Base { nonce: &nonce, seed: &seed }), request))
}

/// The server's response to a one-shot query.
pub fn respond(key: &Key, bytes: &[u8], randomness: &[u8; SEED_BYTES]) -> Result<Vec<u8>> {
    let request = Request::read(key.mode, Kind::OprfQuery, bytes)?;
    let digest = request_digest(bytes);
    let mut coins = key.coins(&digest, randomness);
    let body_bytes = request.count * (base::RESPONSE_BYTES + key.mode.answer_bytes);
    let (mut response, run) =
        begin_response(key.mode, Kind::OprfResponse, &digest, &coins.bytes(NONCE_BYTES), body_bytes);
    let pads = Secret::build(request.count * 2 * 8 * key.mode.choice_bytes, |pads| {
        for (number, offers) in request.body.chunks_exact(base::REQUEST_BYTES).enumerate() {
            pads.extend(
                base::respond(
                    Run { nonce: request.name, number },
                    offers,
                    &digest,
                    &mut coins,
                    &mut response,
                )
                .iter(),
            );
        }
    });
    answer::garble(key, &run, &pads, &mut coins, &mut response);
    Ok(response)
}

/// The outputs, one after another. Whether it fails never depends on the inputs.
pub fn finalize(state: &[u8], response: &[u8]) -> Result<Secret<u8>> {
    let [header, digest, context, list, choices, nonce, secret, form] = fields::split(state);
    let (kind, base_bytes) = match nonce {
        [] => (Kind::OprfBatchResponse, 0),
        _ => (Kind::OprfResponse, base::RESPONSE_BYTES),
    };
    let (mode, _) = Mode::read_header(kind, header)?;
    let count = choices.len() / mode.choice_bytes;
    if form == [SILENT] {
        let (answers, _) = read_response(mode, kind, digest, response, count * silent::ANSWER_BYTES)?;
        let values = silent::values(secret, answers).ok_or_else(|| kind.damaged())?;
        return Ok(Inputs { context, list }.outputs(mode, &values));
    }
    let response = if form == [INVITING] { silent::split_setup(response).0 } else { response };
    let (body, run) = read_response(mode, kind, digest, response, count * (base_bytes + mode.answer_bytes))?;
    let (ciphertexts, answers) = body.split_at(count * base_bytes);

    let pads = match kind {
        Kind::OprfBatchResponse => V128::load_all(secret),
        _ => Secret::build(8 * choices.len(), |pads| {
            for (number, (z, ciphertexts)) in
                choices.chunks(mode.choice_bytes).zip(ciphertexts.chunks(base_bytes)).enumerate()
            {
                pads.extend(base::receive(Run { nonce, number }, secret, z, digest, ciphertexts).iter());
            }
        }),
    };
    let values = answer::values(mode, &run, choices, &pads, answers).ok_or_else(|| kind.damaged())?;
    Ok(Inputs { context, list }.outputs(mode, &values))
}
