//! A jointed figure that is posed in code, from nothing but a character's snapshot.

use std::f32::consts::{PI, TAU};

use sealegs::rapier3d::prelude::*;
use sealegs::{Animation, CharacterConfig, Snapshot};

use crate::render::Solid;
use testbed::course::moves::{GLIDING, ROLL, ROLLING, WALL_RUNNING};

/// The lengths of the parts of a figure that is `HEIGHT` high and fits a capsule of `RADIUS`, in metres.
const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.3;
const LEG_BONE: f32 = 0.42;
const ARM_BONE: f32 = 0.29;
const TRUNK: f32 = 0.58;
const HEAD: f32 = 0.19;
/// How fast one clip fades into the next, in 1/s.
const BLENDING: f32 = 14.0;

/// The angles of a pose in radians, and how a stride swings the limbs from there.
///
/// In order: the whole body's tilt, the trunk's lean, the hips, the knees, the shoulders, the elbows, the
/// arms' spread, the swing of the legs and of the arms, the stride's radians for each metre, and how far
/// the hips sink to keep a foot on the ground, from 0 to 1.
type Clip = [f32; 11];

#[rustfmt::skip]
fn clip(now: &Snapshot) -> Clip {
    let (tilt, over) = ((0.7 * now.move_speed).min(1.3), now.climb_progress);
    let tuck = (PI * over).sin();
    match (now.custom_mode, now.animation()) {
        (ROLLING, _) =>                 [0.0,  1.1,  2.2,  2.6,  1.2,  1.6,  0.1,  0.0,  0.0,  0.0, 1.0],
        (GLIDING, _) =>                 [1.2,  0.0,  0.0,  0.3,  0.0,  0.0,  1.5,  0.1,  0.0,  1.0, 0.0],
        (WALL_RUNNING, _) |
        (_, Animation::Run) =>          [0.0,  0.25, 0.15, 0.3,  0.0,  1.4,  0.15, 0.85, 0.9,  2.5, 0.4],
        (_, Animation::Walk) =>         [0.0,  0.05, 0.05, 0.1,  0.0,  0.3,  0.1,  0.45, 0.45, 4.3, 1.0],
        (_, Animation::JumpStart | Animation::Rise) =>
                                        [0.0,  0.1,  0.6,  1.0,  2.4,  0.4,  0.3,  0.5,  0.3,  0.0, 0.0],
        (_, Animation::Fall) =>         [0.0,  0.0,  0.3,  0.5,  0.4,  0.4,  1.2,  0.3,  0.2,  0.0, 0.0],
        (_, Animation::Land) =>         [0.0,  0.4,  0.8,  1.4,  0.5,  0.6,  0.4,  0.0,  0.0,  0.0, 1.0],
        (_, Animation::Crouch) =>       [0.0,  0.7,  1.8,  2.5,  0.6,  1.0,  0.2,  0.0,  0.0,  0.0, 1.0],
        (_, Animation::CrouchWalk) =>   [0.0,  0.8,  1.7,  2.3,  0.6,  1.0,  0.2,  0.25, 0.3,  8.0, 1.0],
        (_, Animation::CrouchSlide) =>  [0.0, -0.6,  1.5,  0.4, -0.3,  0.2,  0.7,  0.0,  0.0,  0.0, 1.0],
        (_, Animation::WallSlide) =>    [0.0,  0.0,  0.7,  1.3,  2.0,  0.8,  0.5,  0.0,  0.0,  0.0, 0.0],
        (_, Animation::Hang) =>         [0.0,  0.0,  0.2,  0.4,  2.5,  0.2,  0.2,  0.15, 0.15, 8.0, 0.0],
        (_, Animation::Climb) if over == 0.0 =>
                                        [0.0,  0.0,  0.7,  1.1,  2.1,  0.6,  0.2,  0.4,  0.5,  4.0, 0.0],
        (_, Animation::Climb | Animation::Mantle) =>
                   [0.0, 0.7 * tuck, 1.6 * tuck, 2.0 * tuck, 2.2 - 2.2 * over, 0.4, 0.3, 0.0, 0.0, 0.0, 0.0],
        (_, Animation::Vault) =>        [0.0,  0.5,  1.7 * tuck, tuck, 0.8, 0.1, 0.6, 0.0, 0.0, 0.0, 0.0],
        (_, Animation::Fly) =>          [tilt, 0.0,  0.0,  0.3,  2.2 * tilt, 0.1, 0.4, 0.1, 0.0, 1.0, 0.0],
        (_, Animation::Swim) =>         [tilt, 0.0,  0.1,  0.3,  1.6,  0.3,  0.6,  0.35, 1.1,  3.5, 0.0],
        (_, Animation::Mounted) =>      [0.0,  0.1,  0.1,  0.2,  1.1,  0.5,  0.1,  0.0,  0.0,  0.0, 1.0],
        _ =>                            [0.0,  0.0,  0.05, 0.1,  0.0,  0.15, 0.12, 0.0,  0.0,  0.0, 1.0],
    }
}

