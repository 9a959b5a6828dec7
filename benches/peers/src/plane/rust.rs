//! sealegs with each of its bodies, and the controller of `rapier2d`.

use sealegs::dim2::{CharacterConfig, CharacterController, MovementInput};
use sealegs::rapier2d::control::{
    CharacterAutostep, CharacterLength, KinematicCharacterController,
};
use sealegs::rapier2d::prelude::*;
use sealegs::rapier3d::prelude::Vector as Wish;
use testbed::speed::race::{Contestant, Entry};
use testbed::speed::scenes::{DT, SPEED};

use crate::scenes::Scene;

pub const CAPSULE: Entry<Scene> = ("sealegs", |scene| Sealegs::enter(scene, scene.config()));
pub const BOX: Entry<Scene> = ("sealegs, a box", |scene| {
    let config = scene.config();
    let (radius, half_height) = (config.capsule_radius, config.capsule_half_height);
    Sealegs::enter(scene, config.with_box(2.0 * radius, 2.0 * (radius + half_height)))
});
pub const RAPIER: Entry<Scene> = ("Rapier", Rapier::enter);

struct Sealegs(PhysicsWorld, Vec<CharacterController>);

impl Sealegs {
    fn enter(scene: &Scene, config: CharacterConfig) -> Box<dyn Contestant> {
        let spawn = |&start: &Vector| {
            CharacterController::new(config.clone(), start).expect("a finite start")
        };
        Box::new(Self(scene.rapier_world(), scene.starts.iter().map(spawn).collect()))
    }
}

impl Contestant for Sealegs {
    fn step_characters(&mut self, first: usize, wishes: &[Wish]) {
        for (character, stick) in
            self.1[first..].iter_mut().zip(wishes.iter().map(|wish| wish / SPEED))
        {
            character.set_movement(
                MovementInput::default().with_joystick(stick.x, stick.y).with_run(true),
            );
            character.step(&mut self.0, DT).expect("a valid step");
        }
    }

    fn step_world(&mut self) {
        self.0.step();
    }

    fn character(&mut self, index: usize) -> (Wish, bool) {
        let snapshot = self.1[index].snapshot();
        (snapshot.position.extend(0.0), snapshot.is_on_ground)
    }
}

struct Rapier {
    world: PhysicsWorld,
    capsule: Capsule,
    controller: KinematicCharacterController,
    /// Each character's centre, vertical speed, and whether it is grounded.
    characters: Vec<(Vector, f32, bool)>,
}

impl Rapier {
    fn enter(scene: &Scene) -> Box<dyn Contestant> {
        let (config, step) =
            (scene.config(), (!scene.map.is_top_down).then_some(CharacterLength::Absolute(0.3)));
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.02),
            autostep: step.map(|max_height| CharacterAutostep { max_height, ..Default::default() }),
            snap_to_ground: step,
            ..Default::default()
        };
        let capsule = Capsule::new_y(config.capsule_half_height, config.capsule_radius);
        let characters = scene.starts.iter().map(|&start| (start, 0.0, false)).collect();
        Box::new(Self { world: scene.rapier_world(), capsule, controller, characters })
    }
}

impl Contestant for Rapier {
    fn step_characters(&mut self, first: usize, wishes: &[Wish]) {
        let queries = self.world.query_pipeline();
        for ((position, rising, is_grounded), wish) in
            self.characters[first..].iter_mut().zip(wishes)
        {
            *rising = self.world.gravity.y * DT + if *is_grounded { 0.0 } else { *rising };
            let (pose, wanted) =
                (Pose::from_translation(*position), (wish.truncate() + Vector::Y * *rising) * DT);
            let moved =
                self.controller.move_shape(DT, &queries, &self.capsule, &pose, wanted, |_| {});
            (*position, *is_grounded) = (*position + moved.translation, moved.grounded);
        }
    }

    fn step_world(&mut self) {
        self.world.step();
    }

    fn character(&mut self, index: usize) -> (Wish, bool) {
        (self.characters[index].0.extend(0.0), self.characters[index].2)
    }
}
