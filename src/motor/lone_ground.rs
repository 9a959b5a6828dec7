//! The test for a move over plain ground with no other collider near. Most moves on floors, decks
//! and terrain are of that kind, and they need no pieces, no sweep and no search for ground.

use parry3d::math::Vector;
use parry3d::shape::TriMesh;

use super::capsule::Capsule;
use super::open_ground::LEAST_CLEARANCE;
use super::sighting::Sighting;
use super::viewpoint::Viewpoint;
use crate::backend::{ColliderRef, MeshCache, PlainShape, Wanted, search_mesh};
use crate::error::is_valid_pose;
use crate::geometry::{Bounds, FloorScan, Glide, Piece, ShapeFrame};
use crate::part::Part;
use crate::support::EndFrame;

/// The ground that a move sets out on.
pub(crate) struct LoneGround<'a> {
    pub collider: ColliderRef<'a>,
    pub shape: PlainShape<'a>,
    /// The end pose of the ground's body, if that can move.
    pub body_frame: Option<&'a EndFrame>,
    pub normal: Vector,
}

/// How the capsule rests on that ground at the end of the move.
pub(crate) struct Rest {
    pub position: Vector,
    pub point: Vector,
    pub normal: Vector,
    pub part: Option<Part>,
}

/// Returns how the capsule rests on its `ground` after it has been carried to `carry`, and has moved
/// by `displacement` along that ground. Returns nothing if the move needs the motor, which may then
/// use the `sighting`.
#[inline(always)]
pub(crate) fn rest_on_lone_ground<'a>(
    viewpoint: Viewpoint<'a>,
    (sighting, meshes): (&mut Sighting<'a>, &mut MeshCache),
    ground: &LoneGround,
    [carry, displacement]: [Vector; 2],
) -> Option<Rest> {
    let viewpoint = Viewpoint { carry, target: carry + displacement, ..viewpoint };
    let (Viewpoint { query, capsule, target, .. }, collider) = (&viewpoint, ground.collider);
    let reach = viewpoint.reach_of_move();
    let seen =
        sighting.search(query, viewpoint.space_to_search(&reach), viewpoint.margins(&reach))?;
    seen.iter().all(|other| other.handle == collider.handle).then_some(())?;

    let end = viewpoint.to_world(*target);
    let frame = match ground.body_frame {
        Some(body) => collider.shape_frame_within(ShapeFrame::at(&body.pose, body.axes, end)),
        None => {
            let pose =
                query.world.parent_of(collider).map_or(collider.pose(None), |body| *body.pose());
            is_valid_pose(&pose).then(|| collider.shape_frame(&pose, end))?
        }
    };
    let (height, normal) = match ground.shape {
        PlainShape::Box(half_extents) => frame.height_over_box_face(half_extents)?,
        PlainShape::Hull(hull) => { frame }.height_over_hull_face(hull)?,
        PlainShape::Mesh(mesh) => {
            let reach = reach.translated(-*target);
            let rest =
                rest_on_mesh(*capsule, (collider, mesh), frame, reach, (meshes, displacement))?;
            return Some(Rest {
                position: target + rest.position,
                point: target + rest.point,
                ..rest
            });
        }
    };
    let distance = height - collider.contact_skin();
    let is_resting = (distance - capsule.padded_radius).abs() < capsule.tolerance
        && (normal - ground.normal).dot(displacement).abs() < capsule.tolerance
        && capsule.is_walkable(normal);
    let point = target - normal * distance;
    is_resting.then_some(Rest { position: *target, point, normal, part: None })
}

/// Does for the triangles within `reach` what a move over open ground does for pieces. The move's
/// target is the origin of the `frame` and of the result.
#[inline(never)]
fn rest_on_mesh(
    capsule: Capsule,
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: ShapeFrame,
    reach: Bounds,
    (meshes, displacement): (&mut MeshCache, Vector),
) -> Option<Rest> {
    let (Capsule { up, core, padded_radius, tolerance, .. }, skin) =
        (capsule, collider.contact_skin());
    let glide = Glide {
        from: -displacement,
        shape: capsule.cast_shape(padded_radius + skin),
        up,
        max_lift: capsule.max_lift(),
        min_floor_cos: capsule.min_gentle_cos(),
        floor_clearance: LEAST_CLEARANCE * padded_radius + skin,
    };
    let (mut scan, wanted) =
        (FloorScan::new(&glide), Wanted { bounds: reach.loosened(skin), known: None });
    search_mesh(
        (collider, mesh),
        &frame,
        &wanted,
        (Some(meshes), displacement),
        #[inline(always)]
        |four| scan.add(four),
    );
    let (floor, lift) = scan.highest_floor()?;
    let position = up * capsule.lift_without_slide(lift)?;
    let mut piece = Piece::unbounded(frame.triangle(&mesh.triangle(floor.0)), skin);
    let contact = piece.separation(position, core);
    ((contact.distance - padded_radius).abs() < tolerance
        && capsule.is_gentle(contact.normal.dot(up)))
    .then_some(())?;
    meshes.drop_unused();
    let normal = capsule.floor_normal(&piece, &contact);
    Some(Rest { position, point: contact.point, normal, part: Some(Part::Triangle(floor.0)) })
}
