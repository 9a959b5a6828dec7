//! A collider near the character, and how it moves in this tick.

use rapier3d::prelude::{Collider, ColliderHandle, RigidBody, RigidBodyHandle, Vector};

use super::scene::Scene;
use crate::platform::{Motion, is_sound};
use crate::surface::Surface;
use crate::world::CHARACTER_MARK;

/// A normal within 45° of a one-way deck's solid face belongs to that face.
const SOLID_FACE_COS: f32 = 0.7;

/// Who gives way when a collider and the character meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It never moves, and is never passed through.
    Fixed,
    /// A kinematic body, or the body ridden. It pushes, and can crush.
    Mover,
    /// A dynamic body that outweighs the character. It pushes while there is room.
    Heavy,
    /// A lighter dynamic body. It blocks the way, and is stopped by an impulse. It only displaces
    /// the character if that does not stop it.
    Light,
    /// Another character's body. Each of the two keeps to its half of the gap.
    Character,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub collider: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    pub kind: Kind,
    /// Its body's motion, or its own pose if it has no body.
    pub motion: Motion,
    pub surface: Surface,
    /// Where the character starts the tick, as seen from the collider's end pose.
    pub(super) start: Vector,
    /// A one-way deck's solid face, along the world's axes.
    pub(super) solid_face: Option<Vector>,
}

impl Source {
    /// Whether a contact with this normal holds, which on a one-way deck only its face does.
    #[inline]
    pub(super) fn resists(&self, normal: Vector) -> bool {
        self.solid_face.is_none_or(|face| face.dot(normal) > SOLID_FACE_COS)
    }
}

impl Scene<'_> {
    /// Describes a collider, unless its numbers have blown up.
    #[inline(always)]
    pub(super) fn describe(
        &self,
        handle: ColliderHandle,
        collider: &Collider,
        body: Option<&RigidBody>,
    ) -> Option<Source> {
        let (kind, motion, start) = match (body, &self.ridden) {
            (Some(body), _) if !body.is_enabled() => return None,
            (Some(_), Some(ridden)) if collider.parent() == Some(ridden.body) => {
                (Kind::Mover, ridden.motion, ridden.carry)
            }
            (None, _) => (Kind::Fixed, Motion::still(*collider.position()), Vector::ZERO),
            (Some(body), _) if body.is_fixed() => {
                (Kind::Fixed, Motion::still(*body.position()), Vector::ZERO)
            }
            (Some(body), _) if collider.solver_groups() == CHARACTER_MARK => {
                (Kind::Character, Motion::still(*body.position()), self.drift)
            }
            (Some(body), _) => self.describe_mover(collider.parent()?, body),
        };
        let surface = self.viewer.surface(handle, collider);
        let solid_face = surface.one_way.map(|face| {
            let within_body = collider.position_wrt_parent().map_or(face, |on| on.rotation * face);
            motion.end.rotation * within_body
        });
        let body = collider.parent();
        // The ridden body was checked when it was sampled.
        let is_ridden = self.ridden.as_ref().is_some_and(|ridden| body == Some(ridden.body));
        (is_ridden || if kind == Kind::Fixed { is_sound(&motion.end) } else { motion.is_sound() })
            .then_some(Source { collider: handle, body, kind, motion, surface, start, solid_face })
    }

    fn describe_mover(&self, handle: RigidBodyHandle, body: &RigidBody) -> (Kind, Motion, Vector) {
        let viewer = self.viewer;
        let kind = match (body.is_dynamic(), body.mass() >= viewer.config.mass) {
            (false, _) => Kind::Mover,
            (true, true) => Kind::Heavy,
            (true, false) => Kind::Light,
        };
        let motion = Motion::read(body, viewer.order, viewer.world.params);
        let start = motion.carry(self.origin);
        let travel = start.length_squared().min(start.distance_squared(self.drift)).sqrt();
        // What outruns every mover has teleported, and did not sweep the space between.
        if travel > viewer.mover_travel().max(viewer.config.platform.teleport_distance) {
            return (kind, Motion::still(motion.end), Vector::ZERO);
        }
        // Another rider's weight gives a light plank a huge velocity that its joint will cancel.
        if kind == Kind::Light && travel > 0.5 * self.capsule.radius && self.is_jointed(handle) {
            return (kind, Motion::still(*body.position()), Vector::ZERO);
        }
        (kind, motion, start)
    }

    /// How far a light body may come into the skin before it pushes: the lighter, the farther.
    pub(super) fn sinks_in_by(&self, source: &Source) -> f32 {
        let body = source.body.and_then(|body| self.viewer.world.bodies.get(body));
        0.5 * self.capsule.radius * self.viewer.config.mass / body.map_or(0.0, RigidBody::mass)
    }

    fn is_jointed(&self, body: RigidBodyHandle) -> bool {
        self.viewer.world.impulse_joints.attached_enabled_joints(body).next().is_some()
    }
}
