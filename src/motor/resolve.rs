//! Choosing the capsule's position among the contact planes.

use super::capsule::Capsule;
use super::constraints::{
    MAX_WEDGE_GAIN, Planes, add_axis_lock, add_slide_constraint, keep_falling, solve,
};
use super::contact_plane::ContactPlane;
use super::path::Goal;
use super::relaxation::{RELAXATIONS, Relaxation};
use crate::geometry::Plane;
use crate::math::{Bound, Vec3A};

/// Finds the best position for `goal`, and the least relaxation that makes room for it. If there is
/// none, the capsule is crushed.
pub(super) fn resolve(
    capsule: &Capsule,
    planes: &[ContactPlane],
    goal: &Goal,
) -> Option<(Vec3A, Relaxation)> {
    // A wedge that the capsule is carried into may take back the whole of the carry.
    let travel = planes.iter().map(|contact| contact.firmness.travel).fold(0.0, f32::at_least);
    let goal = &Goal { max_deviation: goal.max_deviation + travel, ..*goal };
    RELAXATIONS.into_iter().find_map(|relaxation| {
        let pushed = pushed_position(capsule, planes, goal, relaxation);
        let (mut walls, mut floors) = (Planes::new(), Planes::new());
        for contact in planes {
            if let Some(mut plane) = relaxation.apply(capsule, contact, goal) {
                if let Some(pushed) = pushed.filter(|_| contact.firmness.only_blocks()) {
                    plane.offset = plane.offset.at_most(plane.normal.dot(pushed));
                }
                let lifts = contact.is_walkable && capsule.is_walkable(plane.normal);
                if lifts { &mut floors } else { &mut walls }.push(plane);
            }
        }
        Some((solve_walls_then_floors(capsule, &mut walls, &floors, goal)?, relaxation))
    })
}

/// Returns where the surfaces that push the capsule would take it with no move of its own. Planes
/// that only block are about to make room for that, and would otherwise wedge the capsule out
/// sideways at several times the speed of the push.
fn pushed_position(
    capsule: &Capsule,
    planes: &[ContactPlane],
    goal: &Goal,
    relaxation: Relaxation,
) -> Option<Vec3A> {
    let only_blocks = |contact: &ContactPlane| contact.firmness.only_blocks();
    let is_pushing = |contact: &ContactPlane| contact.clearance(goal.unmoved) < -capsule.tolerance;
    (planes.iter().any(only_blocks) && planes.iter().any(is_pushing)).then_some(())?;
    let (mut others, mut push) = (Planes::new(), 0.0);
    for contact in planes.iter().filter(|contact| !only_blocks(contact) || is_pushing(contact)) {
        let Some(plane) = relaxation.apply(capsule, contact, goal) else { continue };
        others.push(plane);
        // A head under the capsule forces nothing, and neither does a still surface that is only in its skin.
        let is_in_skin = contact.clearance(goal.unmoved) > -capsule.skin - capsule.tolerance;
        let can_wait = match only_blocks(contact) {
            true => contact.is_walkable,
            false => contact.firmness.travel == 0.0 && is_in_skin,
        };
        if !can_wait {
            push = (-plane.clearance(goal.unmoved)).at_least(push);
        }
    }
    let farthest = MAX_WEDGE_GAIN * push + capsule.slop;
    solve(capsule, goal.unmoved, &others).filter(|found| found.distance(goal.unmoved) <= farthest)
}

/// Lets the walls turn the move aside, and then lets the floors lift it straight up. In that order,
/// walking onto a ramp loses no speed and landing on one does not slide.
fn solve_walls_then_floors(
    capsule: &Capsule,
    walls: &mut Planes,
    floors: &Planes,
    goal: &Goal,
) -> Option<Vec3A> {
    let (target, up) = (goal.path.to, capsule.up);
    let from = goal.path.from.position(goal.unmoved);
    let push =
        walls.iter().chain(floors).fold(0.0, |most, plane| (-plane.clearance(from)).at_least(most));
    let farthest = goal.max_deviation + MAX_WEDGE_GAIN * push + capsule.slop;
    let solve_near = |wanted: Vec3A, planes: &[Plane]| {
        solve(capsule, wanted, planes)
            .filter(|found| found.distance_squared(wanted) <= farthest * farthest)
    };

    add_axis_lock(walls, capsule, Vec3A::ZERO);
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
