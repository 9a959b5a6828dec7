//! How an impulse changes a rigid body's velocity, given the joints that hold it to unmoving bodies.
//!
//! Each six-vector here has its linear part first and its angular part second. It is taken at the
//! centre of mass, along the world's axes.

use nalgebra::{Matrix6, Vector6};

use super::body::BodyRef;
use super::plain::Joint;
use super::world::WorldView;
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// A joint's axis is already locked if less than this fraction of the free body's response is left
/// along it. Locking it again would divide by rounding error.
const ALREADY_LOCKED: f64 = 1.0e-6;

/// Returns a rigid body's velocity and its inverse mass and inertia, less what its joints to unmoving
/// bodies forbid.
///
/// Rapier knows only the free body's mass properties. By those, a light hinged plank seems to give
/// way at every point, so it would take a rider's weight late and hide it from the next rider. A heavy
/// box can also leave the plank moving off its hinge, which the next step undoes.
pub(super) fn held_dynamics(
    world: &WorldView,
    handle: RigidBodyHandle,
    body: BodyRef,
) -> (Vector6<f64>, Matrix6<f64>) {
    let (mass, inertia) = (body.inverse_mass(), body.inverse_inertia());
    let linear = Vec3A::AXES.map(|axis| join(axis * mass, Vec3A::ZERO));
    let angular = [0, 1, 2].map(|axis| join(Vec3A::ZERO, inertia.col(axis)));
    let free = Matrix6::from_columns([linear, angular].as_flattened());

    let center = body.center_of_mass();
    let mut held = (twist_about(body, center), free);
    for joint in world.joints(handle) {
        let Some(lock) = JointLock::of(world, &joint).filter(|lock| !lock.is_between_dynamic)
        else {
            continue;
        };
        let other =
            joint.ends.into_iter().find(|&end| end != handle).and_then(|end| world.body(end));
        let theirs = other.map_or(Vector6::zeros(), |other| twist_about(other, center));
        lock.rows(center).for_each(|row| hold(&mut held, &free, &row, &theirs));
    }
    held
}

/// Makes a body, which has the inverse mass `free` by itself, move along `row` as `theirs` does.
pub(super) fn hold(
    (twist, inverse_mass): &mut (Vector6<f64>, Matrix6<f64>),
    free: &Matrix6<f64>,
    row: &Vector6<f64>,
    theirs: &Vector6<f64>,
) {
    let response = *inverse_mass * row;
    if row.dot(&response) > ALREADY_LOCKED * row.dot(&(free * row)) {
        *twist += response * (row.dot(&(theirs - *twist)) / row.dot(&response));
        *inverse_mass -= response * response.transpose() / row.dot(&response);
    }
}

/// Returns the velocity of `body`, taken at `center`.
pub(super) fn twist_about(body: BodyRef, center: Vec3A) -> Vector6<f64> {
    let (linear, angular) = (body.linear_velocity(), body.angular_velocity());
    join(linear + angular.cross(center - body.center_of_mass()), angular)
}

/// What an impulse joint locks, in the world.
pub(super) struct JointLock {
    pub anchor: Vec3A,
    axes: [Vec3A; 3],
    is_locked: [bool; 6],
    pub is_between_dynamic: bool,
}

impl JointLock {
    pub fn of(world: &WorldView, joint: &Joint) -> Option<Self> {
        let (one, two) = (world.body(joint.ends[0])?, world.body(joint.ends[1])?);
        let rotation = one.pose().rotation * joint.frames[0].rotation;
        Some(Self {
            anchor: Vec3A::from(two.pose() * joint.frames[1].translation),
            axes: Vec3A::AXES.map(|axis| rotation * axis),
            is_locked: joint.is_locked,
            is_between_dynamic: one.is_dynamic() && two.is_dynamic(),
        })
    }

    /// Returns a unit impulse along or about each locked axis, taken at `center`.
    pub fn rows(&self, center: Vec3A) -> impl Iterator<Item = Vector6<f64>> {
        let along = self.axes.map(|axis| wrench(self.anchor - center, axis));
        let about = self.axes.map(|axis| join(Vec3A::ZERO, axis));
        let rows = along.into_iter().chain(about).zip(self.is_locked);
        rows.filter_map(|(row, is_locked)| is_locked.then_some(row))
    }
}

/// Returns an impulse at the end of `arm`, together with its moment.
pub(super) fn wrench(arm: Vec3A, impulse: Vec3A) -> Vector6<f64> {
    join(impulse, arm.cross(impulse))
}

pub(super) fn join(linear: Vec3A, angular: Vec3A) -> Vector6<f64> {
    Vector6::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z).cast()
}

pub(super) fn split(both: &Vector6<f64>) -> (Vec3A, Vec3A) {
    let both = both.cast::<f32>();
    (Vec3A::from_slice(&both.as_slice()[..3]), Vec3A::from_slice(&both.as_slice()[3..]))
}

/// Returns the six-vector that has one number throughout each of its two parts.
pub(super) fn by_halves(linear: f64, angular: f64) -> Vector6<f64> {
    Vector6::new(linear, linear, linear, angular, angular, angular)
}
