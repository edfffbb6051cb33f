//! The state of sessions' silent transfers, found by a number that JavaScript chose and never repeats.
//!
//! It takes megabytes, which would cost more to copy in and out than a small batch does. It is no cache: what a fresh
//! instance lacks cannot be made again.

use std::cell::RefCell;

/// The states of one type.
pub struct Slots<T>(RefCell<Vec<(u64, T)>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(RefCell::new(Vec::new()))
    }
}

impl<T> Slots<T> {
    /// How many are taken.
    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// Empties a slot.
    pub fn take(&self, slot: u64) -> Option<T> {
        let mut entries = self.0.borrow_mut();
        let position = entries.iter().position(|entry| entry.0 == slot)?;
        Some(entries.swap_remove(position).1)
    }

    /// Lets `change` use, fill or empty a slot.
    pub fn with<R>(&self, slot: u64, change: impl FnOnce(&mut Option<T>) -> R) -> R {
        let mut state = self.take(slot);
        let result = change(&mut state);
        self.0.borrow_mut().extend(state.map(|state| (slot, state)));
        result
    }
}
