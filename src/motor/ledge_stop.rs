//! Stopping a walk at the edge of a drop, and sliding along that edge as along a wall.

use super::capsule::Capsule;
use super::context::Motor;
use super::down_cast::{DownHit, HitKind, cast_down};
use super::flat_foot::overhang;
use super::ground::{Below, look_below};
use super::ground_start::GroundStart;
use super::shortcut::MIN_STRIDE;
use super::step_edge::Edge;
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::tread_probe::{PROBE_MARGIN, probe_floor, probe_offsets};
use super::walk::{Walked, in_halves, stride};
use crate::geometry::Piece;
use crate::math::{Bound, Vec3A, planar_direction, reject, shear_onto_plane};

/// How far past an edge the capsule's axis stops, in padded radii. With less, the edge could not be
/// told from the face. With more, the round foot would sink by over half a millimetre.
const MAX_OVERHANG: f32 = 0.05;
/// The length of the strides that look beyond an edge, in padded radii, and the most that are taken.
/// They reach across any gap that the capsule does not fall into.
const LOOK_STRIDE: f32 = 0.4;
const LOOK_AHEAD: usize = 8;
/// The most times that a move is cut back and tried again. A corner between a drop and a wall needs
/// several, and past the cap the character stands still.
const MAX_TRIES: usize = 5;
/// The most floors, one below the other, that are tried for being nearer to the axis. The round foot
/// reaches over no more treads than this.
const MAX_LOWER_FLOORS: usize = 3;
/// An edge is straight if the ways out over it agree within this cosine, that of 8°.
const STRAIGHT_COS: f32 = 0.99;

/// Keeps the strides of one tick from leading over a drop deeper than the snap distance.
pub(crate) struct LedgeGuard {
    /// The velocity that the character has from a blow. It goes over a drop that this leads to.
    thrown: Vec3A,
    /// Whether the ground that the tick starts on can be walked on, by this tick's up axis.
    was_level: bool,
    /// The level direction to the last drop that has stopped a stride.
    pub ledge: Option<Vec3A>,
    /// The last place from which a look ahead has found a drop, and the way out over that drop.
    known_drop: Option<[Vec3A; 2]>,
}

impl LedgeGuard {
    pub fn new(thrown: Vec3A, was_level: bool) -> Self {
        Self { thrown, was_level, ledge: None, known_drop: None }
    }

    /// Does what [`stride`] does, less the part of `along` that would lead over a drop.
    #[inline(never)]
    pub fn stride(&mut self, motor: &mut Motor, start: &GroundStart, along: Vec3A) -> Walked {
        let (capsule, earlier) = (*motor.near.capsule(), self.ledge.take());
        let (from, walked) = (start.base(&motor.near), self.cut_stride(motor, start, along));
        let is_in_doubt = self.ledge.zip(walked.ground).is_some_and(|(outward, ground)| {
            // Only along a straight edge is a long stride cut back as several short ones would be.
            let ends =
                [(from, start.point, start.normal), (ground.position, ground.point, ground.normal)];
            ends.into_iter().any(|(base, point, normal)| {
                overhang(&capsule, base, point, normal).normalize_or_zero().dot(outward)
                    < STRAIGHT_COS
            })
        });
        if is_in_doubt && along.length() > MIN_STRIDE * capsule.padded_radius {
            self.ledge = earlier;
            return in_halves(motor, start, along, &mut |motor, at, by| self.stride(motor, at, by));
        }
        self.ledge = self.ledge.or(earlier);
        walked
    }

