//! Making sure that the body which a character moves is its own.
//!
//! A saved state names the body by its handle, which in another world may be anything's. After a
//! restore, a body is therefore used only if it is a character's and is where it was left.

use crate::backend::{WorldView, character_body};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, COORDINATE_ROUNDING, Pose, Vec3A, Vector};

/// A body that may be the character's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub body: RigidBodyHandle,
    /// Where the controller last put the body. States before format 3 do not say.
    pub placed_at: Option<Vector>,
    /// Where the character is, and where it was a tick earlier. A game that teleports it or shifts
    /// the origin may have taken the body along, from its target or from its last pose.
    pub centers: [Vector; 2],
}

impl Claim {
    /// Says whether the body is a character's, and is within `slack` of where it should be, before or
    /// after a `shift` of the origin.
    fn holds(&self, world: &WorldView, slack: f32, shift: Vector) -> bool {
        character_body::target(world, self.body).is_some_and(|Pose { translation, .. }| {
            let slack = slack + COORDINATE_ROUNDING * (translation.length() + shift.length());
            let is_at = |place: Vector| {
                place.distance(translation).at_most((place + shift).distance(translation)) <= slack
            };
            self.placed_at.is_none_or(is_at) || self.centers.into_iter().any(is_at)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ownership {
    /// Where the controller last put the body that its state names.
    pub placed_at: Option<Vector>,
    /// If a state has been restored and no world has been seen since, the claims to choose from:
    /// first the body that the controller had before, and then the one that the state names.
    pub doubt: Option<[Option<Claim>; 2]>,
    /// How far the origin has shifted since the last tick. That has happened to the world, so a
    /// restore does not undo it.
    pub shift: Option<Vec3A>,
}

impl Ownership {
    /// Notes that a state with the `saved` claim has replaced one with the `former` claim.
    pub fn restore(&mut self, former: Option<Claim>, saved: Option<Claim>) {
        let former = self.doubt.map_or(former, |[earliest, _]| earliest);
        self.doubt = former.or(saved).map(|_| [former, saved]);
        self.placed_at = saved.and_then(|claim| claim.placed_at);
    }

    /// Returns the first claim in doubt that holds in `world`.
    #[cold]
    pub fn judge(&self, world: &WorldView, slack: f32) -> Option<Claim> {
        let shift = self.shift.unwrap_or_default().into();
        self.doubt?.into_iter().flatten().find(|claim| claim.holds(world, slack, shift))
    }
}
