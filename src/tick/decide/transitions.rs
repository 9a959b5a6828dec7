//! The changes of mode that the input asks for: jumping, dropping through a deck, letting go of a
//! wall, climbing up from a ledge and taking flight.

use crate::backend::Weight;
use crate::event::Event;
use crate::input::Locomotion;
use crate::locomotion::steering;
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::motor::Surroundings;
use crate::reaction::{JumpImpulse, Requests};
use crate::state::{Hold, MovementMode, NearWall, State, Velocity};
use crate::tick::context::{SupportMotion, TickContext};
use crate::tick::modes::{ladder, ledge, wall_slide};
use crate::tick::report::Events;

/// How far a drop through a one-way deck sinks into the skin, in slops. The deck lets go of a
/// capsule that is over one slop deep, so a shallower sink could be caught again.
const DROP_THROUGH_DEPTH: f32 = 3.0;

/// Advances the jump's timers, and jumps if a press is new or buffered and the mode allows it.
/// `carry` is where the base will be carried to in this tick.
#[inline]
pub fn jump_if_wanted(
    tick: &TickContext,
    state: &mut State,
    near: &mut Surroundings,
    carry: Vec3A,
    requests: &mut Requests,
    events: &mut Events,
) {
    let is_heard = tick.locomotion == Locomotion::Walk || tick.intent.may_jump;
    let is_wanted =
        state.jump.advance(is_heard && tick.intent.presses.jump, &tick.config.jump, tick.dt);
    if tick.locomotion == Locomotion::Manual && state.mode.is_ground() && tick.intent.rise > 0.0 {
        let gain = (tick.intent.rise - state.velocity.own.dot(tick.up)).at_least(0.0);
        requests.set_jump(jump_impulse(tick, state, tick.up * gain));
    }
    if !(is_wanted && tick.intent.may_jump) {
        return;
    }
    if let MovementMode::Holding(hold @ Hold::LedgeHang, top) = &mut state.mode {
        near.gather_for_move(carry, carry);
        if ledge::has_room_to_climb(near, carry, carry + top.offset) {
            (*hold, state.jump.buffer_timer) = (Hold::LedgeClimb, 0.0);
        }
    } else if let Some(launch) = launch_velocity(tick, state) {
        requests.set_jump(jump_impulse(tick, state, launch));
        // The launch replaces the character's own vertical speed, apart from that of a run uphill.
        // The support's velocity is kept.
        state.velocity.own =
            reject(state.velocity.own, tick.up) + launch + tick.up * slope_rise(tick, state);
        state.velocity.frame = state.jump.inherited_velocity(state.velocity.frame, tick.up);
        state.jump.take_off();
        (state.mode, state.steep_slope) = (MovementMode::Air, None);
        events.send(Event::Jumped);
    }
}

/// Returns the counter-jump impulse for a jump at `launch`, if the support is dynamic.
fn jump_impulse(tick: &TickContext, state: &State, launch: Vec3A) -> Option<JumpImpulse> {
    let (config, support) = (tick.config, state.mode.support()?);
    let load = state
        .ground_load
        .filter(|load| config.apply_counter_jump_imp && support.body == Some(load.body))?;
    Some(JumpImpulse {
        body: load.body,
        local_point: support.local_point()?,
        velocity: launch * config.counter_jump_imp_factor,
        weight: Weight {
            cargo_place: None,
            mass: config.mass * state.counter_scale,
            up: tick.up,
            gravity_step: tick.gravity * tick.dt,
        },
    })
}

/// Returns the upward speed that a jump needs besides its launch, in order to clear the slope that
/// the character runs up as it would clear a floor.
fn slope_rise(tick: &TickContext, state: &State) -> f32 {
    let (config, own) = (tick.config, state.velocity.own);
    match state.mode.ground() {
        _ if !config.jump.add_slope_rise => 0.0,
        Some(ground) => steering::uphill_jump_rise(
            own,
            &tick.intent,
            ground.normal,
            tick.gravity,
            tick.up,
            config,
        ),
        None if state.jump.coyote_timer > 0.0 => own.dot(tick.up).at_least(0.0),
        None => 0.0,
    }
}

