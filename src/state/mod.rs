//! Everything about a character that survives a tick. Each field is saved by its declaration.

mod character;
mod mode;
mod modifiers;
mod step_offset;

pub(crate) use character::{FittedSize, NearWall, Posture, Reported, Setup, State, Velocity};
pub(crate) use mode::{Hold, MovementMode};
pub(crate) use modifiers::{BodyFrame, ModifierSlot, Modifiers, Reference, Seat};
pub(crate) use step_offset::StepOffset;
