//! The schemes against the plain reference, outside vectors and cheating parties.

mod mayo;
