//! The ground mode, and being pinned by a crusher.

use rapier3d::math::Vector;

use super::ride::Ride;
use super::tick::{Hold, Outcome, Tick};
use crate::collision::{Guide, Path, Stance};
use crate::locomotion::steer::{self, Steered, incline, level};
use crate::math::{across, exp};
use crate::snapshot::Mode;

/// The longest stride, as a share of the capsule's reach. A longer move is made in several, so that
/// it cannot skip a stair or outrun the snap on a slope.
const LONGEST_STRIDE: f32 = 0.6;
/// The most strides in a tick. Past it they get longer, which bounds the work.
const MOST_STRIDES: f32 = 32.0;
/// How fast the camera's step offset decays, per second.
const STEP_SMOOTHING: f32 = 12.0;

impl Tick<'_, '_> {
    pub(super) fn walk(&mut self, ride: &Ride) -> Outcome {
        let (up, capsule) = (self.up, self.scene.capsule);
        let Steered { velocity, travel } = self.steer_on_ground(ride);
        let (normal, offset) =
            self.state.support.as_ref().map_or((up, Vector::ZERO), |s| (s.normal, s.offset));
        let normal = if capsule.is_walkable(normal) { normal } else { up };
        let mut stance = Stance { from: None, normal, height: (ride.carry + offset).dot(up) };

        let longest = LONGEST_STRIDE * capsule.reach;
        let is_short = travel.length_squared() <= longest * longest;
        let strides =
            if is_short { 1.0 } else { (travel.length() / longest).ceil().min(MOST_STRIDES) };
        let stride = travel / strides;
        let first = incline(stride, normal, up);
        if is_short && let Some((slide, footing)) = self.scene.glide(ride.carry, first, normal) {
            self.state.velocity = incline(velocity, footing.normal, up);
            return Outcome { slide, hold: Hold::New(Mode::Ground, footing) };
        }
        self.scene.prepare(ride.carry, ride.carry + first);
        let mut left = strides;
        loop {
            let (start, along) =
                (stance.from.unwrap_or(ride.carry), incline(stride, stance.normal, up));
            let (mut slide, footing) = self.scene.stride(stance, along);
            left -= 1.0;
            if let Some(footing) = footing {
                self.note_step(footing.position - start, [stance.normal, footing.normal]);
                stance = Stance {
                    from: Some(footing.position),
                    normal: footing.normal,
                    height: footing.point.dot(up),
                };
                if left > 0.0 && slide.crush.is_none() {
                    continue;
                }
            } else if left > 0.0 && slide.crush.is_none() {
                let to = slide.position + along * left;
                slide = self.scene.slide(Path {
                    from: Some(slide.position),
                    to,
                    guide: Guide::NoClimbing,
                });
            }
            let (velocity, guide) =
                (incline(velocity, stance.normal, up), Guide::Along(stance.normal));
            self.state.velocity =
                self.scene.clip(&slide, velocity, ride.velocity, Vector::ZERO, guide);
            return Outcome {
                slide,
                hold: footing.map_or(Hold::Nothing, |at| Hold::New(Mode::Ground, at)),
            };
        }
    }

    /// The character's own steering, plus the slip that the ground's change of speed leaves.
    fn steer_on_ground(&mut self, ride: &Ride) -> Steered {
        let (state, up, dt) = (&mut *self.state, self.up, self.dt);
        let before = level(state.velocity, up);
        let mut steered =
            steer::on_ground(before, &self.intent, &ride.grip, state.is_knocked, self.config, dt);
        state.is_knocked &= steered.velocity != self.intent.planar;
        let slip = ride.grip.slip(self.config, dt);
        if slip > 0.0 {
            let left_behind = across(state.frame_velocity - ride.velocity, up) * slip;
            // The carry follows the ground's arc, but what slips goes straight.
            steered.travel += left_behind * dt + across(ride.velocity * dt - ride.carry, up) * slip;
            steered.velocity += left_behind;
        }
        state.frame_velocity = ride.velocity;
        let capsule = &self.scene.capsule;
        Steered {
            velocity: capsule.in_plane(steered.velocity),
            travel: capsule.in_plane(steered.travel),
        }
    }

    /// Adds to the step offset whatever rise in `moved` the slopes at its two ends do not explain.
    fn note_step(&mut self, moved: Vector, normals: [Vector; 2]) {
        let [before, after] = normals.map(|normal| normal.dot(moved) / normal.dot(self.up));
        let unexplained =
            if before * after > 0.0 { before.abs().min(after.abs()).copysign(before) } else { 0.0 };
        if unexplained.abs() > self.scene.capsule.tolerance {
            let most = self.config.step_height.max(self.config.snap_distance);
            self.state.step_offset = (self.state.step_offset - unexplained).clamp(-most, most);
        }
    }

    pub(super) fn decay_step_offset(&mut self) {
        let offset = &mut self.state.step_offset;
        let is_spent = offset.abs() < self.scene.capsule.tolerance;
        *offset = if is_spent { 0.0 } else { *offset * exp(-STEP_SMOOTHING * self.dt) };
    }

    /// Once a crusher has run through the core, the character stays put until it has gone.
    pub(super) fn stay_pinned(&mut self, ride: Option<&Ride>) -> Option<Outcome> {
        if !self.state.is_crushed {
            return None;
        }
        let drift = ride.map_or(Vector::ZERO, |ride| ride.carry);
        self.scene.prepare(drift, drift);
        if !self.scene.release_impaling_movers() {
            return None;
        }
        let mut slide = self.scene.slide(Path { from: None, to: drift, guide: Guide::Free });
        slide.is_pinned = true;
        self.state.velocity = Vector::ZERO;
        self.state.frame_velocity = ride.map_or(Vector::ZERO, |ride| ride.velocity);
        Some(Outcome { slide, hold: if ride.is_some() { Hold::Same } else { Hold::Nothing } })
    }
}
