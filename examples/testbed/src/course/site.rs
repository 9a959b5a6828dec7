//! The tools that a station is built with. Lengths are metres from the middle of its plot.

use sealegs::Surface;
use sealegs::perch::PerchSpot;
use sealegs::rapier3d::prelude::*;

use super::{Course, PLOT};

/// What a collider is, for drawing it.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Floor,
    Block,
    Mover,
    Loose,
    /// The collider has a surface rule.
    Special,
    Water,
}

impl Paint {
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Floor => [168, 184, 160],
            Self::Block => [150, 156, 172],
            Self::Mover => [240, 168, 64],
            Self::Loose => [176, 120, 78],
            Self::Special => [72, 188, 164],
            Self::Water => [120, 182, 236],
        }
    }
}

/// A box between two corners.
pub fn cuboid(low: [f32; 3], high: [f32; 3]) -> ColliderBuilder {
    let (low, high) = (Vector::from(low), Vector::from(high));
    let half = 0.5 * (high - low);
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(low + half)
}

/// A square deck whose top is at its body's origin.
pub fn deck(half: f32) -> ColliderBuilder {
    cuboid([-half, -0.2, -half], [half, 0.0, half])
}

/// A slope from `[x, y]`, rising along +X.
pub fn slope([x, y]: [f32; 2], degrees: f32, length: f32) -> ColliderBuilder {
    let board = cuboid([0.0, -0.2, -1.5], [length, 0.0, 1.5]);
    let pose = Pose::new(Vector::new(x, y, 0.0), Vector::Z * degrees.to_radians()) * board.position;
    board.position(pose)
}

pub struct Site<'a> {
    pub(super) course: &'a mut Course,
    pub(super) origin: Vector,
    pub(super) unit: f32,
}

