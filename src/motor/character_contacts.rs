//! Contacts with other characters. All of them move in the same tick, in no set order. Each one sees
//! only where the others started that tick and how they moved in the one before, and so two that
//! meet work out the same division of the gap between them.

use super::contact_plane::ContactPlane;
use super::encounter::Encounter;
use super::nearby_collider::NearbyCollider;
use super::viewpoint::{GIVE_WAY_RANGE, Viewpoint};
use crate::backend::BodyRef;
use crate::geometry::{Piece, Plane, Separation};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A, planar_direction, rotation_about};

/// The golden angle, in radians. Its multiples are spread as evenly as can be, so characters that
/// spawn at one point do not all leave it along one line.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How deep a walker presses into the skin of a character that lets itself be shoved, as a fraction
/// of that skin. The overlap is how the other one learns of the shove.
pub(super) const SHOVE_PRESS: f32 = 0.1;
/// How deep a walker that has the right of way presses, in the same unit. It is deeper than a shove
/// so that the other one can tell the two apart.
pub(super) const RIGHT_OF_WAY_PRESS: f32 = 0.2;
/// Two characters that each face the other within this cosine, that of 25°, meet head on. Neither
/// has the right of way, or one would drive the other backwards.
const HEAD_ON_COS: f32 = 0.9;
/// Two characters are abreast if their facings differ by less than this cosine in how directly each
/// points at the other. Their handles then decide the right of way, which rounding could give to
/// both or to neither.
const ABREAST_COS: f32 = 0.001;

impl Encounter {
    /// Returns the meeting with the `other` character, who is this `piece`. It is measured only once.
    #[inline]
    pub fn with<'a>(
        viewpoint: &Viewpoint,
        other: &'a NearbyCollider,
        piece: &mut Piece,
    ) -> &'a Self {
        other.encounter.get_or_init(|| Self::measure(viewpoint, other, piece))
    }

    fn measure(viewpoint: &Viewpoint, other: &NearbyCollider, piece: &mut Piece) -> Self {
        let Viewpoint { query, capsule, carry, .. } = viewpoint;
        let mut separation = piece.separation(*carry, capsule.core);
        if separation.distance < capsule.tolerance - piece.border {
            separation.normal = tie_break(viewpoint, other);
        }
        let (normal, gap) = (separation.normal, separation.distance - capsule.padded_radius);
        let away = planar_direction(normal, capsule.up);
        let away = away.unwrap_or_else(|| tie_break(viewpoint, other));
        let travel = other.motion.velocity.linear * query.world.params.dt - carry;
        let approach = travel.dot(normal);
        let own_body = query.own_body.and_then(|body| query.world.body(body));
        let retreat = viewpoint.last_own_move().map_or(0.0, |moved| moved.dot(normal));
        // A character with no body is invisible to the other one, so it must do all the avoiding.
        // Otherwise the middle of the gap moves on as it last did, so that a follower keeps pace.
        // One that is out of range may not have seen this one yet, and may then take up to half.
        let collider = query.world.collider(other.handle);
        let (_, radius) = collider.and_then(|other| other.capsule_size()).unwrap_or_default();
        let (expected, safe) = match own_body {
            None => (gap, gap),
            Some(_) => {
                (0.5 * (gap - approach - retreat), (GIVE_WAY_RANGE * radius).at_least(0.5 * gap))
            }
        };
        let is_airborne = viewpoint.ground.is_none();
        Self {
            separation,
            away,
            gap,
            skin: collider.map_or(0.0, |collider| collider.contact_skin()).at_least(capsule.skin),
            approach: travel.dot(away),
            retreat,
            unshared_carry: if is_airborne {
                approach.at_most(-carry.dot(normal)).at_least(0.0)
            } else {
                0.0
            },
            oncoming: (approach + carry.dot(normal)).at_least(0.0),
            goes_first: own_body.and_then(|body| goes_first(viewpoint, body, other, away)),
            manners: collider.and_then(|collider| collider.manners()).unwrap_or_default(),
            share: expected.at_most(safe).at_most(gap).at_least(0.0),
            is_wary: safe < expected.at_most(gap),
        }
    }

    /// Returns how far the capsule may move towards the other character.
    fn room(&self, is_walking: bool) -> f32 {
        let press = match (is_walking, self.goes_first, self.manners.is_shovable) {
            (true, Some(true), _) => RIGHT_OF_WAY_PRESS,
            (true, _, true) => SHOVE_PRESS,
            _ => 0.0,
        };
        self.share + (press * self.skin + self.gap.at_most(0.0)).at_least(0.0)
    }
}

