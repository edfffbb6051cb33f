//! Unrolling that does not depend on the optimiser's level.

/// An array with `$value` for each index, which is a constant in it. A build for size would keep a loop, and with it
/// the array in memory.
#[macro_export]
macro_rules! unrolled {
    ($index:ident in [$($each:literal)*] => $value:expr) => {
        [$({
            const $index: usize = $each;
            $value
        }),*]
    };
}
