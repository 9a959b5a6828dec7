//! One tick, as a short list of phases. It only reads the world.

use super::context::{Givens, Outgrown, SupportMotion};
use super::cruise::cruise;
use super::free_fall::fall_freely;
use super::modifiers::Modifiers;
use super::phases::load::{self, Bearing};
use super::phases::room::Room;
use super::phases::{
    attach, crouch, grab, grow, intent, overlay, publish, push, reference, seam, spawn,
    support_motion, transitions, turn, up_axis,
};
use super::report::Report;
use super::state::{Posture, State};
use super::tuning::Tuning;
use super::{modes, mounted};
use crate::backend::{MeshCache, QueryContext};
use crate::event::Event;
use crate::geometry::Bounds;
use crate::motor::{Motor, Scratch, Viewpoint};

/// Runs one tick of `dt` seconds, and leaves its events, contacts and impulses in `report`. Returns
/// the box in the world that the tick searched for colliders.
pub(super) fn run(
    tuning: &Tuning,
    state: &mut State,
    mut modifiers: Option<&mut Modifiers>,
    report: &mut Report,
    query: &QueryContext,
    meshes: &mut MeshCache,
    dt: f32,
) -> Bounds {
    let gravity = state.gravity(query.world);
    let is_newly_placed = spawn::is_newly_placed(state);
    let last_normal = intent::last_normal(state);
    report.clear();
    state.begin_tick();
    if let Some(modifiers) = &mut modifiers
        && mounted::ride_seat(tuning, state, modifiers, report, query, dt)
    {
        return Bounds::EMPTY;
    }
    let events = &mut report.events;

    // Gravity, the config and the support turn, resize and carry the character, whatever it wants.
    let room = &mut Room::new(query, state.velocity.frame);
    up_axis::follow_gravity(state, gravity, tuning, room, dt);
    let (outgrown, searched) = (grow::grow(state, tuning, room), room.searched);
    if is_newly_placed {
        Scratch::with(|scratch| spawn::match_ground(state, tuning, query, scratch, gravity));
    }
    let slot = &mut None;
    let motion = support_motion::sample(state, tuning, query, events, gravity, dt, slot);

    // A walk over plain ground needs no motor, and nor does a fall through open air.
    let givens = Givens { tuning, query, gravity, dt, last_normal };
    let short_tick = match motion {
        _ if modifiers.is_some() || outgrown.is_some() => None,
        Some(motion) => cruise(&givens, state, report, motion, meshes),
        None => fall_freely(&givens, state, &mut report.events, meshes),
    };
    if let Some(moved_in) = short_tick {
        return searched.merged(&moved_in);
    }
    let frame = modifiers.as_deref_mut().and_then(|modifiers| {
        reference::sample(state, modifiers, tuning, query, &mut report.events, is_newly_placed)
    });
    let frame = frame.as_ref();
    let ridden = motion.map_or(frame.map(|frame| &frame.ridden), SupportMotion::ridden);
    let moved_in = Scratch::with(|scratch| {
        let Posture { base, .. } = state.posture;
        let motor = &mut Motor::new(
            Viewpoint::new(query, tuning.capsule_in(&state.posture), base),
            scratch,
        );
        let viewpoint = motor.near.viewpoint_mut();
        viewpoint.set_support(ridden, state.mode.ground().map(|ground| ground.collider));
        viewpoint.set_coasting(state.velocity.own * dt);
        motor.near.set_mesh_cache(meshes);
        move_with_motor(&givens, motor, state, modifiers, report, (motion, frame), outgrown);
        motor.near.searched_bounds()
    });
    meshes.drop_unused();
    searched.merged(&moved_in)
}

/// Runs the rest of the tick. `motion` is that of the support, and `frame` that of the reference.
#[inline(never)]
fn move_with_motor(
    givens: &Givens,
    motor: &mut Motor,
    state: &mut State,
    mut modifiers: Option<&mut Modifiers>,
    Report { events, contacts, requests, .. }: &mut Report,
    (motion, frame): (Option<&SupportMotion>, Option<&reference::ReferenceMotion>),
    outgrown: Option<Outgrown>,
) {
    let &Givens { tuning, query, dt, .. } = givens;

    // The input may change the capsule's height, and it or a layered move may leave the support.
    let carry = motion.map_or(state.velocity.frame * dt, |motion| motion.carry);
    crouch::crouch_or_stand(state, tuning, &mut motor.near, carry);
    let mut tick = intent::take(givens, state, modifiers.as_deref());
    transitions::jump_if_wanted(&tick, state, &mut motor.near, carry, requests, events);
    transitions::let_go_if_wanted(&tick, &mut state.mode, motion, &mut motor.near);
    let overlay = modifiers
        .as_deref_mut()
        .map(|all| overlay::begin(&tick, state, all, motion, frame, events));
    tick.overlay = overlay.as_ref();
    let (tick, motion) = (&tick, motion.filter(|_| !state.mode.is_air()));

    // The present mode makes the move, and the character may then take hold of a wall.
    let (last_walk, last_velocity) = (state.velocity.relative(), state.velocity.in_world());
    let mut outcome = modes::advance(tick, motor, state, motion, outgrown, events);
    state.near_wall = grab::try_grab(tick, &mut motor.near, state, &mut outcome);
    let seam = seam::find(tick, &tuning.fall_off, &mut motor.near, state, &mut outcome);
    let (impact_velocity, forward) = (state.velocity.in_world(), state.controls.forward);

    // The outcome becomes the new state, and is reported to the world and to the game.
    turn::turn_facing(tick, &mut state.posture.facing, &state.mode, &outcome.next, forward);
    attach::apply_outcome(tick, &motor.near, state, &outcome, motion, events);
    if motion.is_some() && state.mode.is_air() {
        load::lose_ground(tick, state, last_velocity);
    }
    if let Some(modifiers) = modifiers {
        overlay::end(tick, motor, state, modifiers, frame, &outcome, events);
    }
    state.step_offset.decay(motor.near.capsule().tolerance, dt);
    let (fall_off, world) = (&tuning.fall_off, query.world);
    let bearing = Bearing::on_support(
        tick,
        (query, motor.near.capsule()),
        state,
        (motion, last_walk),
        seam.as_ref().map(|seam| (&motor.near, seam)),
    );
    load::load_ground(tick, fall_off, world, bearing, state, impact_velocity, requests);
    push::push_bodies(tick, motor, state, &outcome, seam.as_ref(), requests);
    publish::list_contacts(motor, &outcome, contacts);
    if let Some(collider) = motor.near.unsupported_collider() {
        events.send(Event::UnsupportedShape { collider });
    }
    publish::send_events(state, &outcome, motor.contacts.has_overflowed, events);
}
