//! A collider near the capsule: how it moves in this tick, and whether it or the capsule gives way.

use std::cell::OnceCell;

use super::contact_plane::{Firmness, Priority};
use super::encounter::Encounter;
use super::viewpoint::Viewpoint;
use crate::backend::{
    BodyRef, ColliderRef, QueryContext, StepOrder, find_obstruction, has_impulse_joint,
};
use crate::error::is_valid_pose;
use crate::geometry::{Bounds, Separation};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Bound, Pose, Vec3A, Vector, origin_of};
use crate::support::{Motion, RiddenBody};
use crate::surface::Surface;

/// A normal whose cosine with a one-way deck's solid face is above this, that of about 45°, belongs
/// to that face. Any wider, and the deck's rim would catch a character that jumps up past it.
const SOLID_FACE_COS: f32 = 0.7;
/// The farthest that a light, jointed body is believed to move in one tick, in capsule radii.
/// Another rider's weight gives a light plank a huge velocity that its joint is about to cancel,
/// and the plank would otherwise sweep its neighbours aside.
const MAX_JOINTED_TRAVEL: f32 = 0.5;
/// One character is over another's head once their nearer spheres' centres are this many times the
/// sum of their radii apart in height. It is a little under the cosine of the usual slope limit, so
/// that all of a head that can be stood on counts.
const OVERHEAD_HEIGHT: f32 = 0.6;
/// How far a light body may enter the skin before it pushes the capsule, in capsule radii for a
/// body as heavy as the character. A lighter body may enter farther in proportion. Without the
/// allowance, a thrown pebble would displace the character before an impulse could stop the pebble.
const LIGHT_BODY_ALLOWANCE: f32 = 0.5;
/// A body that outweighs the character can crush it from this speed on, in capsule radii a second.
/// It is the speed of a fall of four times the character's height, so a crate that topples does not.
const CRUSHING_SPEED: f32 = 40.0;

/// Decides who gives way when a collider and the capsule meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ColliderKind {
    /// The collider never moves, and is never passed through.
    Fixed,
    /// The collider is on a kinematic body or on the ridden body. It pushes, and can crush.
    Mover,
    /// The collider is on a dynamic body that outweighs the character, or is a head that the
    /// character may stand on. It pushes while there is room.
    Heavy,
    /// The collider is on a lighter dynamic body. It blocks the way and is stopped by an impulse.
    /// It displaces the character only if that impulse does not stop it.
    Light { mass: f32 },
    /// The collider is another character's. Each of the two keeps to its part of the gap.
    Character,
}

impl ColliderKind {
    #[inline]
    pub fn is_loose_body(self) -> bool {
        matches!(self, Self::Heavy | Self::Light { .. })
    }

    #[inline]
    pub fn is_light(self) -> bool {
        matches!(self, Self::Light { .. })
    }
}

/// The sides from which a collider blocks the capsule.
#[derive(Clone, Copy, Debug)]
// A tag of one byte can be read straight after it is written. The usual, wide one stalls the processor.
#[repr(u8)]
pub(super) enum Solidity {
    Solid,
    /// Only the face with this normal, along the world's axes, is solid.
    OneWay(Vec3A),
    /// No side is solid, because the collider is a crusher that already runs through the core.
    Ignored,
    /// The collider is a sensor or is not solid. Its pieces are only lent to searches for such ones.
    Passable,
}

#[derive(Clone, Debug)]
pub(crate) struct NearbyCollider {
    pub handle: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    pub kind: ColliderKind,
    /// The motion of the collider's body, or its own pose if it has no body.
    pub motion: Motion,
    pub surface: Surface,
    /// Where the base starts the tick, as seen from the collider's end pose.
    pub(super) start: Vec3A,
    pub(super) solidity: Solidity,
    /// The space whose pieces have been gathered, if a second gather may keep them. It may for a
    /// mesh, and for a shape that is one piece.
    pub(super) gathered: Option<Bounds>,
    /// The meeting with the collider's character, once that has been measured for the present capsule.
    pub(super) encounter: OnceCell<Encounter>,
}

impl NearbyCollider {
    /// Reads a collider onto the end of `list`. It is left out if its body is disabled, or
    /// if its numbers are not finite.
    #[inline(always)]
    pub(super) fn read(
        viewpoint: &Viewpoint,
        collider: ColliderRef,
        list: &mut Vec<Self>,
    ) -> Option<()> {
        let (query, parent) = (viewpoint.query, collider.parent());
        let ridden = viewpoint.ridden.filter(|ridden| parent == Some(ridden.handle));
        let seen = match (query.world.parent_of(collider), ridden) {
            (None, _) => return Self::push_fixed(query, collider, collider.own_pose(), list),
            (Some(body), _) if !body.is_enabled() => return None,
            (Some(body), _) if body.is_character && !body.is_fixed() => {
                read_character(viewpoint, collider, body, ridden)?
            }
            (Some(_), Some(ridden)) => (ColliderKind::Mover, ridden.motion, ridden.start),
            (Some(body), _) if body.is_fixed() => {
                return Self::push_fixed(query, collider, body.pose(), list);
            }
            (Some(body), _) => read_moving_body(viewpoint, collider, (parent?, body)),
        };
        // The ridden body was checked when its motion was sampled.
        (ridden.is_some() || seen.1.is_valid()).then(|| Self::push(query, collider, seen, list))
    }

