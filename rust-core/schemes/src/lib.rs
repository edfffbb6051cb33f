//! The schemes: their parameters, keys, messages and roles.
//!
//! Each module is one scheme, but for [`blocks`], which holds what they share. Randomness is always an argument, and
//! nothing here does I/O. A scheme's module gives its paper's full title, and the files within it a short one.
//! `docs/security.md` lists every departure from those papers, with its reason.
//!
//! A blind token, from the issuer's key to its verification:
//!
//! ```
//! use pqveil_schemes::blind::{self, IssuerKey, IssuerPublicKey, Purpose, Showing, Signed, any_protocol};
//!
//! // In real use, each of these arrays is 32 fresh random bytes.
//! let issuer = IssuerKey::from_bytes(any_protocol, &IssuerKey::encode("mayo1-fast", false, &[1; 32])?)?;
//! let key = IssuerPublicKey::from_bytes(any_protocol, issuer.public_key())?;
//! let signed = Signed { message: b"the issuer never sees this", metadata: b"" };
//!
//! let mut holder = blind::request(&key, Purpose::General, signed, &[2; 32])?;
//! let response = issuer.issue(&holder.request(&key), signed.metadata, &[3; 32])?;
//! blind::finalize(&key, &mut holder, &response)?;
//! let token = blind::show(&key, &mut holder, b"shop.example", &[4; 32])?;
//!
//! let serial = |context| blind::serial(&key, Purpose::General, signed, Showing { token: &token, context });
//! assert!(serial(b"shop.example")?.is_some());
//! assert!(serial(b"another.example")?.is_none());
//! # Ok::<(), pqveil_schemes::Error>(())
//! ```

pub mod blind;
pub mod blocks;
pub mod circuit;
pub mod credential;
pub mod kkw;
pub mod linkable;
pub mod mayo;
pub mod mpc;
pub mod oprf;
pub mod picnic;
pub mod preimage;
pub mod signature;
pub mod threshold;

mod error;
pub use error::{Code, Error, Result};

/// The subpath that reads a scheme's number. Numbers are unique across families, so that a module can say where
/// another family's key belongs.
fn subpath_of(id: u8) -> Option<&'static str> {
    match id {
        1..=16 => Some("pqveil/blind"),
        32..=36 => Some("pqveil/sign"),
        48..=51 => Some("pqveil/mayo"),
        64..=67 => Some("pqveil/oprf"),
        80..=82 => Some("pqveil/proof"),
        96..=101 => Some("pqveil/picnic"),
        104..=106 => Some("pqveil/kkw"),
        108 => Some("pqveil/threshold"),
        112..=117 => Some("pqveil/mpc"),
        120..=123 => Some("pqveil/credential"),
        124..=127 => Some("pqveil/linkable"),
        _ => None,
    }
}
