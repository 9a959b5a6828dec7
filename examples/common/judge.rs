//! An independent check of a character's path, in double precision. It shares no geometry with the
//! controller: every collider is reduced to triangles, and every test is the plain one.

use std::collections::HashMap;
use std::fmt;

use sealegs::Snapshot;
use sealegs::rapier3d::glamx::{DPose3, DVec3, IVec3};
use sealegs::rapier3d::prelude::*;

/// The side of the cells that fixed triangles are filed in, as a share of the level's size.
const CELL_SHARE: f64 = 1.0 / 96.0;

type Facet = [DVec3; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NotFinite,
    Crossed { fixed: bool },
    Overlap { depth: f64 },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite => write!(f, "a value is not finite"),
            Self::Crossed { fixed: true } => write!(f, "crossed a fixed triangle"),
            Self::Crossed { fixed: false } => write!(f, "crossed a mover's triangle"),
            Self::Overlap { depth } => write!(f, "overlaps by {:.2} mm", depth * 1e3),
        }
    }
}

struct Mover {
    collider: ColliderHandle,
    facets: Vec<Facet>,
    /// The collider's pose at the last check.
    pose: DPose3,
    size: f64,
}

pub struct Judge {
    fixed: Vec<Facet>,
    cell: f64,
    cells: HashMap<IVec3, Vec<usize>>,
    movers: Vec<Mover>,
    radius: f64,
    allowed_overlap: f64,
    /// The deepest overlap seen while not crushed.
    pub deepest: f64,
}

impl Judge {
    /// Reads the boxes and meshes of `world`, to judge a capsule of this `radius`.
    pub fn new(world: &PhysicsWorld, radius: f32, allowed_overlap: f64) -> Self {
        let (mut fixed, mut movers) = (Vec::new(), Vec::new());
        for (handle, collider) in world.colliders.iter() {
            let (facets, pose) = (facets_of(collider), pose_of(collider));
            if collider.parent().is_some_and(|body| !world.bodies[body].is_fixed()) {
                let size =
                    facets.iter().flatten().fold(0.0, |size, corner| corner.length().max(size));
                movers.push(Mover { collider: handle, facets, pose, size });
            } else {
                fixed.extend(
                    facets.iter().map(|facet| facet.map(|corner| pose.transform_point(corner))),
                );
            }
        }
        let (low, high) = bounds(fixed.as_flattened());
        let cell = ((high - low).max_element() * CELL_SHARE).max(4.0 * f64::from(radius));
        let mut cells = HashMap::<_, Vec<_>>::new();
        for (index, facet) in fixed.iter().enumerate() {
            cells_of(facet, 0.0, cell).for_each(|key| cells.entry(key).or_default().push(index));
        }
        Self {
            fixed,
            cell,
            cells,
            movers,
            radius: f64::from(radius),
            allowed_overlap,
            deepest: 0.0,
        }
    }

    /// Judges one tick, after which both the character and `world` have stepped.
    pub fn check(
        &mut self,
        world: &PhysicsWorld,
        before: &Snapshot,
        now: &Snapshot,
    ) -> Result<(), Fault> {
        let sum = now.position
            + now.linear_velocity
            + now.stand_point
            + now.stand_normal
            + now.step_offset;
        if !(sum.is_finite() && now.rotation.is_finite()) {
            return Err(Fault::NotFinite);
        }
        let (was, core) = (core_of(before), core_of(now));
        let mut near: Vec<usize> = cells_of(&[was, core].concat(), self.radius, self.cell)
            .filter_map(|key| self.cells.get(&key))
            .flatten()
            .copied()
            .collect();
        near.sort_unstable();
        near.dedup();
        let mut nearest = f64::INFINITY;
        for facet in near.iter().map(|&index| &self.fixed[index]) {
            if crosses(was[0], core[0], facet) {
                return Err(Fault::Crossed { fixed: true });
            }
            nearest = nearest.min(self.distance(core, facet));
        }
        for index in 0..self.movers.len() {
            let pose = pose_of(&world.colliders[self.movers[index].collider]);
            let from = std::mem::replace(&mut self.movers[index].pose, pose)
                .inverse_transform_point(was[0]);
            let (mover, core) =
                (&self.movers[index], core.map(|end| pose.inverse_transform_point(end)));
            if now.is_crushed
                || core[0].length()
                    > mover.size + core[0].distance(from) + core[0].distance(core[1]) + self.radius
            {
                continue;
            }
            if !before.is_crushed && mover.facets.iter().any(|facet| crosses(from, core[0], facet))
            {
                return Err(Fault::Crossed { fixed: false });
            }
            nearest = mover
                .facets
                .iter()
                .fold(nearest, |nearest, facet| nearest.min(self.distance(core, facet)));
        }
        // Even a crushed character must stay out of fixed geometry, so that is always judged.
        let depth = self.radius - nearest;
        self.deepest = self.deepest.max(depth);
        if depth > self.allowed_overlap { Err(Fault::Overlap { depth }) } else { Ok(()) }
    }

