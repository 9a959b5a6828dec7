//! The colliders around a recorded character, as one mesh.

use sealegs::ReplayedCollider;
use sealegs::rapier3d::parry::bounding_volume::BoundingVolume;
use sealegs::rapier3d::prelude::*;

use super::Surroundings;

/// How far around the character a large shape is drawn, once it is scaled.
const RANGE: f32 = 12.0;
/// The number of facets around a round shape.
const FACETS: u32 = 24;

pub fn of(colliders: &[ReplayedCollider], center: Vector, scale: f32) -> Surroundings {
    let (mut corners, range) =
        (Vec::new(), Aabb::from_half_extents(center, Vector::splat(RANGE / scale)));
    for collider in colliders.iter().filter(|collider| collider.is_solid) {
        add(&*collider.shape, collider.pose, &range, &mut corners);
    }
    let place = (center * scale).rem_euclid(Vector::splat(2.0));
    let corners: Vec<_> = corners
        .into_iter()
        .filter(|all| all.iter().all(|at| at.is_finite()))
        .flatten()
        .map(|at| (at - center) * scale + place)
        .collect();
    let triangles =
        (0..corners.len() as u32 / 3).map(|index| [0, 1, 2].map(|at| 3 * index + at)).collect();
    Surroundings::Solid(TriMesh::new(corners, triangles).ok().map(Box::new), place)
}

/// Adds the triangles of a `shape` at `pose` that may be within `range`.
fn add(shape: &dyn Shape, pose: Pose, range: &Aabb, triangles: &mut Vec<[Vector; 3]>) {
    let local = range.transform_by(&pose.inverse());
    let mut put = |corners: &[Vector; 3]| triangles.push(corners.map(|corner| pose * corner));
    let (points, indices) = match shape.as_typed_shape() {
        TypedShape::TriMesh(it) => {
            return it
                .bvh()
                .intersect_aabb(&local)
                .for_each(|index| put(it.triangle(index).vertices()));
        }
        TypedShape::HeightField(it) => {
            return it.map_elements_in_local_aabb(&local, &mut |_, cell| put(cell.vertices()));
        }
        TypedShape::Triangle(it)
        | TypedShape::RoundTriangle(RoundTriangle { inner_shape: it, .. }) => {
            return put(it.vertices());
        }
        TypedShape::Compound(it) => {
            return it
                .shapes()
                .iter()
                .for_each(|(at, part)| add(&**part, pose * *at, range, triangles));
        }
        TypedShape::Custom(it) if it.as_support_map().is_none() => {
            let Some(all) = it.as_composite_shape() else { return };
            return all.bvh().intersect_aabb(&local).for_each(|index| {
                all.map_part_at(index, &mut |at, part, _| {
                    add(part, at.map_or(pose, |at| pose * *at), range, triangles)
                })
            });
        }
        TypedShape::Polyline(it) => {
            return it.segments().for_each(|segment| add(&segment, pose, range, triangles));
        }
        TypedShape::Voxels(it) => {
            let (cube, within) =
                (Cuboid::new(0.5 * it.voxel_size()), it.voxels_intersecting_local_aabb(&local));
            let seen = within
                .filter(|voxel| !voxel.state.is_empty() && !voxel.state.free_faces().is_empty());
            return seen.for_each(|voxel| {
                add(&cube, pose * Pose::from_translation(voxel.center), range, triangles)
            });
        }
        TypedShape::HalfSpace(it) => {
            let (middle, (across, along)) =
                (local.center().reject_from(it.normal), it.normal.any_orthonormal_pair());
            let corners =
                [across, along, -across, -along].map(|way| middle + way * range.extents().x);
            (corners.into(), vec![[0, 1, 2], [0, 2, 3]])
        }
        TypedShape::Ball(it) => it.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Cuboid(it) => it.to_trimesh(),
        TypedShape::Capsule(it) => it.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Segment(it) => {
            Capsule::new(it.a, it.b, 1e-3 * range.extents().x).to_trimesh(6, 4)
        }
        TypedShape::Cylinder(it) => it.to_trimesh(FACETS),
        TypedShape::Cone(it) => it.to_trimesh(FACETS),
        TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
        // A rounded or a custom shape is drawn as the hull of some of its points.
        _ => {
            let (Some(map), ways) =
                (shape.as_support_map(), Ball::new(1.0).to_trimesh(FACETS, FACETS / 2).0)
            else {
                return;
            };
            let points: Vec<_> = ways.into_iter().map(|way| map.local_support_point(way)).collect();
            ConvexPolyhedron::from_convex_hull(&points)
                .map(|hull| hull.to_trimesh())
                .unwrap_or_default()
        }
    };
    if Aabb::from_points(points.iter().copied()).intersects(&local) {
        indices.iter().for_each(|corners| put(&corners.map(|index| points[index as usize])));
    }
}
