//! Random sizes and places, and the ways to add a solid to a room.

use fastrand::Rng;
use sealegs::SurfaceMap;
use sealegs::rapier3d::prelude::*;

/// From the room's middle to each wall, in metres.
pub const HALF: f32 = 8.0;

pub struct Builder<'a> {
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    /// Places on the floor from which a walk along the pose's +X leads into a feature.
    pub approaches: Vec<Pose>,
    pub rng: &'a mut Rng,
    pub origin: Vector,
    /// Whether sizes and angles are round numbers, which makes exact ties and parallels.
    pub is_tidy: bool,
}

impl Builder<'_> {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.rng.f32();
        if self.is_tidy { ((value * 10.0).round() / 10.0).max(low) } else { value }
    }

    pub fn within(&mut self, low: [f32; 3], high: [f32; 3]) -> Vector {
        [0, 1, 2].map(|axis| self.between(low[axis], high[axis])).into()
    }

    pub fn angle(&mut self) -> f32 {
        if self.is_tidy {
            (self.rng.u8(..8) as f32 * 45.0).to_radians()
        } else {
            self.between(-3.2, 3.2)
        }
    }

    pub fn place(&mut self, highest: f32) -> Pose {
        let position = self.within([-HALF, 0.0, -HALF], [HALF, highest, HALF]);
        Pose::new(self.origin + position, Vector::Y * self.angle())
    }

    /// Adds a box, as a cuboid, a mesh or a hull.
    pub fn cuboid(&mut self, pose: Pose, half: Vector) -> ColliderHandle {
        let (points, indices) = Cuboid::new(half).to_trimesh();
        let other = match self.rng.u8(..5) {
            0 | 1 => ColliderBuilder::trimesh(points, indices).ok(),
            2 => ColliderBuilder::convex_hull(&points),
            _ => None,
        };
        let collider = other.unwrap_or(ColliderBuilder::cuboid(half.x, half.y, half.z));
        self.world.colliders.insert(collider.position(pose))
    }

    /// Adds the box between two corners in the frame `pose`.
    pub fn slab(&mut self, pose: Pose, low: [f32; 3], high: [f32; 3]) -> ColliderHandle {
        let (low, high) = (Vector::from(low), Vector::from(high));
        self.cuboid(pose * Pose::from_translation(0.5 * (low + high)), 0.5 * (high - low))
    }

    /// Adds the convex solid with these corners in the frame `pose`, as a hull or a mesh.
    pub fn solid(&mut self, pose: Pose, corners: &[Vector]) {
        let Some(hull) = ConvexPolyhedron::from_convex_hull(corners) else { return };
        let (points, indices) = hull.to_trimesh();
        let mesh = ColliderBuilder::trimesh(points, indices).ok().filter(|_| self.rng.bool());
        let collider = mesh.unwrap_or(ColliderBuilder::new(SharedShape::new(hull)));
        self.world.colliders.insert(collider.position(pose));
    }

    /// Makes every hull again as a shape that has been scaled to its size, and perhaps
    /// mirrored, as an engine does with a scaled transform.
    pub fn scale_shapes(&mut self) {
        for (_, collider) in self.world.colliders.iter_mut() {
            let factor = |_| [1.0, 1.0, 0.5, 4.0, -1.0, -2.0][self.rng.usize(..6)];
            let scale = Vector::from([0; 3].map(factor));
            let Some(hull) = collider.shape().as_convex_polyhedron() else { continue };
            let points: Vec<_> = hull.points().iter().map(|point| point / scale).collect();
            let shrunk = SharedShape::convex_hull(&points);
            if let Some(scaled) = shrunk.and_then(|shape| shape.scale_dyn(scale, 0)) {
                collider.set_shape(SharedShape(scaled.into()));
            }
        }
    }

    /// Adds a mesh with the room's origin baked into its vertices, as a level editor would.
    pub fn mesh(&mut self, points: Vec<Vector>, indices: Vec<[u32; 3]>) {
        let points = points.into_iter().map(|point| point + self.origin).collect();
        if let Ok(mesh) = ColliderBuilder::trimesh(points, indices) {
            self.world.colliders.insert(mesh);
        }
    }
}