/// What a part is, for colouring it.
#[derive(Clone, Copy)]
pub enum Cloth {
    Shirt,
    Skin,
    Dark,
}

/// A solid, its pose, its half extents and its cloth.
pub type Part = (Solid, Pose, Vector, Cloth);

#[derive(Default)]
pub struct Figure {
    clip: Clip,
    /// The lean into the acceleration, about X and Z, and the head's lead into a turn, about Y.
    sway: Vector,
    /// How far the legs are turned to the way that a strafing character goes.
    twist: f32,
    stride: f32,
    /// How far a roll has turned the figure.
    spin: f32,
}

impl Figure {
    pub fn update(&mut self, now: &Snapshot, elapsed: f32) {
        let share = 1.0 - (-BLENDING * elapsed).exp();
        self.clip
            .iter_mut()
            .zip(clip(now))
            .for_each(|(angle, goal)| *angle += share * (goal - *angle));
        let [push, travel] =
            [now.acceleration, now.relative_velocity].map(|it| now.rotation.inverse() * it);
        let sway = Vector::new(0.015 * push.z, 0.08 * now.turn_rate, -0.015 * push.x);
        self.sway = self.sway.lerp(sway.clamp_length_max(0.5), share);

        let (is_walking, forward) = (now.is_on_ground && now.move_speed > 0.1, -travel.z.signum());
        let twist = if is_walking { (travel.x / travel.z).atan() } else { 0.0 };
        self.twist += share * (twist - self.twist);
        let speed = match now.animation() {
            _ if is_walking => forward * now.move_speed,
            // A swimmer treads water.
            Animation::Swim => travel.length().max(0.6),
            _ => travel.length(),
        };
        self.stride = (self.stride + self.clip[9] * speed * elapsed) % TAU;
        let spin = self.spin + TAU * now.move_speed * elapsed / ROLL[0];
        self.spin = if now.custom_mode == ROLLING { spin } else { 0.0 };
    }

