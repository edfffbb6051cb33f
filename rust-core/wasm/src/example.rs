use pqveil_export::export;
use pqveil_schemes::{Code, Error, Result};

/// In TypeScript, `wasm.call((exports) => exports.half(42))` is a `number`, or throws a `PqveilError`.
#[export]
fn half(value: u32) -> Result<u32> {
    if value % 2 == 1 {
        return Err(Error::new(Code::InvalidArgument, "The value must be even."));
    }
    Ok(value / 2)
}

#[test]
fn a_result_and_an_error_are_both_frames() {
    // The tag of a number, and then the number.
    assert_eq!(half(42), [2, 21, 0, 0, 0]);
    assert!(half(7).ends_with(b"The value must be even.\0\0\0\0\0"));
}
