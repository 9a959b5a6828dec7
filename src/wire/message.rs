//! Structs that are sent by their declaration, in as few bytes as their values allow.
//!
//! A *message* begins with a number that has one bit for each tag. The fields whose bits are set
//! follow in the order of their tags, and the others are zero, false or none. A new field therefore
//! changes no message until it is used.

use arrayvec::ArrayVec;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fixed_point::{Direction, Fixed, Precision, Rate};
use super::shared_exponent::Scaled;
use crate::input::Locomotion;
use crate::snapshot::{Animation, Mode};

/// Declares a message, whose fields read `name @tag: Type,`. The tags rise, from 0 to at most 127.
/// Each seven of them cost a byte, so the fields that are sent most often come first.
macro_rules! message {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[$field_meta:meta])* $field:ident @ $tag:literal: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        const _: () = {
            use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
            use serde::ser::{Serialize, SerializeTuple, Serializer};
            use $crate::wire::message::Sent;

            const KNOWN: u128 = {
                let mut known = 0;
                $(
                    assert!(1 << $tag > known, "the tags must rise");
                    known |= 1 << $tag;
                )*
                known
            };

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    $(let $field = self.$field.payload();)*
                    let set = 0 $(| u128::from($field.is_some()) << $tag)*;
                    let mut fields = to.serialize_tuple(1 + set.count_ones() as usize)?;
                    fields.serialize_element(&set)?;
                    $($field.map(|payload| fields.serialize_element(payload)).transpose()?;)*
                    fields.end()
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    from.deserialize_tuple(1 + KNOWN.count_ones() as usize, Reader)
                }
            }

            struct Reader;

            impl<'de> Visitor<'de> for Reader {
                type Value = $name;

                fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                    formatter.write_str(stringify!($name))
                }

                fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<$name, A::Error> {
                    let unknown = || A::Error::custom("a field is unknown");
                    let set = from.next_element::<u128>()?.filter(|set| set & !KNOWN == 0);
                    let set = set.ok_or_else(unknown)?;
                    Ok($name {
                        $($field: match set & 1 << $tag {
                            0 => Default::default(),
                            _ => Sent::from_payload(from.next_element()?.ok_or_else(unknown)?),
                        },)*
                    })
                }
            }
        };
    };
}

pub(super) use message;

/// The type of a message's field.
pub(super) trait Sent: Default {
    /// What is sent besides the field's bit.
    type Payload: Serialize + DeserializeOwned;

    /// Returns nothing if the field has its default.
    fn payload(&self) -> Option<&Self::Payload>;

    fn from_payload(payload: Self::Payload) -> Self;
}

impl Sent for bool {
    type Payload = ();

    fn payload(&self) -> Option<&()> {
        self.then_some(&())
    }

    fn from_payload((): ()) -> Self {
        true
    }
}

impl<T: Serialize + DeserializeOwned> Sent for Option<T> {
    type Payload = T;

    fn payload(&self) -> Option<&T> {
        self.as_ref()
    }

    fn from_payload(payload: T) -> Self {
        Some(payload)
    }
}

impl<T: Serialize + DeserializeOwned, const N: usize> Sent for ArrayVec<T, N> {
    type Payload = Self;

    fn payload(&self) -> Option<&Self> {
        (!self.is_empty()).then_some(self)
    }

    fn from_payload(payload: Self) -> Self {
        payload
    }
}

impl<T: Serialize + DeserializeOwned> Sent for Vec<T> {
    type Payload = Self;

    fn payload(&self) -> Option<&Self> {
        (!self.is_empty()).then_some(self)
    }

    fn from_payload(payload: Self) -> Self {
        payload
    }
}

macro_rules! sent_whole {
    ($($type:ty),*) => {$(
        impl Sent for $type {
            type Payload = Self;

            fn payload(&self) -> Option<&Self> {
                (*self != Self::default()).then_some(self)
            }

            fn from_payload(payload: Self) -> Self {
                payload
            }
        }
    )*};
}

sent_whole!(u8, u32, u64, i16, f32, [i8; 2], [i16; 3], Direction, Fixed, Precision, Rate);
sent_whole!(Scaled<4>, Scaled<5>, Scaled<6>, Scaled<7>);
// These are sent by their variants' places, so a new variant goes last.
sent_whole!(Animation, Locomotion, Mode);
