//! A place to land in a plane, and how it moves.

use rapier2d::prelude::{Pose, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use crate::backend::rapier2d::space::{lift, lower, lower_spin};
use crate::dim2::commands::valid_pose;
use crate::dim2::sealed::{Plane, ReadWorld};
use crate::error::{Error, Named};
use crate::{math, perch};

/// How a slot moves, as of the last sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlotMotion {
    /// The slot's pose in the world.
    pub pose: Pose,
    /// The slot's velocity.
    pub linear_velocity: Vector,
    /// The support's rate of turn, in rad/s.
    pub angular_velocity: f32,
    /// The slot's acceleration, filtered over a fixed time.
    pub linear_acceleration: Vector,
}

/// A support with one or more slots to land on. Sample it once a tick, before stepping its flyers, and
/// save it beside their states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerchSpot(pub(super) perch::PerchSpot);

fn lifted(slots: impl IntoIterator<Item = Pose>) -> Result<Vec<math::Pose>, Error> {
    let check =
        |(at, slot)| valid_pose(&slot).named(format_args!("slots[{at}]")).map(|()| lift(slot));
    slots.into_iter().enumerate().map(check).collect()
}

impl PerchSpot {
    /// A spot on `body`. Each slot is the pose of a perched flyer, in the body's frame.
    ///
    /// # Errors
    /// If there is no slot, or one is not a finite pose.
    pub fn on_body(
        body: RigidBodyHandle,
        slots: impl IntoIterator<Item = Pose>,
    ) -> Result<Self, Error> {
        perch::PerchSpot::on_body(lift(body), lifted(slots)?).map(Self)
    }

    /// A spot whose poses the game gives to [`feed`](Self::feed).
    ///
    /// # Errors
    /// As for [`on_body`](Self::on_body).
    pub fn fed(slots: impl IntoIterator<Item = Pose>) -> Result<Self, Error> {
        perch::PerchSpot::fed(lifted(slots)?).map(Self)
    }

    /// Reads the body's pose, after the world has stepped by `dt`.
    ///
    /// # Errors
    /// If `dt` is out of range, or the spot is not on a body.
    pub fn sample(&mut self, world: &impl ReadWorld, dt: f32) -> Result<(), Error> {
        self.0.sample(&Plane(world), dt)
    }

    /// Gives the support's pose, `dt` after the last one.
    ///
    /// # Errors
    /// If `dt` is out of range, or `pose` is not finite.
    pub fn feed(&mut self, pose: Pose, dt: f32) -> Result<(), Error> {
        valid_pose(&pose).named("pose")?;
        self.0.feed(lift(pose), dt)
    }

    /// Reports the support's scale. Only one that is uniform, positive and steady can be landed on.
    pub fn set_scale(&mut self, scale: impl Into<Vector>) {
        let scale = scale.into();
        self.0.set_scale(scale.extend(scale.x));
    }

    /// Says that the support is gone. Its flyers abort on their next step.
    pub fn lose(&mut self) {
        self.0.lose();
    }

    /// The number of slots.
    pub fn slot_count(&self) -> usize {
        self.0.slot_count()
    }

    /// Whether a flyer is on `slot` or on its way there.
    pub fn is_occupied(&self, slot: usize) -> bool {
        self.0.is_occupied(slot)
    }

    /// Frees a slot whose flyer was dropped without leaving it.
    pub fn release(&mut self, slot: usize) {
        self.0.release(slot);
    }

    /// How `slot` moves, unless there is no such slot or the support is lost.
    pub fn motion(&self, slot: usize) -> Option<SlotMotion> {
        self.0.motion(slot).map(|motion| SlotMotion {
            pose: lower(motion.pose),
            linear_velocity: lower(motion.linear_velocity),
            angular_velocity: lower_spin(motion.angular_velocity),
            linear_acceleration: lower(motion.linear_acceleration),
        })
    }
}
