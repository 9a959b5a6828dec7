//! Reading a character's saved state in whichever layout its version names.
//!
//! A saved state is a struct: the version, then the state of version 1, and then the fields that
//! each later version added. A binary format gives them in that order, so the version says what
//! follows. A format with named fields may give them in any order.

use std::fmt;

use serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::version::unknown_version;
use super::{v1, v2, v3};
use crate::error::{Error, Named, optional};

const NAME: &str = "SyncState";
const VERSION_KEY: &str = "format_version";
const V1_KEY: &str = "state";
const V2_KEY: &str = "added_in_2";
const V3_KEY: &str = "added_in_3";

/// The keys above, as they are read.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum Key {
    #[serde(rename = "format_version")]
    Version,
    #[serde(rename = "state")]
    V1,
    #[serde(rename = "added_in_2")]
    V2,
    #[serde(rename = "added_in_3")]
    V3,
    #[serde(other)]
    Unknown,
}

/// The versions that this release reads.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Version {
    V1 = 1,
    V2 = 2,
    V3 = 3,
}

impl Version {
    const NEWEST: Self = Self::V3;
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            3 => Ok(Self::V3),
            found => Err(unknown_version(found, Self::NEWEST as u32)),
        }
    }
}

/// A character's state, in the layout that it was saved in.
#[derive(Clone, Debug)]
pub(crate) struct SavedCharacter {
    first: v1::State,
    /// What version 2 adds, unless the state was saved in version 1.
    added: Option<v2::Added>,
    /// What version 3 adds, if the state was saved in that version.
    third: Option<v3::Added>,
}

/// A state equals its own migration.
impl PartialEq for SavedCharacter {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.third) == (other.first, other.third)
            && self.added.clone().unwrap_or_default() == other.added.clone().unwrap_or_default()
    }
}

impl SavedCharacter {
    pub fn new(state: v2::State, third: Option<v3::Added>) -> Self {
        Self { first: state.first, added: Some(state.added), third }
    }

    /// Checks the state, and migrates it to the newest layout.
    pub fn to_newest(&self) -> Result<(v2::State, Option<v3::Added>), Error> {
        let added = self.added.clone().unwrap_or_default();
        self.first.check().named(V1_KEY)?;
        added.check().named(V2_KEY)?;
        optional(&self.third, v3::Added::check).named(V3_KEY)?;
        Ok((v2::State { first: self.first, added }, self.third))
    }
}

impl Serialize for SavedCharacter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let version = match (&self.added, &self.third) {
            (None, _) => Version::V1,
            (Some(_), None) => Version::V2,
            (Some(_), Some(_)) => Version::V3,
        };
        let mut fields = serializer.serialize_struct(NAME, 1 + version as usize)?;
        fields.serialize_field(VERSION_KEY, &(version as u32))?;
        fields.serialize_field(V1_KEY, &self.first)?;
        if let Some(added) = &self.added {
            fields.serialize_field(V2_KEY, added)?;
        }
        if let Some(third) = &self.third {
            fields.serialize_field(V3_KEY, third)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for SavedCharacter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = &[VERSION_KEY, V1_KEY, V2_KEY, V3_KEY];
        deserializer.deserialize_struct(NAME, keys, EnvelopeVisitor)
    }
}

struct EnvelopeVisitor;

impl<'de> Visitor<'de> for EnvelopeVisitor {
    type Value = SavedCharacter;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {NAME}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let too_short = |length| A::Error::invalid_length(length, &"all the fields of a SyncState");
        let version: Version = fields.next_element()?.ok_or_else(|| too_short(0))?;
        let first = fields.next_element()?.ok_or_else(|| too_short(1))?;
        let added = (version >= Version::V2)
            .then(|| fields.next_element()?.ok_or_else(|| too_short(2)))
            .transpose()?;
        let third = (version >= Version::V3)
            .then(|| fields.next_element()?.ok_or_else(|| too_short(3)))
            .transpose()?;
        Ok(SavedCharacter { first, added, third })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut first, mut added, mut third) = (None, None, None, None);
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Version => read_once(&mut fields, &mut version, VERSION_KEY)?,
                Key::V1 => read_once(&mut fields, &mut first, V1_KEY)?,
                Key::V2 => read_once(&mut fields, &mut added, V2_KEY)?,
                Key::V3 => read_once(&mut fields, &mut third, V3_KEY)?,
                Key::Unknown => fields.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        let missing = A::Error::missing_field;
        let version: Version = version.ok_or_else(|| missing(VERSION_KEY))?;
        let added = (version >= Version::V2).then(|| added.ok_or_else(|| missing(V2_KEY)));
        let third = (version >= Version::V3).then(|| third.ok_or_else(|| missing(V3_KEY)));
        let (added, third) = (added.transpose()?, third.transpose()?);
        Ok(SavedCharacter { first: first.ok_or_else(|| missing(V1_KEY))?, added, third })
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
