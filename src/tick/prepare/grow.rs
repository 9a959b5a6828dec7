//! Growing the capsule to the size of a new config, without growing through anything.

use super::room::Room;
use crate::math::{Bound, Vec3A};
use crate::motor::{Capsule, Crush, Motor, Path, SlideConstraint, Start, slide};
use crate::state::{FittedSize, State};
use crate::tick::context::Outgrown;
use crate::tick::tuning::Tuning;

/// The farthest that the capsule's top rises between two tests for room, in its radii. A longer
/// rise could put the core through a roof, and the way out might then be on the roof's far side.
const MAX_RISE: f32 = 0.5;
/// The most tests for room. Past it the last one takes all the growth that is left, so that an
/// absurd size takes bounded time.
const MAX_TESTS: usize = 256;

/// Grows the capsule from the size that last fitted to its full size, moving it clear of walls. If
/// there is no room, it changes nothing, and the next tick tries again.
#[inline]
pub fn grow(state: &mut State, tuning: &Tuning, room: &mut Room) -> Option<Outgrown> {
    let (size, full) = (state.fitted_size?, &tuning.capsule_in(&state.posture));
    let (small, lift) = fitted_capsule(size, full);
    let (carry, base) = (room.carry, state.posture.base - lift.as_dvec3());
    let (start, grown) = room.try_out(small, base, |motor, slid| {
        (slid.position, grow_in_place(motor, slid.position, full))
    });
    match grown {
        Ok(position) => {
            let shift = position - start - lift;
            if shift.length() > full.tolerance {
                state.shift(shift);
            }
            state.fitted_size = None;
            None
        }
        Err(crush) => Some(Outgrown { crush, push: start - carry }),
    }
}

/// Returns the capsule of the `size` that last fitted, and how far its base is below that of the
/// `full` one. The config's change has kept the foot in its place.
pub fn fitted_capsule(size: FittedSize, full: &Capsule) -> (Capsule, Vec3A) {
    let small = full.resized(
        size.padded_radius.at_most(full.padded_radius),
        (2.0 * size.half_height).at_most(full.core.length()),
    );
    (small, full.up * (full.padded_radius - small.padded_radius))
}

/// Grows the motor's capsule at `position` a little at a time, and returns where it ends up.
fn grow_in_place(motor: &mut Motor, mut position: Vec3A, full: &Capsule) -> Result<Vec3A, Crush> {
    for test in 1..=MAX_TESTS {
        let old = *motor.near.capsule();
        let (widening, lengthening) =
            (full.padded_radius - old.padded_radius, full.core.length() - old.core.length());
        let share = MAX_RISE * old.radius / (2.0 * widening + lengthening).abs();
        let is_last = share >= 1.0 || test == MAX_TESTS;
        let new = match is_last {
            true => *full,
            false => full.resized(
                old.padded_radius + share * widening,
                old.core.length() + share * lengthening,
            ),
        };
        motor.near.set_capsule(new);
        let to = position + full.up * (new.padded_radius - old.padded_radius);
        let slid =
            slide(motor, Path { from: Start::At(to), to, constraint: SlideConstraint::Free });
        position = slid.crush.map_or(Ok(slid.position), Err)?;
        if is_last {
            break;
        }
    }
    Ok(position)
}
