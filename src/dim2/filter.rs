//! The game's choice of which colliders a character meets.

use rapier2d::prelude::{InteractionGroups, RigidBodyHandle};
use serde::{Deserialize, Serialize};

/// Which colliders a character meets. Sensors and disabled colliders never block it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// The character's groups, tested against each collider's collision groups.
    #[serde(default = "InteractionGroups::all")]
    pub groups: InteractionGroups,
    /// A body to pass through, such as something that the character carries.
    pub ignored_body: Option<RigidBodyHandle>,
}

crate::backend::filter_setters!();
