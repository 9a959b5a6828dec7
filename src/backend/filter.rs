//! The game's choice of which colliders a character meets.

use serde::{Deserialize, Serialize};

use super::collider::ColliderRef;
use crate::handle::{Group, InteractionGroups, InteractionTestMode, RigidBodyHandle};
use crate::record::{record, stored_as};

record! {
    /// Which colliders a character meets. Sensors and disabled colliders are always left out.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Filter: Default {
        /// The character's groups, tested against each collider's collision groups.
        pub groups @0: InteractionGroups = InteractionGroups::all(),
        /// A body to pass through, such as something that the character carries.
        pub ignored_body @1: Option<RigidBodyHandle> = None,
    }
}

/// Interaction groups as they are saved.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlainGroups {
    pub memberships: u32,
    pub filter: u32,
    pub either_may_accept: bool,
}

impl From<PlainGroups> for InteractionGroups {
    fn from(plain: PlainGroups) -> Self {
        let [memberships, filter] = [plain.memberships, plain.filter].map(Group::from_bits_retain);
        let mode = if plain.either_may_accept {
            InteractionTestMode::Or
        } else {
            InteractionTestMode::And
        };
        Self::new(memberships, filter, mode)
    }
}

stored_as!(
    InteractionGroups,
    PlainGroups,
    |groups| PlainGroups {
        memberships: groups.memberships.bits(),
        filter: groups.filter.bits(),
        either_may_accept: groups.test_mode == InteractionTestMode::Or,
    },
    InteractionGroups::from
);

/// Implements the ways to make a `Filter`, in either dimension.
macro_rules! filter_setters {
    () => {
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
        }
    };
}

#[cfg(feature = "dim2")]
pub(crate) use filter_setters;

filter_setters!();

impl Filter {
    #[inline(always)]
    pub(super) fn notices(&self, collider: ColliderRef) -> bool {
        collider.is_enabled()
            && self.groups.test(collider.collision_groups())
            && (self.ignored_body.is_none() || collider.parent() != self.ignored_body)
    }
}
