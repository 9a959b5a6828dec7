//! Finding room for a character that has just left its seat, which may have been anywhere.

use super::up_axis::start_upright;
use crate::backend::QueryContext;
use crate::math::{Bound, Vec3A};
use crate::motor::{Capsule, Motor, Scratch, Viewpoint, find_place_beside, fits};
use crate::state::{Modifiers, State};
use crate::support::{Motion, RiddenBody};
use crate::tick::context::Givens;

/// Leaves the character as it is if it has room there. Otherwise it is put upright, at the nearest
/// free place that no fixed surface parts from the seat's body.
#[inline(never)]
pub fn step_out(givens: &Givens, state: &mut State, modifiers: &mut Modifiers) {
    let (Some(handle), query) = (modifiers.left_seat.take(), givens.query) else { return };
    let carry = state.velocity.frame * query.world.params.dt;
    let motion = query.world.body(handle).map(|body| Motion::observe(query, handle, body));
    let ridden = motion.filter(Motion::is_valid).map(|motion| RiddenBody {
        handle,
        motion,
        displacement: carry,
        start: carry,
        teleported: false,
    });
    let center = state.posture.center(&givens.tuning.config).as_vec3a() + carry;
    let up = state.up_by_gravity(query.world);
    let anchor =
        ridden.and_then(|ridden| point_within(query, &ridden, center, &givens.tuning.capsule));
    // Only a dynamic body is sure to be on the right side of the level. Any other may be sunk in it.
    let is_dynamic = query.world.dynamic_body(Some(handle)).is_some();
    let anchor = anchor.filter(|at| is_dynamic || (at - center).dot(up) > 0.0).unwrap_or(center);
    let way_out = |state: &State| {
        let (capsule, base) = (givens.tuning.capsule_in(&state.posture), state.posture.base);
        Scratch::with(|scratch| {
            let mut viewpoint = Viewpoint::new(query, capsule, base);
            viewpoint.set_support(ridden.as_ref(), None);
            let near = &mut Motor::new(viewpoint, scratch).near;
            near.gather_for_move(carry, carry);
            let place = find_place_beside(near, carry, (anchor.as_dvec3() - base).as_vec3a())?;
            let is_in_skin = place.distance(carry) < 2.0 * capsule.skin && fits(near, carry, 0.0);
            (!is_in_skin).then_some(place - carry)
        })
    };
    if way_out(state).is_some() {
        start_upright(givens, state);
        state.shift(way_out(state).unwrap_or_default());
        state.previous_posture = state.posture;
    }
}

/// Returns a point a little way inside the seat's body, where that is nearest to `center`.
fn point_within(
    query: &QueryContext,
    &RiddenBody { handle, motion, .. }: &RiddenBody,
    center: Vec3A,
    capsule: &Capsule,
) -> Option<Vec3A> {
    let solid = query.world.colliders_of(query.world.body(handle)?).filter(|own| !own.is_sensor());
    let points = solid.map(|own| {
        let [nearest, _] = own.nearest_points(&motion.end, [center; 2]);
        let depth = own.thickness().at_most(capsule.girth).at_least(capsule.skin);
        let (inward, distance) = (nearest - center).normalize_and_length();
        if distance > capsule.slop { nearest + inward * depth } else { center }
    });
    points.min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)))
}
