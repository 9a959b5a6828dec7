//! Tracking one body from tick to tick, to measure its true velocity and to detect its teleports.

use super::motion::Motion;
use super::twist::{Twist, pivots};
use crate::backend::{BodyRef, StepOrder, StepParams};
use crate::error::{Check, Named, non_negative, optional, point};
use crate::math::{COORDINATE_ROUNDING, Pose, Vec3A};
use crate::record::{Value, record, stored_as};

/// The longest that a velocity is kept without being measured again, in seconds. A body that has crept
/// to a stop would otherwise seem to go on creeping.
const LONGEST_SPAN: f32 = 0.25;

/// How far a body may end from where its velocity would take it, without having teleported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TeleportLimits {
    pub distance: f32,
    pub angle: f32,
}

impl TeleportLimits {
    #[inline(always)]
    fn allow(&self, expected: &Twist, measured: &Twist, dt: f32) -> bool {
        ((measured.linear - expected.linear) * dt).length_squared() <= self.distance.powi(2)
            && ((measured.angular - expected.angular) * dt).length_squared() <= self.angle.powi(2)
    }
}

/// Which moment of the last tick a tracker's pose belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TrackedPose {
    /// The pose is the one at the end of the tick.
    AtEnd,
    /// The pose is the one at the start of a tick of length `dt`, whose end pose was only
    /// predicted.
    AtStart { dt: f32 },
}

stored_as!(
    TrackedPose = Self::AtEnd,
    Option<f32>,
    |&timing| if let TrackedPose::AtStart { dt } = timing { Some(dt) } else { None },
    |dt| dt.map_or(TrackedPose::AtEnd, |dt| TrackedPose::AtStart { dt })
        => |timing| if let TrackedPose::AtStart { dt } = timing { non_negative(dt) } else { Ok(()) }
);

record! {
    /// What is remembered about a body's motion. Velocities are measured from poses, because Rapier's
    /// own can be stale or capped, or can hold impulses that it has yet to solve.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct MotionTracker {
        /// The last pose that was observed.
        pub pose @0: Pose,
        pub timing @1: TrackedPose = TrackedPose::AtEnd,
        /// The last true velocity, which a teleport leaves unchanged.
        pub velocity @2: Twist,
        /// If the body teleported in the last tick, the velocity that would explain the jump. A body
        /// that makes the same jump again is really that fast, and this becomes its velocity.
        pub teleport_velocity @3: Option<Twist> = None,
        /// Along each axis, how far the body has gone since its velocity was last measured.
        pub span_travel @4: Vec3A = Vec3A::ZERO,
        /// Along each axis, how long ago that was.
        pub span_time @5: Vec3A = Vec3A::ZERO,
    }
}

