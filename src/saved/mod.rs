//! The layouts of saved states, with one frozen module for each format version.
//!
//! A frozen layout refers to none of this crate's live types, so those can be renamed and can grow
//! without changing a saved byte. Only the newest layout converts to and from the live state, and
//! an older one migrates to its successor. `docs/architecture.md` lists the steps to add a version.

mod convert;
mod envelope;
pub(crate) mod v1;
pub(crate) mod v2;
pub(crate) mod v3;
mod version;
pub(crate) mod wire;

pub(crate) use convert::{convert_enum, convert_struct};
pub(crate) use envelope::SavedCharacter;
pub(crate) use version::FormatVersion;
