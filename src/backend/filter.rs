//! The game's choice of which colliders a character meets.

use rapier3d::prelude::{Collider, InteractionGroups};
use serde::{Deserialize, Serialize};

use crate::handle::RigidBodyHandle;

/// Which colliders a character meets. Sensors and disabled colliders are always left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// The character's groups, tested against each collider's collision groups.
    pub groups: InteractionGroups,
    /// A body to pass through, such as something that the character carries.
    pub ignored_body: Option<RigidBodyHandle>,
}

impl Default for Filter {
    fn default() -> Self {
        InteractionGroups::all().into()
    }
}

impl From<InteractionGroups> for Filter {
    fn from(groups: InteractionGroups) -> Self {
        Self { groups, ignored_body: None }
    }
}

impl Filter {
    /// Sets [`groups`](Self::groups).
    #[must_use]
    pub fn with_groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Sets [`ignored_body`](Self::ignored_body).
    #[must_use]
    pub fn with_ignored_body(self, body: RigidBodyHandle) -> Self {
        Self { ignored_body: Some(body), ..self }
    }

    #[inline]
    pub(super) fn admits(&self, collider: &Collider) -> bool {
        collider.is_enabled()
            && !collider.is_sensor()
            && self.groups.test(collider.collision_groups())
            && (self.ignored_body.is_none() || collider.parent() != self.ignored_body)
    }
}
