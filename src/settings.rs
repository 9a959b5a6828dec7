//! One declaration for each setting, so that its default, setter and check cannot drift apart.

use serde::de::{Deserialize, Deserializer, Error, Unexpected};

/// Declares a group of settings. Each line reads
/// `field, setter, "camelCaseName": Type = default => check;`.
macro_rules! settings {
    (
        $(#[$group_doc:meta])*
        $group:ident {
            $(
                $(#[$doc:meta])*
                $field:ident, $setter:ident $(, $alias:literal)?: $type:ty
                    = $default:expr => $check:expr;
            )*
        }
    ) => {
        $(#[$group_doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $group {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                $(#[serde(alias = $alias)])?
                pub $field: $type,
            )*
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $group {
            $(
                #[doc = concat!(
                    "Sets [`", stringify!($field), "`](Self::", stringify!($field), ")."
                )]
                #[must_use]
                pub fn $setter(mut self, value: $type) -> Self {
                    self.$field = value;
                    self
                }
            )*

            pub(crate) fn check(&self) -> $crate::error::Check {
                $($crate::error::Named::named(($check)(&self.$field), stringify!($field))?;)*
                Ok(())
            }
        }
    };
}

pub(crate) use settings;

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
