//! Generated closed rooms, full of awkward geometry and movers.

use fastrand::Rng;
use sealegs::rapier3d::prelude::*;

/// From the room's middle to each wall, in metres.
pub const HALF: f32 = 8.0;
const HEIGHT: f32 = 7.0;

/// A kinematic body that swings and spins about a home pose.
pub struct Mover {
    body: RigidBodyHandle,
    home: Pose,
    swing: Vector,
    rate: f32,
    spin: Vector,
}

impl Mover {
    /// Sends the body to where it should be at `time`, one world step from now.
    pub fn drive(&self, world: &mut PhysicsWorld, time: f32) {
        let dt = world.integration_parameters.dt;
        let body = &mut world.bodies[self.body];
        let position = self.home.translation + self.swing * (self.rate * time).sin();
        let rotation = Rotation::from_scaled_axis(self.spin * time) * self.home.rotation;
        // Rapier ignores whichever of these does not suit the body's type.
        if body.body_type() == RigidBodyType::KinematicPositionBased {
            body.set_next_kinematic_position(Pose::from_parts(position, rotation));
        }
        body.set_linvel((position - body.translation()) / dt, true);
        body.set_angvel(self.spin, true);
    }
}

struct Builder<'a> {
    world: PhysicsWorld,
    rng: &'a mut Rng,
    origin: Vector,
    /// Whether sizes and angles are round numbers, which makes exact ties and parallels.
    is_tidy: bool,
}

/// Builds a room around `origin`.
pub fn generate(rng: &mut Rng, origin: Vector) -> (PhysicsWorld, Vec<Mover>) {
    let mut builder =
        Builder { world: PhysicsWorld::new(), is_tidy: rng.u8(..3) == 0, rng, origin };
    builder.shell();
    if builder.rng.bool() {
        builder.terrain();
    }
    for _ in 0..builder.rng.u32(8..30) {
        match builder.rng.u8(..8) {
            0 => builder.stairs(),
            1 => builder.shards(),
            2 => builder.rock(),
            _ => builder.block(),
        }
    }
    let movers = (0..builder.rng.u32(2..6)).map(|_| builder.mover()).collect();
    (builder.world, movers)
}

