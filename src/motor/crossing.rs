//! Finding the sensors that the capsule has passed right through within one tick.

use super::surroundings::{Gathered, Surroundings};
use crate::backend::ColliderRef;
use crate::geometry::time_of_impact;
use crate::handle::ColliderHandle;
use crate::math::Vec3A;

/// Calls `report` with each sensor that a straight move to `to` enters, and overlaps at neither end.
/// The capsule is carried to `carry` in any case.
pub(crate) fn for_each_crossed_sensor(
    near: &mut Surroundings,
    [carry, to]: [Vec3A; 2],
    mut report: impl FnMut(ColliderHandle),
) {
    near.forget_all(carry, to);
    let capsule = *near.capsule();
    let (shape, bounds) =
        (capsule.cast_shape(capsule.radius), capsule.swept_bounds(Vec3A::ZERO, to));
    // An overlap that Rapier could round away counts as none, so that no crossing is lost.
    let overlapping = capsule.radius - capsule.slop;
    near.with_passable(
        bounds,
        |it: ColliderRef| it.is_sensor(),
        |Gathered { colliders, pieces, .. }| {
            for pieces in pieces.chunk_by_mut(|one, next| one.owner == next.owner) {
                let sensor = &colliders[pieces[0].owner];
                let is_seen = [sensor.start, to].into_iter().any(|end| {
                    pieces
                        .iter_mut()
                        .any(|it| it.separation_within(end, shape.core, overlapping).is_some())
                });
                let path = shape.swept(sensor.start, to);
                if !is_seen && pieces.iter_mut().any(|piece| time_of_impact(piece, &path).is_some())
                {
                    report(sensor.handle);
                }
            }
        },
    );
}
