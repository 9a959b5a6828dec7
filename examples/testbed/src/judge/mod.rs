//! An independent check of a character's path, in double precision. It shares no geometry with the
//! controller: every collider is reduced to triangles, and every test is the plain one.

pub mod facets;

use std::fmt;

use facets::{Facet, Terrain, closest_within, crossing, facets_of, pose_of};
use sealegs::Snapshot;
use sealegs::rapier3d::glamx::{DPose3, DVec3};
use sealegs::rapier3d::prelude::*;

/// How far to one side the middle of a dash may lie, as a fraction of the dash's length.
const DETOUR: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NotFinite,
    Crossed { fixed: bool },
    Overlap { depth: f64 },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite => write!(f, "a value is not finite"),
            Self::Crossed { fixed: true } => write!(f, "crossed a fixed triangle"),
            Self::Crossed { fixed: false } => write!(f, "crossed a mover's triangle"),
            Self::Overlap { depth } => write!(f, "overlaps by {:.2} mm", depth * 1e3),
        }
    }
}

struct Mover {
    collider: ColliderHandle,
    facets: Vec<Facet>,
    /// The collider's pose at the last check.
    pose: DPose3,
    size: f64,
}

pub struct Judge {
    pub terrain: Terrain,
    movers: Vec<Mover>,
    pub radius: f64,
    allowed_overlap: f64,
    /// Whether the capsule has been made larger or put somewhere, and has been crushed ever since.
    pub may_lack_room: bool,
    /// The deepest overlap seen while not crushed.
    pub deepest: f64,
}

impl Judge {
    /// Reads the colliders of `world`, to judge a capsule of this `radius`.
    #[allow(dead_code, reason = "the soak has one-way decks, and so calls `among`")]
    pub fn new(world: &PhysicsWorld, radius: f32, allowed_overlap: f64) -> Self {
        Self::among(world, |_| true, radius, allowed_overlap)
    }

    /// Reads only the colliders that pass `is_solid`.
    pub fn among(
        world: &PhysicsWorld,
        is_solid: impl Fn(ColliderHandle) -> bool,
        radius: f32,
        allowed_overlap: f64,
    ) -> Self {
        let solid = world.colliders.iter().filter(|(handle, _)| is_solid(*handle));
        let (moving, fixed): (Vec<_>, Vec<_>) = solid.partition(|(_, collider)| {
            collider.parent().is_some_and(|body| !world.bodies[body].is_fixed())
        });
        let movers = moving.into_iter().map(|(handle, collider)| {
            let facets = facets_of(collider);
            let size = facets.iter().flatten().fold(0.0, |size, corner| corner.length().max(size));
            Mover { collider: handle, facets, pose: pose_of(collider), size }
        });
        let radius = f64::from(radius);
        let terrain = Terrain::new(fixed.into_iter().map(|(_, collider)| collider), radius);
        Self {
            terrain,
            movers: movers.collect(),
            radius,
            allowed_overlap,
            may_lack_room: false,
            deepest: 0.0,
        }
    }

    /// Lets a tick pass without judging it.
    pub fn skip(&mut self, world: &PhysicsWorld) {
        self.movers
            .iter_mut()
            .for_each(|mover| mover.pose = pose_of(&world.colliders[mover.collider]));
    }

    /// Judges a move that is made between two ticks. A capsule that has grown may still overlap,
    /// since it is the next step that moves it clear.
    #[allow(dead_code, reason = "only the soak makes such moves")]
    pub fn check_call(
        &mut self,
        world: &PhysicsWorld,
        from: &Snapshot,
        to: &Snapshot,
    ) -> Result<(), Fault> {
        let (may_lack_room, mut to) = (self.may_lack_room, *to);
        to.is_crushed |= may_lack_room;
        let verdict = self.check(world, from, &to);
        self.may_lack_room = may_lack_room;
        verdict
    }

    /// Judges one tick, after which both the character and `world` have stepped.
    pub fn check(
        &mut self,
        world: &PhysicsWorld,
        before: &Snapshot,
        now: &Snapshot,
    ) -> Result<(), Fault> {
        let sum = now.position
            + now.linear_velocity
            + now.stand_point
            + now.stand_normal
            + now.step_offset;
        if !(sum.is_finite() && now.rotation.is_finite()) {
            return Err(Fault::NotFinite);
        }
        let (was, core) = (core_of(before), core_of(now));
        let distance = |core, facets: &[Facet]| {
            closest_within(core, facets, self.radius).map_or(self.radius, |at| at.distance())
        };
        // The base's path is checked, unless it is far from straight. A turn about the centre
        // swings the base, and a very fast walk can take it up and down a low obstacle within one
        // tick.
        let is_dash = before.is_on_ground && was[0].distance(core[0]) > 2.0 * self.radius;
        let (from, to) = match before.up_axis == now.up_axis && !is_dash {
            true => (was[0], core[0]),
            false => (before.position.as_dvec3(), now.position.as_dvec3()),
        };
        let crosses = |from, to, facets: &[Facet]| is_cut_off(from, to, facets, is_dash);
        let near = self.terrain.near(
            &[was, core].concat(),
            self.radius + if is_dash { DETOUR * from.distance(to) } else { 0.0 },
        );
        if crosses(from, to, &near) {
            return Err(Fault::Crossed { fixed: true });
        }
        // Even a crushed character must stay out of fixed geometry, unless it has grown into it.
        let mut nearest = distance(core, &near);
        self.may_lack_room &= now.is_crushed;
        if self.may_lack_room {
            self.skip(world);
            return Ok(());
        }
        for mover in &mut self.movers {
            let pose = pose_of(&world.colliders[mover.collider]);
            let from = std::mem::replace(&mut mover.pose, pose).inverse_transform_point(from);
            let (to, core) = (
                pose.inverse_transform_point(to),
                core.map(|end| pose.inverse_transform_point(end)),
            );
            let reach = mover.size + to.distance(from) + core[0].distance(core[1]) + self.radius;
            if now.is_crushed || to.length() > reach {
                continue;
            }
            if !before.is_crushed && crosses(from, to, &mover.facets) {
                return Err(Fault::Crossed { fixed: false });
            }
            nearest = nearest.min(distance(core, &mover.facets));
        }
        let depth = self.radius - nearest;
        self.deepest = self.deepest.max(depth);
        if depth > self.allowed_overlap { Err(Fault::Overlap { depth }) } else { Ok(()) }
    }
}

/// Says whether `facets` lie across the way from `from` to `to`. A way that `may_bend` is cut off only
/// if every slight detour is too, since a dash can slide along a wall and round its end in one tick.
fn is_cut_off(from: DVec3, to: DVec3, facets: &[Facet], may_bend: bool) -> bool {
    let crosses = |from, to| facets.iter().any(|facet| crossing(from, to, facet).is_some());
    let detours = || {
        let (one, other) = (to - from).normalize().any_orthonormal_pair();
        let sides = [one, other, one + other, one - other].map(DVec3::normalize);
        let offsets = sides.into_iter().flat_map(|side| [side, -side]);
        offsets.map(move |side| from.midpoint(to) + side * DETOUR * from.distance(to))
    };
    crosses(from, to) && (!may_bend || detours().all(|via| crosses(from, via) || crosses(via, to)))
}

/// Returns the centres of the capsule's lower and upper spheres.
pub fn core_of(character: &Snapshot) -> [DVec3; 2] {
    [-1.0, 1.0].map(|end| {
        character.position.as_dvec3() + (character.up_axis * character.half_height * end).as_dvec3()
    })
}
