//! Saving and restoring a controller, for rollback and saved games.

use serde::{Deserialize, Serialize};

use super::character::CharacterController;
use super::mode::MovementMode;
use super::state::{FittedSize, NearWall, Posture, Reported, Setup, State, Velocity};
use super::step_smoothing::StepOffset;
use crate::error::Error;
use crate::saved::{SavedCharacter, convert_struct, v1, v2};
use crate::support::Support;

/// Everything about a character that survives a tick, apart from its config.
///
/// It is opaque, and serialises with a format version. Every later release reads it. It names
/// bodies and colliders by handle, so restore it beside the world that it was saved with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SyncState {
    layout: SavedCharacter,
}

impl CharacterController {
    /// Saves the state, with the held input, step order, filter and gravity.
    pub fn sync_state(&self) -> SyncState {
        SyncState { layout: v2::State::from(self.state).into() }
    }

    /// Restores a saved state. With the same config, world and input, the following steps repeat
    /// bit for bit. The last step's events and contacts are cleared.
    ///
    /// # Errors
    /// If the state holds a value that no controller could have saved.
    pub fn apply_sync_state(&mut self, saved: &SyncState) -> Result<(), Error> {
        self.state = saved.layout.to_newest()?.into();
        self.report.clear();
        self.sleep.wake_up();
        Ok(())
    }
}

convert_struct!(v1::Setup, Setup { order, filter, gravity, locomotion, water_velocity, body });
convert_struct!(v1::Posture, Posture { base, up, facing, is_crouching });
convert_struct!(v1::NearWall, NearWall { normal, velocity });
convert_struct!(v2::FittedSize, FittedSize { padded_radius, half_height });

impl From<v2::State> for State {
    fn from(v2::State { first: saved, added }: v2::State) -> Self {
        let v2::Added { fitted_size, stepped, decayed, collider_pose, smoothed } = added;
        let on_support = |support: v1::Support| {
            let mut support = Support::from(support);
            if let Some(attachment) = &mut support.attachment {
                attachment.collider_pose = collider_pose;
                attachment.smoothed = smoothed.map(Into::into);
            }
            MovementMode::from_kind(saved.mode.into(), support)
        };
        Self {
            setup: saved.setup.into(),
            controls: saved.controls.into(),
            posture: saved.posture.into(),
            previous_posture: saved.previous.into(),
            velocity: Velocity {
                own: saved.velocity,
                frame: saved.frame_velocity,
                is_knocked: saved.is_knocked,
            },
            mode: saved.support.map_or(MovementMode::Air, on_support),
            jump: saved.jump.into(),
            steep_slope: saved.bank,
            near_wall: saved.near_wall.map(Into::into),
            ground_load: saved.rider.map(Into::into),
            is_crushed: saved.is_crushed,
            has_started: saved.has_started,
            reported: Reported { mode: saved.reported.0.into(), platform: saved.reported.1 },
            carried_facing: saved.carried_facing,
            counter_scale: saved.counter_scale,
            step_offset: StepOffset { height: saved.step_offset, stepped, decayed },
            fitted_size: fitted_size.map(Into::into),
        }
    }
}

impl From<State> for v2::State {
    fn from(live: State) -> Self {
        let attachment = live.mode.support().and_then(|support| support.attachment);
        let added = v2::Added {
            fitted_size: live.fitted_size.map(Into::into),
            stepped: live.step_offset.stepped,
            decayed: live.step_offset.decayed,
            collider_pose: attachment.and_then(|attachment| attachment.collider_pose),
            smoothed: attachment.and_then(|attachment| attachment.smoothed).map(Into::into),
        };
        let first = v1::State {
            setup: live.setup.into(),
            controls: live.controls.into(),
            posture: live.posture.into(),
            previous: live.previous_posture.into(),
            velocity: live.velocity.own,
            frame_velocity: live.velocity.frame,
            mode: live.mode.kind().into(),
            support: live.mode.support().copied().map(Into::into),
            jump: live.jump.into(),
            bank: live.steep_slope,
            near_wall: live.near_wall.map(Into::into),
            rider: live.ground_load.map(Into::into),
            is_crushed: live.is_crushed,
            is_knocked: live.velocity.is_knocked,
            has_started: live.has_started,
            reported: (live.reported.mode.into(), live.reported.platform),
            carried_facing: live.carried_facing,
            counter_scale: live.counter_scale,
            step_offset: live.step_offset.height,
        };
        Self { first, added }
    }
}
