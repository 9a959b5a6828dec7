//! The controller itself: making one, configuring it, and the two halves of its step.

use super::modifiers::ModifierSlot;
use super::ownership::{Claim, Ownership};
use super::report::Report;
use super::sleep::Sleep;
use super::state::{FittedSize, State};
use super::tick;
use super::tuning::Tuning;
use crate::backend::character_body::{self, ColliderSpec, Target};
use crate::backend::{Manners, MeshCache, World, WorldSets, WorldView};
use crate::config::CharacterConfig;
use crate::curve::CurveData;
use crate::error::{Error, Named, non_negative, point, time_passes, vector};
use crate::math::{Pose, Vector, look_rotation, reject};
use crate::surface::Surfaces;

/// A knock-back of less than this, in capsule radii a second, does not throw the character.
/// Brushing past a crate that trembles would otherwise keep a given velocity from acting at once.
const SLIGHT_BLOW: f32 = 0.5;
/// How far the own body may lag a character that rests on dynamic ground, in slops. With less, the
/// ground's creep would keep the body moving. With more, other characters would misjudge a press.
const RESTING_SLACK: f32 = 0.5;

/// A capsule that walks, rides platforms and pushes back.
///
/// It lives beside a Rapier world and adds nothing to it. Step it once for each step of the world.
#[derive(Clone, Debug)]
pub struct CharacterController {
    pub(super) tuning: Tuning,
    pub(super) state: State,
    pub(super) modifiers: ModifierSlot,
    pub(super) report: Report,
    pub(super) sleep: Sleep,
    meshes: Box<MeshCache>,
    pub(super) ownership: Ownership,
}

impl CharacterController {
    /// A character with its capsule's centre at `position`, facing -Z. By default the centre rests
    /// 0.92 above a floor.
    ///
    /// # Errors
    /// If a setting is out of range, or `position` is not finite.
    pub fn new(config: CharacterConfig, position: impl Into<Vector>) -> Result<Self, Error> {
        let (tuning, position) = (Tuning::new(config)?, position.into());
        point(&position).named("position")?;
        Ok(Self {
            state: State::new(&tuning.config, position),
            tuning,
            modifiers: ModifierSlot::default(),
            report: Report::default(),
            sleep: Sleep::default(),
            meshes: Box::default(),
            ownership: Ownership::default(),
        })
    }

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

