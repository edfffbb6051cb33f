//! The framing of the six messages. Every length is checked here, before any costly work.
//!
//! A request is its header, 32 bytes (a nonce, or a session's id), a number, a count of inputs and a body. A response
//! is its header, the digest of its request, a fresh nonce and a body.

use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::secret::{Public, declassify};
use pqveil_primitives::transcript::Transcript;

use super::gold::messages::Step;
use super::{MAX_QUERY_INPUTS, Mode, Protocol, silent};
use crate::blocks::format::{HEADER_BYTES, Kind, Scheme};
use crate::blocks::ot::{base, extension};
use crate::{Code, Error, Result};

pub const NONCE_BYTES: usize = 32;
/// Set in the count of a batch over silent transfers.
const SILENT_FLAG: usize = 1 << 31;

/// A request whose length is right.
pub struct Request<'a> {
    pub name: &'a [u8],
    /// A batch's place in its session. It is zero in other requests.
    pub number: u32,
    pub count: usize,
    pub is_silent: bool,
    pub body: &'a [u8],
}

/// The most inputs in a request of this kind.
pub fn check_count(mode: &Mode, kind: Kind, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let remedy = if kind == Kind::OprfQuery { "Use a session." } else { "Send smaller batches." };
    Err(kind.error(
        Code::TooLarge,
        &format!("has {count} inputs, past the limit of {limit} in mode {}. {remedy}", mode.name()),
    ))
}

fn body_bytes(mode: &Mode, kind: Kind, number: u32, count: usize) -> usize {
    match kind {
        Kind::OprfQuery => count * base::REQUEST_BYTES,
        Kind::OprfOpening => mode.public_key_bytes() + base::REQUEST_BYTES,
        _ => {
            let setup = if number == 0 { extension::SETUP_BYTES } else { 0 };
            if mode.is_verifiable() {
                return setup + Step::of(number).request_bytes(count);
            }
            setup + extension::message_bytes(count * mode.choice_bytes) + count * mode.masked_bytes
        }
    }
}

fn head(mode: &Mode, kind: Kind, name: &[u8], number: u32, count: usize) -> Vec<u8> {
    [&mode.header(kind)[..], name, &number.to_le_bytes(), &(count as u32).to_le_bytes()].concat()
}

impl<'a> Request<'a> {
    /// The start of a request, with room for its body.
    pub fn begin(mode: &Mode, kind: Kind, name: &[u8], number: u32, count: usize) -> Vec<u8> {
        let mut message = head(mode, kind, name, number, count);
        message.reserve_exact(body_bytes(mode, kind, number, count));
        message
    }

    /// The start of a batch over silent transfers.
    pub fn begin_silent(mode: &Mode, id: &[u8], number: u32, count: usize) -> Vec<u8> {
        head(mode, Kind::OprfBatch, id, number, count | SILENT_FLAG)
    }

    pub fn read(mode: &Mode, kind: Kind, bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(mode.expect_header(kind, bytes)?);
        let mut fields = || Some((reader.take(NONCE_BYTES)?, reader.u32()?, reader.u32()? as usize));
        let (name, number, count) = fields().ok_or_else(|| kind.truncated())?;
        if kind == Kind::OprfBatch && mode.protocol == Protocol::Trusted && count & SILENT_FLAG != 0 {
            let (count, rest) = (count ^ SILENT_FLAG, reader.rest());
            check_count(mode, kind, count, mode.max_batch)?;
            // Only the session knows whether a refill is due.
            let [plain, refilling] = silent::body_bytes(count);
            let body =
                kind.exactly(rest, if rest.len() < plain.midpoint(refilling) { plain } else { refilling })?;
            return Ok(Self { name, number, count, is_silent: true, body });
        }
        match kind {
            Kind::OprfBatch => check_count(mode, kind, count, mode.max_batch)?,
            Kind::OprfQuery if number == 0 => {
                mode.check_has_queries()?;
                check_count(mode, kind, count, MAX_QUERY_INPUTS)?;
            }
            _ if (number, count) == (0, 0) => {}
            _ => return Err(kind.damaged()),
        }
        let body = kind.exactly(reader.rest(), body_bytes(mode, kind, number, count))?;
        let is_well_formed = match kind {
            Kind::OprfBatch => !mode.is_verifiable() || Step::of(number).is_request_well_formed(body, count),
            _ => base::is_well_formed(&body[mode.public_key_bytes()..]),
        };
        if is_well_formed {
            Ok(Self { name, number, count, is_silent: false, body })
        } else {
            Err(kind.damaged())
        }
    }

