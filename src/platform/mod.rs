//! How bodies move over one tick, and how something stays attached to one.

mod anchor;
mod motion;
mod track;

pub(crate) use anchor::Anchor;
pub(crate) use motion::{Motion, check_pose, is_sound};
pub(crate) use track::{TeleportLimits, Track};
