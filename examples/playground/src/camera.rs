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
    distance: f32,
}

impl Camera {
    pub fn new(heading: Vector) -> Self {
        let (eye, target) = (-heading, Vector::ZERO);
        Self { eye, target, heading, up: Vector::Y, pitch: 0.4, distance: 7.0 }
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
        self.turn_with(Rotation::from_rotation_arc(self.up, up));
        (self.up, self.heading) = (up, self.heading.reject_from_normalized(up).normalize());

        let step_offset = game.player.render_step_offset(game.alpha());
        self.target = pose.translation + up * (now.half_height + step_offset);
        let back = Ray::new(self.target, -self.direction());
        let walls = QueryFilter::only_fixed().exclude_sensors();
        let hit = game.course.world.cast_ray(&back, self.distance, true, walls);
        let distance = hit.map_or(self.distance, |(_, room)| (room - CLEARANCE).max(CLEARANCE));
        self.eye = back.point_at(distance);
    }
}
