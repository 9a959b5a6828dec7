//! Keeping a character's last ticks with what they read, and the file that they are written to.

mod file;
mod recorder;

pub(crate) use file::Recording;
pub(crate) use recorder::{Recorder, TickEnd};
