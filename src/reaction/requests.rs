//! All that one tick asks of dynamic bodies, and the serial step that applies it.

use arrayvec::ArrayVec;

use super::contact_impulse::ContactImpulse;
use super::ground_load::{GroundLoad, LoadImpulse};
use super::jump_impulse::JumpImpulse;
use crate::backend::{ImpulseBuffers, WorldMut, wake_up};
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// The most bodies that get a contact impulse in one tick. Any more only block, so that a heap of
/// debris neither allocates nor takes unbounded time.
const MAX_CONTACT_IMPULSES: usize = 6;

/// The impulses that a tick has asked for, and that are yet to be applied.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requests {
    /// Whether there is any request. Looking at each of them would miss the cache.
    is_pending: bool,
    unloaded: Option<RigidBodyHandle>,
    jump: Option<JumpImpulse>,
    load: Option<LoadImpulse>,
    contacts: ArrayVec<ContactImpulse, MAX_CONTACT_IMPULSES>,
    buffers: ImpulseBuffers,
    /// How far the character can be lowered with its ground, if anything else is near.
    pub room_below: Option<f32>,
}

impl Requests {
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.is_pending
    }

    /// Wakes ground that has just lost its load, or it would sleep on with the sag still in it.
    pub fn unload(&mut self, body: RigidBodyHandle) {
        (self.unloaded, self.is_pending) = (Some(body), true);
    }

    pub fn set_jump(&mut self, impulse: Option<JumpImpulse>) {
        (self.jump, self.is_pending) = (impulse, self.is_pending || impulse.is_some());
    }

    pub fn set_load(&mut self, impulse: Option<LoadImpulse>) {
        (self.load, self.is_pending) = (impulse, self.is_pending || impulse.is_some());
    }

    /// Adds a contact impulse, unless its body already has one.
    pub fn add_contact(&mut self, impulse: ContactImpulse) {
        if self.contacts.iter().all(|other| other.body != impulse.body) {
            self.contacts.try_push(impulse).ok();
            self.is_pending = true;
        }
    }

    /// Applies and removes every request. Returns the change in the character's own velocity.
    pub fn apply(&mut self, ground_load: &mut Option<GroundLoad>, world: &mut WorldMut) -> Vec3A {
        self.is_pending = false;
        if let Some(body) = self.unloaded.take() {
            wake_up(world, body);
        }
        if let Some(jump) = self.jump.take() {
            jump.apply(world, &mut self.buffers);
        }
        if let (Some(impulse), Some(load)) = (self.load.take(), ground_load.as_mut()) {
            let lifts = impulse
                .sparing
                .and_then(|it| it.limit_work(&impulse, load, world, &mut self.buffers));
            impulse.apply(load, lifts.unwrap_or(false), world, &mut self.buffers);
        }
        let mut knock_back = Vec3A::ZERO;
        for mut contact in self.contacts.drain(..) {
            contact.velocity += knock_back;
            let Some(recoil) = contact.apply(world, &mut self.buffers) else { continue };
            knock_back += recoil.knock_back;
            if let Some(load) = ground_load.as_mut().filter(|_| recoil.total.is_finite()) {
                load.velocity += recoil.total;
            }
        }
        knock_back
    }
}
