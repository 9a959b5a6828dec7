//! A place to land, and how it moves.

use serde::{Deserialize, Serialize};

use super::error::PerchError;
use crate::backend::ReadWorld;
use crate::error::{
    Check, Error, Named, is_valid_pose, require, tick_length, time_passes, valid_pose, vector,
};
use crate::handle::RigidBodyHandle;
use crate::math::{COORDINATE_ROUNDING, DVec3, Pose, Vec3A, Vector, exp, to_f64};
use crate::record::{Value, record};
use crate::support::{Motion, MotionTracker, TeleportLimits, Twist};

/// The time over which acceleration is filtered, in seconds. A longer time lags a rocking deck, and
/// a shorter one lets rounding through.
pub(super) const FILTER_TIME: f32 = 0.04;
/// Two axes whose scales differ by less than this fraction are scaled alike. An exact comparison
/// would refuse a uniform scale that was read back from a matrix.
const SAME_SCALE: f32 = 1.0e-4;
/// A spot sees every move as motion. What counts as a teleport is each flyer's own setting.
const NO_TELEPORTS: TeleportLimits =
    TeleportLimits { distance: f32::INFINITY, angle: f32::INFINITY };

/// How a slot moves, as of the last sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlotMotion {
    /// The slot's pose in the world.
    pub pose: Pose,
    /// The slot's velocity, which is the support's `v + ω × r`.
    pub linear_velocity: Vector,
    /// The support's angular velocity, in rad/s.
    pub angular_velocity: Vector,
    /// The slot's acceleration, filtered over a fixed time.
    pub linear_acceleration: Vector,
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Slot {
        /// The pose of a perched flyer, in the support's frame and before the support's scale.
        pub contact @0: Pose,
        pub is_taken @1: bool = false,
        /// The slot's mean velocity over the last tick, which belongs to the middle of that tick.
        pub mean_velocity @2: Vector = Vector::ZERO,
        /// The two stages of the acceleration filter.
        pub filter @3: (Vector, Vector),
    }
}

impl Slot {
    /// Returns the part of the last velocity that is only rounding in the support's poses. The
    /// filter's two stages agree while the acceleration is steady, so their difference shows it.
    pub fn jitter(&self, sample: &Sample) -> Vector {
        let lag = sample.dt / (exp(sample.dt / FILTER_TIME) - 1.0);
        let most = COORDINATE_ROUNDING * sample.tracker.pose.translation.abs() / sample.dt;
        ((self.filter.0 - self.filter.1) * lag).min(most).max(-most)
    }
}

record! {
    /// What has been seen of the support.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Sample {
        pub tracker @0: MotionTracker,
        /// The pose one sample earlier.
        pub previous @1: Pose,
        pub dt @2: f32,
        /// Whether the tracker holds a velocity yet, which takes two poses.
        pub has_velocity @3: bool = false,
    }
    => |sample: &Self| tick_length(sample.dt)
}

record! {
    /// A support with one or more slots to land on: a Rapier body, or anything whose pose the game
    /// knows. Sample it once a tick, before stepping its flyers.
    ///
    /// It serialises with a format version, so it can be saved beside its flyers' states. A saved spot
    /// that holds a value which no spot could have is refused as it is read.
    #[derive(Clone, Debug, PartialEq)]
    pub struct PerchSpot {
        pub(crate) body @0: Option<RigidBodyHandle> = None,
        pub(crate) slots @1: Vec<Slot> => some_slots,
        pub(crate) sample @2: Option<Sample> = None,
        /// The scale that the game last reported, which the next sample takes.
        pub(crate) reported_scale @3: Vector = Vector::ONE => vector,
        /// The scale at the last sample.
        pub(crate) scale @4: Vector = Vector::ONE => vector,
        /// The scale at the sample before that.
        pub(crate) previous_scale @5: Vector = Vector::ONE => vector,
    }
}

impl PerchSpot {
    /// A spot on `body`. Each slot is the pose of a perched flyer, in the body's frame.
    ///
    /// # Errors
    /// If there is no slot, or one is not a finite pose.
    pub fn on_body(
        body: RigidBodyHandle,
        slots: impl IntoIterator<Item = Pose>,
    ) -> Result<Self, Error> {
        Ok(Self { body: Some(body), ..Self::fed(slots)? })
    }

    /// A spot whose poses the game gives to [`feed`](Self::feed).
    ///
    /// # Errors
    /// If there is no slot, or one is not a finite pose.
    pub fn fed(slots: impl IntoIterator<Item = Pose>) -> Result<Self, Error> {
        let slot = |(index, contact)| {
            valid_pose(&contact).named(format_args!("slots[{index}]"))?;
            Ok(Slot { contact, ..Slot::blank() })
        };
        let slots: Vec<_> =
            slots.into_iter().enumerate().map(slot).collect::<Result<_, Error>>()?;
        some_slots(&slots).named("slots")?;
        Ok(Self { slots, ..Self::blank() })
    }

