//! A character's state on the wire.
//!
//! Places, normals and the facing are in the *frame*, which is a body's or the world's. Velocities
//! and accelerations are along the character's *own axes*, in which it faces -Z with +Y up. Neither
//! changes when a client's copy of a ship is farther along its course than the server's.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::fixed_point::{Direction, Fixed, Precision};
use super::packet::Packet;
use crate::error::{Check, Named, optional, point, require, valid_pose, vector};
use crate::input::Locomotion;
use crate::math::{DVec3, Pose, Vector, planar_direction, to_f64};
use crate::snapshot::{Animation, Mode};

/// The most details in one state: every timer, every layered move, and one of each other kind.
const MAX_DETAILS: usize = 28;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    /// The server's tick that ended in this state.
    pub tick: u64,
    /// The number of the last command that has been played, or 0.
    pub acknowledged: u32,
    pub precision: Precision,
    /// The id of the frame's body, or none for the world's frame.
    pub frame: Option<u64>,
    pub base: Fixed,
    pub facing: Direction,
    pub own_velocity: Fixed,
    pub frame_velocity: Fixed,
    /// The public enums here are sent by their variants' places, so a new variant goes last.
    pub mode: Mode,
    pub animation: Animation,
    /// One bit for each [`Flag`].
    pub flags: u8,
    pub footing: Option<Footing>,
    pub details: ArrayVec<Detail, MAX_DETAILS>,
}

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Crouching,
    Running,
    Knocked,
    Crushed,
    Started,
    Jumping,
    JumpCut,
    /// The support is on the frame's body.
    OnFrame,
}

/// Where the character touches its support. A client finds its own collider there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footing {
    pub offset: Fixed,
    pub normal: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Timer {
    Coyote,
    Buffer,
    Jumped,
    Landed,
}

/// A value that is usually at its default, and is sent only when it is not. The live types explain
/// the fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Detail {
    /// The up axis along the world's axes, if gravity is along the world's and it is not +Y.
    WorldUp(Direction),
    /// The up axis in the frame, if it follows anything else.
    FrameUp(Direction),
    Timer(Timer, f32),
    AirJumpsUsed(u8),
    SteepSlope(Direction),
    NearWall {
        normal: Direction,
        velocity: Fixed,
    },
    FittedSize {
        padded_radius: f32,
        half_height: f32,
    },
    Gravity(Fixed),
    Locomotion(Locomotion),
    WaterVelocity(Fixed),
    WaterLevel(f32),
    AddedVelocity(Fixed),
    Wind {
        acceleration: Fixed,
        drift: Fixed,
    },
    NextMoveId(u32),
    Move {
        id: u32,
        velocity: Fixed,
        seconds: f32,
        replaces: bool,
        gravity_scale: f32,
        finish_velocity: Option<Fixed>,
    },
    /// The seat's pose on the frame's body.
    Seat(Pose),
    /// The reference body's id, unless it is the frame's. Its velocity and the character's height
    /// follow, once a tick has read it.
    Reference {
        other_body: Option<u64>,
        tracked: Option<(Fixed, f32)>,
    },
}

impl State {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 == 1
    }

    /// Returns the velocity relative to the ground, along the character's own axes.
    pub fn relative_velocity(&self) -> Vector {
        let added = self.details.iter().find_map(|detail| match detail {
            Detail::AddedVelocity(added) => Some(*added),
            _ => None,
        });
        self.precision.rate(self.own_velocity) + self.precision.rate(added.unwrap_or_default())
    }

    /// Returns the base, the up axis and the facing in the world, when the frame is at `frame`.
    pub fn posture(&self, frame: &Pose) -> (DVec3, Vector, Vector) {
        let up = self.details.iter().find_map(|detail| match detail {
            Detail::WorldUp(up) => Some(up.unpack()),
            Detail::FrameUp(up) => Some((frame.rotation * up.unpack()).normalize()),
            _ => None,
        });
        let up = up.unwrap_or(Vector::Y);
        let facing = planar_direction(frame.rotation * self.facing.unpack(), up);
        let base = to_f64(frame).transform_point(self.precision.place(self.base));
        (base, up, facing.unwrap_or_else(|| up.any_orthonormal_vector()))
    }
}

impl Packet for State {
    const NAME: &str = "state";

    /// Checks what is needed to draw the character or to place it. A controller checks the rest as
    /// it would a saved state.
    fn check(&self) -> Check {
        let precision = self.precision;
        precision.check().named("precision")?;
        point(&precision.place(self.base).as_vec3()).named("base")?;
        point(&self.relative_velocity()).named("velocity")?;
        point(&precision.rate(self.frame_velocity)).named("frame_velocity")?;
        optional(&self.footing, |on| vector(&precision.place(on.offset).as_vec3()))
            .named("footing")?;
        let seat = self.details.iter().rev().find_map(|detail| match detail {
            Detail::Seat(pose) => Some(*pose),
            _ => None,
        });
        optional(&seat, valid_pose).named("seat")?;
        let is_whole = match self.mode {
            Mode::Air => self.footing.is_none() && seat.is_none(),
            Mode::Mounted => self.footing.is_none() && seat.is_some() && self.frame.is_some(),
            _ => self.footing.is_some() && seat.is_none(),
        };
        require(is_whole, self.mode, "one that goes with the footing and the seat").named("mode")
    }
}