    fn cut_stride(
        &mut self,
        motor: &mut Motor,
        start: &GroundStart,
        mut displacement: Vec3A,
    ) -> Walked {
        let Capsule { up, slop, tolerance, locked_axis, .. } = *motor.near.capsule();
        let from = start.base(&motor.near);
        let heading = reject(displacement, up).normalize_or_zero();
        let leaning = overhang(motor.near.capsule(), from, start.point, start.normal);
        let leaning = (leaning.length() > tolerance).then(|| leaning.normalize());
        for tries in 0..MAX_TRIES {
            let walked = stride(motor, start, displacement);
            // The ground is lost the way that the capsule leans out over it.
            let lost = leaning
                .map(|outward| (outward, outward.dot(displacement)))
                .filter(|&(_, excess)| excess > 0.0)
                .unwrap_or((heading, 0.5 * heading.dot(displacement)));
            let excess = walked.ground.as_ref().map_or(Some(lost), |ground| {
                let excess = match can_rest_on(&mut motor.near, ground) {
                    true => excess_over_drop(&mut motor.near, start, from, ground)?,
                    false => lost,
                };
                let goes_on = tries == 0 && !self.leads_to_drop(motor, ground, excess.0, heading);
                (!goes_on).then_some(excess)
            });
            let Some((outward, excess)) = excess.filter(|(way, _)| way.dot(self.thrown) <= 0.0)
            else {
                return walked;
            };
            // A locked axis leaves one way back from the edge, which is longer if that runs aslant.
            let back = locked_axis.map_or(outward, |_| heading);
            self.ledge = Some(back);
            // Past the two edges of a corner, the edge is curved, and each cut would leave half.
            let cut = if tries < 2 { excess } else { 2.0 * excess } + tolerance;
            let cut = locked_axis
                .map_or(cut, |_| (cut / back.dot(outward).abs()).at_most(back.dot(displacement)));
            displacement -= shear_onto_plane(back, start.normal, up) * cut;
        }
        self.ledge = Some(heading);
        let mut stood = stride(motor, start, Vec3A::ZERO);
        // Whatever bore the capsule still does, unless it has been tipped since.
        stood.ground = stood.ground.or_else(|| {
            match look_below(&mut motor.near, stood.slide.position, slop) {
                Below::Ground(ground) => Some(ground),
                Below::SteepSlope(edge) => (edge.top.is_some()
                    || (self.was_level && motor.near.tipping_of(edge.collider) == 0.0))
                    .then(|| edge.as_ground(start.normal)),
                Below::Nothing => None,
            }
        });
        stood
    }

    /// Says whether a walk from `ground` falls, both straight `outward` and along its `heading`. The
    /// halves of a stride lie closer together than the strides of a look, and so share one.
    fn leads_to_drop(
        &mut self,
        motor: &mut Motor,
        ground: &SurfaceContact,
        outward: Vec3A,
        heading: Vec3A,
    ) -> bool {
        let range = LOOK_STRIDE * motor.near.capsule().padded_radius;
        let is_known = |[place, way]: [Vec3A; 2]| {
            place.distance(ground.position) < range && way.dot(outward) > 0.0
        };
        if self.known_drop.is_some_and(is_known) {
            return true;
        }
        let falls = look_ahead(motor, ground, outward) == Ahead::Drop
            && look_ahead(motor, ground, heading) != Ahead::Floor;
        self.known_drop = falls.then_some([ground.position, outward]);
        falls
    }
}

/// What a plain walk out over an edge comes to.
#[derive(PartialEq)]
enum Ahead {
    Floor,
    Wall,
    Drop,
}

/// Walks on from `ground` along the level `heading`, until a floor is under the axis again.
fn look_ahead(motor: &mut Motor, ground: &SurfaceContact, heading: Vec3A) -> Ahead {
    let (capsule, mut ground) = (*motor.near.capsule(), *ground);
    let Capsule { up, padded_radius, tolerance, .. } = capsule;
    for count in 1..=LOOK_AHEAD {
        let along = shear_onto_plane(heading * (LOOK_STRIDE * padded_radius), ground.normal, up);
        let Some(next) = stride(motor, &GroundStart::on(&capsule, &ground), along).ground else {
            break;
        };
        let out = nearest_floor(&mut motor.near, next.position, next.point, next.normal).1;
        let is_safe = count > 1 && out.length() <= MAX_OVERHANG * padded_radius;
        if (is_safe || next.position.distance(ground.position) < tolerance)
            && can_rest_on(&mut motor.near, &next)
        {
            return if is_safe { Ahead::Floor } else { Ahead::Wall };
        }
        ground = next;
    }
    Ahead::Drop
}

/// Says whether a capsule that stopped on `ground` would stay there. One that only brushes past a
/// steep face is grounded while it moves, and slides off if it stops.
fn can_rest_on(near: &mut Surroundings, ground: &SurfaceContact) -> bool {
    let Capsule { padded_radius, slop, .. } = *near.capsule();
    near.capsule().is_walkable((ground.position - ground.point) / padded_radius)
        || matches!(look_below(near, ground.position, slop), Below::Ground(_))
}

