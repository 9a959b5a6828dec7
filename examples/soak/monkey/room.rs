//! The monkey's closed room, with its movers and its other characters.

use anyhow::Result;
use fastrand::Rng;
use sealegs::net::BodyIds;
use sealegs::rapier3d::prelude::*;
use sealegs::{
    CharacterConfig, CharacterController, MovementInput, StepOrder, Surface, SurfaceMap,
};

use crate::cast::random_pace;
use crate::own_moves::random_vector;

/// Half the size of the room, whose middle is the origin. Its walls are bare triangles.
pub const HALF_SIZE: Vector = Vector::new(8.0, 4.0, 8.0);
/// The number of movers. They have the ids from 0, and the other characters have the next ones.
pub const MOVERS: u64 = 3;
pub const OTHERS: u64 = 2;

pub struct Room {
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    pub ids: BodyIds,
    pub hero: CharacterController,
    /// Where the room's middle is, after the shifts of the origin.
    pub origin: Vector,
    others: Vec<CharacterController>,
    order: StepOrder,
    time: f32,
    rng: Rng,
}

/// Returns the pose of a shuttle, a turntable or a rolling lift. None comes within a seat's reach of
/// a wall.
fn mover_pose(id: u64, time: f32) -> Pose {
    let (sin, up) = (time.sin(), Vector::Y);
    match id {
        0 => Pose::from_translation(Vector::new(3.0 * sin, -3.0, 3.5)),
        1 => Pose::new(Vector::new(-3.0, -2.8, -3.0), up * time),
        _ => Pose::new(Vector::new(3.0, sin - 1.5, -3.0), Vector::X * 0.3 * sin + up * 0.2 * time),
    }
}

impl Room {
    /// Builds the room of this `seed`. Two of one seed are equal.
    pub fn new(seed: u64, has_crates: bool) -> Result<Self> {
        let (mut rng, mut world, mut surfaces) =
            (Rng::with_seed(seed), PhysicsWorld::new(), SurfaceMap::new());
        let (dt, order) = random_pace(&mut rng);
        world.integration_parameters.dt = dt;
        let (points, triangles) = Cuboid::new(HALF_SIZE).to_trimesh();
        world.colliders.insert(ColliderBuilder::trimesh(points, triangles)?);
        let tower =
            ColliderBuilder::cuboid(1.0, 1.5, 1.0).translation(Vector::new(-7.0, -2.5, 0.0));
        surfaces.insert(world.colliders.insert(tower), Surface::default().with_climbable(true));
        let mut ids = BodyIds::default();
        for id in 0..MOVERS {
            let body = RigidBodyBuilder::kinematic_position_based().pose(mover_pose(id, 0.0));
            ids.insert(id, world.insert(body, ColliderBuilder::cuboid(1.5, 0.2, 1.2)).0);
        }
        for mass in [4.0, 60.0, 300.0].into_iter().filter(|_| has_crates) {
            let body = RigidBodyBuilder::dynamic().translation(random_vector(&mut rng, 3.0));
            world.insert(body.ccd_enabled(true), ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(mass));
        }
        let spawn = |x: f32| -> Result<_> {
            let mut one = CharacterController::new(CharacterConfig::default(), [x, -3.0, 0.0])?;
            one.set_step_order(order);
            Ok(one)
        };
        let (hero, mut others) = (spawn(0.0)?, vec![spawn(-2.0)?, spawn(2.0)?]);
        for (id, other) in (MOVERS..).zip(&mut others) {
            ids.insert(id, other.attach_body(&mut world));
        }
        world.step();
        Ok(Self { world, surfaces, ids, hero, origin: Vector::ZERO, others, order, time: 0.0, rng })
    }

    /// Plays one tick, and makes the `calls` just before the characters step.
    pub fn tick(&mut self, calls: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let dt = self.world.integration_parameters.dt;
        self.time += dt;
        for (id, body) in (0..MOVERS).filter_map(|id| Some((id, self.ids.body(id)?))) {
            let pose = mover_pose(id, self.time).append_translation(self.origin);
            self.world.bodies[body].set_next_kinematic_position(pose);
        }
        if self.order == StepOrder::AfterWorld {
            self.world.step();
        }
        calls(self)?;
        self.hero.step_with(&mut self.world, &self.surfaces, dt)?;
        for other in &mut self.others {
            if self.rng.u8(..40) == 0 {
                let home = (self.origin - other.position()).with_y(0.0) * 0.5;
                let wish = home + random_vector(&mut self.rng, 2.0);
                other.set_movement(MovementInput::default().with_velocity(wish));
            }
            other.step_with(&mut self.world, &self.surfaces, dt)?;
        }
        if self.order == StepOrder::BeforeWorld {
            self.world.step();
        }
        Ok(())
    }

    /// Moves everything by `shift`, as the manual's floating origin does.
    pub fn shift(&mut self, shift: Vector) -> Result<()> {
        for (_, body) in self.world.bodies.iter_mut() {
            let target = body.next_position().append_translation(shift);
            body.set_translation(body.translation() + shift, false);
            body.set_next_kinematic_position(target);
        }
        for (_, one) in self.world.colliders.iter_mut() {
            match one.parent() {
                None => one.set_translation(one.translation() + shift),
                Some(_) => one.set_shape(one.shared_shape().clone()),
            }
        }
        self.origin += shift;
        Ok(self
            .others
            .iter_mut()
            .chain([&mut self.hero])
            .try_for_each(|it| it.shift_origin(shift))?)
    }

    /// Says whether every character's centre is in the room.
    pub fn holds_all(&self) -> bool {
        let mut all = self.others.iter().chain([&self.hero]);
        all.all(|one| (one.position() - self.origin).abs().cmplt(HALF_SIZE).all())
    }
}
