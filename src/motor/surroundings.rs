//! The colliders and convex pieces around the capsule, gathered once and again only on demand.

use super::capsule::Capsule;
use super::contact_plane::ContactPlane;
use super::gather::{GatherBuffers, gather, gather_passable};
use super::nearby_collider::{ColliderKind, NearbyCollider, Solidity};
use super::viewpoint::Viewpoint;
use crate::backend::{ColliderRef, MeshCache, QueryContext, Role};
use crate::geometry::{Bounds, PartIndex, Piece};
use crate::handle::ColliderHandle;
use crate::math::{DVec3, Vec3A, reject, to_f64};
use crate::part::Part;

/// The margin that a second gather adds around the space that was asked for, in padded radii.
/// With less, each probe of a step-up would gather again. With more, every later search would pass
/// over more pieces.
const REGATHER_MARGIN: f32 = 0.1;
/// By how many sizes of the capsule a second gather may outgrow the space that was asked for, in
/// order to keep the pieces of the first. Probes to either side would otherwise each discard what
/// the other needs.
const KEPT_SIZES: f32 = 2.5;
/// How deep a neighbour must be in the skin to make a contact a seam, in slops. With less, rounding
/// would make a seam of an edge that two triangles share.
const SEAM_DEPTH: f32 = 0.1;

/// What is near the capsule in one tick.
pub(crate) struct Surroundings<'a> {
    pub(super) viewpoint: Viewpoint<'a>,
    buffers: &'a mut GatherBuffers,
    meshes: Option<&'a mut MeshCache>,
    /// The space whose pieces are in the buffers, once there has been a gather.
    gathered_bounds: Option<Bounds>,
    /// All the space that has been searched in this tick, in the world.
    searched_bounds: Bounds,
    /// How many searches that mark pieces have begun.
    searches: u32,
}

/// The pieces that have been gathered so far. A function that is given this cannot gather more.
pub(super) struct Gathered<'a> {
    pub viewpoint: &'a Viewpoint<'a>,
    pub colliders: &'a [NearbyCollider],
    pub pieces: &'a mut [Piece],
}

impl Gathered<'_> {
    /// Lists what `find` makes of each piece that reaches `point`. An edge of a mesh is shared by
    /// several triangles, and must be the same edge whichever of them is touched.
    #[inline(always)]
    fn find_at<T>(
        &self,
        point: Vec3A,
        find: impl Fn(&Piece) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let slop = self.viewpoint.capsule.slop;
        let reach = self.viewpoint.capsule.sphere(slop).swept(point, point);
        self.pieces.iter().filter(move |piece| piece.may_touch_thin(&reach)).filter_map(
            move |piece| find(piece).filter(|_| piece.separation_from(point).distance < slop),
        )
    }

    /// Returns the normal of the walkable face at `point` that points most nearly along `direction`.
    pub fn top_at(&self, point: Vec3A, direction: Vec3A) -> Option<Vec3A> {
        let capsule = &self.viewpoint.capsule;
        let faces = self.find_at(point, |piece| {
            let face = piece.face_normal_at(point, direction, capsule.slop)?;
            Some(face)
                .filter(|&it| capsule.is_walkable(it))
                .or_else(|| capsule.walkable_top(piece, point))
        });
        faces.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
    }

    /// Says whether a contact at `point` is only on a seam, in a surface that goes on from there into
    /// the skin of a sphere about `base`. That surface is made of the pieces that `count`.
    pub fn is_seam(&self, point: Vec3A, base: Vec3A, count: impl Fn(&Piece) -> bool) -> bool {
        let Capsule { padded_radius, slop, .. } = self.viewpoint.capsule;
        let least = padded_radius - SEAM_DEPTH * slop;
        let is_in_skin = |piece: &Piece| {
            piece.distance_bound(base, Vec3A::ZERO) < least
                && piece.separation_from(base).distance < least
        };
        self.find_at(point, |piece| (is_in_skin(piece) && count(piece)).then_some(()))
            .next()
            .is_some()
    }
}

impl<'a> Surroundings<'a> {
    #[inline]
    pub(super) fn new(viewpoint: Viewpoint<'a>, buffers: &'a mut GatherBuffers) -> Self {
        Self {
            viewpoint,
            buffers,
            meshes: None,
            gathered_bounds: None,
            searched_bounds: Bounds::EMPTY,
            searches: 0,
        }
    }

