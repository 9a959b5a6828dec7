//! Finding where the capsule stands at the end of a stride, among steps, walls and roofs.
//!
//! On the vertical line through the stride's level target, each piece blocks one interval of
//! heights. The capsule is put on top of the highest interval that belongs to a floor or a step, so
//! it rises only as far as it needs to, and the step takes nothing from its level travel. If a wall
//! or a roof overlaps it there, it moves aside, and the line is tried again.

use arrayvec::ArrayVec;
use parry3d::math::Vector;

use super::capsule::Capsule;
use super::character_contacts::character_plane;
use super::constraints::{Constraints, Planes, add_axis_lock, solve};
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES};
use super::context::{Motor, SlideResult};
use super::down_cast::{DownHit, HitKind, cast_down, floor_contact};
use super::ground_start::GroundStart;
use super::nearby_collider::ColliderKind;
use super::overlap::fits;
use super::relaxation::Relaxation;
use super::step_edge::{Edge, StepLimit, step_ground};
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Piece, Plane, time_of_impact};
use crate::math::Bound;

/// The most times that the capsule is moved aside and put down again. Each round meets one more
/// wall, and the cap bounds the time that is spent where there is no room.
const MAX_ROUNDS: usize = 8;
/// The most edges on one line that are found not to be steps before the floor is taken. The cap
/// bounds the time that is spent beside a finely divided wall.
const MAX_REJECTED_EDGES: usize = 8;
/// How deep a piece must be in the skin to move the capsule aside, in tolerances. A cast down lets
/// a shallower one pass, so with less the two would undo each other's work.
const WALL_DEPTH: f32 = 2.0;
/// How deep a higher step may put the capsule into something else, in capsule radii. Past it, the
/// step is buried and is passed over. Moving aside from there would fail, or go the wrong way.
const BURIED_DEPTH: f32 = 0.6;
/// The radius of the shape that checks the way to the footing, in capsule radii. The straight way
/// cuts the corner of a step, so the full radius would never pass.
const PATH_RADIUS: f32 = 0.25;

/// A move along the ground whose height is still to be found.
pub(super) struct Stride<'a> {
    pub start: &'a GroundStart,
    /// A slide towards the same target, which has ended clear of everything.
    pub slid: &'a SlideResult,
    /// The contacts of that slide which are known to be walls.
    pub walls: &'a [ContactPlane],
    /// Where the base would be without the move.
    pub from: Vector,
    /// How far below its target the capsule may end.
    pub max_drop: f32,
}

/// Finds the nearest place to `target` at which the capsule stands and has room. Returns the walls
/// that it touches there, and its ground.
pub(super) fn find_footing(
    motor: &mut Motor,
    stride: &Stride,
    target: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let capsule = *motor.near.capsule();
    let mut result = motor.contacts.begin_slide(target);
    (result.skin_given_up, result.is_squeezed) =
        (stride.slid.skin_given_up, stride.slid.is_squeezed);
    // A steep slope is left to be met again, since rising onto a step may clear it.
    let plumb = stride.walls.iter().filter(|wall| capsule.is_wall(wall.normal()));
    plumb.for_each(|wall| motor.contacts.add(&mut result, *wall));
    let mut along = Plane::through(target, stride.start.normal);
    for _ in 0..MAX_ROUNDS {
        let aside = move_aside(motor, &result, along, stride)?;
        let ground = ground_on_line(&mut motor.near, stride, aside, target.dot(capsule.up))?;
        result.position = ground.position;
        let Some(wall) = deepest_wall(motor, &result) else {
            motor.contacts.retain_touching(&mut result, ground.position, capsule.slop);
            let is_clear = is_way_clear(&mut motor.near, stride.slid.position, ground.position);
            return is_clear.then_some((result, ground));
        };
        if motor.contacts.planes(&result).len() == MAX_CONTACT_PLANES {
            return None;
        }
        motor.contacts.add(&mut result, wall);
        // A wall moves the capsule aside on the level, which is the least travel. A roof or a slope
        // would then push it far, so they move it along the ground.
        let ground_normal = (ground.position - ground.point).normalize_or(capsule.up);
        let normal = if capsule.is_wall(wall.normal()) { capsule.up } else { ground_normal };
        along = Plane::through(ground.position, normal);
    }
    None
}

/// Returns the nearest position to that of `result` which is in front of its walls, and is on the
/// plane `along`.
fn move_aside(
    motor: &Motor,
    result: &SlideResult,
    along: Plane,
    stride: &Stride,
) -> Option<Vector> {
    let constraints = Constraints::new(&motor.near, motor.contacts.planes(result));
    let mut planes = Planes::from_iter(along.both_sides());
    add_axis_lock(&mut planes, constraints.capsule, Vector::ZERO);
    let walls = constraints.planes.iter();
    let walls = walls.filter_map(|wall| {
        // The slide may have been pushed into another character, which must not push back.
        let is_character = constraints.colliders[wall.collider].kind == ColliderKind::Character;
        let unmoved = if is_character { stride.slid.position } else { stride.from };
        Relaxation::None.apply(&constraints, wall, unmoved)
    });
    planes.extend(walls.map(|wall| Plane { offset: wall.offset - result.skin_given_up, ..wall }));
    let Capsule { padded_radius, .. } = *constraints.capsule;
    solve(constraints.capsule, result.position, &planes)
        .filter(|found| found.distance(result.position) < padded_radius)
}

