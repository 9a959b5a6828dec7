//! Asking the processor for memory before it is needed. That is only a hint, so any address is harmless.

const CACHE_LINE_BYTES: usize = 64;
const INTO_L2: i32 = 1;

/// Starts to fetch the `count` values that begin at `first`.
#[inline]
pub(crate) fn prefetch<T>(first: *const T, count: usize) {
    for offset in (0..count * size_of::<T>()).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<T, INTO_L2>(first.wrapping_byte_add(offset));
    }
}
