//! The tag at the front of a saved state.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A format version that reads only as `NEWEST`. It comes first in a saved state, so that even a
/// binary format refuses a newer state by name instead of misreading it.
///
/// To change a state's layout, raise its `NEWEST`, keep the old layout as a type, and read the old
/// number into that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FormatVersion<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for FormatVersion<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for FormatVersion<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found == NEWEST => Ok(Self),
            found => Err(D::Error::custom(format_args!(
                "the state has format version {found}, but this release of sealegs reads version \
                 {NEWEST}; a higher one needs a newer release"
            ))),
        }
    }
}