    /// Puts a collider that is fixed at `pose` on the end of `list`. With a call of its own, it is built
    /// there and not copied.
    #[inline(always)]
    fn push_fixed(
        query: &QueryContext,
        collider: ColliderRef,
        pose: Pose,
        list: &mut Vec<Self>,
    ) -> Option<()> {
        is_valid_pose(&pose).then_some(())?;
        Self::push(
            query,
            collider,
            (ColliderKind::Fixed, Motion::at_rest(pose), Vec3A::ZERO),
            list,
        );
        Some(())
    }

    /// Puts a collider on the end of `list`, with its kind, its motion and the start that is seen from it.
    #[inline(always)]
    fn push(
        query: &QueryContext,
        collider: ColliderRef,
        (kind, motion, start): (ColliderKind, Motion, Vec3A),
        list: &mut Vec<Self>,
    ) {
        list.push(Self {
            handle: collider.handle(),
            body: collider.parent(),
            kind,
            motion,
            surface: Surface::PLAIN,
            start,
            solidity: Solidity::Solid,
            gathered: None,
            encounter: OnceCell::new(),
        });
        if (query.surfaces.is_some() || query.is_sensor(collider))
            && let Some(new) = list.last_mut()
        {
            new.take_rules(query, collider);
        }
    }

    /// Takes in the game's rules for the `collider`, and whether it is a sensor.
    fn take_rules(&mut self, query: &QueryContext, collider: ColliderRef) {
        self.surface = query.surface(collider);
        self.solidity = match self.surface.one_way {
            _ if !self.surface.solid || query.is_sensor(collider) => Solidity::Passable,
            Some(face) => {
                Solidity::OneWay(self.motion.end.rotation * collider.direction_in_body(face.into()))
            }
            None => Solidity::Solid,
        };
    }

    /// Returns how the collider's planes give way. A body is `driven` to some depth if it started that far
    /// in the skin and still closes in, so that an impulse has failed to stop it.
    #[inline]
    pub(super) fn firmness(&self, viewpoint: &Viewpoint, driven: Option<f32>) -> Firmness {
        let travel = self.start.distance(viewpoint.carry);
        let crushing = CRUSHING_SPEED * viewpoint.capsule.girth * viewpoint.query.world.params.dt;
        let (priority, allowance) = match self.kind {
            ColliderKind::Fixed => (Priority::Fixed, 0.0),
            ColliderKind::Mover => (Priority::Crushing, 0.0),
            ColliderKind::Heavy if travel > crushing => (Priority::Crushing, 0.0),
            ColliderKind::Heavy => (Priority::Yielding, 0.0),
            ColliderKind::Light { mass } => {
                let depth = LIGHT_BODY_ALLOWANCE * viewpoint.capsule.girth;
                // No blow gives more than twice the body's speed, so only the skin is cleared at once.
                let left = driven.map_or(f32::MAX, |overlap| {
                    let is_deep = overlap > viewpoint.capsule.skin.at_least(travel);
                    if is_deep { overlap - travel } else { 0.0 }
                });
                (Priority::Yielding, (depth * viewpoint.query.own_mass / mass).at_most(left))
            }
            ColliderKind::Character => (Priority::Yielding, f32::INFINITY),
        };
        Firmness {
            priority: if self.is_solid() { priority } else { Priority::Passable },
            allowance,
            imparts_velocity: matches!(self.kind, ColliderKind::Fixed | ColliderKind::Mover),
            travel,
        }
    }

    /// Says whether the collider is solid from every side, and cannot be pushed.
    #[inline]
    pub(super) fn is_hard(&self) -> bool {
        matches!(self.kind, ColliderKind::Fixed | ColliderKind::Mover) && self.is_solid()
    }

    /// Says whether the collider is solid from every side, and never moves.
    #[inline]
    pub(super) fn is_fixed_solid(&self) -> bool {
        self.kind == ColliderKind::Fixed && self.is_solid()
    }

    /// Says whether the collider blocks from every side.
    #[inline]
    pub(super) fn is_solid(&self) -> bool {
        matches!(self.solidity, Solidity::Solid)
    }

    /// Says whether the collider blocks at a contact with this `normal`.
    #[inline]
    pub(super) fn blocks(&self, normal: Vec3A) -> bool {
        match self.solidity {
            Solidity::Solid => true,
            Solidity::OneWay(face) => face.dot(normal) > SOLID_FACE_COS,
            Solidity::Ignored | Solidity::Passable => false,
        }
    }

