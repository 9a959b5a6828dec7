//! Getting past what has stopped a slide along the ground: a step, a roof that the ground dips
//! under, a crease between two slopes, or a pinch. Jolt calls the first `WalkStairs`.

use arrayvec::ArrayVec;
use parry3d::math::Vector;

use super::capsule::Capsule;
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES};
use super::context::{Motor, SlideResult};
use super::down_cast::SHEER_COS;
use super::footing::Stride;
use super::ground::{find_ground, ground_in_crease};
use super::ground_start::GroundStart;
use super::net_contact::TOUCH_MARGIN;
use super::path::{Path, SlideConstraint, Start};
use super::slide::slide;
use super::step_edge::{Edge, step_ground};
use super::stride::{MAX_TRAVEL, take_stride};
use super::surface_contact::SurfaceContact;
use crate::math::{Bound, planar_direction, reject, shear_onto_plane};

/// A contact whose normal points down by more than this sine, that of 6°, is on a roof. Ground that
/// dips may lead under a roof, but trying that at every wall would double the cost of a slide.
const ROOF_SINE: f32 = 0.1;
/// A move that heads into an edge by less than this sine, that of 0.5°, runs alongside it. Rounding
/// would otherwise decide whether a walk beside a wedge rides up the wedge's edge.
const ALONGSIDE_SINE: f32 = 0.01;
/// A slide that keeps less than this fraction of its move is not passing an edge, but is caught on
/// it. Without the limit, a rising kerb in a narrow passage would block the way.
const PASSING_PROGRESS: f32 = 0.7;
/// How far a wall may push the capsule aside for each unit that it rises onto a step, which is the
/// tangent of 20°. Anything that pushes harder is a slope, and the capsule stops instead.
const WALL_PUSH: f32 = 0.36;
/// A step is taken even if it ends this fraction of the move farther from the target than the slide
/// did. A slide that only just reached the step would otherwise be kept, and lose its velocity to
/// it.
const MAX_LOSS: f32 = 0.3;
/// Two walls whose normals are opposed by more than this cosine, that of 45°, may be the sides of a
/// pinch. Trying for a way between every two walls would treble the cost of a walk into a corner.
const PINCH_COS: f32 = 0.7;

pub(super) type Walls = ArrayVec<ContactPlane, MAX_CONTACT_PLANES>;

/// Sorts the steep contacts that `slid` has met. The walls go into `walls`. Returns whether
/// there are others, which are roofs and steps that are worth trying to get under or over.
#[inline]
pub(super) fn sort_contacts(
    motor: &mut Motor,
    start: &GroundStart,
    slid: &SlideResult,
    displacement: Vector,
    walls: &mut Walls,
) -> bool {
    let Motor { near, contacts } = motor;
    let mut may_get_past = false;
    for contact in contacts.planes_met(slid).iter().filter(|contact| !contact.is_walkable) {
        let (capsule, point, normal) = (*near.capsule(), contact.point, contact.normal());
        let is_passable = if normal.dot(capsule.up) < -ROOF_SINE {
            true
        } else if !contact.is_tall && start.may_step_to(&capsule, point) {
            let ContactPlane { collider, part, top, .. } = *contact;
            let edge = Edge { base: slid.position, point, normal, collider, part, top };
            let limit = start.step_limit(&capsule);
            let moved = slid.position - start.from.position(near.viewpoint.carry);
            let is_passing =
                moved.dot(displacement) > PASSING_PROGRESS * displacement.length_squared();
            step_ground(near, &edge, limit).is_some_and(|tread| {
                !(is_passing && is_alongside(&capsule, normal, tread.normal, displacement))
            })
        } else {
            false
        };
        may_get_past |= is_passable;
        if !is_passable {
            walls.push(*contact);
        }
    }
    may_get_past
}

/// Says whether a contact with this `normal` opposes `displacement` only because its edge rises. It
/// would not oppose the same move made on the edge's own `tread`.
fn is_alongside(capsule: &Capsule, normal: Vector, tread: Vector, displacement: Vector) -> bool {
    let on_tread = shear_onto_plane(displacement, tread, capsule.up);
    on_tread.dot(capsule.up) > ALONGSIDE_SINE * on_tread.length()
        && normal.dot(on_tread) > -ALONGSIDE_SINE * on_tread.length()
}