    /// The distance from the core to a triangle, or infinity if it is plainly over the radius.
    fn distance(&self, [a, b]: [DVec3; 2], facet: &Facet) -> f64 {
        let (low, high) = bounds(facet);
        if (a.min(b) - high).max(low - a.max(b)).max_element() > self.radius {
            return f64::INFINITY;
        }
        if crosses(a, b, facet) {
            return 0.0;
        }
        let normal = normal_of(facet);
        let over_face = [a, b].into_iter().filter(|&end| is_over(end, normal, facet));
        let to_edges = (0..3).map(|i| between_segments([a, b], [facet[i], facet[(i + 1) % 3]]));
        over_face
            .map(|end| (end - facet[0]).dot(normal).abs())
            .chain(to_edges)
            .fold(f64::INFINITY, f64::min)
    }
}

fn facets_of(collider: &Collider) -> Vec<Facet> {
    let (points, indices) = match collider.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        other => panic!("the judge cannot turn {other:?} into triangles"),
    };
    indices.iter().map(|corners| corners.map(|index| points[index as usize].as_dvec3())).collect()
}

fn pose_of(collider: &Collider) -> DPose3 {
    DPose3::from_parts(
        collider.translation().as_dvec3(),
        collider.rotation().as_dquat().normalize(),
    )
}

fn core_of(character: &Snapshot) -> [DVec3; 2] {
    [-1.0, 1.0].map(|end| {
        character.position.as_dvec3() + (character.up_axis * character.half_height * end).as_dvec3()
    })
}

fn bounds(points: &[DVec3]) -> (DVec3, DVec3) {
    points
        .iter()
        .fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(*point), high.max(*point)))
}

fn cells_of(points: &[DVec3], margin: f64, cell: f64) -> impl Iterator<Item = IVec3> + use<> {
    let (low, high) = bounds(points);
    let [low, high] =
        [low - margin, high + margin].map(|corner| (corner / cell).floor().as_ivec3());
    (low.x..=high.x).flat_map(move |x| {
        (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
    })
}

fn normal_of([a, b, c]: &Facet) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn is_over(point: DVec3, normal: DVec3, facet: &Facet) -> bool {
    normal != DVec3::ZERO
        && (0..3)
            .all(|i| (facet[(i + 1) % 3] - facet[i]).cross(point - facet[i]).dot(normal) >= 0.0)
}

fn crosses(from: DVec3, to: DVec3, facet: &Facet) -> bool {
    let normal = normal_of(facet);
    let [start, end] = [from, to].map(|point| (point - facet[0]).dot(normal));
    start * end < 0.0 && is_over(from.lerp(to, start / (start - end)), normal, facet)
}

/// The least of the four end-to-segment distances and, if it falls inside both, the lines' own.
fn between_segments([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> f64 {
    let to_segment = |point: DVec3, from: DVec3, to: DVec3| {
        let share =
            (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    let ends = to_segment(a, c, d)
        .min(to_segment(b, c, d))
        .min(to_segment(c, a, b))
        .min(to_segment(d, a, b));
    let square = (b - a).cross(d - c);
    let share = (c - a).cross(d - c).dot(square) / square.length_squared();
    if (0.0..=1.0).contains(&share) { ends.min(to_segment(a.lerp(b, share), c, d)) } else { ends }
}
