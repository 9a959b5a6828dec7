//! A place in a body's own frame.

use crate::error::unit;
use crate::math::{DPose3, DVec3, Vec3A, from_frame, into_frame};
use crate::record::record;

record! {
    /// A point and a facing that are kept in a body's frame, and mapped through each of its poses.
    ///
    /// No velocity is integrated, so whatever is placed by an anchor neither drifts nor lags.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Anchor {
        pub point @0: DVec3,
        pub facing @1: Vec3A => unit,
    }
}

impl Anchor {
    /// Anchors a `point` and a `facing` in the world to a body that is at `frame`.
    pub fn new(frame: &DPose3, point: DVec3, facing: Vec3A) -> Self {
        let mut anchor = Self { point, facing };
        anchor.set_point(frame, point);
        anchor.set_facing(frame, facing);
        anchor
    }

    #[inline(always)]
    pub fn set_point(&mut self, frame: &DPose3, point: DVec3) {
        self.point = into_frame(frame, point);
    }

    #[inline(always)]
    pub fn set_facing(&mut self, frame: &DPose3, facing: Vec3A) {
        self.facing = frame.rotation.as_quat().inverse() * facing;
    }

    /// Returns where the point is in the world when the body is at `frame`.
    #[inline(always)]
    pub fn world_point(&self, frame: &DPose3) -> DVec3 {
        from_frame(frame, self.point)
    }

    /// Returns where the facing points in the world when the body is at `frame`.
    #[inline(always)]
    pub fn world_facing(&self, frame: &DPose3) -> Vec3A {
        frame.rotation.as_quat() * self.facing
    }
}
