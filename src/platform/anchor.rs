//! A place in a body's own frame.

use glamx::{DPose3, DVec3};
use rapier3d::math::Vector;
use serde::{Deserialize, Serialize};

use crate::error::{Check, Named, point, unit};

/// A point and a facing, kept in a body's frame and mapped through each of its poses.
///
/// Nothing is integrated, so whatever hangs on an anchor neither drifts nor lags.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub point: DVec3,
    pub facing: Vector,
}

impl Anchor {
    /// Anchors a world `point` and `facing` to a body that is at `frame`.
    pub fn new(frame: &DPose3, point: DVec3, facing: Vector) -> Self {
        let mut anchor = Self { point, facing };
        anchor.set_point(frame, point);
        anchor.set_facing(frame, facing);
        anchor
    }

    pub fn check(&self) -> Check {
        point(&self.point.as_vec3()).named("point")?;
        unit(&self.facing).named("facing")
    }

    #[inline(always)]
    pub fn set_point(&mut self, frame: &DPose3, point: DVec3) {
        self.point = frame.inverse_transform_point(point);
    }

    #[inline(always)]
    pub fn set_facing(&mut self, frame: &DPose3, facing: Vector) {
        self.facing = frame.rotation.as_quat().inverse() * facing;
    }

    /// Where the point is when the body is at `frame`.
    #[inline(always)]
    pub fn point(&self, frame: &DPose3) -> DVec3 {
        frame.transform_point(self.point)
    }

    /// Where the facing points when the body is at `frame`.
    #[inline(always)]
    pub fn facing(&self, frame: &DPose3) -> Vector {
        frame.rotation.as_quat() * self.facing
    }
}
