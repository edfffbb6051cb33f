//! Holders that cheat: each is the honest one with one deviation.

mod challenges;
mod double_showings;
mod encodings;
mod first_half;
mod holder_keys;
mod kinds;
mod statements;

pub use double_showings::{DoubleShowing, double_showings};
pub use encodings::spare_bits;

use super::{Holder, IssuerKey, Showing};
use crate::flaw::Flaw;
use crate::vole::Prover;

const SEED: [u8; 32] = [0x5e; 32];
const MESSAGE: &[u8] = b"one coffee";
const CONTEXT: &[u8] = b"https://shop.example";

/// A showing that must be refused.
pub struct Forgery {
    /// The deviation.
    pub name: String,
    /// What the verifier is given.
    pub showing: Showing,
    /// The flaw that would let it pass, or `None` if no single one would.
    pub exploits: Option<Flaw>,
}

impl Forgery {
    fn new(name: impl Into<String>, showing: Showing, exploits: Flaw) -> Self {
        Self { name: name.into(), showing, exploits: Some(exploits) }
    }

    fn hopeless(name: impl Into<String>, showing: Showing) -> Self {
        Self { name: name.into(), showing, exploits: None }
    }
}

/// Every forgery under a key of format 2 but [`spare_bits`]. Some take 2^(depth + w) hashes.
pub fn forgeries(issuer: &IssuerKey) -> Vec<Forgery> {
    let setting = Setting::new(issuer);
    // The kinds share their proof's code, so its insides are attacked only where the proof ends the token.
    let families: &[fn(&Setting) -> Vec<Forgery>] = if issuer.public.is_tracing {
        &[statements::all, kinds::all, first_half::all, challenges::all, encodings::all]
    } else {
        &[statements::all, kinds::all, holder_keys::all]
    };
    families.iter().flat_map(|family| family(&setting)).collect()
}

/// What every cheat starts from: an honest holder, and an issuer that answers any request.
struct Setting<'a> {
    issuer: &'a IssuerKey,
    honest: Holder<'a>,
}

impl<'a> Setting<'a> {
    fn new(issuer: &'a IssuerKey) -> Self {
        Self { issuer, honest: Holder::new(&issuer.public, &SEED, MESSAGE) }
    }

    /// A holder that is honest so far, and hashes as a verifier with `flaw` does.
    fn holder(&self, flaw: Flaw) -> Holder<'a> {
        self.honest.deviating(flaw, Prover::commit)
    }

    fn other_issuer(&self) -> IssuerKey {
        let generate = if self.issuer.public.is_tracing { IssuerKey::tracing } else { IssuerKey::new };
        generate(&self.issuer.public.params, &[0x07; 32])
    }

    fn preimage(&self, target: &[u8]) -> Vec<u8> {
        self.issuer.issue(target)
    }

    fn true_witness(&self, holder: &Holder) -> Vec<u8> {
        self.issuer.public.witness(&self.preimage(&holder.target()))
    }
}

/// s = 0 and q = 0, for those who forge without asking the issuer.
fn zero_witness(holder: &Holder) -> Vec<u8> {
    vec![0; holder.prover.params.witness_rows / 8]
}

/// The remaining moves, made honestly.
fn finish(holder: &Holder, witness: &[u8]) -> Showing {
    let mut holder = holder.before_opening(witness, CONTEXT);
    holder.prover.open();
    holder.showing()
}

fn edited(showing: &Showing, edit: impl FnOnce(&mut Vec<u8>)) -> Showing {
    let mut showing = showing.clone();
    edit(&mut showing.token);
    showing
}
