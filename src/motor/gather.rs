//! Gathering the colliders near the capsule, and their convex pieces, from the broad phase.

use super::capsule::Capsule;
use super::nearby_collider::{ColliderKind, NearbyCollider, Solidity};
use super::one_way::{EnteredPieces, remove_adjoining_pieces, remove_passed_pieces};
use super::pile::Pile;
use super::pushed_row::place_behind;
use super::viewpoint::{GIVE_WAY_RANGE, Viewpoint};
use crate::backend::{
    CanonicalOrder, ColliderRef, MeshCache, PieceSink, Wanted, add_floor, all_colliders_near,
    bare_floor, decompose, is_really_near,
};
use crate::geometry::{Bounds, PartIndex, Piece};
use crate::handle::{ColliderHandle, Index};
use crate::math::Bound;

/// The extra gap that is kept to a soft body, as a fraction of Rapier's prediction distance. Its
/// solver cannot be told to ignore a character's own body, which would push with infinite mass if
/// they touched. Past the whole distance, Rapier would report no contact.
const SOFT_STANDOFF: f32 = 0.75;
/// How far a platform that is seen from above lies over the bare floor, in slops. It must win a tie with
/// that floor, and must not be felt as a step.
pub(crate) const FLOOR_RISE: f32 = 0.6;

/// The lists that a gather fills. Each piece's owner is an index into `colliders`.
pub(super) struct GatherBuffers {
    pub found: CanonicalOrder,
    pub colliders: Vec<NearbyCollider>,
    /// The handle and the index of each collider from an earlier gather in this tick, sorted.
    pub earlier: Vec<(Index, usize)>,
    pub pieces: Vec<Piece>,
    /// A collider with a shape that has no pieces, and so is not solid.
    pub unsupported: Option<ColliderHandle>,
    /// The character's place in a row of them that a moving body could push, if it is in one.
    pub place_in_row: Option<u8>,
    pub entered: EnteredPieces,
}

impl GatherBuffers {
    /// Discards the pieces that the coming gather will add again, which is all of them unless it
    /// `keeps_space`.
    pub fn prepare_regather(&mut self, keeps_space: bool) {
        let Self { colliders, pieces, earlier, .. } = self;
        for collider in colliders.iter_mut().filter(|_| !keeps_space) {
            collider.gathered = None;
        }
        if colliders.iter().any(|collider| collider.gathered.is_none()) {
            pieces.retain(|piece| colliders[piece.owner].gathered.is_some());
        }
        earlier.extend(colliders.iter().enumerate().map(|(index, old)| (old.handle.0, index)));
        earlier.sort_unstable();
    }
}

/// Adds the pieces within `bounds` that are not yet in the buffers, and returns the box in the world
/// that it searched. Colliders that are already listed keep their indices.
pub(super) fn gather(
    viewpoint: &Viewpoint,
    buffers: &mut GatherBuffers,
    mut meshes: Option<&mut MeshCache>,
    bounds: Bounds,
) -> Bounds {
    let query = viewpoint.query;
    let searched = viewpoint.space_to_search(&bounds);
    find_colliders(viewpoint, &mut buffers.found, &bounds, &searched);
    let mut index = 0;
    while let Some(collider) =
        buffers.found.get(index).and_then(|found| query.world.collider(found))
    {
        add_collider(viewpoint, buffers, meshes.as_deref_mut(), collider, &bounds);
        if collider.parent().is_some()
            && let Some(place) = place_behind(viewpoint, collider, &searched, &bounds)
        {
            buffers.place_in_row = Some(buffers.place_in_row.map_or(place, |old| old.min(place)));
        }
        index += 1;
    }
    if !buffers.entered.is_empty() {
        remove_adjoining_pieces(
            viewpoint,
            &buffers.colliders,
            &mut buffers.pieces,
            &mut buffers.entered,
        );
    }
    buffers.earlier.clear();
    searched
}

