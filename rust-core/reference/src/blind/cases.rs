//! The cases for `pqveil/blind`.

use crate::blind::cheating::{self, DoubleShowing, Forgery};
use crate::blind::{
    Holder, IssuerKey, MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT, PublicKey, Showing, TokenKind,
};
use crate::line::Line;

const SEED: [u8; 32] = [1; 32];

pub fn print() {
    let [default, tracing] =
        [IssuerKey::new, IssuerKey::tracing].map(|generate| generate(&MAYO1_FAST, &SEED));
    let stored = IssuerKey::new(&MAYO1_FAST.in_format_1(), &SEED);
    for issuer in [&default, &tracing, &stored] {
        print_honest(issuer, issuer.public.token_kind());
        print_honest(issuer, TokenKind::PrivacyPass);
    }
    print_honest(&IssuerKey::new(&MAYO1_BALANCED, &SEED), TokenKind::HolderKey);
    let short = IssuerKey::tracing(&MAYO1_SHORT, &SEED);
    for forgery in cheating::spare_bits(&MAYO1_SHORT, &print_honest(&short, TokenKind::Traceable)) {
        print_forgery(&short.public, &forgery);
    }
    // The schemes share their code, so the quickest stands for all.
    for issuer in [&default, &tracing] {
        cheating::forgeries(issuer).iter().for_each(|forgery| print_forgery(&issuer.public, forgery));
    }
    cheating::double_showings(&tracing).iter().for_each(|pair| print_double_showing(&tracing.public, pair));
}

fn line(kind: &str, name: &str, key: &PublicKey, showing: &Showing) -> Line {
    let is_for_privacy_pass = showing.kind == TokenKind::PrivacyPass;
    let name = format!(
        "{name} ({:?}, under a {:?} key of format {})",
        showing.kind,
        key.token_kind(),
        key.params.version
    );
    Line::new(kind, &name)
        .text("scheme", key.params.name)
        .text("purpose", if is_for_privacy_pass { "privacy-pass" } else { "general" })
        .hex("publicKey", &key.bytes)
        .hex("message", &showing.message)
        .hex("context", &showing.context)
        .hex("token", &showing.token)
}

fn print_honest(issuer: &IssuerKey, kind: TokenKind) -> Showing {
    let key = &issuer.public;
    let holder = Holder::of_kind(key, kind, &[2; 32], b"a message");
    let target = holder.target();
    let s = issuer.issue(&target);
    let showing = holder.show(&s, if kind == TokenKind::PrivacyPass { b"" } else { b"a context" });
    line("honest", key.params.name, key, &showing)
        .hex("secretKey", &issuer.to_bytes())
        .hex("request", &key.request(&target))
        .hex("requestId", &key.request_id(&target))
        .hex("response", &issuer.response(&s))
        .hex("credential", &holder.stored(&s, None))
        .hex("shownCredential", &holder.stored(&s, Some(&showing.context)))
        .hex("serial", &holder.serial)
        .print();
    showing
}

fn print_forgery(key: &PublicKey, forgery: &Forgery) {
    line("forgery", &forgery.name, key, &forgery.showing).print();
}

fn print_double_showing(key: &PublicKey, DoubleShowing { name, showings, target }: &DoubleShowing) {
    let mut line = line(if target.is_some() { "traced" } else { "untraced" }, name, key, &showings[0])
        .hex("otherContext", &showings[1].context)
        .hex("otherToken", &showings[1].token);
    if let Some(target) = target {
        line = line.hex("request", &key.request(target)).hex("requestId", &key.request_id(target));
    }
    line.print();
}
