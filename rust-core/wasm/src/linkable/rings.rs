//! Rings cross the boundary in pieces, since the module's memory never shrinks. JavaScript runs each series of calls
//! to its end without waiting, so one of each can be under way.

use std::cell::RefCell;

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{KeyIdHasher, Kind, Scheme, to_text};
use pqveil_schemes::linkable::{Collector, KeyScheme, MEMBER_BYTES, RingReader};

use super::RINGS;
use crate::reply::{Hex, Text};

thread_local! {
    static READER: RefCell<Option<RingReader>> = const { RefCell::new(None) };
    static COLLECTOR: RefCell<Option<Collector>> = const { RefCell::new(None) };
    static ID: RefCell<KeyIdHasher> = RefCell::default();
}

/// Runs one `step` of a series. After an error the series is over, and its memory is freed.
fn advance<S, T>(slot: &mut Option<S>, step: impl FnOnce(&mut S) -> Result<T>) -> Result<T> {
    step(slot.as_mut().expect("a series")).inspect_err(|_| *slot = None)
}

/// Starts to prepare a ring of `length` bytes from the `start` of its encoding, and gives its size.
#[export]
fn begin_ring(start: &[u8], length: usize) -> Result<usize> {
    let reader = RingReader::new(start, length)?;
    let size = reader.size();
    RINGS.with(|rings| rings.make_room(size * MEMBER_BYTES));
    #[cfg(target_arch = "wasm32")]
    crate::allocator::reserve(size * MEMBER_BYTES, pqveil_schemes::linkable::SLAB_BYTES);
    READER.set(Some(reader));
    Ok(size)
}

/// Takes the next members. Each piece but the last has a multiple of 64.
#[export]
fn extend_ring(members: &[u8]) -> Result<()> {
    READER.with_borrow_mut(|slot| advance(slot, |reader| reader.extend(members)))
}

/// Keeps that ring under a handle.
#[export]
fn finish_ring(handle: u32) {
    let ring = READER.take().expect("a series").finish();
    RINGS.with(|rings| rings.insert(handle, ring.size() * MEMBER_BYTES, ring));
}

/// Starts to gather about `expected` keys, from a file or a list.
#[export]
fn begin_members(is_file: bool, expected: usize) {
    COLLECTOR.take();
    COLLECTOR.set(Some(Collector::new(is_file, expected)));
}

/// Takes public keys' encodings, one after another.
#[export]
fn add_keys(keys: &[u8]) -> Result<()> {
    COLLECTOR.with_borrow_mut(|slot| advance(slot, |collector| collector.add_keys(keys)))
}

/// Takes the next piece of a file.
#[export]
fn add_text(piece: &str) -> Result<()> {
    COLLECTOR.with_borrow_mut(|slot| advance(slot, |collector| collector.add_text(piece)))
}

/// Sorts the keys, and gives the first seven bytes of their ring's encoding, which end with its size.
#[export]
fn sort_members() -> Result<Vec<u8>> {
    COLLECTOR.with_borrow_mut(|slot| advance(slot, Collector::finish))
}

/// At most `count` of the sorted members, from `start` on. Taking the last ends the series.
#[export]
fn take_members(start: usize, count: usize) -> Vec<u8> {
    COLLECTOR.with_borrow_mut(|slot| {
        let members = slot.as_ref().expect("a series").members();
        let is_last = start + count >= members.len();
        let piece = members.skip(start).take(count).copied().collect::<Vec<_>>().into_flattened();
        slot.take_if(|_| is_last);
        piece
    })
}

/// The lines of a ring's file for some of its members.
#[export]
fn members_to_text(members: &[u8]) -> Result<Text> {
    let (kind, mut lines) = (Kind::VerifyingKey, Vec::new());
    for member in members.chunks(MEMBER_BYTES) {
        lines.extend(to_text::<KeyScheme>(kind, &[&KeyScheme.header(kind), member].concat())?.iter());
        lines.push(b'\n');
    }
    Ok(Text(Secret::copy_of(&lines)))
}

/// Takes the next piece of a ring's encoding, and after the last gives its SHA-256.
#[export]
fn hash_ring(piece: &[u8], is_first: bool, is_last: bool) -> Option<Hex> {
    if is_first {
        ID.take();
    }
    ID.with_borrow_mut(|hasher| hasher.absorb(piece));
    is_last.then(|| Hex(ID.take().finish().to_vec()))
}
