//! Cheating on what h commits to.

use super::{CONTEXT, Forgery, Setting, finish, zero_witness};
use crate::blind::{Holder, Showing};
use crate::flaw::Flaw;
use crate::vole::CHECK_ROWS;
use crate::{bits, opening};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    type Cheat = fn(&Setting, Flaw) -> Showing;
    let cheats: [(&str, &str, Cheat); 6] = [
        ("corrections chosen after h", "corrections", late_corrections),
        ("a correction that is inconsistent in r", "v hash", inconsistent_r),
        ("a correction that is inconsistent in the last row", "v hash", inconsistent_last_row),
        ("a wrong consistency response", "v hash", wrong_u_hash),
        ("a rand that h does not commit to", "rand digest", other_rand),
        ("a wrong hidden commitment", "tree", wrong_hidden_commitment),
    ];
    let both = |(name, label, cheat): (&str, &'static str, Cheat)| {
        let flaw = Flaw::Unbound(label);
        [
            Forgery::hopeless(name, cheat(setting, Flaw::None)),
            Forgery::new(format!("{name}, with the {label} unbound"), cheat(setting, flaw), flaw),
        ]
    };
    cheats.into_iter().flat_map(both).collect()
}

/// The remaining moves, grinding until the leaf that `repetition` hides is `wanted`.
fn finish_hiding(holder: &Holder, witness: &[u8], repetition: usize, wanted: fn(usize) -> bool) -> Showing {
    let shape = holder.prover.params.shape;
    let mut holder = holder.before_opening(witness, CONTEXT);
    holder.prover.open_for(|attempt| {
        opening::is_usable(&shape, attempt)
            && wanted(opening::hidden_leaves(&shape, &attempt.challenge)[repetition])
    });
    holder.showing()
}

/// A token without the issuer. The corrections move r to h in every repetition but the first, so that s = 0 is a
/// preimage, and the first drops out when its part of Δ is zero.
fn late_corrections(setting: &Setting, flaw: Flaw) -> Showing {
    let mut hash = None;
    let mut holder = setting.honest.deviating(flaw, |prover| {
        let drawn = prover.send_rows();
        prover.send_hashes(&drawn);
        hash = Some(drawn);
    });
    let mut shift = holder.target();
    shift.resize(holder.prover.u.len(), 0);
    // The mask's rows cancel the shift's hash, which keeps ũ true.
    let mask = hash.expect("drawn above").of_bits(&shift);
    shift[holder.prover.u.len() - CHECK_ROWS / 8..].copy_from_slice(&mask);

    holder.prover.u = bits::xor(&holder.prover.u, &shift);
    for correction in &mut holder.prover.proof.corrections {
        *correction = bits::xor(correction, &shift);
    }
    finish_hiding(&holder, &zero_witness(&holder), 0, |leaf| leaf == 0)
}

/// Repetition 1 holds another r. The prover guesses that part of Δ, so the relation's check passes.
fn inconsistent_r(setting: &Setting, flaw: Flaw) -> Showing {
    let mut holder = setting.honest.deviating(flaw, |prover| {
        bits::flip(&mut prover.proof.corrections[0], 0);
        prover.commit();
    });
    holder.prover.v[0] ^= 1 << holder.prover.params.shape.depth;
    finish_hiding(&holder, &setting.true_witness(&holder), 1, |leaf| leaf == 1)
}

/// The last repetition differs in a row that the consistency check alone reads.
fn inconsistent_last_row(setting: &Setting, flaw: Flaw) -> Showing {
    let params = setting.issuer.public.params.proof;
    let last = params.shape.tau - 1;
    let holder = setting.honest.deviating(flaw, |prover| {
        bits::flip(&mut prover.proof.corrections[last - 1], params.rows() - 1);
        prover.commit();
    });
    // The correction is multiplied by that leaf's number, so zero would make it harmless.
    finish_hiding(&holder, &setting.true_witness(&holder), last, |leaf| leaf != 0)
}

/// The last row is in ũ's last bit and in nothing else.
fn wrong_u_hash(setting: &Setting, flaw: Flaw) -> Showing {
    let holder = setting.honest.deviating(flaw, |prover| {
        bits::flip(&mut prover.u, prover.params.rows() - 1);
        prover.commit();
    });
    finish(&holder, &setting.true_witness(&holder))
}

fn other_rand(setting: &Setting, flaw: Flaw) -> Showing {
    let mut holder = setting.holder(flaw);
    bits::flip(&mut holder.rand, 0);
    finish(&holder, &setting.true_witness(&holder))
}

fn wrong_hidden_commitment(setting: &Setting, flaw: Flaw) -> Showing {
    let holder = setting.holder(flaw);
    let mut holder = holder.before_opening(&setting.true_witness(&holder), CONTEXT);
    holder.prover.open();
    *holder.prover.proof.opening.commitments.last_mut().expect("not empty") ^= 0x80;
    holder.showing()
}
