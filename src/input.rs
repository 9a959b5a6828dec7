//! What the player or the AI asks for.

use std::ops::Add;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Check, Coordinates, bounded, if_set, vector};
use crate::math::{Vec2, Vector};
use crate::record::{record, stored_as};

/// The squared length up to which a stick is over 1 by rounding alone. Normalising such a stick
/// would change its last bits each time that it is read and set again.
const FULL_TILT: f32 = 1.0 + 4.0 * f32::EPSILON;

record! {
    /// The controls, as they are held now. The controller works out presses and releases.
    ///
    /// In a binary format every value has the same size, as GGRS needs of its input type.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct MovementInput: Default {
        /// Move along the forward direction, or up a ladder.
        pub forward @0: bool = false,
        /// Move against the forward direction, or down a ladder.
        pub backward @1: bool = false,
        /// Move to the left of the forward direction.
        pub leftward @2: bool = false,
        /// Move to the right of the forward direction.
        pub rightward @3: bool = false,
        /// An analogue stick, with +x right and +y forward. It keeps its magnitude up to 1, and
        /// overrides the keys unless it is zero. A non-finite stick counts as zero.
        pub joystick @4: Vec2 = Vec2::ZERO => stick,
        /// Run instead of walking.
        pub run @5: bool = false,
        /// Jump, climb up from a ledge, or rise while flying or swimming.
        pub jump @6: bool = false,
        /// Crouch, or sink while flying or swimming.
        pub crouch @7: bool = false,
        /// Drop through the one-way deck underfoot: one deck for each press.
        #[serde(alias = "dropThrough")]
        pub drop_through @8: bool = false,
        /// Hold on to a ledge or a ladder.
        pub grab @9: bool = false,
        /// A velocity from AI or root motion, along the world's axes and relative to the ground. It
        /// overrides the stick and acts at once. Its upward part counts only for flying, swimming,
        /// ladders and [`Locomotion::Manual`]. A non-finite velocity counts as none.
        #[serde(serialize_with = "write_velocity", deserialize_with = "read_velocity")]
        pub velocity @10: Option<Vector> = None => if_set(vector),
    }
}

fn stick(joystick: &Vec2) -> Check {
    bounded(*joystick, 1.0)
}

/// In a binary format, writes no velocity as one that is not a number, which takes the same room.
pub(crate) fn write_velocity<V, S>(velocity: &Option<V>, to: S) -> Result<S::Ok, S::Error>
where
    V: Serialize + Copy + Default + Add<f32, Output = V>,
    S: Serializer,
{
    velocity.or((!to.is_human_readable()).then(|| V::default() + f32::NAN)).serialize(to)
}

pub(crate) fn read_velocity<'de, V, D>(from: D) -> Result<Option<V>, D::Error>
where
    V: Deserialize<'de> + Coordinates,
    D: Deserializer<'de>,
{
    Ok(Option::<V>::deserialize(from)?.filter(|velocity| velocity.is_within(f32::INFINITY)))
}

/// Implements the setters of an input, in either dimension, given those of its direction keys.
macro_rules! button_setters {
    ($($setter:ident => $field:ident),*) => {
        button_setters!(
            @each $($setter => $field,)* with_run => run, with_jump => jump, with_crouch => crouch,
            with_drop_through => drop_through, with_grab => grab
        );

        /// Sets [`joystick`](Self::joystick).
        #[must_use]
        #[inline]
        pub fn with_joystick(self, x: f32, y: f32) -> Self {
            Self { joystick: [x, y].into(), ..self }
        }

        /// Sets [`velocity`](Self::velocity).
        #[must_use]
        pub fn with_velocity(self, velocity: impl Into<Vector>) -> Self {
            Self { velocity: Some(velocity.into()), ..self }
        }
    };
    (@each $($setter:ident => $field:ident),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(self, $field: bool) -> Self {
            Self { $field, ..self }
        }
    )*};
}

#[cfg(feature = "dim2")]
pub(crate) use button_setters;

impl MovementInput {
    button_setters!(
        with_forward => forward,
        with_backward => backward,
        with_leftward => leftward,
        with_rightward => rightward
    );

    /// Returns the same input with its numbers brought into range.
    #[inline]
    pub(crate) fn sanitized(mut self) -> Self {
        if !self.joystick.is_finite() {
            self.joystick = Vec2::ZERO;
        } else if self.joystick.length_squared() > FULL_TILT {
            self.joystick = (self.joystick / self.joystick.abs().max_element()).normalize();
        }
        self.velocity = self.velocity.filter(|velocity| vector(velocity).is_ok());
        self
    }

    /// Returns the joystick, or the keys as a stick if the joystick is centred.
    #[inline]
    pub(crate) fn stick(&self) -> Vec2 {
        let has_keys = (self.rightward != self.leftward) | (self.forward != self.backward);
        if self.joystick != Vec2::ZERO || !has_keys {
            return self.joystick;
        }
        let axis = |plus: bool, minus: bool| f32::from(plus) - f32::from(minus);
        Vec2::new(axis(self.rightward, self.leftward), axis(self.forward, self.backward))
            .normalize_or_zero()
    }
}

record! {
    /// The buttons that went down since the last step, even if they are up again.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Presses: Default {
        pub jump @0: bool = false,
        pub run @1: bool = false,
        pub crouch @2: bool = false,
        pub drop_through @3: bool = false,
        pub grab @4: bool = false,
    }
}

impl Presses {
    /// Adds the buttons that are down in `new` and were up in `old`.
    #[inline]
    pub fn record(&mut self, old: &MovementInput, new: &MovementInput) {
        self.jump |= new.jump && !old.jump;
        self.run |= new.run && !old.run;
        self.crouch |= new.crouch && !old.crouch;
        self.drop_through |= new.drop_through && !old.drop_through;
        self.grab |= new.grab && !old.grab;
    }
}

/// How the character gets about when nothing holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Locomotion {
    /// The character walks, jumps and falls.
    #[default]
    Walk,
    /// The character steers in every direction, free of gravity.
    Fly,
    /// The character steers in every direction, with drag and buoyancy.
    Swim,
    /// The game gives the whole velocity as its input's `velocity`, and no
    /// gravity, acceleration or jump is added. The character still collides, steps, rides and
    /// pushes back, and it leaves the ground when the velocity does.
    ///
    /// A velocity that only brakes on the way up a slope is not taken for a jump. The character
    /// keeps its speed over slopes and crests, slides up a steep face as well as down, feels no
    /// wind and takes no hold.
    Manual,
}

stored_as!(Locomotion);

impl Locomotion {
    /// Says whether the character walks and falls, by its own steering or by the game's.
    #[inline]
    pub(crate) fn is_on_foot(self) -> bool {
        matches!(self, Self::Walk | Self::Manual)
    }
}

/// How the stick moves and turns a character that walks. Each turns at `movement.turn_speed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Steering {
    /// The character sets off the way that the stick points, and its facing catches up.
    #[default]
    #[serde(alias = "free")]
    Free,
    /// The character turns towards the stick, and moves only along its facing, as a horse does. With
    /// `lock_facing` it turns towards the forward direction instead, and can reverse.
    #[serde(alias = "alongFacing", alias = "along_facing")]
    AlongFacing,
    /// Left and right turn the character, and forward and backward drive it along its facing, whatever
    /// the camera does. A given velocity is followed as with `AlongFacing`.
    #[serde(alias = "tank")]
    Tank,
}

stored_as!(Steering);
