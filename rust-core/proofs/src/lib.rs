//! Zero-knowledge proof engines that name no scheme.
//!
//! [`vole`] and [`mpcith`] commit to many seeds with one [`seed_tree`], expand its [`leaves`], fold them along a
//! [`hypercube`], and open all but the leaves that a [`challenge`] hides. [`kkw`] shares the tree and the leaves.
//! [`zkbpp`] has the bytes of the Picnic standard, which has no tree.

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
