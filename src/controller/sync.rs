//! Saving and restoring a controller, for rollback and saved games.

use serde::{Deserialize, Serialize};

use super::character::CharacterController;
use crate::error::{Check, Error};
use crate::input::Locomotion;
use crate::layered_move::MoveId;
use crate::locomotion::Layers;
use crate::math::Vector;
use crate::saved::{SavedCharacter, convert_struct, v1, v2, v3};
use crate::snapshot::Mode;
use crate::state::{
    BodyFrame, FittedSize, Modifiers, MovementMode, NearWall, Posture, Reference, Reported, Seat,
    Setup, State, StepOffset, Velocity,
};
use crate::support::{Attachment, Support};

/// Everything about a character that survives a tick, apart from its config.
///
/// It is opaque, and serialises with a format version. Every later release reads it. It names
/// bodies and colliders by handle, so restore it beside the world that it was saved with. For a
/// world with other handles, use [`net::State`](crate::net::State).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SyncState {
    layout: SavedCharacter,
}

impl SyncState {
    /// Checks that a controller could have saved this state.
    pub(super) fn check(&self) -> Check {
        self.layout.to_newest().map(drop)
    }
}

impl CharacterController {
    /// Saves the state, with the held input and all else that has been set, apart from the config.
    pub fn sync_state(&self) -> SyncState {
        let mut saved = v2::State::from(self.state);
        let modifiers = save_modifiers(self.modifiers.get(), self.state.velocity.added);
        saved.added.modifiers = Some(modifiers).filter(|saved| *saved != v2::Modifiers::default());
        let placed_at = self.state.setup.body.and(self.ownership.placed_at);
        let third = placed_at.map(|body_position| v3::Added { body_position });
        SyncState { layout: SavedCharacter::new(saved, third) }
    }

    /// Restores a saved state. With the same config, world and input, the following steps repeat
    /// bit for bit. The last step's events and contacts are cleared.
    ///
    /// The character keeps the body that it has, if that is still in the world where it left it.
    /// Otherwise it takes the one that the state names, if that is a character's and is where the
    /// state left it. The next call that is given a world decides this. A state from before format
    /// 3 does not say where it left its body, so for that any character's will do.
    ///
    /// # Errors
    /// If the state holds a value that no controller could have saved.
    pub fn apply_sync_state(&mut self, saved: &SyncState) -> Result<(), Error> {
        let (mut saved, third) = saved.layout.to_newest()?;
        let former = self.body_claim(self.ownership.placed_at);
        let modifiers = saved.added.modifiers.take().unwrap_or_default();
        self.state = saved.into();
        self.state.velocity.added = modifiers.added_velocity;
        if modifiers.seat.is_some() {
            self.state.mode = MovementMode::Mounted;
        }
        *self.edit_modifiers() = modifiers.into();
        self.ownership.restore(former, self.body_claim(third.map(|third| third.body_position)));
        self.report.clear();
        Ok(())
    }
}

convert_struct!(v1::Setup, Setup { order, filter, gravity, locomotion, water_velocity, body });
convert_struct!(v1::Posture, Posture { base, up, facing, is_crouching });
convert_struct!(v1::NearWall, NearWall { normal, velocity });
convert_struct!(v2::FittedSize, FittedSize { padded_radius, half_height });
convert_struct!(v2::Seat, Seat { frame, local_pose });
convert_struct!(v2::Reference, Reference { frame, velocity, height });

impl From<v2::State> for State {
    fn from(v2::State { first: saved, added }: v2::State) -> Self {
        let v2::Added {
            fitted_size,
            stepped,
            decayed,
            collider_pose,
            smoothed,
            part,
            locomotion,
            reported_mode,
            modifiers: _,
        } = added;
        let on_support = |support: v1::Support| {
            let mut support = Support { part: part.map(Into::into), ..support.into() };
            if let Some(attachment) = &mut support.attachment {
                attachment.collider_pose = collider_pose;
                attachment.smoothed = smoothed.map(Into::into);
            }
            MovementMode::from_kind(saved.mode.into(), support)
        };
        let locomotion = locomotion
            .map_or(saved.setup.locomotion.into(), |v2::Locomotion::Manual| Locomotion::Manual);
        let reported_mode =
            reported_mode.map_or(saved.reported.0.into(), |v2::Mode::Mounted| Mode::Mounted);
        Self {
            setup: Setup { locomotion, ..saved.setup.into() },
            controls: saved.controls.into(),
            posture: saved.posture.into(),
            previous_posture: saved.previous.into(),
            velocity: Velocity {
                own: saved.velocity,
                added: Vector::ZERO,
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
            reported: Reported { mode: reported_mode, platform: saved.reported.1 },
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
            part: live.mode.support().and_then(|support| support.part).map(Into::into),
            locomotion: (live.setup.locomotion == Locomotion::Manual)
                .then_some(v2::Locomotion::Manual),
            reported_mode: (live.reported.mode == Mode::Mounted).then_some(v2::Mode::Mounted),
            modifiers: None,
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

impl From<v2::BodyFrame> for BodyFrame {
    fn from(v2::BodyFrame { body, attachment, smoothed }: v2::BodyFrame) -> Self {
        let smoothed = smoothed.map(Into::into);
        Self { body, attachment: attachment.map(|saved| Attachment { smoothed, ..saved.into() }) }
    }
}

impl From<BodyFrame> for v2::BodyFrame {
    fn from(BodyFrame { body, attachment }: BodyFrame) -> Self {
        let smoothed = attachment.and_then(|live| live.smoothed).map(Into::into);
        Self { body, attachment: attachment.map(Into::into), smoothed }
    }
}

impl From<v2::Modifiers> for Modifiers {
    fn from(saved: v2::Modifiers) -> Self {
        let running = saved.moves.iter().map(|&(id, layer)| (MoveId(id), layer.into())).collect();
        Self {
            layers: Layers { running, next_id: saved.next_move_id },
            external_acceleration: saved.external_acceleration,
            drift: saved.drift,
            seat: saved.seat.map(Into::into),
            reference: saved.reference.map(Into::into),
            requested_seat: saved.requested_seat,
            requested_reference: saved.requested_reference,
            water_level: saved.water_level,
            water_shift: saved.water_shift,
            unseen_shift: saved.unseen_shift,
        }
    }
}

fn save_modifiers(live: &Modifiers, added_velocity: Vector) -> v2::Modifiers {
    v2::Modifiers {
        moves: live.layers.running.iter().map(|&(id, layer)| (id.0, layer.into())).collect(),
        next_move_id: live.layers.next_id,
        added_velocity,
        external_acceleration: live.external_acceleration,
        drift: live.drift,
        seat: live.seat.map(Into::into),
        reference: live.reference.map(Into::into),
        requested_seat: live.requested_seat,
        requested_reference: live.requested_reference,
        water_level: live.water_level,
        water_shift: live.water_shift,
        unseen_shift: live.unseen_shift,
    }
}
