//! A scripted player that walks, runs, jumps, dashes and climbs round the deck.

use sealegs::rapier3d::prelude::{Pose, Vector};
use sealegs::{CharacterController, MovementInput};

use super::DASH;

/// How the player gets to a waypoint.
#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Walk,
    Dash,
    Hop,
    Ladder,
    Ledge,
}

const ROUTE: [([f32; 2], Gait); 12] = [
    ([0.0, -2.0], Gait::Walk),
    ([4.5, -2.0], Gait::Ladder),
    ([5.0, 1.5], Gait::Walk),
    ([-0.5, 2.5], Gait::Walk),
    ([-8.0, 2.5], Gait::Hop),
    ([-8.0, 0.0], Gait::Walk),
    ([0.5, 0.5], Gait::Dash),
    ([4.5, 0.5], Gait::Ledge),
    ([5.5, -0.5], Gait::Walk),
    ([-1.0, -1.0], Gait::Hop),
    ([-7.5, -3.0], Gait::Walk),
    ([-3.0, -2.0], Gait::Hop),
];

pub struct Player {
    /// The number of waypoints that it has reached, or that it started past.
    pub waypoint: usize,
    random: fastrand::Rng,
}

impl Player {
    /// Makes the player in seat `index`. The second one starts half way round the route.
    pub fn new(index: usize, seed: u64) -> Self {
        Self { waypoint: index * ROUTE.len() / 2, random: fastrand::Rng::with_seed(seed) }
    }

    /// Sets the controls for one tick, and returns the game's own actions. The hand is unsteady, so
    /// no input can be guessed from the one before.
    pub fn steer(&mut self, character: &mut CharacterController, deck: &Pose, dt: f32) -> u32 {
        let ([x, z], gait) = ROUTE[self.waypoint % ROUTE.len()];
        let now = character.snapshot();
        let way = (Vector::new(x, 0.0, z) - deck.inverse_transform_point(now.position)).with_y(0.0);
        self.waypoint += usize::from(way.length() < 0.5 && now.is_on_ground);
        let mut presses = |rate: f32| self.random.f32() < rate * dt;
        let jumps = matches!(gait, Gait::Hop | Gait::Ledge) && way.length() > 1.5 && presses(2.0);
        let dashes = gait == Gait::Dash && way.length() > 3.0 && presses(1.5);
        let input = MovementInput::default()
            .with_joystick(0.2 * self.random.f32() - 0.1, 1.0 - 0.2 * self.random.f32())
            .with_run(gait == Gait::Hop)
            .with_jump(jumps || now.jump_active)
            .with_grab(matches!(gait, Gait::Ladder | Gait::Ledge));
        character.set_forward_direction(deck.rotation * way);
        character.set_movement(input);
        if dashes { DASH } else { 0 }
    }
}
