use pqveil::credential::*;
use pqveil::{Error, Result};

use crate::code;
use crate::fixture::Fixture;

// These four are those of tests/credential/support.
const CONTEXT: &[u8] = b"a stored context";

fn schema() -> Schema {
    Schema::new()
        .with("born", Type::Date)
        .with("student", Type::Boolean)
        .with("country", Type::choices(["DE", "FR", "IT"]))
        .with("points", Type::Integer { bits: 16 })
        .with("account", Type::Integer { bits: 64 })
        .with("city", Type::String { bytes: 12 })
        .with("tier", Type::Integer { bits: 4 })
}

fn attributes() -> Result<Attributes> {
    Ok(Attributes::new()
        .with("born", Date::new(2000, 2, 29)?)
        .with("student", true)
        .with("country", "FR")
        .with("points", 300u16)
        .with("account", (1u64 << 63) + 5)
        .with("city", "Besançon")
        .with("tier", 3u8))
}

fn policy() -> Result<Policy> {
    Ok(Policy::new()
        .at_least("points", 100u8)
        .one_of("country", ["FR", "DE", "FR"])
        .rate_limit("forum.example", "2026-12-30", 1000)
        .equals("student", true)
        .at_most("born", "2008-12-30".parse::<Date>()?)
        .disclose("tier"))
}

fn open() -> Result<(Fixture, IssuerKey)> {
    let stored = Fixture::read("v2/credential-uov-fast");
    let issuer = IssuerKey::from_text(stored.text("secretKey"))?;
    Ok((stored, issuer))
}

#[test]
fn issuance_gives_the_stored_credential() -> Result<()> {
    fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(IssuerKey, HolderSecret, PendingCredential, Credential, Policy, Showing)>();

    let (stored, issuer) = open()?;
    assert_eq!(
        (&*issuer.to_text(), &*issuer.to_bytes()),
        (stored.text("secretKey"), &stored.bytes("secretKey")[..])
    );
    let key = IssuerPublicKey::from_text(&issuer.public_key().to_text())?;
    assert_eq!((key.id(), key.name(), key.schema()), (&stored.digest("keyId"), "id.example", schema()));
    let fresh = IssuerKey::generate(Scheme::UovBalanced, "id.example", &schema())?;
    assert_eq!(fresh.public_key().schema(), schema());

    let mut secret = HolderSecret::from_text(stored.text("newSecret"))?;
    let pending = key.request(&mut secret, &attributes()?, CONTEXT)?;
    assert_eq!(&*secret.to_text(), stored.text("secret"));
    let (request, id) = (pending.request(), stored.digest("holderId"));
    assert_eq!(key.holder_id(request)?, id);
    assert_eq!(
        code(issuer.issue(request, &attributes()?.with("tier", 4u8), &id, CONTEXT)),
        "invalid-request"
    );
    assert_eq!(code(issuer.issue(request, &attributes()?, &[0; 32], CONTEXT)), "invalid-request");
    let response = issuer.issue(request, &attributes()?, &id, CONTEXT)?;
    let pending = PendingCredential::from_bytes(&key, &stored.bytes("pending"))?;
    assert_eq!(code(pending.finalize(&response[..9])), "truncated");
    assert_eq!(*pending.finalize(&response)?.to_bytes(), stored.bytes("credential"));

    let balances = Fixture::read("v2/credential-balance-fast");
    assert_eq!(code(IssuerKey::from_text(balances.text("secretKey"))), "wrong-scheme");
    Ok(())
}

#[test]
fn the_stored_showing_verifies_only_as_it_is() -> Result<()> {
    let (stored, issuer) = open()?;
    let (key, policy, tier) =
        (issuer.public_key(), policy()?, |tier: u8| Attributes::new().with("tier", tier));
    let showing =
        Showing { token: stored.bytes("token"), disclosed: tier(3), tag: Some(stored.digest("rateTag")) };
    key.verify(&showing, &policy, CONTEXT)?;
    assert_eq!(key.verify(&showing, &policy, b""), Err(Error::InvalidToken));
    for disclosed in [tier(4), tier(16), tier(3).with("points", 1u8), Attributes::new()] {
        assert_eq!(
            key.verify(&Showing { disclosed, ..showing.clone() }, &policy, CONTEXT),
            Err(Error::InvalidToken)
        );
    }
    assert_eq!(key.verify(&Showing { tag: None, ..showing }, &policy, CONTEXT), Err(Error::InvalidToken));
    Ok(())
}

