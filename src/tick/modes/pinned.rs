//! Being pinned by a crusher or by too small a room, which takes the place of every mode's own
//! move.

use crate::math::Vec3A;
use crate::motor::{
    Motor, Path, SlideConstraint, SlideResult, Start, ignore_impaling_movers, slide,
};
use crate::state::{MovementMode, Velocity};
use crate::tick::context::{NextMode, Outcome, Outgrown, SupportMotion};

/// Keeps a crushed character in its place while a crusher runs through its core. Returns nothing if
/// no crusher does.
pub(super) fn stay_pinned(
    motor: &mut Motor,
    velocity: &mut Velocity,
    motion: Option<&SupportMotion>,
) -> Option<Outcome> {
    let carry = motion.map_or(Vec3A::ZERO, |motion| motion.carry);
    motor.near.gather_for_move(carry, carry);
    if !ignore_impaling_movers(&mut motor.near) {
        return None;
    }
    let path = Path { from: Start::TickStart, to: carry, constraint: SlideConstraint::Free };
    Some(pinned(slide(motor, path), velocity, motion))
}

/// Keeps a character in its place while it has no room for its new size.
pub(super) fn stay_outgrown(
    motor: &Motor,
    velocity: &mut Velocity,
    motion: Option<&SupportMotion>,
    outgrown: &Outgrown,
) -> Outcome {
    let mut slid = motor.contacts.begin_slide(outgrown.push);
    slid.position += motion.map_or(Vec3A::ZERO, |motion| motion.carry);
    slid.crush = Some(outgrown.crush);
    pinned(slid, velocity, motion)
}

fn pinned(slide: SlideResult, velocity: &mut Velocity, motion: Option<&SupportMotion>) -> Outcome {
    velocity.own = Vec3A::ZERO;
    velocity.frame = motion.map_or(Vec3A::ZERO, |motion| motion.velocity);
    let next = if motion.is_some() { NextMode::Same } else { NextMode::New(MovementMode::Air) };
    Outcome { slide, next, is_pinned: true }
}
