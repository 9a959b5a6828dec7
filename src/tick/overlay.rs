//! What a game's own moves lay over the character's steering in one tick.

use super::tether::Tethers;
use crate::locomotion::Blend;
use crate::math::{Vec3A, reject};

pub(super) struct Overlay {
    /// The layered moves, with the external acceleration's drift added. On the ground its vectors
    /// are level, and their lengths are measured along the surface.
    pub blend: Blend,
    /// The up axis, if the character falls along it even while its own motion is replaced.
    pub fall_axis: Option<Vec3A>,
    /// The part of the external acceleration that acts along with gravity.
    pub lift: Vec3A,
    /// How much of the water's lift and drag acts on a swimmer, from 0 to 1.
    pub immersion: f32,
    /// How far a reference body or a target carries the airborne character, if it has one.
    pub carry: Option<Vec3A>,
    pub has_layers: bool,
    pub tethers: Tethers,
    pub homing: Option<Homing>,
}

/// One tick of a move to a target. Its places are those of the base, as the motor has them.
#[derive(Clone, Copy)]
pub(super) struct Homing {
    /// Where the character would end the tick without the move, and where with it.
    pub from: Vec3A,
    pub to: Vec3A,
    /// Where the target is at the end of the tick.
    pub goal: Vec3A,
    pub is_last: bool,
}

impl Overlay {
    /// Returns the whole travel of a character whose steering alone would travel by `own`.
    pub fn travel_with(&self, own: Vec3A) -> Vec3A {
        own - self.replaceable(own) * self.blend.replaced + self.blend.travel
    }

    /// Returns the whole velocity of a character whose steering has the velocity `own`.
    pub fn velocity_with(&self, own: Vec3A) -> Vec3A {
        let hidden = if self.blend.replaced > 0.0 { self.replaceable(own) } else { Vec3A::ZERO };
        own - hidden + self.blend.velocity
    }

    fn replaceable(&self, own: Vec3A) -> Vec3A {
        self.fall_axis.map_or(own, |up| reject(own, up))
    }
}

/// Applies `clip` to a `whole` velocity of which the character's steering has `own`. Returns what
/// is left of the steering, and what is left besides.
///
/// The steering loses no more than the whole does. A character that walks into a wall against the
/// wind would otherwise be blown off it in every other tick.
#[inline(never)]
pub(super) fn clip_both(own: Vec3A, whole: Vec3A, clip: &dyn Fn(Vec3A) -> Vec3A) -> (Vec3A, Vec3A) {
    let clipped = clip(whole);
    let own = own + (clip(own) - own).clamp_length_max(clipped.distance(whole));
    (own, clipped - own)
}