    /// Reads the body's pose. Call it after the world has stepped by `dt`. A body that is gone or
    /// disabled makes the spot lost.
    ///
    /// # Errors
    /// If `dt` is out of range, or the spot is not on a body.
    pub fn sample(&mut self, world: &impl ReadWorld, dt: f32) -> Result<(), Error> {
        require(self.body.is_some(), "a fed spot", "on a body; give it poses with `feed`")
            .named("spot")?;
        let is_due = time_passes(dt)?;
        let body = self.body.and_then(|body| world.view().body(body));
        match body.filter(|body| body.is_enabled() && is_valid_pose(&body.pose())) {
            Some(body) if is_due => self.observe(body.pose(), dt),
            Some(_) => {}
            None => self.lose(),
        }
        Ok(())
    }

    /// Gives the support's pose, `dt` after the last one.
    ///
    /// # Errors
    /// If `dt` is out of range, or `pose` is not finite.
    pub fn feed(&mut self, pose: Pose, dt: f32) -> Result<(), Error> {
        valid_pose(&pose).named("pose")?;
        if time_passes(dt)? {
            self.observe(pose, dt);
        }
        Ok(())
    }

    /// Reports the support's scale, which multiplies the slots' positions from the next sample on.
    /// Only one that is uniform, positive and steady can be landed on.
    pub fn set_scale(&mut self, scale: impl Into<Vector>) {
        let scale = scale.into();
        // JSON cannot hold a scale that is not finite. Such a scale is stored as zero, on which a
        // landing is refused with the same error.
        self.reported_scale = if vector(&scale).is_ok() { scale } else { Vector::ZERO };
    }

    /// Says that the support is gone. Its flyers abort on their next step.
    pub fn lose(&mut self) {
        self.sample = None;
    }

    /// The number of slots.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// Whether a flyer is on `slot` or on its way there.
    pub fn is_occupied(&self, slot: usize) -> bool {
        self.slots.get(slot).is_some_and(|slot| slot.is_taken)
    }

    /// Frees a slot whose flyer was dropped without leaving it.
    pub fn release(&mut self, slot: usize) {
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.is_taken = false;
        }
    }

    /// How `slot` moves, unless there is no such slot or the support is lost. A still support
    /// gives exact zeros.
    pub fn motion(&self, slot: usize) -> Option<SlotMotion> {
        let (slot, sample) = (self.slots.get(slot)?, self.sample.as_ref()?);
        let (support, acceleration) = (&sample.tracker.pose, slot.filter.1);
        Some(SlotMotion {
            pose: Pose::from_parts(
                self.slot_position(slot, support).as_vec3(),
                support.rotation * slot.contact.rotation,
            ),
            linear_velocity: slot.mean_velocity + acceleration * (0.5 * sample.dt),
            angular_velocity: sample.tracker.velocity.angular.into(),
            linear_acceleration: acceleration,
        })
    }

    /// Returns where a slot is when the support is at `pose`.
    pub(super) fn slot_position(&self, slot: &Slot, pose: &Pose) -> DVec3 {
        let point = (slot.contact.translation * self.scale).as_dvec3();
        to_f64(pose).transform_point(point)
    }

    pub(super) fn check_scale(&self) -> Result<(), PerchError> {
        let scale = self.scale;
        let is_like_x =
            |other: Vector| (other - scale.x).abs().max_element() <= SAME_SCALE * scale.x;
        let is_supported = scale.x > 0.0 && is_like_x(scale) && scale == self.previous_scale;
        is_supported.then_some(()).ok_or(PerchError::UnsupportedScale { scale })
    }

    fn observe(&mut self, pose: Pose, dt: f32) {
        self.previous_scale = if self.sample.is_some() { self.scale } else { self.reported_scale };
        self.scale = self.reported_scale;
        let seen = self.sample;
        let mut tracker = seen.map_or(MotionTracker::at_rest(pose), |seen| seen.tracker);
        let previous = tracker.pose;
        let was_still = tracker.velocity == Twist::ZERO;
        tracker.observe(pose, [Vec3A::ZERO; 2], dt, NO_TELEPORTS);
        self.sample = Some(Sample { tracker, previous, dt, has_velocity: seen.is_some() });
        if previous == pose && was_still {
            self.slots
                .iter_mut()
                .for_each(|slot| (slot.mean_velocity, slot.filter) = Default::default());
            return;
        }
        // The tracker has filtered rounding out of the origin's velocity, so the same rounding is
        // taken off each slot's velocity.
        let rounding =
            (pose.translation - previous.translation) / dt - Vector::from(tracker.velocity.linear);
        let blend = 1.0 - exp(-dt / FILTER_TIME);
        let motion = Motion::new(previous, pose, Vec3A::ZERO, tracker.velocity);
        for index in 0..self.slots.len() {
            let moved = motion.displacement_at(self.slot_position(&self.slots[index], &previous));
            let velocity = Vector::from(moved) / dt - rounding;
            let slot = &mut self.slots[index];
            let change = velocity - std::mem::replace(&mut slot.mean_velocity, velocity);
            if let Some(seen) = seen.filter(|seen| seen.has_velocity) {
                slot.filter.0 = slot.filter.0.lerp(change * 2.0 / (dt + seen.dt), blend);
                slot.filter.1 = slot.filter.1.lerp(slot.filter.0, blend);
            }
        }
    }
}

fn some_slots(slots: &[Slot]) -> Check {
    require(!slots.is_empty(), slots, "one pose or more")
}
