//! A place to land, and how it moves.

use glamx::DVec3;
use rapier3d::prelude::{Pose, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use super::error::PerchError;
use crate::error::{Error, Named, require, time_passes};
use crate::math::{exp, widen};
use crate::platform::{Anchor, Motion, TeleportLimits, Track, check_pose, is_sound};
use crate::version::FormatVersion;
use crate::world::World;

/// The time over which acceleration is filtered, in seconds. Longer lags a rocking deck; shorter
/// lets rounding through.
const FILTER_TIME: f32 = 0.04;
/// Scales that differ by less than this share are the same.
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
    /// Its velocity: the support's `v + ω × r`.
    pub linear_velocity: Vector,
    /// The support's angular velocity, in rad/s.
    pub angular_velocity: Vector,
    /// Its acceleration, filtered over a fixed time.
    pub linear_acceleration: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Slot {
    /// In the support's frame, before its scale.
    pub contact: Pose,
    pub is_taken: bool,
    /// Its velocity over the last tick, which belongs to the middle of that tick.
    pub mean_velocity: Vector,
    /// The two stages of the acceleration filter.
    filter: [Vector; 2],
}

/// What has been seen of the support.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    pub track: Track,
    /// The pose one sample earlier.
    pub previous: Pose,
    pub dt: f32,
    /// Whether the track holds a velocity yet, which takes two poses.
    has_velocity: bool,
}

/// A support with one or more slots to land on: a Rapier body, or anything whose pose the game
/// knows. Sample it once a tick, before stepping its flyers.
///
/// It serialises with a format version, so it can be saved beside its flyers' states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PerchSpot {
    format_version: FormatVersion<1>,
    body: Option<RigidBodyHandle>,
    pub(super) slots: Vec<Slot>,
    pub(super) sample: Option<Sample>,
    /// The scale last reported, and the ones that the last two samples had.
    scales: [Vector; 3],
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
            check_pose(&contact).named(format_args!("slots[{index}]"))?;
            Ok(Slot {
                contact,
                is_taken: false,
                mean_velocity: Vector::ZERO,
                filter: [Vector::ZERO; 2],
            })
        };
        let slots: Vec<_> =
            slots.into_iter().enumerate().map(slot).collect::<Result<_, Error>>()?;
        require(!slots.is_empty(), &slots, "one pose or more").named("slots")?;
        Ok(Self {
            format_version: FormatVersion,
            body: None,
            slots,
            sample: None,
            scales: [Vector::ONE; 3],
        })
    }

    /// Reads the body's pose. Call it after the world has stepped by `dt`. A body that is gone or
    /// disabled makes the spot lost.
    ///
    /// # Errors
    /// If `dt` is out of range, or the spot is not on a body.
    pub fn sample(&mut self, world: &impl World, dt: f32) -> Result<(), Error> {
        require(self.body.is_some(), "a fed spot", "on a body; give it poses with `feed`")
            .named("spot")?;
        let is_due = time_passes(dt)?;
        let body = self.body.and_then(|body| world.view().bodies.get(body));
        match body.filter(|body| body.is_enabled() && is_sound(body.position())) {
            Some(body) if is_due => self.observe(*body.position(), dt),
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
        check_pose(&pose).named("pose")?;
        if time_passes(dt)? {
            self.observe(pose, dt);
        }
        Ok(())
    }

    /// Reports the support's scale, which multiplies the slots' positions from the next sample on.
    /// Only one that is uniform, positive and steady can be landed on.
    pub fn set_scale(&mut self, scale: impl Into<Vector>) {
        let scale = scale.into();
        self.scales[0] = if crate::error::vector(&scale).is_ok() { scale } else { Vector::ZERO };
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
        let (support, acceleration) = (&sample.track.pose, slot.filter[1]);
        Some(SlotMotion {
            pose: Pose::from_parts(
                self.place(slot, support).as_vec3(),
                support.rotation * slot.contact.rotation,
            ),
            linear_velocity: slot.mean_velocity + acceleration * (0.5 * sample.dt),
            angular_velocity: sample.track.velocity.angular.into(),
            linear_acceleration: acceleration,
        })
    }

    /// Where a slot is when the support is at `pose`.
    pub(super) fn place(&self, slot: &Slot, pose: &Pose) -> DVec3 {
        let point = (slot.contact.translation * self.scales[1]).as_dvec3();
        Anchor { point, facing: Vector::NEG_Z }.point(&widen(pose))
    }

    pub(super) fn check_scale(&self) -> Result<(), PerchError> {
        let [_, scale, before] = self.scales;
        let is_like_x =
            |other: Vector| (other - scale.x).abs().max_element() <= SAME_SCALE * scale.x;
        let is_supported = scale.x > 0.0 && is_like_x(scale) && scale == before;
        is_supported.then_some(()).ok_or(PerchError::UnsupportedScale { scale })
    }

    fn observe(&mut self, pose: Pose, dt: f32) {
        let [reported, last, _] = self.scales;
        self.scales = [reported, reported, if self.sample.is_some() { last } else { reported }];
        let seen = self.sample;
        let mut track = seen.map_or(Track::at(pose), |seen| seen.track);
        let previous = track.pose;
        let was_still = track.velocity == Default::default();
        track.observe(pose, Vector::ZERO, dt, NO_TELEPORTS);
        self.sample = Some(Sample { track, previous, dt, has_velocity: seen.is_some() });
        if previous == pose && was_still {
            self.slots
                .iter_mut()
                .for_each(|slot| (slot.mean_velocity, slot.filter) = Default::default());
            return;
        }
        // What the track's smoothing took off the origin's velocity is rounding, for slots too.
        let rounding =
            (pose.translation - previous.translation) / dt - Vector::from(track.velocity.linear);
        let blend = 1.0 - exp(-dt / FILTER_TIME);
        let motion = Motion::new(previous, pose, Vector::ZERO, track.velocity);
        for index in 0..self.slots.len() {
            let velocity = motion.carry(self.place(&self.slots[index], &previous)) / dt - rounding;
            let slot = &mut self.slots[index];
            let change = velocity - std::mem::replace(&mut slot.mean_velocity, velocity);
            if let Some(seen) = seen.filter(|seen| seen.has_velocity) {
                slot.filter[0] = slot.filter[0].lerp(change * 2.0 / (dt + seen.dt), blend);
                slot.filter[1] = slot.filter[1].lerp(slot.filter[0], blend);
            }
        }
    }
}
