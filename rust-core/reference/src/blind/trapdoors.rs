//! The maps that issuers invert.

use crate::mayo::{MAYO1, MAYO3, MAYO5, Params};

/// A trapdoor in format 1, then in format 2.
pub type Trapdoors = [Params; 2];

const EXPONENTS_9: &[&[u8]] = &[
    &[14, 9, 42, 32, 36, 25, 12, 41, 23],
    &[9, 15, 16, 20, 2, 34, 27, 21, 17],
    &[42, 16, 11, 37, 10, 3, 18, 0, 44],
    &[32, 20, 37, 29, 22, 40, 1, 33, 19],
    &[36, 2, 10, 22, 35, 43, 38, 39, 6],
    &[25, 34, 3, 40, 43, 24, 13, 30, 28],
    &[12, 27, 18, 1, 38, 13, 31, 26, 7],
    &[41, 21, 0, 33, 39, 30, 26, 4, 5],
    &[23, 17, 44, 19, 6, 28, 7, 5, 8],
];

pub const LEVEL_1: Trapdoors = [
    MAYO1,
    Params { n: 98, m: 88, o: 10, k: 9, f_tail: [1, 0, 2, 12], exponents: Some(EXPONENTS_9), ..MAYO1 },
];

pub const LEVEL_3: Trapdoors = [
    MAYO3,
    Params { n: 135, m: 122, o: 13, k: 10, f_tail: [1, 0, 1, 2], exponents: MAYO1.exponents, ..MAYO3 },
];

pub const LEVEL_5: Trapdoors = [
    MAYO5,
    Params { n: 172, m: 156, o: 15, k: 11, f_tail: [1, 1, 9, 5], exponents: MAYO3.exponents, ..MAYO5 },
];

pub const UOV: Trapdoors =
    [Params { n: 170, m: 68, o: 68, ..OIL_AND_VINEGAR }, Params { n: 180, m: 72, o: 72, ..OIL_AND_VINEGAR }];

/// Oil and vinegar is MAYO with one vector.
const OIL_AND_VINEGAR: Params = Params { k: 1, salt_bytes: 32, f_tail: [0; 4], exponents: None, ..MAYO1 };
