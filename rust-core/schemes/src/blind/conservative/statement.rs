//! What a conservative token proves: the circuit C in Algorithm 1 of *PoMFRIT*.

use pqveil_primitives::fields::BinaryField;
use pqveil_proofs::constraints::{Constraints, Statement};

use super::hashes::{Hash, Hashes, opening_bytes};
use crate::blind::public_key::KeyName;
use crate::blind::{Params, Signed};
use crate::blocks::trapdoor::{Preimage, PublicMap};

/// What the holder knows. The verifier leaves it empty.
#[derive(Default)]
pub struct Secrets<'a> {
    /// The commitment's opening.
    pub r: &'a [u8],
    /// The issuer's salt.
    pub salt: &'a [u8],
    /// The issuer's preimage.
    pub s: &'a [u8],
}

/// The statement that s is the issuer's signature on a commitment with the opening r: `T*(s) = H(H(r) ‖ salt)`.
pub struct SignedCommitment<'a, F: BinaryField, H: Hashes<F>> {
    params: &'static Params,
    map: &'a PublicMap,
    commitment: Hash<F, H::Gadget>,
    target: Hash<F, H::Gadget>,
    secrets: Secrets<'a>,
}

impl<'a, F: BinaryField, H: Hashes<F>> SignedCommitment<'a, F, H> {
    pub fn new(key: &KeyName, map: &'a PublicMap, signed: Signed, secrets: Secrets<'a>) -> Self {
        let (commitment, target) = (H::commitment(key, signed.message), H::target(key, signed.metadata));
        Self { params: key.params, map, commitment, target, secrets }
    }
}

impl<F: BinaryField, H: Hashes<F>> Statement<F> for SignedCommitment<'_, F, H> {
    fn describe(&self, cs: &mut Constraints<F>) {
        let Self { params, secrets, .. } = self;
        let r = cs.witness(8 * opening_bytes(params), || secrets.r);
        let salt = cs.witness(8 * params.salt_bytes(), || secrets.salt);
        let s = Preimage::commit(cs, self.map, secrets.s);
        let commitment = self.commitment.constrain(cs, "commitment", &r, params.blinded_bytes());
        let target = self.target.constrain(cs, "target", &commitment.then(&salt), params.mayo.target_bytes());
        s.assert_maps_to(cs, "preimage", &target);
    }
}
