//! Finding what may stop a body within the coming step: its contacts with unmoving bodies, and the
//! limits of its joints to them.

use nalgebra::Vector6;
use rapier3d::prelude::{ImpulseJoint, JointAxesMask, RigidBody};

use super::body_dynamics::BodyDynamics;
use super::contacts::solid_contacts;
use super::inverse_mass::{join, wrench};
use super::world::WorldSets;
use crate::math::{Bound, Vector, atan2};

/// A limit on one component of a body's velocity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// The unit impulse that the stop gives, taken at the body's centre of mass.
    pub row: Vector6<f64>,
    /// The least change in the velocity along that row with which the body does not pass the stop.
    pub least_change: f64,
}

/// Lists the stops of `body`.
pub(super) fn stops<'a>(
    world: &'a WorldSets,
    body: &'a BodyDynamics,
) -> impl Iterator<Item = Stop> + 'a {
    let (center, dt) = (body.center_of_mass, world.integration_parameters.dt);
    let stop = move |row: Vector6<f64>, gap: f32, other: Option<&RigidBody>| {
        let theirs = other.map_or(Vector6::zeros(), |other| {
            join(other.velocity_at_point(center), other.angvel())
        });
        Stop {
            row,
            least_change: row.dot(&(theirs - body.twist)) - f64::from(gap.at_least(0.0) / dt),
        }
    };
    let contacts = solid_contacts(world, body.handle).flat_map(move |contact| {
        let other = contact.other.and_then(|other| world.bodies.get(other));
        let points =
            contact.points().filter(move |_| other.is_none_or(|other| !other.is_dynamic()));
        points.map(move |(point, gap)| stop(wrench(point - center, -contact.normal), gap, other))
    });
    let joints = world.impulse_joints.attached_enabled_joints(body.handle);
    let limits = joints.filter_map(move |(first, second, _, joint)| {
        let (one, two) = (world.bodies.get(first)?, world.bodies.get(second)?);
        let (other, sign) = if first == body.handle { (two, -1.0) } else { (one, 1.0) };
        let unit = world.integration_parameters.length_unit;
        let limits = joint_limits(joint, [one, two], center, unit).filter(|_| !other.is_dynamic());
        Some(limits.map(move |(row, gap)| stop(row * sign, gap, Some(other))))
    });
    contacts.chain(limits.flatten())
}

/// Lists, for both ends of each limit of `joint`, the unit impulse that it gives the second body, and
/// how far that body is from it. An angle is taken as its arc at `unit`, which is a metre.
fn joint_limits(
    joint: &ImpulseJoint,
    [one, two]: [&RigidBody; 2],
    center: Vector,
    unit: f32,
) -> impl Iterator<Item = (Vector6<f64>, f32)> {
    let data = &joint.data;
    let (first, second) =
        (*one.position() * data.local_frame1, *two.position() * data.local_frame2);
    let (relative, limited) =
        (first.inv_mul(&second), data.limit_axes - data.locked_axes - data.coupled_axes);
    let turn = if relative.rotation.w < 0.0 { -relative.rotation } else { relative.rotation };
    let bits =
        (0..6).filter(move |bit| limited.contains(JointAxesMask::from_bits_retain(1 << bit)));
    bits.flat_map(move |bit: usize| {
        let axis = first.rotation * Vector::AXES[bit % 3];
        let (row, value) = match bit {
            0..3 => (wrench(second.translation - center, axis), relative.translation[bit]),
            _ => (join(Vector::ZERO, axis), 2.0 * atan2(turn.xyz()[bit % 3], turn.w)),
        };
        let (scale, limit) = (if bit < 3 { 1.0 } else { unit }, data.limits[bit]);
        [(row, value - limit.min), (-row, limit.max - value)]
            .map(|(row, gap)| (row * f64::from(scale), gap * scale))
    })
}
