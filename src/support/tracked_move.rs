//! One tick of a tracked body, worked out once for all the riders that step in a row.
//!
//! The riders of one deck mostly remember the same about it, so each thread keeps its last result.
//! That is reused only for the very same bits of input, and so never changes what a tick does.

use super::motion::Motion;
use super::tracker::{MotionTracker, TeleportLimits, TrackedPose};
use crate::backend::{BodyRef, StepOrder, StepParams};
use crate::geometry::ShapeFrame;
use crate::math::{DPose3, DVec3, Mat3A, Rotation, Vec3A, Vec4, axis_part, to_f64};

/// The bits of every number that a [`TrackedMove`] depends on. Unlike `==`, they tell 0.0 from -0.0.
type Inputs = [[u32; 4]; 15];

/// A body's pose at the end of the tick, in the two forms that a rider needs.
#[derive(Clone, Copy)]
pub(crate) struct EndFrame {
    pub pose: DPose3,
    axes: Mat3A,
    /// This is false if the axes are the world's.
    is_turned: bool,
}

impl EndFrame {
    /// Turns a `direction` from the body's axes to the world's.
    #[inline(always)]
    pub fn to_world(self, direction: Vec3A) -> Vec3A {
        if self.is_turned { self.axes * direction } else { direction }
    }

    /// Turns a `direction` from the world's axes to the body's.
    #[inline(always)]
    pub fn to_local(self, direction: Vec3A) -> Vec3A {
        let Mat3A { x_axis, y_axis, z_axis } = self.axes;
        match self.is_turned {
            true => Vec3A::new(x_axis.dot(direction), y_axis.dot(direction), z_axis.dot(direction)),
            false => direction,
        }
    }

    /// Returns the frame for a query whose origin is at `point` within the body.
    #[inline(always)]
    pub fn seen_from(&self, point: DVec3) -> ShapeFrame {
        ShapeFrame::turned(self.axes, self.is_turned, point)
    }
}

/// What a tracker makes of one tick of its body.
#[derive(Clone, Copy)]
pub(crate) struct TrackedMove {
    /// The tracker after the tick.
    pub tracker: MotionTracker,
    pub motion: Motion,
    pub teleported: bool,
    /// The rotation from where the body was believed to end the last tick.
    pub turn: Rotation,
    pub end: EndFrame,
}

/// The last move that this thread has worked out, if another rider can use it.
#[derive(Default)]
pub(crate) struct LastMove {
    inputs: Option<Inputs>,
    moved: Option<TrackedMove>,
}

impl LastMove {
    /// Returns what `tracker` makes of this tick's move of `body`, whose last end pose had this
    /// `rotation`. Returns nothing if the move is not finite.
    #[inline(always)]
    pub fn advance(
        &mut self,
        (tracker, rotation): (&MotionTracker, Rotation),
        body: BodyRef,
        order: StepOrder,
        params: &StepParams,
        limits: TeleportLimits,
    ) -> Option<&TrackedMove> {
        let MotionTracker { pose, timing, velocity, teleport_velocity, span_travel, span_time } =
            tracker;
        let order_number = order as u8;
        let timing = if let TrackedPose::AtStart { dt } = timing { *dt } else { -1.0 };
        let [a, b, c, d, e, f, g] = body.motion_numbers(params);
        let inputs = [
            a,
            b,
            c,
            d,
            e,
            f,
            g,
            pose.rotation.into(),
            pose.translation.extend(timing),
            velocity.linear.extend(0.0),
            velocity.angular.extend(0.0),
            span_travel.extend(0.0),
            span_time.extend(0.0),
            rotation.into(),
            Vec4::new(limits.distance, limits.angle, order_number.into(), 0.0),
        ];
        let inputs = bits_of(inputs);
        let is_shared = teleport_velocity.is_none();
        if !(is_shared && self.inputs.as_ref().is_some_and(|last| is_same(last, &inputs))) {
            self.inputs = is_shared.then_some(inputs);
            self.moved = TrackedMove::work_out(*tracker, rotation, body, order, params, limits);
        }
        self.moved.as_ref()
    }
}

impl TrackedMove {
    #[inline(never)]
    fn work_out(
        mut tracker: MotionTracker,
        rotation: Rotation,
        body: BodyRef,
        order: StepOrder,
        params: &StepParams,
        limits: TeleportLimits,
    ) -> Option<Self> {
        let (motion, teleported) = tracker.advance(body, order, params, limits);
        motion.is_valid().then_some(())?;
        let pose = to_f64(&motion.end);
        let is_turned = axis_part(motion.end.rotation) != Vec3A::ZERO;
        let end = EndFrame { pose, axes: Mat3A::from_quat(pose.rotation.as_quat()), is_turned };
        Some(Self { tracker, motion, teleported, turn: motion.rotation_since(rotation), end })
    }
}

#[inline(always)]
fn bits_of(numbers: [Vec4; 15]) -> Inputs {
    let mut bits = Inputs::default();
    for (bits, number) in bits.iter_mut().zip(&numbers) {
        *bits = [number.x.to_bits(), number.y.to_bits(), number.z.to_bits(), number.w.to_bits()];
    }
    bits
}

/// Is `a == b`, without the call that would make the numbers pass through memory.
#[inline(always)]
fn is_same(a: &Inputs, b: &Inputs) -> bool {
    a.as_flattened().iter().zip(b.as_flattened()).fold(0, |differing, (a, b)| differing | a ^ b)
        == 0
}