/// Says whether the character with `own_body` has the right of way over the `other` one. The one
/// that faces the other more directly is behind, and has not. Of two that head for one place, the
/// nearer therefore goes first, and a crowd at a door has no circle of characters that wait.
fn goes_first(
    viewpoint: &Viewpoint,
    own_body: BodyRef,
    other: &NearbyCollider,
    away: Vec3A,
) -> Option<bool> {
    // A character that is seen from the side has no way to step aside.
    (viewpoint.query.silhouette().is_none() || viewpoint.query.is_top_down()).then_some(())?;
    let faces_other = -away.dot(own_body.pose().rotation * Vec3A::NEG_Z);
    let is_faced = away.dot(other.motion.start.rotation * Vec3A::NEG_Z);
    let is_abreast = (faces_other - is_faced).abs() < ABREAST_COS;
    let is_senior = rank(viewpoint.query.own_body) < rank(other.body);
    (faces_other.at_most(is_faced) < HEAD_ON_COS).then_some(if is_abreast {
        is_senior
    } else {
        faces_other < is_faced
    })
}

/// Returns the plane that keeps the capsule to its part of the gap to another character, if a move
/// to `to` would cross it. The two characters then cannot both enter the same space.
pub(super) fn character_plane(
    viewpoint: &Viewpoint,
    other: &NearbyCollider,
    piece: &mut Piece,
    to: Vec3A,
) -> Option<ContactPlane> {
    let (encounter, capsule) = (Encounter::with(viewpoint, other, piece), &viewpoint.capsule);
    let Separation { normal, point, .. } = encounter.separation;
    // Being forced out of one character may lead into another, which then makes room in its turn.
    let room =
        encounter.room(viewpoint.is_walking) - normal.dot(viewpoint.forced_move).at_most(0.0);
    let spare = encounter.gap - room - encounter.oncoming;
    let taken_back = (encounter.unshared_carry - spare.at_least(0.0)).at_least(0.0);
    let plane = Plane::through(viewpoint.carry + normal * (taken_back - room), normal);
    // A head stops a fall as a floor does, and does not turn it into speed sideways.
    let is_walkable = viewpoint.ground.is_none() && capsule.is_walkable(normal);
    let wall = ContactPlane::wall(plane, point, piece, other.firmness(viewpoint, None));
    (plane.clearance(to) < -capsule.tolerance).then_some(ContactPlane {
        is_walkable,
        is_precaution: encounter.is_wary,
        ..wall
    })
}

/// Picks a level direction for two characters whose axes coincide. The other gets its opposite.
pub(super) fn tie_break(viewpoint: &Viewpoint, other: &NearbyCollider) -> Vec3A {
    let (mine, theirs, up) =
        (rank(viewpoint.query.own_body), rank(other.body), viewpoint.capsule.up);
    let heading = |rank: u32| {
        rotation_about(up, GOLDEN_ANGLE * f32::from(rank as u8)) * up.any_orthonormal_vector()
    };
    let side = if mine < theirs { 1.0 } else { -1.0 };
    match viewpoint.capsule.locked_axis.and_then(|axis| axis.cross(up).try_normalize()) {
        Some(unlocked) => unlocked * side,
        // Each leaves all the others by about its own heading, so that their pushes do not cancel.
        None => (heading(mine) - heading(theirs)).normalize_or(heading(0) * side),
    }
}

fn rank(body: Option<RigidBodyHandle>) -> u32 {
    body.map_or(0, |body| body.into_raw_parts().0.wrapping_add(1))
}
