//! Working out what the character wants in this tick, and what it is free to do.

use rapier3d::math::Vector;

use crate::config::CharacterConfig;
use crate::controller::modifiers::Modifiers;
use crate::controller::state::State;
use crate::controller::tuning::Tuning;
use crate::input::Locomotion;
use crate::locomotion::given_velocity::{as_walk, leaves_ground};
use crate::locomotion::{Intent, water};

/// Uses up the presses, and returns the intent. `last_normal` is that of the ground as the game
/// last saw it, which a tilting deck has changed since.
#[inline]
pub fn read(
    state: &mut State,
    tuning: &Tuning,
    modifiers: Option<&Modifiers>,
    last_normal: Option<Vector>,
) -> Intent {
    let (config, locomotion, up) = (&tuning.config, state.setup.locomotion, state.posture.up);
    let mut intent = state.controls.take_intent(config, locomotion, state.posture.is_crouching, up);
    intent.is_crouch_sliding = state.is_crouch_sliding(config);
    if locomotion == Locomotion::Manual {
        state.velocity.is_knocked = false;
        let velocity = intent.planar + up * intent.rise;
        if let Some(normal) = last_normal.filter(|_| state.mode.is_ground())
            && !leaves_ground(velocity, normal, up, state.velocity.own.dot(up))
        {
            (intent.planar, intent.rise) = (as_walk(velocity, normal, up), 0.0);
        }
    }
    if let Some(modifiers) = modifiers {
        if let Some(depth) = water_depth(state, config, modifiers) {
            water::keep_to_surface(&mut intent, depth, config);
            (intent.may_hold, intent.may_jump) = (true, state.mode.is_holding());
        }
        intent.may_hold &= modifiers.layers.running.is_empty();
        intent.may_jump &= !modifiers.layers.replaces_motion();
    }
    intent.planar = tuning.capsule.apply_axis_lock(intent.planar);
    intent
}

/// Returns how far under the water level the shoulders are, if the character swims and has been
/// given a level. The shoulders are at the centre of the capsule's upper sphere.
pub(super) fn water_depth(
    state: &State,
    config: &CharacterConfig,
    modifiers: &Modifiers,
) -> Option<f32> {
    let level = modifiers.water_level.filter(|_| state.setup.locomotion == Locomotion::Swim)?;
    let posture = &state.posture;
    let base = posture.base.dot(posture.up.as_dvec3());
    Some((f64::from(level) - base) as f32 - 2.0 * posture.half_height(config))
}
