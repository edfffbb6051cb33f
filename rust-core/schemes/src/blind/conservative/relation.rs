use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_proofs::gadgets::{Batch, HashGadget};
use pqveil_proofs::vole::Relation;

use super::hashes::{Hash, Hashes, opening_bytes, trace_bytes};
use crate::blind::{IssuerPublicKey, Params, Signed};
use crate::mayo::PreimageRelation;

/// `T*(s) = H(H(r) ‖ salt)`. The witness is r, the salt, s, the quotient, and the two hashes' traces.
pub struct SignedCommitment<F: BinaryField, H: Hashes<F>> {
    params: &'static Params,
    commitment: Hash<F, H::Gadget>,
    target: Hash<F, H::Gadget>,
    identity: PreimageRelation<F>,
    /// The stream of the hashes' coefficients.
    challenge: Sponge,
}

impl<F: BinaryField, H: Hashes<F>> SignedCommitment<F, H> {
    pub fn new(key: &IssuerPublicKey, signed: Signed, challenge: &mut Sponge) -> Self {
        Self {
            params: key.params(),
            commitment: H::commitment(&key.name, signed.message),
            target: H::target(&key.name, signed.metadata),
            identity: PreimageRelation::new(&key.map, F::sample(challenge)),
            challenge: challenge.fork(),
        }
    }
}

impl<F: BinaryField, H: Hashes<F>> Relation<F> for SignedCommitment<F, H> {
    fn evaluate(&self, delta: F, mut keys: &[F]) -> F {
        let params = self.params;
        let trace = trace_bytes(params.construction);
        let lengths = [
            opening_bytes(params.construction, F::LEVEL),
            params.salt_bytes(),
            params.mayo.witness_bytes(),
            trace,
            trace,
        ];
        let [r, salt, preimage, first_trace, second_trace] =
            lengths.map(|bytes| keys.split_off(..8 * bytes).expect("a whole witness"));

        let mut batch = Batch::new(delta, &self.challenge);
        let com = self.commitment.constrain(r, first_trace, &mut batch);
        let input = Secret::concat(&[&com[..8 * params.blinded_bytes()], salt]);
        let target = self.target.constrain(&input, second_trace, &mut batch);
        let target_key = self.identity.committed_value(&target[..8 * params.mayo.target_bytes()]);
        batch.sum()
            ^ (self.identity.evaluate(delta, preimage, target_key) * batch.delta_power(H::Gadget::DEGREE - 2))
    }
}
