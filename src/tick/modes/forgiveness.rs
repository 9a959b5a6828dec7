//! The ways in which a move that only just fails is made to succeed. Each one is a setting.

use crate::locomotion::steering::tilt_onto_plane;
use crate::math::{Bound, Vec3A, reject};
use crate::motor::{
    self, GroundStart, Motor, Path, SlideResult, Walked, find_detour, find_ground, fits, stride,
};
use crate::tick::context::TickContext;

/// A move aside is level if its cosine with the up axis is under this.
const LEVEL_COS: f32 = 0.1;

/// Returns the unit direction in which this tick's move may be taken round a corner. That is a layered
/// move's, or the one that a character which is seen from above walks in.
#[inline(always)]
pub(super) fn heading_to_correct(tick: &TickContext) -> Option<Vec3A> {
    (tick.config.movement.corner_correction > 0.0).then_some(())?;
    let dash = tick.overlay.and_then(|overlay| overlay.blend.velocity.try_normalize());
    dash.or_else(|| tick.intent.planar.try_normalize().filter(|_| tick.query.is_top_down()))
}

/// Makes the move of `path` through the air again, past the corner that it has clipped on its way `ahead`.
/// It goes at most `reach` aside.
#[inline(never)]
pub(super) fn fly_past_corner(
    motor: &mut Motor,
    path: Path,
    ahead: Vec3A,
    reach: f32,
) -> Option<SlideResult> {
    let from = motor.near.carry();
    let detour = find_detour(&mut motor.near, [from, path.to - from, ahead], |_, _| reach)?;
    let sideways = reject(detour.contact + detour.aside - path.to, detour.ahead);
    let missing = sideways.dot(detour.aside.try_normalize()?).at_least(0.0);
    detour.take(motor, path, path.to + detour.aside.normalize() * missing, 0.0)
}

/// Takes a walk round the corner that has kept it from going `blocked` farther `ahead`. A layered move
/// passes it at once, and any other is eased aside at its own speed.
#[inline(never)]
pub(super) fn walk_past_corner(
    tick: &TickContext,
    motor: &mut Motor,
    start: &mut GroundStart,
    ahead: Vec3A,
    blocked: f32,
) -> Option<Walked> {
    let (from, most) = (start.base(&motor.near), tick.config.movement.corner_correction);
    let travel = ahead * (blocked + 2.0 * motor.near.capsule().slop);
    let reach = |side: Vec3A, _| if side.dot(tick.up).abs() < LEVEL_COS { most } else { 0.0 };
    let aside = find_detour(&mut motor.near, [from, travel, ahead], reach)?.aside;
    let aside = Some(aside).filter(|aside| aside.length() > motor.near.capsule().tolerance)?;
    let (aside, left) = match tick.overlay.is_some_and(|overlay| overlay.has_layers) {
        true => (aside, blocked),
        false => (aside.clamp_length_max(blocked), (blocked - aside.length()).at_least(0.0)),
    };
    let mut go = |travel| motor::walk(motor, start, travel, tilt_onto_plane, stride, |_, _, _| {});
    let beside = go(aside);
    Some(if left > 0.0 && beside.ground.is_some() { go(ahead * left) } else { beside })
}

/// Lifts a jump that is at its top onto a one-way deck that its feet have nearly cleared, and says whether
/// it has. Call it before gathering for the move. `carry` is where the base is carried to.
#[inline(never)]
pub(super) fn lift_onto_deck(tick: &TickContext, motor: &mut Motor, carry: Vec3A) -> bool {
    let (up, most) = (tick.up, tick.config.jump.one_way_lift + motor.near.capsule().slop);
    motor.near.shift_start(up * most);
    motor.near.gather_for_move(carry, carry);
    let deck = find_ground(motor, carry, most).filter(|deck| {
        motor.near.collider(deck.collider).surface.one_way.is_some()
            && fits(&mut motor.near, deck.position, 0.0)
    });
    motor.near.shift_start(up * deck.map_or(-most, |deck| (deck.position - carry).dot(up)));
    deck.is_some()
}
