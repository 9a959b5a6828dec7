//! sealegs, and Rapier's own controller.

use sealegs::rapier3d::control::{
    CharacterAutostep, CharacterLength, KinematicCharacterController,
};
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput, SurfaceMap};

use super::race::{Contestant, Entry};
use super::scenes::{DT, GRAVITY, HALF_HEIGHT, RADIUS, Scene};

pub const SEALEGS: Entry = ("sealegs", |scene| Box::new(Sealegs::new(scene)));
pub const RAPIER: Entry = ("Rapier", |scene| Box::new(Rapier::new(scene)));

pub struct Sealegs {
    pub world: PhysicsWorld,
    pub characters: Vec<CharacterController>,
    pub surfaces: Option<SurfaceMap>,
}

impl Sealegs {
    pub fn new(scene: &Scene) -> Self {
        let mut world = scene.rapier_world();
        let spawn = |start: &Vector| {
            let character = CharacterController::new(CharacterConfig::default(), *start);
            let mut character = character.expect("a finite start");
            scene.has_bodies.then(|| character.attach_body(&mut world));
            character
        };
        let (characters, mut surfaces) = (scene.starts.iter().map(spawn).collect(), None);
        for &(part, surface) in &scene.surfaces {
            let (collider, _) =
                world.colliders.iter().nth(part).expect("one collider for each part");
            surfaces.get_or_insert_with(SurfaceMap::new).insert(collider, surface);
        }
        Self { world, characters, surfaces }
    }

    /// Gives a character the stick that asks for `wish`, which is zero or the running speed.
    pub fn steer(character: &mut CharacterController, wish: Vector) {
        let stick = wish / character.config().max_run_vel;
        character
            .set_movement(MovementInput::default().with_joystick(stick.x, -stick.z).with_run(true));
    }
}

impl Contestant for Sealegs {
    fn step_characters(&mut self, first: usize, wishes: &[Vector]) {
        for (character, wish) in self.characters[first..].iter_mut().zip(wishes) {
            Self::steer(character, *wish);
            let stepped = match &self.surfaces {
                None => character.step(&mut self.world, DT),
                Some(surfaces) => character.step_with(&mut self.world, surfaces, DT),
            };
            stepped.expect("a valid step");
        }
    }

    fn step_world(&mut self) {
        self.world.step();
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        let snapshot = self.characters[index].snapshot();
        (snapshot.position, snapshot.is_on_ground)
    }
}

struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    /// Each character's centre, falling speed, and whether it is grounded.
    characters: Vec<(Vector, f32, bool)>,
    /// Each character's kinematic body, if the scene has those.
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    fn new(scene: &Scene) -> Self {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.02),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(0.3),
                ..Default::default()
            }),
            snap_to_ground: Some(CharacterLength::Absolute(0.3)),
            ..Default::default()
        };
        let characters = scene.starts.iter().map(|start| (*start, 0.0, false)).collect();
        let mut world = scene.rapier_world();
        let add_body = |start: &Vector| {
            let body = RigidBodyBuilder::kinematic_position_based().translation(*start);
            world.insert(body, ColliderBuilder::capsule_y(HALF_HEIGHT, RADIUS)).0
        };
        let bodies = scene.starts.iter().filter(|_| scene.has_bodies).map(add_body).collect();
        Self { world, controller, characters, bodies }
    }
}

impl Contestant for Rapier {
    fn step_characters(&mut self, first: usize, wishes: &[Vector]) {
        let capsule = Capsule::new_y(HALF_HEIGHT, RADIUS);
        for (index, wish) in (first..).zip(wishes) {
            let (position, falling, is_grounded) = &mut self.characters[index];
            let exclude_rigid_body = self.bodies.get(index).copied();
            let filter = QueryFilter { exclude_rigid_body, ..QueryFilter::default() };
            let queries = self.world.query_pipeline_with_filter(filter);
            *falling = GRAVITY * DT + if *is_grounded { 0.0 } else { *falling };
            let wanted = (*wish - Vector::Y * *falling) * DT;
            let moved = self.controller.move_shape(
                DT,
                &queries,
                &capsule,
                &Pose::from_translation(*position),
                wanted,
                |_| {},
            );
            *position += moved.translation;
            *is_grounded = moved.grounded;
            if let Some(body) = exclude_rigid_body {
                self.world.bodies[body].set_next_kinematic_translation(*position);
            }
        }
    }

    fn step_world(&mut self) {
        self.world.step();
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        (self.characters[index].0, self.characters[index].2)
    }
}
