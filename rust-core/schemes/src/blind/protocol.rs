//! What differs between constructions and levels. A key carries its protocol, so that each WebAssembly module holds
//! the code of only some.

use pqveil_primitives::Level;
use pqveil_primitives::fields::{Gf128, Gf192, Gf256};
use pqveil_primitives::secret::Secret;
use pqveil_proofs::vole;

use super::public_key::KeyName;
use super::{
    Conservative, Construction, EarlierWork, HolderState, IssuerPublicKey, OneMore, Params, Purpose,
    RainHashes, ShakeHashes, TokenKind,
};
use crate::blocks::trapdoor::PublicMap;
use crate::{Code, Error, Result};

/// What a credential is on.
#[derive(Clone, Copy)]
pub struct Signed<'a> {
    /// Hidden from the issuer.
    pub message: &'a [u8],
    /// Known to it. It must be empty in a scheme that cannot bind it.
    pub metadata: &'a [u8],
}

/// A token and the context that it claims.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    /// Any bytes.
    pub token: &'a [u8],
    /// The verifier's context.
    pub context: &'a [u8],
}

/// One construction over one field.
pub trait Protocol: Sync {
    /// The dimensions of a token's proof.
    fn proof(&self, key: &KeyName, map: &PublicMap) -> vole::Params;

    /// What the holder sends, from its secret seed. A protocol that has drafts fills in `draft`.
    fn blind(
        &self,
        key: &IssuerPublicKey,
        kind: TokenKind,
        seed: &[u8],
        message: &[u8],
        draft: Option<&mut Vec<u8>>,
    ) -> Secret<u8>;

    /// The packed target that the issuer inverts for what it was sent.
    fn target(&self, key: &KeyName, blinded: &[u8], metadata: &[u8], salt: &[u8]) -> Secret<u8>;

    /// The prepared showing of a state that has its response, and whose kind of token [has one
    /// proof](TokenKind::has_one_proof).
    fn prepare(&self, _key: &IssuerPublicKey, _state: &HolderState, _draft: &[u8]) -> Result<Vec<u8>> {
        unreachable!("a proof that takes its context")
    }

    /// The token, after its header, of a state that has its response.
    fn show(
        &self,
        key: &IssuerPublicKey,
        state: &mut HolderState,
        context: &[u8],
        randomness: &[u8],
        earlier: EarlierWork,
    ) -> Result<Vec<u8>>;

    /// The serial, if the showing is valid and of this `kind`.
    fn serial(
        &self,
        key: &IssuerPublicKey,
        kind: TokenKind,
        signed: Signed,
        showing: Showing,
    ) -> Option<Vec<u8>>;

    /// The request behind two showings, where they give it away.
    fn trace(&self, _key: &IssuerPublicKey, _message: &[u8], _showings: [Showing; 2]) -> Option<Vec<u8>> {
        None
    }
}

/// Gives a scheme's protocol.
pub type Protocols = fn(&Params) -> &'static dyn Protocol;

/// The protocol of any scheme.
pub fn any_protocol(params: &Params) -> &'static dyn Protocol {
    match (params.construction, params.level()) {
        (Construction::OneMore, Level::One) => &OneMore::<Gf128>::PROTOCOL,
        (Construction::OneMore, Level::Three) => &OneMore::<Gf192>::PROTOCOL,
        (Construction::OneMore, Level::Five) => &OneMore::<Gf256>::PROTOCOL,
        (Construction::Shake, Level::One) => &Conservative::<Gf128, ShakeHashes>::PROTOCOL,
        (Construction::Shake, Level::Three) => &Conservative::<Gf192, ShakeHashes>::PROTOCOL,
        (Construction::Shake, Level::Five) => &Conservative::<Gf256, ShakeHashes>::PROTOCOL,
        (Construction::Rain, _) => &Conservative::<Gf128, RainHashes>::PROTOCOL,
    }
}

/// Verifies a showing. A valid one gives a serial, which is the same under every context.
pub fn serial(
    key: &IssuerPublicKey,
    purpose: Purpose,
    signed: Signed,
    showing: Showing,
) -> Result<Option<Vec<u8>>> {
    key.params().check_metadata(signed.metadata)?;
    Ok(key.name.protocol.serial(key, key.token_kind(purpose), signed, showing))
}

/// The id of the request behind two different, valid showings of one traceable credential.
pub fn trace(key: &IssuerPublicKey, message: &[u8], showings: [Showing; 2]) -> Result<Option<Vec<u8>>> {
    if !key.is_tracing() {
        let message = "This key does not trace. Make one of a one-more scheme with \
                       IssuerKey.generate({ tracing: true }).";
        return Err(Error::new(Code::NotTracing, message));
    }
    Ok(key.name.protocol.trace(key, message, showings))
}
