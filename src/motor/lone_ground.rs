//! The test for a move over plain ground with no other collider near. Most moves on floors, decks
//! and terrain are of that kind, and they need no pieces, no sweep and no search for ground.

use super::capsule::Capsule;
use super::open_ground::{LEAST_CLEARANCE, rest_on};
use super::surface_contact::SurfaceContact;
use super::viewpoint::Viewpoint;
use crate::backend::{ColliderRef, MeshCache, PlainShape, TriMesh, WorldView, search_mesh_around};
use crate::error::is_valid_pose;
use crate::geometry::{Bounds, FloorScan, Glide, Piece, ShapeFrame};
use crate::math::{DVec3, Mat3A, Vec3A};

/// The ground that a move sets out on.
pub(crate) struct LoneGround<'a> {
    pub collider: ColliderRef<'a>,
    pub shape: PlainShape<'a>,
    /// The axes of the ground's body and the move's target in its frame, if that body can move.
    pub on_body: Option<(&'a Mat3A, DVec3)>,
    pub normal: Vec3A,
}

/// How the capsule rests on that ground at the end of the move.
pub(crate) struct Rest {
    pub position: Vec3A,
    pub point: Vec3A,
    pub normal: Vec3A,
    /// The index of the triangle that is touched, if the ground is a mesh.
    pub triangle: u32,
}

/// Returns how the capsule rests on its `ground` after it has been carried to `carry`, and has moved
/// by `displacement` along that ground. Also returns the box in the world that it searched.
/// Returns nothing if the move needs the motor.
#[inline(always)]
pub(crate) fn rest_on_lone_ground<'a>(
    viewpoint: &mut Viewpoint,
    meshes: impl FnOnce() -> &'a mut MeshCache,
    ground: &LoneGround,
    [carry, displacement]: [Vec3A; 2],
) -> Option<(Rest, Bounds)> {
    (viewpoint.carry, viewpoint.target) = (carry, carry + displacement);
    let (Viewpoint { query, capsule, target, .. }, collider) = (&*viewpoint, ground.collider);
    let reach = match ground.shape {
        PlainShape::Mesh(_) => {
            capsule.swept_bounds(carry, *target).grown(capsule.up.abs() * capsule.max_lift())
        }
        _ => capsule.swept_bounds(carry, *target),
    };
    let (own, world, level) = (collider.handle, query.world, Level::under(viewpoint, ground));
    let is_known = move |other: ColliderRef| {
        other.handle == own || level.is_some_and(|level| level.covers(world, other))
    };
    let searched = viewpoint.find_nothing_but(is_known, &reach)?;

    let frame = collider.shape_frame_within(match ground.on_body {
        Some((axes, target)) => ShapeFrame::turned(*axes, target),
        None => {
            let pose =
                query.world.parent_of(collider).map_or(collider.own_pose(), |body| body.pose());
            is_valid_pose(&pose).then_some(())?;
            ShapeFrame::world(viewpoint.to_world(*target)).child(&pose)
        }
    });
    let (height, normal) = match ground.shape {
        PlainShape::Box(half_extents) => frame.height_over_box_face(half_extents)?,
        PlainShape::Hull(hull) => { frame }.height_over_hull_face(hull)?,
        PlainShape::Mesh(mesh) => {
            let rest = rest_on_mesh(*capsule, (collider, mesh), frame, (meshes(), displacement))?;
            let (position, point) = (*target + rest.position, *target + rest.point);
            return Some((Rest { position, point, ..rest }, searched));
        }
    };
    let mut distance = height - collider.contact_skin();
    if query.silhouette().is_some() {
        distance -= viewpoint.widening().extent(normal);
    }
    let is_resting = (distance - capsule.padded_radius).abs() < capsule.tolerance
        && (normal - ground.normal).dot(displacement).abs() < capsule.tolerance
        && capsule.is_walkable(normal);
    let position = *target;
    is_resting.then_some(())?;
    Some((Rest { position, point: position - normal * distance, normal, triangle: 0 }, searched))
}

/// The plane of fixed ground in two dimensions, by a point in the world and its normal.
#[derive(Clone, Copy)]
struct Level(DVec3, Vec3A);

impl Level {
    #[inline(always)]
    fn under(viewpoint: &Viewpoint, ground: &LoneGround) -> Option<Self> {
        let (Viewpoint { query, capsule, target, .. }, normal) = (viewpoint, ground.normal);
        query.silhouette().filter(|_| ground.on_body.is_none())?;
        let depth = viewpoint.widening().extent(normal) + capsule.padded_radius - capsule.tolerance;
        Some(Self(viewpoint.to_world(*target - normal * depth), normal))
    }

    /// Says whether `other` is fixed and nowhere above the plane, as are the tiles around the ground.
    #[inline(never)]
    fn covers(self, world: &WorldView, other: ColliderRef) -> bool {
        let (Self(point, normal), body) = (self, world.parent_of(other));
        body.is_none_or(|body| body.is_fixed()) && {
            let Bounds { mins, maxs } = other.bounds(body.map(|body| body.pose()));
            let top = Vec3A::select(normal.cmpgt(Vec3A::ZERO), maxs, mins);
            (point - top.as_dvec3()).as_vec3a().dot(normal) > 0.0
        }
    }
}

/// Does for the triangles near the move what a move over open ground does for pieces. The move's
/// target is the origin of the `frame` and of the result.
#[inline(never)]
fn rest_on_mesh(
    capsule: Capsule,
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: ShapeFrame,
    (meshes, displacement): (&mut MeshCache, Vec3A),
) -> Option<Rest> {
    let (Capsule { up, padded_radius, .. }, skin) = (capsule, collider.contact_skin());
    // With a very low slope limit, not even a level floor is gentle.
    capsule.is_gentle(1.0).then_some(())?;
    let glide = Glide {
        from: -displacement,
        shape: capsule.cast_shape(padded_radius + skin),
        up,
        min_cos: capsule.min_gentle_cos(),
        max_lift: capsule.max_lift(),
        floor_clearance: LEAST_CLEARANCE * padded_radius + skin,
    };
    let mut scan = FloorScan::new(&glide);
    let core = Bounds::around(Vec3A::ZERO).swept(-displacement).swept(capsule.core);
    let core = core.grown(up.abs() * capsule.max_lift());
    search_mesh_around(
        (collider, mesh),
        &frame,
        (&core, padded_radius + skin + capsule.slop),
        (meshes, displacement),
        #[inline(always)]
        |four| scan.add(four),
    );
    let (triangle, lift) = scan.highest_floor()?;
    let position = up * capsule.lift_without_slide(lift)?;
    let floor = &mut Piece::unbounded(frame.triangle(&mesh.triangle(triangle)), skin);
    let SurfaceContact { point, normal, .. } = rest_on(&capsule, floor, position)?;
    meshes.drop_unused();
    Some(Rest { position, point, normal, triangle })
}
