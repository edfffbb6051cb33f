//! Cargo needs a target. Set-up builds only the programs of the dependency.
