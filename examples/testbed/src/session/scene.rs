//! One machine's copy of the world: a deck with stairs, a cabin and a ladder, on some course.

use sealegs::net::BodyIds;
use sealegs::rapier3d::prelude::*;
use sealegs::{
    CharacterConfig, CharacterController, Error, Snapshot, StepOrder, Surface, SurfaceMap,
};

pub const DECK_ID: u64 = 7;
/// The boxes of the deck, by their lowest and highest corners. The last one is the ladder.
pub const PARTS: [[[f32; 3]; 2]; 10] = [
    [[-10.0, -0.5, -5.0], [9.0, 0.0, 5.0]],
    [[-10.0, 0.0, -5.2], [9.0, 1.0, -5.0]],
    [[-10.0, 0.0, 5.0], [9.0, 1.0, 5.2]],
    [[-10.2, 0.0, -5.0], [-10.0, 1.6, 5.0]],
    [[9.0, 0.0, -5.0], [9.2, 1.0, 5.0]],
    [[-10.0, 0.0, -5.0], [-5.5, 0.2, 5.0]],
    [[-10.0, 0.2, -5.0], [-5.9, 0.4, 5.0]],
    [[-10.0, 0.4, -5.0], [-6.3, 0.6, 5.0]],
    [[3.0, 0.0, -3.5], [7.5, 2.9, 3.5]],
    [[2.9, 0.0, -2.6], [3.0, 2.9, -1.4]],
];

/// What all the machines agree on.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The deck's pose at each time, unless it is fixed.
    pub course: Option<fn(f64) -> Pose>,
    pub order: StepOrder,
    pub dt: f32,
}

/// The course of a ship that sails at 8 m/s, and turns at 0.15 rad/s.
pub fn turning_ship(time: f64) -> Pose {
    let (radius, angle) = (8.0 / 0.15, (0.15 * time) % std::f64::consts::TAU);
    let place = [radius * angle.sin(), 0.0, radius * angle.cos()].map(|x| x as f32);
    Pose::new(place.into(), Vector::Y * angle as f32)
}

pub fn config() -> CharacterConfig {
    let mut config = CharacterConfig::default();
    (config.climb.ledges, config.climb.ladders, config.platform.follow_teleport) =
        (true, true, true);
    config
}

pub struct Scene {
    pub rules: Rules,
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    pub ids: BodyIds,
    pub deck: RigidBodyHandle,
    /// The tick that the deck has reached on its course.
    pub tick: u64,
}

impl Scene {
    /// Builds the world as it is after `tick`. Each machine first makes its own number of `buoys`,
    /// so that no two have the same handles.
    pub fn new(rules: Rules, tick: u64, buoys: u8) -> Self {
        let (mut world, mut surfaces) = (PhysicsWorld::new(), SurfaceMap::new());
        world.integration_parameters.dt = rules.dt;
        for buoy in 0..buoys {
            let place = Vector::new(f32::from(buoy), -20.0, 0.0);
            world.insert(RigidBodyBuilder::fixed().translation(place), ColliderBuilder::ball(0.4));
        }
        let deck = world.insert_body(match rules.course {
            Some(course) => RigidBodyBuilder::kinematic_position_based()
                .pose(course(tick as f64 * f64::from(rules.dt))),
            None => RigidBodyBuilder::fixed(),
        });
        let [.., ladder] = PARTS.map(|corners| {
            let [low, high] = corners.map(Vector::from);
            let [x, y, z] = (0.5 * (high - low)).to_array();
            let part = ColliderBuilder::cuboid(x, y, z).translation(0.5 * (low + high));
            world.insert_collider(part, Some(deck))
        });
        surfaces.insert(ladder, Surface::default().with_climbable(true));
        let ids = rules.course.map(|_| (DECK_ID, deck)).into_iter().collect();
        Self { rules, world, surfaces, ids, deck, tick }
    }

    /// Makes a character that stands at `x` and `z` on the deck.
    pub fn spawn(&self, x: f32, z: f32) -> Result<CharacterController, Error> {
        let place = self.deck_pose() * Vector::new(x, 0.92, z);
        let mut character = CharacterController::new(config(), place)?;
        character.set_step_order(self.rules.order);
        Ok(character)
    }

    /// Runs one tick, in which `play` steps the characters.
    pub fn run_tick(
        &mut self,
        play: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.tick += 1;
        if let Some(course) = self.rules.course {
            let target = course(self.tick as f64 * f64::from(self.rules.dt));
            self.world.bodies[self.deck].set_next_kinematic_position(target);
        }
        if self.rules.order == StepOrder::AfterWorld {
            self.world.step();
        }
        play(self)?;
        if self.rules.order == StepOrder::BeforeWorld {
            self.world.step();
        }
        Ok(())
    }

    pub fn deck_pose(&self) -> Pose {
        *self.world.bodies[self.deck].position()
    }

    /// Returns the snapshot with its position at the lower sphere's centre, and with that and its
    /// feet in the deck's frame.
    pub fn aboard(&self, character: &CharacterController) -> Snapshot {
        let (mut now, deck) = (character.snapshot(), self.deck_pose());
        now.position = deck.inverse_transform_point(now.position - now.up_axis * now.half_height);
        now.foot_position = deck.inverse_transform_point(now.foot_position);
        now
    }
}
