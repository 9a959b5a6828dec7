//! Testing what the capsule overlaps where it is.

use super::capsule::Capsule;
use super::nearby_collider::ColliderKind;
use super::surroundings::{Gathered, Surroundings};
use crate::math::Vector;

/// Says whether the capsule has room at `base`, with a `gap` around it in place of its skin.
/// One-way decks are never in its way.
pub(crate) fn fits(near: &mut Surroundings, base: Vector, gap: f32) -> bool {
    let Capsule { core, radius, tolerance, .. } = *near.capsule();
    let least = radius + gap - tolerance;
    let Gathered { viewpoint, colliders, pieces } =
        near.gathered_within(near.capsule().bounds_at(base));
    let reach = viewpoint.capsule.cast_shape(least).swept(base, base);
    pieces.iter_mut().filter(|piece| piece.may_touch(&reach)).all(|piece| {
        !colliders[piece.owner].is_solid() || piece.separation_within(base, core, least).is_none()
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