/// Returns the direction to the drop that a move from `from` to `ground` has gone too far towards,
/// and by how much it has.
fn excess_over_drop(
    near: &mut Surroundings,
    start: &GroundStart,
    from: Vec3A,
    ground: &SurfaceContact,
) -> Option<(Vec3A, f32)> {
    let Capsule { up, padded_radius, .. } = *near.capsule();
    let (point, out) = nearest_floor(near, ground.position, ground.point, ground.normal);
    let (outward, most) = if out.length() > MAX_OVERHANG * padded_radius {
        // A character that has landed farther out may stay there.
        let was_out = nearest_floor(near, from, start.point, start.normal).1.length();
        (out.normalize(), out.length() - was_out.at_least(MAX_OVERHANG * padded_radius))
    } else {
        // A rounded edge shows only by growing steeper.
        let is_steeper = ground.normal.dot(up) < start.normal.dot(up);
        (planar_direction(ground.normal, up).filter(|_| is_steeper)?, f32::INFINITY)
    };
    let excess = most.at_most((ground.position - from).dot(outward));
    (excess > 0.0 && !has_floor_beyond(near, point, outward)).then_some((outward, excess))
}

/// Finds the floor that is nearest to the capsule's axis, among those within the snap distance
/// below the `point` that it stands on. Returns its nearest point, and the overhang beyond that.
///
/// On stairs that floor is the tread under the axis, and not the nose that bears the capsule.
fn nearest_floor(
    near: &mut Surroundings,
    base: Vec3A,
    point: Vec3A,
    normal: Vec3A,
) -> (Vec3A, Vec3A) {
    let capsule = *near.capsule();
    let Capsule { up, padded_radius, snap_distance, slop, .. } = capsule;
    // The round foot reaches the top of a ramp while the axis is still over that ramp.
    let (outward, out) = overhang(&capsule, base, point, normal).normalize_and_length();
    let mut nearest = (point, outward * out.at_most((base - point).dot(outward)).at_least(0.0));
    // A ball that is dropped down the axis, and that just misses one floor, lands on a nearer one.
    for _ in 0..MAX_LOWER_FLOORS {
        if nearest.1.length() <= MAX_OVERHANG * padded_radius {
            break;
        }
        let ball = capsule.sphere(nearest.1.length().at_most(padded_radius) - slop);
        let depth = (base - point).dot(up) + snap_distance + slop;
        let is_lower_floor = |piece: &Piece, DownHit { separation: at, .. }: &DownHit| {
            let is_lower = (slop..=snap_distance + slop).contains(&(point - at.point).dot(up))
                && (point - at.point).dot(normal).abs() > slop;
            match is_lower && capsule.walkable_top(piece, at.point).is_some() {
                true => HitKind::Obstacle,
                false => HitKind::Ignored,
            }
        };
        let mut gathered = near.gathered_within(ball.swept_bounds(base, base - up * depth));
        let Some(hit) = cast_down(&mut gathered, base, depth, ball, is_lower_floor).obstacle else {
            break;
        };
        let Edge { base: center, point: found, top, .. } = Edge::of(&gathered, base, &hit);
        // The ball passes through steep faces, under which a floor may be buried.
        let is_seen = |seen: SurfaceContact| (seen.point - found).dot(up) < PROBE_MARGIN * slop;
        if !probe_floor(near, found, (point - found).dot(up), slop).is_some_and(is_seen) {
            break;
        }
        nearest = (found, reject(center - top.unwrap_or(up) * ball.radius - found, up));
    }
    nearest
}

/// Says whether the ground goes on beyond `point`, within the snap distance or across a narrow gap.
fn has_floor_beyond(near: &mut Surroundings, point: Vec3A, outward: Vec3A) -> bool {
    let capsule = *near.capsule();
    let Capsule { padded_radius, step_height, snap_distance, .. } = capsule;
    probe_offsets(&capsule, padded_radius)
        .any(|out| probe_floor(near, point + outward * out, step_height, snap_distance).is_some())
}
