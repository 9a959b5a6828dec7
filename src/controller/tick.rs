//! One tick, as a short list of phases. It only reads the world.

use std::f32::consts::PI;

use rapier3d::prelude::{Aabb, Vector};

use super::report::Report;
use super::ride::{Ride, sample_support};
use super::state::State;
use crate::collision::{Capsule, Footing, Scene, Scratch, Slide, Viewer};
use crate::config::CharacterConfig;
use crate::curve::BakedCurve;
use crate::input::Locomotion;
use crate::locomotion::{Intent, facing};
use crate::math::heading;
use crate::snapshot::Mode;

/// The config, and what is worked out from it once.
#[derive(Clone, Debug)]
pub(super) struct Tuning {
    pub config: CharacterConfig,
    pub capsule: Capsule,
    pub fall_off: BakedCurve,
}

/// What holds the character at the end of a move.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    Nothing,
    /// The same place on the same support.
    Same,
    New(Mode, Footing),
}

/// The result of one movement mode.
pub(super) struct Outcome {
    pub slide: Slide,
    pub hold: Hold,
}

impl Outcome {
    pub fn position(&self) -> Vector {
        match self.hold {
            Hold::New(Mode::Ground, footing) => footing.position,
            _ => self.slide.position,
        }
    }
}

pub(super) struct Tick<'a, 'scene> {
    pub viewer: &'a Viewer<'a>,
    pub config: &'a CharacterConfig,
    pub fall_off: &'a BakedCurve,
    pub state: &'a mut State,
    pub report: &'a mut Report,
    pub scene: &'a mut Scene<'scene>,
    pub intent: Intent,
    pub gravity: Vector,
    pub up: Vector,
    pub dt: f32,
}

/// Runs one tick of `dt` seconds, and leaves in `report` what it asks of the world. Returns the space
/// that it looked at.
pub(super) fn run(
    tuning: &Tuning,
    state: &mut State,
    report: &mut Report,
    viewer: &Viewer,
    scratch: &mut Scratch,
    dt: f32,
) -> Aabb {
    let config = &tuning.config;
    let gravity = state.setup.gravity.unwrap_or(viewer.world.gravity);
    report.clear();
    (state.previous, state.carried_facing) = (state.posture, None);

    follow_gravity(state, gravity, config, dt);
    let ride = sample_support(state, viewer, &tuning.capsule, gravity, report, dt);

    let (up, locomotion) = (state.posture.up, state.setup.locomotion);
    let capsule = tuning.capsule.posed(up, state.posture.half_height(config));
    let scene = &mut Scene::new(viewer, scratch, capsule, state.posture.base);
    scene.ridden = ride.as_ref().and_then(|ride| ride.ridden.as_ref());
    scene.stood_on =
        state.support.as_ref().filter(|_| state.mode == Mode::Ground).map(|s| s.collider);
    let drift = ride.as_ref().map_or(state.frame_velocity * dt, |ride| ride.carry);
    crouch_or_stand(state, scene, drift, config);

    let mut intent = state.controls.take_intent(config, locomotion, state.posture.is_crouching, up);
    intent.planar = capsule.in_plane(intent.planar);
    let fall_off = &tuning.fall_off;
    let mut tick = Tick { viewer, config, fall_off, state, report, scene, intent, gravity, up, dt };

    tick.leave_support_if_asked(ride.as_ref());
    let mut outcome = tick.travel(ride.as_ref());
    tick.reach_for_hold(&mut outcome);
    let arrival = tick.state.frame_velocity + tick.state.velocity;
    tick.turn(&outcome);
    tick.arrive(&outcome, ride.as_ref());
    tick.ask_for_reactions(&outcome, arrival);
    tick.publish(&outcome);
    tick.scene.explored
}

