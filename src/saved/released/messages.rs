//! Network messages 1.

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::migrate::Migrate;
use super::rapier::Pose3;
use crate::error::{Error, Named, invalid};
use crate::input::Locomotion;
use crate::snapshot::{Animation, Mode};
use crate::wire::{self, Direction, Fixed, Precision, Rate};

#[derive(Deserialize)]
pub struct StateMessage {
    tick: u64,
    acknowledged: u32,
    precision: Precision,
    frame: Option<u64>,
    base: Fixed,
    facing: Direction,
    own_velocity: Rate,
    frame_velocity: Rate,
    mode: Mode,
    animation: Animation,
    flags: u8,
    footing: Option<(Fixed, Direction)>,
    details: ArrayVec<Detail, 28>,
}

#[derive(Deserialize)]
enum Timer {
    Coyote,
    Buffer,
    Jumped,
    Landed,
}

#[derive(Deserialize)]
enum Detail {
    WorldUp(Direction),
    FrameUp(Direction),
    Timer(Timer, f32),
    AirJumpsUsed(u8),
    SteepSlope(Direction),
    NearWall(Direction, Rate),
    FittedSize(f32, f32),
    Gravity(Rate),
    Locomotion(Locomotion),
    WaterVelocity(Rate),
    WaterLevel(f32),
    AddedVelocity(Rate),
    Wind(Rate, Rate),
    NextMoveId(u32),
    Move(u32, Rate, f32, bool, f32, Option<Rate>),
    Seat(Pose3),
    Reference(Option<u64>, Option<(Rate, f32)>),
}

impl TryFrom<StateMessage> for wire::State {
    type Error = Error;

    fn try_from(old: StateMessage) -> Result<Self, Error> {
        let flag = |bit: u8| old.flags >> bit & 1 == 1;
        let mut new = Self {
            tick: old.tick,
            acknowledged: old.acknowledged,
            precision: old.precision,
            frame: old.frame,
            base: old.base,
            facing: old.facing,
            own_velocity: old.own_velocity,
            frame_velocity: old.frame_velocity,
            mode: old.mode,
            animation: old.animation,
            is_crouching: flag(0),
            is_running: flag(1),
            is_knocked: flag(2),
            is_crushed: flag(3),
            has_started: flag(4),
            is_jumping: flag(5),
            is_jump_cut: flag(6),
            is_on_frame: flag(7),
            footing: old.footing.map(|(offset, normal)| wire::Footing { offset, normal }),
            ..Self::default()
        };
        old.details.into_iter().try_for_each(|detail| detail.add_to(&mut new))?;
        Ok(new)
    }
}

impl Detail {
    fn add_to(self, new: &mut wire::State) -> Result<(), Error> {
        match self {
            Self::WorldUp(up) => new.world_up = Some(up),
            Self::FrameUp(up) => new.frame_up = Some(up),
            Self::Timer(Timer::Coyote, left) => new.coyote_timer = left,
            Self::Timer(Timer::Buffer, left) => new.buffer_timer = left,
            Self::Timer(Timer::Jumped, left) => new.jumped_timer = left,
            Self::Timer(Timer::Landed, left) => new.landed_timer = left,
            Self::AirJumpsUsed(count) => new.air_jumps_used = count,
            Self::SteepSlope(normal) => new.steep_slope = Some(normal),
            Self::NearWall(normal, velocity) => new.near_wall = Some((normal, velocity)),
            Self::FittedSize(radius, half_height) => new.fitted_size = Some((radius, half_height)),
            Self::Gravity(gravity) => new.gravity = Some(gravity),
            Self::Locomotion(locomotion) => new.locomotion = locomotion,
            Self::WaterVelocity(velocity) => new.water_velocity = Some(velocity),
            Self::WaterLevel(level) => new.water_level = Some(level),
            Self::AddedVelocity(velocity) => new.added_velocity = Some(velocity),
            Self::Wind(acceleration, drift) => {
                (new.external_acceleration, new.drift) = (Some(acceleration), Some(drift));
            }
            Self::NextMoveId(id) => new.next_move_id = id,
            Self::Move(id, velocity, seconds, replaces, gravity_scale, finish_velocity) => {
                let mut layer = wire::Move::default();
                (layer.id, layer.velocity, layer.seconds) = (id, velocity, seconds);
                (layer.replaces, layer.gravity_scale) = (replaces, gravity_scale);
                layer.finish_velocity = finish_velocity;
                let too_many = |_| invalid(&id, &"one of the few that can run at once");
                new.moves.try_push(layer).map_err(too_many).named("move")?;
            }
            Self::Seat(pose) => new.seat = Some(pose.migrate().into()),
            Self::Reference(other_body, tracked) => {
                new.reference = Some(wire::Reference { other_body, tracked });
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct InputsMessage {
    first: u32,
    commands: ArrayVec<Command, 16>,
}

#[derive(Deserialize)]
struct Command {
    /// Nine bits for what is held, and then five for what has been pressed.
    buttons: u16,
    stick: [i8; 2],
    frame: Option<u64>,
    heading: [i16; 3],
    pitch: i16,
    actions: u32,
}

impl TryFrom<InputsMessage> for wire::Batch {
    type Error = Error;

    fn try_from(old: InputsMessage) -> Result<Self, Error> {
        let migrate = |Command { buttons, stick, frame, heading, pitch, actions }| {
            let mut new = wire::Command::default();
            (new.held, new.pressed) = (u64::from(buttons & 0x1ff), u64::from(buttons >> 9 & 0x1f));
            (new.stick, new.frame, new.heading) = (stick, frame, heading);
            (new.pitch, new.actions) = (pitch, actions);
            new
        };
        let mut new = Self::default();
        (new.first, new.commands) = (old.first, old.commands.into_iter().map(migrate).collect());
        Ok(new)
    }
}
