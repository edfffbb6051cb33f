//! Marks that memcheck keeps on memory, set and read through Valgrind's client requests.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, Ordering};

use pqveil_primitives::symmetric::Sponge;

const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;
const GET_MARKS: usize = 0x4d43_0008;

#[cfg(target_arch = "x86_64")]
fn request(words: [usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to two whole turns, so a processor changes only its flags. Valgrind takes the
    // sequence as a request, and writes only where `words` tell it to.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") words.as_ptr(),
            inout("rdx") answer,
        );
    }
    answer
}

#[cfg(not(target_arch = "x86_64"))]
fn request(_words: [usize; 6]) -> usize {
    panic!("Valgrind's client requests are written for x86-64 only.")
}

fn address(bytes: &[u8]) -> usize {
    bytes.as_ptr().expose_provenance()
}

/// Lets the program branch on `length` bytes.
pub fn define(address: usize, length: usize) {
    request([MAKE_DEFINED, address, length, 0, 0, 0]);
}

/// Bytes that look random, and differ at each call. They are the same in every run.
pub fn public<const N: usize>() -> [u8; N] {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let mut bytes = [0; N];
    Sponge::shake256().absorb(&CALLS.fetch_add(1, Ordering::Relaxed).to_le_bytes()).squeeze(&mut bytes);
    bytes
}

/// The same, marked as a secret.
pub fn secret<const N: usize>() -> [u8; N] {
    marked(public())
}

/// A chosen value, marked as a secret.
pub fn marked<const N: usize>(mut bytes: [u8; N]) -> [u8; N] {
    request([MAKE_UNDEFINED, bytes.as_mut_ptr().expose_provenance(), N, 0, 0, 0]);
    bytes
}

/// Whether any of `bytes` depends on a secret.
pub fn is_marked(bytes: &[u8]) -> bool {
    let mut marks = vec![0_u8; bytes.len()];
    let answer =
        request([GET_MARKS, address(bytes), marks.as_mut_ptr().expose_provenance(), bytes.len(), 0, 0]);
    assert_eq!(answer, 1, "This program runs only under memcheck.");
    marks.iter().any(|&mark| mark != 0)
}

/// An unmarked copy.
pub fn unmarked(bytes: &[u8]) -> Vec<u8> {
    let copy = bytes.to_vec();
    define(address(&copy), copy.len());
    copy
}

/// An unmarked copy of a result, which must have been computed from secrets.
#[track_caller]
pub fn publish(bytes: &[u8]) -> Vec<u8> {
    assert!(is_marked(bytes), "No secret reached this result.");
    unmarked(bytes)
}
