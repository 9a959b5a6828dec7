//! The rule for the velocity under a character: how much of its support's motion it takes on.

use super::motion::Motion;
use crate::backend::BodyRef;
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, DVec3, Pose, Rotation, Vec3A, planar_direction, shear_onto_plane};
use crate::surface::Surface;

/// The least cosine between a surface's normal and the up axis that a lift is divided by. Ground
/// that has tipped to the vertical would otherwise lift the character without limit.
const MIN_LIFT_COS: f32 = 0.05;

/// The body that the character is attached to. Its motion has been tracked from tick to tick, so it
/// is known better than that of the other bodies nearby.
#[derive(Clone, Copy)]
pub(crate) struct RiddenBody {
    pub handle: RigidBodyHandle,
    pub motion: Motion,
    /// How far the body moves the point at which the capsule's base is anchored.
    pub displacement: Vec3A,
    /// Where the base starts the tick, as seen from the body's end pose. It is the displacement,
    /// except on a body so small that its spin is ignored.
    pub start: Vec3A,
    /// Whether the body has just teleported, so that the broad phase may have it somewhere else.
    pub teleported: bool,
}

/// What decides the rule, of the character that is carried.
#[derive(Clone, Copy)]
pub(crate) struct Rider {
    pub radius: f32,
    pub mass: f32,
    /// Whether it is trying to move over the ground.
    pub is_walking: bool,
}

/// The part of a moving body's motion that carries a character.
#[derive(Clone, Copy)]
pub(crate) enum CarryRule {
    /// The character moves as a point of the body does.
    Rigid,
    /// The character moves with the body's centre. This is for a dynamic body that is smaller than
    /// the capsule: the anchor lies far outside it, so its spin would fling the character.
    Translation,
    /// The character moves as the point under its feet does, this far below its base. This is for a
    /// walk over a light body, which tips as it is crossed and would swing the base to and fro.
    Feet(f32),
    /// The body slides from under the character, and only raises or lowers it.
    Lift,
}

impl CarryRule {
    /// Chooses the rule. The `rider` matters only on a dynamic body, and may be left out on others.
    #[inline(always)]
    pub fn of(body: BodyRef, is_followed: bool, rider: Option<Rider>) -> Self {
        match rider.filter(|_| body.is_dynamic()) {
            _ if !is_followed => Self::Lift,
            Some(rider) if body.max_extent() < rider.radius => Self::Translation,
            Some(rider) if rider.is_walking && body.mass() < rider.mass => Self::Feet(rider.radius),
            _ => Self::Rigid,
        }
    }

    /// Returns the velocity that `motion` gives a character whose base is at `base`, on a surface
    /// with this `normal`.
    #[inline(always)]
    pub fn velocity(self, motion: &Motion, base: DVec3, normal: Vec3A, up: Vec3A) -> Vec3A {
        match self {
            Self::Rigid => motion.velocity_at(base),
            Self::Feet(depth) => motion.velocity_at(base - (up * depth).as_dvec3()),
            Self::Translation => motion.velocity.linear,
            Self::Lift => lift(motion.velocity_at(base), normal, up),
        }
    }

    /// Returns how far `body` carries the character in one world step of length `dt`, in which it
    /// turns the anchor by `turn`.
    #[inline(always)]
    pub fn displacement(
        self,
        body: &RiddenBody,
        turn: Rotation,
        normal: Vec3A,
        up: Vec3A,
        dt: f32,
    ) -> Vec3A {
        match self {
            Self::Rigid => body.displacement,
            Self::Feet(depth) => {
                body.displacement - shear_onto_plane((turn * up - up) * depth, normal, up)
            }
            Self::Translation => body.motion.velocity.linear * dt,
            Self::Lift => lift(body.displacement, normal, up),
        }
    }
}

/// Returns the part of a surface's movement that raises or lowers something standing still on it.
fn lift(movement: Vec3A, normal: Vec3A, up: Vec3A) -> Vec3A {
    up * (movement.dot(normal) / normal.dot(up).at_least(MIN_LIFT_COS))
}

/// Returns the velocity that a conveyor at `pose` adds. It is turned to lie along the surface with
/// this `normal`, and keeps its full speed.
pub(crate) fn conveyor_velocity(surface: &Surface, pose: &Pose, normal: Vec3A) -> Vec3A {
    let speed = surface.velocity.length();
    let direction = (pose.rotation * surface.velocity).try_normalize();
    direction
        .and_then(|direction| planar_direction(direction.into(), normal))
        .map_or(Vec3A::ZERO, |along| along * speed)
}
