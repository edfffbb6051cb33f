//! A parser under test, and the target that shares out the inputs among several.

use std::path::Path;
use std::{env, fs};

use pqveil_schemes::{Code, Result};

type Read = dyn Fn(&[u8]) -> Option<()>;

/// A reader of outside bytes, with honest inputs for the fuzzer to start from.
pub struct Parser {
    name: String,
    honest: Vec<Vec<u8>>,
    read: Box<Read>,
}

impl Parser {
    /// `read` gives `None` for what it refuses, and asserts what must hold of the rest.
    pub fn new(
        name: impl Into<String>,
        honest: impl IntoIterator<Item = impl AsRef<[u8]>>,
        read: impl Fn(&[u8]) -> Option<()> + 'static,
    ) -> Self {
        let honest = honest.into_iter().map(|bytes| bytes.as_ref().to_vec()).collect();
        Self { name: name.into(), honest, read: Box::new(read) }
    }

    /// A verifier, which must refuse all but the `honest` bytes: any others are a forgery or a second spelling.
    pub fn only(name: impl Into<String>, honest: &[u8], verify: impl Fn(&[u8]) -> bool + 'static) -> Self {
        let (name, expected) = (name.into(), honest.to_vec());
        Self::new(name.clone(), [honest], move |bytes| {
            verify(bytes).then(|| assert!(bytes == expected, "An altered {name} was accepted."))
        })
    }

    /// Also reads each input as `mend` rewrites it, so that the damage reaches the code behind a checksum.
    pub fn mended(self, mend: impl Fn(&[u8]) -> Vec<u8> + 'static) -> Self {
        let Self { name, honest, read } = self;
        assert!(honest.iter().all(|bytes| mend(bytes) == *bytes), "The checksum of a {name} has changed.");
        Self::new(name, honest, move |bytes| read(bytes).or_else(|| read(&mend(bytes))))
    }
}

/// The value, unless the input was refused. Bad input must never look like a fault of the machine or the module.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| {
            assert!(!matches!(error.code, Code::FaultDetected | Code::Internal), "{error:?}")
        })
        .ok()
}

/// The parsers of one program.
pub struct Target(Vec<Parser>);

impl Target {
    /// Checks that every honest input is accepted, since a parser that refused them all would test little.
    pub fn new(parsers: Vec<Parser>) -> Self {
        assert!(parsers.len() <= 256, "One byte picks the parser. Split this target.");
        for Parser { name, honest, read } in &parsers {
            assert!(!honest.is_empty(), "There is no honest {name}.");
            assert!(honest.iter().all(|bytes| read(bytes).is_some()), "An honest {name} was refused.");
        }
        Self(parsers)
    }

    /// Writes the honest inputs to the folder `PQVEIL_FUZZ_CORPUS`, if it is set, before libFuzzer reads that.
    pub fn seed_corpus(&self) {
        let Some(folder) = env::var_os("PQVEIL_FUZZ_CORPUS") else { return };
        for (choice, parser) in (0..=u8::MAX).zip(&self.0) {
            for (number, bytes) in parser.honest.iter().enumerate() {
                let file = Path::new(&folder).join(format!("honest-{choice}-{number}"));
                fs::write(file, [&[choice], &bytes[..]].concat()).expect("a writable corpus");
            }
        }
    }

    /// Gives an input to the parser that its first byte picks.
    pub fn run(&self, input: &[u8]) {
        if let Some((&choice, bytes)) = input.split_first() {
            (self.0[usize::from(choice) % self.0.len()].read)(bytes);
        }
    }
}
