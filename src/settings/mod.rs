//! One declaration for each setting, so that its default, setter and check cannot drift apart.

pub(crate) mod format;

/// Declares a group of settings. Each line reads
/// `field, setter, "camelCaseName": Type = default => check;`. A group that has grown ends with its
/// [`Growth`](format::Growth).
macro_rules! settings {
    (
        $(#[$group_doc:meta])*
        $group:ident {
            $(
                $(#[doc = $doc:literal])*
                $(#[serde($($serde:tt)*)])?
                $field:ident, $setter:ident $(, $alias:literal)?: $type:ty
                    = $default:expr => $check:expr;
            )*
        }
        $(grown: $growth:expr)?
    ) => {
        $(#[$group_doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
        #[non_exhaustive]
        pub struct $group {
            $(
                $(#[doc = $doc])*
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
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

        $crate::settings::format::serde_for_settings! {
            $group, [$($growth)?].into_iter().next(),
            $($(#[serde($($serde)*)])? $(#[serde(alias = $alias)])? $field: $type,)*
        }
    };
}

pub(crate) use settings;
