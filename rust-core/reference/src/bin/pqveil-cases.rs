//! Prints what the reference computes, as JSON lines, for the tests of the shipped WebAssembly.

use std::process::ExitCode;

use pqveil_reference::CASES;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, print)) = CASES.iter().find(|(name, _)| arguments == [*name]) else {
        let names: Vec<&str> = CASES.iter().map(|(name, _)| *name).collect();
        eprintln!("Usage: pqveil-cases <{}>", names.join(" | "));
        return ExitCode::FAILURE;
    };
    print();
    ExitCode::SUCCESS
}