impl Site<'_> {
    fn add(
        &mut self,
        mut collider: ColliderBuilder,
        body: Option<RigidBodyHandle>,
        paint: Paint,
    ) -> ColliderHandle {
        let offset = if body.is_some() { Vector::ZERO } else { self.origin };
        collider.position.translation = (collider.position.translation + offset) * self.unit;
        if let Some(scaled) = collider.shape.scale_dyn(Vector::splat(self.unit), 16) {
            collider.shape = SharedShape(scaled.into());
        }
        let handle = self.course.world.insert_collider(collider, body);
        self.course.paints.push((handle, paint));
        handle
    }

    fn add_body(&mut self, body: RigidBodyBuilder, pose: Pose) -> RigidBodyHandle {
        let handle = self.course.world.insert_body(body.pose(placed(pose, self.origin, self.unit)));
        if let Some(station) = self.course.stations.last_mut() {
            station.body.get_or_insert(handle);
        }
        handle
    }

    pub fn floor(&mut self) -> &mut Self {
        self.add(
            cuboid([-0.5 * PLOT, -0.5, -0.5 * PLOT], [0.5 * PLOT, 0.0, 0.5 * PLOT]),
            None,
            Paint::Floor,
        );
        self
    }

    /// A floor around a pool 8 m square and 3 m deep, with steps out at +X.
    pub fn pool(&mut self) -> &mut Self {
        let edge = 0.5 * PLOT;
        for [x0, z0, x1, z1] in [
            [-edge, -edge, -4.0, edge],
            [4.0, -edge, edge, edge],
            [-4.0, -edge, 4.0, -4.0],
            [-4.0, 4.0, 4.0, edge],
        ] {
            self.add(cuboid([x0, -3.5, z0], [x1, 0.0, z1]), None, Paint::Floor);
        }
        self.add(cuboid([-4.0, -3.5, -4.0], [4.0, -3.0, 4.0]), None, Paint::Block);
        for step in 1..=6 {
            let depth = 0.25 * step as f32;
            self.add(
                cuboid([4.0 - 1.2 * depth, -depth - 0.25, 2.0], [4.0, -depth, 4.0]),
                None,
                Paint::Block,
            );
        }
        let water =
            self.add(cuboid([-4.0, -3.0, -4.0], [4.0, -0.3, 4.0]).sensor(true), None, Paint::Water);
        self.course.pools.push(self.course.world.colliders[water].compute_aabb());
        self
    }

    pub fn block(&mut self, collider: ColliderBuilder) -> &mut Self {
        self.add(collider, None, Paint::Block);
        self
    }

    /// A fixed collider with a surface rule.
    pub fn special(&mut self, collider: ColliderBuilder, surface: Surface) -> &mut Self {
        let handle = self.add(collider, None, Paint::Special);
        self.course.surfaces.insert(handle, surface);
        self
    }

    /// A kinematic body that follows `path`.
    pub fn mover(
        &mut self,
        parts: impl IntoIterator<Item = ColliderBuilder>,
        path: fn(f32) -> Pose,
    ) -> RigidBodyHandle {
        let body = self.add_body(RigidBodyBuilder::kinematic_position_based(), path(0.0));
        for part in parts {
            self.add(part, Some(body), Paint::Mover);
        }
        let (origin, unit) = (self.origin, self.unit);
        self.course.movers.push((body, Box::new(move |time| placed(path(time), origin, unit))));
        body
    }

    /// Adds a part with a surface rule to a body.
    pub fn special_on(
        &mut self,
        body: RigidBodyHandle,
        part: ColliderBuilder,
        surface: Surface,
    ) -> ColliderHandle {
        let handle = self.add(part, Some(body), Paint::Special);
        self.course.surfaces.insert(handle, surface);
        handle
    }

    pub fn grower(&mut self, half: Vector, path: fn(f32) -> Pose) {
        let body = self.mover([], path);
        let part = self.special_on(
            body,
            ColliderBuilder::cuboid(half.x, half.y, half.z),
            Surface::default(),
        );
        self.course.growers.push((part, half));
    }

    pub fn loose(&mut self, collider: ColliderBuilder, position: [f32; 3]) -> RigidBodyHandle {
        let body =
            self.add_body(RigidBodyBuilder::dynamic(), Pose::from_translation(position.into()));
        self.add(collider, Some(body), Paint::Loose);
        body
    }

    pub fn hinge(&mut self, body: RigidBodyHandle) {
        let world = &mut self.course.world;
        let pivot =
            world.insert_body(RigidBodyBuilder::fixed().pose(*world.bodies[body].position()));
        world.insert_impulse_joint(pivot, body, RevoluteJointBuilder::new(Vector::Z));
    }

    /// Floats a body at the height that it has now.
    pub fn float(&mut self, raft: RigidBodyHandle) {
        let body = &mut self.course.world.bodies[raft];
        body.set_gravity_scale(0.0, true);
        body.set_linear_damping(4.0);
        body.set_angular_damping(4.0);
        self.course.rafts.push((raft, body.translation().y));
    }

    pub fn planet(&mut self, center: [f32; 3], radius: f32) {
        let ball = self.add(
            ColliderBuilder::ball(radius).translation(center.into()),
            None,
            Paint::Special,
        );
        self.course.planet = Some(self.course.world.colliders[ball].translation());
    }

    /// Adds a seat, whose pose in the body's frame is that of the feet.
    pub fn seat(&mut self, body: RigidBodyHandle, feet: Pose) {
        self.course.seats.push((body, feet));
    }

    /// Makes a body the reference of any character that is over it.
    pub fn cabin(&mut self, body: RigidBodyHandle) {
        self.course.cabins.push(body);
    }

    pub fn perch(&mut self, body: RigidBodyHandle, slots: [[f32; 3]; 3]) {
        let slots = slots.map(|slot| Pose::from_translation(slot.into()));
        self.course.perches.extend(PerchSpot::on_body(body, slots));
    }
}

fn placed(pose: Pose, origin: Vector, unit: f32) -> Pose {
    Pose::from_parts((pose.translation + origin) * unit, pose.rotation)
}
