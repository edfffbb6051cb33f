//! Runs one case with its secrets marked undefined, so that memcheck reports each branch or address that depends on one.
//!
//! Without an argument it lists the cases. Each case checks that its results are right, and that they were still marked
//! when they were published: one whose secrets never reached them would pass without testing anything.
//!
//! `npm run test:valgrind` builds this program, lists the cases, and runs each under Valgrind. Name one to run it alone:
//!
//! ```sh
//! npm run test:valgrind -- sign/fast
//! ```

mod blind;
mod credential;
mod kkw;
mod linkable;
mod marks;
mod mpc;
mod oprf;
mod parties;
mod planted;
mod proofs;
mod signatures;
mod threshold;

use pqveil_primitives::secret::ON_DECLASSIFY;

/// A subject, the function that runs it, and the arguments to run it with.
type Cases = (&'static str, fn(&str), &'static [&'static str]);

/// The parameter sets that are left out differ from these only in their numbers.
const CASES: &[Cases] = &[
    ("planted", planted::run, &["branch", "index"]),
    (
        "blind",
        blind::run,
        &[
            "mayo1-fast",
            "uov-fast",
            "mayo3-fast",
            "mayo5-fast",
            "shake-mayo1-fast",
            "shake-mayo3-fast",
            "shake-mayo5-fast",
            "rain-mayo1-fast",
        ],
    ),
    ("blind-tracing", blind::tracing, &["mayo1-fast"]),
    ("credential", credential::run, &["narrow", "wide"]),
    ("credential-balance", credential::balance, &["balance-fast"]),
    ("sign", signatures::plain, &["fast"]),
    ("ring", signatures::ring, &["fast"]),
    ("linkable", linkable::run, &["tagged", "unlinkable"]),
    ("mayo", signatures::mayo, &["mayo1", "mayo2", "mayo3", "mayo5"]),
    ("picnic", signatures::picnic, &["picnic-l1-fs", "picnic-l3-ur", "picnic-l5-fs"]),
    ("kkw", kkw::run, &["kkw1-fast", "kkw5-fast"]),
    ("preimage", proofs::preimage, &["shake256", "rainhash"]),
    ("circuit", proofs::circuit, &["vole", "zkbpp", "unruh"]),
    ("oprf-query", oprf::query, &["aes", "am"]),
    ("oprf-session", oprf::session, &["aes", "am", "am-trusted-client"]),
    ("oprf-verifiable", oprf::verifiable_session, &["gold"]),
    ("threshold", threshold::run, &["sign", "export", "change"]),
    ("oprf-silent", oprf::silent, &["am-trusted-client"]),
    ("mpc", mpc::run, &["f2f3", "f3f2", "garbled", "circulant", "circulant-oprf1", "circulant-oprf2"]),
];

fn main() {
    let Some(case) = std::env::args().nth(1) else {
        for (subject, _, arguments) in CASES {
            arguments.iter().for_each(|argument| println!("{subject}/{argument}"));
        }
        return;
    };
    ON_DECLASSIFY.set(marks::define).expect("the only hook");
    let (subject, argument) = case.split_once('/').expect("a listed case");
    let (_, run, _) = CASES.iter().find(|(name, ..)| *name == subject).expect("a listed case");
    run(argument);
}
