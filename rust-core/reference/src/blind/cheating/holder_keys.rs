//! True proofs, with a holder key or a signature that does not belong to them.

use super::{CONTEXT, Forgery, Setting, edited, finish};
use crate::bits;
use crate::blind::Showing;
use crate::blind::holder_key::{HolderKey, showing_digest};
use crate::flaw::{Check, Flaw};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let (key, holder) = (&setting.issuer.public, &setting.honest);
    let valid = finish(holder, &setting.true_witness(holder));
    let signed = |digest: Vec<u8>| {
        let endorsement = holder.holder_key.as_ref().expect("a default key").endorse(&digest);
        edited(&valid, |token| {
            let start = token.len() - endorsement.len();
            token[start..].copy_from_slice(&endorsement);
        })
    };
    let (length, signature_bytes) = (valid.token.len(), key.params.holder_key().signature_bytes());
    let flipped = |bit| edited(&valid, |token| bits::flip(token, bit));
    let resized = |length| edited(&valid, |token| token.resize(length, 0));
    let other_issuer = setting.other_issuer().public;

    let unsigned = Flaw::Unchecked(&[Check::HolderSignature]);
    let [any_key, any_serial] = ["holder key", "serial"].map(Flaw::Unbound);
    let any_serials = setting.holder(any_serial);
    vec![
        Forgery::hopeless("a thief's holder key on an honest proof", stolen(setting, Flaw::None)),
        Forgery::new("a thief's holder key, unbound", stolen(setting, any_key), any_key),
        Forgery::new(
            "a holder's signature with its first bit wrong",
            flipped(8 * (length - signature_bytes)),
            unsigned,
        ),
        Forgery::new("a holder's signature with its last bit wrong", flipped(8 * length - 1), unsigned),
        Forgery::new(
            "a holder's signature for another context",
            signed(showing_digest(key, &holder.serial, b"https://other.example", Flaw::None)),
            unsigned,
        ),
        Forgery::new(
            "a holder's signature for another serial",
            signed(showing_digest(key, &vec![0; holder.serial.len()], CONTEXT, Flaw::None)),
            unsigned,
        ),
        Forgery::new(
            "a holder's signature for another issuer",
            signed(showing_digest(&other_issuer, &holder.serial, CONTEXT, Flaw::None)),
            unsigned,
        ),
        Forgery::new(
            "a holder's signature with the serial unbound",
            finish(&any_serials, &setting.true_witness(&any_serials)),
            any_serial,
        ),
        Forgery::hopeless("a holder's signature left off", resized(length - signature_bytes)),
        Forgery::hopeless("a holder's signature one byte short", resized(length - 1)),
        Forgery::hopeless("a zero after a holder's signature", resized(length + 1)),
    ]
}

/// Whoever has seen a token signs for its proof with a key of their own.
fn stolen(setting: &Setting, flaw: Flaw) -> Showing {
    let key = &setting.issuer.public;
    let mut holder = setting.holder(flaw);
    holder.holder_key = Some(HolderKey::new(key, &vec![7; key.params.holder_key().salt_bytes]));
    finish(&holder, &setting.true_witness(&holder))
}
