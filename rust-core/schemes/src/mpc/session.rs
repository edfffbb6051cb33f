//! Opening a session takes a greeting and three messages. Party 0 is the base receiver, and so the first extension's
//! sender. That extension's first 128 transfers are the base of the second, which runs the other way.

use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::{Public, Secret, declassify};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use super::call::Call;
use super::key::MARK_BYTES;
use super::wire::Wire;
use super::{KeyShare, Prf, Progress, Protocol, circulant, f2f3, f3f2, garbled, transcript};
use crate::blocks::machine::{Machine, Outcome};
use crate::blocks::ot::BASE_TRANSFERS;
use crate::blocks::ot::base::{self, Run};
use crate::blocks::ot::extension::{self, DELTA_BYTES, Receiver, SETUP_BYTES, Sender};
use crate::{Code, Error, Result};

const NONCE_BYTES: usize = 16;

/// One party's state, of which calls change only the `progress`. The caller numbers its calls, and never repeats a number.
pub struct Session {
    pub(super) prf: Prf,
    pub(super) party: u8,
    id: Vec<u8>,
    pub(super) key: Secret<u8>,
    /// The bits by which this party multiplies the other's values: its key share, or in the circulant protocols a mask.
    pub(super) factor: Secret<u8>,
    /// In the circulant protocols, the key under both parties' masks.
    pub(super) masked_key: Secret<u8>,
    pub(super) transfers: Transfers,
    /// Towards silent transfers. Every call of one session must get the same.
    pub progress: Progress,
}

pub(super) struct Transfers {
    pub sender: Sender,
    pub receiver: Receiver,
    /// For each bit of this party's factor, the seed that it chose.
    pub chosen: Secret<V128>,
    /// For each bit of the other's factor, both seeds.
    pub offered: Secret<V128>,
}

async fn connect_first(wire: &mut Wire, factor: &[u8], coins: &mut Sponge) -> Outcome<Transfers> {
    let (delta, seed, nonce) = (coins.secret(DELTA_BYTES), coins.secret(32), wire.salt("base", 0, 0));
    let (run, choices, mut request) =
        (Run { nonce: &nonce, number: 0 }, extension::base_choices(&delta), Vec::new());
    base::request(run, &seed, &choices, &mut request);
    wire.send(&request).await;

    let choice_bytes = DELTA_BYTES + factor.len();
    let response =
        wire.receive(base::RESPONSE_BYTES + SETUP_BYTES + extension::message_bytes(choice_bytes)).await?;
    let (ciphertexts, rest) = response.split_at(base::RESPONSE_BYTES);
    let pads = base::receive(run, &seed, &choices, &request_digest(&request), ciphertexts);
    let (sender, pads) = start_sender(wire, &delta, &pads, choice_bytes, rest)?;
    let (reverse, offered) = pads.split_at(2 * BASE_TRANSFERS);
    let mut message = Vec::new();
    let (receiver, chosen) = start_receiver(wire, reverse, factor, coins, &mut message);
    wire.send(&message).await;
    Ok(Transfers { sender, receiver, chosen, offered: Secret::copy_of(offered) })
}

async fn connect_second(wire: &mut Wire, factor: &[u8], coins: &mut Sponge) -> Outcome<Transfers> {
    let request = wire.receive(base::REQUEST_BYTES).await?;
    if !base::is_well_formed(&request) {
        return Err(wire.inconsistent());
    }
    let (delta, nonce, mut response) = (coins.secret(DELTA_BYTES), wire.salt("base", 0, 0), Vec::new());
    let pads = base::respond(
        Run { nonce: &nonce, number: 0 },
        &request,
        &request_digest(&request),
        coins,
        &mut response,
    );
    let choices = Secret::concat(&[&extension::base_choices(&delta), factor]);
    let (receiver, pads) = start_receiver(wire, &pads, &choices, coins, &mut response);
    wire.send(&response).await;

    let (reverse, chosen) = pads.split_at(BASE_TRANSFERS);
    let message = wire.receive(SETUP_BYTES + extension::message_bytes(factor.len())).await?;
    let (sender, offered) = start_sender(wire, &delta, reverse, factor.len(), &message)?;
    Ok(Transfers { sender, receiver, chosen: Secret::copy_of(chosen), offered })
}

fn request_digest(request: &[u8]) -> Vec<u8> {
    transcript("pqveil/1/mpc/base").append("request", request).digest("digest")
}

fn start_receiver(
    wire: &Wire,
    pads: &[V128],
    choices: &[u8],
    coins: &mut Sponge,
    message: &mut Vec<u8>,
) -> (Receiver, Secret<V128>) {
    let receiver = Receiver::new(&wire.salt("trees", wire.party, 0), pads, coins, message);
    let pads = receiver.extend(&wire.salt("opening", wire.party, 0), choices, message);
    (receiver, pads)
}

fn start_sender(
    wire: &Wire,
    delta: &[u8],
    pads: &[V128],
    choice_bytes: usize,
    message: &[u8],
) -> Outcome<(Sender, Secret<V128>)> {
    let (setup, message) = message.split_at(SETUP_BYTES);
    let sender = Sender::new(&wire.salt("trees", wire.peer(), 0), delta, pads, setup)
        .ok_or_else(|| wire.inconsistent())?;
    let pads = sender
        .extend(&wire.salt("opening", wire.peer(), 0), choice_bytes, message)
        .ok_or_else(|| wire.inconsistent())?;
    Ok((sender, pads))
}

