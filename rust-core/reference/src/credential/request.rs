//! "This target has these attributes, and the secret of this holder id."

use super::{Holding, PublicKey, TAG_BYTES, TARGET_BYTES, Value, separator};
use crate::constraints::{System, Witness};
use crate::flaw::{Check, Flaw};
use crate::keyed_hash::{self, Call, KEY_BYTES, Layout};
use crate::vole::lift;

/// The public values of a request.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Request {
    pub target: Vec<u8>,
    pub holder_id: Vec<u8>,
    pub values: Vec<Value>,
}

impl Request {
    /// The request for a `credential`, and its witness.
    pub fn of(key: &PublicKey, credential: &Holding, flaw: Flaw) -> (Self, Witness) {
        let (k, values) = (lift(&credential.k), credential.values.clone());
        let (target, holder_id) = (credential.call(key, flaw), id_call(key, &k, flaw));
        let mut witness = Witness::default();
        witness.push("k", k).push("first trace", target.trace()).push("second trace", holder_id.trace());
        (Self { target: target.hash(TARGET_BYTES), holder_id: holder_id.hash(TAG_BYTES), values }, witness)
    }

    pub(super) fn fields(&self) -> Vec<(&'static str, Vec<u8>)> {
        let Self { target, holder_id, values } = self.clone();
        vec![("target", target), ("holder id", holder_id), ("attributes", values.concat())]
    }

    pub(super) fn constrain(&self, key: &PublicKey, system: &mut System) {
        let (k, flaw) = (system.take(8 * KEY_BYTES), system.flaw);
        let calls = [key.target_call(&k, &key.schema.bits(&self.values), flaw), id_call(key, &k, flaw)];
        let outputs = keyed_hash::constrain(system, &calls);
        system.require_equal(Check::Target, &outputs[0], &lift(&self.target));
        system.require_equal(Check::HolderId, &outputs[1], &lift(&self.holder_id));
    }
}

fn id_call(key: &PublicKey, k: &[u128], flaw: Flaw) -> Call {
    let separator = separator(Layout::Narrow, b"pqveilH1", &[("name", key.name.as_bytes())], flaw);
    Call { separator, k: k.to_vec(), a: Vec::new() }
}
