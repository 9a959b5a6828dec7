//! `SyncState` 1, and what versions 2 and 3 put after it.

use arrayvec::ArrayVec;
use serde::de::{Error, SeqAccess};
use serde::{Deserialize, Deserializer};

use super::migrate::{Migrate, ReleasedState, VALUES_KEY, VERSION_KEY, released};
use super::rapier::{
    Aligned, ColliderHandle, DVec3, InteractionGroups, Pose3, RigidBodyHandle, Vec2, Vec3, Vec3A,
};
use crate::backend::{self, StepOrder};
use crate::input::{self, Locomotion};
use crate::layered_move;
use crate::move_id::MoveId;
use crate::record::Value;
use crate::snapshot::Mode;
use crate::state::{self, MovementMode, SyncState};
use crate::support::{self, MotionTracker, TrackedPose};
use crate::{locomotion, part, reaction};

#[derive(Deserialize)]
pub struct Character {
    state: State,
    #[serde(default, deserialize_with = "some")]
    added_in_2: Option<AddedIn2>,
    #[serde(default, deserialize_with = "some")]
    added_in_3: Option<AddedIn3>,
}

/// Reads a value that was not written as an option.
fn some<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

impl ReleasedState for Character {
    type Present = SyncState;
    const KEYS: &[&str] = &[VERSION_KEY, VALUES_KEY, "state", "added_in_2", "added_in_3"];

    fn read_in_order<'de, A: SeqAccess<'de>>(version: u32, mut from: A) -> Result<Self, A::Error> {
        Ok(Self {
            state: from.next_element()?.ok_or_else(|| Error::missing_field("state"))?,
            added_in_2: if version >= 2 { from.next_element()? } else { None },
            added_in_3: if version >= 3 { from.next_element()? } else { None },
        })
    }

    fn upgrade<E: Error>(self, version: u32) -> Result<SyncState, E> {
        let mut saved = SyncState { state: self.state.migrate()?, ..SyncState::blank() };
        if version >= 2 {
            self.added_in_2.ok_or_else(|| E::missing_field("added_in_2"))?.add_to(&mut saved);
        }
        if version >= 3 {
            let added = self.added_in_3.ok_or_else(|| E::missing_field("added_in_3"))?;
            saved.body_position = Some(added.body_position.migrate());
        }
        Ok(saved)
    }
}

#[derive(Deserialize)]
struct State {
    setup: Setup,
    controls: Controls,
    posture: Posture,
    previous: Posture,
    velocity: Aligned,
    frame_velocity: Aligned,
    mode: Mode,
    support: Option<Support>,
    jump: JumpMemory,
    bank: Option<Aligned>,
    near_wall: Option<NearWall>,
    rider: Option<Rider>,
    is_crushed: bool,
    is_knocked: bool,
    has_started: bool,
    reported: (Mode, Option<RigidBodyHandle>),
    carried_facing: Option<Aligned>,
    counter_scale: f32,
    step_offset: f32,
}

impl State {
    fn migrate<E: Error>(self) -> Result<state::State, E> {
        let mut new = state::State {
            setup: self.setup.migrate(),
            controls: self.controls.migrate(),
            posture: self.posture.migrate(),
            previous_posture: self.previous.migrate(),
            mode: MovementMode::from_parts(self.mode, self.support.migrate()).map_err(E::custom)?,
            jump: self.jump.migrate(),
            steep_slope: self.bank.migrate(),
            near_wall: self.near_wall.migrate(),
            ground_load: self.rider.migrate(),
            is_crushed: self.is_crushed,
            has_started: self.has_started,
            carried_facing: self.carried_facing.migrate(),
            counter_scale: self.counter_scale,
            ..Value::blank()
        };
        (new.velocity.own, new.velocity.frame) = (self.velocity, self.frame_velocity).migrate();
        (new.reported.mode, new.reported.platform) = self.reported.migrate();
        (new.velocity.is_knocked, new.step_offset.height) = (self.is_knocked, self.step_offset);
        Ok(new)
    }
}

released! {
    Setup => state::Setup {
        order: StepOrder, filter: Filter, gravity: Option<Aligned>, locomotion: Locomotion,
        water_velocity: Aligned, body: Option<RigidBodyHandle>,
    }
    Filter => backend::Filter { groups: InteractionGroups, ignored_body: Option<RigidBodyHandle> }
    Controls => locomotion::Controls {
        input: MovementInput, presses: Presses, look: Aligned, look_is_new: bool, forward: Aligned,
        running: bool => is_running,
    }
    MovementInput => input::MovementInput {
        forward: bool, backward: bool, leftward: bool, rightward: bool, joystick: Vec2, run: bool,
        jump: bool, crouch: bool, drop_through: bool, grab: bool, velocity: Option<Vec3>,
    }
    Presses => input::Presses { jump: bool, run: bool, crouch: bool, drop_through: bool, grab: bool }
    Posture => state::Posture { base: DVec3, up: Aligned, facing: Aligned, is_crouching: bool }
    Support => support::Support {
        collider: ColliderHandle, body: Option<RigidBodyHandle>, offset: Aligned, normal: Aligned,
        scale: Vec3, is_followed: bool, attachment: Option<Attachment>,
    }
    Attachment => support::Attachment {
        anchor: Anchor, track: Track => tracker, pose: Pose3, previous_pose: Pose3,
    }
    Anchor => support::Anchor { point: DVec3, facing: Aligned }
    Twist => support::Twist { linear: Vec3A, angular: Vec3A }
    JumpMemory => locomotion::JumpState {
        coyote: f32 => coyote_timer, buffer: f32 => buffer_timer, air_jumps_used: u8,
        is_active: bool, is_cut: bool, jumped: f32 => jumped_timer, landed: f32 => landed_timer,
    }
    NearWall => state::NearWall { normal: Aligned, velocity: Aligned }
    Rider => reaction::GroundLoad {
        body: RigidBodyHandle, velocity: Aligned, weighing: f32 => vertical_mass, rebound: f32,
    }
}