#[test]
fn the_stored_credential_keeps_its_attributes_and_tags() -> Result<()> {
    let (stored, issuer) = open()?;
    let credential = Credential::from_bytes(issuer.public_key(), &stored.bytes("credential"))?;
    assert_eq!(credential.attributes(), &attributes()?);
    assert!(!format!("{credential:?}").contains("Besan"));
    assert_eq!(credential.show_with_counter(&policy()?, 258, b"")?.tag, Some(stored.digest("rateTag")));
    let pseudonym = Policy::new().pseudonym("forum.example");
    assert_eq!(credential.show(&pseudonym, b"")?.tag, Some(stored.digest("pseudonym")));

    assert_eq!(code(credential.show(&policy()?, b"")), "invalid-argument");
    assert_eq!(code(credential.show_with_counter(&pseudonym, 0, b"")), "invalid-argument");
    assert_eq!(code(credential.show_with_counter(&policy()?, 1000, b"")), "unsatisfied");
    let unmet = credential.show(&Policy::new().at_most("points", 299u16), b"").expect_err("no proof");
    assert_eq!((unmet.code(), unmet.to_string().contains("\"points\"")), ("unsatisfied", true));
    Ok(())
}

#[test]
fn mistakes_name_their_cause() -> Result<()> {
    let (_, issuer) = open()?;
    let key = issuer.public_key();
    let names = |error: Option<Error>, cause: &str| {
        let error = error.expect(cause);
        assert!(error != Error::InvalidToken && error.to_string().contains(cause), "{error}");
    };
    let showing = Showing { token: Vec::new(), disclosed: Attributes::new(), tag: None };
    for (policy, cause) in [
        (Policy::new().disclose("age"), "\"age\" is not in"),
        (Policy::new().at_least("age", 1u8), "\"age\" is not in"),
        (Policy::new().at_least("points", 1u8).at_least("points", 2u8), "twice"),
        (Policy::new().at_least("country", "FR"), "no bounds"),
        (Policy::new().one_of("tier", [0u8; 0]), "empty set"),
        (Policy::new().one_of("points", 0..1025u16), "1,024"),
        (Policy::new().equals("tier", 16u8), "below 2^4"),
        (Policy::new().pseudonym("a").rate_limit("a", "b", 1), "Drop the others"),
        (Policy::new().pseudonym(""), "A scope"),
        (Policy::new().rate_limit("a", "b", 0), "65,536"),
    ] {
        names(key.verify(&showing, &policy, b"").err(), cause);
    }
    for (attributes, cause) in [
        (Attributes::new(), "\"born\" is missing"),
        (attributes()?.with("age", 1u8), "\"age\" is not in"),
        (attributes()?.with("born", "2000-02-29"), "a Date"),
        (attributes()?.with("country", "ES"), "its choices"),
        (attributes()?.with("city", "thirteen byte"), "12 bytes"),
        (attributes()?.with("city", "a\0"), "no NUL"),
    ] {
        names(key.request(&mut HolderSecret::generate()?, &attributes, b"").err(), cause);
    }
    for (name, kind, cause) in [
        ("born", Type::Date, "twice"),
        ("", Type::Date, "name"),
        ("more", Type::Integer { bits: 0 }, "128 bits"),
        ("more", Type::choices(["a", "a"]), "only once"),
        ("more", Type::String { bytes: 103 }, "without \"more\""),
    ] {
        names(IssuerKey::generate(Scheme::default(), "id.example", &schema().with(name, kind)).err(), cause);
    }
    Ok(())
}

#[test]
fn dates_are_real_days() -> Result<()> {
    for (year, length) in [(1, 365), (1900, 365), (2000, 366), (2023, 365), (2024, 366), (9999, 365)] {
        let all = (0..=13).flat_map(|month| (0..=32).map(move |day| Date::new(year, month, day)));
        let days: Vec<_> = all.flatten().collect();
        assert!(days.len() == length && days.is_sorted_by(|a, b| a < b), "{year}");
    }
    assert_eq!("0001-01-01".parse::<Date>()?.parts(), (1, 1, 1));
    for text in
        ["0000-12-31", "10000-01-01", "2023-02-29", "2023-1-1", "2023/01/01", "+023-01-01", "ééééé", ""]
    {
        assert_eq!(code(text.parse::<Date>()), "invalid-argument");
    }
    Ok(())
}