    /// Reads a batch, which must be the `next` of the session with this `id`, and within its `max_batch`.
    pub fn read_next(mode: &Mode, bytes: &'a [u8], id: &[u8], next: u64, max_batch: usize) -> Result<Self> {
        let kind = Kind::OprfBatch;
        let request @ Self { name, number, count, .. } = Self::read(mode, kind, bytes)?;
        if name != id {
            return Err(kind.error(Code::WrongSession, "belongs to another session. Send it to that one."));
        }
        if u64::from(number) != next {
            let problem = format!("is number {number}, but {next} is next. Send each batch once, in order.");
            return Err(kind.error(Code::OutOfOrder, &problem));
        }
        check_count(mode, kind, count, max_batch).map(|()| request)
    }
}

/// The error for a message that fails a check on which a secret bears.
pub fn inconsistent(kind: Kind) -> Error {
    let problem = "fails the consistency check: it was altered, or its sender cheats. The session has ended; open another.";
    kind.error(Code::InconsistentPeer, problem)
}

/// What a server needs in order to route or refuse a request.
pub struct Summary<'a> {
    /// A query, an opening or a batch.
    pub kind: Kind,
    /// Its inputs.
    pub count: usize,
    /// A batch's session.
    pub session: &'a [u8],
    /// A batch's place in it.
    pub number: u32,
}

/// Checks the form of any request to a key of this `mode`.
pub fn summarize<'a>(mode: &Mode, bytes: &'a [u8]) -> Result<Summary<'a>> {
    let stated =
        [Kind::OprfOpening, Kind::OprfBatch].into_iter().find(|&kind| bytes.get(1) == Some(&(kind as u8)));
    let kind = stated.unwrap_or(Kind::OprfQuery);
    let request = Request::read(mode, kind, bytes)?;
    Ok(Summary {
        kind,
        number: request.number,
        count: request.count,
        session: if kind == Kind::OprfBatch { request.name } else { &[] },
    })
}

pub fn request_digest(request: &[u8]) -> Vec<u8> {
    declassify(request, Public::Published);
    Transcript::new(Level::One, "pqveil/1/oprf/request").append("request", request).digest("digest")
}

/// 32 bytes that belong to one request and one response to it.
fn run(request_digest: &[u8], nonce: &[u8]) -> Vec<u8> {
    Transcript::new(Level::One, "pqveil/1/oprf/run")
        .append("request", request_digest)
        .append("nonce", nonce)
        .digest("run")
}

/// The start of a response, with room for its body; and its run.
pub fn begin_response(
    mode: &Mode,
    kind: Kind,
    request_digest: &[u8],
    nonce: &[u8],
    body_bytes: usize,
) -> (Vec<u8>, Vec<u8>) {
    declassify(nonce, Public::Published);
    let mut message = [&mode.header(kind)[..], request_digest, nonce].concat();
    message.reserve_exact(body_bytes);
    (message, run(request_digest, nonce))
}

/// The body of the response to a request, and its run.
pub fn read_response<'a>(
    mode: &Mode,
    kind: Kind,
    request_digest: &[u8],
    bytes: &'a [u8],
    body_bytes: usize,
) -> Result<(&'a [u8], Vec<u8>)> {
    mode.expect_header(kind, bytes)?;
    let mut reader = Reader::new(&bytes[HEADER_BYTES..]);
    let (digest, nonce) =
        reader.take(request_digest.len()).zip(reader.take(NONCE_BYTES)).ok_or_else(|| kind.truncated())?;
    if digest != request_digest {
        return Err(
            kind.error(Code::InvalidResponse, "answers another request. Pass the response to this one.")
        );
    }
    Ok((kind.exactly(reader.rest(), body_bytes)?, run(request_digest, nonce)))
}

/// 32 bytes for one use of a session's seeds, which never repeat within it.
pub fn session_salt(id: &[u8], purpose: &'static str, number: u32) -> Vec<u8> {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/oprf/session");
    transcript.append("id", id).append("number", &number.to_le_bytes()).digest(purpose)
}
