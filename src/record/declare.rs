//! The macro that declares a record.

/// Declares a struct and its saved layout. Each field reads
/// `name @tag or "other key": Type = default => check,`.
///
/// - A tag is never changed or used again. A field that is renamed keeps its old name as another key.
/// - A field that has no default must be in every file, so a new field needs one.
/// - With no check of its own, a number must still be finite, a pose valid and a record sound.
/// - A public record that also derives serde's traits has a second form, in which a game saves it
///   alone. A new field there also needs `#[serde(default)]`.
///
/// `: Default` after the struct's name implements that trait from the defaults, and `=> check` after
/// the closing brace checks what no single field can.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(: $default_trait:ident)? {
            $(
                $(#[$field_meta:meta])*
                $field_vis:vis $field:ident @ $tag:literal $(or $alias:literal)*: $type:ty
                    $(= $default:expr)? $(=> $check:expr)?,
            )*
        }
        $(=> $whole_check:expr)?
    ) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        const _: () = {
            use serde::de::{IgnoredAny, MapAccess};
            use serde::{Deserializer, Serializer};
            use $crate::error::{Check, Named};
            use $crate::record::declare::record;
            use $crate::record::map::{Field, Record, read_map, write_map};
            use $crate::record::value::{Stored, Value};

            // A tag that is given twice does not compile.
            #[deny(unreachable_patterns)]
            match 0 {
                $($tag => {})*
                _ => {}
            }

            $(impl $default_trait for $name {
                #[inline]
                fn default() -> Self {
                    Self::blank()
                }
            })?

            impl Record for $name {
                const NAME: &str = stringify!($name);
                const KEYS: &[&str] = &[$(stringify!($field)),*];
                const FIELDS: &[Field] = &[$(Field {
                    key: stringify!($field),
                    aliases: &[$($alias),*],
                    tag: $tag,
                    is_required: stringify!($($default)?).is_empty(),
                }),*];

                fn write_field<S: Serializer>(&self, key: &str, to: S) -> Result<S::Ok, S::Error> {
                    match key {
                        $(stringify!($field) => Value::write(&self.$field, to),)*
                        _ => Err(serde::ser::Error::custom(format_args!("there is no field `{key}`"))),
                    }
                }

                fn read_field<'de, A>(&mut self, key: &str, from: &mut A) -> Result<(), A::Error>
                where
                    A: MapAccess<'de>,
                {
                    match key {
                        $(stringify!($field) => self.$field = from.next_value::<Stored<_>>()?.0,)*
                        _ => _ = from.next_value::<IgnoredAny>()?,
                    }
                    Ok(())
                }
            }

            impl Value for $name {
                #[inline(always)]
                fn blank() -> Self {
                    Self { $($field: record!(@start $($default)?),)* }
                }

                fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    write_map(self, to)
                }

                fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    read_map(from)
                }

                fn check(&self) -> Check {
                    $(
                        $(($check)(&self.$field).named(stringify!($field))?;)?
                        Value::check(&self.$field).named(stringify!($field))?;
                    )*
                    $(($whole_check)(self)?;)?
                    Ok(())
                }
            }
        };
    };
    (@start) => { Value::blank() };
    (@start $default:expr) => { $default };
}

pub(crate) use record;
