//! Leaving a support on purpose: jumping, dropping through, letting go and taking flight.

use rapier3d::math::Vector;

use super::ride::Ride;
use super::state::NearWall;
use super::tick::Tick;
use crate::event::Event;
use crate::input::Locomotion;
use crate::math::{across, heading};
use crate::snapshot::Mode;

/// Steering this directly away from a wall (the cosine of 70°) lets go of it.
const AWAY: f32 = 0.34;

impl Tick<'_, '_> {
    pub(super) fn leave_support_if_asked(&mut self, ride: Option<&Ride>) {
        let (config, intent) = (self.config, self.intent);
        let walks = self.state.setup.locomotion == Locomotion::Walk;
        let wants_jump =
            self.state.jump.advance(walks && intent.presses.jump, &config.jump, self.dt);
        if wants_jump && walks {
            self.try_jump();
        }
        let Some(support) = &self.state.support else { return };
        let is_one_way = ride.is_some_and(|ride| ride.surface.one_way.is_some());
        let leaves = match self.state.mode {
            Mode::Ground if intent.presses.drop_through && is_one_way => {
                return self.drop_through();
            }
            Mode::Ground => !walks && intent.rise > 0.0,
            Mode::WallSlide => {
                !walks || intent.planar.normalize_or_zero().dot(support.normal) > AWAY
            }
            Mode::LedgeHang | Mode::Ladder => !walks || !intent.holds_grab,
            Mode::LedgeClimb | Mode::Air => false,
        };
        if leaves {
            self.state.let_go();
        }
    }

    /// Sinks a little into the skin. A one-way deck lets go of anything that has, and every other
    /// deck stays as solid as it was.
    fn drop_through(&mut self) {
        let sink = (self.up * (3.0 * self.scene.capsule.slop)).as_dvec3();
        self.scene.origin -= sink;
        self.state.let_go();
    }

    fn try_jump(&mut self) {
        let (config, up) = (self.config, self.up);
        let normal = self.state.support.map_or(up, |support| support.normal);
        let held_wall = NearWall { normal, velocity: self.state.frame_velocity };
        match (self.state.mode, self.state.near_wall) {
            (Mode::Ground, _) => {
                let direction = up.lerp(normal, config.jump.slope_factor).normalize_or(up);
                self.jump(direction * config.jump_vel);
            }
            (Mode::Ladder, _) => self.jump_off(held_wall),
            (Mode::WallSlide, _) if config.wall.jump => self.jump_off(held_wall),
            (Mode::LedgeHang, _) => {
                self.state.jump.buffer = 0.0;
                self.state.mode = Mode::LedgeClimb;
            }
            (Mode::Air, _) if self.state.jump.coyote > 0.0 => self.jump(up * config.jump_vel),
            (Mode::Air, Some(wall)) => self.jump_off(wall),
            // A buffered press waits for the ground instead of spending an air jump.
            (Mode::Air, None)
                if self.intent.presses.jump
                    && self.state.jump.air_jumps_used < config.jump.air_jumps =>
            {
                self.state.jump.air_jumps_used += 1;
                self.jump(up * config.jump_vel);
            }
            _ => {}
        }
    }

    fn jump_off(&mut self, wall: NearWall) {
        let away = heading(wall.normal, self.up).unwrap_or(Vector::ZERO);
        self.state.change_frame(wall.velocity);
        self.state.velocity = across(self.state.velocity, away);
        self.jump(self.up * self.config.jump_vel + away * self.config.wall.jump_away_speed);
    }

    /// Takes off with `launch` in place of the vertical speed. The support's velocity is kept.
    fn jump(&mut self, launch: Vector) {
        self.ask_for_kick(launch);
        self.state.velocity = across(self.state.velocity, self.up) + launch;
        self.state.jump.take_off();
        self.state.bank = None;
        self.state.let_go();
        self.report.tell(Event::Jumped);
    }
}
