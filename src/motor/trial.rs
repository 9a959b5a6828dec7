//! What a stride finds at one place that it tries: the footing there, and the wall that leaves the
//! capsule no room on that footing.

use super::capsule::Capsule;
use super::contact_plane::ContactPlane;
use super::down_cast::SHEER_COS;
use super::footing::{Footing, Passed, Stride, find_footing, is_bare_slope};
use super::open_ground::move_over_open_ground;
use super::path::Start;
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::walls::{Tread, deepest_wall, is_tall};
use crate::math::{Bound, Vec3A, reject};

/// A level move whose cosine with a steep slope's normal is over this leads out over that slope.
const LEAVING_COS: f32 = 0.25;

pub(super) struct Trial {
    /// Where the base would be if the ground went on unchanged.
    pub place: Vec3A,
    pub footing: Footing,
    /// Whether the capsule has room at that place.
    pub has_room: bool,
    /// Whether a wall that is too tall to be a step is in the way there.
    pub is_walled: bool,
    /// The piece that is deepest in the skin when the base is at `base`, on or towards the footing.
    pub wall: Option<ContactPlane>,
    pub base: Vec3A,
}

impl Trial {
    /// Tries `place` in the short way, which works if nothing but gentle floors is there.
    #[inline(always)]
    pub fn on_open_ground(near: &mut Surroundings, place: Vec3A) -> Option<Self> {
        let ground = move_over_open_ground(near, Start::At(place), place)?;
        let tangent = (ground.position - ground.point) / near.capsule().padded_radius;
        let (footing, base) =
            (Footing { ground: Some((ground, tangent)), slope: None }, ground.position);
        Some(Self { place, footing, has_room: true, is_walled: false, wall: None, base })
    }

    #[inline(always)]
    pub fn at(near: &mut Surroundings, stride: &Stride, place: Vec3A, passed: &mut Passed) -> Self {
        let up = near.capsule().up;
        let at_place = deepest_wall(near, stride.from, place);
        let has_room = at_place.is_none();
        // The search for a wall has measured the pieces whose old planes were too near.
        if at_place.as_ref().is_none_or(|met| near.capsule().is_walkable(met.normal()))
            && let Some(open) = Self::on_open_ground(near, place)
        {
            return Self { has_room, ..open };
        }
        let is_walled = at_place.as_ref().is_some_and(|wall| {
            // A step may lift the capsule clear of a slope, or lower it clear of an overhang.
            let may_be_cleared = match wall.normal().dot(up) {
                cos if cos > SHEER_COS => passed.has_step,
                cos => cos < -SHEER_COS && stride.start.roll > 0.0,
            };
            stride.start.is_under(near, wall)
                || (!may_be_cleared
                    && (is_tall(near, wall) || is_bare_slope(near, stride, wall, passed)))
        });
        let leads_out =
            |met: Vec3A| met.dot(up) > SHEER_COS && met.dot(reject(stride.along, up)) > 0.0;
        let met = at_place.as_ref().map(ContactPlane::normal);
        if is_walled {
            passed.leaves_slope |= met.is_some_and(leads_out);
            let footing = Footing::default();
            return Self { place, footing, has_room, is_walled, wall: at_place, base: place };
        }
        let footing = find_footing(near, stride, place, passed);
        passed.leaves_slope |=
            footing.slope.map(|slope| slope.normal).or(met).is_some_and(leads_out);
        let (base, wall) = wall_on_footing(near, stride, &footing, (place, &at_place));
        Self { place, footing, has_room, is_walled, wall, base }
    }

    /// Returns the ground, if the capsule has room on it.
    pub fn standing(&self) -> Option<SurfaceContact> {
        self.footing.ground.filter(|_| self.wall.is_none()).map(|(ground, _)| ground)
    }

