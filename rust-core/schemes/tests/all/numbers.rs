//! A module that is given another family's key says where it belongs.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::{blind, credential, kkw, mayo, mpc, oprf, picnic, preimage, signature};

fn check<Own: Scheme, Other: Scheme>(subpath: &str) {
    for scheme in Own::ALL {
        let header = [1, Kind::SigningKey as u8, scheme.id()];
        let error = Other::read_header(Kind::SigningKey, &header).err().expect("a refusal");
        assert!(error.message.contains(subpath), "{}: {}", scheme.name(), error.message);
    }
}

#[test]
fn every_schemes_number_leads_to_its_subpath() {
    check::<mayo::Set, kkw::Set>("pqveil/mayo");
    check::<blind::Params, mayo::Set>("pqveil/blind");
    check::<credential::Params, mayo::Set>("pqveil/credential");
    check::<credential::HolderScheme, mayo::Set>("pqveil/credential");
    check::<kkw::Set, mayo::Set>("pqveil/kkw");
    check::<mpc::Protocol, mayo::Set>("pqveil/mpc");
    check::<oprf::Mode, mayo::Set>("pqveil/oprf");
    check::<picnic::Set, mayo::Set>("pqveil/picnic");
    check::<preimage::Profile, mayo::Set>("pqveil/proof");
    check::<signature::KeyScheme, mayo::Set>("pqveil/sign");
    check::<signature::Profile, mayo::Set>("pqveil/sign");
}
