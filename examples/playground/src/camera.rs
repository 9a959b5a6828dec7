//! A third-person camera that follows the character's up axis, and keeps the character in sight.
//!
//! The camera is on the end of an arm, which shortens when something is in its way. If that would bring
//! the camera too close, the arm dodges up or down, and as a last resort to one side.

use glamx::{Mat4, Vec2};
use sealegs::rapier3d::prelude::*;

use crate::game::Game;

/// How far the camera stays from what is behind it, in metres.
pub const CLEARANCE: f32 = 0.15;
/// The arm dodges up or down to stay this long, in metres.
const COMFORT: f32 = 3.5;
/// The arm is never shorter than this many of the character's radii.
const NEAREST: f32 = 4.0;
/// How fast the arm eases into a dodge and back to its length, in 1/s.
const EASING: f32 = 5.0;
/// The farthest that the camera looks up and down, in radians.
const PITCH_RANGE: [f32; 2] = [-1.2, 1.55];

pub struct Camera {
    pub eye: Vector,
    /// The point that it looks at.
    pub target: Vector,
    /// The arm's length where nothing is in its way.
    pub distance: f32,
    /// The level direction that the player looks in.
    heading: Vector,
    up: Vector,
    /// How far the player looks down, in radians.
    pitch: f32,
    /// How far the arm is turned aside and tilted from where the player looks, in radians. A new camera has none.
    dodge: Option<Vec2>,
    length: f32,
}

impl Camera {
    pub fn new(heading: Vector) -> Self {
        let (eye, target, distance) = (-heading, Vector::ZERO, 6.0);
        Self {
            eye,
            target,
            distance,
            heading,
            up: Vector::Y,
            pitch: 0.35,
            dodge: None,
            length: distance,
        }
    }

    /// A camera that sees a character with this `facing` from close by, over its right shoulder.
    pub fn beside(facing: Vector, up: Vector) -> Self {
        Self { up, distance: 3.5, ..Self::new((facing - 1.5 * facing.cross(up)).normalize()) }
    }

    /// Returns where the player looks. A dodge does not change it, so that it does not steer the character.
    pub fn direction(&self) -> Vector {
        self.dodged(Vec2::ZERO)
    }

    fn dodged(&self, dodge: Vec2) -> Vector {
        let pitch = (self.pitch + dodge.y).clamp(PITCH_RANGE[0], PITCH_RANGE[1]);
        Rotation::from_axis_angle(self.up, dodge.x) * self.heading * pitch.cos()
            - self.up * pitch.sin()
    }

    pub fn view(&self) -> Mat4 {
        glamx::camera::rh::view::look_at_mat4(self.eye, self.target, self.up)
    }

    pub fn turn_with(&mut self, turn: Rotation) {
        self.heading = turn * self.heading;
    }

    /// Turns the view to the right by `angles.x` and up by `angles.y`, in radians.
    pub fn look(&mut self, angles: Vec2) {
        self.turn_with(Rotation::from_axis_angle(self.up, -angles.x));
        self.pitch = (self.pitch - angles.y).clamp(PITCH_RANGE[0], PITCH_RANGE[1]);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(1.5, 60.0);
    }

    pub fn follow(&mut self, game: &Game, elapsed: f32) {
        let (player, radius) = (&game.player, game.player.config().capsule_radius);
        let (pose, now) = (game.drawn_pose(player), player.snapshot());
        let up = (pose.rotation * Vector::Y).normalize();
        // The head of a crushed character is inside what crushes it.
        let rise = if now.is_crushed { -now.half_height } else { now.half_height };
        let target = pose.translation + up * (rise + player.render_step_offset(game.alpha()));
        self.look_at((target, up), NEAREST * radius, elapsed, |arm| {
            let hit = player.cast_ball(&game.course.world, target, arm, CLEARANCE.min(radius));
            Some(hit.ok()??.distance)
        });
    }

