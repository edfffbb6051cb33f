//! Where a call gets the transfers of its change of modulus: from the extension, or once that pays, silently.
//!
//! Party 1 *invites* silent transfers by a mark in its extension, and party 0 agrees by the tag of its reply. The next
//! call starts with their set-up. From then on party 0 sends a call's trees first, which adds no flight.

use std::cell::Cell;
use std::rc::Rc;

use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::simd::xor_into;

use super::call::{Call, PIECE_BYTES, choosing_bytes};
use super::wire::Invitation;
use crate::blocks::machine::Outcome;
use crate::blocks::ot::extension;
use crate::blocks::ot::silent::{Keep, Receiver, SETUP_BYTES, Sender};

/// A session switches after this many extended transfers, which have then cost more than the set-up will.
const WORTHWHILE: usize = 1 << 18;

enum Stage {
    /// With the transfers so far.
    Extending(usize),
    Agreed,
    Sending(Sender),
    Receiving(Receiver),
}

impl Default for Stage {
    fn default() -> Self {
        Self::Extending(0)
    }
}

/// The one part of a session that calls change. Its clones are the same part, so it cannot be rewound.
#[derive(Clone, Default)]
pub struct Progress(Rc<Cell<Stage>>);

/// One call's transfers, before party 1 knows its choices.
pub enum Supply {
    Extended {
        keep: Keep,
        invites: bool,
    },
    /// Party 0 has two pads for each, and no choices.
    Silent {
        choices: Secret<u8>,
        pads: Secret<u8>,
    },
}

impl Call {
    /// Comes before the call's first message.
    pub async fn supply(&mut self, transfers: usize, keep: Keep) -> Outcome<Supply> {
        let mut stage = self.session.progress.0.take();
        if let Stage::Extending(before) = stage {
            let total = WORTHWHILE.min(before + transfers);
            self.session.progress.0.set(Stage::Extending(total));
            return Ok(Supply::Extended { keep, invites: total == WORTHWHILE });
        }
        self.wire.context.append("transfers", b"silent");
        if let Stage::Agreed = stage {
            stage = self.set_up().await?;
        }
        let supply = match &mut stage {
            Stage::Sending(sender) => {
                let mut trees = Vec::new();
                let pads = sender.send(transfers, keep, &mut trees);
                self.wire.send(&trees).await;
                Supply::Silent { choices: Secret::zeroed(0), pads }
            }
            Stage::Receiving(receiver) => {
                let trees = self.wire.receive(receiver.message_bytes(transfers)).await?;
                let received =
                    receiver.receive(transfers, keep, &trees).ok_or_else(|| self.wire.inconsistent())?;
                Supply::Silent { choices: received.choices, pads: received.pads }
            }
            _ => unreachable!(),
        };
        self.session.progress.0.set(stage);
        Ok(supply)
    }

    async fn set_up(&mut self) -> Outcome<Stage> {
        let (salt, transfers) = (self.wire.salt("silent", 1, 0), &self.session.transfers);
        if self.wire.party == 1 {
            let mut setup = Vec::new();
            let receiver = Receiver::start(&transfers.receiver, &salt, &mut self.coins, &mut setup);
            self.wire.send(&setup).await;
            return Ok(Stage::Receiving(receiver));
        }
        let setup = self.wire.receive(SETUP_BYTES).await?;
        Sender::start(&transfers.sender, &salt, &setup)
            .map(Stage::Sending)
            .ok_or_else(|| self.wire.inconsistent())
    }

    /// Party 1 sends its `choices`, hidden, and gets their pads.
    pub async fn send_choices(&mut self, supply: Supply, choices: &[u8]) -> Secret<u8> {
        match supply {
            Supply::Extended { keep, invites } => {
                let mut message = Vec::new();
                let pads = self.choose(choices, invites, &mut message, keep);
                self.wire.send(&message).await;
                if invites {
                    self.wire.invitation = Invitation::Sent;
                }
                pads
            }
            Supply::Silent { choices: mut flips, pads } => {
                xor_into(&mut flips, choices);
                self.wire.send(&flips).await;
                pads
            }
        }
    }

    /// Party 0's side of that, with two pads for each transfer.
    pub async fn receive_choices(&mut self, supply: Supply, choice_bytes: usize) -> Outcome<Secret<u8>> {
        match supply {
            Supply::Extended { keep, invites } => {
                let message = self.wire.receive(choosing_bytes(choice_bytes)).await?;
                let pads = self.offer(choice_bytes, &message, keep)?;
                if invites && extension::is_marked(choice_bytes.min(PIECE_BYTES), &message) {
                    self.wire.invitation = Invitation::Accepted;
                }
                Ok(pads)
            }
            Supply::Silent { mut pads, .. } => {
                let flips = self.wire.receive(choice_bytes).await?;
                for (index, [first, second]) in pads.as_chunks_mut().0.iter_mut().enumerate() {
                    let difference = (*first ^ *second) & bit_mask(&flips, index).words()[0] as u8;
                    *first ^= difference;
                    *second ^= difference;
                }
                Ok(pads)
            }
        }
    }

    /// Comes after the call's last message.
    pub fn note_agreement(&self) {
        if let Invitation::Accepted = self.wire.invitation {
            self.session.progress.0.set(Stage::Agreed);
        }
    }
}
