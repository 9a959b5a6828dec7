//! Choosing the capsule's position among the contact planes.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::constraints::{
    Constraints, MAX_WEDGE_GAIN, Planes, add_axis_lock, add_slide_constraint, keep_falling, solve,
};
use super::contact_plane::ContactPlane;
use super::nearby_collider::ColliderKind;
use super::path::Goal;
use super::relaxation::{RELAXATIONS, Relaxation};
use crate::geometry::Plane;
use crate::math::Bound;

/// Finds the best position for `goal`, and the least relaxation that makes room for it. If there is
/// none, the capsule is crushed.
pub(super) fn resolve(constraints: &Constraints, goal: &Goal) -> Option<(Vector, Relaxation)> {
    let Constraints { capsule, planes, colliders, carry, .. } = *constraints;
    // A wedge that the capsule is carried into may take back the whole of the carry.
    let carried = |contact: &ContactPlane| colliders[contact.collider].start.distance(carry);
    let max_deviation = goal.max_deviation + planes.iter().map(carried).fold(0.0, f32::at_least);
    let goal = &Goal { max_deviation, ..*goal };
    let is_character =
        |contact: &ContactPlane| colliders[contact.collider].kind == ColliderKind::Character;
    let pushed =
        planes.iter().any(is_character).then(|| pushed_position(constraints, goal)).flatten();
    for relaxation in RELAXATIONS {
        let (mut walls, mut floors) = (Planes::new(), Planes::new());
        for contact in planes {
            if let Some(mut plane) = relaxation.apply(constraints, contact, goal.unmoved) {
                if let Some(pushed) = pushed.filter(|_| is_character(contact)) {
                    plane.offset = plane.offset.at_most(plane.normal.dot(pushed));
                }
                let lifts = contact.is_walkable && capsule.is_walkable(plane.normal);
                if lifts { &mut floors } else { &mut walls }.push(plane);
            }
        }
        if let Some(position) = solve_walls_then_floors(capsule, &mut walls, &floors, goal) {
            return Some((position, relaxation));
        }
    }
    None
}

/// Returns where the surfaces that push the capsule would take it with no move of its own, if any
/// push it. Other characters do not block that way, since they are about to make room. As walls,
/// they would wedge the capsule out sideways at several times the speed of the push.
fn pushed_position(constraints: &Constraints, goal: &Goal) -> Option<Vector> {
    let Constraints { capsule, planes, colliders, carry, .. } = *constraints;
    let is_pushing = |contact: &ContactPlane| {
        colliders[contact.collider].start != carry
            && contact.clearance(goal.unmoved) < -capsule.tolerance
    };
    planes.iter().any(is_pushing).then_some(())?;
    let others = planes.iter().filter(|at| colliders[at.collider].kind != ColliderKind::Character);
    let others: Planes =
        others.filter_map(|at| Relaxation::None.apply(constraints, at, goal.unmoved)).collect();
    solve(capsule, goal.unmoved, &others)
}

/// Lets the walls turn the move aside, and then lets the floors lift it straight up. In that order,
/// walking onto a ramp loses no speed and landing on one does not slide.
fn solve_walls_then_floors(
    capsule: &Capsule,
    walls: &mut Planes,
    floors: &Planes,
    goal: &Goal,
) -> Option<Vector> {
    let (target, up) = (goal.path.to, capsule.up);
    let from = goal.path.from.position(goal.unmoved);
    let push =
        walls.iter().chain(floors).fold(0.0, |most, plane| (-plane.clearance(from)).at_least(most));
    let farthest = goal.max_deviation + MAX_WEDGE_GAIN * push + capsule.slop;
    let solve_near = |wanted: Vector, planes: &[Plane]| {
        solve(capsule, wanted, planes)
            .filter(|found| found.distance_squared(wanted) <= farthest * farthest)
    };

    add_axis_lock(walls, capsule, Vector::ZERO);
    let hard_planes = walls.len();
    let target = keep_falling(capsule, goal.path.constraint, [goal.unmoved, target], walls);
    add_slide_constraint(walls, goal.path.constraint, [goal.unmoved, target], up);
    let turned_aside = solve_near(target, walls);
    walls.truncate(hard_planes);

    let position = turned_aside.unwrap_or(target);
    let lift = |floor: &Plane| -floor.clearance(position) / floor.normal.dot(up);
    let rise = floors.iter().map(lift).fold(0.0, f32::at_least);
    if turned_aside.is_some() && rise == 0.0 {
        return turned_aside;
    }
    walls.extend(floors.iter().copied());
    solve_near(position + up * rise, walls)
}
