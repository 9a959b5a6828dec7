//! Keeping a stride's level travel to what was asked, where a leaning wall adds to it.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::footing::{Stride, find_footing};
use super::surface_contact::SurfaceContact;
use crate::math::{Bound, reject};

/// The most level travel of a stride, as a multiple of what was asked. A leaning wall pushes the
/// capsule aside as it rises or drops, and past this the stride is shortened to avoid a lurch.
pub(super) const MAX_TRAVEL: f32 = 1.005;
/// The fractions of a stride that are tried in turn. Even on a 45° slope the last makes over half
/// of the level travel, so that a shortened stride is never seen as a hitch.
const STRIDE_FRACTIONS: [f32; 3] = [1.0, 0.9, 0.75];

/// Finds the footing for `target`, or for a nearer target if that would travel too far or end
/// behind its start. If even the nearest does, the excess may be `max_push` times the change in
/// height.
pub(super) fn take_stride(
    motor: &mut Motor,
    stride: &Stride,
    target: Vector,
    displacement: Vector,
    max_push: f32,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, tolerance, .. } = *motor.near.capsule();
    let travel_to = |position: Vector| reject(position - stride.from, up).length();
    // A mover may have pushed the slide farther than the character walks.
    let asked = displacement.length().at_least(travel_to(stride.slid.position));
    let heading = reject(displacement, up).normalize_or_zero();
    let advance_to = |position: Vector| (position - stride.from).dot(heading);
    let least_advance = advance_to(stride.slid.position).at_most(0.0);
    let mut shortest = None;
    for fraction in STRIDE_FRACTIONS {
        let Some((result, ground)) =
            find_footing(motor, stride, stride.from.lerp(target, fraction))
        else {
            continue;
        };
        let too_far = travel_to(ground.position) - MAX_TRAVEL * asked;
        let excess = too_far.at_least(least_advance - advance_to(ground.position)) - tolerance;
        if excess <= 0.0 {
            return Some((result, ground));
        }
        // Some steps are taken in one tick however short the stride is, and so is their push.
        let is_explained = excess <= max_push * (ground.position - stride.from).dot(up).abs();
        shortest = is_explained.then_some((result, ground));
    }
    shortest
}
