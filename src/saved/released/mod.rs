//! The layouts that earlier releases wrote. They are only read, and never change: each one is
//! migrated to the present types, whose newer fields keep their defaults.
//!
//! | File | Reads |
//! | --- | --- |
//! | `character.rs` | `SyncState` 1 to 3 |
//! | `perch.rs` | `PercherState` 1 and `PerchSpot` 1 |
//! | `configs.rs` | Binary configs 1 and 2 |
//! | `messages.rs` | Network messages 1 |

mod character;
mod configs;
mod messages;
mod migrate;
mod perch;
mod rapier;

pub(super) use character::Character;
pub(super) use configs::{InOrder, MARKER_KEY, PRESENT_MARKER, ReleasedSettings, known_marker};
pub(super) use messages::{InputsMessage, StateMessage};
pub(super) use migrate::{ReleasedState, VALUES_KEY, VERSION_KEY};
pub(super) use perch::{PerchSpot, PercherState};
