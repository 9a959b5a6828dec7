//! One declaration for each setting, so that its default, setter and check cannot drift apart.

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
