use crate::secret::Secret;

/// A public matrix of zeros and ones, which picks subsets of secret values to add.
pub struct BitMatrix {
    /// By rows, each a whole number of bytes.
    bits: Vec<u8>,
    row_bytes: usize,
}

impl BitMatrix {
    /// The matrix with these rows of `row_bytes` bytes.
    pub fn new(row_bytes: usize, bits: Vec<u8>) -> Self {
        Self { bits, row_bytes }
    }

    /// The product with a column of elements of any group whose zero is `default()`. Missing elements are zero.
    ///
    /// The sums of every four neighbours are tabled first, so a row costs one addition for four columns.
    #[inline]
    pub fn times<T: Copy + Default>(&self, column: &[T], add: impl Fn(T, T) -> T) -> Secret<T> {
        let mut tables = Secret::<[T; 16]>::zeroed(2 * self.row_bytes);
        for (table, four) in tables.iter_mut().zip(column.chunks(4)) {
            for subset in 1..16_usize {
                let lowest = four.get(subset.trailing_zeros() as usize).copied().unwrap_or_default();
                table[subset] = add(table[subset & (subset - 1)], lowest);
            }
        }
        Secret::from_fn(self.bits.len() / self.row_bytes, |row| {
            let bytes = &self.bits[row * self.row_bytes..];
            tables.as_chunks().0.iter().zip(bytes).fold(T::default(), |sum, ([low, high], &byte)| {
                add(sum, add(low[usize::from(byte & 15)], high[usize::from(byte >> 4)]))
            })
        })
    }
}
