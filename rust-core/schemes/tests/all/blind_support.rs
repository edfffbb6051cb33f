//! One issuer in both implementations.

use pqveil_reference::blind::{self as reference, TokenKind};
use pqveil_reference::format::HEADER_BYTES;
use pqveil_schemes::blind::{
    self, HolderState, IssuerKey, IssuerPublicKey, Purpose, Showing, Signed, any_protocol,
};

pub struct Issuer {
    pub reference: reference::IssuerKey,
    pub secret: IssuerKey,
    pub public: IssuerPublicKey,
}

impl Issuer {
    fn of(reference: reference::IssuerKey) -> Self {
        let secret = IssuerKey::from_bytes(any_protocol, &reference.to_bytes()).unwrap();
        let public = IssuerPublicKey::from_bytes(any_protocol, secret.public_key()).unwrap();
        Self { reference, secret, public }
    }

    pub fn new(params: &reference::Params, seed: &[u8; 32]) -> Self {
        Self::of(reference::IssuerKey::new(params, seed))
    }

    pub fn tracing(params: &reference::Params, seed: &[u8; 32]) -> Self {
        Self::of(reference::IssuerKey::tracing(params, seed))
    }

    /// The default key.
    pub fn fast(seed: u8) -> Self {
        Self::new(&reference::MAYO1_FAST, &[seed; 32])
    }

    pub fn fast_tracing(seed: u8) -> Self {
        Self::tracing(&reference::MAYO1_FAST, &[seed; 32])
    }

    /// The reference states what the constraint system works out.
    pub fn check_dimensions(&self) {
        let (reference::Params { name, proof, .. }, ours) = (self.reference.public.params, self.public.proof);
        let (layout, shape) = (ours.layout(), ours.shape());
        assert_eq!(
            [
                8 * layout.random_bytes(),
                8 * layout.witness_bytes(),
                layout.degree(),
                shape.repetitions,
                shape.opened_nodes
            ],
            [proof.random_rows, proof.witness_rows, proof.degree, proof.shape.tau, proof.shape.t_open],
            "{name}"
        );
        assert_eq!(
            [layout.relation_zero_bits(), shape.zero_bits],
            [proof.relation_zero_bits, proof.shape.w],
            "{name}"
        );
    }

    /// The fast issuer's preimage of a target.
    pub fn preimage(&self, target: &[u8]) -> Vec<u8> {
        let request = self.reference.public.request(target);
        self.secret.issue(&request, &[], &[0; 32]).unwrap()[HEADER_BYTES..].to_vec()
    }

    pub fn pending(&self, seed: u8, message: &[u8]) -> HolderState {
        blind::request(&self.public, Purpose::General, Signed { message, metadata: &[] }, &[seed; 32])
            .unwrap()
    }

    /// A credential that the fast path requests, issues and finalizes.
    pub fn credential(&self, seed: u8, message: &[u8]) -> HolderState {
        let mut state = self.pending(seed, message);
        let response = self.secret.issue(&state.request(&self.public), &[], &[0; 32]).unwrap();
        blind::finalize(&self.public, &mut state, &response).unwrap();
        state
    }

    pub fn show(&self, mut credential: HolderState, context: &[u8]) -> reference::Showing {
        let token = blind::show(&self.public, &mut credential, context, &[0; 32]).unwrap();
        let kind = self.reference.public.token_kind();
        reference::Showing { kind, message: credential.message().to_vec(), context: context.to_vec(), token }
    }

    /// The fast verifier's answer.
    pub fn serial(&self, showing: &reference::Showing) -> Option<Vec<u8>> {
        let signed = Signed { message: &showing.message, metadata: &[] };
        blind::serial(&self.public, purpose(showing.kind), signed, borrowed(showing)).unwrap()
    }
}

pub fn purpose(kind: TokenKind) -> Purpose {
    if kind == TokenKind::PrivacyPass { Purpose::PrivacyPass } else { Purpose::General }
}

pub fn borrowed(showing: &reference::Showing) -> Showing<'_> {
    Showing { token: &showing.token, context: &showing.context }
}
