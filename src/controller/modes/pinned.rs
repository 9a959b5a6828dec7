//! Being pinned by a crusher, which takes the place of every mode's own move.

use rapier3d::math::Vector;

use crate::controller::context::{NextMode, Outcome, SupportMotion};
use crate::controller::mode::MovementMode;
use crate::controller::state::Velocity;
use crate::motor::{Motor, Path, SlideConstraint, Start, ignore_impaling_movers, slide};

/// Keeps a crushed character in its place while a crusher runs through its core. Returns nothing if
/// no crusher does.
pub(super) fn stay_pinned(
    motor: &mut Motor,
    velocity: &mut Velocity,
    motion: Option<&SupportMotion>,
) -> Option<Outcome> {
    let carry = motion.map_or(Vector::ZERO, |motion| motion.carry);
    motor.near.gather_for_move(carry, carry);
    if !ignore_impaling_movers(&mut motor.near) {
        return None;
    }
    let path = Path { from: Start::TickStart, to: carry, constraint: SlideConstraint::Free };
    velocity.own = Vector::ZERO;
    velocity.frame = motion.map_or(Vector::ZERO, |motion| motion.velocity);
    let next = if motion.is_some() { NextMode::Same } else { NextMode::New(MovementMode::Air) };
    Some(Outcome { slide: slide(motor, path), next, is_pinned: true })
}
