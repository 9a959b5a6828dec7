//! Sweeping the capsule against every gathered piece, and making a contact plane of the first hit.

use super::capsule::Capsule;
use super::character_contacts::character_plane;
use super::contact_plane::ContactPlane;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::path::Start;
use super::surroundings::Gathered;
use super::viewpoint::Viewpoint;
use crate::geometry::{CastShape, Impact, Piece, Plane, Separation, time_of_impact};
use crate::math::{Bound, Vec3A};

/// How far the cosine between an edge's normal and its face's may be from 1, in slops per padded
/// radius, for the edge to be a seam. An edge that juts out by the slop tilts its normal by half of
/// this. A larger value would flatten real corners, and a smaller one would catch on seams.
const MAX_SEAM_TILT: f32 = 2.0;
/// How far a seam may be from its face's plane, in slops. A hull's face can be warped, and its
/// plane would then hold the capsule in the air.
const MAX_FACE_WARP: f32 = 0.25;
/// How deep a piece must be in the shape at the first hit so far to come before it, in tolerances.
/// Each triangle of a flat wall is otherwise measured, only to be found to tie with the first.
const TIE_DEPTH: f32 = 0.5;

/// One sweep of a slide.
pub(super) struct SweepRequest<'a> {
    pub from: Start,
    pub to: Vec3A,
    pub shape: CastShape,
    /// The number that marks each piece which has a contact plane.
    pub search: u32,
    /// The contact planes that the slide has so far.
    pub planes: &'a [ContactPlane],
    /// Whether those planes leave the capsule no room.
    pub is_crushed: bool,
}

/// What a sweep found.
pub(super) struct SweepResult {
    pub first_hit: Option<Hit>,
    /// The fraction of the path that is clear of fixed colliders.
    pub safe_fraction: f32,
    /// Whether a piece may be slightly inside the skin at the end of a path that is clear.
    pub may_graze: bool,
}

/// The first piece on the path.
pub(super) struct Hit {
    /// The piece's index.
    pub piece: usize,
    pub plane: ContactPlane,
    /// The distance from the piece to the core as the path starts, if it is in the skin there.
    pub distance: f32,
}

/// The first piece on the path so far. Only the one that stays first is described.
struct Candidate {
    /// The fraction of the path that comes before the piece, and then its distance as the path
    /// starts, if it is in the skin there. The deepest of such pieces is therefore first.
    order: (f32, f32),
    piece: usize,
    met: Met,
}

enum Met {
    Obstacle(Impact),
    Character(ContactPlane),
}

/// Finds the first piece on the path that has no contact plane yet.
#[inline]
pub(super) fn sweep(gathered: Gathered, request: &SweepRequest) -> SweepResult {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let SweepRequest { from, to, shape, .. } = *request;
    let resting_distance = viewpoint.capsule.padded_radius - viewpoint.capsule.tolerance;
    let (mut first, mut safe_fraction, mut may_graze) = (None, 1.0, false);
    // Until there is a hit, the shape that culls is wide enough to keep the pieces that graze.
    let mut culling = CastShape { radius: resting_distance.at_least(shape.radius), ..shape };
    let mut start = from.position(viewpoint.carry);
    let (mut swept, mut owner, mut is_character) = (culling.swept(start, to), usize::MAX, false);
    for (index, piece) in pieces.iter_mut().enumerate() {
        if piece.owner != owner {
            let collider = &colliders[piece.owner];
            (owner, is_character) = (piece.owner, collider.kind == ColliderKind::Character);
            if from.position(collider.start) != start {
                start = from.position(collider.start);
                swept = culling.swept(start, start.lerp(to, safe_fraction));
            }
        }
        if piece.spent_by == request.search || !(is_character || piece.may_touch(&swept)) {
            continue;
        }
        let found = (&mut first, &mut safe_fraction);
        if (is_character || !piece.is_behind_plane(&swept, shape.radius))
            && sweep_piece(viewpoint, &colliders[owner], (index, piece), request, found)
        {
            // The path will not be taken as it is, and only its part before any fixed piece matters.
            culling.radius = shape.radius - TIE_DEPTH * shape.tolerance;
            (swept, may_graze) = (culling.swept(start, start.lerp(to, safe_fraction)), true);
        } else if !(may_graze || is_character) {
            // Measuring at the path's end leaves a separating plane that the ground search can use.
            may_graze = piece.separation_within(to, shape.core, resting_distance).is_some();
        }
    }
    let first_hit = first.map(|Candidate { piece, met, order }| {
        let collider = &colliders[pieces[piece].owner];
        let path = [from.position(collider.start), to];
        let plane = match met {
            Met::Obstacle(impact) => {
                describe_hit(viewpoint, collider, &pieces[piece], path, &impact)
            }
            Met::Character(plane) => plane,
        };
        Hit { piece, plane, distance: order.1 }
    });
    SweepResult { first_hit, safe_fraction, may_graze }
}

