//! Why a move was blocked, or a step refused.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why something has held the character back. It displays as a sentence. Match variants with fields using
/// `{ .. }`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// The character has met a wall that has no top within its own height, or has met a wall in the air.
    Wall,
    /// The character's head has met a roof.
    Roof,
    /// The obstacle has a top, but that is too high to step onto.
    #[non_exhaustive]
    TooHigh {
        /// The height of the top over the floor at its foot.
        height: f32,
        /// The config's `step_height`.
        limit: f32,
    },
    /// The ground ahead is too steep to walk.
    #[non_exhaustive]
    TooSteep {
        /// The slope's angle, in radians.
        angle: f32,
        /// The config's `slope_max_angle`.
        limit: f32,
    },
    /// The step is low enough, but something rises close behind its edge.
    #[non_exhaustive]
    ShallowTread {
        /// The least depth of a tread, from `movement.min_tread_depth`.
        limit: f32,
    },
    /// The step is low enough, but the character would have no room on it.
    #[non_exhaustive]
    NoHeadroom {
        /// The height of the step.
        height: f32,
    },
    /// A dynamic body is in the way.
    #[non_exhaustive]
    Body {
        /// The body's mass.
        mass: f32,
    },
    /// Another character is in the way.
    Character,
    /// The walk would lead over a drop, and the character is set to stop at ledges.
    Ledge,
    /// The character has no room where it is.
    Crushed,
}

impl fmt::Display for Reason {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Wall => write!(to, "A wall is in the way."),
            Self::Roof => write!(to, "A roof is too low to pass under."),
            Self::TooHigh { height, limit } => {
                write!(to, "The step is {height:.3} high, and `step_height` is {limit:.3}.")
            }
            Self::TooSteep { angle, limit } => {
                let [angle, limit] = [angle, limit].map(f32::to_degrees);
                write!(to, "The slope is {angle:.1}°, and `slope_max_angle` is {limit:.1}°.")
            }
            Self::ShallowTread { limit } => write!(
                to,
                "The step is low enough, but its tread is shallower than `min_tread_depth`, which is {limit:.3}."
            ),
            Self::NoHeadroom { height } => {
                write!(
                    to,
                    "The step is only {height:.3} high, but there is no room to stand on it."
                )
            }
            Self::Body { mass } => write!(to, "A loose body of {mass:.1} kg is in the way."),
            Self::Character => write!(to, "Another character is in the way."),
            Self::Ledge => write!(to, "There is a drop ahead, and `stop_at_ledges` is on."),
            Self::Crushed => write!(to, "The character is crushed, and has no room to move."),
        }
    }
}
