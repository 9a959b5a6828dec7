//! Vectors, poses, handles and groups in the form that Rapier 0.36 gave them in released files.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::migrate::Migrate;
use crate::{backend, handle, math};

#[derive(Deserialize)]
pub struct Vec2(f32, f32);

#[derive(Clone, Copy, Deserialize)]
pub struct Vec3(f32, f32, f32);

/// A plain vector that is now kept as an aligned one.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct Aligned(Vec3);

#[derive(Deserialize)]
pub struct Vec3A(f32, f32, f32);

#[derive(Deserialize)]
pub struct DVec3(f64, f64, f64);

#[derive(Deserialize)]
pub struct Quat(f32, f32, f32, f32);

#[derive(Deserialize)]
pub struct Pose3 {
    rotation: Quat,
    translation: Vec3,
    #[serde(rename = "padding")]
    _padding: u32,
}

#[derive(Deserialize)]
struct Index {
    index: u32,
    generation: u32,
}

#[derive(Deserialize)]
pub struct RigidBodyHandle(Index);

#[derive(Deserialize)]
pub struct ColliderHandle(Index);

#[derive(Deserialize)]
pub struct InteractionGroups {
    memberships: Group,
    filter: Group,
    test_mode: InteractionTestMode,
}

#[derive(Deserialize)]
struct Group(#[serde(deserialize_with = "group_bits")] u32);

#[derive(Deserialize, PartialEq)]
enum InteractionTestMode {
    And,
    Or,
}

/// Reads a group's bits, which text gives as `GROUP_1 | GROUP_7`.
fn group_bits<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    if !from.is_human_readable() {
        return u32::deserialize(from);
    }
    let bit = |name: &str| {
        let number: u32 = name.strip_prefix("GROUP_")?.parse().ok()?;
        1_u32.checked_shl(number.checked_sub(1)?)
    };
    let names = String::deserialize(from)?;
    names.split(['|', ' ']).filter(|name| !name.is_empty()).try_fold(0, |bits, name| {
        Ok(bits | bit(name).ok_or_else(|| Error::custom(format_args!("`{name}` is no group")))?)
    })
}

macro_rules! migrations {
    ($($type:ty => $present:ty: |$old:pat_param| $new:expr;)*) => {$(
        impl Migrate for $type {
            type Present = $present;

            fn migrate(self) -> $present {
                let $old = self;
                $new
            }
        }
    )*};
}

migrations! {
    Vec2 => math::Vec2: |Self(x, y)| [x, y].into();
    Vec3 => math::Vector: |Self(x, y, z)| [x, y, z].into();
    Aligned => math::Vec3A: |Self(plain)| plain.migrate().into();
    Vec3A => math::Vec3A: |Self(x, y, z)| [x, y, z].into();
    DVec3 => math::DVec3: |Self(x, y, z)| [x, y, z].into();
    Quat => math::Rotation: |Self(x, y, z, w)| math::Rotation::from_xyzw(x, y, z, w);
    Pose3 => math::Pose:
        |old| math::Pose::from_parts(old.translation.migrate(), old.rotation.migrate());
    RigidBodyHandle => handle::RigidBodyHandle:
        |Self(old)| handle::RigidBodyHandle::from_raw_parts(old.index, old.generation);
    ColliderHandle => handle::ColliderHandle:
        |Self(old)| handle::ColliderHandle::from_raw_parts(old.index, old.generation);
    InteractionGroups => handle::InteractionGroups: |old| backend::PlainGroups {
        memberships: old.memberships.0,
        filter: old.filter.0,
        either_may_accept: old.test_mode == InteractionTestMode::Or,
    }
    .into();
}
