//! The test for a move over plain ground with nothing else in the way. Most moves on floors, decks
//! and terrain are of that kind, and they need no pieces, no sweep and no search for ground.

use super::capsule::Capsule;
use super::open_ground::{LEAST_CLEARANCE, rest_on};
use super::surface_contact::SurfaceContact;
use super::viewpoint::Viewpoint;
use crate::backend::{ColliderRef, MeshCache, PlainShape, TriMesh, WorldView, search_mesh_around};
use crate::error::is_valid_pose;
use crate::geometry::{Bounds, FloorScan, Glide, Piece, ShapeFrame};
use crate::math::{Bound, DVec3, Pose, Vec3A, reject};
use crate::support::EndFrame;

/// The ground that a move sets out on.
pub(crate) struct LoneGround<'a> {
    pub collider: ColliderRef<'a>,
    pub shape: PlainShape<'a>,
    /// The frame of the ground's body, and the move's target within it, if that body can move.
    pub on_body: Option<(&'a EndFrame, DVec3)>,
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
    let (world, base) = (query.world, viewpoint.to_world(*target));
    let frame = collider.shape_frame_within(match ground.on_body {
        Some((body, target)) => body.seen_from(target),
        None => {
            let pose = fixed_pose(world, collider)?;
            is_valid_pose(&pose).then_some(())?;
            ShapeFrame::world(base).child(&pose)
        }
    });
    let (own, reach) = (Some(collider.handle()), capsule.swept_bounds(carry, *target));
    if let PlainShape::Mesh(mesh) = ground.shape {
        let reach = reach.grown(capsule.up.abs() * capsule.max_lift());
        let searched = viewpoint.find_nothing_but(own, |_| false, &reach)?;
        let rest = rest_on_mesh(*capsule, (collider, mesh), frame, (meshes(), displacement))?;
        let (position, point) = (*target + rest.position, *target + rest.point);
        return Some((Rest { position, point, ..rest }, searched));
    }
    let Face { height, normal, spread } = face_under(viewpoint, ground, frame)?;
    let distance = height - collider.contact_skin();
    let is_resting = (distance - capsule.padded_radius).abs() < capsule.tolerance
        && (normal - ground.normal).dot(displacement).abs() < capsule.tolerance
        && capsule.is_walkable(normal);
    is_resting.then_some(())?;

    let level = Level { base, normal, depth: spread + capsule.padded_radius - capsule.tolerance };
    let has_level = ground.on_body.is_none() && !query.is_top_down();
    let is_beneath = move |other: ColliderRef| has_level && level.covers(world, other);
    let searched = viewpoint.find_nothing_but(own, is_beneath, &reach)?;
    let (position, point) = (*target, *target - normal * distance);
    Some((Rest { position, point, normal, triangle: 0 }, searched))
}

/// Returns the pose of a `collider`'s body if that is fixed, or its own pose if it has no body.
#[inline(always)]
fn fixed_pose(world: &WorldView, collider: ColliderRef) -> Option<Pose> {
    match world.parent_of(collider) {
        None => Some(collider.own_pose()),
        Some(body) => body.is_fixed().then_some(body.pose()),
    }
}

/// A flat face of the ground, as the capsule meets it.
struct Face {
    /// How far the base is over the face.
    height: f32,
    normal: Vec3A,
    /// How far the face has been moved out, if the capsule stands for a box.
    spread: f32,
}

/// Returns the face of the `ground` that the origin of its `frame` is over, unless it is over an edge.
#[inline(always)]
fn face_under(viewpoint: &Viewpoint, ground: &LoneGround, frame: ShapeFrame) -> Option<Face> {
    let (&LoneGround { shape, normal, .. }, capsule) = (ground, &viewpoint.capsule);
    let ((height, normal), spread) = match (shape, viewpoint.widening()) {
        (PlainShape::BareFloor, _) => {
            let lift = viewpoint.to_world(viewpoint.target).as_vec3a().dot(capsule.up);
            ((capsule.padded_radius + lift, capsule.up), 0.0)
        }
        (_, None) => (height_over(&frame, ground, Vec3A::ZERO)?, 0.0),
        // A box stands on a level face with any part of its foot, and on a slope with one corner.
        (PlainShape::Box(_), Some(added)) if !frame.is_rotated() && added.keeps_boxes() => {
            (height_over(&frame, ground, added.reach())?, added.extent(normal))
        }
        // That corner may be round, so it must be clear of the face's ends by its radius.
        (_, Some(added)) => {
            let corner = frame.seen_from(-reject(added.shift_of(normal), normal));
            let (height, normal) = height_over(&corner, ground, Vec3A::splat(-added.inset))?;
            ((height - added.inset - added.extent(normal), normal), added.extent(normal))
        }
    };
    Some(Face { height, normal, spread })
}

/// Returns the height of the origin of `frame` over a face of the `ground`, and that face's normal. The
/// faces of a box or a polygon are moved out by `margins`.
#[inline(always)]
fn height_over(frame: &ShapeFrame, ground: &LoneGround, margins: Vec3A) -> Option<(f32, Vec3A)> {
    match ground.shape {
        PlainShape::Box(half_extents) => frame.height_over_box_face(half_extents, margins),
        PlainShape::Hull(hull) => { *frame }.height_over_hull_face(hull),
        PlainShape::Polygon(corners) => frame.height_over_side(corners, ground.normal, margins.x),
        PlainShape::BareFloor | PlainShape::Mesh(_) => None,
    }
}

/// The plane of fixed, flat ground, which has this `normal` and is `depth` under the `base`.
struct Level {
    base: DVec3,
    normal: Vec3A,
    depth: f32,
}

impl Level {
    /// Says whether `other` is fixed and nowhere above the plane, as are the tiles around the ground.
    #[inline(always)]
    fn covers(&self, world: &WorldView, other: ColliderRef) -> bool {
        let Some(pose) = fixed_pose(world, other) else { return false };
        let frame = other.shape_frame(&pose, self.base);
        let top = match other.plain_shape() {
            Some(PlainShape::Box(half)) => frame.extent(self.normal, |way| way.abs().dot(half)),
            Some(PlainShape::Polygon(corners)) => frame.extent(self.normal, |way| {
                corners.iter().map(|it| it.dot(way.truncate())).fold(f32::MIN, Bound::at_least)
            }),
            _ => return false,
        };
        top + other.contact_skin() < -self.depth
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
    let (triangle, face, lift) = scan.highest_floor()?;
    let position = up * capsule.lift_without_slide(lift)?;
    let floor = &mut Piece::unbounded(frame.known_triangle(&mesh.triangle(triangle), face), skin);
    let SurfaceContact { point, normal, .. } = rest_on(&capsule, floor, position)?;
    meshes.drop_unused();
    Some(Rest { position, point, normal, triangle })
}
