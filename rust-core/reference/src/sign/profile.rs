//! The trees that signatures use.

use super::LAMBDA;
use crate::seed_tree::Shape;

/// One trade of size against time.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// Its number in a header.
    pub id: u8,
    /// Its name in the API.
    pub name: &'static str,
    /// The tree.
    pub shape: Shape,
}

/// The quickest signatures.
pub const FAST: Profile =
    Profile { id: 33, name: "fast", shape: Shape { lambda: LAMBDA, tau: 16, depth: 8, w: 8, t_open: 116 } };
/// Between the two others in size and in time.
pub const BALANCED: Profile = Profile {
    id: 34,
    name: "balanced",
    shape: Shape { lambda: LAMBDA, tau: 12, depth: 11, w: 7, t_open: 120 },
};
/// The smallest signatures.
pub const SHORT: Profile =
    Profile { id: 35, name: "short", shape: Shape { lambda: LAMBDA, tau: 9, depth: 15, w: 8, t_open: 124 } };

/// All of them.
pub const PROFILES: [Profile; 3] = [FAST, BALANCED, SHORT];
