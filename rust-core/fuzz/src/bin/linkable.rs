//! Linkable rings: keys, rings, ring files, tags and both kinds of signature.
#![no_main]

use std::iter::once;

use pqveil_fuzz::checksums::mend_text;
use pqveil_fuzz::{CONTEXT, Parser, SEED, accepted, keys, shared};
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme, to_text};
use pqveil_schemes::blocks::message::{MESSAGE_DIGEST_BYTES, Signed};
use pqveil_schemes::linkable::{
    self, Collector, KeyScheme, Link, MEMBER_BYTES, MemberKey, PREFIX_BYTES, Profile, Ring, RingReader,
    read_public_key,
};

pqveil_fuzz::target!(parsers);

const SIGNED: Signed = Signed { message_digest: &[1; MESSAGE_DIGEST_BYTES], context: CONTEXT };
const SCOPE: &[u8] = b"scope";

fn parsers() -> Vec<Parser> {
    let secret_keys = [1, 2, 3].map(|byte| MemberKey::encode(&[byte; 32]).to_vec());
    let public_keys =
        secret_keys.each_ref().map(|bytes| MemberKey::from_bytes(bytes).unwrap().public_key().to_vec());
    let members = from_keys(&public_keys.concat()).unwrap();
    let file = format!("# Members\r\n{}", file_of(&members));

    let mut parsers = signatures(&MemberKey::from_bytes(&secret_keys[0]).unwrap(), &members);
    parsers.extend([
        Parser::new("list of members", [public_keys.concat()], |keys| {
            assert!(read_ring(&accepted(from_keys(keys))?).is_ok());
            Some(())
        }),
        Parser::new("ring", [members], |bytes| {
            let ring = accepted(read_ring(bytes))?;
            let keys: Vec<_> = keys_of(bytes).collect();
            assert!(keys.iter().all(|key| ring.has(read_public_key(key).unwrap())));
            assert_eq!(from_keys(&keys.concat()).unwrap(), bytes);
            Some(())
        }),
        Parser::new("ring file", [file], |file| {
            let file = String::from_utf8_lossy(file);
            let whole = accepted(from_pieces([&*file]));
            // Where a file is cut must not matter, after the four characters that tell UTF-16.
            let (start, rest) = file.split_at(file.char_indices().nth(4).map_or(file.len(), |(at, _)| at));
            assert_eq!(accepted(from_pieces(once(start).chain(rest.split_inclusive(|_| true)))), whole);
            assert_eq!(from_pieces([&*file_of(whole.as_ref()?)]).ok(), whole);
            Some(())
        })
        .mended(mend_text),
    ]);
    parsers.extend(keys::secret::<KeyScheme>(Kind::SigningKey, &secret_keys, |bytes| {
        assert!(read_public_key(&accepted(MemberKey::from_bytes(bytes))?.public_key()).is_ok());
        Some(())
    }));
    parsers.extend(keys::public::<KeyScheme>(Kind::VerifyingKey, &public_keys, |bytes| {
        let member = accepted(read_public_key(bytes))?;
        assert!(read_ring(&from_keys(bytes).unwrap()).unwrap().has(member));
        Some(())
    }));
    parsers
}

fn signatures(key: &MemberKey, members: &[u8]) -> Vec<Parser> {
    let ring = shared(read_ring(members).unwrap());
    let sign = |scope| linkable::sign(key, ring, Profile::ALL[0], scope, SIGNED, SEED).unwrap();
    let verify = move |tag: Option<&[u8]>, signature: &[u8]| {
        linkable::verify(ring, Profile::ALL, tag.map(|tag| Link { scope: SCOPE, tag }), SIGNED, signature)
    };
    let (signature, tag) = (shared(sign(Some(SCOPE))), shared(key.tag(SCOPE)));
    vec![
        Parser::only("linkable signature", signature, move |bytes| verify(Some(tag), bytes)),
        Parser::only("tag", tag, move |bytes| verify(Some(bytes), signature)),
        Parser::only("unlinkable signature", &sign(None), move |bytes| verify(None, bytes)),
    ]
}

fn read_ring(bytes: &[u8]) -> Result<Ring> {
    let mut reader = RingReader::new(bytes, bytes.len())?;
    bytes[PREFIX_BYTES..].chunks(64 * MEMBER_BYTES).try_for_each(|piece| reader.extend(piece))?;
    Ok(reader.finish())
}

fn encode(mut collector: Collector) -> Result<Vec<u8>> {
    let mut bytes = collector.finish()?;
    bytes.extend(collector.members().flatten());
    Ok(bytes)
}

/// The ring of public keys that follow one another.
fn from_keys(keys: &[u8]) -> Result<Vec<u8>> {
    let mut collector = Collector::new(false, 0);
    collector.add_keys(keys)?;
    encode(collector)
}

/// The ring of a file that arrives in these pieces.
fn from_pieces<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Result<Vec<u8>> {
    let mut collector = Collector::new(true, 0);
    pieces.into_iter().try_for_each(|piece| collector.add_text(piece))?;
    encode(collector)
}

fn keys_of(ring: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let header = KeyScheme.header(Kind::VerifyingKey);
    ring[PREFIX_BYTES..].chunks(MEMBER_BYTES).map(move |member| [&header[..], member].concat())
}

fn file_of(ring: &[u8]) -> String {
    let lines = keys_of(ring).map(|key| to_text::<KeyScheme>(Kind::VerifyingKey, &key).unwrap().to_vec());
    String::from_utf8(lines.collect::<Vec<_>>().join(&b'\n')).unwrap()
}
