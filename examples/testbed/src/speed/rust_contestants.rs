//! sealegs, and Rapier's own controller.

use sealegs::rapier3d::control::{
    CharacterAutostep, CharacterLength, KinematicCharacterController,
};
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput};

use super::race::{Contestant, Entry};
use super::scenes::{DT, GRAVITY, HALF_HEIGHT, RADIUS, Scene};

pub const SEALEGS: Entry = ("sealegs", |scene| Box::new(Sealegs::new(scene)));
pub const RAPIER: Entry = ("Rapier", |scene| Box::new(Rapier::new(scene)));

pub struct Sealegs {
    pub world: PhysicsWorld,
    pub characters: Vec<CharacterController>,
}

impl Sealegs {
    pub fn new(scene: &Scene) -> Self {
        let spawn = |start: &Vector| {
            CharacterController::new(CharacterConfig::default(), *start).expect("a finite start")
        };
        Self { world: scene.rapier_world(), characters: scene.starts.iter().map(spawn).collect() }
    }

    /// Gives a character the stick that asks for `wish`, which is zero or the running speed.
    pub fn steer(character: &mut CharacterController, wish: Vector) {
        let stick = wish / character.config().max_run_vel;
        character
            .set_movement(MovementInput::default().with_joystick(stick.x, -stick.z).with_run(true));
    }
}

impl Contestant for Sealegs {
    fn step_characters(&mut self, wishes: &[Vector]) {
        for (character, wish) in self.characters.iter_mut().zip(wishes) {
            Self::steer(character, *wish);
            character.step(&mut self.world, DT).expect("a valid step");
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
        Self { world: scene.rapier_world(), controller, characters }
    }
}

impl Contestant for Rapier {
    fn step_characters(&mut self, wishes: &[Vector]) {
        let (queries, capsule) = (self.world.query_pipeline(), Capsule::new_y(HALF_HEIGHT, RADIUS));
        for ((position, falling, is_grounded), wish) in self.characters.iter_mut().zip(wishes) {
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
        }
    }

    fn step_world(&mut self) {
        self.world.step();
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        (self.characters[index].0, self.characters[index].2)
    }
}
