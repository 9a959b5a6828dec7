//! The fast path for a move over one face of one box, with nothing else near. Most moves on floors
//! and decks are of that kind, and they need no pieces, no sweep and no search for ground.

use parry3d::math::Vector;

use super::context::{Motor, SlideResult};
use super::surface_contact::SurfaceContact;
use crate::backend::all_colliders_near;
use crate::geometry::PartIndex;

/// Moves from `carry` by `displacement`, along the ground with this `normal`. Returns nothing if
/// the fast path does not apply, and the move must then gather afresh.
#[inline]
pub(crate) fn move_on_flat_ground(
    motor: &mut Motor,
    carry: Vector,
    displacement: Vector,
    normal: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let viewpoint = &motor.near.viewpoint;
    let (query, capsule, to) = (viewpoint.query, &viewpoint.capsule, carry + displacement);
    let handle = viewpoint.ground.filter(|_| query.surfaces.is_none())?;
    let ground = query.world.collider(handle)?;
    let half_extents = ground.box_half_extents()?;

    let (low, high) = (to.min(carry).min(Vector::ZERO), to.max(carry).max(Vector::ZERO));
    let searched = viewpoint.bounds_in_world(&capsule.swept_bounds(low, high));
    let is_alone = all_colliders_near(
        query.world,
        &searched,
        viewpoint.margins(carry, displacement),
        |other| other.handle == handle || !query.admits(other),
    );
    let collider = is_alone.then(|| motor.near.set_only_collider(ground, carry, searched))??;

    let (capsule, body_pose) = (motor.near.capsule(), &motor.near.collider(collider).motion.end);
    let frame = ground.shape_frame(body_pose, motor.near.to_world(to));
    let (distance, face) = frame.height_over_box_face(half_extents)?;
    let distance = distance - ground.contact_skin();
    let is_resting = (distance - capsule.padded_radius).abs() < capsule.tolerance
        && (face - normal).dot(displacement).abs() < capsule.tolerance
        && capsule.is_walkable(face);
    if !is_resting {
        return None;
    }
    let point = to - face * distance;
    let contact =
        SurfaceContact { position: to, collider, part: PartIndex::WHOLE, point, normal: face };
    Some((motor.contacts.begin_slide(to), contact))
}
