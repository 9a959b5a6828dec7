//! The lines of a debug drawing.

use std::f32::consts::PI;

use super::character::CharacterController;
use crate::backend::BodyShape;
use crate::line_kind::LineKind;
use crate::math::{Vector, sin_cos};

/// The number of lines in half a circle.
const ARC_LINES: u8 = 12;
/// A velocity is drawn as the travel in this many seconds.
const LOOK_AHEAD: f32 = 0.25;

type Pen<'a> = &'a mut dyn FnMut(Vector, Vector, LineKind);

impl CharacterController {
    /// Calls `line` with the ends of each line.
    pub(crate) fn draw(&self, line: Pen) {
        let (now, size) = (self.snapshot(), self.tuning.capsule.girth);
        let is_planar = self.tuning.silhouette().is_some();
        self.draw_body(line);
        line(now.position, now.position + self.facing() * (1.5 * size), LineKind::Body);
        for (index, contact) in self.true_contacts().enumerate() {
            let is_ground = index == 0 && now.stand_collider == Some(contact.collider);
            let kind = if is_ground { LineKind::Ground } else { LineKind::Contact };
            let (point, normal) = (contact.point, contact.normal);
            line(point, point + normal * size, kind);
            let level = normal.cross(if is_planar { Vector::Z } else { now.up_axis });
            let across =
                level.try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector()) * size;
            let along = if is_planar { Vector::ZERO } else { normal.cross(across) };
            let corners = [across + along, across - along, -across - along, along - across];
            close(corners.into_iter().map(|corner| point + corner), kind, line);
        }
        let velocities = [now.relative_velocity, now.platform_velocity];
        for (velocity, kind) in
            velocities.into_iter().zip([LineKind::Velocity, LineKind::PlatformVelocity])
        {
            if velocity != Vector::ZERO {
                line(now.position, now.position + velocity * LOOK_AHEAD, kind);
            }
        }
    }

    fn draw_body(&self, line: Pen) {
        let pose = self.body_pose();
        let (half_height, radius) = match self.body_shape() {
            BodyShape::Capsule { half_height, radius } => (half_height, radius),
            BodyShape::Box(half) => {
                let corners = [half, half.with_y(-half.y), -half, half.with_x(-half.x)];
                return close(
                    corners.into_iter().map(|at| pose * at.extend(0.0)),
                    LineKind::Body,
                    line,
                );
            }
        };
        let mut outline = |middle: Vector, [across, along]: [Vector; 2], half_length: f32| {
            let arc = |side: f32| {
                (0..=ARC_LINES).map(move |step| {
                    let (sin, cos) = sin_cos(PI * f32::from(step) / f32::from(ARC_LINES));
                    pose * (middle
                        + side * (across * (radius * cos) + along * (half_length + radius * sin)))
                })
            };
            close(arc(1.0).chain(arc(-1.0)), LineKind::Body, line);
        };
        outline(Vector::ZERO, [Vector::X, Vector::Y], half_height);
        if self.tuning.silhouette().is_none() {
            outline(Vector::ZERO, [Vector::Z, Vector::Y], half_height);
            outline(Vector::Y * half_height, [Vector::X, Vector::Z], 0.0);
            outline(Vector::NEG_Y * half_height, [Vector::X, Vector::Z], 0.0);
        }
    }
}

/// Draws the polygon that has these `corners`.
fn close(corners: impl Iterator<Item = Vector> + Clone, kind: LineKind, line: Pen) {
    let sides = corners.clone().zip(corners.cycle().skip(1));
    sides.filter(|(from, to)| from != to).for_each(|(from, to)| line(from, to, kind));
}