    /// Gives access to the viewpoint, to complete it. Call it before gathering for a move.
    #[inline(always)]
    pub fn viewpoint_mut(&mut self) -> &mut Viewpoint<'a> {
        &mut self.viewpoint
    }

    /// Searches meshes through the character's own cache of them.
    #[inline]
    pub fn set_mesh_cache(&mut self, meshes: &'a mut MeshCache) {
        self.meshes = Some(meshes);
    }

    #[inline]
    pub fn capsule(&self) -> &Capsule {
        &self.viewpoint.capsule
    }

    /// Changes the capsule. Call it before gathering for a move.
    #[inline]
    pub fn set_capsule(&mut self, capsule: Capsule) {
        self.viewpoint.capsule = capsule;
        self.buffers.colliders.iter_mut().for_each(|collider| _ = collider.encounter.take());
    }

    /// Moves the capsule's starting place by `offset`, without a sweep. Call it before gathering
    /// for a move.
    pub fn shift_start(&mut self, offset: Vec3A) {
        self.viewpoint.origin += offset.as_dvec3();
    }

    #[inline]
    pub fn query(&self) -> &QueryContext<'a> {
        self.viewpoint.query
    }

    /// Converts one of the motor's positions to a position in the world.
    #[inline]
    pub fn to_world(&self, point: Vec3A) -> DVec3 {
        self.viewpoint.to_world(point)
    }

    /// Returns how fast the collider with this `index` turns about a level axis, in radians a second.
    pub(super) fn tipping_of(&self, index: usize) -> f32 {
        reject(self.collider(index).motion.velocity.angular, self.capsule().up).length()
    }

    /// Returns the collider that a contact or a piece names by its `index`.
    #[inline]
    pub fn collider(&self, index: usize) -> &NearbyCollider {
        &self.buffers.colliders[index]
    }

    /// Returns where the base would have ended the last move with no effort of the character's own.
    pub fn carry(&self) -> Vec3A {
        self.viewpoint.carry
    }

    pub fn collider_count(&self) -> usize {
        self.buffers.colliders.len()
    }

    /// Returns where the base starts the tick, as seen from the end pose of the collider with this
    /// `index`.
    pub fn start_from(&self, index: usize) -> Vec3A {
        self.collider(index).start
    }

    #[inline]
    pub(super) fn colliders(&self) -> &[NearbyCollider] {
        &self.buffers.colliders
    }

    /// Says whether another character is among the colliders that have been gathered, or may be pushed
    /// into this one.
    #[inline]
    pub fn has_characters(&self) -> bool {
        self.colliders().iter().any(|collider| collider.kind == ColliderKind::Character)
            || self.buffers.place_in_row.is_some()
    }

    /// Returns the character's place in a row of them that a moving body could push.
    #[inline]
    pub fn place_in_row(&self) -> Option<u8> {
        self.buffers.place_in_row.filter(|&place| place <= Role::LAST_IN_ROW)
    }

    /// Returns a collider near the capsule whose shape cannot be made solid, if there is one.
    #[inline]
    pub fn unsupported_collider(&self) -> Option<ColliderHandle> {
        self.buffers.unsupported
    }

    /// Says whether a dynamic body, other than the one that is ridden, is among them.
    #[inline]
    pub fn has_loose_bodies(&self) -> bool {
        self.colliders().iter().any(|collider| collider.kind.is_loose_body())
    }

    /// Converts `point` to the frame of the body of the collider with this `index`.
    pub fn in_body_frame(&self, index: usize, point: Vec3A) -> Vec3A {
        to_f64(&self.collider(index).motion.end)
            .inverse_transform_point(self.to_world(point))
            .as_vec3a()
    }

    /// Returns how far the skin was from a `contact`'s plane as the tick started, and how far its
    /// collider moves in the tick beyond what carries the capsule.
    pub fn approach_of(&self, contact: &ContactPlane) -> (f32, Vec3A) {
        let start = self.collider(contact.collider).start;
        (contact.clearance(start), start - self.viewpoint.carry)
    }

    /// Names a `part` of the collider with this `index`, if that collider has parts.
    #[inline]
    pub fn part(&self, index: usize, part: PartIndex) -> Option<Part> {
        if part == PartIndex::WHOLE {
            return None;
        }
        self.query().world.collider(self.collider(index).handle)?.name_part(part)
    }

    /// Does the same, and puts the name in `slot`. Copying it there would stall the processor on
    /// every plain floor.
    #[inline(always)]
    pub fn name_part(&self, index: usize, part: PartIndex, slot: &mut Option<Part>) {
        *slot = None;
        if part != PartIndex::WHOLE {
            *slot = self.part(index, part);
        }
    }

    /// Returns the velocity of the collider with this `index` at `point`.
    #[inline]
    pub fn velocity_at(&self, index: usize, point: Vec3A) -> Vec3A {
        self.collider(index).motion.velocity_at(self.to_world(point))
    }

    /// Returns a box in the world outside which no fixed collider has affected this tick.
    pub fn searched_bounds(&self) -> Bounds {
        self.searched_bounds
    }

    /// Gathers afresh for a move to `target` by a capsule that is carried to `carry` in any case.
    #[inline]
    pub fn gather_for_move(&mut self, carry: Vec3A, target: Vec3A) {
        self.forget_all(carry, target);
        self.gather(self.viewpoint.reach_of_move());
    }

    /// Does the same without gathering anything.
    #[inline]
    pub(super) fn forget_all(&mut self, carry: Vec3A, target: Vec3A) {
        (self.viewpoint.carry, self.viewpoint.target) = (carry, target);
        self.buffers.colliders.clear();
        self.buffers.pieces.clear();
    }

    /// Lends `search` the pieces that have been gathered, and those within `bounds` of the passable
    /// colliders that pass `is_wanted`.
    pub(super) fn with_passable<T>(
        &mut self,
        bounds: Bounds,
        is_wanted: impl Fn(ColliderRef) -> bool,
        search: impl FnOnce(Gathered) -> T,
    ) -> T {
        let count = self.buffers.pieces.len();
        gather_passable(&self.viewpoint, self.buffers, &bounds, is_wanted);
        let found = search(self.gathered());
        self.buffers.pieces.truncate(count);
        found
    }

    /// Returns the number of a new search, which no piece has been spent by.
    #[inline]
    pub(super) fn begin_search(&mut self) -> u32 {
        self.searches += 1;
        self.searches
    }

    /// Lets the capsule pass through the collider with this `index` for the rest of the move.
    pub(super) fn ignore(&mut self, index: usize) {
        self.buffers.colliders[index].solidity = Solidity::Ignored;
    }

    #[inline]
    pub(super) fn gathered(&mut self) -> Gathered<'_> {
        let GatherBuffers { colliders, pieces, .. } = &mut *self.buffers;
        Gathered { viewpoint: &self.viewpoint, colliders, pieces }
    }

    /// Returns the pieces, after making sure that they include all those within `bounds`. A push or
    /// a step can lead out of the space that was gathered for the move.
    #[inline]
    pub(super) fn gathered_within(&mut self, bounds: Bounds) -> Gathered<'_> {
        if !self.gathered_bounds.is_some_and(|gathered| gathered.contains(&bounds)) {
            self.regather(bounds);
        }
        self.gathered()
    }

    #[cold]
    fn regather(&mut self, bounds: Bounds) {
        let wanted = bounds.loosened(REGATHER_MARGIN * self.capsule().padded_radius);
        // What has been gathered is kept, unless a long move has left it far behind.
        let largest = wanted.size() + KEPT_SIZES * self.capsule().bounds_at(Vec3A::ZERO).size();
        let both = self.gathered_bounds.map(|old| old.merged(&wanted));
        let both = both.filter(|both| both.size().cmple(largest).all());
        self.buffers.prepare_regather(both.is_some());
        self.gather(both.unwrap_or(wanted));
    }

    #[inline]
    fn gather(&mut self, bounds: Bounds) {
        self.gathered_bounds = Some(bounds);
        let searched = gather(&self.viewpoint, self.buffers, self.meshes.as_deref_mut(), bounds);
        self.searched_bounds = self.searched_bounds.merged(&searched);
    }
}