    /// Says whether a `contact` with the collider can bear weight. A one-way deck can only while
    /// the core is at least `clear_distance` from it, since a nearer capsule is passing through.
    #[inline]
    pub(super) fn bears_weight(&self, contact: &Separation, clear_distance: f32) -> bool {
        let is_passing = !self.is_solid() && contact.distance < clear_distance;
        self.blocks(contact.normal) && !is_passing && contact.distance > 0.0
    }
}

/// Returns the kind and the motion of a kinematic or dynamic body, and where the base starts as
/// seen from the body's end pose.
fn read_moving_body(
    viewpoint: &Viewpoint,
    collider: ColliderRef,
    (handle, body): (RigidBodyHandle, BodyRef),
) -> (ColliderKind, Motion, Vec3A) {
    let query = viewpoint.query;
    let kind = match (body.is_dynamic(), body.mass()) {
        (false, _) => ColliderKind::Mover,
        (true, mass) if mass >= query.own_mass => ColliderKind::Heavy,
        (true, mass) => ColliderKind::Light { mass },
    };
    let motion = Motion::observe(query, handle, body);
    let start = motion.displacement_at(viewpoint.origin);
    let travel = start.length_squared().at_most(start.distance_squared(viewpoint.carry)).sqrt();
    // A body that outruns every expected mover has teleported, and did not sweep the space between.
    if travel > query.longest_move() {
        return (kind, Motion::at_rest(motion.end), Vec3A::ZERO);
    }
    if kind.is_light()
        && travel > MAX_JOINTED_TRAVEL * viewpoint.capsule.girth
        && has_impulse_joint(query.world, handle)
    {
        return (kind, Motion::at_rest(body.pose()), Vec3A::ZERO);
    }
    let stopped = (kind.is_loose_body() && !collider.is_sensor() && motion.is_valid())
        .then(|| stop_at_walls(viewpoint, collider, motion));
    match stopped.flatten() {
        Some(motion) => (kind, motion, motion.displacement_at(viewpoint.origin)),
        None => (kind, motion, start),
    }
}

/// Corrects the `motion` of a dynamic body that seems to hit the capsule, if a wall is in its way.
#[inline(never)]
fn stop_at_walls(viewpoint: &Viewpoint, collider: ColliderRef, motion: Motion) -> Option<Motion> {
    let Viewpoint { query, capsule, origin, carry, .. } = viewpoint;
    let is_predicted = query.order == StepOrder::BeforeWorld;
    let (pose, base) = match is_predicted {
        true => (&motion.start, origin.as_vec3a()),
        false => (&motion.end, origin.as_vec3a() + carry),
    };
    let travel = |point: Vec3A| motion.displacement_at(point.as_dvec3());
    let [front, on_core] = collider.nearest_points(pose, [base, base + capsule.core]);
    let (towards, distance) = (on_core - front).normalize_and_length();
    let approach = if is_predicted { (travel(front) - carry).dot(towards) } else { 0.0 };
    // The nearest points are only estimates, so the approach is overrated.
    (distance - 2.0 * approach.at_least(0.0) < capsule.padded_radius - capsule.tolerance)
        .then_some(())?;
    let found = find_obstruction(query, collider, front, is_predicted.then_some(&travel))?;
    let mut corrected = motion;
    corrected.start.translation += Vector::from(found.sunk);
    corrected.end.translation += Vector::from(found.sunk - found.stopped);
    Some(corrected)
}

/// Does the same for another character's body. A character that stands on heads takes the one under
/// it for a solid body. That one does not see it in turn, or it could not walk or jump with a rider.
#[inline(never)]
fn read_character(
    viewpoint: &Viewpoint,
    collider: ColliderRef,
    body: BodyRef,
    ridden: Option<&RiddenBody>,
) -> Option<(ColliderKind, Motion, Vec3A)> {
    let Viewpoint { query, capsule, origin, carry, .. } = viewpoint;
    let motion =
        ridden.map_or_else(|| Motion::read(body, query.order, &query.world.params), |on| on.motion);
    let travel = origin_of(&motion.end) - origin_of(&motion.start);
    let has_teleported = travel.distance(*carry) > query.longest_move();
    let motion = if has_teleported { Motion::at_rest(body.pose()) } else { motion };

    let (half_height, radius) = collider.capsule_size().unwrap_or_default();
    let own_half_height = 0.5 * capsule.core.dot(capsule.up);
    let below =
        (*origin - body.pose().translation.as_dvec3()).as_vec3a().dot(capsule.up) + own_half_height;
    let is_stacked =
        below.abs() > own_half_height + half_height + OVERHEAD_HEIGHT * (capsule.radius + radius);
    if below < 0.0 && is_stacked && query.own_body.is_some() && collider.manners()?.stands_on_heads
    {
        return None;
    }
    Some(match ridden {
        Some(ridden) if query.stands_on_heads => (ColliderKind::Heavy, motion, ridden.start),
        None if query.stands_on_heads && below > 0.0 && is_stacked => {
            (ColliderKind::Heavy, motion, motion.displacement_at(*origin))
        }
        _ => (ColliderKind::Character, motion, *carry),
    })
}
