//! The engines on relations of their own. The schemes' tests compare them with the plain reference.

mod gadgets;
mod hypercube;
mod seed_tree;
mod vole;
