//! A third-person camera that follows the character's up axis, and keeps out of walls.

use glamx::{Mat4, Vec2};
use sealegs::rapier3d::prelude::*;

use crate::game::Game;

/// How far the camera stays from what is behind it, in metres.
const CLEARANCE: f32 = 0.25;

pub struct Camera {
    pub eye: Vector,
    /// The point that it looks at.
    pub target: Vector,
    /// The level direction that it looks in.
    heading: Vector,
    up: Vector,
    /// How far it looks down, in radians.
    pitch: f32,
    pub distance: f32,
}

impl Camera {
    pub fn new(heading: Vector) -> Self {
        let (eye, target) = (-heading, Vector::ZERO);
        Self { eye, target, heading, up: Vector::Y, pitch: 0.4, distance: 7.0 }
    }

    /// A camera that sees a character with this `facing` from close by, over its right shoulder.
    pub fn beside(facing: Vector, up: Vector) -> Self {
        Self { up, distance: 3.5, ..Self::new((facing - 1.5 * facing.cross(up)).normalize()) }
    }

    pub fn direction(&self) -> Vector {
        self.heading * self.pitch.cos() - self.up * self.pitch.sin()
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
        self.pitch = (self.pitch - angles.y).clamp(-1.2, 1.45);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(1.5, 60.0);
    }

    pub fn follow(&mut self, game: &Game) {
        let (pose, now) = (game.drawn_pose(&game.player), game.player.snapshot());
        let up = (pose.rotation * Vector::Y).normalize();
        let target = pose.translation
            + up * (now.half_height + game.player.render_step_offset(game.alpha()));
        self.look_at(target, up, |arm| {
            let hit = game.player.cast_ball(&game.course.world, target, arm, CLEARANCE);
            Some(hit.ok()??.distance)
        });
    }

    /// Looks at `target` from the end of an arm, which `find_room` may give a shorter length.
    pub fn look_at(
        &mut self,
        target: Vector,
        up: Vector,
        find_room: impl Fn(Vector) -> Option<f32>,
    ) {
        self.turn_with(Rotation::from_rotation_arc(self.up, up));
        (self.up, self.heading) = (up, self.heading.reject_from_normalized(up).normalize());
        let length = find_room(self.direction() * -self.distance).unwrap_or(self.distance);
        (self.target, self.eye) = (target, target - self.direction() * length.max(CLEARANCE));
    }
}