    /// Returns the ground as the walls need it. Where none was found, the starting ground goes on.
    pub fn tread(&self, stride: &Stride) -> Tread {
        let normal = stride.start.normal;
        let unchanged = Tread { base: self.place, tangent: normal, normal, piece: None };
        self.footing.ground.map_or(unchanged, |(ground, tangent)| Tread {
            base: ground.position,
            tangent,
            normal: ground.normal,
            piece: Some((ground.collider, ground.part)),
        })
    }

    /// Says whether the capsule only comes down on a steep slope, which is then not in the way of its
    /// move. A slope that it already touches turns it aside, unless that would hold it back.
    pub fn comes_down_on_slope(&self, capsule: &Capsule, stride: &Stride) -> bool {
        let Footing { slope: Some(slope), ground: Some((_, tangent)), .. } = self.footing else {
            return false;
        };
        let holds_back = Tread::across(slope.normal, tangent, capsule.up).dot(stride.along) < 0.0
            && slope.normal.dot(stride.along) > 0.0;
        (slope.base - self.place).dot(capsule.up) < 0.0
            && (holds_back || (stride.from - slope.base).dot(slope.normal) > capsule.slop)
    }

    /// Returns a steep slope as ground if real ground is near below. The slope holds the capsule for
    /// the few strides in which it eases off, so that it neither lurches nor leaves the ground.
    pub fn brush(&self, near: &mut Surroundings, stride: &Stride) -> Option<SurfaceContact> {
        let (capsule, slope, (ground, _)) =
            (*near.capsule(), self.footing.slope?, self.footing.ground?);
        let (up, forward) = (capsule.up, reject(stride.along, capsule.up));
        let is_leaving = slope.normal.dot(forward) > LEAVING_COS * forward.length();
        let is_low = (slope.point - ground.point).dot(up) <= capsule.max_step_down();
        let holds = (is_low || !is_leaving || capsule.is_wall(slope.normal))
            && forward != Vec3A::ZERO
            && (slope.base - stride.target()).dot(up) < stride.along.length() + capsule.slop
            && deepest_wall(near, stride.from, slope.base).is_none();
        holds.then(|| slope.as_ground(up))
    }
}

/// Takes the base from a `place` towards its `footing`, and returns where it gets to and the wall that
/// is in the way there. `at_place` is the wall at that place.
#[inline(always)]
fn wall_on_footing(
    near: &mut Surroundings,
    stride: &Stride,
    footing: &Footing,
    (place, at_place): (Vec3A, &Option<ContactPlane>),
) -> (Vec3A, Option<ContactPlane>) {
    let Capsule { up, slop, tolerance, .. } = *near.capsule();
    let floor = footing.ground.map(|(ground, _)| ground.position);
    // The far side of a crease shows a little way into the slope that was met.
    let sunk = footing.slope.map(|slope| {
        let depth = stride.along.length().at_least(slop);
        place + up * ((slope.base - place).dot(up) - depth).at_most(0.0)
    });
    let sunk = sunk.filter(|sunk| floor.is_none_or(|floor| (sunk - floor).dot(up) > 0.0));
    let (mut base, mut wall) = (place, *at_place);
    for next in [sunk, floor].into_iter().flatten() {
        let is_at_place = next.distance_squared(place) < tolerance * tolerance;
        base = next;
        wall = if is_at_place { *at_place } else { deepest_wall(near, stride.from, next) };
        // The capsule sinks clear of an overhang on its way down to the floor.
        if wall.as_ref().is_some_and(|wall| wall.normal().dot(up) > -SHEER_COS) {
            break;
        }
    }
    // A convex floor that bears the capsule cannot be in its way. GJK's error can make it seem so.
    let is_floor = wall.as_ref().zip(footing.ground.as_ref()).is_some_and(|(wall, (ground, _))| {
        (ground.collider, ground.part, ground.position) == (wall.collider, wall.part, base)
            && near.capsule().is_walkable(wall.normal())
            && wall.clearance(base) > -slop
    });
    (base, if is_floor { None } else { wall })
}
