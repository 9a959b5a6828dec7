//! Aiming a layered move at its target, afresh in each tick.

use crate::error::LARGEST;
use crate::layered_move::LayeredMove;
use crate::locomotion::{Blend, Layers};
use crate::math::{Bound, DVec3, Pose, Vec3A, Vector, reject, to_f64};
use crate::motor::{Motor, Scratch, Viewpoint, find_ground};
use crate::state::{MovementMode, State};
use crate::support::Motion;
use crate::tick::context::{SupportMotion, TickContext};
use crate::tick::overlay::{Homing, Overlay};
use crate::tick::prepare::ReferenceMotion;
use crate::tick::tether::find_tethers;

/// Works out the overlay of a tick in which `layer` homes on its target. There is none if the target's
/// body has gone.
#[inline(never)]
pub(super) fn home(
    tick: &TickContext,
    state: &mut State,
    layer: &mut LayeredMove,
    (support, frame): (Option<&SupportMotion>, Option<&ReferenceMotion>),
) -> Option<Overlay> {
    let &TickContext { tuning, query, config, up, dt, .. } = tick;
    layer.velocity = Vector::ZERO;
    let (capsule, moving) =
        (tuning.capsule_in(&state.posture), target_motion(tick, layer, support)?);
    let (start, end, lift) =
        (to_f64(&moving.start), to_f64(&moving.end), state.posture.center_offset(config));
    let (here, target) =
        (start.inverse_transform_point(state.posture.base + lift), layer.target?.as_dvec3());
    let is_last = Layers::ends_within(layer.seconds, dt);
    let share = if is_last { 1.0 } else { f64::from(dt / layer.seconds) };
    let [aim, goal] = [here.lerp(target, share), target].map(|at| end.transform_point(at) - lift);

    let carried = |carry: Vec3A| state.posture.base + carry.as_dvec3();
    let walk = support
        .filter(|on| state.mode.is_ground() && is_walk(tick, state, carried(on.carry), goal));
    let free = walk.map(|on| on.carry).unwrap_or_else(|| {
        (state.mode, state.velocity.own) = (MovementMode::Air, reject(state.velocity.own, up));
        frame.and_then(|frame| frame.enter(state, support)).unwrap_or_else(|| {
            // The character ends the move at rest beside its target.
            state.velocity.frame = capsule.apply_axis_lock(moving.velocity_at(aim));
            state.velocity.frame * dt
        })
    });
    let way = (aim - state.posture.base).as_vec3a() - free;
    let is_level = walk.is_some() || query.is_top_down();
    let travel = if is_level { reject(way, up) } else { way }.clamp_length_max(LARGEST * dt);
    layer.velocity = capsule.apply_axis_lock(travel / dt).into();
    Some(Overlay {
        blend: Blend { velocity: layer.velocity.into(), travel, replaced: 1.0, gravity_scale: 0.0 },
        fall_axis: None,
        lift: Vec3A::ZERO,
        immersion: 0.0,
        carry: walk.is_none().then_some(free),
        has_layers: true,
        tethers: find_tethers(tuning, query, state, free),
        homing: Some(Homing {
            from: free,
            to: free + travel,
            goal: (goal - state.posture.base).as_vec3a(),
            is_last,
        }),
    })
}

/// Returns the motion of the frame that the target of `layer` is in.
fn target_motion(
    tick: &TickContext,
    layer: &LayeredMove,
    support: Option<&SupportMotion>,
) -> Option<Motion> {
    let Some(handle) = layer.target_body else { return Some(Motion::at_rest(Pose::IDENTITY)) };
    let ridden = support.and_then(SupportMotion::ridden).filter(|ridden| ridden.handle == handle);
    let motion = match ridden {
        Some(ridden) => ridden.motion,
        None => Motion::observe(tick.query, handle, tick.query.world.mover(handle)?),
    };
    Some(motion).filter(Motion::is_valid)
}

/// Says whether a base that is on the ground at `from` walks to `goal`. It does to any place that is no
/// higher, and to ground that stairs or a slope could lead up to.
fn is_walk(tick: &TickContext, state: &State, from: DVec3, goal: DVec3) -> bool {
    let (capsule, way) = (tick.tuning.capsule_in(&state.posture), (goal - from).as_vec3a());
    let rise = way.dot(tick.up);
    let has_ground = |scratch: &mut Scratch| {
        let over = goal + (tick.up * capsule.skin).as_dvec3();
        let motor = &mut Motor::new(Viewpoint::new(tick.query, capsule, over), scratch);
        motor.near.gather_for_move(Vec3A::ZERO, Vec3A::ZERO);
        find_ground(motor, Vec3A::ZERO, capsule.skin + capsule.slop).is_some()
    };
    let stays_over_slope =
        || state.mode.ground().is_some_and(|on| way.dot(on.normal) <= capsule.slop);
    tick.query.is_top_down()
        || (rise <= capsule.slop && stays_over_slope())
        || (capsule.is_walkable_rise(way - tick.up * rise.at_most(capsule.step_height))
            && Scratch::with(has_ground))
}
