//! Reading another character's role as it was at the world's last step.
//!
//! A new role must wait for the next step, as the body's new pose does. A result would otherwise depend
//! on which character steps first. The numbers of its collider's rotation are negated meanwhile, which
//! leaves the shape as it is, and which Rapier's step undoes.

use super::collider::ColliderRef;
use super::manners::{Manners, Role};
use super::world::{WorldMut, WorldView};
use crate::handle::{ColliderHandle, RigidBodyHandle};

/// The most characters that are followed from seat to seat. Two that have mounted each other would
/// otherwise be followed for ever.
const MAX_STACKED_SEATS: usize = 8;

impl WorldView<'_> {
    /// Returns the role of the character whose `collider` this is.
    #[inline(always)]
    pub(crate) fn role_of(&self, collider: ColliderRef) -> Option<Role> {
        let manners = collider.manners()?;
        match self.past.is_none() && manners.roles().is_none() {
            true => Some(Role::Alone),
            false => self.settled_role(collider, manners),
        }
    }

    /// Does the same for a character whose role may have changed since the world's last step.
    #[inline(never)]
    fn settled_role(&self, collider: ColliderRef, manners: Manners) -> Option<Role> {
        let mut past = self.past.into_iter().flatten();
        if let Some(past) = past.find(|past| Some(past.handle) == collider.parent()) {
            return past.role;
        }
        let Some([old, new]) = manners.roles() else { return Some(Role::Alone) };
        let is_waiting = old != new && collider.opposes(self.parent_of(collider)?.pose().rotation);
        Some(if is_waiting { old } else { new })
    }

    /// Says whether `collider` is that of a character who is mounted on `body`, or on a passenger of it.
    #[inline(always)]
    pub(super) fn is_passenger(&self, collider: ColliderRef, body: RigidBodyHandle) -> bool {
        self.role_of(collider) == Some(Role::Seated) && self.is_seated_on(collider, body)
    }

    #[inline(never)]
    fn is_seated_on(&self, collider: ColliderRef, body: RigidBodyHandle) -> bool {
        let seat_of = |collider: ColliderRef| {
            (self.role_of(collider)? == Role::Seated).then(|| collider.seat_index())
        };
        let next_seat = |&index: &u32| seat_of(self.own_collider_of(self.body_at(index)?)?);
        seat_of(collider).is_some_and(|first| {
            let mut seats = std::iter::successors(Some(first), next_seat).take(MAX_STACKED_SEATS);
            seats.any(|seat| seat == body.into_raw_parts().0)
        })
    }
}

impl ColliderRef<'_> {
    pub(super) fn seat_index(self) -> u32 {
        self.force_event_threshold() as u32
    }
}

/// Makes the new role of a character's collider wait for the world's next step.
pub(super) fn delay_role(world: &mut WorldMut, handle: ColliderHandle) -> Option<()> {
    let collider = world.view().collider(handle)?;
    let body = collider.parent()?;
    if !collider.opposes(world.view().body(body)?.pose().rotation) {
        world.edit().negate_rotation(handle);
    }
    world.edit().wake_up(body);
    Some(())
}
