//! What the player or the AI asks for.

use rapier2d::math::Vector;
use serde::{Deserialize, Serialize};

use crate::input::{button_setters, read_velocity, write_velocity};

/// The controls, as they are held now. The controller works out presses and releases.
///
/// In a binary format every value has the same size, as GGRS needs of its input type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MovementInput {
    /// Move along -X.
    pub left: bool,
    /// Move along +X.
    pub right: bool,
    /// Climb, swim or fly up. Seen from above, move up the screen.
    pub up: bool,
    /// Climb, swim or fly down. Seen from above, move down the screen.
    pub down: bool,
    /// An analogue stick, with +x right and +y up. It keeps its magnitude up to 1, and overrides the
    /// four keys unless it is zero or not finite.
    pub joystick: Vector,
    /// Run instead of walking.
    pub run: bool,
    /// Jump, climb up from a ledge, or rise in water. Seen from above, it does nothing.
    pub jump: bool,
    /// Crouch, or sink in water.
    pub crouch: bool,
    /// Drop through the one-way platform underfoot: one platform for each press.
    #[serde(alias = "dropThrough")]
    pub drop_through: bool,
    /// Hold on to a ledge or a ladder.
    pub grab: bool,
    /// A velocity from AI or an animation, relative to the ground. It overrides the keys and the stick,
    /// and acts at once. A walker that is seen from the side ignores its upward part.
    #[serde(serialize_with = "write_velocity", deserialize_with = "read_velocity")]
    pub velocity: Option<Vector>,
}

impl MovementInput {
    button_setters!(
        with_left => left,
        with_right => right,
        with_up => up,
        with_down => down
    );
}
