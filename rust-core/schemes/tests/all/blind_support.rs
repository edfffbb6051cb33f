//! One issuer in both implementations.

use pqveil_reference::blind as reference;
use pqveil_reference::format::HEADER_BYTES;
use pqveil_schemes::blind::{self, HolderState, IssuerKey, IssuerPublicKey, Params, Showing};
use pqveil_schemes::format::Scheme;

pub struct Issuer {
    pub reference: reference::IssuerKey,
    pub secret: IssuerKey,
    pub public: IssuerPublicKey,
}

impl Issuer {
    pub fn new(params: &reference::Params, seed: &[u8; 32]) -> Self {
        let secret = IssuerKey::from_bytes(
            pqveil_schemes::blind::any_protocol,
            &IssuerKey::encode(Params::named(params.name).unwrap(), seed),
        )
        .unwrap();
        let public =
            IssuerPublicKey::from_bytes(pqveil_schemes::blind::any_protocol, secret.public_key()).unwrap();
        Self { reference: reference::IssuerKey::new(params, seed), secret, public }
    }

    pub fn fast(seed: u8) -> Self {
        Self::new(&reference::MAYO1_FAST, &[seed; 32])
    }

    /// The fast issuer's preimage of a target.
    pub fn preimage(&self, target: &[u8], randomness: u8) -> Vec<u8> {
        let request = self.reference.public.request(target);
        self.secret.issue(&request, &[], &[randomness; 32]).unwrap()[HEADER_BYTES..].to_vec()
    }

    /// A credential that the fast path requests, issues and finalizes.
    pub fn credential(&self, seed: u8, message: &[u8], randomness: u8) -> HolderState {
        let mut state =
            blind::request(&self.public, blind::Signed { message, metadata: &[] }, &[seed; 32]).unwrap();
        let response = self.secret.issue(&state.request(&self.public), &[], &[randomness; 32]).unwrap();
        blind::finalize(&self.public, &mut state, &response).unwrap();
        state
    }

    pub fn show(&self, mut credential: HolderState, context: &[u8]) -> reference::Showing {
        let token = blind::show(&self.public, &mut credential, context, &[0; 32]).unwrap();
        reference::Showing { message: credential.message().to_vec(), context: context.to_vec(), token }
    }

    /// The fast verifier's answer.
    pub fn serial(&self, showing: &reference::Showing) -> Option<Vec<u8>> {
        blind::serial(
            &self.public,
            blind::Signed { message: &showing.message, metadata: &[] },
            borrowed(showing),
        )
        .unwrap()
    }
}

pub fn borrowed(showing: &reference::Showing) -> Showing<'_> {
    Showing { token: &showing.token, context: &showing.context }
}
