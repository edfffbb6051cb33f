//! The schemes. They share one trapdoor, and differ in their trees and in what a key issues.

use pqveil_proofs::vole::Tree;

use crate::blocks::format::Scheme;
use crate::blocks::trapdoor::{self, UOV, keystream};

/// The issuer's map. No standard fixes its bytes, so it is expanded with the stream that is faster in WebAssembly.
pub(super) static MAP: trapdoor::Params = trapdoor::Params { keystream: keystream::turboshake, ..UOV };

/// The length of a target.
pub(super) const TARGET_BYTES: usize = UOV.target_bytes();

const FAST: Tree = Tree { repetitions: 15, depth: 8, opened_nodes: 108 };

/// One scheme.
#[derive(Debug)]
pub struct Params {
    id: u8,
    name: &'static str,
    /// Whether its keys issue balances, which are spent and never shown.
    pub is_balance: bool,
    pub(super) tree: Tree,
}

impl Scheme for Params {
    const ALL: &'static [&'static Self] = &[
        &Self { id: 120, name: "uov-fast", is_balance: false, tree: FAST },
        &Self {
            id: 121,
            name: "uov-balanced",
            is_balance: false,
            tree: Tree { repetitions: 12, depth: 10, opened_nodes: 112 },
        },
        &Self { id: 122, name: "balance-fast", is_balance: true, tree: FAST },
    ];

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }

    /// `pqveil/blind` has a `uov-fast` too.
    fn text_suffix(&self, _body: &[u8]) -> &'static str {
        if self.is_balance { "" } else { "-credential" }
    }
}
