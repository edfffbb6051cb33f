//! Which blind schemes' code a module holds. TypeScript gives a key only to the module of its scheme.

use pqveil_primitives::Level::{Five, One, Three};
use pqveil_primitives::fields::{Gf128, Gf192, Gf256};
use pqveil_schemes::blind::{Conservative, Construction, OneMore, Params, Protocol, RainHashes, ShakeHashes};

pub fn protocol(params: &Params) -> &'static dyn Protocol {
    match (params.construction, params.level()) {
        (Construction::OneMore, One) if cfg!(feature = "blind") => &OneMore::<Gf128>::PROTOCOL,
        (Construction::OneMore, Three) if cfg!(feature = "blind-high") => &OneMore::<Gf192>::PROTOCOL,
        (Construction::OneMore, Five) if cfg!(feature = "blind-high") => &OneMore::<Gf256>::PROTOCOL,
        (Construction::Shake, One) if cfg!(feature = "blind-shake") => {
            &Conservative::<Gf128, ShakeHashes>::PROTOCOL
        }
        (Construction::Shake, Three) if cfg!(feature = "blind-shake") => {
            &Conservative::<Gf192, ShakeHashes>::PROTOCOL
        }
        (Construction::Shake, Five) if cfg!(feature = "blind-shake") => {
            &Conservative::<Gf256, ShakeHashes>::PROTOCOL
        }
        (Construction::Rain, _) if cfg!(feature = "blind-rain") => {
            &Conservative::<Gf128, RainHashes>::PROTOCOL
        }
        _ => unreachable!("a scheme of another module"),
    }
}