impl Builder<'_> {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.rng.f32();
        if self.is_tidy { ((value * 10.0).round() / 10.0).max(low) } else { value }
    }

    fn within(&mut self, low: [f32; 3], high: [f32; 3]) -> Vector {
        [0, 1, 2].map(|axis| self.between(low[axis], high[axis])).into()
    }

    fn angle(&mut self) -> f32 {
        if self.is_tidy {
            (self.rng.u8(..8) as f32 * 45.0).to_radians()
        } else {
            self.between(-3.2, 3.2)
        }
    }

    fn place(&mut self, highest: f32) -> Pose {
        let position = self.within([-HALF, 0.0, -HALF], [HALF, highest, HALF]);
        Pose::new(self.origin + position, Vector::Y * self.angle())
    }

    /// Adds a box, as a cuboid or as a mesh.
    fn cuboid(&mut self, pose: Pose, half: Vector) {
        let (points, indices) = Cuboid::new(half).to_trimesh();
        let mesh = ColliderBuilder::trimesh(points, indices).ok().filter(|_| self.rng.bool());
        self.world
            .colliders
            .insert(mesh.unwrap_or(ColliderBuilder::cuboid(half.x, half.y, half.z)).position(pose));
    }

    fn shell(&mut self) {
        let inside = Vector::new(HALF, 0.5 * HEIGHT, HALF);
        for normal in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let thickness = if self.rng.bool() { 0.005 } else { 0.5 };
            let center = self.origin + Vector::Y * inside.y + normal * (inside + thickness);
            self.cuboid(
                Pose::from_translation(center),
                (inside + 1.0) * (1.0 - normal.abs()) + normal.abs() * thickness,
            );
        }
    }

    fn terrain(&mut self) {
        const SIDE: u32 = 21;
        let (roughness, cell) = (self.between(0.1, 1.2), 2.0 * HALF / (SIDE - 1) as f32);
        let point = |index: u32| {
            let height = self.between(-roughness, roughness);
            Vector::new(
                (index % SIDE) as f32 * cell - HALF,
                height,
                (index / SIDE) as f32 * cell - HALF,
            )
        };
        let points: Vec<_> = (0..SIDE * SIDE).map(point).collect();
        let corners = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
        let indices = corners.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]);
        self.mesh(points, indices.collect());
    }

    /// Adds a mesh with the room's origin baked into its vertices, as a level editor would.
    fn mesh(&mut self, points: Vec<Vector>, indices: Vec<[u32; 3]>) {
        let points = points.into_iter().map(|point| point + self.origin).collect();
        if let Ok(mesh) = ColliderBuilder::trimesh(points, indices) {
            self.world.colliders.insert(mesh);
        }
    }

    fn block(&mut self) {
        let tilt = if self.rng.bool() { Vector::Z * self.angle() } else { Vector::ZERO };
        let highest = if self.rng.u8(..4) == 0 { 3.0 } else { 0.5 };
        let (pose, half) = (self.place(highest), self.within([0.005; 3], [2.0, 1.0, 2.0]));
        self.cuboid(pose * Pose::rotation(tilt), half);
    }

    fn stairs(&mut self) {
        let (foot, rise, run) = (self.place(0.0), self.between(0.1, 0.35), self.between(0.15, 0.6));
        for step in 1..self.rng.u8(3..9) {
            let center = Vector::new(run, 0.5 * rise, 0.0) * f32::from(step);
            self.cuboid(
                foot * Pose::from_translation(center),
                Vector::new(0.5 * run, center.y, 1.0),
            );
        }
    }

    /// Loose triangles, some of them slivers and some with no area.
    fn shards(&mut self) {
        let center = self.place(1.5).translation - self.origin;
        let mut points = Vec::new();
        for kind in 0..4 {
            let [a, b, c] = [0; 3].map(|_| center + self.within([-1.5; 3], [1.5; 3]));
            points.extend([a, b, [c, c, b.lerp(c, 0.01), a.lerp(b, 0.5)][kind]]);
        }
        self.mesh(points, (0..4).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect());
    }

    fn rock(&mut self) {
        let points: Vec<_> =
            (0..12).map(|_| self.within([-1.2, -0.6, -1.2], [1.2, 0.6, 1.2])).collect();
        if let Some(hull) = ColliderBuilder::convex_hull(&points) {
            let pose = self.place(0.3);
            self.world.colliders.insert(hull.position(pose));
        }
    }

    fn mover(&mut self) -> Mover {
        let (home, rate) = (self.place(1.5), self.between(0.3, 3.0));
        let (half, swing, spin) = match self.rng.u8(..5) {
            0 => (
                self.within([1.0, 0.05, 1.0], [3.0, 0.3, 3.0]),
                Vector::Y * self.between(1.0, 6.0),
                Vector::ZERO,
            ),
            1 => (
                self.within([0.01, 1.0, 1.0], [0.5, 2.0, 3.0]),
                self.within([-6.0, 0.0, -6.0], [6.0, 0.0, 6.0]),
                Vector::ZERO,
            ),
            2 => (
                self.within([2.0, 0.1, 0.05], [4.0, 1.0, 0.3]),
                Vector::ZERO,
                Vector::Y * self.between(-4.0, 4.0),
            ),
            3 => (
                self.within([1.0, 0.1, 1.0], [3.0, 0.2, 3.0]),
                self.within([-3.0; 3], [3.0; 3]),
                Vector::Y * self.between(-2.0, 2.0),
            ),
            _ => (
                self.within([0.3; 3], [2.0; 3]),
                self.within([-2.0; 3], [2.0; 3]),
                self.within([-1.0; 3], [1.0; 3]),
            ),
        };
        let kind = match self.rng.bool() {
            true => RigidBodyBuilder::kinematic_position_based(),
            false => RigidBodyBuilder::kinematic_velocity_based(),
        };
        let (body, _) =
            self.world.insert(kind.pose(home), ColliderBuilder::cuboid(half.x, half.y, half.z));
        Mover { body, home, swing, rate, spin }
    }
}
