//! A saved config, or any group of settings that is saved by itself.
//!
//! Text has only the settings, each under its key. A binary format has a version, and then the map.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::released::{
    InOrder, MARKER_KEY, PRESENT_MARKER, ReleasedSettings, VALUES_KEY, known_marker,
};
use crate::config::{
    AirConfig, CharacterConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig,
    JumpConfig, MovementConfig, PlatformConfig, PushConfig, WallConfig,
};
use crate::perch::PerchProfile;
use crate::record::{FieldOf, Record, Stored, read_fields};
use crate::surface::Surface;

macro_rules! saved_alone {
    ($($group:ty),*) => {$(
        impl Serialize for $group {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                write(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $group {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let keys = if deserializer.is_human_readable() { Self::KEYS } else { Self::ORDER };
                deserializer.deserialize_struct(Self::NAME, keys, Reader(PhantomData))
            }
        }
    )*};
}

saved_alone! {
    CharacterConfig, AirConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig,
    JumpConfig, MovementConfig, PlatformConfig, PushConfig, WallConfig, PerchProfile, Surface
}

fn write<G: ReleasedSettings, S: Serializer>(group: &G, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        return group.write(to);
    }
    let mut fields = to.serialize_struct(G::NAME, G::LEAD_IN.len() + 2)?;
    G::LEAD_IN.iter().try_for_each(|key| fields.serialize_field(key, &FieldOf(group, key)))?;
    fields.serialize_field(MARKER_KEY, &PRESENT_MARKER)?;
    fields.serialize_field(VALUES_KEY, &Stored(group))?;
    fields.end()
}

struct Reader<G>(PhantomData<G>);

impl<'de, G: ReleasedSettings> Visitor<'de> for Reader<G> {
    type Value = G;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {}", G::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<G, A::Error> {
        self.visit_map(InOrder::new(values, G::ORDER))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<G, A::Error> {
        let (mut marker, mut has_values) = (None, false);
        let read = |group: &mut G, key: &str, map: &mut A| match key {
            MARKER_KEY => known_marker(map.next_value()?).map(|known| marker = Some(known)),
            VALUES_KEY => {
                map.next_value().map(|Stored(whole)| (*group, has_values) = (whole, true))
            }
            key => group.read_setting(key, map),
        };
        let group = read_fields(map, false, &[MARKER_KEY, VALUES_KEY], read)?;
        match has_values && marker != Some(PRESENT_MARKER) {
            true => Err(Error::unknown_field(VALUES_KEY, G::KEYS)),
            false => Ok(group),
        }
    }
}
