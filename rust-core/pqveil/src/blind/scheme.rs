//! The blind schemes, by name.

use std::fmt;
use std::str::FromStr;

use pqveil_schemes::blind::Params;
use pqveil_schemes::blocks::format::Scheme as _;

use crate::{Error, Result};

macro_rules! schemes {
    ($($(#[$attribute:meta])* $variant:ident = $name:literal,)*) => {
        /// A blind scheme. Those on SHAKE256 and RainHash are slower, and need no one-more assumption.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Scheme {
            $($(#[$attribute])* $variant,)*
        }

        impl Scheme {
            /// Every scheme.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the npm package, and in a key's text.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

schemes! {
    /// The default: level 1, and the quickest with a small key.
    #[default]
    Mayo1Fast = "mayo1-fast",
    /// Level 1, between the other two in size and speed.
    Mayo1Balanced = "mayo1-balanced",
    /// Level 1, with shorter and slower tokens.
    Mayo1Short = "mayo1-short",
    /// Level 1, with the quickest tokens and a large key.
    UovFast = "uov-fast",
    /// Level 3, built for speed.
    Mayo3Fast = "mayo3-fast",
    /// Level 3, built for size.
    Mayo3Short = "mayo3-short",
    /// Level 5, built for speed.
    Mayo5Fast = "mayo5-fast",
    /// Level 5, built for size.
    Mayo5Short = "mayo5-short",
    /// Level 1 on SHAKE256, with metadata, built for speed.
    ShakeMayo1Fast = "shake-mayo1-fast",
    /// Level 1 on SHAKE256, with metadata, built for size.
    ShakeMayo1Short = "shake-mayo1-short",
    /// Level 3 on SHAKE256, with metadata, built for speed.
    ShakeMayo3Fast = "shake-mayo3-fast",
    /// Level 3 on SHAKE256, with metadata, built for size.
    ShakeMayo3Short = "shake-mayo3-short",
    /// Level 5 on SHAKE256, with metadata, built for speed.
    ShakeMayo5Fast = "shake-mayo5-fast",
    /// Level 5 on SHAKE256, with metadata, built for size.
    ShakeMayo5Short = "shake-mayo5-short",
    /// Level 1 on RainHash, built for speed.
    RainMayo1Fast = "rain-mayo1-fast",
    /// Level 1 on RainHash, built for size.
    RainMayo1Short = "rain-mayo1-short",
}

impl Scheme {
    pub(super) fn of(params: &Params) -> Self {
        *Self::ALL.iter().find(|scheme| scheme.name() == params.name()).expect("a variant for each scheme")
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(Self::of(Params::named(name)?))
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
