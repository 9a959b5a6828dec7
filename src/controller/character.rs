//! The controller itself: making one, configuring it, and describing its own body.

use super::ownership::{Claim, Ownership};
use super::step_rules::StepRules;
use crate::backend::character_body::ColliderSpec;
use crate::backend::{BodyShape, Manners, Role, WorldView};
use crate::config::CharacterConfig;
use crate::curve::CurveData;
use crate::error::{Error, Named, point};
use crate::math::{Pose, Rotation, Vec2, Vec3A, Vector, look_rotation, rotation_in_plane};
use crate::prefetch::prefetch;
use crate::state::{FittedSize, ModifierSlot, Posture, State};
use crate::tick::{Report, Sleep, Tuning, keep_to_plane};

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
    pub(super) ownership: Ownership,
    pub(crate) rules: StepRules,
    #[cfg(feature = "recording")]
    pub(super) recorder: Option<Box<crate::recording::Recorder>>,
}

impl CharacterController {
    /// A character with its capsule's centre at `position`, facing -Z. By default the centre rests
    /// 0.92 above a floor.
    ///
    /// # Errors
    /// If a setting is out of range, or `position` is not finite.
    pub fn new(config: CharacterConfig, position: impl Into<Vector>) -> Result<Self, Error> {
        Self::tuned(Tuning::new(config, None)?, position.into())
    }

    pub(crate) fn tuned(tuning: Tuning, position: Vector) -> Result<Self, Error> {
        point(&position).named("position")?;
        let mut state = State::new(&tuning.config, position.into());
        keep_to_plane(&tuning, &mut state);
        state.previous_posture = state.posture;
        Ok(Self {
            state,
            tuning,
            modifiers: ModifierSlot::default(),
            report: Report::default(),
            sleep: Sleep::default(),
            ownership: Ownership::default(),
            rules: StepRules::None,
            #[cfg(feature = "recording")]
            recorder: None,
        })
    }

    /// Starts to fetch what a tick reads of the controller that is `stride` bytes on in a slice, since
    /// a large crowd does not fit in the cache. That is harmless past the slice's end.
    #[inline]
    pub(crate) fn prefetch_next(&self, stride: usize) {
        prefetch((&raw const self.tuning).wrapping_byte_add(stride), 1);
        prefetch((&raw const self.state).wrapping_byte_add(stride), 1);
        prefetch((&raw const self.sleep).wrapping_byte_add(stride), 1);
        prefetch((&raw const self.ownership).wrapping_byte_add(stride), 1);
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
        Pose::from_parts(self.position(), self.rotation_of(&self.state.posture))
    }

    /// Returns the rotation that a `posture` has. In a plane it shows no facing.
    pub(super) fn rotation_of(&self, posture: &Posture) -> Rotation {
        match self.tuning.silhouette() {
            None => look_rotation(posture.facing, posture.up),
            Some(_) => rotation_in_plane(self.state.controls.forward.cross(posture.up).truncate()),
        }
    }

    /// Returns the shape that the character has now, as the game sees it.
    pub(crate) fn body_shape(&self) -> BodyShape {
        let (config, silhouette) = (&self.tuning.config, self.tuning.silhouette());
        let spread = silhouette.map_or(Vec2::ZERO, |silhouette| silhouette.spread);
        let half_height = self.state.posture.half_height(config) + spread.y;
        match silhouette.and_then(|silhouette| silhouette.corner) {
            Some(_) => BodyShape::Box(spread.with_y(half_height)),
            None => BodyShape::Capsule { half_height, radius: config.capsule_radius },
        }
    }

    pub(crate) fn collider_spec(&self) -> ColliderSpec {
        let config = &self.tuning.config;
        let seat = self.seat().map(|(body, _)| body);
        ColliderSpec {
            shape: self.body_shape(),
            skin: if self.tuning.capsule.is_thin() { 0.0 } else { config.skin },
            groups: self.state.setup.filter.groups,
            manners: Manners::new(config.characters.stand_on, config.characters.shove_speed > 0.0),
            role: if seat.is_some() { Role::Seated } else { self.report.role },
            seat,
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
        self.retune(Tuning::new(config, None)?);
        Ok(())
    }

    pub(crate) fn retune(&mut self, tuning: Tuning) {
        let (center, old) = (self.position_f64(), std::mem::replace(&mut self.tuning, tuning));
        self.sleep.wake_up();
        #[cfg(feature = "recording")]
        self.recorder.iter_mut().for_each(|recorder| recorder.forget_tuning());
        let overhead = |tuning: &Tuning| tuning.silhouette().and_then(|it| it.overhead);
        if overhead(&old) != overhead(&self.tuning) {
            return self.change_view(center);
        }
        let state = &mut self.state;
        let [old, new] = [&old, &self.tuning].map(|tuning| FittedSize {
            padded_radius: tuning.capsule.padded_radius,
            half_height: state.posture.half_height(&tuning.config),
        });
        let growth = state.posture.up * (new.padded_radius - old.padded_radius);
        if growth != Vec3A::ZERO {
            state.previous_posture.base += growth.as_dvec3();
            state.shift(growth);
        }
        if new.padded_radius > old.padded_radius || new.half_height > old.half_height {
            state.fitted_size.get_or_insert(old);
        }
    }

    /// Replaces the mass-ratio fall-off curve and bakes it again. It acts on the next step.
    ///
    /// # Errors
    /// If the curve is invalid.
    pub fn refresh_mass_ratio_fall_off_curve(&mut self, curve: CurveData) -> Result<(), Error> {
        self.set_config(self.config().clone().with_mass_ratio_fall_off_curve_data(curve))
    }
}