/// Adds the pieces within `bounds` of the sensors and the other colliders that are not solid, if they
/// pass `is_wanted`. The caller must take the pieces out again before the next move.
pub(super) fn gather_passable(
    viewpoint: &Viewpoint,
    buffers: &mut GatherBuffers,
    bounds: &Bounds,
    is_wanted: impl Fn(ColliderRef) -> bool,
) {
    let (query, searched) = (viewpoint.query, viewpoint.space_to_search(bounds));
    buffers.found.clear();
    all_colliders_near(query.world, &searched, viewpoint.margins(bounds), |collider| {
        let is_passable = || query.is_sensor(collider) || !query.surface(collider).solid;
        if query.notices(collider) && is_wanted(collider) && is_passable() {
            buffers.found.push(viewpoint.query.world, collider);
        }
        true
    });
    buffers.found.sort(query.world);
    for place in 0.. {
        let Some(collider) = buffers.found.get(place).and_then(|at| query.world.collider(at))
        else {
            break;
        };
        let colliders = &mut buffers.colliders;
        let index =
            colliders.iter().position(|known| known.handle == collider.handle()).or_else(|| {
                NearbyCollider::read(viewpoint, collider, colliders).map(|()| colliders.len() - 1)
            });
        if let Some(index) = index {
            add_pieces(viewpoint, buffers, None, index, collider, bounds);
        }
    }
}

/// Lists the colliders that may enter `bounds`, which is the box `searched` in the world.
#[inline(always)]
fn find_colliders(
    viewpoint: &Viewpoint,
    found: &mut CanonicalOrder,
    bounds: &Bounds,
    searched: &Bounds,
) {
    let query = viewpoint.query;
    found.clear();
    let mut add = |collider| {
        if query.admits(collider) {
            found.push(query.world, collider);
        }
    };
    // The broad phase still has a body that has just teleported at its old place.
    let teleported = viewpoint.ridden.filter(|body| body.teleported).map(|body| body.handle);
    if let Some(body) = teleported.and_then(|body| query.world.body(body)) {
        query.world.colliders_of(body).for_each(&mut add);
    }
    let mut unseen_ground = viewpoint.ground.filter(|_| teleported.is_none());
    let margins = viewpoint.margins(bounds);
    // Whether a mover is listed can change a move's last bits, so the broad phase must not decide it.
    let is_near = |collider: ColliderRef| {
        let body = query.world.parent_of(collider);
        body.is_none_or(|body| body.is_fixed())
            || viewpoint.ground == Some(collider.handle())
            || is_really_near(query.world, collider, searched, margins)
    };
    let is_other = |it: ColliderRef| it.is_character() && viewpoint.ground != Some(it.handle());
    let mut pile = Pile::default();
    all_colliders_near(query.world, searched, margins, |collider| {
        unseen_ground = unseen_ground.filter(|&ground| ground != collider.handle());
        if viewpoint.samples_pile && is_other(collider) && collider.parent() != query.own_body {
            pile.add(viewpoint, collider);
            if pile.is_deep() {
                return true;
            }
        }
        if (teleported.is_none() || collider.parent() != teleported) && is_near(collider) {
            add(collider);
        }
        true
    });
    // The broad phase does not yet have ground that has just replaced the old, or has just moved.
    if let Some(ground) = unseen_ground.and_then(|ground| query.world.collider(ground)) {
        add(ground);
    }
    if query.is_top_down() && viewpoint.ground != Some(bare_floor()) {
        query.world.collider(bare_floor()).map(add);
    }
    if pile.is_deep() {
        found.retain(|handle| !query.world.collider(handle).is_some_and(is_other));
        pile.heeded()
            .filter_map(|it| query.world.collider(it))
            .for_each(|it| found.push(query.world, it));
    }
    found.sort(query.world);
}

