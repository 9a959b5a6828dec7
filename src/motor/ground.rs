//! Ground detection: finding what the capsule stands on, and the position to snap down to.
//! Jolt calls the snap `StickToFloor`, and Quake calls the search `PM_GroundTrace`.

use super::capsule::Capsule;
use super::context::Motor;
use super::down_cast::{HitKind, cast_down, floor_contact};
use super::give_way::head_below;
use super::net_contact::{net_contact, net_contact_within};
use super::path::{Path, SlideConstraint, Start};
use super::slide::slide;
use super::step_edge::{Edge, StepLimit, step_ground};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use crate::math::{Vec3A, reject};

/// How far from the skin each side of a crease may be, in slops. With more, the capsule would stand
/// a little way up a leaning wall wherever a step is near.
const CREASE_GAP: f32 = 0.1;

/// What the capsule would first meet if it were lowered.
pub(super) enum Below {
    Nothing,
    /// A floor, the edge of a step, or a walkable crease.
    Ground(SurfaceContact),
    /// A surface that cannot be stood on, such as the edge of a cliff.
    SteepSlope(Edge),
}

/// Finds the ground within `depth` below `base`.
pub(crate) fn find_ground(motor: &mut Motor, base: Vec3A, depth: f32) -> Option<SurfaceContact> {
    match look_below(&mut motor.near, base, depth) {
        Below::Nothing => None,
        Below::Ground(ground) => Some(ground),
        Below::SteepSlope(_) => ground_below_steep_slope(motor, base, depth),
    }
}

/// Finds the top of the height field that the capsule has just lost at `base`, if an edit has raised
/// all of that field's surface there above the capsule.
#[cold]
pub(super) fn find_raised_ground(motor: &mut Motor, base: Vec3A) -> Option<SurfaceContact> {
    let (near, Capsule { up, padded_radius, .. }) = (&motor.near, *motor.near.capsule());
    let lost = near.query().world.collider(near.viewpoint.ground?)?;
    let depth = lost.depth_under_height_field(near.to_world(base).as_vec3a(), up)?;
    find_ground(motor, base + up * (depth + 2.0 * padded_radius), 2.0 * padded_radius)
}

/// Lowers the capsule from `base` by at most `depth`.
pub(super) fn look_below(near: &mut Surroundings, base: Vec3A, depth: f32) -> Below {
    let capsule = near.capsule();
    let (up, shape) = (capsule.up, capsule.cast_shape(capsule.padded_radius));
    let limit = StepLimit::any_foot(capsule.max_step_down());
    let mut gathered = near.gathered_within(capsule.swept_bounds(base, base - up * depth));
    let below = cast_down(&mut gathered, base, depth, shape, |_, _| HitKind::Any);
    let Some(obstacle) = below.obstacle else {
        let floor = below.floor.map(|hit| floor_contact(&gathered, base, &hit));
        return floor.map_or(Below::Nothing, Below::Ground);
    };
    let edge = Edge::of(&gathered, base, &obstacle);
    let ground = step_ground(near, &edge, limit).or_else(|| ground_in_crease(near, edge.base));
    ground.map_or(Below::SteepSlope(edge), Below::Ground)
}

/// Accepts steep surfaces as ground if the crease, the pit or the ridge that they make together is
/// walkable. Without this, a capsule that is wedged between two steep slopes would fall for ever.
pub(super) fn ground_in_crease(near: &mut Surroundings, base: Vec3A) -> Option<SurfaceContact> {
    // A floor just below is left out, or it would hold the capsule a little way up any steep slope.
    let capsule = *near.capsule();
    net_contact_within(near, base, CREASE_GAP * capsule.slop, |piece, at| {
        !capsule.is_floor(piece, at)
    })
    .filter(|crease| capsule.is_walkable(crease.normal))
}

/// Finds the ground at the foot of a steep slope that the capsule is no more than the slop up.
fn ground_below_steep_slope(motor: &mut Motor, from: Vec3A, depth: f32) -> Option<SurfaceContact> {
    let Capsule { up, slop, .. } = *motor.near.capsule();
    let to = from - up * (depth + slop);
    let slid = slide(motor, Path { from: Start::At(from), to, constraint: SlideConstraint::Free });
    let aside = reject(slid.position - from, up);
    // A capsule that a crusher has entered would be lifted out of it, and perhaps through a roof.
    let has_risen = (slid.position - from).dot(up) > slop;
    let is_near = aside.length() <= slop && slid.crush.is_none() && !has_risen;
    is_near.then_some(())?;
    // A head does not turn that slide into the wall beside it, so the capsule must be there already.
    if head_below(motor, &slid).is_some() {
        return ground_in_crease(&mut motor.near, slid.position);
    }
    let ground = net_contact(&mut motor.near, slid.position)?;
    motor.near.capsule().is_walkable(ground.normal).then_some(ground)
}