impl MotionTracker {
    /// Is `*self = *other`, without a call to copy the bytes.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let Self { pose, timing, velocity, teleport_velocity, span_travel, span_time } = self;
        (*pose, *timing, *velocity) = (other.pose, other.timing, other.velocity);
        (*span_travel, *span_time) = (other.span_travel, other.span_time);
        if teleport_velocity.is_some() || other.teleport_velocity.is_some() {
            *teleport_velocity = other.teleport_velocity;
        }
    }

    /// Checks that the velocities are ones that a rider could have.
    pub(super) fn check_speeds(&self) -> Check {
        self.velocity.check_ridden().named("velocity")?;
        point(&self.span_travel).named("span_travel")?;
        non_negative(&self.span_time.min_element()).named("span_time")?;
        optional(&self.teleport_velocity, Twist::check_ridden).named("teleport_velocity")
    }

    /// Starts to track a body that is at rest at `pose`.
    pub fn at_rest(pose: Pose) -> Self {
        Self { pose, ..Self::blank() }
    }

    /// Starts to track `body`, which makes `motion` in this tick.
    pub fn begin(body: BodyRef, motion: &Motion, order: StepOrder, dt: f32) -> Self {
        let (pose, timing) = match must_predict(body, order) {
            true => (motion.start, TrackedPose::AtStart { dt }),
            false => (motion.end, TrackedPose::AtEnd),
        };
        Self { pose, timing, velocity: motion.velocity, ..Self::blank() }
    }

    /// Takes in the pose that comes `dt` after the last one, and says whether it is a teleport. The
    /// velocity is measured at the first of the `pivots`, and the last one may have been at either.
    #[inline(always)]
    pub fn observe(
        &mut self,
        pose: Pose,
        pivots: [Vec3A; 2],
        dt: f32,
        limits: TeleportLimits,
    ) -> bool {
        let start = std::mem::replace(&mut self.pose, pose);
        let mut measured = Twist::between(&start, &pose, pivots[0], dt);
        let explains = |expected: &Twist| {
            limits.allow(expected, &measured, dt)
                || limits.allow(expected, &Twist::between(&start, &pose, pivots[1], dt), dt)
        };
        let last_teleport = self.teleport_velocity.take();
        // The first test repeats a part of the second, and spares most ticks the call.
        if !limits.allow(&self.velocity, &measured, dt)
            && !explains(&self.velocity)
            && !last_teleport.as_ref().is_some_and(explains)
        {
            self.teleport_velocity = Some(measured);
            return true;
        }
        measured.linear = self.see_through_rounding(measured.linear, dt);
        self.velocity = measured;
        false
    }

    /// Returns the velocity to believe, given the one `measured` over the last `dt`. Far from the origin
    /// or in slow motion, one tick's move is mostly rounding. So the old velocity is kept for as long
    /// as it explains the poses, and is then measured over all of that time.
    #[inline(always)]
    fn see_through_rounding(&mut self, measured: Vec3A, dt: f32) -> Vec3A {
        let old = self.velocity.linear;
        let rounding = COORDINATE_ROUNDING * Vec3A::from(self.pose.translation).abs();
        let (travel, time) = (self.span_travel + measured * dt, self.span_time + dt);
        let is_sudden = ((measured - old) * dt).abs().cmpge(rounding);
        let is_due =
            (travel - old * time).abs().cmpgt(rounding) | time.cmpge(Vec3A::splat(LONGEST_SPAN));
        let ends_span = is_sudden | is_due | (travel.cmpeq(Vec3A::ZERO) & old.cmpeq(Vec3A::ZERO));
        [self.span_travel, self.span_time] =
            [travel, time].map(|sum| Vec3A::select(ends_span, Vec3A::ZERO, sum));
        Vec3A::select(is_sudden, measured, Vec3A::select(is_due, travel / time, old))
    }

    /// Reads the motion of `body` for this tick, and says whether it teleported.
    #[inline(always)]
    pub fn advance(
        &mut self,
        body: BodyRef,
        order: StepOrder,
        params: &StepParams,
        limits: TeleportLimits,
    ) -> (Motion, bool) {
        match (self.timing, must_predict(body, order)) {
            (TrackedPose::AtStart { dt }, true) => {
                let teleported =
                    self.observe(body.pose(), [body.local_center_of_mass(); 2], dt, limits);
                self.timing = TrackedPose::AtStart { dt: params.dt };
                (Motion::predict(body, self.velocity, params), teleported)
            }
            (TrackedPose::AtEnd, false) => {
                let (start, end) = (self.pose, end_pose(body, order, params));
                let pivots = pivots(body, &start, &end);
                let teleported = self.observe(end, pivots, params.dt, limits);
                (Motion::new(start, end, pivots[0], self.velocity), teleported)
            }
            // The body's type or the step order has changed, so the last pose is from another
            // moment.
            _ => {
                let motion = Motion::read(body, order, params);
                *self = Self::begin(body, &motion, order, params.dt);
                (motion, false)
            }
        }
    }
}

/// Says whether the end pose is unknown. Only Rapier's solver knows where a dynamic body will be
/// after the coming step, and another character may not have made its move yet.
#[inline]
fn must_predict(body: BodyRef, order: StepOrder) -> bool {
    body.is_character || (order == StepOrder::BeforeWorld && body.is_dynamic())
}

/// Returns the end pose of a body for which it is known.
#[inline(always)]
fn end_pose(body: BodyRef, order: StepOrder, params: &StepParams) -> Pose {
    match (order, body.target_pose()) {
        (StepOrder::BeforeWorld, Some(target)) => target,
        (StepOrder::BeforeWorld, None) => {
            Motion::predict(body, Twist::of(body, params), params).end
        }
        (StepOrder::AfterWorld, _) => body.pose(),
    }
}
