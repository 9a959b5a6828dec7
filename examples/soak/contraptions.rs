//! Generated loose bodies and joints for an idle character to be dropped on.

use fastrand::Rng;
use sealegs::rapier3d::prelude::*;

/// A world with a floor at y = 0, and something dynamic above the origin.
pub struct Contraption {
    pub world: PhysicsWorld,
    pub name: &'static str,
    /// A point over it, on or above its top.
    pub top: Vector,
}

pub fn generate(rng: &mut Rng) -> Contraption {
    let mut shop = Workshop { world: PhysicsWorld::new(), rng };
    shop.world
        .colliders
        .insert(ColliderBuilder::cuboid(500.0, 1.0, 500.0).translation(Vector::NEG_Y));
    let (name, top) = match shop.rng.u8(..8) {
        0 => ("ball", shop.ball()),
        1 => ("barrel", shop.barrel()),
        2 => ("log on an axle", shop.log()),
        3 | 4 => ("see-saw", shop.see_saw()),
        5 => ("stack", shop.stack()),
        6 => ("swing", shop.swing()),
        _ => ("bridge", shop.bridge()),
    };
    Contraption { world: shop.world, name, top }
}

struct Workshop<'a> {
    world: PhysicsWorld,
    rng: &'a mut Rng,
}

impl Workshop<'_> {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    /// Returns a mass that is as likely to be in one decade as in another.
    fn mass(&mut self, least: f32, most: f32) -> f32 {
        least * (most / least).powf(self.rng.f32())
    }

    fn body(&mut self, pose: Pose, collider: ColliderBuilder) -> RigidBodyHandle {
        self.world.insert(RigidBodyBuilder::dynamic().pose(pose), collider).0
    }

    /// Hinges `body` to the world about Z, at `pivot`.
    fn hinge(&mut self, body: RigidBodyHandle, pivot: Vector, limit: Option<f32>) {
        let post = self.world.insert_body(RigidBodyBuilder::fixed().translation(pivot));
        let anchor = self.world.bodies[body].position().inverse_transform_point(pivot);
        let hinge = RevoluteJointBuilder::new(Vector::Z).local_anchor2(anchor);
        let hinge = limit.map_or(hinge, |limit| hinge.limits([-limit, limit]));
        match self.rng.u8(..3) {
            0 => _ = self.world.insert_multibody_joint(post, body, hinge),
            _ => _ = self.world.insert_impulse_joint(post, body, hinge),
        }
    }

    /// Adds a round body, and returns it with a point over its top.
    fn round(
        &mut self,
        shape: ColliderBuilder,
        radius: f32,
        height: f32,
    ) -> (RigidBodyHandle, Vector) {
        let (mass, offset) = (self.mass(10.0, 1000.0), self.between(-0.6, 0.6) * radius);
        let body = self.body(Pose::translation(0.0, height, 0.0), shape.mass(mass));
        (body, Vector::new(offset, height + radius, 0.0))
    }

    fn ball(&mut self) -> Vector {
        let radius = self.between(0.12, 1.2);
        self.round(ColliderBuilder::ball(radius), radius, radius).1
    }

    /// The barrel rolls on a ball at each end, since Rapier's capsules and cylinders gain energy by
    /// themselves as they roll.
    fn barrel(&mut self) -> Vector {
        let radius = self.between(0.12, 1.2);
        let wheel = radius + 0.03;
        let (barrel, top) = self.round(ColliderBuilder::capsule_z(1.5, radius), radius, wheel);
        for end in [-1.5, 1.5] {
            let wheel = ColliderBuilder::ball(wheel).translation(Vector::Z * end).density(0.0);
            self.world.insert_collider(wheel, Some(barrel));
        }
        top
    }

    fn log(&mut self) -> Vector {
        let radius = self.between(0.15, 1.5);
        let (log, top) = self.round(ColliderBuilder::capsule_z(1.5, radius), radius, radius + 0.5);
        self.hinge(log, Vector::Y * (radius + 0.5), None);
        top
    }

    fn see_saw(&mut self) -> Vector {
        let (height, mass) = (self.between(0.2, 0.8), self.mass(4.0, 300.0));
        let plank = self.body(
            Pose::translation(0.0, height, 0.0),
            ColliderBuilder::cuboid(2.0, 0.05, 0.5).mass(mass),
        );
        let limit = self.rng.bool().then(|| self.between(0.1, 0.4));
        self.hinge(plank, Vector::Y * height, limit);
        if self.rng.bool() {
            let (arm, mass) = (self.between(-1.7, -0.7), self.mass(20.0, 100.0));
            self.body(
                Pose::translation(arm, height + 0.3, 0.0),
                ColliderBuilder::cuboid(0.25, 0.25, 0.25).mass(mass),
            );
        }
        Vector::new(self.between(0.3, 1.8), height + 0.05, 0.0)
    }

    fn stack(&mut self) -> Vector {
        let mut top = Vector::ZERO;
        for _ in 0..self.rng.u8(1..4) {
            let (half, mass) = (
                Vector::new(self.between(0.3, 1.0), self.between(0.1, 0.5), 0.5),
                self.mass(20.0, 300.0),
            );
            self.body(
                Pose::from_translation(top + Vector::Y * half.y),
                ColliderBuilder::cuboid(half.x, half.y, half.z).mass(mass),
            );
            top += Vector::new(self.between(-0.5, 0.5) * half.x, 2.0 * half.y, 0.0);
        }
        top
    }

    fn swing(&mut self) -> Vector {
        let (length, mass) = (self.between(2.0, 5.0), self.mass(5.0, 300.0));
        let seat = self.body(
            Pose::translation(0.0, 1.0, 0.0),
            ColliderBuilder::cuboid(1.0, 0.05, 1.0).mass(mass),
        );
        self.hinge(seat, Vector::Y * (1.0 + length), None);
        Vector::new(self.between(-0.9, 0.9), 1.05, 0.0)
    }

    fn bridge(&mut self) -> Vector {
        let (count, mass, sag) = (self.rng.u8(3..12), self.mass(2.0, 40.0), self.between(0.1, 0.4));
        let mut joint = Vector::new(-0.25 * f32::from(count), 3.0, 0.0);
        let mut last = (self.world.insert_body(RigidBodyBuilder::fixed()), joint);
        let (chosen, mut top) = (self.rng.u8(..count), Vector::ZERO);
        for index in 0..=count {
            let turn = Rotation::from_rotation_z(
                sag * (f32::from(2 * index + 1) / f32::from(count) - 1.0),
            );
            let pose = Pose::from_parts(joint + turn * Vector::X * 0.25, turn);
            let (body, anchor) = match index < count {
                true => (
                    self.body(pose, ColliderBuilder::cuboid(0.23, 0.04, 0.6).mass(mass)),
                    Vector::X * -0.25,
                ),
                false => (self.world.insert_body(RigidBodyBuilder::fixed()), joint),
            };
            let hinge =
                RevoluteJointBuilder::new(Vector::Z).local_anchor1(last.1).local_anchor2(anchor);
            self.world.insert_impulse_joint(last.0, body, hinge.contacts_enabled(false));
            (last, joint) = ((body, Vector::X * 0.25), pose * (Vector::X * 0.25));
            top = if index == chosen { pose.translation + Vector::Y * 0.15 } else { top };
        }
        top
    }
}
