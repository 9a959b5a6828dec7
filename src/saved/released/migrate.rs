//! Declaring a released layout together with its migration.

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, Error, SeqAccess};

use crate::backend::StepOrder;
use crate::input::Locomotion;
use crate::perch::Phase;
use crate::snapshot::Mode;

pub const VERSION_KEY: &str = "format_version";
/// The key of the present layout, which no released one has. Where a format sorts its keys, this one
/// follows the version, so a state that is too new is refused for that reason.
pub const VALUES_KEY: &str = "values";

/// All that follows the version in a state from an earlier release.
pub(crate) trait ReleasedState: DeserializeOwned {
    type Present;
    /// The two keys above, and then those of the released layouts.
    const KEYS: &[&str];

    /// Reads the state from a format that has no keys.
    fn read_in_order<'de, A: SeqAccess<'de>>(_version: u32, values: A) -> Result<Self, A::Error> {
        Self::deserialize(SeqAccessDeserializer::new(values))
    }

    fn upgrade<E: Error>(self, version: u32) -> Result<Self::Present, E>;
}

/// A part of a released layout.
pub(crate) trait Migrate {
    type Present;

    fn migrate(self) -> Self::Present;
}

/// Declares structs as they were released, each with the present record that it becomes. A field
/// goes to the one with its own name, or to the one that follows `=>`.
macro_rules! released {
    ($($name:ident => $present:ty { $($field:ident: $type:ty $(=> $to:ident)?),* $(,)? })*) => {$(
        #[derive(serde::Deserialize)]
        pub struct $name {
            $($field: $type,)*
        }

        impl Migrate for $name {
            type Present = $present;

            fn migrate(self) -> $present {
                let mut present = <$present as $crate::record::Value>::blank();
                $(released!(@field present $($to)? $field) = self.$field.migrate();)*
                present
            }
        }
    )*};
    (@field $present:ident $field:ident $($old_name:ident)?) => { $present.$field };
}

pub(super) use released;

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Migrate for $type {
            type Present = Self;

            fn migrate(self) -> Self {
                self
            }
        }
    )*};
}

// The enums here have only gained variants, at their ends.
unchanged!(bool, u8, u32, usize, f32, Locomotion, Mode, Phase, StepOrder);

impl<T: Migrate> Migrate for Option<T> {
    type Present = Option<T::Present>;

    fn migrate(self) -> Self::Present {
        self.map(T::migrate)
    }
}

impl<A: Migrate, B: Migrate> Migrate for (A, B) {
    type Present = (A::Present, B::Present);

    fn migrate(self) -> Self::Present {
        (self.0.migrate(), self.1.migrate())
    }
}
