//! The state behind a game's own moves: layered moves, wind, a seat, a reference body, a water
//! level. It is kept apart from the rest, so that a character that uses none of it never reads it.

use super::character::State;
use crate::backend::{LastPoses, WorldView};
use crate::error::{
    Check, Error, FARTHEST, LARGEST, Named, if_set, large, point, require, valid_pose, vector,
};
use crate::handle::RigidBodyHandle;
use crate::input::Locomotion;
use crate::locomotion::Layers;
use crate::math::{Pose, Vec3A, Vector, reject};
use crate::record::record;
use crate::support::Attachment;

record! {
    /// A body that the character moves with, without touching it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct BodyFrame {
        pub body @0: RigidBodyHandle,
        /// What is known of the body's motion, once a tick has read it.
        pub attachment @1: Option<Attachment> = None,
    }
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Seat {
        pub frame @0: BodyFrame,
        /// The pose of the capsule's centre in the body's frame.
        pub local_pose @1: Pose => seat_pose,
    }
}

record! {
    /// The body in whose frame the character stays while it is airborne.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Reference {
        pub frame @0: BodyFrame,
        /// The body's velocity at the character in the last tick.
        pub velocity @1: Vec3A = Vec3A::ZERO => point,
        /// How far the character has risen since it left its support.
        pub height @2: f32 = 0.0 => large,
    }
}

record! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Modifiers: Default {
        pub layers @0: Layers = Layers::default(),
        pub external_acceleration @1: Vec3A = Vec3A::ZERO => vector,
        /// The velocity that the external acceleration has built up. Steering leaves it alone.
        pub drift @2: Vec3A = Vec3A::ZERO => point,
        pub seat @3: Option<Seat> = None,
        pub reference @4: Option<Reference> = None,
        /// A seat whose body no step has yet looked up.
        pub requested_seat @5: Option<(RigidBodyHandle, Pose)> = None => if_set(|(_, pose)| seat_pose(pose)),
        /// A reference body that no step has yet looked up.
        pub requested_reference @6: Option<RigidBodyHandle> = None,
        /// The height of the water's surface along the up axis.
        pub water_level @7: Option<f32> = None => if_set(large),
        /// How far the origin has shifted since that level was measured. Only a tick knows which way is
        /// up for the water, so it adds this to the level.
        pub water_shift @8: Vec3A = Vec3A::ZERO,
        /// How far the origin has shifted since the last tick. The broad phase may not know of it yet.
        pub unseen_shift @9: Option<Vec3A> = None,
        /// The change of velocity from blows, which waits for the end of a move that replaces the
        /// motion. The ground would brake it unseen if it were in the own velocity.
        pub held_blow @10: Vec3A = Vec3A::ZERO => point,
        /// The water level that the last tick had, if the game has set another since.
        pub last_water_level @11: Option<f32> = None => if_set(large),
        /// How far the water's surface rises in the present tick.
        pub water_rise @12: f32 = 0.0,
        /// The body of the seat that the character has left since the last tick.
        pub left_seat @13: Option<RigidBodyHandle> = None,
        /// Where the position-based bodies nearby ended the last tick, if the next step may hide it.
        pub last_poses @14: LastPoses = LastPoses::new(),
    }
}

/// Checks the pose of a seat in its body's frame.
pub(crate) fn seat_pose(pose: &Pose) -> Check {
    valid_pose(pose).and(vector(&pose.translation))
}

impl Modifiers {
    /// Says whether a tick would be the same without the modifiers.
    #[inline(never)]
    fn is_idle(&self) -> bool {
        let layers = Layers { next_id: self.layers.next_id, ..Layers::default() };
        *self == Self { layers, ..Self::default() }
    }

    /// Returns the seat that the next step will use.
    pub fn next_seat(&self) -> Option<(RigidBodyHandle, Pose)> {
        self.requested_seat.or(self.seat.map(|seat| (seat.frame.body, seat.local_pose)))
    }

    /// Adds `delta` to every position.
    pub fn shift_origin(&mut self, delta: Vec3A) {
        let seat = self.seat.as_mut().map(|seat| &mut seat.frame);
        let frames = seat.into_iter().chain(self.reference.as_mut().map(|on| &mut on.frame));
        frames.flat_map(|frame| &mut frame.attachment).for_each(|on| on.shift_origin(delta));
        self.last_poses.iter_mut().for_each(|(_, pose)| pose.translation += Vector::from(delta));
        if let Some((_, layer)) = self.layers.homing().filter(|(_, it)| it.target_body.is_none()) {
            layer.target = layer.target.map(|target| target + Vector::from(delta));
        }
        if self.water_level.is_some() {
            self.water_shift += delta;
        }
        *self.unseen_shift.get_or_insert_default() += delta;
    }

