//! The engines on statements of their own. The schemes' tests compare them with the plain reference.

mod constraints;
mod gadgets;
mod hypercube;
mod integers;
mod keyed_hash;
mod seed_tree;
mod views;
mod vole;
