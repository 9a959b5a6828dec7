//! What an action game needs: mantling, moves to a target, foresight, and data for animation.

pub mod blockers;
mod carried;
mod homing;
mod mantle;
mod places;
mod steering;
mod trajectory;

use crate::rig::*;

/// Returns the name of the argument that a call has refused.
#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    let Err(Error::Invalid { field, .. }) = outcome else { panic!("{outcome:?} is no refusal") };
    field
}
