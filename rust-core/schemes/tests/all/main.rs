//! The schemes against the plain reference, outside vectors and cheating parties.

mod blind_forgeries;
mod blind_holder;
mod blind_issuer;
mod blind_reference;
mod blind_support;
mod mayo;
mod sign_forgeries;
mod sign_hedging;
mod sign_reference;
mod sign_support;
