//! The crate against what the npm package stored in tests/compat. One binary, since each costs a link.

mod blind;
mod credential;
mod fixture;
mod privacy_pass;

/// The code of a call that must fail.
#[track_caller]
fn code<T: std::fmt::Debug>(result: pqveil::Result<T>) -> &'static str {
    result.expect_err("a refusal").code()
}
