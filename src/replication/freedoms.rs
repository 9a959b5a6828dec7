//! A body's six degrees of freedom: three along the world's axes, and three about the body's own. Water
//! acts on a hull's heave, roll and pitch almost apart, so each can be treated as one number.

use nalgebra::Vector6;

use crate::backend::{BodyState, Drive};
use crate::math::{Pose, Rotation, Vector, to_scaled_axis};

pub(super) type Freedoms = Vector6<f32>;

fn join(linear: Vector, angular: Vector, rotation: Rotation) -> Freedoms {
    let own = rotation.inverse() * angular;
    Freedoms::new(linear.x, linear.y, linear.z, own.x, own.y, own.z)
}

pub(super) fn velocity(state: &BodyState) -> Freedoms {
    join(state.linear, state.angular, state.pose.rotation)
}

pub(super) fn travel(from: &Pose, to: &Pose) -> Freedoms {
    let turn = to_scaled_axis(to.rotation * from.rotation.inverse());
    join(to.translation - from.translation, turn.into(), to.rotation)
}

/// Returns the accelerations of a body that has this `rotation`.
pub(super) fn of_drive(drive: &Drive, rotation: Rotation) -> Freedoms {
    join(drive.linear, drive.angular, rotation)
}

pub(super) fn to_drive(all: Freedoms, rotation: Rotation, is_impulse: bool) -> Drive {
    let [linear, own] = [0, 3].map(|first| Vector::from_slice(&all.as_slice()[first..]));
    Drive { linear, angular: rotation * own, is_impulse }
}

/// Returns the lesser of each pair of rates, or zero if their signs differ. A change that has come only
/// once is then not taken to go on.
pub(super) fn minmod(old: Freedoms, new: Freedoms) -> Freedoms {
    old.zip_map(&new, |old, new| match old * new > 0.0 {
        true if old.abs() < new.abs() => old,
        true => new,
        false => 0.0,
    })
}

/// How a drive answers a body's own motion, as water does: it loses `stiffness` times the travel, and
/// `damping` times the gain in velocity.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Response {
    pub stiffness: Freedoms,
    pub damping: Freedoms,
}

impl Response {
    /// Returns what the drive gains as the body goes `from` one state `to` another.
    pub fn between(&self, from: &BodyState, to: &BodyState) -> Freedoms {
        -self.stiffness.component_mul(&travel(&from.pose, &to.pose))
            - self.damping.component_mul(&(velocity(to) - velocity(from)))
    }
}
