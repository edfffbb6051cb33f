//! Signers that have the key, and make what only a lax verifier takes.

use super::equation::Equation;
use super::symmetric::shake256;
use super::{Params, Trapdoor};
use crate::gf16::pack;

/// A signature that is valid, then others that each fail one check and pass the rest, with their names.
pub fn near_misses(params: &Params, secret_seed: &[u8], message: &[u8]) -> (Vec<u8>, Vec<(String, Vec<u8>)>) {
    let trapdoor = Trapdoor::new(params, secret_seed);
    let digest = shake256(&[message], params.digest_bytes);
    let solve = |equation: &Equation, salt: &[u8]| {
        let (s, _) = trapdoor.solve(equation, |counter, length| shake256(&[&[counter]], length));
        [&pack(&s), salt].concat()
    };
    let sign = |salt_bytes: usize, wrong_element: Option<usize>| {
        let salt = vec![7; salt_bytes];
        let mut equation = Equation::derive(params, &digest, &salt);
        if let Some(element) = wrong_element {
            equation.target[element] ^= 1;
        }
        solve(&equation, &salt)
    };
    let length = params.salt_bytes;
    let equations =
        [0, params.m - 1].map(|i| (format!("every equation but number {i}"), sign(length, Some(i))));
    let salts = [length - 1, length + 1].map(|bytes| (format!("a salt of {bytes} bytes"), sign(bytes, None)));
    let salt = vec![7; length];
    let target = Equation::derive(params, &digest, &salt).target;
    let omissions = [
        ("the linear term", Equation::without_linear_term(params, &target)),
        ("the message", Equation::derive(params, &[], &salt)),
        ("the salt", Equation::derive(params, &digest, &[])),
    ]
    .map(|(part, equation)| (format!("an equation that leaves out {part}"), solve(&equation, &salt)));
    (sign(length, None), [&equations[..], &salts, &omissions].concat())
}
