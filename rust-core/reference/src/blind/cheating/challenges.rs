//! Cheating on the second half's challenges: answering them out of turn, choosing them, or skimping on grinding.

use super::{CONTEXT, Forgery, Setting, zero_witness};
use crate::blind::{Holder, Showing};
use crate::flaw::{Check, Flaw};
use crate::grinding::Attempt;
use crate::mayo::linear_system::solve;
use crate::opening::{self, Opening};
use crate::vole::{LAMBDA, lift};
use crate::{bits, gf128};

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let (witness_flaw, a1_flaw) = (Flaw::Unbound("witness"), Flaw::Unbound("coefficients"));
    let any_delta = Flaw::Unchecked(&[Check::Challenge]);
    let honest = setting.holder(Flaw::None);
    let witness = setting.true_witness(&honest);
    let ready = honest.before_opening(&witness, CONTEXT);
    let shape = honest.prover.params.shape;
    vec![
        Forgery::hopeless("a witness chosen after alpha", late_witness(&honest)),
        Forgery::new(
            "a witness chosen after alpha, unbound",
            late_witness(&setting.holder(witness_flaw)),
            witness_flaw,
        ),
        Forgery::hopeless("a coefficient chosen after Delta", late_coefficient(&honest)),
        Forgery::new(
            "a coefficient chosen after Delta, unbound",
            late_coefficient(&setting.holder(a1_flaw)),
            a1_flaw,
        ),
        Forgery::new(
            "alpha's counter one zero bit short",
            short_relation_grinding(&honest, &witness),
            Flaw::Unchecked(&[Check::RelationGrinding]),
        ),
        Forgery::new(
            "the last counter one zero bit short",
            short_last_grinding(&ready),
            Flaw::Unchecked(&[Check::LastGrinding]),
        ),
        Forgery::new("a Delta chosen in advance", chosen_delta(&honest), any_delta),
        Forgery::new("a Delta with its first bit wrong", nearly_delta(&ready, 0), any_delta),
        Forgery::new(
            "a Delta with its last bit wrong",
            nearly_delta(&ready, shape.tau * shape.depth - 1),
            any_delta,
        ),
    ]
}

/// A token without the issuer. The quotient has more than λ bits, so one can be solved for that holds at α.
fn late_witness(holder: &Holder) -> Showing {
    let mut witness = zero_witness(holder);
    let mut trial = holder.before_grinding(&witness, CONTEXT);
    trial.prover.grind();
    let relation = trial.relation();
    let error = relation.evaluate(1, &lift(&trial.prover.u));

    let mayo = &holder.key.params.mayo;
    let start = 4 * mayo.k * mayo.n;
    let column = |element: u128| (0..LAMBDA).map(|i| (element >> i) as u8 & 1).collect::<Vec<_>>();
    let weights: Vec<_> =
        (0..8 * witness.len() - start).map(|i| column(relation.quotient_weight(i))).collect();
    let quotient = solve(&weights, &column(error)).expect("the powers of α span the field");
    (0..quotient.len()).filter(|&i| quotient[i] == 1).for_each(|i| bits::flip(&mut witness, start + i));
    super::finish(holder, &witness)
}

/// A token without the issuer. Once Δ is known, a₁ can take in the a₂·Δ² that a false statement leaves.
fn late_coefficient(holder: &Holder) -> Showing {
    let mut holder = holder.before_grinding(&zero_witness(holder), CONTEXT);
    holder.prover.grind();
    let [a0, a1, a2] = holder.coefficients();
    let prover = &mut holder.prover;
    prover.send_coefficients(&[a0, a1]);
    prover.open();
    prover.proof.coefficients[0] ^= gf128::mul(a2, prover.params.delta(&prover.proof.opening.challenge));
    holder.showing()
}

/// A token without the issuer: the zero-knowledge simulator, with a counter that has its zero bits.
fn chosen_delta(holder: &Holder) -> Showing {
    let mut holder = holder.before_grinding(&zero_witness(holder), CONTEXT);
    holder.prover.grind();
    let [a0, a1, a2] = holder.coefficients();
    let prover = &mut holder.prover;
    let shape = prover.params.shape;
    let chosen =
        opening::grinder(&shape, &prover.transcript).first(|attempt| opening::is_usable(&shape, attempt));
    prover.send_coefficients(&[gf128::evaluate(&[a0, 0, a2], prover.params.delta(&chosen.challenge)), a1]);
    prover.open();
    prover.proof.opening =
        Opening::new(&prover.tree, Attempt { counter: prover.proof.opening.counter, ..chosen });
    holder.showing()
}

fn nearly_delta(ready: &Holder, bit: usize) -> Showing {
    let mut holder = ready.clone();
    let shape = holder.prover.params.shape;
    let altered = |mut attempt: Attempt| {
        bits::flip(&mut attempt.challenge, bit);
        attempt
    };
    let attempt = opening::grinder(&shape, &holder.prover.transcript)
        .first(|attempt| opening::is_usable(&shape, &altered(attempt.clone())));
    holder.prover.proof.opening = Opening::new(&holder.prover.tree, altered(attempt));
    holder.showing()
}

fn short_relation_grinding(holder: &Holder, witness: &[u8]) -> Showing {
    let mut holder = holder.before_grinding(witness, CONTEXT);
    let needed = holder.prover.params.relation_zero_bits;
    holder.prover.grind_for(|attempt| attempt.zero_bits == needed - 1);
    holder.send_coefficients();
    holder.prover.open();
    holder.showing()
}

fn short_last_grinding(ready: &Holder) -> Showing {
    let mut holder = ready.clone();
    let shape = holder.prover.params.shape;
    holder.prover.open_for(|attempt| {
        attempt.zero_bits == shape.w - 1 && opening::size(&shape, &attempt.challenge) <= shape.t_open
    });
    holder.showing()
}
