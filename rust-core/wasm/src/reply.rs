//! What an export returns: one *frame*, which describes itself, so one decoder in `ts` serves every export.
//!
//! A value is a `Tag`, a little-endian `u32`, and then any contents. Errors are values, because throwing would leak stack.
//!
//! `tsify` with `serde-wasm-bindgen` would do the same. For the four structs of `pqveil/blind` they measured 5.3 kB
//! gzipped, which that module's download limit has no room for.

use pqveil_primitives::secret::{Secret, wipe};
use pqveil_schemes::Error;
use pqveil_schemes::blocks::machine::Abort;

/// More than the deepest call uses. ML-KEM keeps its matrices on the stack.
const SCRUBBED_STACK_BYTES: usize =
    if cfg!(any(feature = "mpc", feature = "oprf")) { 128 << 10 } else { 32 << 10 };

/// Runs an export's `work`, and wipes what it left on the stack.
#[inline(never)]
pub fn reply(work: &dyn Fn() -> Vec<u8>) -> Vec<u8> {
    // The barrier keeps `work` from being inlined into this frame, which the scrub does not reach.
    let frame = std::hint::black_box(work)();
    scrub_stack();
    frame
}

#[inline(never)]
fn scrub_stack() {
    wipe(&mut [0_u8; SCRUBBED_STACK_BYTES]);
}

/// What a value is. Its `u32` is a length, a count or the value itself.
#[derive(Clone, Copy)]
enum Tag {
    Nothing,
    Boolean,
    Number,
    Bytes,
    Text,
    Hex,
    List,
    /// Pairs of a name and a value.
    Record,
    /// A code, a message, and a party or nothing.
    Failure,
}

/// A frame that is being measured, and then written.
pub struct Frame {
    bytes: Option<Vec<u8>>,
    length: usize,
}

/// Something that an export can return. Structs derive it.
pub trait Value {
    /// Appends it to a frame.
    fn write(&self, frame: &mut Frame);
}

/// The frame of a value. Some have megabytes, so it is allocated once, at its exact size.
#[inline(never)]
pub fn frame(value: &dyn Value) -> Vec<u8> {
    let mut frame = Frame { bytes: None, length: 0 };
    value.write(&mut frame);
    frame.bytes = Some(Vec::with_capacity(frame.length));
    value.write(&mut frame);
    frame.bytes.unwrap_or_default()
}

impl Frame {
    #[inline(never)]
    fn put(&mut self, tag: Tag, number: usize, contents: &[u8]) {
        let [a, b, c, d] = (number as u32).to_le_bytes();
        for part in [&[tag as u8, a, b, c, d], contents] {
            self.length += part.len();
            self.bytes.iter_mut().for_each(|bytes| bytes.extend_from_slice(part));
        }
    }

    fn put_string(&mut self, tag: Tag, contents: &[u8]) {
        self.put(tag, contents.len(), contents);
    }

    /// Appends a struct.
    #[inline(never)]
    pub fn record(&mut self, names: &[&str], values: &[&dyn Value]) {
        self.put(Tag::Record, names.len(), &[]);
        for (name, value) in names.iter().zip(values) {
            name.write(self);
            value.write(self);
        }
    }
}

/// UTF-8 that may be secret.
pub struct Text(pub Secret<u8>);

/// Bytes that TypeScript gets in hexadecimal.
pub struct Hex(pub Vec<u8>);

/// An array. A plain `Vec` is always one of bytes.
pub struct List<T>(pub Vec<T>);

macro_rules! values {
    ($($type:ty => |$value:ident, $frame:ident| $write:expr;)*) => {$(
        impl Value for $type {
            fn write(&self, $frame: &mut Frame) {
                let $value = self;
                $write
            }
        }
    )*};
}

values! {
    () => |_unit, frame| frame.put(Tag::Nothing, 0, &[]);
    bool => |flag, frame| frame.put(Tag::Boolean, usize::from(*flag), &[]);
    u8 => |number, frame| frame.put(Tag::Number, usize::from(*number), &[]);
    u32 => |number, frame| frame.put(Tag::Number, *number as usize, &[]);
    usize => |number, frame| frame.put(Tag::Number, *number, &[]);
    Vec<u8> => |bytes, frame| frame.put_string(Tag::Bytes, bytes);
    Secret<u8> => |bytes, frame| frame.put_string(Tag::Bytes, bytes);
    &str => |text, frame| frame.put_string(Tag::Text, text.as_bytes());
    Text => |text, frame| frame.put_string(Tag::Text, &text.0);
    Hex => |bytes, frame| frame.put_string(Tag::Hex, &bytes.0);
    Error => |error, frame| write_failure(error, &(), frame);
    Abort => |abort, frame| write_failure(&abort.error, &abort.peer, frame);
}

fn write_failure(error: &Error, peer: &dyn Value, frame: &mut Frame) {
    frame.put(Tag::Failure, 0, &[]);
    error.code.name().write(frame);
    error.message.as_str().write(frame);
    peer.write(frame);
}

impl<T: Value> Value for List<T> {
    fn write(&self, frame: &mut Frame) {
        frame.put(Tag::List, self.0.len(), &[]);
        self.0.iter().for_each(|item| item.write(frame));
    }
}

impl<T: Value> Value for Option<T> {
    fn write(&self, frame: &mut Frame) {
        match self {
            Some(value) => value.write(frame),
            None => ().write(frame),
        }
    }
}

impl<T: Value, E: Value> Value for Result<T, E> {
    fn write(&self, frame: &mut Frame) {
        match self {
            Ok(value) => value.write(frame),
            Err(error) => error.write(frame),
        }
    }
}
