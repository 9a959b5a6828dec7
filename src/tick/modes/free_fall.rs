//! The move of a character that jumps or falls with nothing near. It needs no motor.

use super::air::steer;
use crate::backend::MeshCache;
use crate::geometry::Bounds;
use crate::motor::{Viewpoint, find_open_air};
use crate::state::State;
use crate::tick::context::TickContext;

/// Makes the move, and returns the box in the world that it searched. If the move needs the motor,
/// this returns nothing and changes nothing.
#[inline(always)]
pub fn fall_freely(
    tick: &TickContext,
    state: &mut State,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    let &TickContext { config, up, dt, .. } = tick;
    let looks_for_walls = config.wall.slide || config.wall.jump;
    let is_clear = state.steep_slope.is_none() && state.ground_load.is_none() && !looks_for_walls;
    (is_clear && state.mode.is_air()).then_some(())?;

    let capsule = tick.tuning.capsule_in(&state.posture);
    let (mut velocity, mut jump) = (state.velocity, state.jump);
    jump.advance(false, &config.jump, dt);
    let (steered, _) = steer(tick, &mut velocity, &mut jump, None, state.setup.water_velocity);
    (velocity.frame, velocity.own) =
        (capsule.apply_axis_lock(velocity.frame), capsule.apply_axis_lock(steered.velocity));
    let carry = velocity.frame * dt;
    let target = carry + capsule.apply_axis_lock(steered.travel);
    let viewpoint = &mut Viewpoint::new(tick.query, capsule, state.posture.base);
    let searched = find_open_air(viewpoint, meshes, [carry, target])?;

    jump.is_active &= velocity.own.dot(up) > 0.0;
    (state.velocity, state.jump, state.counter_scale) = (velocity, jump, 0.0);
    state.posture.base += target.as_dvec3();
    Some(searched)
}
