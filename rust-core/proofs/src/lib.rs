//! Zero-knowledge proof engines that name no scheme.
//!
//! [`vole`] and [`mpcith`] commit to many seeds with one [`seed_tree`], expand its [`leaves`], fold them along a
//! [`hypercube`], and open all but the leaves that a [`challenge`] hides. [`kkw`] shares the tree and the leaves.
//! [`zkbpp`] has the bytes of the Picnic standard, which has no tree.
//!
//! [`vole`] proves a [`constraints::Statement`], which is built from [`gadgets`]. Here it proves knowledge of a
//! SHAKE256 preimage:
//!
//! ```
//! use pqveil_primitives::{Level, fields::Gf128, transcript::Transcript};
//! use pqveil_proofs::constraints::{Constraints, Statement};
//! use pqveil_proofs::gadgets::{HashGadget, Shake256};
//! use pqveil_proofs::vole::{self, Tree};
//!
//! /// "I know 32 bytes with this digest." The verifier leaves `secret` empty.
//! fn preimage(digest: &[u8], secret: &[u8]) -> impl Statement<Gf128> {
//!     move |cs: &mut Constraints<Gf128>| {
//!         let secret = cs.witness(256, || secret);
//!         let output = Shake256::after(&[]).constrain(cs, "hash", &secret);
//!         cs.assert_equal("digest", output.slice(0..256), &cs.public(digest));
//!     }
//! }
//!
//! // The caller binds the statement and the tree.
//! let transcript = |digest: &[u8]| {
//!     let mut transcript = Transcript::new(Level::One, "preimage on a fast tree 1");
//!     transcript.append("digest", digest);
//!     transcript
//! };
//! let tree = Tree { repetitions: 15, depth: 8, opened_nodes: 108 };
//! let (secret, randomness) = ([1; 32], [2; 32]); // Both are random in real use.
//! let digest = &HashGadget::<Gf128>::digest(&Shake256::after(&[]), &secret)[..32];
//!
//! let proof = vole::prove(tree, transcript(digest), &preimage(digest, &secret), &randomness).unwrap();
//! assert!(vole::verify(tree, transcript(digest), &preimage(digest, &[]), &proof));
//! assert!(!vole::verify(tree, transcript(&[0; 32]), &preimage(&[0; 32], &[]), &proof));
//! ```

pub mod challenge;
pub mod constraints;
pub mod gadgets;
pub mod hypercube;
pub mod kkw;
pub mod leaves;
pub mod mpcith;
pub mod seed_tree;
pub mod vole;
pub mod zkbpp;

mod shape;
pub use shape::Shape;

/// The length of a proof's salt.
pub const SALT_BYTES: usize = 32;
/// The length of the seed that a tree grows from.
pub const ROOT_BYTES: usize = 32;
