//! Finding what may stop a body within the coming step: its contacts with unmoving bodies, and the
//! limits of its joints to them.

use nalgebra::Vector6;

use super::body::BodyRef;
use super::body_dynamics::BodyDynamics;
use super::inverse_mass::{join, wrench};
use super::plain::Joint;
use super::world::WorldView;
use crate::math::{Bound, Vec3A, atan2, origin_of};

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
    world: &'a WorldView,
    body: &'a BodyDynamics,
) -> impl Iterator<Item = Stop> + 'a {
    let (center, dt) = (body.center_of_mass, world.params.dt);
    let stop = move |row: Vector6<f64>, gap: f32, other: Option<BodyRef>| {
        let theirs = other.map_or(Vector6::zeros(), |other| {
            let (linear, angular) = (other.linear_velocity(), other.angular_velocity());
            join(linear + angular.cross(center - other.center_of_mass()), angular)
        });
        Stop {
            row,
            least_change: row.dot(&(theirs - body.twist)) - f64::from(gap.at_least(0.0) / dt),
        }
    };
    let contacts = world.solid_contacts(body.handle).flat_map(move |contact| {
        let other = contact.other.and_then(|other| world.body(other));
        let points = contact
            .points
            .into_iter()
            .filter(move |_| other.is_none_or(|other| !other.is_dynamic()));
        points.map(move |(point, gap)| stop(wrench(point - center, -contact.normal), gap, other))
    });
    let limits = world.joints(body.handle).filter_map(move |joint| {
        let (one, two) = (world.body(joint.ends[0])?, world.body(joint.ends[1])?);
        let (other, sign) = if joint.ends[0] == body.handle { (two, -1.0) } else { (one, 1.0) };
        let unit = world.params.length_unit;
        let limits =
            joint_limits(joint, [one, two], center, unit).filter(move |_| !other.is_dynamic());
        Some(limits.map(move |(row, gap)| stop(row * sign, gap, Some(other))))
    });
    contacts.chain(limits.flatten())
}

/// Says whether the last step has taken `body` out of the range of all the unmoving bodies that it touched, so
/// that the coming step will not know of them.
pub(super) fn has_left_stops(world: &WorldView, body: &BodyDynamics) -> bool {
    let contacts =
        world.solid_contacts(body.handle).filter(|it| world.dynamic_body(it.other).is_none());
    let nearest = contacts.flat_map(|it| it.points).map(|(_, gap)| gap).reduce(Bound::at_most);
    nearest.is_some_and(|gap| gap > world.params.prediction_distance)
}

/// Lists, for both ends of each limit of `joint`, the unit impulse that it gives the second body, and
/// how far that body is from it. An angle is taken as its arc at `unit`, which is a metre.
fn joint_limits(
    joint: Joint,
    [one, two]: [BodyRef; 2],
    center: Vec3A,
    unit: f32,
) -> impl Iterator<Item = (Vector6<f64>, f32)> {
    let (first, second) = (one.pose() * joint.frames[0], two.pose() * joint.frames[1]);
    let relative = first.inv_mul(&second);
    let turn = if relative.rotation.w < 0.0 { -relative.rotation } else { relative.rotation };
    let limits = joint.limits.into_iter().enumerate().filter_map(|(bit, it)| Some((bit, it?)));
    limits.flat_map(move |(bit, [least, most])| {
        let axis = first.rotation * Vec3A::AXES[bit % 3];
        let (row, value) = match bit {
            0..3 => (wrench(origin_of(&second) - center, axis), relative.translation[bit]),
            _ => (join(Vec3A::ZERO, axis), 2.0 * atan2(turn.xyz()[bit % 3], turn.w)),
        };
        let scale = if bit < 3 { 1.0 } else { unit };
        [(row, value - least), (-row, most - value)]
            .map(|(row, gap)| (row * f64::from(scale), gap * scale))
    })
}
