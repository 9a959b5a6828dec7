//! The character's surroundings for one tick.

use std::cell::Cell;

use glamx::DVec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, RigidBodyHandle, Vector};

use super::capsule::Capsule;
use super::piece::{Piece, Probe};
use super::placement::Corners;
use super::slide::Barrier;
use super::source::{Kind, Source};
use crate::config::CharacterConfig;
use crate::platform::Motion;
use crate::surface::{Surface, Surfaces};
use crate::world::{Filter, Margins, StepOrder, View};

/// The buffers that a scene fills. They carry nothing from one scene to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) sources: Vec<Source>,
    pub(super) pieces: Vec<Piece>,
    /// Those of every slide in the tick.
    pub(super) barriers: Vec<Barrier>,
    pub(super) triangles: Vec<Corners>,
}

impl Scratch {
    /// Lends this thread's buffers. Sharing them keeps a character small, and a crowd in cache.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        /// Room for a cluttered level, so that the first busy corner allocates nothing either.
        const PIECES: usize = 512;
        const SOURCES: usize = 64;
        thread_local!(static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });

        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(|| {
            Box::new(Self {
                sources: Vec::with_capacity(SOURCES),
                pieces: Vec::with_capacity(PIECES),
                barriers: Vec::with_capacity(PIECES),
                triangles: Vec::with_capacity(PIECES),
            })
        });
        let result = work(&mut scratch);
        // A piece may share a shape, and Rapier copies a shared shape to change it.
        scratch.pieces.clear();
        scratch.barriers.clear();
        SPARE.try_with(|spare| spare.set(Some(scratch))).ok();
        result
    }
}

/// The world, and how this character reads it.
pub(crate) struct Viewer<'a> {
    pub world: &'a View<'a>,
    pub surfaces: Option<&'a dyn Surfaces>,
    pub config: &'a CharacterConfig,
    pub order: StepOrder,
    pub filter: Filter,
    pub own_body: Option<RigidBodyHandle>,
}

impl Viewer<'_> {
    #[inline]
    pub fn admits(&self, collider: &Collider) -> bool {
        self.filter.admits(collider)
            && (self.own_body.is_none() || collider.parent() != self.own_body)
    }

    /// How far the fastest expected body goes in one world step.
    pub fn mover_travel(&self) -> f32 {
        self.config.platform.max_mover_speed * self.world.params.dt
    }

    /// What to search for a move of `stride` on top of `drift`. Another character is taken to
    /// drift along, and to come as far again to meet it.
    #[inline]
    pub fn margins(&self, drift: Vector, stride: Vector) -> Margins {
        let characters = (drift.abs() + stride.abs()).max_element();
        Margins { movers: self.mover_travel(), characters }
    }

    #[inline]
    pub fn surface(&self, handle: ColliderHandle, collider: &Collider) -> Surface {
        self.surfaces.map_or(Surface::PLAIN, |rules| rules.surface(handle, collider).sanitized())
    }
}

/// The body that the character is attached to, whose motion is known better than the others'.
#[derive(Clone, Copy)]
pub(crate) struct Ridden {
    pub body: RigidBodyHandle,
    pub motion: Motion,
    /// Where the body takes the character's base.
    pub carry: Vector,
    /// Whether it has just teleported, so that the broad phase may have it elsewhere.
    pub teleported: bool,
}

