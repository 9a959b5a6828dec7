//! Finding the wall that keeps a dynamic body from the character.
//!
//! A body's velocity does not say where it will end the step, and Rapier lets a fast one sink through
//! a thin wall for a tick or two. Each probe here lies within the body, so what stops the probe stops
//! the body.

use super::assembly_mass::has_impulse_joint;
use super::broad_phase::all_colliders_near;
use super::collider::ColliderRef;
use super::query::QueryContext;
use crate::geometry::Bounds;
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Pose, Vec3A, longer};

/// The radius of the probe at a body's middle, as a fraction of the largest that fits. At 1 it would
/// catch on the floor that the body rests on.
const CORE_PROBE: f32 = 0.95;

/// How far from its expected poses a body really is, as far as the character is concerned.
#[derive(Clone, Copy, Default)]
pub(crate) struct Obstruction {
    /// The move that takes the body back out of a wall that it has sunk through.
    pub sunk: Vec3A,
    /// The part of the coming move that a wall will stop.
    pub stopped: Vec3A,
}

/// Finds what stops the dynamic `collider`, whose point `front` is nearest to the character. `travel`
/// says how far each of its points has yet to go in this tick.
pub(crate) fn find_obstruction(
    query: &QueryContext,
    collider: ColliderRef,
    front: Vec3A,
    travel: Option<&dyn Fn(Vec3A) -> Vec3A>,
) -> Option<Obstruction> {
    let (world, handle) = (query.world, collider.parent()?);
    // A joint may hold a body inside its frame, and is what stops it in any case.
    (!has_impulse_joint(world, handle) && !collider.is_soft()).then_some(())?;
    let pose = collider.pose(Some(world.body(handle)?.pose()));
    let (middle, fits) =
        collider.inner_ball(&pose).map_or((front, 0.0), |(middle, fits)| (middle.into(), fits));
    let radius = CORE_PROBE * fits;
    let moves = [front, middle].map(|point| travel.map_or(Vec3A::ZERO, |travel| travel(point)));
    let bounds = Bounds::around(middle).loosened(radius).merged(&Bounds::around(front));
    let bounds = bounds.swept(moves[0]).merged(&bounds.swept(moves[1]));
    let (mut found, mut held) = (Obstruction::default(), Vec3A::ZERO);
    all_colliders_near(world, &bounds, query.widest_margins(), |other| {
        let Some((at, velocity)) = as_wall(query, (collider, handle), other, front) else {
            return true;
        };
        let own = if travel.is_some() { velocity * world.params.dt } else { Vec3A::ZERO };
        let unmade = |from, by, radius| by * (1.0 - free_fraction(other, &at, (from, by), radius));
        let sunk = -unmade(middle, front - middle, 0.0);
        if sunk != Vec3A::ZERO {
            (found.sunk, held) = (longer(found.sunk, sunk), longer(held, moves[1] - own));
        }
        found.stopped = longer(found.stopped, unmade(front, moves[0] - own, 0.0));
        found.stopped = longer(found.stopped, unmade(middle, moves[1] - own, radius));
        true
    });
    // A body that has sunk through a wall goes only where that wall goes.
    if found.sunk != Vec3A::ZERO {
        found.stopped = held;
    }
    (found.sunk != Vec3A::ZERO || found.stopped != Vec3A::ZERO).then_some(found)
}

/// Returns the pose of `other` and its velocity at `point`, if Rapier will let it stop `collider`.
fn as_wall(
    query: &QueryContext,
    (collider, handle): (ColliderRef, RigidBodyHandle),
    other: ColliderRef,
    point: Vec3A,
) -> Option<(Pose, Vec3A)> {
    let (world, one, two) = (query.world, collider, other);
    let (body, mass) = (world.parent_of(other), world.body(handle)?.mass());
    let is_solid = two.is_enabled()
        && !two.is_sensor()
        && !(one.has_hooks() || two.has_hooks())
        && one.collision_groups().test(two.collision_groups())
        && one.solver_groups().test(two.solver_groups());
    (is_solid && body.is_none_or(|body| !body.is_dynamic() || body.mass() > mass)).then(|| {
        let velocity = body.map_or(Vec3A::ZERO, |body| body.velocity_at(point));
        (other.pose(body.map(|body| body.pose())), velocity)
    })
}

/// Returns the fraction of a move `by` that a ball of this `radius` makes `from` a point, before it
/// meets the `wall`, which is `at` that pose.
fn free_fraction(wall: ColliderRef, at: &Pose, (from, by): (Vec3A, Vec3A), radius: f32) -> f32 {
    let hit = if by == Vec3A::ZERO {
        None
    } else if radius > 0.0 {
        wall.cast_ball(at, from.into(), by.into(), radius)
    } else {
        wall.cast_ray(at, from.into(), by.into(), 1.0).filter(|&fraction| fraction > 0.0)
    };
    hit.map_or(1.0, |fraction| fraction.at_most(1.0))
}