/// Tries to do better than the stride's slide, which has met a step if `has_step`.
#[inline(never)]
pub(super) fn get_past(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    has_step: bool,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, tolerance, .. } = *motor.near.capsule();
    let (forward, slid) = (reject(displacement, up), stride.slid);
    let target = stride.from + displacement;
    let shortfall = |position: Vector| reject(target - position, up).length();
    let gain = |ground: &SurfaceContact| shortfall(slid.position) - shortfall(ground.position);
    let is_caught =
        (slid.position - stride.from).dot(forward) < PASSING_PROGRESS * forward.length_squared();
    let is_better = |(_, ground): &(SlideResult, SurfaceContact)| {
        // A leaning wall can push the capsule far off its target as it mounts a tall step. That is
        // still better than being caught at the step.
        let has_risen = (ground.position - slid.position).dot(up) > tolerance;
        gain(ground) > -MAX_LOSS * forward.length() || (is_caught && has_risen)
    };
    let stepped = has_step.then(|| take_stride(motor, stride, target, displacement, WALL_PUSH));
    let stepped = stepped.flatten().filter(is_better);
    if stepped.as_ref().is_some_and(|(_, ground)| !is_caught || gain(ground) > tolerance) {
        return stepped;
    }
    // One side of a crease may be a step, on which a wall at the other side leaves no way forward.
    let steep = || motor.contacts.planes_met(slid).iter().filter(|plane| !plane.is_walkable);
    let is_bank = |wall: &ContactPlane| wall.normal().dot(up) > SHEER_COS;
    let may_be_crease = steep().count() > 1 && steep().any(is_bank);
    let followed = may_be_crease.then(|| follow_crease(motor, slid, stride.from, forward));
    let gains = |(_, ground): &(SlideResult, SurfaceContact)| gain(ground) > tolerance;
    // A pinch lets each slide a little farther in, where a closed corner stops it dead.
    let may_be_pinch = slid.position.distance(stride.from) > tolerance;
    let passed = || may_be_pinch.then(|| pass_pinch(motor, stride, target))?.filter(gains);
    followed.flatten().filter(gains).or_else(passed).or(stepped)
}

/// Tries to reach `target` along one of two walls that face each other. A corner's plane touches it
/// at the first point hit, and so may close a gap to the other wall that is really open.
fn pass_pinch(
    motor: &mut Motor,
    stride: &Stride,
    target: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let (up, constraint) = (motor.near.capsule().up, SlideConstraint::OnPlane(stride.start.normal));
    let faces_another = |wall: &&ContactPlane| {
        stride.walls.iter().any(|other| other.normal().dot(wall.normal()) < -PINCH_COS)
    };
    let tries = stride.walls.iter().filter(faces_another).take(2).filter_map(|wall| {
        let aside = shear_onto_plane(planar_direction(wall.normal(), up)?, stride.start.normal, up);
        let to = target - aside * (wall.clearance(target) / aside.dot(wall.normal()));
        let is_near = to.distance(stride.from) <= MAX_TRAVEL * target.distance(stride.from);
        let slid =
            is_near.then(|| slide(motor, Path { from: stride.start.from, to, constraint }))?;
        let ground =
            (!slid.is_squeezed).then(|| find_ground(motor, slid.position, stride.max_drop))??;
        Some((slid, ground))
    });
    let shortfall = |ground: &SurfaceContact| ground.position.distance_squared(target);
    tries.min_by(|a, b| shortfall(&a.1).total_cmp(&shortfall(&b.1)))
}

/// Makes the rest of the level move `forward`, which started at `from`, along the crease between
/// the steep surfaces that stopped `slid`. Returns nothing if that crease is not walkable.
fn follow_crease(
    motor: &mut Motor,
    slid: &SlideResult,
    from: Vector,
    forward: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, slop, .. } = *motor.near.capsule();
    let crease = ground_in_crease(&mut motor.near, slid.position, TOUCH_MARGIN)?;
    let line = crease.normal.cross(crease.position - crease.point).try_normalize()?;
    let moved = reject(slid.position - from, up);
    let rest =
        (forward - moved).clamp_length_max((forward.length() - moved.length()).at_least(0.0));
    let along = line * rest.dot(line);
    // Holding the move to the crease's plane, as well as to its two sides, would leave it only one
    // point wherever the three differ by rounding.
    let (from, constraint) = (Start::At(slid.position), SlideConstraint::Free);
    let climbed = slide(motor, Path { from, to: slid.position + along, constraint });
    let depth = along.length() + slop;
    let ground = find_ground(motor, climbed.position, depth)?;
    let is_near =
        reject(ground.position - slid.position, up).length() <= MAX_TRAVEL * rest.length();
    (is_near && !climbed.is_squeezed).then_some((climbed, ground))
}
