//! Decomposing a collider into the convex pieces that lie within a box.

use parry3d::shape::TriMesh;

use super::collider::ColliderRef;
use super::mesh_cache::{MeshCache, for_each_triangle};
use super::pieces::{PieceSink, mesh_vertices};
use super::silhouette::bare_floor;
use crate::geometry::{
    Bounds, BoundsX4, FourTriangles, PartIndex, Primitive, ShapeFrame, TriangleBatch,
};
use crate::math::{COORDINATE_ROUNDING, DVec3, Pose, Vec3A};

/// The space whose pieces are wanted, in the query's frame.
pub(crate) struct Wanted {
    pub bounds: Bounds,
    /// For a mesh, a space whose triangles have been added before, and are now left out.
    pub known: Option<Bounds>,
}

/// Adds each convex piece of `collider` that may lie within the space that is `wanted`. The pieces
/// are thicker than the shape by `skin`. A mesh is searched through the `cache`, which looks ahead
/// along the `heading`.
#[inline]
pub(crate) fn decompose(
    collider: ColliderRef,
    frame: &ShapeFrame,
    wanted: &Wanted,
    skin: f32,
    (cache, heading): (Option<&mut MeshCache>, Vec3A),
    sink: &mut PieceSink,
) {
    let first = sink.pieces.len();
    let bounds = wanted.bounds.loosened(skin);
    match collider.mesh() {
        Some(mesh) => {
            let local = frame.local_bounds(&bounds);
            let known = wanted.known.map(|known| frame.local_bounds(&known.loosened(skin)));
            let (new, old) = (BoundsX4::splat(&local), known.as_ref().map(BoundsX4::splat));
            let pick = |own: &BoundsX4| {
                own.overlap(&new) & !old.as_ref().map_or(0, |old| own.overlap(old))
            };
            search_mesh(
                (collider, mesh),
                frame,
                (&local, pick),
                (cache, heading),
                sink.triangles(),
            );
        }
        None => collider.add_pieces(frame, &bounds, sink),
    }
    if skin > 0.0 {
        sink.pieces[first..].iter_mut().for_each(|piece| piece.thicken(skin));
    }
}

/// Hands to `take` the triangles of a collider's mesh that may be within `reach` of the box `core`.
#[inline(always)]
pub(crate) fn search_mesh_around(
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: &ShapeFrame,
    (core, reach): (&Bounds, f32),
    (cache, heading): (&mut MeshCache, Vec3A),
    take: impl FnMut(&FourTriangles),
) {
    let core = frame.local_bounds(core);
    let local = core.loosened(reach + COORDINATE_ROUNDING * core.maxs.abs().max_element());
    let core = BoundsX4::splat(&core);
    let pick = |own: &BoundsX4| own.are_within(&core, reach);
    search_mesh((collider, mesh), frame, (&local, pick), (Some(cache), heading), take);
}

/// Hands to `take` the triangles whose boxes `pick` chooses, which all overlap `local`.
#[inline(always)]
fn search_mesh(
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: &ShapeFrame,
    (local, pick): (&Bounds, impl Fn(&BoundsX4) -> u32),
    (cache, heading): (Option<&mut MeshCache>, Vec3A),
    take: impl FnMut(&FourTriangles),
) {
    let heading = || frame.local_direction(heading);
    TriangleBatch::run(frame, take, |batch| {
        for_each_triangle(
            cache,
            (collider, mesh),
            (local, pick),
            heading,
            #[inline(always)]
            |index| batch.add(mesh_vertices(mesh, index), PartIndex(index)),
        );
    });
}

/// Says whether any triangle of a collider's mesh may lie within `bounds`.
#[inline(always)]
pub(crate) fn has_triangle_within(
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: &ShapeFrame,
    bounds: &Bounds,
    (cache, heading): (&mut MeshCache, Vec3A),
) -> bool {
    let (local, heading) = (frame.local_bounds(bounds), || frame.local_direction(heading));
    let (wanted, mut has_any) = (BoundsX4::splat(&local), false);
    let pick = |own: &BoundsX4| own.overlap(&wanted);
    for_each_triangle(Some(cache), (collider, mesh), (&local, pick), heading, |_| has_any = true);
    has_any
}

/// Adds the ground that a floor gives a character which is seen from above, if the character is heading
/// for a place over it. The bare floor is `depth` under the plane, and any other is `rise` over that.
#[inline(never)]
pub(crate) fn add_floor(
    (collider, pose): (ColliderRef, Pose),
    (origin, up): (DVec3, Vec3A),
    [depth, rise]: [f32; 2],
    sink: &mut PieceSink,
) {
    let (is_bare, target) = (collider.handle() == bare_floor(), origin.as_vec3a() + sink.target);
    if is_bare || collider.distance_within(Some(pose), target, 0.0).is_some() {
        let height = if is_bare { -depth } else { rise - depth };
        sink.add(
            Primitive::HalfSpace { normal: up, extent: height - origin.as_vec3a().dot(up) },
            0.0,
        );
    }
}