impl Session {
    /// Starts one party's side of an opening. Its result goes to [`Self::restore`].
    pub fn open(prf: Prf, party: u8, key: Option<KeyShare>, randomness: &[u8; 32]) -> Result<Machine> {
        key.iter().try_for_each(|key| prf.check_key(key))?;
        if key.is_none() != (prf.protocol.is_oprf() && party == 1) {
            return Err(Error::new(
                Code::InvalidArgument,
                "Each party needs a key share, except an OPRF's party 1, which takes none.",
            ));
        }
        let mut coins = transcript("pqveil/1/mpc/opening coins")
            .append("party", &[party])
            .append("randomness", randomness)
            .output("coins");
        Ok(Machine::new(async move |io| {
            let mut wire = Wire::new(io, prf.protocol, party, transcript("pqveil/1/mpc/opening"));
            wire.context.append("function", &prf.encode());
            let [factor, shown] = match &key {
                Some(key) if prf.protocol.is_circulant() => circulant::mask_key(prf, &key.bits, &mut coins),
                Some(key) => [Secret::copy_of(&key.bits), Secret::zeroed(0)],
                None => [0; 2].map(|_| Secret::zeroed(prf.n.div_ceil(8))),
            };
            let nonce = coins.bytes(NONCE_BYTES);
            let mark = key.as_ref().map_or(vec![0; MARK_BYTES], |key| key.mark(&nonce));
            let mine = Secret::concat(&[&nonce, &mark, &shown]);
            declassify(&mine[..], Public::Published);
            let theirs = wire.exchange(&mine).await?;
            key.iter().try_for_each(|key| {
                key.check_distinct(&theirs[..NONCE_BYTES], &theirs[NONCE_BYTES..][..MARK_BYTES])
            })?;
            let greetings: [&[u8]; 2] = if party == 0 { [&mine, &theirs] } else { [&theirs, &mine] };
            wire.context.append("greetings", &greetings.concat());
            let masked_key = super::space::xor(&shown, &theirs[NONCE_BYTES + MARK_BYTES..]);

            let Transfers { sender, receiver, chosen, offered } = match party {
                0 => connect_first(&mut wire, &factor, &mut coins).await?,
                _ => connect_second(&mut wire, &factor, &mut coins).await?,
            };
            let [sender_seeds, receiver_seeds, chosen, offered] =
                [&sender.seeds, &receiver.seeds, &chosen, &offered].map(|seeds| V128::as_bytes(seeds));
            Ok(fields::join(&[
                &prf.encode(),
                &[party],
                &wire.context.digest("id"),
                key.as_ref().map_or(&[], |key| &key.bits),
                &factor,
                &masked_key,
                &sender.delta,
                sender_seeds,
                &sender.setup_digest,
                receiver_seeds,
                &receiver.setup_digest,
                chosen,
                offered,
            ]))
        }))
    }

    /// Reads the result of an opening, which never leaves the library.
    pub fn restore(saved: &[u8]) -> Self {
        let [
            prf,
            party,
            id,
            key,
            factor,
            masked_key,
            delta,
            sender_seeds,
            sender_digest,
            receiver_seeds,
            receiver_digest,
            chosen,
            offered,
        ] = fields::split(saved);
        let [key, factor, masked_key, delta] = [key, factor, masked_key, delta].map(Secret::copy_of);
        let transfers = Transfers {
            sender: Sender {
                delta,
                seeds: V128::load_all(sender_seeds),
                setup_digest: sender_digest.to_vec(),
            },
            receiver: Receiver {
                seeds: V128::load_all(receiver_seeds),
                setup_digest: receiver_digest.to_vec(),
            },
            chosen: V128::load_all(chosen),
            offered: V128::load_all(offered),
        };
        Self {
            prf: Prf::decode(prf).expect("our own state"),
            party: party[0],
            id: id.to_vec(),
            key,
            factor,
            masked_key,
            transfers,
            progress: Progress::default(),
        }
    }

    fn call(
        self,
        number: u64,
        count: usize,
        purpose: &[u8],
        randomness: &[u8; 32],
        run: impl AsyncFnOnce(&mut Call) -> Outcome<Secret<u8>> + 'static,
    ) -> Machine {
        let mut context = transcript("pqveil/1/mpc/call");
        context.append("session", &self.id).append("number", &number.to_le_bytes());
        context.append("count", &(count as u32).to_le_bytes()).append("purpose", purpose);
        let coins = context
            .fork()
            .append("delta", &self.transfers.sender.delta)
            .append("randomness", randomness)
            .output("coins");
        Machine::new(async move |io| {
            let wire = Wire::new(io, self.prf.protocol, self.party, context);
            let mut call = Call { session: self, wire, count, coins };
            let result = run(&mut call).await?;
            call.note_agreement();
            Ok(result)
        })
    }

    /// Starts making the correlations for `count` evaluations of one of the circulant protocols.
    pub fn preprocess(self, number: u64, count: usize, randomness: &[u8; 32]) -> Machine {
        self.call(number, count, b"preprocess", randomness, async move |call| {
            Ok(fields::join(&[&number.to_le_bytes(), &circulant::preprocess(call).await?]))
        })
    }

    /// Starts `count` evaluations, of checked `inputs`. The circulant protocols spend some `correlations`.
    pub fn evaluate(
        self,
        number: u64,
        count: usize,
        inputs: &[u8],
        correlations: &[u8],
        randomness: &[u8; 32],
    ) -> Machine {
        let [made_by, correlations] =
            if correlations.is_empty() { [correlations; 2] } else { fields::split(correlations) };
        let [inputs, correlations] = [inputs, correlations].map(Secret::copy_of);
        self.call(number, count, &[b"evaluate", made_by].concat(), randomness, async move |call| {
            match call.session.prf.protocol {
                Protocol::F2F3 => f2f3::run(call, &inputs).await,
                Protocol::F3F2 => f3f2::run(call, &inputs).await,
                Protocol::Garbled => garbled::run(call, &inputs).await,
                _ => circulant::run(call, &inputs, &correlations).await,
            }
        })
    }
}