#[derive(Deserialize)]
pub struct Track {
    pose: Pose3,
    velocity: Twist,
    suspect: Option<Twist>,
    guessed_over: Option<f32>,
}

impl Migrate for Track {
    type Present = MotionTracker;

    fn migrate(self) -> MotionTracker {
        let mut new = MotionTracker::at_rest(self.pose.migrate());
        new.timing = self.guessed_over.map_or(TrackedPose::AtEnd, |dt| TrackedPose::AtStart { dt });
        (new.velocity, new.teleport_velocity) = (self.velocity, self.suspect).migrate();
        new
    }
}

#[derive(Deserialize)]
#[serde(rename = "Added")]
struct AddedIn2 {
    fitted_size: Option<FittedSize>,
    stepped: f32,
    decayed: f32,
    collider_pose: Option<Pose3>,
    smoothed: Option<SmoothedVelocity>,
    part: Option<Part>,
    locomotion: Option<NewLocomotion>,
    reported_mode: Option<NewMode>,
    modifiers: Option<Modifiers>,
}

#[derive(Deserialize)]
#[serde(rename = "Locomotion")]
enum NewLocomotion {
    Manual,
}

#[derive(Deserialize)]
#[serde(rename = "Mode")]
enum NewMode {
    Mounted,
}

impl AddedIn2 {
    fn add_to(self, SyncState { state, modifiers, .. }: &mut SyncState) {
        state.fitted_size = self.fitted_size.migrate();
        (state.step_offset.stepped, state.step_offset.decayed) = (self.stepped, self.decayed);
        if let Some(support) = state.mode.support_mut() {
            support.part = self.part.migrate();
            if let Some(on) = &mut support.attachment {
                (on.collider_pose, on.smoothed) = (self.collider_pose, self.smoothed).migrate();
            }
        }
        if let Some(NewLocomotion::Manual) = self.locomotion {
            state.setup.locomotion = Locomotion::Manual;
        }
        if let Some(NewMode::Mounted) = self.reported_mode {
            state.reported.mode = Mode::Mounted;
        }
        if let Some(old) = self.modifiers {
            state.velocity.added = old.added_velocity.migrate();
            old.add_to(modifiers);
        }
        if modifiers.seat.is_some() {
            state.mode = MovementMode::Mounted;
        }
    }
}

#[derive(Deserialize)]
struct Modifiers {
    moves: ArrayVec<(u32, LayeredMove), 8>,
    next_move_id: u32,
    added_velocity: Aligned,
    external_acceleration: Aligned,
    drift: Aligned,
    seat: Option<Seat>,
    reference: Option<Reference>,
    requested_seat: Option<(RigidBodyHandle, Pose3)>,
    requested_reference: Option<RigidBodyHandle>,
    water_level: Option<f32>,
    water_shift: Aligned,
    unseen_shift: Option<Aligned>,
}

impl Modifiers {
    fn add_to(self, new: &mut state::Modifiers) {
        let moves = self.moves.into_iter().map(|(id, layer)| (MoveId(id), layer.migrate()));
        (new.layers.running, new.layers.next_id) = (moves.collect(), self.next_move_id);
        (new.external_acceleration, new.drift) = (self.external_acceleration, self.drift).migrate();
        (new.seat, new.reference) = (self.seat, self.reference).migrate();
        new.requested_seat = self.requested_seat.migrate();
        new.requested_reference = self.requested_reference.migrate();
        (new.water_level, new.water_shift) = (self.water_level, self.water_shift).migrate();
        new.unseen_shift = self.unseen_shift.migrate();
    }
}

released! {
    FittedSize => state::FittedSize { padded_radius: f32, half_height: f32 }
    SmoothedVelocity => support::SmoothedVelocity { velocity: Twist, still_time: f32 }
    LayeredMove => layered_move::LayeredMove {
        velocity: Vec3, seconds: f32, replaces: bool, gravity_scale: f32,
        finish_velocity: Option<Vec3>,
    }
    Seat => state::Seat { frame: BodyFrame, local_pose: Pose3 }
    Reference => state::Reference { frame: BodyFrame, velocity: Aligned, height: f32 }
}

#[derive(Deserialize)]
struct BodyFrame {
    body: RigidBodyHandle,
    attachment: Option<Attachment>,
    smoothed: Option<SmoothedVelocity>,
}

impl Migrate for BodyFrame {
    type Present = state::BodyFrame;

    fn migrate(self) -> state::BodyFrame {
        let mut new = state::BodyFrame::blank();
        (new.body, new.attachment) = (self.body, self.attachment).migrate();
        if let Some(attachment) = &mut new.attachment {
            attachment.smoothed = self.smoothed.migrate();
        }
        new
    }
}

#[derive(Deserialize)]
enum Part {
    Triangle(u32),
    Segment(u32),
    Child(u32),
    Cell([u32; 2]),
    Voxel([i32; 3]),
}

impl Migrate for Part {
    type Present = part::Part;

    fn migrate(self) -> part::Part {
        match self {
            Self::Triangle(index) => part::Part::Triangle(index),
            Self::Segment(index) => part::Part::Segment(index),
            Self::Child(index) => part::Part::Child(index),
            Self::Cell([row, column]) => part::Part::Cell { row, column },
            Self::Voxel(coordinates) => part::Part::Voxel(coordinates.into()),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Added")]
struct AddedIn3 {
    body_position: Vec3,
}
