//! The warnings about set-ups that cannot be exact. An app is given each at most once.

use std::fmt::Display;

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Warning {
    BodyReplaced,
    InterpolatedTimestep,
    SlowFrames,
    FixedGroundMoves,
    PlatformMovesBetweenTicks,
}

impl Warning {
    /// Returns the rest of a sentence whose subject is the character, and the remedy.
    fn text(self) -> &'static str {
        match self {
            Self::BodyReplaced => {
                "has a RigidBody or a Collider of its own, which has been replaced. A Character \
                 brings its own RigidBody and Collider; set their size in its CharacterConfig."
            }
            Self::InterpolatedTimestep => {
                "is stepped with TimestepMode::Interpolated, which makes several steps or none in \
                 a frame. Riding is exact, but jumps and pushes vary with the frame rate. Run the \
                 physics in a fixed schedule with TimestepMode::Fixed, which is interpolated too."
            }
            Self::SlowFrames => {
                "rides a platform that is moved by its Transform, in frames that are longer than \
                 TimestepMode::Variable's max_dt. The physics slows down and the platform does \
                 not, so a jump may miss it. Raise max_dt, or run the physics in a fixed schedule."
            }
            Self::FixedGroundMoves => {
                "stands on a collider that moves but has no kinematic body, so it is not carried. \
                 Give the entity that moves RigidBody::KinematicPositionBased."
            }
            Self::PlatformMovesBetweenTicks => {
                "rides a platform that is moved in each frame, while the physics runs in a fixed \
                 schedule. Riding is exact, but a jump inherits an uneven velocity. Move the \
                 platform in FixedUpdate, run the physics in PostUpdate, or set \
                 platform.velocity_smoothing to 0.2."
            }
        }
    }
}

/// The warnings that have been given.
#[derive(Resource, Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    pub fn give(&mut self, warning: Warning, character: impl Display) {
        if !self.0.contains(&warning) {
            self.0.push(warning);
            log::warn!("Character {character} {}", warning.text());
        }
    }
}
