//! What a game's own moves lay over the character's steering in one tick.

use super::tether::Tethers;
use crate::locomotion::Blend;
use crate::math::{Vector, reject};

pub(super) struct Overlay {
    /// The layered moves, with the external acceleration's drift added. On the ground its vectors
    /// are level, and their lengths are measured along the surface.
    pub blend: Blend,
    /// The up axis, if the character falls along it even while its own motion is replaced.
    pub fall_axis: Option<Vector>,
    /// The part of the external acceleration that acts along with gravity.
    pub lift: Vector,
    /// How much of the water's lift and drag acts on a swimmer, from 0 to 1.
    pub immersion: f32,
    /// How far a reference body or a target carries the airborne character, if it has one.
    pub carry: Option<Vector>,
    pub has_layers: bool,
    pub tethers: Tethers,
    pub homing: Option<Homing>,
}

/// One tick of a move to a target. Its places are those of the base, as the motor has them.
#[derive(Clone, Copy)]
pub(super) struct Homing {
    /// Where the character would end the tick without the move, and where with it.
    pub from: Vector,
    pub to: Vector,
    /// Where the target is at the end of the tick.
    pub goal: Vector,
    pub is_last: bool,
}

impl Overlay {
    /// Returns the whole travel of a character whose steering alone would travel by `own`.
    pub fn travel_with(&self, own: Vector) -> Vector {
        own - self.replaceable(own) * self.blend.replaced + self.blend.travel
    }

    /// Returns the whole velocity of a character whose steering has the velocity `own`.
    pub fn velocity_with(&self, own: Vector) -> Vector {
        let hidden = if self.blend.replaced > 0.0 { self.replaceable(own) } else { Vector::ZERO };
        own - hidden + self.blend.velocity
    }

    fn replaceable(&self, own: Vector) -> Vector {
        self.fall_axis.map_or(own, |up| reject(own, up))
    }
}

/// Applies `clip` to a `whole` velocity of which the character's steering has `own`. Returns what
/// is left of the steering, and what is left besides.
///
/// The steering loses no more than the whole does. A character that walks into a wall against the
/// wind would otherwise be blown off it in every other tick.
#[inline(never)]
pub(super) fn clip_both(
    own: Vector,
    whole: Vector,
    clip: &dyn Fn(Vector) -> Vector,
) -> (Vector, Vector) {
    let clipped = clip(whole);
    let own = own + (clip(own) - own).clamp_length_max(clipped.distance(whole));
    (own, clipped - own)
}
