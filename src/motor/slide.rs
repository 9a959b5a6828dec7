//! Collide and slide, which Quake calls `PM_SlideMove`.
//!
//! The capsule is swept straight to its target. The first piece that it hits becomes a contact
//! plane, the solver picks a new target in front of all the planes, and the sweep is tried again
//! from the start. A plane separates its whole convex piece from the path. So each piece is hit
//! only once, and the path that is finally taken is known to be clear.

use super::capsule::Capsule;
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES};
use super::context::{Motor, SlideResult};
use super::crush::settle_crush;
use super::free_place::{find_free_place, find_place_beside};
use super::nearby_collider::ColliderKind;
use super::path::{Goal, Path, Start};
use super::resolve::resolve;
use super::surroundings::Surroundings;
use super::sweep::{Hit, SweepRequest, sweep};
use crate::math::{Bound, Vec3A};

/// How deep a surface may enter the bare capsule before it is hit, in tolerances. A capsule that
/// has given up all its skin would otherwise hit the walls that it already rests between.
const BARE_OVERLAP: f32 = 2.0;

/// What the sweeps of a slide have come to.
enum Swept {
    /// The path is clear. A piece may still graze the skin at its end.
    Clear { may_graze: bool },
    /// The capsule starts inside geometry, and is to set out from this place instead.
    Freed(Vec3A),
}

/// Moves the capsule as near to the end of `path` as it can go.
#[inline]
pub(crate) fn slide(motor: &mut Motor, path: Path) -> SlideResult {
    slide_along(motor, path, false)
}

/// Does the same for a capsule that `is_freed` already, or may yet be. One is freed only once, so the slide ends.
fn slide_along(motor: &mut Motor, path: Path, is_freed: bool) -> SlideResult {
    let Motor { near, contacts } = &mut *motor;
    let (slop, tolerance) = (near.capsule().slop, near.capsule().tolerance);
    let (unmoved, mut result) =
        (path.from.position(near.viewpoint.carry), contacts.begin_slide(path.to));
    let is_at_carry = unmoved == near.viewpoint.carry;
    let (max_deviation, search) = (path.to.distance(unmoved), near.begin_search());
    let goal = Goal { path, unmoved, is_at_carry, max_deviation, search };
    // The first pass ignores seams and grazes, so that they take no speed from the move. The second
    // pass then leaves them by the shortest way.
    let may_graze = match sweep_until_clear(motor, &mut result, &goal, slop, is_freed) {
        Swept::Clear { may_graze } => may_graze,
        Swept::Freed(place) => {
            return slide_along(motor, Path { from: Start::At(place), ..path }, true);
        }
    };
    if may_graze && result.crush.is_none() {
        let in_place = Path { from: Start::At(result.position), to: result.position, ..path };
        sweep_until_clear(motor, &mut result, &Goal { path: in_place, ..goal }, tolerance, false);
    }
    if !motor.contacts.planes(&result).is_empty() {
        let position = result.position;
        motor.contacts.retain_touching(&mut result, position, slop);
    }
    result
}

/// Adds contact planes until no piece on the path enters the skin by more than `depth`.
fn sweep_until_clear(
    motor: &mut Motor,
    result: &mut SlideResult,
    goal: &Goal,
    depth: f32,
    is_freed: bool,
) -> Swept {
    let (Motor { near, contacts }, from) = (motor, goal.path.from);
    loop {
        let capsule = near.capsule();
        let radius = (capsule.padded_radius - result.skin_given_up - depth)
            .at_least(capsule.radius - BARE_OVERLAP * capsule.tolerance);
        let request = SweepRequest {
            from,
            to: result.position,
            shape: capsule.cast_shape(radius),
            search: goal.search,
            planes: contacts.planes(result),
            is_crushed: result.crush.is_some(),
        };
        let bounds = capsule.swept_bounds(from.position(near.viewpoint.carry), result.position);
        let swept = sweep(near.gathered_within(bounds), &request);
        let Some(hit) = swept.first_hit else { return Swept::Clear { may_graze: swept.may_graze } };
        if request.planes.len() == MAX_CONTACT_PLANES {
            result.position = from.position(Vec3A::ZERO).lerp(result.position, swept.safe_fraction);
            contacts.has_overflowed = true;
            return Swept::Clear { may_graze: false };
        }
        near.gathered().pieces[hit.piece].spent_by = goal.search;
        if request.planes.is_empty()
            && !is_freed
            && let Some(place) = way_out(near, from, &hit)
        {
            return Swept::Freed(place);
        }
        contacts.add(result, hit.plane);
        place_among_planes(near, contacts.planes(result), goal, result);
    }
}

/// Returns the nearest free place, if the first `hit` shows that the capsule has been put inside
/// geometry. A mover that only overlaps the capsule has pushed or crushed it there, and a one-way deck has
/// let it in.
fn way_out(near: &mut Surroundings, from: Start, hit: &Hit) -> Option<Vec3A> {
    let Capsule { radius, padded_radius, slop, tolerance, .. } = *near.capsule();
    let (collider, is_buried) = (near.collider(hit.plane.collider), hit.distance < tolerance);
    // Only a tick can start on the wrong side of something. Its ground may have been raised.
    let may_cross = matches!(from, Start::TickStart)
        && !near.query().was_crushed
        && (is_buried || near.viewpoint.ground == Some(collider.handle));
    let is_embedded = match collider.kind {
        _ if !collider.is_solid() => false,
        ColliderKind::Fixed => hit.distance < radius - slop,
        kind => kind == ColliderKind::Mover && is_buried,
    };
    // A long carry may end beyond the wall that the capsule starts in.
    let is_carried_past = collider.kind == ColliderKind::Fixed
        && near.viewpoint.carry.distance(collider.start) > hit.distance.at_least(slop);
    let base = from.position(if is_carried_past { collider.start } else { near.viewpoint.carry });
    // A capsule that has grown where it is carried to may reach through a wall here. Its base does not.
    if may_cross && is_buried && is_carried_past && near.viewpoint.carry.length() > radius {
        return find_place_beside(near, base, base);
    }
    is_embedded.then(|| find_free_place(near, base, padded_radius - hit.distance, may_cross))?
}

/// Sets the slide's position from its contact planes.
fn place_among_planes(
    near: &Surroundings,
    planes: &[ContactPlane],
    goal: &Goal,
    result: &mut SlideResult,
) {
    let (capsule, skin) = (near.capsule(), near.capsule().skin);
    if let Some((position, relaxation)) = resolve(capsule, planes, goal) {
        (result.position, result.crush) = (position, None);
        result.skin_given_up = relaxation.skin_fraction() * skin;
        result.is_squeezed |= relaxation.gives_way();
    } else {
        (result.position, result.crush) =
            settle_crush(capsule, planes, goal, |index| near.collider(index).handle);
        (result.skin_given_up, result.is_squeezed) = (skin, true);
    }
}