    /// As [`step`](Self::step), with rules for single colliders.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        dt: f32,
    ) -> Result<(), Error> {
        self.step_by_rules(world, Some(surfaces), dt)
    }

    fn step_by_rules(
        &mut self,
        world: &mut impl World,
        surfaces: Option<&dyn Surfaces>,
        dt: f32,
    ) -> Result<(), Error> {
        let view = world.view();
        if is_tick_due(&view, dt)? {
            self.read_world(&view, surfaces, dt)?;
            self.write_world(&mut world.sets());
        }
        Ok(())
    }

    /// Runs the half of a step that only reads the world. A crowd runs this half in parallel.
    pub(crate) fn read_world(
        &mut self,
        world: &WorldView,
        surfaces: Option<&dyn Surfaces>,
        dt: f32,
    ) -> Result<(), Error> {
        self.confirm_body(world);
        if !(self.modifiers.active().is_some() && self.tick_with_modifiers(world, surfaces, dt)?) {
            self.tick_unless_asleep(world, surfaces, dt);
        }
        // The tick has just had this collider in the cache, and a crowd's serial half would not.
        if let Some(body) = self.state.setup.body {
            let touched = self.report.contacts.iter().map(|contact| contact.collider);
            self.report.stale_collider = self.collider_spec().stale_collider(world, body, touched);
        }
        Ok(())
    }

    /// Runs the tick and returns true, unless the modifiers turn out to be idle.
    #[inline(never)]
    fn tick_with_modifiers(
        &mut self,
        world: &WorldView,
        surfaces: Option<&dyn Surfaces>,
        dt: f32,
    ) -> Result<bool, Error> {
        let Self { tuning, state, modifiers, report, meshes, .. } = self;
        let Some(modifiers) = modifiers.for_tick() else {
            state.velocity.added = Vector::ZERO;
            return Ok(false);
        };
        modifiers.accept_requests(world)?;
        let up = state.up_by_gravity(world);
        (modifiers.water_level, modifiers.water_shift) =
            (modifiers.shifted_water_level(up), Vector::ZERO);
        let world = &world.with_unseen_shift(modifiers.unseen_shift.take());
        let query = &tuning.query_context(state, world, surfaces);
        tick::run(tuning, state, Some(modifiers), report, query, meshes, dt);
        Ok(true)
    }

    #[inline(always)]
    fn tick_unless_asleep(&mut self, world: &WorldView, surfaces: Option<&dyn Surfaces>, dt: f32) {
        let Self { tuning, state, report, sleep, meshes, .. } = self;
        let query = tuning.query_context(state, world, surfaces);
        if sleep.continues(state, &query, tuning.config.movement.lock_facing, dt) {
            return;
        }
        let mut run =
            |state: &mut State| tick::run(tuning, state, None, report, &query, meshes, dt);
        if !Sleep::may_begin(state) {
            run(state);
            return;
        }
        let mut before = *state;
        let searched = run(state);
        before.controls.update_forward(before.posture.up);
        if before == *state && report.events.as_slice().is_empty() {
            sleep.begin(state, &query, searched, dt);
        }
    }

    /// Starts to fetch what a tick reads of the next controller in a slice, since a large crowd
    /// does not fit in the cache. A prefetch is only a hint, so it is harmless past the slice's
    /// end.
    pub(crate) fn prefetch_next(&self) {
        const CACHE_LINE_BYTES: usize = 64;
        const INTO_L2: i32 = 1;
        fn prefetch<T>(own: &T) {
            let next = std::ptr::from_ref(own).wrapping_byte_add(size_of::<CharacterController>());
            for offset in (0..size_of::<T>()).step_by(CACHE_LINE_BYTES) {
                branches::prefetch_read_data::<T, INTO_L2>(next.wrapping_byte_add(offset));
            }
        }
        prefetch(&self.tuning);
        prefetch(&self.state);
    }

    /// Says whether [`write_world`](Self::write_world) has anything to do.
    pub(crate) fn must_write(&self) -> bool {
        !self.report.requests.is_empty() || self.state.setup.body.is_some()
    }

    /// Runs the half of a step that changes the world. This half is always serial.
    pub(crate) fn write_world(&mut self, world: &mut WorldSets) {
        if !self.report.requests.is_empty() {
            self.apply_impulses(world);
        }
        let Some(body) = self.state.setup.body else { return };
        let is_resting =
            self.state.ground_load.is_some() && self.state.velocity.relative() == Vector::ZERO;
        let slack = is_resting.then_some(RESTING_SLACK * self.tuning.capsule.slop);
        let target = Target { pose: self.body_pose(), order: self.state.setup.order, slack };
        self.ownership.placed_at = Some(target.pose.translation);
        if !character_body::set_target(world, body, target) {
            self.state.setup.body = None;
        }
        if let Some(collider) = self.report.stale_collider.take() {
            self.collider_spec().apply(world, collider);
        }
    }

    /// Gives dynamic bodies their impulses, and the character its knock-back from them.
    fn apply_impulses(&mut self, world: &mut WorldSets) {
        let state = &mut self.state;
        let mut knock_back = self.report.requests.apply(&mut state.ground_load, world);
        if state.mode.is_ground() {
            knock_back = reject(knock_back, state.posture.up);
        }
        if knock_back != Vector::ZERO && knock_back.is_finite() {
            state.velocity.own += knock_back;
            state.velocity.is_knocked |=
                knock_back.length() > SLIGHT_BLOW * self.tuning.config.capsule_radius;
        }
    }

    /// Returns the claim that the present state makes to a body, if it names one.
    pub(super) fn body_claim(&self, placed_at: Option<Vector>) -> Option<Claim> {
        let State { setup, posture, previous_posture, .. } = &self.state;
        let centers = [posture, previous_posture].map(|at| at.center(self.config()).as_vec3());
        setup.body.map(|body| Claim { body, placed_at, centers })
    }

    /// Returns the body in `world` that is the character's own, if it has one.
    pub(super) fn body_in(&self, world: &WorldView) -> Option<Claim> {
        match self.ownership.doubt.is_some() {
            true => self.ownership.judge(world, self.tuning.capsule.skin),
            false => self.body_claim(self.ownership.placed_at),
        }
    }

    /// Settles which body is the character's own, if a restore has left that in doubt.
    #[inline]
    pub(crate) fn confirm_body(&mut self, world: &WorldView) {
        if self.ownership.doubt.is_some() {
            let own = self.body_in(world);
            self.state.setup.body = own.map(|claim| claim.body);
            self.ownership.placed_at = own.and_then(|claim| claim.placed_at);
            self.ownership.doubt = None;
        }
    }

    /// Returns the pose that the character's own body should have.
    pub(crate) fn body_pose(&self) -> Pose {
        let posture = &self.state.posture;
        let center = posture.center(&self.tuning.config).as_vec3();
        Pose::from_parts(center, look_rotation(posture.facing, posture.up))
    }

    pub(crate) fn collider_spec(&self) -> ColliderSpec {
        let config = &self.tuning.config;
        ColliderSpec {
            half_height: self.state.posture.half_height(config),
            radius: config.capsule_radius,
            skin: config.skin,
            groups: self.state.setup.filter.groups,
            manners: Manners {
                stands_on_heads: config.characters.stand_on,
                is_shovable: config.characters.shove_speed > 0.0,
            },
        }
    }

    /// The settings in use.
    pub fn config(&self) -> &CharacterConfig {
        &self.tuning.config
    }

    /// Replaces the settings. If the capsule changes size, its foot stays where it is. The next
    /// step moves a larger capsule clear of walls. One that has no room is crushed where it stands,
    /// until there is room or it shrinks again.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_config(&mut self, config: CharacterConfig) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.tuning, Tuning::new(config)?);
        self.sleep.wake_up();
        let state = &mut self.state;
        let [old, new] = [&old, &self.tuning].map(|tuning| FittedSize {
            padded_radius: tuning.capsule.padded_radius,
            half_height: state.posture.half_height(&tuning.config),
        });
        let growth = state.posture.up * (new.padded_radius - old.padded_radius);
        if growth != Vector::ZERO {
            state.previous_posture.base += growth.as_dvec3();
            state.shift(growth);
        }
        if new.padded_radius > old.padded_radius || new.half_height > old.half_height {
            state.fitted_size.get_or_insert(old);
        }
        Ok(())
    }

    /// Replaces the mass-ratio fall-off curve and bakes it again. It acts on the next step.
    ///
    /// # Errors
    /// If the curve is invalid.
    pub fn refresh_mass_ratio_fall_off_curve(&mut self, curve: CurveData) -> Result<(), Error> {
        self.set_config(self.config().clone().with_mass_ratio_fall_off_curve_data(curve))
    }
}

/// Checks what a step is given, and says whether there is anything to do.
#[inline]
pub(crate) fn is_tick_due(world: &WorldView, dt: f32) -> Result<bool, Error> {
    let is_due = time_passes(dt)?;
    vector(&world.gravity).named("world.gravity")?;
    non_negative(&world.params.dt).named("world.integration_parameters.dt")?;
    Ok(is_due)
}
