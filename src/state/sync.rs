//! A character's whole state, as a game saves it.

use super::character::State;
use super::modifiers::Modifiers;
use crate::error::{if_set, point};
use crate::math::Vector;
use crate::record::record;

record! {
    /// Everything about a character that survives a tick, apart from its config.
    ///
    /// It is opaque, and serialises in any serde format. Every later release reads it, and one that
    /// is too old to know all of its fields refuses it. It names bodies and colliders by handle, so
    /// restore it beside the world that it was saved with. For a world with other handles, use
    /// [`net::State`](crate::net::State).
    #[derive(Clone, Debug, PartialEq)]
    pub struct SyncState {
        pub(crate) state @0: State,
        pub(crate) modifiers @1: Modifiers = Modifiers::default(),
        /// Where the controller last put its own body.
        pub(crate) body_position @2: Option<Vector> = None => if_set(point),
    }
}
