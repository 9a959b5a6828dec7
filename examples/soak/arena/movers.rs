//! Kinematic bodies that swing and spin.

use sealegs::rapier3d::prelude::*;

use super::builder::Builder;

/// A kinematic body that swings and spins about a home pose.
pub struct Mover {
    pub body: RigidBodyHandle,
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

impl Builder<'_> {
    pub fn mover(&mut self) -> Mover {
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
