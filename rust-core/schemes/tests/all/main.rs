//! The schemes against the plain reference, outside vectors and cheating parties.

mod blind_forgeries;
mod blind_holder;
mod blind_issuer;
mod blind_levels;
mod blind_reference;
mod blind_support;
mod blind_trapdoors;
mod circuit;
mod conservative;
mod credential;
mod mayo;
mod numbers;
mod oprf_cheating_client;
mod oprf_cheating_server;
mod oprf_reference;
mod oprf_support;
mod ot_base;
mod ot_extension;
mod ot_support;
mod picnic;
mod preimage;
mod sign_forgeries;
mod sign_hedging;
mod sign_reference;
mod sign_support;
mod threshold_sum;
