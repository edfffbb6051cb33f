//! Tokens of one kind, offered as another.

use super::{CONTEXT, Forgery, MESSAGE, SEED, Setting};
use crate::blind::TokenKind::{self, HolderKey, PrivacyPass, Traceable};
use crate::blind::{Holder, Showing, holder_key};
use crate::flaw::{Check, Flaw};
use crate::vole::Prover;

pub fn all(setting: &Setting) -> Vec<Forgery> {
    let own = setting.issuer.public.token_kind();
    let any_kind = Flaw::Unbound("kind");
    let mut forgeries = vec![Forgery::new(
        "a Privacy Pass token under a context",
        show(setting, PrivacyPass, Flaw::None, CONTEXT, |_| ()),
        Flaw::Unchecked(&[Check::EmptyContext]),
    )];
    for (made, offered) in [(own, PrivacyPass), (PrivacyPass, own)] {
        let name = format!("a {made:?} token as a {offered:?} one");
        forgeries.push(Forgery::hopeless(&name, disguised(setting, made, offered, Flaw::None)));
        // Beside a holder key's token the transcripts differ in more than the kind, so only a true proof shows the flaw.
        let unbound = disguised(setting, if own == Traceable { made } else { offered }, offered, any_kind);
        forgeries.push(Forgery::new(format!("{name}, unbound"), unbound, any_kind));
    }
    if own == HolderKey {
        let traceable = Showing { kind: own, ..show(setting, Traceable, Flaw::None, CONTEXT, |_| ()) };
        forgeries.push(Forgery::hopeless("a traceable token under a key that does not trace", traceable));
    }
    forgeries
}

/// With a holder key and its signature cut off or added, as the `offered` kind needs.
fn disguised(setting: &Setting, made: TokenKind, offered: TokenKind, flaw: Flaw) -> Showing {
    let key = &setting.issuer.public;
    let showing = show(setting, made, flaw, b"", |holder| {
        let added = || holder_key::HolderKey::new(key, &vec![7; key.params.holder_key().salt_bytes]);
        holder.holder_key = (offered == HolderKey).then(|| holder.holder_key.take().unwrap_or_else(added));
    });
    Showing { kind: offered, ..showing }
}

fn show(
    setting: &Setting,
    kind: TokenKind,
    flaw: Flaw,
    context: &[u8],
    once_committed: impl FnOnce(&mut Holder),
) -> Showing {
    let mut holder =
        Holder::of_kind(&setting.issuer.public, kind, &SEED, MESSAGE).deviating(flaw, Prover::commit);
    once_committed(&mut holder);
    holder.show(&setting.preimage(&holder.target()), context)
}
