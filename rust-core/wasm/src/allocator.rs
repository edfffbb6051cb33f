//! An allocator that wipes what it frees, since wasm-bindgen copies every argument and result through the heap.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::mem::MaybeUninit;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

/// It makes each download 1.8 kB smaller than the standard allocator does.
static HEAP: WasmDynamicTalc = new_wasm_dynamic_allocator();

struct Wiping;

// SAFETY: every block comes from `HEAP` and goes back to it with its layout. The default `realloc` is kept
// because it moves a block through `dealloc`.
unsafe impl GlobalAlloc for Wiping {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `HEAP` needs.
        unsafe { HEAP.alloc(layout) }
    }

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

#[global_allocator]
static ALLOCATOR: Wiping = Wiping;
