//! The most recently used expanded keys, found by their encodings.

use std::cell::RefCell;
use std::rc::Rc;

use pqveil_primitives::secret::{Secret, equal};
use pqveil_schemes::{Code, Result};

/// Keys of one type that stay expanded. Any other costs an expansion when it is next used.
const CAPACITY: usize = 8;

/// A few keys of one type.
pub struct KeyCache<K> {
    /// The most recent first.
    entries: RefCell<Vec<(Secret<u8>, Rc<K>)>>,
    expand: fn(&[u8]) -> Result<K>,
}

impl<K> KeyCache<K> {
    /// An empty cache, which will fill itself with `expand`.
    pub const fn new(expand: fn(&[u8]) -> Result<K>) -> Self {
        Self { entries: RefCell::new(Vec::new()), expand }
    }

    /// The key with this encoding.
    pub fn get(&self, encoding: &[u8]) -> Result<Rc<K>> {
        let mut entries = self.entries.borrow_mut();
        let position = match entries.iter().position(|(known, _)| equal(known, encoding)) {
            Some(position) => position,
            None => {
                let key = Rc::new((self.expand)(encoding)?);
                entries.truncate(CAPACITY - 1);
                entries.push((Secret::copy_of(encoding), key));
                entries.len() - 1
            }
        };
        (0..position).rev().for_each(|earlier| entries.swap(earlier, earlier + 1));
        Ok(Rc::clone(&entries[0].1))
    }

    /// Runs `sign` on the key with this encoding. After a fault the key is dropped, so the next use expands it afresh.
    pub fn sign_with<T>(&self, encoding: &[u8], sign: impl FnOnce(&K) -> Result<T>) -> Result<T> {
        sign(&*self.get(encoding)?).inspect_err(|error| {
            if error.code == Code::FaultDetected {
                self.forget(encoding);
            }
        })
    }

    /// Drops a key, which wipes it.
    pub fn forget(&self, encoding: &[u8]) {
        self.entries.borrow_mut().retain(|(known, _)| !equal(known, encoding));
    }
}
