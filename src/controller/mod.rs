//! The character controller: its public face here, and the phases of its tick in the files beside.

mod air;
mod arrive;
mod command;
mod holds;
mod leave;
mod observe;
mod react;
mod report;
mod rest;
mod ride;
mod state;
mod sync;
mod tick;
mod walk;

use rapier3d::prelude::{Pose, Vector};

pub use sync::SyncState;

use self::report::Report;
use self::rest::Rest;
use self::state::State;
use self::tick::Tuning;
use crate::collision::{Capsule, Scratch, Viewer};
use crate::config::CharacterConfig;
use crate::curve::{BakedCurve, CurveData};
use crate::error::{Error, Named, non_negative, point, time_passes, vector};
use crate::math::look;
use crate::reaction::own_body::{self, Outline};
use crate::surface::Surfaces;
use crate::world::{View, World, WorldSets};

/// A capsule that walks, rides platforms and pushes back.
///
/// It lives beside a Rapier world and adds nothing to it. Step it once for each step of the world.
#[derive(Clone, Debug)]
pub struct CharacterController {
    tuning: Tuning,
    state: State,
    report: Report,
    rest: Rest,
}

impl Tuning {
    fn new(config: CharacterConfig) -> Result<Self, Error> {
        config.validate()?;
        let fall_off = BakedCurve::new(&config.mass_ratio_fall_off_curve_data)?;
        Ok(Self { capsule: Capsule::new(&config), fall_off, config })
    }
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
            report: Report::default(),
            rest: Rest::default(),
        })
    }

    /// Moves the character by one tick of `dt` seconds, and gives dynamic bodies their impulses.
    /// A `dt` of 0 does nothing.
    ///
    /// # Errors
    /// If `dt` is not from 0 to 10, or the world's gravity or time step is out of range.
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
            self.read_world(&view, surfaces, dt);
            self.write_world(&mut world.sets());
        }
        Ok(())
    }

    /// The half of a step that only reads the world, which a crowd runs in parallel.
    pub(crate) fn read_world(&mut self, world: &View, surfaces: Option<&dyn Surfaces>, dt: f32) {
        self.tick_or_rest(world, surfaces, dt);
        // The tick has just had this collider in cache, which a crowd's serial half would not.
        if let Some(body) = self.state.setup.body {
            self.report.requests.reshaped = self.outline().stale_collider(world, body);
        }
    }

    #[inline(always)]
    fn tick_or_rest(&mut self, world: &View, surfaces: Option<&dyn Surfaces>, dt: f32) {
        let viewer = viewer(&self.tuning, &self.state, world, surfaces);
        if self.rest.continues(&mut self.state, &viewer, dt) {
            return;
        }
        let may_rest = Rest::may_begin(&self.state, &viewer);
        let mut tick = |state: &mut State| {
            Scratch::with(|scratch| {
                tick::run(&self.tuning, state, &mut self.report, &viewer, scratch, dt)
            })
        };
        if !may_rest {
            tick(&mut self.state);
            return;
        }
        let mut before = self.state;
        let explored = tick(&mut self.state);
        before.controls.aim(before.posture.up);
        if before == self.state && self.report.events.is_empty() {
            self.rest.begin(&self.state, &viewer, explored, dt);
        }
    }

    /// Starts to fetch what a tick reads of the next controller in a slice, since a large crowd
    /// does not fit in the cache. It is only a hint, so past the slice's end it does no harm.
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

    /// Whether the other half has anything to do.
    pub(crate) fn must_write(&self) -> bool {
        !self.report.requests.is_empty() || self.state.setup.body.is_some()
    }

    /// The half that changes the world, which is always serial.
    pub(crate) fn write_world(&mut self, world: &mut WorldSets) {
        if !self.report.requests.is_empty() {
            self.report.requests.carry_out(&mut self.state, world);
        }
        let Some(body) = self.state.setup.body else { return };
        if !own_body::place(world, body, self.body_pose()) {
            self.state.setup.body = None;
        }
        if let Some(collider) = self.report.requests.reshaped.take() {
            self.outline().reshape(world, collider);
        }
    }

    fn body_pose(&self) -> Pose {
        let posture = self.state.posture;
        let center = posture.base + posture.to_center(&self.tuning.config);
        Pose::from_parts(center.as_vec3(), look(posture.facing, posture.up))
    }

    fn outline(&self) -> Outline {
        let config = &self.tuning.config;
        Outline {
            half_height: self.state.posture.half_height(config),
            radius: config.capsule_radius,
            groups: self.state.setup.filter.groups,
        }
    }

    /// The settings in use.
    pub fn config(&self) -> &CharacterConfig {
        &self.tuning.config
    }

    /// Replaces the settings. If the capsule changes size, its foot stays where it is.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_config(&mut self, config: CharacterConfig) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.tuning, Tuning::new(config)?);
        self.rest.end();
        let growth = self.state.posture.up * (self.tuning.capsule.reach - old.capsule.reach);
        if growth != Vector::ZERO {
            self.state.posture.base += growth.as_dvec3();
            self.state.previous.base += growth.as_dvec3();
            if let Some(support) = &mut self.state.support {
                support.offset -= growth;
            }
            self.state.reanchor();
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

#[inline]
fn viewer<'a>(
    tuning: &'a Tuning,
    state: &State,
    world: &'a View,
    surfaces: Option<&'a dyn Surfaces>,
) -> Viewer<'a> {
    let setup = &state.setup;
    Viewer {
        world,
        surfaces,
        config: &tuning.config,
        order: setup.order,
        filter: setup.filter,
        own_body: setup.body,
    }
}

/// Checks what a step is given, and says whether there is anything to do.
#[inline]
pub(crate) fn is_tick_due(world: &View, dt: f32) -> Result<bool, Error> {
    let is_due = time_passes(dt)?;
    vector(&world.gravity).named("world.gravity")?;
    non_negative(&world.params.dt).named("world.integration_parameters.dt")?;
    Ok(is_due)
}
