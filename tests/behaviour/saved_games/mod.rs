//! The files in `tests/fixtures`: each must open whole, and play on. None is ever written again.
//!
//! | Files | Written by |
//! | --- | --- |
//! | `v1`, `*-v1.*`, `73af026` | The release 73af026 |
//! | `v2`, `v3`, `13f4efc` | The release 13f4efc, or commits before it that had its layouts |
//! | `present` | The first commit that had the present layouts |
//!
//! A test that plays on first plays its scene up to the moment of the save, which gives it the
//! world. It then swaps the character for a new one that knows only what the file says.

mod character;
mod files;
mod messages;
mod migration;
mod perch;
mod present;
mod settings;
