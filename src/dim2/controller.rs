//! The controller in a plane: making one, stepping it and saving it.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use rapier2d::prelude::Vector;
use serde::{Deserialize, Serialize};

use super::config::CharacterConfig;
use super::convert::reword;
use super::event::{Contact, Event};
use super::sealed::{Plane, ReadWorld, World};
use super::surfaces::{Lent, Surfaces};
use crate::backend::rapier2d::space::{lift, lower};
use crate::controller::{self, Facade};
use crate::curve::CurveData;
use crate::error::Error;
use crate::tick::{MAX_CONTACTS, MAX_EVENTS};

/// A capsule or a box that walks, rides platforms and pushes back.
///
/// It lives beside a Rapier world and adds nothing to it. Step it once for each step of the world.
#[derive(Clone, Debug)]
pub struct CharacterController {
    kernel: controller::CharacterController,
    config: CharacterConfig,
    /// The last step's events and contacts, which are converted when they are first read.
    events: OnceLock<ArrayVec<Event, MAX_EVENTS>>,
    contacts: OnceLock<ArrayVec<Contact, MAX_CONTACTS>>,
}

/// Everything about a character that survives a tick, apart from its config.
///
/// It is opaque, serialises in any serde format, and opens in every later release. Restore it beside the
/// world that it was saved with, since it names bodies by handle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SyncState(crate::state::SyncState);

impl Facade for CharacterController {
    #[inline(always)]
    fn kernel(&self) -> &controller::CharacterController {
        &self.kernel
    }

    #[inline(always)]
    fn kernel_mut(&mut self) -> &mut controller::CharacterController {
        self.events.take();
        self.contacts.take();
        &mut self.kernel
    }

    fn understudy(&self) -> Self {
        let (kernel, config) = (self.kernel.understudy(), self.config.clone());
        Self { kernel, config, events: OnceLock::new(), contacts: OnceLock::new() }
    }

    fn reword(error: Error) -> Error {
        reword(error)
    }
}

impl CharacterController {
    /// A character with its centre at `position`, facing +X. By default the centre rests 0.92 above a
    /// floor, and that of a box rests at half its height.
    ///
    /// # Errors
    /// If a setting is out of range, or `position` is not finite.
    pub fn new(config: CharacterConfig, position: impl Into<Vector>) -> Result<Self, Error> {
        let kernel =
            controller::CharacterController::tuned(config.tuning()?, lift(position.into()));
        let (kernel, events, contacts) =
            (kernel.map_err(reword)?, OnceLock::new(), OnceLock::new());
        Ok(Self { kernel, config, events, contacts })
    }

    /// The settings in use.
    pub fn config(&self) -> &CharacterConfig {
        &self.config
    }

    /// Replaces the settings. If the character changes size, its foot stays where it is, and the next step
    /// moves it clear of walls.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_config(&mut self, config: CharacterConfig) -> Result<(), Error> {
        self.kernel.retune(config.tuning()?);
        self.config = config;
        Ok(())
    }

    /// Replaces the mass-ratio fall-off curve.
    ///
    /// # Errors
    /// If the curve is invalid.
    pub fn refresh_mass_ratio_fall_off_curve(&mut self, curve: CurveData) -> Result<(), Error> {
        self.set_config(self.config.clone().with_mass_ratio_fall_off_curve_data(curve))
    }

    /// Moves the character by one tick of `dt` seconds, and gives dynamic bodies their impulses.
    ///
    /// # Errors
    /// If `dt` is not from 0 to 10, or the world's gravity or time step is out of range. Also once, if a
    /// seat or a reference body has just been named by a stale handle.
    pub fn step(&mut self, world: &mut impl World, dt: f32) -> Result<(), Error> {
        self.kernel_mut().step_by_rules(world, None, dt).map_err(reword)
    }

    /// As [`step`](Self::step), with rules for single colliders, such as one-way platforms and ladders.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        dt: f32,
    ) -> Result<(), Error> {
        self.kernel_mut().step_by_rules(world, Some(&Lent(surfaces)), dt).map_err(reword)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        self.events.get_or_init(|| self.kernel.events().iter().copied().map(lower).collect())
    }

    /// What held or stopped the character in the last step, up to eight contacts. Its ground comes first.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.get_or_init(|| self.kernel.true_contacts().map(lower).collect())
    }

    /// Saves the state, with the held input and all else that has been set, apart from the config.
    pub fn sync_state(&self) -> SyncState {
        SyncState(self.kernel.sync_state())
    }

    /// Restores a saved state. With the same config, world and input, the following steps repeat bit for
    /// bit.
    ///
    /// # Errors
    /// If the state holds a value that no controller could have saved.
    pub fn apply_sync_state(&mut self, saved: &SyncState) -> Result<(), Error> {
        self.kernel_mut().apply_sync_state(&saved.0).map_err(reword)
    }

    /// Moves the character by `delta` at once, and returns how far it went. It stops at walls, follows the
    /// ground, and keeps its velocity.
    ///
    /// # Errors
    /// As for [`cast`](Self::cast).
    pub fn translate(
        &mut self,
        world: &impl ReadWorld,
        delta: impl Into<Vector>,
    ) -> Result<Vector, Error> {
        self.kernel_mut().translate(&Plane(world), lift(delta.into())).map(lower).map_err(reword)
    }
}