impl Tick<'_, '_> {
    /// Moves, by the one function that the mode has.
    fn travel(&mut self, ride: Option<&Ride>) -> Outcome {
        let ride = ride.filter(|_| self.state.mode != Mode::Air);
        if let Some(outcome) = self.stay_pinned(ride) {
            return outcome;
        }
        match (self.state.mode, ride) {
            (Mode::Ground, Some(ride)) => self.walk(ride),
            (Mode::WallSlide, Some(ride)) => self.slide_down_wall(ride),
            (Mode::LedgeHang, Some(ride)) => self.hang(ride),
            (Mode::LedgeClimb, Some(ride)) => self.climb_over_ledge(ride),
            (Mode::Ladder, Some(ride)) => self.climb_ladder(ride),
            (Mode::Air, _) | (_, None) => self.move_through_air(),
        }
    }

    /// Turns the facing to the wall that is held, the camera, or the way of travel.
    fn turn(&mut self, outcome: &Outcome) {
        let (up, movement) = (self.up, &self.config.movement);
        let wall = match (outcome.hold, &self.state.support) {
            (Hold::New(mode, wall), _) if mode != Mode::Ground => Some(wall.normal),
            (Hold::Same, Some(wall)) if self.state.mode != Mode::Ground => Some(wall.normal),
            _ => None,
        };
        let wanted = match wall {
            _ if movement.lock_facing => Some(self.state.controls.forward),
            Some(normal) => heading(-normal, up),
            None => heading(self.intent.planar, up),
        };
        if let Some(wanted) = wanted {
            let facing = &mut self.state.posture.facing;
            *facing = facing::turn_towards(*facing, wanted, up, movement.turn_speed * self.dt);
        }
    }
}

/// Turns the up axis towards the opposite of gravity, taking every direction along with it.
fn follow_gravity(state: &mut State, gravity: Vector, config: &CharacterConfig, dt: f32) {
    let is_first = !std::mem::replace(&mut state.has_started, true);
    let posture = &mut state.posture;
    if gravity.cross(posture.up) == Vector::ZERO && gravity.dot(posture.up) <= 0.0 {
        return;
    }
    let Some(wanted) = (-gravity).try_normalize().filter(|&wanted| wanted != posture.up) else {
        return;
    };
    // The turn is not swept, so neither end of the capsule may move as far as its radius.
    let safe = 0.5 * config.capsule_radius / config.capsule_half_height;
    let most = if is_first { 2.0 * PI } else { (config.movement.up_turn_speed * dt).min(safe) };
    let (turn, up) = facing::tilt_towards(posture.up, wanted, posture.facing, most);
    let center = posture.base + posture.to_center(config);
    let carry =
        |direction: Vector| heading(turn * direction, up).unwrap_or(up.any_orthonormal_vector());

    (posture.up, posture.facing) = (up, carry(posture.facing));
    state.controls.forward = carry(state.controls.forward);
    if !state.controls.look_is_new {
        state.controls.look = (turn * state.controls.look).normalize();
    }
    // A walker on a planet keeps its feet down; anything else turns about its middle.
    if state.mode == Mode::Ground && up == wanted {
        state.velocity = turn * state.velocity;
    } else {
        posture.base = center - posture.to_center(config);
    }
    if is_first {
        state.previous = state.posture;
    }
    state.reanchor();
}

/// Shrinks from the top at once, and stands up only where there is room.
fn crouch_or_stand(state: &mut State, scene: &mut Scene, drift: Vector, config: &CharacterConfig) {
    let can_crouch = state.setup.locomotion == Locomotion::Walk
        && matches!(state.mode, Mode::Ground | Mode::Air);
    let wants = can_crouch && state.controls.wants_crouch();
    let posture = &mut state.posture;
    if wants == posture.is_crouching {
        return;
    }
    if !wants {
        scene.capsule = scene.capsule.posed(posture.up, config.capsule_half_height);
        scene.prepare(drift, drift);
    }
    posture.is_crouching = wants || !scene.fits(drift);
    scene.capsule = scene.capsule.posed(posture.up, posture.half_height(config));
}
