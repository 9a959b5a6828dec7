//! A third-person camera that follows the character's up axis, and keeps out of walls.

use kiss3d::prelude::{Action, OrbitCamera3d, WindowEvent};
use sealegs::rapier3d::prelude::*;

use crate::game::Game;

/// Radians of turn for each pixel dragged.
const SENSITIVITY: f32 = 0.006;
/// How far the camera stays from what is behind it, in metres.
const CLEARANCE: f32 = 0.25;

pub struct Follower {
    pub camera: OrbitCamera3d,
    /// The level direction that it looks in.
    heading: Vector,
    up: Vector,
    /// How far it looks down, in radians.
    pitch: f32,
    distance: f32,
    cursor: (f64, f64),
    is_dragging: bool,
}

impl Follower {
    pub fn new() -> Self {
        let mut camera = OrbitCamera3d::new_with_frustum(0.95, 0.1, 400.0, Vector::Z, Vector::ZERO);
        camera.rebind_rotate_button(None);
        camera.rebind_drag_button(None);
        camera.rebind_reset_key(None);
        let heading = Vector::new(1.0, 0.0, -0.35).normalize();
        Self {
            camera,
            heading,
            up: Vector::Y,
            pitch: 0.35,
            distance: 7.0,
            cursor: (0.0, 0.0),
            is_dragging: false,
        }
    }

    pub fn direction(&self) -> Vector {
        self.heading * self.pitch.cos() - self.up * self.pitch.sin()
    }

    pub fn turn_with(&mut self, turn: Rotation) {
        self.heading = turn * self.heading;
    }

    pub fn handle(&mut self, event: WindowEvent, is_over_panel: bool) {
        match event {
            WindowEvent::MouseButton(_, action, _) => {
                self.is_dragging = action == Action::Press && !is_over_panel
            }
            WindowEvent::Scroll(_, notches, _) if !is_over_panel => {
                self.distance =
                    (self.distance * 1.1_f32.powf(-notches.signum() as f32)).clamp(1.5, 60.0);
            }
            WindowEvent::CursorPos(x, y, _) => {
                let (old_x, old_y) = std::mem::replace(&mut self.cursor, (x, y));
                if self.is_dragging {
                    self.turn_with(Rotation::from_axis_angle(
                        self.up,
                        (old_x - x) as f32 * SENSITIVITY,
                    ));
                    self.pitch = (self.pitch + (y - old_y) as f32 * SENSITIVITY).clamp(-1.2, 1.45);
                }
            }
            _ => {}
        }
    }

    pub fn follow(&mut self, game: &Game) {
        let (pose, now) = (game.drawn_pose(&game.character), game.character.snapshot());
        let up = (pose.rotation * Vector::Y).normalize();
        self.turn_with(Rotation::from_rotation_arc(self.up, up));
        (self.up, self.heading) = (up, self.heading.reject_from_normalized(up).normalize());

        let target = pose.translation + up * (now.half_height + now.step_offset);
        let back = Ray::new(target, -self.direction());
        let hit = game.course.world.cast_ray(
            &back,
            self.distance,
            true,
            QueryFilter::only_fixed().exclude_sensors(),
        );
        let distance = hit.map_or(self.distance, |(_, room)| (room - CLEARANCE).max(CLEARANCE));
        self.camera.set_up_axis(up);
        self.camera.look_at(back.point_at(distance), target);
    }
}
