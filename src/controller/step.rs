//! One step: checking what it is given, a tick that only reads the world, and then the write.

use super::character::CharacterController;
use crate::backend::Rules;
use crate::backend::character_body::{self, Target, own_collider};
use crate::backend::{
    Read, World, WorldMut, WorldView, Write, poses_to_remember, ropes, shift_body,
};
use crate::error::{Error, Named, non_negative, time_passes, vector};
use crate::math::{Vec3A, reject};
use crate::reaction::GroundLoad;
use crate::tick::{self, Givens, Sleep, keep_to_plane};

/// A knock-back of less than this, in capsule radii a second, does not throw the character.
/// Brushing past a crate that trembles would otherwise keep a given velocity from acting at once.
const SLIGHT_BLOW: f32 = 0.5;
/// How far the own body may lag a character that rests on dynamic ground, in slops. With less, the
/// ground's creep would keep the body moving. With more, other characters would misjudge a press.
const RESTING_SLACK: f32 = 0.5;

/// Checks what a step is given, and says whether there is anything to do.
#[inline(always)]
pub(crate) fn is_tick_due(world: &WorldView, dt: f32) -> Result<bool, Error> {
    let is_due = time_passes(dt)?;
    vector(&world.gravity).named("world.gravity")?;
    non_negative(&world.params.dt).named("world.integration_parameters.dt")?;
    Ok(is_due)
}

impl CharacterController {
    /// Moves the character by one tick of `dt` seconds, and gives dynamic bodies their impulses.
    /// A `dt` of 0 does nothing.
    ///
    /// # Errors
    /// If `dt` is not from 0 to 10, or the world's gravity or time step is out of range. Also
    /// once if [`mount`](Self::mount) or [`set_reference_body`](Self::set_reference_body) has just
    /// been given a stale handle. That call is then withdrawn, and the step can be made again.
    pub fn step(&mut self, world: &mut impl World, dt: f32) -> Result<(), Error> {
        self.step_by_rules(world, None, dt)
    }

    pub(crate) fn step_by_rules(
        &mut self,
        world: &mut (impl Read + Write),
        surfaces: Option<&dyn Rules>,
        dt: f32,
    ) -> Result<(), Error> {
        let view = world.view();
        if is_tick_due(&view, dt)? {
            self.read_world(&view, surfaces, dt)?;
            if self.must_write() {
                self.write_world(&mut world.sets());
            }
        }
        Ok(())
    }

    /// Runs the half of a step that only reads the world. A crowd runs this half in parallel.
    pub(crate) fn read_world(
        &mut self,
        world: &WorldView,
        surfaces: Option<&dyn Rules>,
        dt: f32,
    ) -> Result<(), Error> {
        self.confirm_body(world);
        #[cfg(feature = "recording")]
        if self.recorder.is_some() {
            return self.read_and_record(world, surfaces, dt);
        }
        self.rules.remember(surfaces);
        let Self { tuning, state, modifiers: slot, report, sleep, ownership, .. } = self;
        keep_to_plane(tuning, state);
        let has_ropes = state.setup.body.is_some_and(|body| ropes(world, body).next().is_some());
        let mut modifiers = slot.for_tick(state, has_ropes);
        let (last_poses, changed);
        let seen = if modifiers.is_some() || ownership.shift.is_some() {
            let saved = modifiers.as_mut().map(|all| all.begin_tick(state, world)).transpose()?;
            let shift = saved.flatten().or(ownership.shift.take());
            last_poses = modifiers.as_mut().map(|all| all.last_poses.take()).unwrap_or_default();
            changed = world.with_unseen_shift(shift).with_last_poses(&last_poses);
            &changed
        } else {
            world
        };
        let query = &tuning.query_context(state, seen, surfaces);
        let givens = &Givens::new(tuning, query, state, dt);

        if !sleep.continues(givens, state) {
            let may_sleep = modifiers.is_none() && Sleep::may_begin(state);
            let mut before = if may_sleep { Some(*state) } else { None };
            let searched = tick::run(givens, state, modifiers, report, &mut sleep.cache);
            if let Some(before) = &mut before
                && report.events.as_slice().is_empty()
            {
                sleep.try_begin(givens, before, state, searched);
            }
        }
        if let Some(poses) = poses_to_remember(query, || tick::reach_of_next(givens, state)) {
            slot.edit().last_poses = poses;
        }
        // The tick has just had this collider in the cache, and a crowd's serial half would not.
        if let Some(body) = self.state.setup.body {
            let own = own_collider(world, body, self.report.own_collider);
            let touched = self.report.contacts.iter().map(|contact| contact.collider);
            self.report.is_collider_stale =
                own.is_some_and(|own| self.collider_spec().is_stale(world, own, touched));
            self.report.own_collider = own.map(|own| own.handle());
        }
        Ok(())
    }

    /// Says whether [`write_world`](Self::write_world) has anything to do.
    pub(crate) fn must_write(&self) -> bool {
        !self.report.requests.is_empty() || self.state.setup.body.is_some()
    }

    /// Runs the half of a step that changes the world. This half is always serial.
    pub(crate) fn write_world(&mut self, world: &mut WorldMut) {
        if !self.report.requests.is_empty() {
            self.apply_impulses(world);
        }
        let Some(body) = self.state.setup.body else { return };
        let (capsule, is_idle) =
            (&self.tuning.capsule, self.state.velocity.relative() == Vec3A::ZERO);
        let slack = self.state.ground_load.filter(|_| is_idle).map(|load| {
            let sleeps = world.view().body(load.body).is_some_and(|body| body.is_sleeping());
            if sleeps { capsule.girth } else { RESTING_SLACK * capsule.slop }
        });
        let target = Target { pose: self.body_pose(), order: self.state.setup.order, slack };
        self.ownership.placed_at = Some(target.pose.translation);
        if !character_body::set_target(world, body, target) {
            self.state.setup.body = None;
        }
        let is_stale = std::mem::take(&mut self.report.is_collider_stale);
        if let Some(collider) = self.report.own_collider.filter(|_| is_stale) {
            self.collider_spec().apply(world, collider);
        }
    }

    /// Gives dynamic bodies their impulses, and the character its knock-back from them.
    fn apply_impulses(&mut self, world: &mut WorldMut) {
        let state = &mut self.state;
        let mut knock_back = self.report.requests.apply(&mut state.ground_load, world);
        let room = self.report.requests.room_below.take().unwrap_or(f32::INFINITY);
        // Light ground may have lifted the load for nothing, by a push that could not be foreseen.
        if let Some(load) = state.ground_load.filter(GroundLoad::is_jolted) {
            let (dt, slack) = (world.view().params.dt, self.tuning.capsule.skin);
            let way_back = state.take_back_lift(load.velocity, dt, [slack, room]);
            shift_body(world, load.body, way_back);
        }
        if state.mode.is_ground() {
            knock_back = reject(knock_back, state.posture.up);
        }
        if knock_back != Vec3A::ZERO && knock_back.is_finite() {
            // A body that keeps coming strikes in every tick until the character gives way.
            let (held, (way, speed)) =
                (self.modifiers.get().held_blow, knock_back.normalize_and_length());
            let knock_back = self.hold_blow(knock_back - way * held.dot(way).clamp(0.0, speed));
            let state = &mut self.state;
            state.velocity.own += self.tuning.capsule.apply_axis_lock(knock_back);
            state.velocity.is_knocked |=
                knock_back.length() > SLIGHT_BLOW * self.tuning.config.capsule_radius;
        }
    }
}
