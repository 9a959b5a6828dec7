//! Structs that are saved by their declaration, so that adding a field is one edit.
//!
//! A *record* is saved as a map. Text finds each field by its key, which is the field's name, and a
//! binary format finds it by its tag. The folder `saved` puts a version in front of that map.

pub(crate) mod declare;
pub(crate) mod map;
pub(crate) mod settings;
pub(crate) mod value;

pub(crate) use declare::record;
pub(crate) use map::{FieldOf, Record, read_fields};
pub(crate) use settings::{Lengths, settings};
pub(crate) use value::{PlainPose, Stored, Value, stored_as};
