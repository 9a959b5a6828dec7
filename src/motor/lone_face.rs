//! The test for a move over one face of one box, with nothing else near. Most moves on floors and
//! decks are of that kind, and they need no pieces, no sweep and no search for ground.

use glamx::DPose3;
use parry3d::math::Vector;

use super::sighting::Sighting;
use super::viewpoint::Viewpoint;
use crate::backend::ColliderRef;
use crate::error::is_valid_pose;
use crate::geometry::{Separation, ShapeFrame};

/// Returns how the capsule rests on its `ground`, a box with these `half_extents`, after it has been
/// carried to `carry` and has moved by `displacement` along the face with this `normal`. Returns
/// nothing if the move needs the motor, which may then use the `sighting`. `body_pose` is the end
/// pose of the ground's body, if that can move.
#[inline(always)]
pub(crate) fn rest_on_lone_face<'a>(
    viewpoint: Viewpoint<'a>,
    sighting: &mut Sighting<'a>,
    (ground, half_extents, body_pose): (ColliderRef, Vector, Option<&DPose3>),
    [carry, displacement]: [Vector; 2],
    normal: Vector,
) -> Option<Separation> {
    let viewpoint = Viewpoint { carry, ..viewpoint };
    let (Viewpoint { query, capsule, .. }, to) = (&viewpoint, carry + displacement);
    let reach = capsule.reach_of_move(carry, to);
    let seen =
        sighting.search(query, viewpoint.space_to_search(&reach), viewpoint.margins(&reach))?;
    seen.iter().all(|other| other.handle == ground.handle).then_some(())?;

    let frame = match body_pose {
        Some(pose) => ground.shape_frame_within(ShapeFrame::at(pose, viewpoint.to_world(to))),
        None => {
            let pose = query.world.parent_of(ground).map_or(ground.pose(None), |body| *body.pose());
            is_valid_pose(&pose).then(|| ground.shape_frame(&pose, viewpoint.to_world(to)))?
        }
    };
    let (height, face) = frame.height_over_box_face(half_extents)?;
    let distance = height - ground.contact_skin();
    let is_resting = (distance - capsule.padded_radius).abs() < capsule.tolerance
        && (face - normal).dot(displacement).abs() < capsule.tolerance
        && capsule.is_walkable(face);
    is_resting.then(|| Separation { distance, normal: face, point: to - face * distance })
}