/// Finds the highest floor or step on the vertical line through `place`. `level` is the height that
/// the base would have if the ground went on unchanged.
fn ground_on_line(
    near: &mut Surroundings,
    stride: &Stride,
    place: Vector,
    level: f32,
) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    let Capsule { up, padded_radius, step_height, slop, .. } = capsule;
    let highest_floor = stride.start.highest_floor(&capsule);
    // On short treads, one stride can cross two steps.
    let top = level.at_least(highest_floor + step_height + padded_radius);
    let (from, depth) = (place + up * (top - place.dot(up)), top - level + stride.max_drop);
    let sphere = capsule.sphere(padded_radius);
    let bounds = sphere.swept_bounds(from, from - up * depth);
    let mut rejected = ArrayVec::<Vector, MAX_REJECTED_EDGES>::new();
    loop {
        let classify = |piece: &Piece, &DownHit { depth, ref separation, .. }: &DownHit| {
            let point = separation.point;
            let is_on_wall = |wall: &ContactPlane| {
                capsule.is_wall(wall.normal())
                    && (point - wall.point).dot(wall.normal()).abs() < slop
            };
            if depth > 0.0 && point.dot(up) <= highest_floor && capsule.is_floor(piece, separation)
            {
                return HitKind::Any;
            }
            let is_ruled_out = depth == 0.0
                || rejected.is_full()
                || rejected.iter().any(|old| old.distance(point) < slop)
                || stride.walls.iter().any(is_on_wall);
            if is_ruled_out { HitKind::Ignored } else { HitKind::Obstacle }
        };
        let mut gathered = near.gathered_within(bounds);
        let below = cast_down(&mut gathered, from, depth, sphere, classify);
        let Some(hit) = below.obstacle else {
            return below.floor.map(|hit| floor_contact(&gathered, from, &hit));
        };
        let edge = Edge::of(&gathered, from, &hit);
        if let Some(ground) = ground_on_edge(near, stride.start, &edge, level) {
            return Some(ground);
        }
        rejected.try_push(edge.point).ok()?;
    }
}

/// Returns `edge` as ground if it is a step that can be climbed from `level`, or come down from it.
fn ground_on_edge(
    near: &mut Surroundings,
    start: &GroundStart,
    edge: &Edge,
    level: f32,
) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    if edge.base.dot(capsule.up) <= level + capsule.tolerance {
        return step_ground(near, edge, StepLimit::any_foot(capsule.max_step_down()));
    }
    let limit = StepLimit { is_on_level_floor: false, ..start.step_limit(&capsule) };
    step_ground(near, edge, limit).filter(|_| fits(near, edge.base, -BURIED_DEPTH * capsule.radius))
}

/// Returns a plane for the piece that is deepest in the skin at the position of `result`.
fn deepest_wall(motor: &mut Motor, result: &SlideResult) -> Option<ContactPlane> {
    let (Motor { near, contacts }, base) = (motor, result.position);
    let Capsule { core, padded_radius, tolerance, .. } = *near.capsule();
    let Gathered { viewpoint, colliders, pieces } =
        near.gathered_within(near.capsule().bounds_at(base));
    let mut nearest = padded_radius - result.skin_given_up - WALL_DEPTH * tolerance;
    let (reach, mut deepest) = (viewpoint.capsule.cast_shape(nearest).swept(base, base), None);
    for piece in pieces {
        let collider = &colliders[piece.owner];
        if collider.kind == ColliderKind::Character {
            let plane = character_plane(viewpoint, collider, piece, base);
            if plane.is_some() {
                return plane;
            }
        } else if piece.may_touch(&reach)
            && let Some(found) = piece.separation_within(base, core, nearest)
            && collider.blocks(found.normal)
        {
            // A light body is allowed some way into the skin, so its one plane is enough.
            let is_known = |wall: &ContactPlane| wall.collider == piece.owner;
            if collider.kind.is_light() && contacts.planes(result).iter().any(is_known) {
                continue;
            }
            nearest = found.distance;
            let clear = base + found.normal * (padded_radius - found.distance);
            let plane = Plane::through(clear, found.normal);
            deepest = Some(ContactPlane::wall(plane, found.point, piece));
        }
    }
    deepest
}

/// Says whether the core can go straight from `from` to `to` without coming near anything solid.
fn is_way_clear(near: &mut Surroundings, from: Vector, to: Vector) -> bool {
    let shape = near.capsule().cast_shape(PATH_RADIUS * near.capsule().radius);
    let Gathered { colliders, pieces, .. } =
        near.gathered_within(near.capsule().swept_bounds(from, to));
    let swept = shape.swept(from, to);
    pieces.iter_mut().all(|piece| {
        !piece.may_touch(&swept)
            || !colliders[piece.owner].is_solid()
            || time_of_impact(piece, &swept).is_none()
    })
}
