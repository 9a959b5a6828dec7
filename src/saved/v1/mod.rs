//! Format version 1, which the first release wrote. It is frozen: no type, field or variant here
//! may be added, removed, renamed or reordered. The live types that they convert to explain the
//! fields.

mod character;
mod check;
mod perch;

pub(crate) use character::*;
pub(crate) use perch::*;
