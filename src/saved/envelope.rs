//! Reading a character's saved state in whichever layout its version names.
//!
//! A saved state is a struct of two fields: the version, and then the layout. A binary format gives
//! them in that order, so the version selects the layout. A format with named fields may give them
//! in either order, so there each layout has a key of its own, and the version must agree with it.

use std::fmt;

use serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::v1;
use super::version::unknown_version;
use crate::error::Error;

const NAME: &str = "SyncState";
const VERSION_KEY: &str = "format_version";
const V1_KEY: &str = "state";

/// The keys above, as they are read.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum Key {
    #[serde(rename = "format_version")]
    Version,
    #[serde(rename = "state")]
    V1,
    #[serde(other)]
    Unknown,
}

/// The versions that this release reads.
#[derive(Clone, Copy)]
enum Version {
    V1 = 1,
}

impl Version {
    const NEWEST: Self = Self::V1;
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self::V1),
            found => Err(unknown_version(found, Self::NEWEST as u32)),
        }
    }
}

/// A character's state, in the layout that it was saved in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SavedCharacter {
    V1(v1::State),
}

impl SavedCharacter {
    /// Checks the state, and migrates it to the newest layout.
    pub fn to_newest(&self) -> Result<v1::State, Error> {
        match self {
            Self::V1(state) => state.check().map(|()| *state),
        }
    }
}

impl Serialize for SavedCharacter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct(NAME, 2)?;
        match self {
            Self::V1(state) => {
                fields.serialize_field(VERSION_KEY, &(Version::V1 as u32))?;
                fields.serialize_field(V1_KEY, state)?;
            }
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for SavedCharacter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(NAME, &[VERSION_KEY, V1_KEY], EnvelopeVisitor)
    }
}

struct EnvelopeVisitor;

impl<'de> Visitor<'de> for EnvelopeVisitor {
    type Value = SavedCharacter;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {NAME}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let too_short =
            |length| A::Error::invalid_length(length, &"struct SyncState with 2 elements");
        let saved = match fields.next_element()?.ok_or_else(|| too_short(0))? {
            Version::V1 => fields.next_element()?.map(SavedCharacter::V1),
        };
        saved.ok_or_else(|| too_short(1))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut v1) = (None, None);
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Version => read_once(&mut fields, &mut version, VERSION_KEY)?,
                Key::V1 => read_once(&mut fields, &mut v1, V1_KEY)?,
                Key::Unknown => fields.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        match version.ok_or_else(|| A::Error::missing_field(VERSION_KEY))? {
            Version::V1 => {
                v1.map(SavedCharacter::V1).ok_or_else(|| A::Error::missing_field(V1_KEY))
            }
        }
    }
}

/// Reads the value of the field `key` into `slot`, and refuses a field that comes twice.
fn read_once<'de, A: MapAccess<'de>, T: Deserialize<'de>>(
    fields: &mut A,
    slot: &mut Option<T>,
    key: &'static str,
) -> Result<(), A::Error> {
    if slot.is_some() {
        return Err(A::Error::duplicate_field(key));
    }
    *slot = Some(fields.next_value()?);
    Ok(())
}
