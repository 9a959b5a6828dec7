//! Finding what may stop a body within the coming step: its contacts with unmoving bodies, and the
//! limits of its joints to them.

use nalgebra::{Matrix6, Vector6};

use super::body::BodyRef;
use super::body_dynamics::BodyDynamics;
use super::couplings::RESTING_COS;
use super::inverse_mass::{hold, join, twist_about, wrench};
use super::plain::{Joint, StepParams};
use super::world::WorldView;
use crate::math::{Bound, Vec3A, atan2, origin_of};

/// A contact with a smaller gap than this, in metres, bears weight.
const TOUCHING: f32 = 0.002;

/// A body can still move in some way if its contacts leave it this fraction of its response that way.
const LEAST_FREEDOM: f64 = 1.0e-3;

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
        let theirs = other.map_or(Vector6::zeros(), |other| twist_about(other, center));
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

/// Returns the velocity and the inverse mass of `body`, if it rolls on unmoving ground. A light barrel that
/// was taken for a free body would answer a weight late, rock under it, and gain energy.
pub(super) fn rolling_dynamics(
    world: &WorldView,
    body: &BodyDynamics,
    up: Vec3A,
) -> Option<(Vector6<f64>, Matrix6<f64>)> {
    let (center, StepParams { dt, length_unit, .. }) = (body.center_of_mass, world.params);
    let (mut held, mut normal) = ((body.twist, body.inverse_mass), None);
    for contact in world.solid_contacts(body.handle).filter(|it| it.normal.dot(up) < -RESTING_COS) {
        let other = contact.other.and_then(|other| world.body(other));
        other.is_none_or(|other| !other.is_dynamic()).then_some(())?;
        let theirs = other.map_or(Vector6::zeros(), |other| twist_about(other, center));
        for (point, gap) in contact.points {
            let parting = wrench(point - center, contact.normal).dot(&(theirs - body.twist)) as f32;
            if gap + parting.at_least(0.0) * dt < TOUCHING * length_unit {
                let rows = Vec3A::AXES.map(|axis| wrench(point - center, axis));
                rows.iter().for_each(|row| hold(&mut held, &body.inverse_mass, row, &theirs));
                normal = Some(join(contact.normal, Vec3A::ZERO));
            }
        }
    }
    // A body that lies flat cannot turn, and the middle of one that tips over an edge rises or sinks.
    let (normal, both) = (normal?, [held.1, body.inverse_mass]);
    let is_free = |[left, whole]: [f64; 2]| left > LEAST_FREEDOM * whole;
    let can_turn = is_free(both.map(|it| it.fixed_view::<3, 3>(3, 3).trace()));
    (can_turn && !is_free(both.map(|it| normal.dot(&(it * normal))))).then_some(held)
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
