//! The third stage of a tick: one function for each movement mode. Each one steers the velocity,
//! moves the capsule, and says what the move has ended on.

mod air;
mod cruise;
mod forgiveness;
mod free_fall;
mod ground;
mod ground_steering;
pub(super) mod holding;
pub(super) mod ladder;
mod landing;
pub(super) mod ledge;
mod pinned;
pub(super) mod wall_slide;

pub(super) use cruise::cruise;
pub(super) use free_fall::fall_freely;

use super::context::{Outcome, Outgrown, SupportMotion, TickContext};
use super::report::Events;
use crate::motor::Motor;
use crate::state::{Hold, MovementMode, State};

/// Makes the tick's move with the function for the present mode. `motion` is that of the support,
/// and is given exactly when the mode has one.
#[inline(always)]
pub(super) fn advance(
    tick: &TickContext,
    motor: &mut Motor,
    state: &mut State,
    motion: Option<&SupportMotion>,
    outgrown: Option<Outgrown>,
    events: &mut Events,
) -> Outcome {
    let State { mode, velocity, jump, steep_slope, step_offset, setup, climb, .. } = state;
    // A pinned character lets go of any hold, which could otherwise never end.
    let ground = motion.filter(|_| mode.is_ground());
    if let Some(outgrown) = outgrown {
        return pinned::stay_outgrown(motor, velocity, ground, &outgrown);
    }
    if state.is_crushed
        && let Some(outcome) = pinned::stay_pinned(motor, velocity, ground)
    {
        return outcome;
    }
    match (&*mode, motion) {
        (MovementMode::Ground(ground), Some(motion)) => {
            ground::walk(tick, motor, ground, motion, velocity, step_offset, steep_slope)
        }
        (MovementMode::Holding(hold, wall), Some(motion)) => match hold {
            Hold::WallSlide => wall_slide::slide_down(tick, motor, wall, motion, velocity),
            Hold::LedgeHang => ledge::hang(tick, motor, wall, motion, velocity),
            Hold::LedgeClimb | Hold::Mantle | Hold::Vault => {
                ledge::climb_over(tick, motor, (*hold, wall), motion, velocity, climb)
            }
            Hold::Ladder => ladder::climb(tick, motor, motion, state),
        },
        (MovementMode::Air | MovementMode::Mounted, _) | (_, None) => {
            air::move_freely(tick, motor, velocity, jump, steep_slope, setup.water_velocity, events)
        }
    }
}
