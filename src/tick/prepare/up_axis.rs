//! Turning the capsule's up axis to follow gravity, as far as there is room.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::plane::turn_over;
use super::room::Room;
use crate::config::CharacterConfig;
use crate::locomotion::facing::tilt_towards;
use crate::math::{Bound, Rotation, Vec3A, planar_direction, rotation_about};
use crate::motor::{ColliderKind, ContactPlane};
use crate::state::{MovementMode, Posture, State};
use crate::tick::context::Givens;

/// The farthest that a turn may move an end of the capsule in one tick, in capsule radii. The turn
/// is not swept, so a larger one could carry the core through a wall.
const MAX_END_TRAVEL: f32 = 0.5;
/// The other ways to turn over, in radians to one side of the shortest. Without them, a character
/// that has no room to roll across a corridor would never somersault along it.
const DETOURS: [f32; 4] = [FRAC_PI_4, -FRAC_PI_4, FRAC_PI_2, -FRAC_PI_2];
/// The fractions of a tick's turn that are tried last, so that the capsule ends close to the walls.
const PARTIAL_TURNS: [f32; 2] = [0.25, 0.0625];

/// Turns the up axis towards the opposite of `gravity`, and every stored direction along with it.
#[inline]
pub fn follow_gravity(givens: &Givens, state: &mut State, room: &mut Room) {
    let gravity = givens.gravity;
    if !state.has_started {
        return start_upright(givens, state);
    }
    let up = state.posture.up;
    if gravity.cross(up) == Vec3A::ZERO && gravity.dot(up) <= 0.0 {
        return;
    }
    turn_over(givens.tuning, state, gravity);
    let wanted = (-gravity).try_normalize().filter(|&wanted| wanted != state.posture.up);
    let Some(wanted) = wanted else { return };
    if state.fitted_size.is_none() {
        turn_within_room(givens, state, room, wanted);
    }
}

/// Makes the first tick's turn, all at once. It also leaves the character facing along its plane,
/// if it has a locked axis.
#[cold]
pub(super) fn start_upright(&Givens { tuning, query, .. }: &Givens, state: &mut State) {
    turn_over(tuning, state, state.gravity(query.world));
    let (Posture { up, facing, .. }, wanted) = (state.posture, state.up_by_gravity(query.world));
    if wanted != up {
        turn(state, &tuning.config, tilt_towards(up, wanted, facing, TAU), wanted);
    }
    if let Some(axis) = tuning.capsule.locked_axis.and_then(|axis| planar_direction(axis, wanted)) {
        let right = state.controls.right(&tuning.config, wanted);
        let along = [state.posture.facing, right].map(|way| planar_direction(way, axis));
        state.posture.facing = along[0].or(along[1]).unwrap_or(axis.cross(wanted));
    }
    (state.previous_posture, state.has_started) = (state.posture, true);
}

/// Makes the first of several turns towards `wanted` that leaves the capsule and its skin room.
#[inline(never)]
fn turn_within_room(givens: &Givens, state: &mut State, room: &mut Room, wanted: Vec3A) {
    let &Givens { tuning, dt, .. } = givens;
    let (config, Posture { up, facing, .. }) = (&tuning.config, state.posture);
    let safe_angle = MAX_END_TRAVEL * config.capsule_radius / config.capsule_half_height;
    let angle = (config.movement.up_turn_speed * dt).at_most(safe_angle);
    let shortest = tilt_towards(up, wanted, facing, angle);
    let detours = DETOURS
        .iter()
        .filter(|_| up.dot(wanted) < 0.0 && tuning.silhouette().is_none())
        .map(|&aside| {
            tilt_towards(up, (rotation_about(up, aside) * shortest.1).normalize(), facing, angle)
        });
    let detours = detours.filter(|(_, turned)| turned.dot(wanted) > up.dot(wanted));
    let partial = PARTIAL_TURNS.iter().map(|share| tilt_towards(up, wanted, facing, share * angle));
    for tilt in std::iter::once(shortest).chain(detours).chain(partial) {
        let mut turned = *state;
        turn(&mut turned, config, tilt, wanted);
        let (capsule, is_carried) = (tuning.capsule_in(&turned.posture), room.carry != Vec3A::ZERO);
        let pushed = room.try_out(capsule, turned.posture.base, |motor, slid| {
            let is_fixed = |plane: &ContactPlane| {
                motor.near.collider(plane.collider).kind == ColliderKind::Fixed
            };
            // A mover's push is left to the tick's move, which would otherwise make it twice.
            let is_still = !is_carried && motor.contacts.planes_met(&slid).iter().all(is_fixed);
            // A crushed character is pinned in that move, and would not be pushed clear by it.
            let has_room = !slid.is_squeezed && (is_still || !state.is_crushed);
            has_room.then_some(if is_still { slid.position } else { Vec3A::ZERO })
        });
        if let Some(pushed) = pushed {
            // The hands stay where they are on a hold, though the base swings.
            let swing = (turned.posture.base - state.posture.base).as_vec3a() + pushed;
            *state = turned;
            if let MovementMode::Holding(_, hold) = &mut state.mode {
                hold.offset -= swing;
            }
            // The tick's move may not find the same way out of a wedge, so it starts from outside.
            if pushed != Vec3A::ZERO {
                state.shift(pushed);
            }
            return;
        }
    }
}

/// Turns the character by `rotation`, which gives it the axis `up`.
fn turn(
    state: &mut State,
    config: &CharacterConfig,
    (rotation, up): (Rotation, Vec3A),
    wanted: Vec3A,
) {
    let posture = &mut state.posture;
    let center = posture.center(config);
    let turn_level = |direction: Vec3A| {
        planar_direction(rotation * direction, up).unwrap_or(up.any_orthonormal_vector())
    };

    (posture.up, posture.facing) = (up, turn_level(posture.facing));
    state.controls.forward = turn_level(state.controls.forward);
    if !state.controls.look_is_new {
        state.controls.look = (rotation * state.controls.look).normalize();
    }
    // A walker on a planet turns about its base, to keep its feet down. Any other turn is about the
    // capsule's centre.
    if state.mode.is_ground() && up == wanted {
        state.velocity.own = rotation * state.velocity.own;
    } else {
        posture.set_center(center, config);
    }
    state.reanchor();
}
