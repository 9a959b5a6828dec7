//! Keeping a character's last ticks with what they read, and the file that they are written to.

mod file;
mod page;
mod recorder;
mod tick;

pub(crate) use file::Recording;
pub(crate) use recorder::Recorder;
pub(crate) use tick::TickEnd;
