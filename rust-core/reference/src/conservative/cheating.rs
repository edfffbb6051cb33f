//! Holders that have one true credential, and prove something else with it.

use super::Part::{self, FirstHash, Preimage, SecondHash};
use super::{Claim, Scheme, Witness};
use crate::bits;
use crate::blind::IssuerKey;
use crate::circuit::Hash;
use crate::flaw::Flaw;
use crate::format::HEADER_BYTES;
use crate::vole::Proof;

/// A false witness.
pub struct Cheat<'a> {
    /// The deviation.
    pub name: &'static str,
    /// What the verifier is told.
    pub claim: Claim<'a>,
    /// What is committed.
    pub witness: Witness,
    /// The only constraints that it fails.
    pub breaks: Part,
}

/// The true credential that every cheat starts from.
pub fn honest(scheme: Scheme, issuer: &IssuerKey) -> (Claim<'_>, Witness) {
    issued(scheme, issuer, Flaw::None)
}

fn issued(scheme: Scheme, issuer: &IssuerKey, flaw: Flaw) -> (Claim<'_>, Witness) {
    let metadata: &[u8] = if scheme.hash == Hash::Shake { b"worth 1" } else { b"" };
    let claim = Claim { scheme, key: &issuer.public, message: b"one coffee", metadata, flaw };
    let r = claim.opening(&[0x5e; 32]);
    let (salt, s) = claim.issue(issuer, &claim.commitment(&r), &[0; 32]);
    (claim, claim.witness(&r, &salt, &s))
}

/// Every cheat.
pub fn cheats(scheme: Scheme, issuer: &IssuerKey) -> Vec<Cheat<'_>> {
    let (claim, witness) = honest(scheme, issuer);
    let s = &witness.preimage[..scheme.params.mayo.k * scheme.params.mayo.n / 2];
    let retraced = |claim: Claim| claim.witness(&witness.r, &witness.salt, s);
    let changed = |field: fn(&mut Witness) -> &mut Vec<u8>, byte: usize| {
        let mut witness = witness.clone();
        bits::flip(field(&mut witness), 8 * byte + 7);
        witness
    };
    let other_message = Claim { message: b"two coffees", ..claim };
    let mut reused = witness.clone();
    let mut spliced = Witness { first_trace: retraced(other_message).first_trace, ..witness.clone() };
    if scheme.hash == Hash::Rain {
        let messages = bits::xor(&claim.before_opening(), &other_message.before_opening());
        let commitments = bits::xor(&claim.commitment(&witness.r), &other_message.commitment(&witness.r));
        keep_rain_output(&mut reused.first_trace, &[&messages[..], &[0; 24]].concat());
        keep_rain_output(&mut spliced.second_trace, &[&[0; 8], &commitments[..], &[0; 24]].concat());
    }
    let mut cheats = vec![
        ("another message's commitment", other_message, reused, FirstHash),
        ("a commitment that is not the one hashed", other_message, spliced, SecondHash),
        (
            "a salt that is not the one hashed",
            claim,
            changed(|w| &mut w.salt, witness.salt.len() - 1),
            SecondHash,
        ),
        ("true traces with a false preimage", other_message, retraced(other_message), Preimage),
        ("a false quotient", claim, changed(|w| &mut w.preimage, witness.preimage.len() - 1), Preimage),
        ("a false first trace", claim, changed(|w| &mut w.first_trace, 300), FirstHash),
        ("a false second trace", claim, changed(|w| &mut w.second_trace, 300), SecondHash),
    ];
    if scheme.hash == Hash::Shake {
        let other_metadata = Claim { metadata: b"worth 9", ..claim };
        cheats.push(("other metadata", other_metadata, witness.clone(), SecondHash));
    }
    cheats.into_iter().map(|(name, claim, witness, breaks)| Cheat { name, claim, witness, breaks }).collect()
}

/// Credentials that leave a field unbound, each with its name and the other claim that it would then prove.
///
/// The hashes share this code, so the slow one gets only the metadata, which the other has no room for.
pub fn replays(scheme: Scheme, issuer: &IssuerKey) -> Vec<(&'static str, Claim<'_>, Witness)> {
    let unbound = |label| issued(scheme, issuer, Flaw::Unbound(label));
    if scheme.hash == Hash::Shake {
        let (claim, witness) = unbound("metadata");
        return vec![("other metadata, unbound", Claim { metadata: b"worth 9", ..claim }, witness)];
    }
    let [(claim, witness), (anywhere, its_witness)] = ["message", "context"].map(unbound);
    vec![
        ("another message, unbound", Claim { message: b"two coffees", ..claim }, witness),
        ("any context, unbound", anywhere, its_witness),
    ]
}

/// RainHash adds its input to its output, so the last inverse must make up for a `difference` in the input.
fn keep_rain_output(trace: &mut [u8], difference: &[u8]) {
    let fix = crate::rain::ROUNDS[6].unmix(difference);
    trace[6 * 64..].iter_mut().zip(fix).for_each(|(byte, fix)| *byte ^= fix);
}

/// A token that claims Δ = 0, at which keys say nothing of their bits, with a well-formed opening for it.
pub fn zero_delta(scheme: Scheme, token: &[u8]) -> Vec<u8> {
    let params = scheme.params.proof;
    let mut proof = Proof::from_bytes(&params, &token[HEADER_BYTES..]).expect("a token");
    proof.opening.challenge.fill(0);
    let used = crate::opening::size(&params.shape, &proof.opening.challenge);
    proof.opening.seeds[used * params.shape.lambda / 8..].fill(0);
    [&token[..HEADER_BYTES], &proof.to_bytes()].concat()
}