    /// Looks at `target` from no nearer than `nearest`. `find_room` gives the free length of an arm that is blocked.
    pub fn look_at(
        &mut self,
        (target, up): (Vector, Vector),
        nearest: f32,
        elapsed: f32,
        find_room: impl Fn(Vector) -> Option<f32>,
    ) {
        self.turn_with(Rotation::from_rotation_arc(self.up, up));
        (self.up, self.heading) = (up, self.heading.reject_from_normalized(up).normalize());
        let (wanted, kept) = (self.distance.max(nearest), (-EASING * elapsed).exp());
        let room = |dodge| find_room(self.dodged(dodge) * -wanted).unwrap_or(wanted);
        // A player who looks up expects the floor to push the camera in.
        let comfort = if self.pitch < 0.0 { nearest } else { COMFORT.clamp(nearest, wanted) };
        let best = self.best_dodge(room, comfort, nearest);
        let with_room = |dodge| (dodge, room(dodge));
        let eased = self.dodge.map(|last| with_room(best.lerp(last, kept)));
        let (dodge, room) = eased.filter(|it| it.1 >= nearest).unwrap_or_else(|| with_room(best));
        self.length = room.min(wanted + kept * (self.length - wanted)).max(nearest);
        (self.target, self.eye) = (target, target - self.dodged(dodge) * self.length);
        self.dodge = Some(dodge);
    }

    /// Returns the least tilt that has `comfort`, or else the least dodge that has `nearest`, or else the roomiest.
    fn best_dodge(&self, room: impl Fn(Vec2) -> f32, comfort: f32, nearest: f32) -> Vec2 {
        if room(Vec2::ZERO) >= comfort {
            return Vec2::ZERO;
        }
        let tilts =
            |turn| (-8..=16).map(move |tilt| Vec2::new(0.52 * turn as f32, 0.1 * tilt as f32));
        let mut dodges: Vec<Vec2> = (-5..=6).flat_map(tilts).collect();
        // A dodge like the last is preferred, so that the camera does not flit between two.
        let last = self.dodge.unwrap_or_default();
        let cost = |dodge: &Vec2| 3.0 * dodge.x.abs() + dodge.y.abs() + 0.5 * dodge.distance(last);
        dodges.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        let dodges = || dodges.iter().copied();
        let best = dodges().find(|&dodge| dodge.x == 0.0 && room(dodge) >= comfort);
        best.or_else(|| dodges().find(|&dodge| room(dodge) >= nearest))
            .or_else(|| dodges().max_by_key(|&dodge| room(dodge).to_bits()))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use sealegs::MovementInput;

    use super::*;
    use testbed::course::PLANS;

    /// Says whether Rapier's own ray gets from the camera to its target, past all but characters and one-way decks.
    fn sees_target(camera: &Camera, game: &Game) -> bool {
        let Game { course, .. } = game;
        let hides = |part, _: &Collider| {
            course.paints.iter().any(|it| it.0 == part)
                && course.surfaces.get(part).one_way.is_none()
        };
        let filter = QueryFilter::default().exclude_sensors().predicate(&hides);
        course
            .world
            .cast_ray(&Ray::new(camera.eye, camera.target - camera.eye), 1.0, true, filter)
            .is_none()
    }

    #[test]
    fn the_figure_is_in_sight_from_outside_it_at_every_station() {
        let (idle, walk) = (MovementInput::default(), MovementInput::default().with_forward(true));
        for name in PLANS.map(|plan| plan.name) {
            let mut game = Game::alone_at(name);
            let (facing, mut camera) = (game.player.facing(), Camera::new(game.player.facing()));
            // The view goes right round while the player stands, walks, and creeps on.
            for (input, seconds) in [(idle, 3.0), (walk, 1.5), (walk.with_crouch(true), 2.5)] {
                game.play((input, facing), seconds, |game| {
                    camera.look(Vec2::X * 0.04);
                    camera.follow(game, 1.0 / 60.0);
                    let (pose, half) =
                        (game.drawn_pose(&game.player), game.player.snapshot().half_height);
                    let gap = Capsule::new_y(half, 0.3).distance_to_point(&pose, camera.eye, true);
                    assert!(
                        gap > 0.1 && sees_target(&camera, game),
                        "{name} at {}",
                        game.course.time
                    );
                    false
                });
            }
        }
    }

    #[test]
    fn the_camera_ducks_into_the_tunnel_instead_of_closing_in() {
        let (mut game, mut camera) = (Game::alone_at("tunnel"), Camera::new(Vector::X));
        let creep = MovementInput::default().with_forward(true).with_crouch(true);
        assert!(game.play((creep, Vector::X), 6.0, |game| {
            camera.follow(game, 1.0 / 60.0);
            game.player.position().x > 1.0
        }));
        assert!(camera.eye.distance(camera.target) > 3.0 && sees_target(&camera, &game));
    }
}
