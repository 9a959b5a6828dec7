//! The files that earlier releases wrote: each must open whole, and play on.
//!
//! The files of version 1 in `tests/fixtures` were written by the first release, commit 73af026,
//! and are never written again. Each test plays its scene up to the moment of the save, which gives
//! it the world. It then swaps the character for a new one that knows only what the file says.

mod character;
mod files;
mod formats;
mod perch;
