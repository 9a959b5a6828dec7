//! One declaration for each setting, so that its default, setter, check and saved form cannot drift
//! apart.

/// Declares a group of settings, which is a record. Each line reads
/// `field @tag, setter, "camelCaseName": Type = default => check, scaled;`. The last word marks a
/// setting whose unit has a length in it, or a group that holds one.
///
/// A group that each dimension declares for itself has two lists: the settings that both have, and then
/// its own. After `=> Kernel`, it also converts to that group, whose own settings keep their defaults.
macro_rules! settings {
    ($(#[$doc:meta])* $group:ident { $($shared:tt)* } $(=> $kernel:ty)? { $($own:tt)* }) => {
        settings!($(#[$doc])* $group { $($shared)* $($own)* });
        settings!(@convert $group [$($kernel)?] $($shared)*);
    };
    (@convert $group:ident [] $($shared:tt)*) => {};
    (@convert $group:ident [$kernel:ty] $(
        $(#[$doc:meta])* $field:ident @ $tag:literal, $setter:ident $(, $alias:literal)*: $type:ty
            = $default:expr $(=> $check:expr)? $(, $scaled:ident)?;
    )*) => {
        #[doc(hidden)]
        impl From<$group> for $kernel {
            #[allow(clippy::useless_conversion)]
            fn from(own: $group) -> Self {
                Self { $($field: own.$field.into(),)* ..Self::default() }
            }
        }
    };
    (
        $(#[$group_doc:meta])*
        $group:ident {
            $(
                $(#[doc = $doc:literal])*
                $field:ident @ $tag:literal, $setter:ident $(, $alias:literal)*: $type:ty
                    = $default:expr $(=> $check:expr)? $(, $scaled:ident)?;
            )*
        }
    ) => {
        $crate::record::declare::record! {
            $(#[$group_doc])*
            #[derive(Clone, Debug, PartialEq)]
            #[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
            #[non_exhaustive]
            pub struct $group: Default {
                $(
                    $(#[doc = $doc])*
                    #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                    pub $field @ $tag $(or $alias)*: $type = $default $(=> $check)?,
                )*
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
        }

        impl $crate::record::settings::Lengths for $group {
            fn scaled(self, _factor: f32) -> Self {
                Self { $($($field: self.$field.$scaled(_factor),)?)* ..self }
            }
        }
    };
}

pub(crate) use settings;

/// A setting whose unit has a length in it, or a group of settings.
pub(crate) trait Lengths {
    /// Multiplies every length by `factor`.
    fn scaled(self, factor: f32) -> Self;
}

impl Lengths for f32 {
    fn scaled(self, factor: f32) -> Self {
        self * factor
    }
}
