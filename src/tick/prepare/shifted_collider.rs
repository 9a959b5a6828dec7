//! Carrying the character on a collider that moves within its body.

use crate::config::CharacterConfig;
use crate::error::{SHORTEST_TICK, is_valid_pose};
use crate::math::{Pose, is_same_pose, planar_direction, to_f64};
use crate::state::State;
use crate::support::Support;
use crate::tick::context::SupportMotion;

/// Adds to `motion` whatever the support's collider has moved within its body since the last tick.
/// The collider is now at `pose` in that body, and the world's step lasts `dt`.
#[inline(always)]
pub(super) fn follow(
    state: &mut State,
    config: &CharacterConfig,
    pose: &Pose,
    motion: &mut SupportMotion,
    dt: f32,
) {
    if let Some(Support { attachment: Some(on), is_followed, .. }) = state.mode.support_mut()
        && !matches!(&on.collider_pose, Some(old) if is_same_pose(old, pose))
        && let Some(old) = on.collider_pose.replace(*pose)
        && *is_followed
    {
        carry_along(state, config, [&old, pose], motion, dt);
    }
}

#[cold]
fn carry_along(
    state: &mut State,
    config: &CharacterConfig,
    [old, new]: [&Pose; 2],
    motion: &mut SupportMotion,
    dt: f32,
) {
    let Some(support) = state.mode.support_mut() else { return };
    let Some(on) = support.attachment.filter(|_| is_valid_pose(old) && is_valid_pose(new)) else {
        return;
    };
    let (point, body) = (on.anchor.point, on.pose.rotation);
    let moved = to_f64(new).transform_point(to_f64(old).inverse_transform_point(point)) - point;
    let moved = body * moved.as_vec3a();
    motion.carry += moved;
    // A collider that jumps gives no velocity, as a body that teleports gives none.
    if moved.length() <= config.platform.teleport_distance && dt >= SHORTEST_TICK {
        motion.collider_velocity = moved / dt;
        motion.velocity += motion.collider_velocity;
    }
    if new.rotation != old.rotation {
        let turn = (body * new.rotation * old.rotation.inverse() * body.inverse()).normalize();
        support.rotate_contact(turn);
        let posture = &mut state.posture;
        if config.platform.turn_with_platform {
            posture.facing =
                planar_direction(turn * posture.facing, posture.up).unwrap_or(posture.facing);
            state.carried_facing = Some(posture.facing);
        }
    }
}
