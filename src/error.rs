//! The one error type, and the checks that produce it.

use std::fmt::{Debug, Display};

use crate::math::{Pose, Vec2, Vec3A, Vector};

/// The largest size, speed or factor that is accepted, in its own unit. A product of a few larger
/// ones would overflow an `f32`.
pub(crate) const LARGEST: f32 = 1.0e6;
/// The largest coordinate that is accepted, in the world's length unit. An `f32` cannot tell
/// neighbouring metres apart that far out.
pub(crate) const FARTHEST: f32 = 1.0e9;
/// The longest tick accepted, in seconds. It catches milliseconds passed as seconds.
const LONGEST_TICK: f32 = 10.0;
/// A tick shorter than this, in seconds, counts as none, because dividing by it amplifies noise.
pub(crate) const SHORTEST_TICK: f32 = 1.0e-6;
/// How far a quaternion's squared length may be from 1. Any farther, and it would scale what it
/// turns.
const UNIT_QUATERNION_SLACK: f32 = 0.1;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, a setting or a part of a saved state is out of range.
    #[error("`{field}` is {value}, but must be {allowed}")]
    #[non_exhaustive]
    Invalid {
        /// The argument's name, or the setting's path, such as `jump.coyote_time`.
        field: String,
        /// The value that was given.
        value: String,
        /// What would have been accepted.
        allowed: String,
    },
}

/// The outcome of a check. The caller names the field with [`Named::named`].
pub(crate) type Check = Result<(), Error>;

/// Passes when `holds`; otherwise says that `value` should have been `allowed`.
#[inline]
pub(crate) fn require(holds: bool, value: impl Debug, allowed: impl Display) -> Check {
    if holds { Ok(()) } else { Err(invalid(&value, &allowed)) }
}

#[cold]
pub(crate) fn invalid(value: &dyn Debug, allowed: &dyn Display) -> Error {
    Error::Invalid {
        field: String::new(),
        value: format!("{value:?}"),
        allowed: allowed.to_string(),
    }
}

/// Builds an error's path from the inside out.
pub(crate) trait Named {
    /// Puts `name` in front of the path of the field at fault.
    fn named(self, name: impl Display) -> Self;
}

impl<T> Named for Result<T, Error> {
    #[inline]
    fn named(self, name: impl Display) -> Self {
        self.map_err(|error| error.within(&name))
    }
}

impl Error {
    #[cold]
    fn within(mut self, name: &dyn Display) -> Self {
        let Self::Invalid { field, .. } = &mut self;
        let dot = if field.is_empty() || field.starts_with('[') { "" } else { "." };
        *field = format!("{name}{dot}{field}");
        self
    }
}

#[inline]
pub(crate) fn between(value: f32, low: f32, high: f32) -> Check {
    if (low..=high).contains(&value) { Ok(()) } else { Err(not_between(value, low, high)) }
}

/// Builds the error for [`between`]. Calling [`require`] there would build the text on every step.
#[cold]
fn not_between(value: f32, low: f32, high: f32) -> Error {
    invalid(&value, &format_args!("from {low} to {high}"))
}

pub(crate) fn positive(value: &f32) -> Check {
    between(*value, 1.0 / LARGEST, LARGEST)
}

#[inline]
pub(crate) fn non_negative(value: &f32) -> Check {
    between(*value, 0.0, LARGEST)
}

pub(crate) fn signed(value: &f32) -> Check {
    between(*value, -LARGEST, LARGEST)
}

pub(crate) fn fraction(value: &f32) -> Check {
    between(*value, 0.0, 1.0)
}

pub(crate) fn optional<T>(value: &Option<T>, check: impl FnOnce(&T) -> Check) -> Check {
    value.as_ref().map_or(Ok(()), check)
}

/// Turns a check into one for an optional field.
pub(crate) fn if_set<T>(check: fn(&T) -> Check) -> impl Fn(&Option<T>) -> Check {
    move |value| optional(value, check)
}

/// A vector in two dimensions or in three.
pub(crate) trait Coordinates: Copy {
    fn is_within(self, limit: f32) -> bool;
    fn shown(self) -> String;
}

macro_rules! impl_coordinates {
    ($($vector:ty),*) => {$(
        impl Coordinates for $vector {
            #[inline]
            fn is_within(self, limit: f32) -> bool {
                self.abs().cmple(Self::splat(limit)).all()
            }

            fn shown(self) -> String {
                format!("{:?}", self.to_array())
            }
        }
    )*};
}

impl_coordinates!(Vec2, Vec3A, Vector);

/// Checks a velocity, an acceleration or an offset.
#[inline]
pub(crate) fn vector(value: &impl Coordinates) -> Check {
    bounded(*value, LARGEST)
}

/// Checks a position in the world.
pub(crate) fn point(value: &impl Coordinates) -> Check {
    bounded(*value, FARTHEST)
}

/// Checks a height, or a product of two settings.
pub(crate) fn large(value: &f32) -> Check {
    between(*value, -FARTHEST, FARTHEST)
}

#[inline]
pub(crate) fn bounded(value: impl Coordinates, limit: f32) -> Check {
    if value.is_within(limit) { Ok(()) } else { Err(not_bounded(value, limit)) }
}

#[cold]
fn not_bounded(value: impl Coordinates, limit: f32) -> Error {
    let allowed = format_args!("finite and within ±{limit} on each axis");
    invalid(&format_args!("{}", value.shown()), &allowed)
}

pub(crate) fn finite(value: &Vector) -> Check {
    require(value.is_finite(), value.to_array(), "finite")
}

pub(crate) fn direction(value: &Vector) -> Check {
    let holds = value.try_normalize().is_some();
    require(holds, value.to_array(), "finite and not zero")
}

pub(crate) fn unit(value: &Vec3A) -> Check {
    require(value.is_normalized(), value.to_array(), "a unit vector")
}

/// Says whether `pose` has a position that is finite and in range, and a true rotation.
#[inline]
pub(crate) fn is_valid_pose(pose: &Pose) -> bool {
    // The sum over the three axes is cheaper to test than each of them, and keeps a NaN.
    Vec3A::from(pose.translation).abs().element_sum() < 3.0 * FARTHEST
        && (pose.rotation.length_squared() - 1.0).abs() < UNIT_QUATERNION_SLACK
}

pub(crate) fn valid_pose(pose: &Pose) -> Check {
    let shown = (pose.translation.to_array(), pose.rotation.to_array());
    require(is_valid_pose(pose), shown, "a finite position with a unit quaternion")
}

/// Checks a time step, and says whether any time passes in it.
#[inline]
pub(crate) fn time_passes(dt: f32) -> Result<bool, Error> {
    between(dt, 0.0, LONGEST_TICK).named("dt")?;
    Ok(dt >= SHORTEST_TICK)
}

/// Checks a time step in which time must pass.
pub(crate) fn tick_length(dt: f32) -> Check {
    require(time_passes(dt)?, dt, "the length of a tick").named("dt")
}
