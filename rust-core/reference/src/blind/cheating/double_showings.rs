//! Holders that show twice and try not to be traced, and pairs of showings that must implicate nobody.

use super::{CONTEXT, MESSAGE, Setting};
use crate::blind::{Holder, IssuerKey, Showing};
use crate::{gf16, opening};

const OTHER_CONTEXT: &[u8] = b"https://other.example";

/// Two showings on one message.
pub struct DoubleShowing {
    /// How they came about.
    pub name: &'static str,
    /// What the tracer is given.
    pub showings: [Showing; 2],
    /// The target that the issuer saw, if they must be traced to it.
    pub target: Option<Vec<u8>>,
}

/// Every such pair under a tracing key.
pub fn double_showings(issuer: &IssuerKey) -> Vec<DoubleShowing> {
    let setting = Setting::new(issuer);
    let holder = &setting.honest;
    let (t, s) = (holder.target(), setting.preimage(&holder.target()));
    let (first, second) = (holder.show(&s, CONTEXT), holder.show(&s, OTHER_CONTEXT));

    // T*(c·s) = c²·T*(s), so a preimage of c²·t serves, divided by c.
    let c = 7;
    let multiple = gf16::scale_packed(gf16::mul(c, c), &t);
    let divided = gf16::scale_packed(gf16::inv(c), &setting.preimage(&multiple));
    let disguised = [CONTEXT, OTHER_CONTEXT].map(|context| holder.show(&divided, context));

    let other_s = holder.show(&issuer.another_preimage(&t), CONTEXT);
    let stranger = Holder::new(&issuer.public, &[0x57; 32], MESSAGE);
    let strangers = stranger.show(&setting.preimage(&stranger.target()), OTHER_CONTEXT);
    let invalid = Showing { context: CONTEXT.to_vec(), ..second.clone() };

    let pair = |name, a: &Showing, b: &Showing, target: Option<&Vec<u8>>| DoubleShowing {
        name,
        showings: [a.clone(), b.clone()],
        target: target.cloned(),
    };
    vec![
        pair("two contexts", &first, &second, Some(&t)),
        pair("a request for a multiple of the target", &disguised[0], &disguised[1], Some(&multiple)),
        pair("two preimages on one commitment", &first, &other_s, Some(&t)),
        pair("one context and a later counter", &first, &with_later_counter(holder, &s), Some(&t)),
        pair("one token twice", &first, &first, None),
        pair("two credentials on one message", &first, &strangers, None),
        pair("a valid and an invalid showing", &first, &invalid, None),
    ]
}

/// A verifier cannot afford to check that a counter is the smallest, so this showing is valid too.
fn with_later_counter(holder: &Holder, s: &[u8]) -> Showing {
    let mut holder = holder.before_opening(&holder.key.witness(s), CONTEXT);
    holder.prover.open();
    let (shape, smallest) = (holder.prover.params.shape, holder.prover.proof.opening.counter);
    holder.prover.open_for(|attempt| attempt.counter > smallest && opening::is_usable(&shape, attempt));
    holder.showing()
}
