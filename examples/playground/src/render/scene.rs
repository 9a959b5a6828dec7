//! A frame's solids, in the form that the shader takes them.

use bytemuck::{Pod, Zeroable};
use glamx::Mat3;
use sealegs::rapier3d::prelude::{Pose, Vector};

/// A mesh that can be drawn many times. All but the level's reach from -1 to 1 on each axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solid {
    Cube,
    /// A sphere with few triangles, for small things.
    Ball,
    /// A sphere with many triangles.
    Globe,
    /// A cylinder along Y with few triangles.
    Rod,
    /// A cylinder along Y with many triangles.
    Drum,
    /// The triangles of the level from a file that are nearer to level than to upright.
    LevelFloors,
    /// The level's other triangles.
    LevelWalls,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Look {
    rgba: [u8; 4],
    /// How much darker every other square of the surface is, from 0 to 1.
    checks: f32,
}

impl Look {
    pub fn flat(rgb: [u8; 3]) -> Self {
        Self::clear(rgb, 1.0)
    }

    /// Has squares of 1 m that move with the solid, so that any slip on it would show.
    pub fn checked(rgb: [u8; 3]) -> Self {
        Self { checks: 0.07, ..Self::flat(rgb) }
    }

    pub fn clear([red, green, blue]: [u8; 3], opacity: f32) -> Self {
        Self { rgba: [red, green, blue, (255.0 * opacity) as u8], checks: 0.0 }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    rotation: Mat3,
    position: Vector,
    scale: Vector,
    look: Look,
}

/// What instances must share to be drawn in one call. In order, the clear ones come last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub is_clear: bool,
    pub solid: Solid,
}

#[derive(Default)]
pub struct Scene {
    pub(super) batches: std::collections::BTreeMap<Batch, Vec<Instance>>,
}

impl Scene {
    pub fn add(&mut self, solid: Solid, pose: Pose, scale: Vector, look: Look) {
        let (rotation, position) = (Mat3::from_quat(pose.rotation), pose.translation);
        let batch = self.batches.entry(Batch { is_clear: look.rgba[3] < u8::MAX, solid });
        batch.or_default().push(Instance { rotation, position, scale, look });
    }
}