pub(crate) struct Scene<'a> {
    pub(super) viewer: &'a Viewer<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub capsule: Capsule,
    /// The world position that everything here is relative to: the base, as the tick starts.
    pub origin: DVec3,
    pub ridden: Option<&'a Ridden>,
    /// The collider underfoot as the tick starts.
    pub stood_on: Option<ColliderHandle>,
    /// Where the character would end the tick with no effort of its own.
    pub(super) drift: Vector,
    /// Where it is heading.
    pub(super) target: Vector,
    /// The space whose pieces have been gathered.
    pub(super) covered: Option<Aabb>,
    /// All the space that has been looked at, in the world.
    pub explored: Aabb,
    /// How it is stepping out of other characters.
    pub(super) sidestep: Vector,
    /// Whether a slide ran out of planes.
    pub limit_reached: bool,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn new(
        viewer: &'a Viewer<'a>,
        scratch: &'a mut Scratch,
        capsule: Capsule,
        origin: DVec3,
    ) -> Self {
        Self {
            viewer,
            scratch,
            capsule,
            origin,
            ridden: None,
            stood_on: None,
            drift: Vector::ZERO,
            target: Vector::ZERO,
            covered: None,
            explored: Aabb::new(Vector::MAX, Vector::MIN),
            sidestep: Vector::ZERO,
            limit_reached: false,
        }
    }

    /// Gathers what a move from `drift` to `target` will need, with room to step and snap.
    #[inline]
    pub fn prepare(&mut self, drift: Vector, target: Vector) {
        (self.drift, self.target) = (drift, target);
        self.scratch.sources.clear();
        let Capsule { up, snap_distance, slop, .. } = self.capsule;
        let below = target - up * (snap_distance + (target - drift).dot(up).max(0.0) + slop);
        let moving = self.capsule.swept_bounds(drift, target);
        self.gather(moving.merged(&self.capsule.swept_bounds(target, below)));
    }

    /// Makes sure that the pieces within `bounds` are gathered. A push or a step can lead out of
    /// the space that was prepared.
    #[inline]
    pub(super) fn cover(&mut self, bounds: Aabb) {
        if !self.covered.is_some_and(|covered| covered.contains(&bounds)) {
            self.gather_generously(bounds);
        }
    }

    #[cold]
    fn gather_generously(&mut self, bounds: Aabb) {
        let Capsule { up, reach, step_height, snap_distance, .. } = self.capsule;
        let margin = Vector::splat(0.6 * reach) + up.abs() * step_height.max(snap_distance);
        self.gather(Aabb::new(bounds.mins - margin, bounds.maxs + margin));
    }

    #[inline]
    pub fn source(&self, index: usize) -> &Source {
        &self.scratch.sources[index]
    }

    /// The capsule's core, kept `reach` away.
    #[inline]
    pub(super) fn probe(&self, reach: f32) -> Probe {
        Probe { core: self.capsule.core, reach, tolerance: self.capsule.tolerance }
    }

    /// The world position of a point of the scene.
    #[inline]
    pub fn to_world(&self, point: Vector) -> DVec3 {
        self.origin + point.as_dvec3()
    }

    /// The velocity of a collider at a point of the scene.
    #[inline]
    pub fn velocity_of(&self, source: usize, point: Vector) -> Vector {
        self.source(source).motion.velocity_at(self.to_world(point))
    }

    /// Whether the bare capsule has room at `base`. One-way decks are never in its way.
    pub fn fits(&mut self, base: Vector) -> bool {
        self.cover(self.capsule.swept_bounds(base, base));
        let Capsule { core, radius, tolerance, .. } = self.capsule;
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        pieces.iter_mut().all(|piece| {
            sources[piece.source].solid_face.is_some()
                || piece.gap_within(base, core, radius - tolerance).is_none()
        })
    }

    /// Takes out the movers that already run through the core, and says whether there were any.
    /// Their nearest side means nothing, and would shoot a crushed character out sideways.
    pub fn release_impaling_movers(&mut self) -> bool {
        let Capsule { core, tolerance, .. } = self.capsule;
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        let mut any = false;
        for piece in pieces {
            let source = &mut sources[piece.source];
            if source.kind == Kind::Mover
                && piece.gap_within(source.start, core, tolerance).is_some()
            {
                // A deck with no solid face resists from no side.
                source.solid_face = Some(Vector::ZERO);
                any = true;
            }
        }
        any
    }
}
