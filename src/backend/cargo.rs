//! Keeping the cargo of a light plank where it has stuck.
//!
//! The character's weight holds that cargo up between Rapier's steps. Within one it falls almost freely, so
//! friction lets it slip. That slip cannot be foreseen exactly, and would add up to a creep.

use crate::math::{Vec3A, Vector};

/// How far cargo may be from its place, in falls of one tick, before it has slid to a new one. The
/// trembling of its plank must stay within that.
const STICKING_RANGE: f32 = 0.5;
/// The fraction of that distance which it is brought back by in one tick. It would overshoot with all.
const STICKING_RATE: f32 = 0.5;

/// Takes each body of the `cargo` as its mass and its place in the frame of the one that bears it.
/// Their middle was stuck at `place`. Returns where it is stuck now, and the velocity that brings it back there.
pub(super) fn follow_cargo(
    cargo: impl Iterator<Item = (f32, Vec3A)>,
    place: Option<Vector>,
    gravity_step: Vec3A,
    dt: f32,
) -> (Option<Vector>, Vec3A) {
    let (mass, moment) =
        cargo.fold((0.0, Vec3A::ZERO), |(all, sum), (mass, at)| (all + mass, sum + at * mass));
    let now = (mass > 0.0).then(|| Vector::from(moment / mass));
    let range = STICKING_RANGE * gravity_step.length() * dt;
    let way = now.zip(place).map(|(now, old)| (old - now).clamp_length_max(range));
    let way = way.unwrap_or_default();
    (now.map(|now| now + way), Vec3A::from(way) * (STICKING_RATE / dt))
}
