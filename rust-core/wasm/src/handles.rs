//! Prepared rings, found by a number that JavaScript chose, so that no call has to copy or compare one.
//!
//! JavaScript keeps each ring's encoding, and prepares it again if it has been dropped from here. So users free nothing.

use std::cell::RefCell;
use std::rc::Rc;

/// What the rings may take together, in bytes: two of the largest.
const CAPACITY: usize = 128 << 20;
/// What a small ring counts as, which keeps the list short.
const LEAST_BYTES: usize = 128 << 10;

/// The most recently used rings of one type.
pub struct Handles<R> {
    /// Each with its handle and its bytes, the most recent last.
    entries: RefCell<Vec<(u32, usize, Rc<R>)>>,
}

impl<R> Default for Handles<R> {
    fn default() -> Self {
        Self { entries: RefCell::new(Vec::new()) }
    }
}

impl<R> Handles<R> {
    /// The ring with this handle, unless it has been dropped.
    pub fn get(&self, handle: u32) -> Option<Rc<R>> {
        let mut entries = self.entries.borrow_mut();
        let position = entries.iter().rposition(|entry| entry.0 == handle)?;
        entries[position..].rotate_left(1);
        entries.last().map(|entry| Rc::clone(&entry.2))
    }

    /// Drops the least recent rings, until one of these `bytes` fits.
    pub fn make_room(&self, bytes: usize) {
        let mut entries = self.entries.borrow_mut();
        let mut used = bytes.max(LEAST_BYTES) + entries.iter().map(|entry| entry.1).sum::<usize>();
        entries.retain(|entry| {
            let fits = used <= CAPACITY;
            used -= if fits { 0 } else { entry.1 };
            fits
        });
    }

    /// Keeps a ring, for which there is room.
    pub fn insert(&self, handle: u32, bytes: usize, ring: R) {
        self.entries.borrow_mut().push((handle, bytes.max(LEAST_BYTES), Rc::new(ring)));
    }

    /// Drops a ring.
    pub fn remove(&self, handle: u32) {
        self.entries.borrow_mut().retain(|entry| entry.0 != handle);
    }
}

/// Defines a module's `RINGS`, and the exports that do not depend on their type.
#[macro_export]
macro_rules! ring_handle_exports {
    ($ring:ty) => {
        thread_local! {
            static RINGS: $crate::handles::Handles<$ring> = Default::default();
        }

        fn ring(handle: u32) -> std::rc::Rc<$ring> {
            RINGS.with(|rings| rings.get(handle)).expect("a prepared ring")
        }

        /// Whether a handle still has its ring. Every other export that takes one needs that.
        #[export]
        fn is_prepared(handle: u32) -> bool {
            RINGS.with(|rings| rings.get(handle)).is_some()
        }

        /// Drops a ring that nothing can use any more.
        #[export]
        fn forget_ring(handle: u32) {
            RINGS.with(|rings| rings.remove(handle));
        }
    };
}
