//! Reading and writing a group of settings, so that the files of every earlier release open.

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IntoDeserializer, SeqAccess, Unexpected,
};

/// The key of the marker, in a binary format that has keys.
pub(crate) const MARKER_KEY: &str = "format_marker";
/// The marker of a group that has the settings of format version 2. It is the version, negated.
pub(crate) const MARKER: f32 = -2.0;

/// How a group has grown since format version 1, whose binary files have no keys and no version.
///
/// New settings go at the group's end. A negative marker is written in front of one old setting
/// that is an `f32` and cannot be negative, so the sign of the number there tells a reader whether
/// the new settings follow.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    /// The name of the setting that the marker comes before.
    pub marked: &'static str,
    /// The name of the first setting that version 1 does not have.
    pub first_new: &'static str,
}

/// Implements serde's traits for a group. They act as the derived ones would, but also read and
/// write the marker of the group's [`Growth`].
macro_rules! serde_for_settings {
    ($group:ident, $growth:expr, $($(#[$serde:meta])* $field:ident: $type:ty,)*) => {
        const _: () = {
            use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
            use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
            use serde::ser::{Serialize, SerializeStruct, Serializer};
            use $crate::settings::format::{Growth, MARKER, MARKER_KEY, Unkeyed};

            const KEYS: &[&str] = &[$(stringify!($field),)* MARKER_KEY];

            /// The group's twin, whose derived reader knows the aliases and the unknown keys.
            #[derive(serde::Deserialize)]
            #[serde(default, deny_unknown_fields)]
            struct Read {
                $($(#[$serde])* $field: $type,)*
                #[serde(rename = "format_marker")]
                _marker: f32,
            }

            impl Default for Read {
                fn default() -> Self {
                    let $group { $($field,)* } = $group::default();
                    Self { $($field,)* _marker: MARKER }
                }
            }

            struct Reader;

            impl<'de> Visitor<'de> for Reader {
                type Value = Read;

                fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                    formatter.write_str(concat!("struct ", stringify!($group)))
                }

                fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Read, A::Error> {
                    Read::deserialize(MapAccessDeserializer::new(map))
                }

                fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<Read, A::Error> {
                    let values = Unkeyed::new(values, &KEYS[..KEYS.len() - 1], $growth);
                    Read::deserialize(SeqAccessDeserializer::new(values))
                }
            }

            // The signatures are spelt as derived ones are, which is how the API record has them.
            impl<'de> Deserialize<'de> for $group
            where
                $group: Default,
            {
                fn deserialize<__D>(__deserializer: __D) -> Result<Self, __D::Error>
                where
                    __D: Deserializer<'de>,
                {
                    let name = stringify!($group);
                    let read = __deserializer.deserialize_struct(name, KEYS, Reader)?;
                    Ok(Self { $($field: read.$field,)* })
                }
            }

            impl Serialize for $group {
                fn serialize<__S>(&self, __serializer: __S) -> Result<__S::Ok, __S::Error>
                where
                    __S: Serializer,
                {
                    let growth: Option<Growth> = $growth;
                    let growth = growth.filter(|_| !__serializer.is_human_readable());
                    let count = KEYS.len() - usize::from(growth.is_none());
                    let mut fields = __serializer.serialize_struct(stringify!($group), count)?;
                    $(
                        if growth.is_some_and(|growth| growth.marked == stringify!($field)) {
                            fields.serialize_field(MARKER_KEY, &MARKER)?;
                        }
                        fields.serialize_field(stringify!($field), &self.$field)?;
                    )*
                    fields.end()
                }
            }
        };
    };
}

pub(crate) use serde_for_settings;

/// A group's values in a format without keys. It skips the marker, and ends where the settings of
/// the file's version do, so that the later ones keep their defaults.
pub(crate) struct Unkeyed<A> {
    values: A,
    /// The names of the settings that are still to come.
    names: std::slice::Iter<'static, &'static str>,
    /// The group's growth, until its marker has been seen.
    growth: Option<Growth>,
}

impl<A> Unkeyed<A> {
    pub fn new(values: A, names: &'static [&'static str], growth: Option<Growth>) -> Self {
        Self { values, names: names.iter(), growth }
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Unkeyed<A> {
    type Error = A::Error;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        match (self.names.next(), self.growth) {
            (None, _) => Ok(None),
            (Some(&name), Some(growth)) if name == growth.first_new => {
                self.names = [].iter();
                Ok(None)
            }
            (Some(&name), Some(growth)) if name == growth.marked => {
                match self.values.next_element::<f32>()? {
                    Some(MARKER) => {
                        self.growth = None;
                        self.values.next_element_seed(seed)
                    }
                    Some(marker) if marker < MARKER => Err(A::Error::custom(format_args!(
                        "the config has format version {}, which needs a newer release of sealegs",
                        -marker
                    ))),
                    value => value.map(|old| seed.deserialize(old.into_deserializer())).transpose(),
                }
            }
            _ => self.values.next_element_seed(seed),
        }
    }
}

/// Reads a count. Text may give it as `2.0`, as tools with one type of number write it.
pub(crate) fn count<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + TryFrom<u64>,
{
    if !deserializer.is_human_readable() {
        return T::deserialize(deserializer);
    }
    let number = f64::deserialize(deserializer)?;
    let whole = (number >= 0.0 && number.fract() == 0.0).then_some(number as u64);
    whole.and_then(|whole| T::try_from(whole).ok()).ok_or_else(|| {
        let wanted = format!("a whole number that fits in a {}", std::any::type_name::<T>());
        D::Error::invalid_value(Unexpected::Float(number), &wanted.as_str())
    })
}
