//! The collider that a character stands on or holds, and the character's place on its body.

use super::anchor::Anchor;
use super::motion::Motion;
use super::smoothing::SmoothedVelocity;
use super::tracker::{MotionTracker, TrackedPose};
use crate::backend::{BodyRef, QueryContext, StepOrder};
use crate::error::{Check, is_valid_pose, point, require, unit};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{DVec3, Pose, Rotation, Vec3A, Vector, axis_part, to_f64};
use crate::part::Part;
use crate::record::record;

record! {
    /// The collider that the character stands on or holds.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Support {
        pub collider @0: ColliderHandle,
        pub body @1: Option<RigidBodyHandle> = None,
        pub part @2: Option<Part> = None,
        /// The vector from the capsule's base to the point that it touches.
        pub offset @3: Vec3A => point,
        pub normal @4: Vec3A => unit,
        /// The scale that the collider's surface rule last reported.
        pub scale @5: Vector = Vector::ONE => positive_scale,
        /// Whether the body can move, and carries the character when it does.
        pub is_followed @6: bool = false,
        /// The character's place on the body. It exists while the body can move, followed or not.
        pub attachment @7: Option<Attachment> = None,
    }
}

fn positive_scale(scale: &Vector) -> Check {
    require(scale.cmpgt(Vector::ZERO).all(), scale.to_array(), "positive")
}

impl Support {
    /// Turns the normal with the body. That is enough for ground, which is found afresh in each
    /// tick.
    #[inline(always)]
    pub fn rotate_normal(&mut self, rotation: Rotation) {
        if axis_part(rotation).cross(self.normal) != Vec3A::ZERO {
            self.normal = rotation * self.normal;
        }
    }

    /// Turns both the normal and the touched point with the body. A support that is kept from tick
    /// to tick, such as a ledge, needs this.
    #[inline(always)]
    pub fn rotate_contact(&mut self, rotation: Rotation) {
        if axis_part(rotation) != Vec3A::ZERO {
            self.normal = (rotation * self.normal).normalize();
            self.offset = rotation * self.offset;
        }
    }

    /// Returns the touched point in the body's frame, if the body can move.
    pub fn local_point(&self) -> Option<Vec3A> {
        let attachment = self.attachment.as_ref()?;
        Some(attachment.anchor.point.as_vec3a() + attachment.pose.rotation.inverse() * self.offset)
    }
}

record! {
    /// The character's place on a body that can move.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Attachment {
        pub anchor @0: Anchor,
        pub tracker @1: MotionTracker => MotionTracker::check_speeds,
        /// The body's pose at the end of the last tick.
        pub pose @2: Pose,
        /// The body's pose one tick before that.
        pub previous_pose @3: Pose,
        /// The pose of the support's collider within the body in the last tick, once that is known.
        pub collider_pose @4: Option<Pose> = None,
        /// The body's average velocity, while the config asks for that.
        pub smoothed @5: Option<SmoothedVelocity> = None,
    }
}

impl Attachment {
    pub fn new(anchor: Anchor, tracker: MotionTracker, pose: Pose, previous_pose: Pose) -> Self {
        Self { anchor, tracker, pose, previous_pose, collider_pose: None, smoothed: None }
    }

    /// Attaches a character that ends this tick at `base` to `body`, which makes `motion` in it.
    pub fn after_move(
        query: &QueryContext,
        body: BodyRef,
        motion: &Motion,
        base: DVec3,
        facing: Vec3A,
    ) -> Self {
        let tracker = MotionTracker::begin(body, motion, query.order, query.world.params.dt);
        Self::new(
            Anchor::new(&to_f64(&motion.end), base, facing),
            tracker,
            motion.end,
            motion.start,
        )
    }

    /// Attaches a character that starts this tick at `base` to a `body` that was fixed until now.
    pub fn before_move(query: &QueryContext, body: BodyRef, base: DVec3, facing: Vec3A) -> Self {
        let pose = match query.order {
            StepOrder::BeforeWorld => body.pose(),
            StepOrder::AfterWorld => Motion::read(body, query.order, &query.world.params).start,
        };
        let pose = if is_valid_pose(&pose) { pose } else { Pose::IDENTITY };
        let anchor = Anchor::new(&to_f64(&pose), base, facing);
        Self::new(anchor, MotionTracker::at_rest(pose), pose, pose)
    }

    /// Adds `delta` to the poses that are remembered.
    pub fn shift_origin(&mut self, delta: Vec3A) {
        for pose in [&mut self.pose, &mut self.previous_pose, &mut self.tracker.pose] {
            pose.translation += Vector::from(delta);
        }
    }

    /// Averages the velocity of the body's `motion`, in a tick of length `dt`, over `time` unless that
    /// is zero. A new average starts from the velocity that the rider `has`.
    #[inline(always)]
    pub fn smooth(&mut self, motion: &mut Motion, has: Vec3A, time: f32, dt: f32) {
        if time == 0.0 {
            self.smoothed = None;
        } else {
            let smoothed = self.smoothed.get_or_insert(SmoothedVelocity::starting_at(has));
            *motion = smoothed.smooth(motion, time, dt);
        }
    }

    /// Returns where `body` has really ended the last tick, once the world and every character have
    /// stepped. With `AfterWorld`, another character's body has yet to move to its target.
    pub fn real_end_pose(&self, body: BodyRef) -> Pose {
        let was_predicted = self.tracker.timing != TrackedPose::AtEnd;
        body.target_pose().filter(|_| was_predicted).unwrap_or(body.pose())
    }

    /// Returns where to draw the base, `alpha` of the way through the last tick. The character
    /// started that tick at `previous_base`, and the body has really ended it at `pose`.
    pub fn interpolate(&self, previous_base: DVec3, pose: &Pose, alpha: f64) -> DVec3 {
        let real_start = match self.tracker.timing {
            TrackedPose::AtStart { .. } => &self.tracker.pose,
            TrackedPose::AtEnd => &self.previous_pose,
        };
        let previous_anchor = to_f64(&self.previous_pose).inverse_transform_point(previous_base);
        let frame = to_f64(real_start).lerp(&to_f64(pose), alpha);
        frame.transform_point(previous_anchor.lerp(self.anchor.point, alpha))
    }
}
