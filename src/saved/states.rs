//! A saved state: its format version, and then its fields.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeSeed, Error, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::released::{self, ReleasedState, VALUES_KEY, VERSION_KEY};
use crate::error::Check;
use crate::perch::{PerchSpot, PercherState};
use crate::record::{Record, Stored, Value};
use crate::state::SyncState;

trait Versioned: Record {
    /// The present version. A new field does not change it.
    const VERSION: u32;
    /// The reader of every version before that.
    type Released: ReleasedState<Present = Self>;
}

/// Implements serde's traits for each `Type: version, released layout => check as it is read`.
macro_rules! versioned {
    ($($type:ty: $version:literal, $released:ty => $check:expr;)*) => {$(
        impl Versioned for $type {
            const VERSION: u32 = $version;
            type Released = $released;
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut fields = serializer.serialize_struct(Self::NAME, 2)?;
                fields.serialize_field(VERSION_KEY, &Self::VERSION)?;
                fields.serialize_field(VALUES_KEY, &Stored(self))?;
                fields.end()
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let keys = <$released>::KEYS;
                let state = deserializer.deserialize_struct(Self::NAME, keys, Reader(PhantomData))?;
                $check(&state).map(|()| state).map_err(D::Error::custom)
            }
        }
    )*};
}

versioned! {
    SyncState: 4, released::Character => checked_when_applied;
    PercherState: 2, released::PercherState => checked_when_applied;
    PerchSpot: 2, released::PerchSpot => PerchSpot::check;
}

/// A state is checked by `apply_sync_state`, whose error is not lost in a format that drops text.
fn checked_when_applied<T>(_: &T) -> Check {
    Ok(())
}

fn known_version<T: Versioned, E: Error>(found: u32) -> Result<u32, E> {
    (1..=T::VERSION).contains(&found).then_some(found).ok_or_else(|| {
        E::custom(format_args!(
            "the state has format version {found}, but this release of sealegs reads versions 1 to \
             {}; a higher one needs a newer release",
            T::VERSION
        ))
    })
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Versioned> Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<T, A::Error> {
        let missing = A::Error::missing_field;
        let version = values.next_element()?.ok_or_else(|| missing(VERSION_KEY))?;
        if known_version::<T, _>(version)? < T::VERSION {
            return T::Released::read_in_order(version, values)?.upgrade(version);
        }
        values.next_element()?.map(|Stored(state)| state).ok_or_else(|| missing(VALUES_KEY))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        let mut keyed = Keyed::<A, T> { map, version: None, present: None, peeked: None };
        keyed.peeked = keyed.next_released_key()?;
        let released = match keyed.peeked {
            Some(_) => Some(T::Released::deserialize(MapAccessDeserializer::new(&mut keyed))?),
            None => None,
        };
        let missing = A::Error::missing_field;
        match keyed.version.ok_or_else(|| missing(VERSION_KEY))? {
            version if version == T::VERSION => keyed.present.ok_or_else(|| missing(VALUES_KEY)),
            version => released.ok_or_else(|| missing(T::Released::KEYS[2]))?.upgrade(version),
        }
    }
}

/// A state in a format that has keys, which may come in any order and among keys of the game's own.
/// As a map, it has only the keys of the released layouts, and it keeps the other two for itself.
struct Keyed<A, T> {
    map: A,
    version: Option<u32>,
    present: Option<T>,
    /// A released key that has been read, and whose value has not.
    peeked: Option<&'static str>,
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Key {
    Any(String),
}

impl<'de, A: MapAccess<'de>, T: Versioned> Keyed<A, T> {
    fn next_released_key(&mut self) -> Result<Option<&'static str>, A::Error> {
        while let Some(Key::Any(key)) = self.map.next_key()? {
            match T::Released::KEYS.iter().copied().find(|&known| known == key) {
                Some(VERSION_KEY) if self.version.is_none() => {
                    self.version = Some(known_version::<T, _>(self.map.next_value()?)?);
                }
                Some(VALUES_KEY) if self.present.is_none() => {
                    self.present = Some(self.map.next_value::<Stored<T>>()?.0);
                }
                Some(key @ (VERSION_KEY | VALUES_KEY)) => return Err(Error::duplicate_field(key)),
                Some(key) => return Ok(Some(key)),
                None => _ = self.map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(None)
    }
}

impl<'de, A: MapAccess<'de>, T: Versioned> MapAccess<'de> for Keyed<A, T> {
    type Error = A::Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error>
    where
        K: DeserializeSeed<'de>,
    {
        let key =
            self.peeked.take().map_or_else(|| self.next_released_key(), |key| Ok(Some(key)))?;
        key.map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