/// Casts at one piece that could not be culled, and makes it the `first` if it comes before that.
/// Returns whether it did.
#[inline(never)]
fn sweep_piece(
    viewpoint: &Viewpoint,
    collider: &NearbyCollider,
    (index, piece): (usize, &mut Piece),
    request: &SweepRequest,
    (first, safe_fraction): (&mut Option<Candidate>, &mut f32),
) -> bool {
    // A crusher overlaps the capsule in any case, so one plane from it is enough.
    if collider.kind != ColliderKind::Fixed
        && request.is_crushed
        && request.planes.iter().any(|plane| plane.collider == piece.owner)
    {
        return false;
    }
    let (from, to) = (request.from.position(collider.start), request.to);
    let untouched = viewpoint.capsule.padded_radius;
    let (order, met) = if collider.kind == ColliderKind::Character {
        let Some(plane) = character_plane(viewpoint, collider, piece, to) else { return false };
        ((0.0, untouched), Met::Character(plane))
    } else {
        let impact = time_of_impact(piece, &request.shape.swept(from, to));
        let Some(impact) = impact.filter(|impact| collider.blocks(impact.separation.normal)) else {
            return false;
        };
        let distance = if impact.fraction > 0.0 { untouched } else { impact.separation.distance };
        ((impact.fraction, distance.at_most(untouched)), Met::Obstacle(impact))
    };
    if collider.kind == ColliderKind::Fixed {
        *safe_fraction = safe_fraction.at_most(order.0);
    }
    let is_first = first.as_ref().is_none_or(|first| order < first.order);
    if is_first {
        *first = Some(Candidate { order, piece: index, met });
    }
    is_first
}

#[inline(never)]
fn describe_hit(
    viewpoint: &Viewpoint,
    collider: &NearbyCollider,
    piece: &Piece,
    [from, to]: [Vec3A; 2],
    &Impact { fraction, separation }: &Impact,
) -> ContactPlane {
    let capsule = &viewpoint.capsule;
    let depth = capsule.padded_radius - separation.distance;
    let touching = from + (to - from) * fraction + separation.normal * depth;
    let exact = Plane::through(touching, separation.normal);
    let plane = if from == to {
        exact
    } else {
        smooth_seam(capsule, piece, exact, separation.point, [from, touching])
    };
    let is_driven = fraction == 0.0
        && separation.distance < capsule.padded_radius - capsule.slop
        && (from - viewpoint.carry).dot(separation.normal) > capsule.slop;
    ContactPlane {
        is_walkable: capsule.is_floor(piece, &Separation { normal: plane.normal, ..separation }),
        ..ContactPlane::wall(
            plane,
            separation.point,
            piece,
            collider.firmness(viewpoint, is_driven.then_some(depth)),
        )
    }
}

/// Replaces the `exact` plane of an edge at `point` with that of its face, if the path starts level
/// with the face. The base is at `touching` where it meets the edge. The edge's tilted normal would
/// otherwise take a little speed at each seam of a wall.
fn smooth_seam(
    capsule: &Capsule,
    piece: &Piece,
    exact: Plane,
    point: Vec3A,
    [from, touching]: [Vec3A; 2],
) -> Plane {
    let (shape, slop) = (capsule.cast_shape(capsule.padded_radius), capsule.slop);
    let min_cos = 1.0 - MAX_SEAM_TILT * slop / shape.radius;
    piece
        .face_normal_at(point, exact.normal, MAX_FACE_WARP * slop)
        .filter(|face| face.dot(exact.normal) > min_cos)
        // A floor's plane would hold the capsule up beyond an edge that is too steep to stand on.
        .filter(|&face| capsule.is_walkable(exact.normal) || !capsule.is_walkable(face))
        .map(|face| piece.bounding_plane(face, shape))
        .filter(|face| face.clearance(from).abs() < slop && exact.clearance(from) > -slop)
        // A tilted face that ends beside the core's middle would hold the core's end far from it.
        .filter(|face| face.clearance(touching) > -(MAX_SEAM_TILT + 1.0) * slop)
        .unwrap_or(exact)
}
