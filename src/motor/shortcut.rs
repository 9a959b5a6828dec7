//! Telling when a stride may have skipped something that a shorter one would have met. Such a stride
//! is halved, so that the walk has one answer at every speed.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::footing::Stride;
use super::step_edge::Edge;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::time_of_impact;

/// Two surfaces whose normals are opposed by more than this cosine, that of 80°, may pinch the way
/// between them. With less, each step beside a wall that is not quite plumb would be taken in halves.
const PINCH_COS: f32 = 0.17;

/// Says whether the straight way to `ground` may have skipped a pinch or the steep side of a ledge.
pub(super) fn is_shortcut(
    near: &mut Surroundings,
    stride: &Stride,
    ground: &SurfaceContact,
) -> bool {
    skips_ledge(near, stride, ground) || skips_pinch(near, stride.from, ground.position)
}

/// Says whether `ground` is the top of something that the round foot first meets at a steep angle,
/// and that is no step from the starting ground, or whether it is at the foot of too deep a drop.
fn skips_ledge(near: &mut Surroundings, stride: &Stride, ground: &SurfaceContact) -> bool {
    let (capsule, start) = (*near.capsule(), stride.start);
    let SurfaceContact { position: base, point, collider, part, .. } = *ground;
    let normal = (base - point) / capsule.padded_radius;
    let edge = Edge { base, point, normal, collider, part, top: Some(ground.normal) };
    let is_high = (point - start.point).dot(start.normal) > capsule.highest_rolled_edge();
    (start.point - point).dot(capsule.up) > capsule.max_step_down() + capsule.slop
        || (is_high && start.step_up(near, &edge, 0.0).is_none())
}

/// Says whether the straight way cuts a corner that something else faces from near by. The way round
/// that corner may then be closed.
fn skips_pinch(near: &mut Surroundings, from: Vector, to: Vector) -> bool {
    let capsule = *near.capsule();
    let Capsule { padded_radius, slop, .. } = capsule;
    // Both ends have room, so no corner can be cut deeper than by the sagitta of that chord.
    let sagitta = from.distance_squared(to) / (8.0 * padded_radius);
    if sagitta < slop {
        return false;
    }
    let [cutting, passing] =
        [-slop, sagitta].map(|gap| capsule.cast_shape(padded_radius + gap).swept(from, to));
    let Gathered { colliders, pieces, .. } = near.gathered();
    let (middle, count) = (from.midpoint(to), pieces.len());
    let mut normal_of = |index: usize, swept| {
        let (collider, piece) = (&colliders[pieces[index].owner], &mut pieces[index]);
        (collider.is_hard() && piece.may_touch(swept)).then_some(())?;
        time_of_impact(piece, swept).map(|_| piece.separation(middle, capsule.core).normal)
    };

    (0..count).any(|corner| {
        normal_of(corner, &cutting).is_some_and(|cut| {
            (0..count)
                .filter_map(|other| normal_of(other, &passing))
                .any(|n| n.dot(cut) < -PINCH_COS)
        })
    })
}
