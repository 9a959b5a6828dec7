//! The walls of a stride, which are the pieces that leave the capsule no room where it would stand.
//! A roof and a steep slope are walls too.
//!
//! Where a wall's plane meets the ground's, there is a line that the capsule cannot cross. Seen from
//! above, those lines make turning aside a problem in two dimensions.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::character_contacts::character_plane;
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES};
use super::down_cast::SHEER_COS;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surroundings::{Gathered, Surroundings};
use super::viewpoint::Viewpoint;
use crate::geometry::{PartIndex, Piece, Plane, Separation};
use crate::math::{Bound, Vec3A, planar_direction};

/// How deep a piece must be in the skin to be a wall, in tolerances. A cast down lets a shallower
/// one pass, so with less the two would undo each other's work.
const WALL_DEPTH: f32 = 2.0;
/// Two normals are the same if the square of their distance is under this. Within a stride, their
/// planes then part by less than the tolerance.
const SAME_NORMAL: f32 = 1.0e-8;

/// The ground under one trial place, as the walls need to know it.
#[derive(Clone, Copy)]
pub(super) struct Tread {
    /// A position of the base on the ground.
    pub base: Vec3A,
    /// The normal of the plane along which the capsule rolls there.
    pub tangent: Vec3A,
    /// The ground's normal, which on a step's edge is that of the step's top.
    pub normal: Vec3A,
    /// The collider and the part that bear the capsule, if any has been found.
    pub piece: Option<(usize, PartIndex)>,
}

impl Tread {
    /// Returns the plumb plane through the line where `wall` meets the ground, if they meet.
    #[inline(always)]
    fn line_under(&self, wall: Plane, up: Vec3A) -> Option<Plane> {
        let across = Self::across(wall.normal, self.tangent, up);
        let normal = planar_direction(across, up)?;
        let depth = -wall.clearance(self.base) / across.dot(normal);
        Some(Plane { normal, offset: normal.dot(self.base) + depth })
    }

    /// Measures a step's edge again from a `base` that has left it. The capsule rolls over an edge in an
    /// arc, so the tangent at one place would put an overhang's line too far back.
    #[cold]
    fn edge_near(self, capsule: &Capsule, pieces: &mut [Piece], base: Vec3A) -> Option<Self> {
        let is_edge =
            |piece: &&mut Piece| self.is_edge() && self.piece == Some((piece.owner, piece.part));
        let Separation { normal, distance, .. } =
            pieces.iter_mut().find(is_edge)?.separation(base, capsule.core);
        let base = base + normal * (capsule.padded_radius - distance);
        (normal.dot(capsule.up) > SHEER_COS).then_some(Self { base, tangent: normal, ..self })
    }

    /// Says whether the capsule is on the edge of a step, and not on a face.
    pub fn is_edge(&self) -> bool {
        self.tangent.distance_squared(self.normal) > SAME_NORMAL
    }

    /// Returns the level direction in which a move over `ground` leaves a `wall` fastest. Both are
    /// given by their normals.
    pub fn across(wall: Vec3A, ground: Vec3A, up: Vec3A) -> Vec3A {
        wall - ground * (wall.dot(up) / ground.dot(up))
    }
}

pub(super) struct Wall {
    pub contact: ContactPlane,
    /// The plumb plane through the line where the wall meets the `tread`.
    pub line: Plane,
    pub tread: Tread,
}

impl Wall {
    /// Says whether the wall's line on another `tread` would replace this one. Each ground that lifts
    /// the capsule against an overhang has its own line, and all of them hold.
    fn is_replaced_on(&self, tread: &Tread, up: Vec3A) -> bool {
        self.contact.normal().dot(up) > -SHEER_COS
            || self.tread.piece.is_none_or(|piece| tread.piece == Some(piece))
    }
}

pub(super) type Walls = ArrayVec<Wall, MAX_CONTACT_PLANES>;

/// Finds the piece that is deepest in the skin at `base`, for a stride that sets out `from` a place
/// with room.
pub(super) fn deepest_wall(
    near: &mut Surroundings,
    from: Vec3A,
    base: Vec3A,
) -> Option<ContactPlane> {
    let capsule = *near.capsule();
    let Gathered { viewpoint, colliders, pieces } = near.gathered_within(capsule.bounds_at(base));
    let (mut deepest, mut depth) = (None, WALL_DEPTH * capsule.tolerance);
    let reach = capsule.cast_shape(capsule.padded_radius - depth).swept(base, base);
    for piece in pieces.iter_mut() {
        let collider = &colliders[piece.owner];
        let contact = if collider.kind == ColliderKind::Character {
            character_plane(viewpoint, collider, piece, base).map(|mut contact| {
                let ContactPlane { plane, .. } = &mut contact;
                plane.offset = plane.offset.at_most(plane.normal.dot(from));
                contact
            })
        } else if piece.may_touch(&reach)
            && let Some(found) =
                piece.separation_within(base, capsule.core, capsule.padded_radius - depth)
            && collider.blocks(found.normal)
        {
            Some(wall_at(viewpoint, collider, piece, [from, base], found))
        } else {
            None
        };
        if let Some(contact) = contact.filter(|contact| -contact.clearance(base) > depth) {
            (deepest, depth) = (Some(contact), -contact.clearance(base));
        }
    }
    deepest
}

