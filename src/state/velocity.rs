//! A character's velocity, and the one that it had a tick earlier.

use crate::error::{non_negative, point};
use crate::math::Vec3A;
use crate::motor::Capsule;
use crate::record::record;

record! {
    /// The character's velocity, split into its own part and the part that it has from its support.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Velocity: Default {
        /// The character's own velocity, relative to `frame`.
        pub own @0: Vec3A = Vec3A::ZERO => point,
        /// What layered moves and the external acceleration add to the own velocity.
        pub added @1: Vec3A = Vec3A::ZERO => point,
        /// The support's velocity. In the air, it is the velocity inherited from the last support.
        pub frame @2: Vec3A = Vec3A::ZERO => point,
        /// Whether the own velocity comes from a blow, and has yet to be braked.
        pub is_knocked @3: bool = false,
    }
}

impl Velocity {
    #[inline]
    pub fn in_world(&self) -> Vec3A {
        self.frame + self.relative()
    }

    /// Returns the whole velocity relative to `frame`.
    #[inline]
    pub fn relative(&self) -> Vec3A {
        self.own + self.added
    }

    /// Takes out every part that lies along the `capsule`'s locked axis.
    #[inline]
    pub fn lock(&mut self, capsule: &Capsule) {
        if capsule.locked_axis.is_some() {
            [self.own, self.added, self.frame] =
                [self.own, self.added, self.frame].map(|part| capsule.apply_axis_lock(part));
        }
    }

    /// Takes `frame` as the new reference, and keeps the velocity in the world.
    pub fn change_frame(&mut self, frame: Vec3A) {
        self.own += self.frame - frame;
        self.frame = frame;
    }
}

record! {
    /// How the last tick began, which gives the rates of change that a snapshot has.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct LastTick: Default {
        /// The velocity relative to the ground.
        pub velocity @0: Vec3A = Vec3A::ZERO => point,
        /// The tick's length, or 0 if that is not known.
        pub dt @1: f32 = 0.0 => non_negative,
    }
}