/// Adds one collider's pieces.
fn add_collider(
    viewpoint: &Viewpoint,
    buffers: &mut GatherBuffers,
    meshes: Option<&mut MeshCache>,
    collider: ColliderRef,
    bounds: &Bounds,
) {
    let earlier = buffers.earlier.binary_search_by_key(&collider.handle().0, |(handle, _)| *handle);
    let earlier = earlier.ok().map(|place| buffers.earlier[place].1);
    let index = earlier.unwrap_or(buffers.colliders.len());
    if earlier.is_none()
        && NearbyCollider::read(viewpoint, collider, &mut buffers.colliders).is_none()
    {
        return;
    }
    if let Solidity::Passable = buffers.colliders[index].solidity {
        if earlier.is_none() {
            buffers.colliders.pop();
        }
        return;
    }
    let (first_piece, known) = (buffers.pieces.len(), buffers.colliders[index].gathered);
    if known.is_some() && collider.mesh().is_none() {
        return;
    }
    let searched = add_pieces(viewpoint, buffers, meshes, index, collider, bounds);
    let nearby = &mut buffers.colliders[index];
    if let Solidity::OneWay(_) = nearby.solidity {
        remove_passed_pieces(
            viewpoint,
            nearby,
            (&mut buffers.pieces, first_piece),
            &mut buffers.entered,
        );
    } else if let Some(piece) = buffers.pieces.get(first_piece) {
        let can_keep = piece.part == PartIndex::WHOLE || collider.mesh().is_some();
        nearby.gathered = can_keep.then_some(searched);
    }
    if earlier.is_none() && buffers.pieces.len() == first_piece {
        buffers.colliders.pop();
    }
}

/// Returns the space whose pieces it has added, which is at least `bounds`.
fn add_pieces(
    viewpoint: &Viewpoint,
    buffers: &mut GatherBuffers,
    meshes: Option<&mut MeshCache>,
    owner: usize,
    collider: ColliderRef,
    bounds: &Bounds,
) -> Bounds {
    let GatherBuffers { colliders, pieces, unsupported, .. } = buffers;
    let NearbyCollider { kind, start, motion, gathered, .. } = &colliders[owner];
    let at_start = viewpoint.capsule.bounds_at(*start);
    let (mut bounds, mut origin) = (bounds.merged(&at_start), viewpoint.origin);
    let (mut pose, mut skin) = (&motion.end, collider.contact_skin());
    if collider.is_character() {
        // Two characters keep the thicker of their skins between them.
        let own = if viewpoint.capsule.is_thin() { 0.0 } else { viewpoint.capsule.skin };
        skin = (skin - own).at_least(0.0);
    }
    if collider.is_soft() {
        skin += SOFT_STANDOFF * viewpoint.query.world.params.prediction_distance;
    }
    if *kind == ColliderKind::Character {
        // The other character is assumed to be carried alike, and may close half of the gap itself.
        (pose, origin) = (&motion.start, origin - start.as_dvec3());
        let twice =
            Bounds::new(2.0 * bounds.mins - at_start.mins, 2.0 * bounds.maxs - at_start.maxs);
        bounds = twice.merged(&bounds.loosened(GIVE_WAY_RANGE * viewpoint.capsule.girth));
        // In the air the carry may be this character's alone.
        if viewpoint.ground.is_none() {
            bounds = bounds.swept(*start);
        }
    }
    let (target, core) = (viewpoint.target, viewpoint.capsule.core);
    let widening = &viewpoint.widening().unwrap_or_default();
    let mut sink =
        PieceSink { pieces, owner, target, core, widening, has_unsupported_shape: false };
    if viewpoint.query.is_floor(collider) {
        let Capsule { up, padded_radius, slop, .. } = viewpoint.capsule;
        add_floor((collider, *pose), (origin, up), [padded_radius, FLOOR_RISE * slop], &mut sink);
        return bounds;
    }
    let (frame, heading) = (collider.shape_frame(pose, origin), viewpoint.target - *start);
    let wanted = Wanted { bounds, known: *gathered };
    decompose(collider, &frame, &wanted, skin, (meshes, heading), &mut sink);
    if sink.has_unsupported_shape {
        *unsupported = Some(collider.handle());
    }
    bounds
}
