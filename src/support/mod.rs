//! How bodies move over one tick, and how a character or a perch stays attached to one.

mod anchor;
mod attachment;
mod carry;
mod motion;
mod smoothing;
mod tracked_move;
mod tracker;
mod twist;

pub(crate) use anchor::Anchor;
pub(crate) use attachment::{Attachment, Support};
pub(crate) use carry::{CarryRule, RiddenBody, Rider, conveyor_velocity};
pub(crate) use motion::Motion;
pub(crate) use smoothing::SmoothedVelocity;
pub(crate) use tracked_move::{EndFrame, LastMove, TrackedMove};
pub(crate) use tracker::{MotionTracker, TeleportLimits, TrackedPose};
pub(crate) use twist::Twist;