/// Makes the plane of a piece that has been `found` near `base`. A piece that moves may already be
/// in the skin at `from`, and then only keeps the capsule from going deeper.
fn wall_at(
    viewpoint: &Viewpoint,
    collider: &NearbyCollider,
    piece: &mut Piece,
    [from, base]: [Vec3A; 2],
    found: Separation,
) -> ContactPlane {
    let capsule = &viewpoint.capsule;
    let mut radius = capsule.padded_radius;
    if collider.kind.is_loose_body() {
        radius = radius.at_most(piece.separation(from, capsule.core).distance);
    }
    let clear = base + found.normal * (radius - found.distance);
    let firmness = collider.firmness(viewpoint, None);
    ContactPlane::wall(Plane::through(clear, found.normal), found.point, piece, firmness)
}

/// Says whether the plane of a steep `wall` goes on up for more than a step. Most walls do, and this
/// spares them the search for a footing.
pub(super) fn is_tall(near: &mut Surroundings, wall: &ContactPlane) -> bool {
    if wall.firmness.only_blocks() {
        return true;
    }
    let (capsule, normal) = (*near.capsule(), wall.normal());
    let Capsule { up, skin, slop, step_height, .. } = capsule;
    let is_steep =
        capsule.is_wall(normal) || (normal.dot(up) > 0.0 && !capsule.is_walkable(normal));
    let Some(uphill) = planar_direction(up, normal).filter(|_| is_steep) else { return false };
    let probe = wall.point + normal * skin + uphill * ((step_height + skin) / uphill.dot(up));
    let reach = capsule.sphere(skin + slop).swept(probe, probe);
    let gathered = near.gathered();
    let mut own =
        gathered.pieces.iter().filter(|it| it.owner == wall.collider && it.may_touch_thin(&reach));
    let goes_on = own.any(|piece| {
        let found = piece.separation_from(probe);
        (found.distance - skin).abs() < slop && (probe - found.point).dot(normal) > skin - slop
    });
    // The rim of a ramp at the slope limit goes on up, and is steep by a hair, but is no wall.
    goes_on && (capsule.is_wall(normal) || gathered.top_at(wall.point, up).is_none())
}

/// Adds a wall that has been met on this `tread`, in place of any earlier plane of the same piece.
/// It fails if the wall cannot be left by moving over that tread, or if there are too many.
#[inline(always)]
pub(super) fn add_wall(
    walls: &mut Walls,
    contact: &ContactPlane,
    tread: Tread,
    up: Vec3A,
) -> Option<()> {
    let line = tread.line_under(contact.plane, up)?;
    walls.retain(|old| !(old.contact.is_on_piece_of(contact) && old.is_replaced_on(&tread, up)));
    walls.try_push(Wall { contact: *contact, line, tread }).ok()
}

/// Measures the walls again from `base`, which is over this `tread`, since a plane only touches a
/// curved wall at one place. Says whether any of them, or the ground under it, is not as it was.
pub(super) fn measure_again(
    near: &mut Surroundings,
    walls: &mut Walls,
    [from, base]: [Vec3A; 2],
    tread: Tread,
    is_standing: bool,
) -> bool {
    let mut have_moved = false;
    let Gathered { viewpoint, colliders, pieces } = near.gathered();
    let capsule = &viewpoint.capsule;
    for wall in walls {
        let (name, collider) =
            ((wall.contact.collider, wall.contact.part), &colliders[wall.contact.collider]);
        let piece = pieces.iter_mut().find(|piece| (piece.owner, piece.part) == name);
        let is_on_same_ground = tread.tangent.distance_squared(wall.tread.tangent) < SAME_NORMAL;
        have_moved |= !is_on_same_ground;
        let Some(piece) = piece.filter(|_| tread.piece != Some(name)) else { continue };
        // The plane of a face is exact, and spares a capsule that has found room the measure.
        let ContactPlane { plane: Plane { normal, .. }, firmness, .. } = wall.contact;
        let is_face = || {
            let face = piece.face_normal(normal);
            face.is_some_and(|face| face.distance_squared(normal) < SAME_NORMAL)
        };
        if firmness.only_blocks() || (is_standing && is_on_same_ground && is_face()) {
            continue;
        }
        let (found, old) = (piece.separation(base, capsule.core), wall.contact);
        wall.contact = wall_at(viewpoint, collider, piece, [from, base], found);
        let is_same_line = is_on_same_ground
            && found.normal.distance_squared(old.normal()) < SAME_NORMAL
            && wall.contact.clearance(base).abs() < capsule.tolerance;
        if !is_same_line
            && let Some(tread) = match wall.is_replaced_on(&tread, capsule.up) {
                true => Some(tread),
                false => wall.tread.edge_near(capsule, pieces, base),
            }
            && let Some(line) = tread.line_under(wall.contact.plane, capsule.up)
        {
            (wall.line, wall.tread, have_moved) = (line, tread, true);
        }
    }
    have_moved
}
