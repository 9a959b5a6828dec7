//! Timed moves that a game lays over the character's own.

use serde::{Deserialize, Serialize};

use super::handle::RigidBodyHandle;
use super::math::Vector;
use crate::error::{Check, Named, if_set, non_negative, point, positive, require, vector};
use crate::record::{Value, record};

record! {
    /// A velocity that holds for a time, such as a dash or a knock-back. Neither the stick nor drag
    /// wears it down. Start one with [`add_move`](super::CharacterController::add_move).
    ///
    /// The character's own steering goes on underneath, and is what remains when the move ends.
    ///
    /// A move that throws the character up against gravity stops lifting it when the character
    /// lands, hits a ceiling or jumps in the air, and when a new [`replace`](Self::replace) move
    /// begins.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct LayeredMove {
        /// The velocity, along the world's axes and relative to the ground. A level one follows the
        /// ground up and down, and one that leads away from the ground leaves it.
        pub velocity @0: Vector => point,
        /// How long the move has left to run.
        pub seconds @1: f32 => positive,
        /// Whether the move takes the place of the character's own motion, instead of adding to it.
        pub replaces @2: bool = false,
        /// Multiplies gravity while the move runs. At the default of 1 the character falls as usual,
        /// and at 0 a dash in the air is straight.
        pub gravity_scale @3: f32 = 1.0 => non_negative,
        /// The velocity, relative to the ground, that the character is given when the move ends.
        /// It has no effect while another move that replaces the motion is running.
        pub finish_velocity @4: Option<Vector> = None => if_set(vector),
        /// Where the character's centre is to be when the time is up, for a move that is made by
        /// [`to`](Self::to). The velocity is then worked out afresh in each tick.
        #[serde(default)]
        pub target @5: Option<Vector> = None => if_set(point),
        /// The body in whose frame that target is. With none, it is in the world.
        #[serde(default)]
        pub target_body @6: Option<RigidBodyHandle> = None,
    }
}

impl LayeredMove {
    /// A move that takes the place of the character's own motion. It ends a jump or a fall as it
    /// starts, and a new jump must wait for it. Of several such moves, the newest acts.
    pub fn replace(velocity: impl Into<Vector>, seconds: f32) -> Self {
        Self { replaces: true, ..Self::add(velocity, seconds) }
    }

    /// A move that adds to the character's own motion, and to every other move.
    pub fn add(velocity: impl Into<Vector>, seconds: f32) -> Self {
        Self { velocity: velocity.into(), seconds, ..Self::blank() }
    }

    /// A move that takes the character's centre to `target` in just this time, for a finisher, a vault or a
    /// door. Nothing else moves the character meanwhile, not even gravity, and a newer replacing move
    /// ends it.
    ///
    /// The character walks to a target on the ground, over slopes and steps, and flies straight to any
    /// other. The move ends with [`Event::Arrived`](super::Event::Arrived), or with
    /// [`Event::MoveBlocked`](super::Event::MoveBlocked) as soon as something stops it.
    pub fn to(target: impl Into<Vector>, seconds: f32) -> Self {
        let target = Some(target.into());
        Self { target, gravity_scale: 0.0, ..Self::replace(Vector::ZERO, seconds) }
    }

    /// Takes the target as a point in the frame of `body`, so that it moves with that body.
    #[must_use]
    pub fn on_body(self, body: RigidBodyHandle) -> Self {
        Self { target_body: Some(body), ..self }
    }

    /// Sets [`gravity_scale`](Self::gravity_scale).
    #[must_use]
    pub fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets [`finish_velocity`](Self::finish_velocity).
    #[must_use]
    pub fn with_finish_velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { finish_velocity: Some(velocity.into()), ..self }
    }

    /// Checks a move that a game has made, whose speed has a tighter limit than that of a saved one.
    pub(crate) fn check_new(&self) -> Check {
        vector(&self.velocity).named("velocity").and(self.check())?;
        let has_target = self.target.is_some();
        require(self.replaces || !has_target, false, "true in a move to a target")
            .named("replaces")?;
        let is_usable =
            self.target_body.is_none_or(|body| has_target && body != RigidBodyHandle::invalid());
        require(is_usable, self.target_body, "a valid handle, in a move to a target")
            .named("target_body")
    }
}
