//! Everything about a character that survives a tick. Each field is saved by its declaration.

mod character;
mod climb;
mod mode;
mod modifiers;
mod step_offset;
mod sync;
mod velocity;

pub(crate) use character::{FittedSize, NearWall, Posture, Reported, Setup, State};
pub(crate) use climb::{CLIMB_INSET, Climb};
pub(crate) use mode::{Hold, MovementMode};
pub(crate) use modifiers::{BodyFrame, ModifierSlot, Modifiers, Reference, Seat, seat_pose};
pub(crate) use step_offset::StepOffset;
pub use sync::SyncState;
pub(crate) use velocity::{LastTick, Velocity};
