//! The version number at the front of a saved state.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version field of a layout, which reads and writes only the number `VERSION`. It comes first
/// in the layout, so that even a binary format refuses another version instead of misreading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FormatVersion<const VERSION: u32>;

impl<const VERSION: u32> Serialize for FormatVersion<VERSION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de, const VERSION: u32> Deserialize<'de> for FormatVersion<VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found == VERSION => Ok(Self),
            found => Err(unknown_version(found, VERSION)),
        }
    }
}

/// Returns the error for a state whose version, `found`, has no layout in this release.
pub(super) fn unknown_version<E: Error>(found: u32, newest: u32) -> E {
    E::custom(format_args!(
        "the state has format version {found}, but this release of sealegs reads version {newest}; \
         a higher one needs a newer release"
    ))
}
