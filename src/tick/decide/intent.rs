//! Fitting what the character wants in this tick to what it is free to do.

use std::f32::consts::SQRT_2;

use crate::input::Locomotion;
use crate::locomotion::given_velocity::{as_walk, leaves_ground};
use crate::locomotion::{Intent, water};
use crate::math::Bound;
use crate::state::{Modifiers, State};
use crate::tick::context::{Givens, TickContext};
use crate::tick::tuning::Tuning;

/// Uses up the presses, and works out what the character wants in this tick.
#[inline(always)]
pub fn take_intent<'a>(
    givens: &Givens<'a>,
    state: &mut State,
    modifiers: Option<&Modifiers>,
) -> TickContext<'a> {
    let &Givens { tuning, query, gravity, dt, .. } = givens;
    let (config, up, locomotion) = (&tuning.config, state.posture.up, state.setup.locomotion);
    let mut intent = state.controls.take_intent(config, locomotion, state.posture.is_crouching, up);
    adapt(&mut intent, state, givens, modifiers);
    TickContext { tuning, query, config, intent, locomotion, gravity, up, dt, overlay: None }
}

/// Fits the `intent` that the controls give to the character's situation.
#[inline(always)]
fn adapt(
    intent: &mut Intent,
    state: &mut State,
    &Givens { tuning, query, last_normal, .. }: &Givens,
    modifiers: Option<&Modifiers>,
) {
    let (config, locomotion, up) = (&tuning.config, state.setup.locomotion, state.posture.up);
    intent.is_crouch_sliding = state.is_crouch_sliding(config);
    if locomotion == Locomotion::Manual {
        state.velocity.is_knocked = false;
        let velocity = intent.velocity(up);
        if let Some(normal) = last_normal.filter(|_| state.mode.is_ground())
            && !leaves_ground(velocity, normal, up, state.velocity.own.dot(up))
        {
            (intent.planar, intent.rise) = (as_walk(velocity, normal, up), 0.0);
        }
    }
    if let Some(modifiers) = modifiers {
        if let Some(depth) = water_depth(state, tuning, modifiers) {
            water::keep_to_surface(intent, depth, config);
            (intent.may_hold, intent.may_jump) = (true, state.mode.is_holding());
            intent.leaves_water =
                (intent.holds_jump || intent.presses.jump) && depth < config.capsule_radius;
        }
        intent.may_hold &= modifiers.layers.running.is_empty();
        intent.may_jump &= !modifiers.layers.replaces_motion();
    }
    if query.is_top_down() {
        (intent.rise, intent.may_jump, intent.may_hold) = (0.0, false, false);
    }
    if tuning.capsule.locked_axis.is_some_and(|axis| intent.planar.dot(axis) != 0.0) {
        let (wish, within) = (intent.planar, tuning.capsule.apply_axis_lock(intent.planar));
        // A diagonal stick gives the full speed, and one that points along the axis still none.
        let gain = if intent.is_direct { 1.0 } else { wish.length() / within.length() };
        intent.planar = within * gain.at_most(SQRT_2);
    }
}

/// Returns how far under the water level the shoulders are, if the character swims and has been
/// given a level. The shoulders are at the centre of the capsule's upper sphere.
pub(super) fn water_depth(
    state: &State,
    Tuning { config, capsule, .. }: &Tuning,
    modifiers: &Modifiers,
) -> Option<f32> {
    let level = modifiers.water_level.filter(|_| state.setup.locomotion == Locomotion::Swim)?;
    let posture = &state.posture;
    let base = posture.base.dot(posture.up.as_dvec3());
    Some(
        (f64::from(level) - base) as f32 - 2.0 * posture.half_height(config)
            + (capsule.girth - capsule.radius),
    )
}
