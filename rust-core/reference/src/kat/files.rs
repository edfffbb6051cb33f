//! Reading vector files, which live outside the repository.

use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::path::Path;

/// The text of a file under `PQVEIL_VECTORS`, by default `../shared/vectors`. A relative folder starts
/// from the repository's root.
///
/// An absent file gives `None` and a warning; one that is present but unreadable panics. WebAssembly has
/// no files, so there the answer is always `None`.
pub fn read_vectors(relative_path: &str) -> Option<String> {
    if cfg!(target_arch = "wasm32") {
        return None;
    }
    let folder = std::env::var_os("PQVEIL_VECTORS").unwrap_or_else(|| "../shared/vectors".into());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(relative_path);
    match std::fs::read_to_string(&path) {
        Ok(text) => Some(text),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let warning =
                format!("\n*** VECTORS NOT CHECKED: {} is absent. Set PQVEIL_VECTORS. ***\n", path.display());
            // The test harness captures `eprintln!` and hides it when a test passes; this gets through.
            std::io::stderr().write_all(warning.as_bytes()).expect("stderr is writable");
            None
        }
        Err(error) => panic!("cannot read {}: {error}", path.display()),
    }
}

/// The entries of a `.rsp` file: each run of `name = value` lines up to a blank line. Comments are skipped.
pub fn parse(text: &str) -> Vec<HashMap<String, String>> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.starts_with('#')).collect();
    let field =
        |line: &&str| line.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into()));
    lines
        .split(|line| line.is_empty())
        .map(|run| run.iter().filter_map(field).collect::<HashMap<_, _>>())
        .filter(|entry| !entry.is_empty())
        .collect()
}
