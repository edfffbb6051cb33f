//! The cases for `pqveil/blind`.

use pqveil_reference::blind::cheating::{self, DoubleShowing, Forgery};
use pqveil_reference::blind::{
    Holder, IssuerKey, MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT, PublicKey, Showing,
};

use crate::line::Line;

pub fn print() {
    for params in [MAYO1_FAST, MAYO1_BALANCED, MAYO1_SHORT] {
        let issuer = IssuerKey::new(&params, &[1; 32]);
        let key = &issuer.public;
        let valid = print_honest(&issuer);
        cheating::spare_bits(&params, &valid).iter().for_each(|forgery| print_forgery(key, forgery));
        // The schemes share their code, so the quickest stands for all.
        if params.id == MAYO1_FAST.id {
            cheating::forgeries(&issuer).iter().for_each(|forgery| print_forgery(key, forgery));
            cheating::double_showings(&issuer).iter().for_each(|pair| print_double_showing(key, pair));
        }
    }
}

fn line(kind: &str, name: &str, key: &PublicKey, showing: &Showing) -> Line {
    Line::new(kind, name)
        .hex("publicKey", &key.bytes)
        .hex("message", &showing.message)
        .hex("context", &showing.context)
        .hex("token", &showing.token)
}

fn print_honest(issuer: &IssuerKey) -> Showing {
    let key = &issuer.public;
    let holder = Holder::new(key, &[2; 32], b"a message");
    let target = holder.target();
    let s = issuer.issue(&target, &[3; 32]);
    let showing = holder.show(&s, b"a context");
    line("honest", key.params.name, key, &showing)
        .hex("secretKey", &issuer.to_bytes())
        .hex("request", &key.request(&target))
        .hex("requestId", &key.request_id(&target))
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
