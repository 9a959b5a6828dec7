//! Combining all that the capsule touches into the one surface that resists its fall.

use arrayvec::ArrayVec;

use super::constraints::{Planes, add_axis_lock};
use super::contact_plane::MAX_CONTACT_PLANES;
use super::down_cast::SHEER_COS;
use super::nearby_collider::ColliderKind;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Piece, Plane, Separation, solve_planes};
use crate::math::Vec3A;

/// How far beyond the skin a surface still counts as touched, in slops. A slide that has smoothed
/// over a seam can stop this far from the edge itself, and would otherwise seem to touch nothing.
pub(super) const TOUCH_MARGIN: f32 = 2.0;
/// How far beyond that the top of another character's head counts as touched, in capsule radii. One
/// that slips off two heads in turn never touches both at once, and would hang between them.
const HEAD_MARGIN: f32 = 0.2;
/// The top of a head is where its normal has a greater cosine than this with the up axis, that of 60°.
/// It must reach past the slope limit, where a head turns from a floor into a wall.
const HEAD_COS: f32 = 0.5;
/// The least fraction of a fall that the contacts must resist in order to give a normal. A single
/// surface resists by its cosine, so any less comes from a sheer wall and rounding.
const MIN_RESISTANCE: f32 = SHEER_COS;
/// How far the solver may leave a unit fall behind a plane. A tolerance as large as the least
/// resistance would hide the surfaces that give it.
const FALL_TOLERANCE: f32 = MIN_RESISTANCE * MIN_RESISTANCE;
/// A contact whose cosine with the whole resistance is over this, that of 0.25°, gives it alone.
const LONE_CONTACT_COS: f32 = 0.999_99;

/// Takes the contacts at `base`, where a slide has ended, as one surface. Its normal is the
/// direction in which they resist a fall together, and its point is that of the most level of them.
pub(crate) fn net_contact(near: &mut Surroundings, base: Vec3A) -> Option<SurfaceContact> {
    net_contact_within(near, base, TOUCH_MARGIN * near.capsule().slop, |_, _| true)
}

/// Does the same for the surfaces within `gap` of the skin that pass `is_included`.
/// Another character's head is no floor. It is always included, and holds only with something else.
pub(super) fn net_contact_within(
    near: &mut Surroundings,
    base: Vec3A,
    gap: f32,
    is_included: impl Fn(&Piece, &Separation) -> bool,
) -> Option<SurfaceContact> {
    let Gathered { viewpoint, colliders, pieces } = near.gathered();
    let (capsule, up) = (&viewpoint.capsule, viewpoint.capsule.up);
    let touching = capsule.padded_radius + gap;
    // The margin is wider once the character stands, or it could land and fall in turn.
    let head_margin =
        HEAD_MARGIN * capsule.radius * if viewpoint.ground.is_some() { 1.5 } else { 1.0 };
    let mut contacts = ArrayVec::<(Separation, &Piece), MAX_CONTACT_PLANES>::new();
    let around = capsule.cast_shape(touching).swept(base, base);
    for piece in pieces {
        let is_head = colliders[piece.owner].kind == ColliderKind::Character;
        let reach = touching + if is_head { head_margin } else { 0.0 };
        if (is_head || piece.may_touch(&around))
            && let Some(contact) = piece.separation_within(base, capsule.core, reach)
            && (contact.distance <= touching || contact.normal.dot(up) > HEAD_COS)
            && colliders[piece.owner].bears_weight(&contact, capsule.padded_radius - capsule.slop)
        {
            // An edge that is behind a nearer contact's plane is a seam in that same surface. Its
            // normal is tilted, and would make a steep face seem walkable, so the steeper wins a tie.
            let hides = |near: &Separation, far: &Separation| {
                let is_tie = (near.distance - far.distance).abs() < capsule.tolerance;
                let is_steeper = near.normal.dot(up) <= far.normal.dot(up);
                (if is_tie { is_steeper } else { near.distance < far.distance })
                    && (far.point - near.point).dot(near.normal) < capsule.tolerance
            };
            if !contacts.iter().any(|(other, _)| hides(other, &contact)) {
                contacts.retain(|(other, _)| !hides(&contact, other));
                contacts.try_push((contact, piece)).ok();
            }
        }
    }
    let is_head = |piece: &Piece| colliders[piece.owner].kind == ColliderKind::Character;
    contacts.retain(|(contact, piece)| is_head(piece) || is_included(piece, contact));
    let mut planes = Planes::new();
    add_axis_lock(&mut planes, capsule, Vec3A::ZERO);
    planes.extend(contacts.iter().map(|(contact, _)| Plane::through(Vec3A::ZERO, contact.normal)));
    let resistance = solve_planes(-up, &planes, FALL_TOLERANCE)? + up;
    let normal = (resistance.length() > MIN_RESISTANCE).then(|| resistance.normalize())?;
    let is_on_head_alone = |(contact, piece): &(Separation, &Piece)| {
        is_head(piece)
            && capsule.is_walkable(normal)
            && contact.normal.dot(normal) > LONE_CONTACT_COS
    };
    if contacts.iter().any(is_on_head_alone) {
        return None;
    }
    let levelness = |(contact, _): &(Separation, &Piece)| contact.normal.dot(up);
    let &(Separation { point, .. }, piece) =
        contacts.iter().max_by(|a, b| levelness(a).total_cmp(&levelness(b)))?;
    Some(SurfaceContact { position: base, collider: piece.owner, part: piece.part, point, normal })
}
