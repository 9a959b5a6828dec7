//! Converting the plain public types to and from the kernel's.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::config::{CharacterConfig, ClimbConfig, MovementConfig};
use super::event::{Contact, Event};
use super::filter::Filter;
use super::input::MovementInput;
use super::layered_move::LayeredMove;
use super::part::Part;
use super::probe::{Blocker, CastHit, MoveProbe, Trajectory, TrajectorySample};
use super::surface::Surface;
use crate::backend::rapier2d::space::{convert, lift, lower};
use crate::error::Error;
use crate::move_id::MoveId;
use crate::record::{Stored, Value};
use crate::snapshot::Mode;
use crate::{backend, event, input, layered_move, part, probe, surface};

/// The version in front of settings that are saved in a binary format.
const VERSION: u8 = 1;

/// Converts a struct or an enum to one with the same fields, each of which is converted in its turn.
macro_rules! by_fields {
    ($convert:ident, $from:ident: $kind:ident { $($field:ident),* }) => {
        $kind { $($field: $convert($from.$field)),* }
    };
    ($convert:ident, $from:ident: $old:path => $new:ident; $($variant:ident $({ $($field:ident),* })?,)*) => {{
        use $old as Old;
        match $from {
            $(Old::$variant $({ $($field),* })? => $new::$variant $({ $($field: $convert($field)),* })?,)*
        }
    }};
}

convert! { Lower::lower -> Lowered;
    f32 => f32: |same| same;
    bool => bool: |same| same;
    u32 => u32: |same| same;
    Mode => Mode: |same| same;
    MoveId => MoveId: |same| same;
    part::Part => Part: |part| match part {
        part::Part::Triangle(index) => Part::Triangle(index),
        part::Part::Segment(index) | part::Part::Cell { column: index, .. } => Part::Segment(index),
        part::Part::Child(index) => Part::Child(index),
        part::Part::Voxel(place) => Part::Voxel(place.truncate()),
    };
    event::Contact => Contact:
        |it| by_fields!(lower, it: Contact { collider, body, point, normal, velocity, part });
    event::Event => Event: |it| by_fields!(lower, it: event::Event => Event;
        Landed { impact_speed }, Jumped, LeftGround, PlatformChanged { from, to },
        HoldChanged { from, to }, HitCeiling { collider }, Crushed { crusher, against, depth },
        PlatformTeleported { body }, TimestepMismatch { dt, world_dt }, ContactLimitReached,
        UnsupportedShape { collider }, CrossedSensor { collider }, Arrived { id },
        MoveBlocked { id, collider },
    );
    probe::CastHit => CastHit: |it| {
        by_fields!(lower, it: CastHit { position, distance, collider, body, part, point, normal })
    };
    probe::MoveProbe => MoveProbe:
        |it| by_fields!(lower, it: MoveProbe { position, is_on_ground, is_blocked, leaves_ground });
    probe::TrajectorySample => TrajectorySample:
        |it| by_fields!(lower, it: TrajectorySample { time, position, facing, is_on_ground });
    probe::Trajectory => Trajectory: |it| by_fields!(lower, it: Trajectory { samples, landing, stop });
    probe::Blocker => Blocker: |it| Blocker { reason: it.reason, contact: lower(it.contact) };
    backend::Filter => Filter: |it| by_fields!(lower, it: Filter { groups, ignored_body });
    surface::Surface => Surface: |it| {
        by_fields!(lower, it: Surface { one_way, velocity, scale, climbable, grip, followed, solid })
    };
    layered_move::LayeredMove => LayeredMove: |it| by_fields!(lower, it: LayeredMove {
        velocity, seconds, replaces, gravity_scale, finish_velocity, target, target_body
    });
    input::MovementInput => MovementInput: |it| {
        let input::MovementInput { joystick, run, jump, crouch, drop_through, grab, .. } = it;
        let [left, right, up, down] = [it.leftward, it.rightward, it.forward, it.backward];
        let velocity = lower(it.velocity);
        MovementInput { left, right, up, down, joystick, run, jump, crouch, drop_through, grab, velocity }
    };
}

convert! { Lift::lift -> Lifted;
    f32 => f32: |same| same;
    bool => bool: |same| same;
    Filter => backend::Filter: |it| {
        use backend::Filter as Kernel;
        by_fields!(lift, it: Kernel { groups, ignored_body })
    };
    Surface => surface::Surface: |it| {
        use surface::Surface as Kernel;
        let all = by_fields!(lift, it: Kernel { one_way, velocity, scale, climbable, grip, followed, solid });
        all.with_scale(it.scale.extend(1.0))
    };
    LayeredMove => layered_move::LayeredMove: |it| {
        use layered_move::LayeredMove as Kernel;
        by_fields!(lift, it: Kernel {
            velocity, seconds, replaces, gravity_scale, finish_velocity, target, target_body
        })
    };
    MovementInput => input::MovementInput: |it| {
        let MovementInput { joystick, run, jump, crouch, drop_through, grab, .. } = it;
        let [leftward, rightward, forward, backward] = [it.left, it.right, it.up, it.down];
        let velocity = lift(it.velocity);
        input::MovementInput {
            forward, backward, leftward, rightward, joystick, run, jump, crouch, drop_through, grab,
            velocity,
        }
    };
}

// With the plane alone, this is the kernel's own type of handle.
#[cfg(feature = "dim3")]
crate::record::stored_as!(
    rapier2d::prelude::RigidBodyHandle,
    (u32, u32),
    |body| body.into_raw_parts(),
    |(index, age)| { Self::from_raw_parts(index, age) }
);

/// Takes the third coordinate out of a vector that an error of the kernel's shows.
#[cold]
pub(super) fn reword(mut error: Error) -> Error {
    let Error::Invalid { value, .. } = &mut error;
    let parts: Vec<_> = value.split(", ").collect();
    if let [x, y, z] = parts[..]
        && (x.starts_with('[') && z.ends_with(']'))
    {
        *value = format!("{x}, {y}]");
    }
    error
}

/// Saves each group of settings as its map, which in a binary format follows a version.
macro_rules! saved_alone {
    ($($group:ty),*) => {$(
        impl Serialize for $group {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { self.write(to) } else { (VERSION, Stored(self)).serialize(to) }
            }
        }

        impl<'de> Deserialize<'de> for $group {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() {
                    return Self::read(from);
                }
                match Deserialize::deserialize(from)? {
                    (VERSION, Stored(group)) => Ok(group),
                    (other, _) => Err(D::Error::custom(format_args!(
                        "the settings have format version {other}, which needs a newer release"
                    ))),
                }
            }
        }
    )*};
}

saved_alone!(CharacterConfig, ClimbConfig, MovementConfig, Surface);