    /// Returns the parts of the figure of a character that is drawn at `pose`.
    pub fn parts(&self, pose: Pose, now: &Snapshot, config: &CharacterConfig) -> Vec<Part> {
        let [tilt, lean, hip, knee, shoulder, elbow, spread, legs, arms, _, planted] = self.clip;
        let tall = 2.0 * (config.capsule_half_height + config.capsule_radius) / HEIGHT;
        let wide = config.capsule_radius / RADIUS;
        let (swing, lift) = self.stride.sin_cos();
        let bends = [-1.0, 1.0].map(|side: f32| {
            (side, hip + side * legs * swing, knee + 1.5 * legs * (side * lift).max(0.0))
        });
        let reaches = bends.map(|(_, hip, knee)| hip.cos() + (hip - knee).cos());
        let hips = tall * LEG_BONE * (2.0 + planted * (reaches[0].max(reaches[1]) - 2.0));
        let neck = pose * about_x(-self.spin) * up(now.half_height) * about_x(-tilt);
        let pelvis = neck * up(hips - now.half_height - now.position.distance(now.foot_position));

        let mut parts = Vec::new();
        // A bone hangs from its joint, and ends at the next.
        let mut bone = |joint: Pose, [width, length, depth]: [f32; 3], cloth| {
            let half = 0.5 * Vector::new(wide * width, tall * length.abs(), wide * depth);
            parts.push((Solid::Cube, joint * up(-0.5 * tall * length), half, cloth));
            joint * up(-tall * length)
        };
        let waist = pelvis * Pose::rotation(self.sway.with_y(0.0)) * about_x(-lean);
        let chest = bone(waist, [0.36, -TRUNK, 0.22], Cloth::Shirt);
        for (side, hip, knee) in bends {
            let at = Pose::rotation(Vector::Y * self.twist)
                * Pose::translation(0.095 * side * wide, 0.0, 0.0);
            let end = bone(pelvis * at * about_x(hip), [0.16, LEG_BONE, 0.18], Cloth::Dark);
            bone(end * about_x(-knee), [0.14, LEG_BONE, 0.15], Cloth::Dark);
            let at = Pose::translation(0.235 * side * wide, -0.05 * tall, 0.0);
            let turn =
                about_x(shoulder - side * arms * swing) * Pose::rotation(Vector::Z * side * spread);
            let end = bone(chest * at * turn, [0.11, ARM_BONE, 0.12], Cloth::Shirt);
            bone(end * about_x(elbow), [0.095, ARM_BONE, 0.1], Cloth::Skin);
        }
        // The head stays nearly upright, so that it looks ahead.
        let (size, gaze) = (HEAD * tall, Vector::new(0.7 * (tilt + lean), self.sway.y, 0.0));
        let head = chest * up(size) * Pose::rotation(gaze);
        let visor = head * Pose::translation(0.0, 0.1 * size, -0.7 * size);
        parts.push((Solid::Ball, head, Vector::splat(size), Cloth::Skin));
        parts.push((Solid::Cube, visor, size * Vector::new(0.65, 0.22, 0.35), Cloth::Dark));
        parts
    }
}

fn up(height: f32) -> Pose {
    Pose::translation(0.0, height, 0.0)
}

/// A positive angle swings a hanging limb forward.
fn about_x(angle: f32) -> Pose {
    Pose::rotation(Vector::X * angle)
}

#[cfg(test)]
mod tests {
    use sealegs::MovementInput;

    use super::*;
    use crate::game::Game;

    #[test]
    fn the_figure_stands_on_the_floor_fits_its_capsule_and_strides_only_when_it_moves() {
        let (idle, walk) = (MovementInput::default(), MovementInput::default().with_forward(true));
        for input in
            [idle, walk, walk.with_run(true), idle.with_crouch(true), walk.with_crouch(true)]
        {
            let (mut game, mut figure) = (Game::alone_at("flight"), Figure::default());
            let (mut left_foot, mut lowest) = (Vec::new(), f32::MAX);
            game.play((input, Vector::Z), 1.4, |Game { player, course, .. }| {
                let now = player.snapshot();
                figure.update(&now, 1.0 / 60.0);
                let parts = figure.parts(
                    Pose::from_parts(now.position, now.rotation),
                    &now,
                    player.config(),
                );
                let boxes = parts.iter().map(|&(solid, pose, half, _)| match solid {
                    Solid::Ball => Ball::new(half.x).aabb(&pose),
                    _ => Cuboid::new(half).aabb(&pose),
                });
                let Aabb { mins, maxs } = boxes.reduce(|all, one| all.merged(&one)).unwrap();
                if course.time > 0.6 {
                    let top = 2.0 * now.position.y;
                    assert!((top - 0.25..top).contains(&maxs.y), "{mins} {maxs}");
                    lowest = lowest.min(mins.y);
                    left_foot.push(
                        parts[2].1.transform_point(Vector::NEG_Y * parts[2].2.y).z - now.position.z,
                    );
                }
                false
            });
            assert!(lowest.abs() < 0.1, "{lowest}");
            left_foot.sort_by(f32::total_cmp);
            assert_eq!(left_foot[left_foot.len() - 1] - left_foot[0] > 0.1, input.forward);
        }
    }
}
