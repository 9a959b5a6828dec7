//! Filling a scene from Rapier's broad phase.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, Vector};

use super::placement::Placement;
use super::scene::{Scene, Scratch};
use super::source::{Kind, Source};
use super::split::{Pieces, split};

impl Scene<'_> {
    /// Replaces the scene's pieces with those within `bounds`.
    pub(super) fn gather(&mut self, bounds: Aabb) {
        self.covered = Some(bounds);
        self.scratch.pieces.clear();
        let world = self.viewer.world;
        let near = bounds.merged(&self.capsule.swept_bounds(Vector::ZERO, Vector::ZERO));
        let near = self.in_world(&near);
        self.explored.merge(&near);
        let known = self.scratch.sources.len();

        let misplaced = self.ridden.filter(|ridden| ridden.teleported).map(|ridden| ridden.body);
        if let Some(body) = misplaced.and_then(|body| world.bodies.get(body)) {
            for &handle in body.colliders() {
                if let Some(collider) = world.colliders.get(handle) {
                    self.add_collider(handle, collider, &bounds, known);
                }
            }
        }
        let own = self.capsule.swept_bounds(self.drift, self.drift);
        let stride = (bounds.maxs - own.maxs).max(own.mins - bounds.mins).max(Vector::ZERO);
        world.all_colliders_near(
            &near,
            self.viewer.margins(self.drift, stride),
            |handle, collider| {
                if misplaced.is_none() || collider.parent() != misplaced {
                    self.add_collider(handle, collider, &bounds, known);
                }
                true
            },
        );
    }

    /// A box in the world that is sure to hold the scene's `bounds`.
    #[inline]
    pub(super) fn in_world(&self, bounds: &Aabb) -> Aabb {
        let center = self.origin.as_vec3();
        let rounding = center.abs() * (2.0 * f32::EPSILON);
        Aabb::new(center + bounds.mins - rounding, center + bounds.maxs + rounding)
    }

    /// Adds a collider's pieces. The first `known` sources come from an earlier gather in this
    /// tick, and keep their indices.
    fn add_collider(
        &mut self,
        handle: ColliderHandle,
        collider: &Collider,
        bounds: &Aabb,
        known: usize,
    ) {
        if !self.viewer.admits(collider) {
            return;
        }
        let earlier = self.scratch.sources[..known].iter().position(|s| s.collider == handle);
        let index = earlier.unwrap_or(self.scratch.sources.len());
        if earlier.is_none() {
            let body = collider.parent().and_then(|body| self.viewer.world.bodies.get(body));
            let Some(source) = self.describe(handle, collider, body) else { return };
            self.scratch.sources.push(source);
        }
        let first = self.scratch.pieces.len();
        self.add_pieces(index, collider, bounds);
        if let Some(face) = self.source(index).solid_face {
            self.keep_cleared_pieces(index, first, face);
        }
        if earlier.is_none() && self.scratch.pieces.len() == first {
            self.scratch.sources.pop();
        }
    }

    fn add_pieces(&mut self, index: usize, collider: &Collider, bounds: &Aabb) {
        let Source { kind, start, ref motion, .. } = *self.source(index);
        let mut bounds = bounds.merged(&self.capsule.swept_bounds(start, start));
        let mut eye = self.origin;
        if kind == Kind::Character {
            // It is taken to drift as this character does, and may close half of the gap itself.
            eye -= start.as_dvec3();
            let own = self.capsule.swept_bounds(start, start);
            bounds = Aabb::new(2.0 * bounds.mins - own.mins, 2.0 * bounds.maxs - own.maxs);
        }
        let placement = Placement::of(collider, &motion.end, eye);
        let Scratch { pieces: list, triangles, .. } = &mut *self.scratch;
        let (up, target) = (self.capsule.up, self.target);
        let mut pieces = Pieces { list, triangles, source: index, up, target };
        split(collider.shared_shape(), &placement, &bounds, &mut pieces);
    }

    /// Keeps only those pieces of a one-way deck, from `first` on, that the capsule starts clear of.
    fn keep_cleared_pieces(&mut self, index: usize, first: usize, face: Vector) {
        let probe = self.probe(self.capsule.reach - self.capsule.slop);
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        let Source { start, collider, .. } = sources[index];
        let is_grounded = self.stood_on.is_some();
        let mut is_inside = false;
        let passed = pieces.extract_if(first.., |piece| {
            let overlaps = piece.gap_within(start, probe.core, probe.reach).is_some();
            is_inside |= overlaps;
            // In the air the feet must be above the face itself, or its rim would pop them up.
            let top = piece.barrier(piece.face(face).unwrap_or(face), probe);
            overlaps || (!is_grounded && top.clearance(start) < 0.0)
        });
        passed.for_each(drop);
        // Part way through a thick mesh, its underside is not a deck.
        if is_inside && self.stood_on != Some(collider) {
            pieces.truncate(first);
        }
    }
}
