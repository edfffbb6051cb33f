//! Between *values* and strings of wires. A value is a big-endian number, whose bit i is its wire i.

use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};

use crate::{Code, Error, Result};

/// The wires of some values, one after another. `noun` names them in errors.
pub fn pack(noun: &str, widths: &[usize], values: &[&[u8]]) -> Result<Secret<u8>> {
    let invalid = |message: String| Err(Error::new(Code::InvalidArgument, message));
    if values.len() != widths.len() {
        return invalid(format!("Expected {} {noun}(s), but got {}.", widths.len(), values.len()));
    }
    let mut wires = Secret::zeroed(widths.iter().sum::<usize>().div_ceil(8));
    let mut start = 0;
    for (index, (&width, value)) in widths.iter().zip(values).enumerate() {
        let length = width.div_ceil(8);
        if value.len() != length {
            return invalid(format!(
                "The {noun} at index {index} has {width} bits, so it takes {length} byte(s), not {}.",
                value.len()
            ));
        }
        if !declassify_is_zero(u64::from(value[0]) >> (width - 8 * (length - 1)), Public::Comparison) {
            return invalid(format!("The {noun} at index {index} does not fit in its {width} bits."));
        }
        for bit in 0..width {
            wires[(start + bit) / 8] |= (value[length - 1 - bit / 8] >> (bit % 8) & 1) << ((start + bit) % 8);
        }
        start += width;
    }
    Ok(wires)
}

/// The reverse of [`pack`].
pub fn unpack(widths: &[usize], wires: &[u8]) -> Vec<Secret<u8>> {
    let mut start = 0;
    let value = |&width: &usize| {
        let mut value = Secret::<u8>::zeroed(width.div_ceil(8));
        for bit in 0..width {
            value[bit / 8] |= (wires[(start + bit) / 8] >> ((start + bit) % 8) & 1) << (bit % 8);
        }
        value.reverse();
        start += width;
        value
    };
    widths.iter().map(value).collect()
}
