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

/// Starts to fetch the place of the next item of `list`, apart from a line that it shares with the last one.
#[cfg(feature = "recording")]
#[inline]
pub(crate) fn prefetch_next<T>(list: &[T]) {
    const INTO_L1: i32 = 0;
    let start = list.as_ptr_range().end.wrapping_byte_add(CACHE_LINE_BYTES - 1);
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_write_data::<T, INTO_L1>(start.wrapping_byte_add(offset));
    }
}
