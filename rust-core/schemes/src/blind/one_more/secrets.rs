//! What a credential's seed gives: its tree, its holder key, and a lock for work that is kept until later.

use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_primitives::symmetric::PairHasher;
use pqveil_primitives::transcript::Transcript;

use super::statement;
use crate::blind::{HolderState, IssuerPublicKey, TokenKind};

/// One credential's source of secrets. It depends on neither the preimage nor a context.
pub struct Secrets<'a> {
    pub key: &'a IssuerPublicKey,
    pub kind: TokenKind,
    pub message: &'a [u8],
    source: Transcript,
}

impl<'a> Secrets<'a> {
    pub fn new(key: &'a IssuerPublicKey, kind: TokenKind, seed: &[u8], message: &'a [u8]) -> Self {
        let mut source = statement::of_kind(key, "pqveil/1/blind/holder", kind);
        source.append("seed", seed).append("message", message);
        Self { key, kind, message, source }
    }

    pub fn of(key: &'a IssuerPublicKey, state: &'a HolderState) -> Self {
        Self::new(key, key.token_kind(state.purpose), &state.seed, &state.message)
    }

    #[inline(never)]
    pub fn derive(&self, label: &'static str, length: usize) -> Secret<u8> {
        self.source.output(label).secret(length)
    }

    /// A tag on `content`, and `content` encrypted with that tag as the nonce. Without the seed they say nothing.
    pub fn lock(&self, label: &'static str, content: &[u8]) -> Vec<u8> {
        let tag = self.tag(label, content);
        [&tag[..], &self.mask(&tag, content)].concat()
    }

    /// The content, only if this credential locked exactly these bytes under this `label`.
    pub fn unlock(&self, label: &'static str, locked: &[u8]) -> Option<Secret<u8>> {
        let (tag, masked) = locked.split_at_checked(self.key.params().level().digest_bytes())?;
        let content = self.mask(tag, masked);
        equal(tag, &self.tag(label, &content)).then_some(content)
    }

    #[inline(never)]
    fn tag(&self, label: &'static str, content: &[u8]) -> Vec<u8> {
        self.source.fork().append(label, content).digest("tag")
    }

    #[inline(never)]
    fn mask(&self, tag: &[u8], bytes: &[u8]) -> Secret<u8> {
        // A draft is long, and two streams side by side take the time of one.
        let key = self.source.fork().append("tag", tag).output("mask").secret(tag.len());
        let mut hasher = PairHasher::new(self.source.level(), b"lockmask", &key, 0);
        let (vectors, tail) = bytes.as_chunks::<16>();
        let mut stream = hasher.room(vectors.len() + 1);
        hasher.hash_into([0, 1], |_| V128::ZERO, &mut stream);
        stream.iter_mut().zip(vectors).for_each(|(mask, vector)| *mask ^= V128::load(vector));
        xor_into(V128::as_bytes_mut(&mut stream[vectors.len()..]), tail);
        Secret::copy_of(&V128::as_bytes(&stream)[..bytes.len()])
    }
}
