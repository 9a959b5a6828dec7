//! Testing what the capsule overlaps where it is.

use super::capsule::Capsule;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surroundings::{Gathered, Surroundings};
use crate::math::Vec3A;

/// Says whether the capsule has room at `base`, with a `gap` around it in place of its skin.
/// One-way decks are never in its way.
pub(crate) fn fits(near: &mut Surroundings, base: Vec3A, gap: f32) -> bool {
    is_clear_of(near, base, gap, NearbyCollider::is_solid)
}

/// Says whether the bare capsule has room where it is carried to in this tick. A long `carry` may end
/// beyond a wall, so the capsule must then be clear of what is fixed where it starts, too.
pub(crate) fn fits_as_carried(near: &mut Surroundings, carry: Vec3A) -> bool {
    near.gather_for_move(carry, carry);
    fits(near, carry, 0.0)
        && (carry.length() < near.capsule().radius
            || is_clear_of(near, Vec3A::ZERO, 0.0, NearbyCollider::is_fixed_solid))
}

fn is_clear_of(
    near: &mut Surroundings,
    base: Vec3A,
    gap: f32,
    is_in_the_way: impl Fn(&NearbyCollider) -> bool,
) -> bool {
    let Capsule { core, radius, tolerance, .. } = *near.capsule();
    let least = radius + gap - tolerance;
    let Gathered { viewpoint, colliders, pieces } =
        near.gathered_within(near.capsule().bounds_at(base));
    let reach = viewpoint.capsule.cast_shape(least).swept(base, base);
    pieces.iter_mut().filter(|piece| piece.may_touch(&reach)).all(|piece| {
        !is_in_the_way(&colliders[piece.owner])
            || piece.separation_within(base, core, least).is_none()
    })
}

/// Ignores the movers that already run through the core, and says whether there were any. The way
/// out of such a mover by its nearest side would shoot a crushed character sideways.
pub(crate) fn ignore_impaling_movers(near: &mut Surroundings) -> bool {
    let Capsule { core, tolerance, .. } = *near.capsule();
    let mut has_found_any = false;
    for index in 0..near.gathered().pieces.len() {
        let Gathered { colliders, pieces, .. } = near.gathered();
        let owner = pieces[index].owner;
        if colliders[owner].kind == ColliderKind::Mover
            && pieces[index].separation_within(colliders[owner].start, core, tolerance).is_some()
        {
            near.ignore(owner);
            has_found_any = true;
        }
    }
    has_found_any
}