    /// Returns the height of the water along `up`, after any shift of the origin.
    pub fn shifted_water_level(&self, up: Vec3A) -> Option<f32> {
        self.water_level.map(|level| (level + self.water_shift.dot(up)).clamp(-FARTHEST, FARTHEST))
    }

    /// Returns the part of a `blow` that acts at once, and keeps what a layered move would hide.
    pub fn hold_blow(&mut self, blow: Vec3A, state: &State) -> Vec3A {
        let hidden = match state.setup.locomotion {
            _ if !self.layers.replaces_motion() => Vec3A::ZERO,
            Locomotion::Walk if self.layers.homing().is_none() => reject(blow, state.posture.up),
            _ => blow,
        };
        self.held_blow = (self.held_blow + hidden).clamp_length_max(LARGEST);
        blow - hidden
    }

    /// Gives the character the blow that has been held, unless its motion is still replaced.
    pub fn release_blow(&mut self, state: &mut State) {
        if self.held_blow != Vec3A::ZERO && !self.layers.replaces_motion() {
            state.knock(state.velocity.own + std::mem::take(&mut self.held_blow));
        }
    }

    /// Forgets the motion that has been built up, for a character that has been put somewhere.
    pub fn come_to_rest(&mut self) {
        (self.drift, self.held_blow, self.left_seat) = (Vec3A::ZERO, Vec3A::ZERO, None);
        if let Some(reference) = &mut self.reference {
            (reference.frame.attachment, reference.height) = (None, 0.0);
        }
    }

    /// Takes in what the game has asked for since the last tick, and returns how far it has shifted
    /// the origin.
    #[inline(never)]
    pub fn begin_tick(&mut self, state: &State, world: &WorldView) -> Result<Option<Vec3A>, Error> {
        self.accept_requests(world)?;
        let (up, shift) = (state.up_by_gravity(world), self.unseen_shift.take());
        let level = self.shifted_water_level(up);
        let last =
            self.last_water_level.take().map(|last| last + shift.unwrap_or_default().dot(up));
        self.water_rise = level.zip(last).map_or(0.0, |(now, last)| now - last);
        (self.water_level, self.water_shift) = (level, Vec3A::ZERO);
        Ok(shift)
    }

    /// Takes up the requested seat and reference body. A request for a body that is not in `world`
    /// is an error, and is withdrawn.
    fn accept_requests(&mut self, world: &WorldView) -> Check {
        let is_stale = |body: RigidBodyHandle| world.body(body).is_none();
        let refuse = |body| require(false, body, "the handle of a body in the world");
        if let Some((body, _)) = self.requested_seat.take_if(|(body, _)| is_stale(*body)) {
            return refuse(body).named("mount.body");
        }
        if let Some(body) = self.requested_reference.take_if(|body| is_stale(*body)) {
            return refuse(body).named("reference_body");
        }
        if let Some((body, local_pose)) = self.requested_seat.take() {
            self.seat = Some(Seat { frame: BodyFrame { body, attachment: None }, local_pose });
        }
        if let Some(body) = self.requested_reference.take() {
            let frame = BodyFrame { body, attachment: None };
            self.reference = Some(Reference { frame, velocity: Vec3A::ZERO, height: 0.0 });
        }
        Ok(())
    }
}

/// A controller's modifiers. They are boxed so that the controllers of a crowd lie close together
/// in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModifierSlot {
    /// Whether the modifiers may affect the next tick. Looking at them would miss the cache.
    is_active: bool,
    modifiers: Box<Modifiers>,
}

impl ModifierSlot {
    pub fn get(&self) -> &Modifiers {
        &self.modifiers
    }

    /// Lends the modifiers to be changed. The next tick then looks at them.
    pub fn edit(&mut self) -> &mut Modifiers {
        self.is_active = true;
        &mut self.modifiers
    }

    #[inline]
    pub fn active(&self) -> Option<&Modifiers> {
        self.is_active.then_some(&self.modifiers)
    }

    /// Lends the modifiers to a tick, unless they are idle and the character `has_ropes` neither. The
    /// flag is then only a cache, and cannot change a result.
    #[inline]
    pub fn for_tick(&mut self, state: &mut State, has_ropes: bool) -> Option<&mut Modifiers> {
        self.is_active |= has_ropes;
        if self.is_active && !has_ropes && self.modifiers.is_idle() {
            (self.is_active, state.velocity.added) = (false, Vec3A::ZERO);
        }
        self.is_active.then_some(&mut self.modifiers)
    }
}
