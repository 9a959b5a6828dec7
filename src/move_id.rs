//! The name of a layered move.

use serde::{Deserialize, Serialize};

use crate::record::stored_as;

/// Names one layered move of one character. It stays valid across a save and a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveId(pub(crate) u32);

stored_as!(MoveId = Self(0), u32, |id| id.0, MoveId);
