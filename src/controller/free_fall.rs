//! The short tick of a character that jumps or falls with nothing near. It needs no motor.

use super::context::Givens;
use super::modes::steer_in_air;
use super::phases::{intent, publish, turn};
use super::report::Events;
use super::state::State;
use crate::backend::MeshCache;
use crate::geometry::Bounds;
use crate::motor::{Viewpoint, find_open_air};

/// Runs the rest of a tick in the air, and returns the box in the world that it searched. If the
/// tick needs the motor, this returns nothing, and has changed nothing that the motor's tick would
/// not change alike.
#[inline(never)]
pub(super) fn fall_freely(
    givens: &Givens,
    state: &mut State,
    events: &mut Events,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    let (&Givens { tuning, query, dt, .. }, up) = (givens, state.posture.up);
    let (config, capsule) = (&tuning.config, tuning.capsule_in(&state.posture));
    let looks_for_walls = config.wall.slide || config.wall.jump;
    let is_clear = state.steep_slope.is_none() && state.ground_load.is_none() && !looks_for_walls;
    (is_clear && state.mode.is_air() && state.only_steers()).then_some(())?;

    let (tick, mut velocity, mut jump) =
        (&intent::take(givens, state, None), state.velocity, state.jump);
    jump.advance(false, &config.jump, dt);
    let (steered, _) =
        steer_in_air(tick, &mut velocity, &mut jump, None, state.setup.water_velocity);
    (velocity.frame, velocity.own) =
        (capsule.apply_axis_lock(velocity.frame), capsule.apply_axis_lock(steered.velocity));
    let carry = velocity.frame * dt;
    let target = carry + capsule.apply_axis_lock(steered.travel);
    let viewpoint = &mut Viewpoint::new(query, capsule, state.posture.base);
    let searched = find_open_air(viewpoint, meshes, [carry, target])?;

    jump.is_active &= velocity.own.dot(up) > 0.0;
    (state.velocity, state.jump, state.near_wall, state.counter_scale) =
        (velocity, jump, None, 0.0);
    state.posture.base += target.as_dvec3();
    turn::face_steering(tick, &mut state.posture.facing, state.controls.forward);
    state.step_offset.decay(capsule.tolerance, dt);
    publish::send_changes(state, events);
    Some(searched)
}
