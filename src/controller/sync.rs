//! Saving and restoring a controller, for rollback and saved games.

use rapier3d::math::Vector;
use serde::{Deserialize, Serialize};

use super::CharacterController;
use super::state::{Attachment, Posture, State, Support};
use crate::error::{
    Check, Error, FARTHEST, Named, bounded, non_negative, optional, point, require, signed, unit,
    vector,
};
use crate::snapshot::Mode;
use crate::version::FormatVersion;

/// Everything about a character that survives a tick, apart from its config.
///
/// It is opaque, and serialises with a format version. Every later release reads it. It names
/// bodies and colliders by handle, so restore it beside the world that it was saved with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyncState {
    format_version: FormatVersion<1>,
    state: State,
}

impl CharacterController {
    /// Saves the state, with the held input, step order, filter and gravity.
    pub fn sync_state(&self) -> SyncState {
        SyncState { format_version: FormatVersion, state: self.state }
    }

    /// Restores a saved state. With the same config, world and input, the following steps repeat
    /// bit for bit. The last step's events and contacts are cleared.
    ///
    /// # Errors
    /// If the state holds a value that no controller could have saved.
    pub fn apply_sync_state(&mut self, saved: &SyncState) -> Result<(), Error> {
        check_state(&saved.state).named("state")?;
        self.state = saved.state;
        self.report.clear();
        self.rest.end();
        Ok(())
    }
}

fn check_state(state: &State) -> Check {
    let (controls, jump) = (&state.controls, &state.jump);
    check_posture(&state.posture).named("posture")?;
    check_posture(&state.previous).named("previous")?;
    optional(&state.setup.gravity, vector).named("setup.gravity")?;
    vector(&state.setup.water_velocity).named("setup.water_velocity")?;
    bounded(controls.input.joystick.extend(0.0), 1.0).named("controls.input.joystick")?;
    optional(&controls.input.velocity, vector).named("controls.input.velocity")?;
    unit(&controls.look).named("controls.look")?;
    unit(&controls.forward).named("controls.forward")?;
    bounded(state.velocity, FARTHEST).named("velocity")?;
    bounded(state.frame_velocity, FARTHEST).named("frame_velocity")?;
    let is_held = state.mode != Mode::Air;
    require(
        is_held == state.support.is_some(),
        state.mode,
        "`Air` exactly when there is no support",
    )
    .named("mode")?;
    optional(&state.support, check_support).named("support")?;
    [jump.coyote, jump.buffer, jump.jumped, jump.landed]
        .iter()
        .try_for_each(non_negative)
        .named("jump")?;
    optional(&state.bank, unit).named("bank")?;
    optional(&state.near_wall, |wall| unit(&wall.normal).and(point(&wall.velocity)))
        .named("near_wall")?;
    optional(&state.rider, |rider| {
        point(&rider.velocity).and(point(&Vector::new(rider.weighing, rider.rebound, 0.0)))
    })
    .named("rider")?;
    optional(&state.carried_facing, unit).named("carried_facing")?;
    signed(&state.counter_scale).named("counter_scale")?;
    signed(&state.step_offset).named("step_offset")
}

fn check_posture(posture: &Posture) -> Check {
    /// How far from square the facing and the up axis may be, as a cosine.
    const SQUARE: f32 = 0.01;
    point(&posture.base.as_vec3()).named("base")?;
    unit(&posture.up).named("up")?;
    unit(&posture.facing).named("facing")?;
    let is_square = posture.facing.dot(posture.up).abs() < SQUARE;
    require(is_square, posture.facing.to_array(), "square to the up axis").named("facing")
}

fn check_support(support: &Support) -> Check {
    point(&support.offset).named("offset")?;
    unit(&support.normal).named("normal")?;
    require(support.scale.cmpgt(Vector::ZERO).all(), support.scale.to_array(), "positive")
        .named("scale")?;
    optional(&support.attachment, check_attachment).named("attachment")
}

fn check_attachment(attachment: &Attachment) -> Check {
    attachment.anchor.check().named("anchor")?;
    attachment.track.check().named("track")?;
    crate::platform::check_pose(&attachment.pose).named("pose")?;
    crate::platform::check_pose(&attachment.previous_pose).named("previous_pose")
}