/// Returns the velocity that a jump would add, if there is something to jump from. A jump from a
/// wall takes on the wall's frame, and one from the air uses up an air jump.
fn launch_velocity(tick: &TickContext, state: &mut State) -> Option<Vec3A> {
    let (config, up) = (tick.config, tick.up);
    match (&state.mode, state.near_wall) {
        (MovementMode::Ground(ground), _) => Some(
            up.lerp(ground.normal, config.jump.slope_factor).normalize_or(up) * config.jump_vel,
        ),
        (MovementMode::Holding(hold, wall), _) => {
            let can_jump = *hold == Hold::Ladder || (*hold == Hold::WallSlide && config.wall.jump);
            let wall = NearWall { normal: wall.normal, velocity: state.velocity.frame };
            can_jump.then(|| push_off_wall(tick, &mut state.velocity, wall))
        }
        (MovementMode::Air, _) if state.jump.coyote_timer > 0.0 => Some(up * config.jump_vel),
        (MovementMode::Air, Some(wall)) => Some(push_off_wall(tick, &mut state.velocity, wall)),
        (MovementMode::Mounted, _) => None,
        (MovementMode::Air, None) => {
            // A buffered press waits for the ground, and does not spend an air jump.
            let can_jump =
                tick.intent.presses.jump && state.jump.air_jumps_used < config.jump.air_jumps;
            state.jump.air_jumps_used += u8::from(can_jump);
            can_jump.then_some(up * config.jump_vel)
        }
    }
}

/// Removes the velocity towards or away from `wall`, and returns the launch from it.
fn push_off_wall(tick: &TickContext, velocity: &mut Velocity, wall: NearWall) -> Vec3A {
    let away = planar_direction(wall.normal, tick.up).unwrap_or(Vec3A::ZERO);
    velocity.change_frame(wall.velocity);
    velocity.own = reject(velocity.own, away);
    tick.up * tick.config.jump_vel + away * tick.config.wall.jump_away_speed
}

/// Leaves the support if the input asks for that in any way other than a jump.
#[inline]
pub fn let_go_if_wanted(
    tick: &TickContext,
    mode: &mut MovementMode,
    motion: Option<&SupportMotion>,
    near: &mut Surroundings,
) {
    let (intent, walks) = (&tick.intent, tick.locomotion == Locomotion::Walk);
    let is_one_way = motion.is_some_and(|motion| motion.surface.one_way.is_some());
    let lets_go = match mode {
        MovementMode::Ground(_)
            if is_one_way && (intent.presses.drop_through || climbs_down(tick, near, motion)) =>
        {
            // Sinking into this deck's skin leaves every other deck as solid as it was.
            near.shift_start(tick.up * -(DROP_THROUGH_DEPTH * near.capsule().slop));
            true
        }
        MovementMode::Ground(_) => !walks && intent.rise > 0.0,
        MovementMode::Holding(Hold::WallSlide, wall) => {
            !walks || !intent.may_hold || wall_slide::steers_towards(intent, wall.normal)
        }
        MovementMode::Holding(Hold::LedgeHang | Hold::Ladder, _) => {
            !intent.may_hold || !intent.holds_grab
        }
        MovementMode::Holding(Hold::LedgeClimb | Hold::Mantle | Hold::Vault, _) => {
            !intent.may_hold || intent.presses.drop_through
        }
        MovementMode::Air | MovementMode::Mounted => false,
    };
    if lets_go {
        *mode = MovementMode::Air;
    }
}

/// Says whether a character in a plane asks to climb down a ladder that is under its ground, which makes
/// `motion`. In space that stick would walk it backwards, and off the edge to the ladder.
#[inline(never)]
fn climbs_down(
    tick: &TickContext,
    near: &mut Surroundings,
    motion: Option<&SupportMotion>,
) -> bool {
    let (intent, carry) = (&tick.intent, motion.map_or(Vec3A::ZERO, |motion| motion.carry));
    let is_asked = intent.holds_grab && intent.climb < 0.0 && intent.may_hold;
    (is_asked && tick.config.climb.ladders && tick.tuning.silhouette().is_some()) && {
        near.gather_for_move(carry, carry);
        let ladder = ladder::ladder_below(tick, near, carry, tick.up.cross(Vec3A::Z));
        ladder.is_some_and(|ladder| ladder.gap <= near.capsule().slop)
    }
}
