//! An allocator that wipes what it frees, since wasm-bindgen copies every argument and result through the heap.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::mem::MaybeUninit;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

/// It makes each download 1.8 kB smaller than the standard allocator does.
static HEAP: WasmDynamicTalc = new_wasm_dynamic_allocator();

/// More than `HEAP` keeps beside the blocks of one reservation, and than a call's arguments take from it.
const HEADERS_BYTES: usize = 256 << 10;

struct Wiping;

// SAFETY: every block comes from `HEAP` and goes back to it with its layout. The default `realloc` is kept
// because it moves a block through `dealloc`.
unsafe impl GlobalAlloc for Wiping {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `HEAP` needs.
        unsafe { HEAP.alloc(layout) }
    }

    // A copy at every drop would add 4 kB to a download.
    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller owns `layout.size()` bytes at `block` until they are freed here.
        unsafe {
            let bytes = std::slice::from_raw_parts_mut(block.cast::<MaybeUninit<u8>>(), layout.size());
            bytes.fill(MaybeUninit::zeroed());
            zeroize::optimization_barrier(bytes);
            HEAP.dealloc(block, layout);
        }
    }
}

/// Makes room for `bytes` in blocks of `piece` bytes, and grows the memory at most twice for that. V8 may collect all its
/// garbage at each growth, which takes as long as the caller's heap is large.
pub fn reserve(bytes: usize, piece: usize) {
    if bytes <= piece {
        return;
    }
    let pages = core::arch::wasm32::memory_size::<0>();
    holding(piece, || match core::arch::wasm32::memory_size::<0>() == pages {
        true => reserve(bytes - piece, piece),
        false => holding(bytes - piece + HEADERS_BYTES, || ()),
    });
}

/// Holds a block during `then`. Nothing is written to it, so nothing is wiped.
fn holding(bytes: usize, then: impl FnOnce()) {
    let layout = Layout::from_size_align(bytes, size_of::<u128>()).expect("a size");
    // SAFETY: `reserve` asks for no empty block.
    let block = unsafe { HEAP.alloc(layout) };
    then();
    if !block.is_null() {
        // SAFETY: the block came from `HEAP`, with this layout.
        unsafe { HEAP.dealloc(block, layout) };
    }
}

#[global_allocator]
static ALLOCATOR: Wiping = Wiping;
