//! One tick, from top to bottom. It only reads the world.
//!
//! A tick has four stages, each with a folder: `prepare`, `decide`, the move in `modes`, and
//! `finish`. Most ticks need no motor, and run only those phases that then have work to do.

mod context;
mod decide;
mod finish;
mod modes;
mod mounted;
mod overlay;
mod prepare;
mod report;
mod sleep;
mod surface_velocity;
mod tether;
mod tuning;

pub(crate) use context::Givens;
pub(crate) use finish::{finish_layer, renew_added_velocity};
pub(crate) use modes::ledge::ledge_beside;
pub(crate) use prepare::{fitted_capsule, keep_to_plane};
pub(crate) use report::{Contacts, Events, Report};
#[cfg(feature = "dim2")]
pub(crate) use report::{MAX_CONTACTS, MAX_EVENTS};
pub(crate) use sleep::{Cache, Sleep};
pub(crate) use tuning::Tuning;

use self::context::{Outgrown, PlainGround, SupportMotion};
use self::finish::Bearing;
use self::prepare::{ReferenceMotion, Room};
use crate::backend::{MeshCache, Role};
use crate::geometry::Bounds;
use crate::motor::{Motor, Scratch, Viewpoint};
use crate::state::{LastTick, Modifiers, State};

/// Runs one tick, and leaves its events, contacts and impulses in `report`. Returns the box in the
/// world that the tick searched for colliders.
pub(crate) fn run(
    givens: &Givens,
    state: &mut State,
    mut modifiers: Option<&mut Modifiers>,
    report: &mut Report,
    cache: &mut Cache,
) -> Bounds {
    let is_newly_placed = prepare::is_newly_placed(state);
    report.clear();
    state.begin_tick();

    // A seat places its character, which then neither steers nor collides.
    if let Some(modifiers) = &mut modifiers {
        if mounted::ride_seat(givens, state, modifiers, report) {
            return Bounds::EMPTY;
        }
        prepare::step_out(givens, state, modifiers);
    }

    // Gravity, the config, the support and the reference body turn, resize and carry the character.
    let room = &mut Room::new(givens.query, state.velocity.frame);
    prepare::follow_gravity(givens, state, room);
    let outgrown = prepare::grow(state, givens.tuning, room);
    if is_newly_placed {
        Scratch::with(|scratch| prepare::match_ground(givens, state, scratch));
    }
    let motion_slot = &mut None;
    let motion = prepare::follow_support(givens, state, &mut report.events, motion_slot);
    let reference = modifiers.as_deref_mut().and_then(|modifiers| {
        prepare::follow_reference(givens, state, modifiers, &mut report.events, is_newly_placed)
    });
    state.last_tick = LastTick { velocity: state.velocity.relative(), dt: givens.dt };

    // A character that only steers, through open air or over plain ground, needs no motor.
    let short_tick = match motion {
        _ if modifiers.is_some() || outgrown.is_some() || !givens.tuning.steers_freely() => None,
        None => through_open_air(givens, state, &mut report.events, cache.meshes()),
        Some(motion) => over_plain_ground(givens, state, report, motion, cache),
    };
    let searched = short_tick.unwrap_or_else(|| {
        Scratch::with(|scratch| {
            let (capsule, meshes) = (givens.tuning.capsule_in(&state.posture), cache.meshes());
            let motor =
                &mut Motor::new(Viewpoint::new(givens.query, capsule, state.posture.base), scratch);
            motor.near.set_mesh_cache(meshes);
            with_motor(
                givens,
                motor,
                state,
                modifiers,
                report,
                (motion, reference.as_ref()),
                outgrown,
            );
            report.role = motor.near.place_in_row().map_or(Role::Alone, Role::InRow);
            let searched = motor.near.searched_bounds();
            meshes.drop_unused();
            searched
        })
    });
    finish::send_crossings(givens, state, &mut report.events);
    room.searched.merged(&searched)
}

/// Returns the box in the world that the character is likely to stay within in its next tick.
pub(crate) fn reach_of_next(&Givens { tuning, dt, .. }: &Givens, state: &State) -> Bounds {
    let (base, capsule) = (state.posture.base.as_vec3a(), tuning.capsule_in(&state.posture));
    capsule.swept_bounds(base, base + state.velocity.in_world() * dt).loosened(capsule.girth)
}

/// The rest of a short tick in the air. Returns the box that it searched. If the tick needs the motor,
/// this returns nothing, and has changed nothing that [`with_motor`] would not change alike.
#[inline(never)]
fn through_open_air(
    givens: &Givens,
    state: &mut State,
    events: &mut Events,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    state.only_steers().then_some(())?;
    let tick = &decide::take_intent(givens, state, None);
    let searched = modes::fall_freely(tick, state, meshes)?;
    finish::face_steering(tick, &mut state.posture.facing, state.controls.forward);
    finish::end_short_tick(tick, state, events);
    Some(searched)
}

/// The rest of a short tick on a support that makes `motion`. It gives up as [`through_open_air`] does.
#[inline(never)]
fn over_plain_ground(
    givens: &Givens,
    state: &mut State,
    Report { events, contacts, requests, .. }: &mut Report,
    motion: &SupportMotion,
    cache: &mut Cache,
) -> Option<Bounds> {
    PlainGround::with(
        givens.query,
        motion,
        state,
        #[inline(always)]
        |ground, state| {
            state.only_steers().then_some(())?;
            let tick = &decide::take_intent(givens, state, None);
            let last_walk = state.velocity.relative();
            let (searched, arrival) =
                modes::cruise(tick, ground, state, givens.last_velocity, cache)?;
            if !ground.is_idle || tick.config.movement.lock_facing {
                finish::face_steering(tick, &mut state.posture.facing, state.controls.forward);
            }
            finish::stay_on_ground(tick, state, motion, &arrival, contacts);
            if state.ground_load.is_some() || motion.body.as_ref().is_some_and(|on| on.is_dynamic) {
                finish::load_plain_ground(givens, state, motion, last_walk, requests);
            }
            finish::end_short_tick(tick, state, events);
            Some(searched)
        },
    )
}

/// The phases of a whole tick. The support makes `motion`, and `reference` is the reference body's.
#[inline(never)]
fn with_motor<'a>(
    givens: &Givens,
    motor: &mut Motor<'a>,
    state: &mut State,
    mut modifiers: Option<&mut Modifiers>,
    Report { events, contacts, requests, .. }: &mut Report,
    (motion, reference): (Option<&'a SupportMotion>, Option<&'a ReferenceMotion>),
    outgrown: Option<Outgrown>,
) {
    let (viewpoint, ground) = (motor.near.viewpoint_mut(), state.mode.ground());
    let ridden = motion.map_or(reference.map(|reference| &reference.ridden), SupportMotion::ridden);
    viewpoint.set_support(ridden, ground.map(|ground| ground.collider));
    viewpoint.begin_tick(state.velocity.own * givens.dt);

    // The input may change the capsule's height, and it or a layered move may leave the support.
    let carry = motion.map_or(state.velocity.frame * givens.dt, |motion| motion.carry);
    decide::crouch_or_stand(state, givens.tuning, &mut motor.near, carry);
    let mut tick = decide::take_intent(givens, state, modifiers.as_deref());
    if !givens.tuning.steers_freely() {
        decide::steer_along_facing(&mut tick, state, motion);
    }
    decide::jump_if_wanted(&tick, state, &mut motor.near, carry, requests, events);
    decide::let_go_if_wanted(&tick, &mut state.mode, motion, &mut motor.near);
    let overlay = modifiers
        .as_deref_mut()
        .map(|all| decide::sum_layers(&tick, state, all, (motion, reference), events));
    tick.overlay = overlay.as_ref();
    let (tick, motion) = (&tick, motion.filter(|_| !state.mode.is_air()));

    // The present mode makes the move.
    let (last_walk, last_velocity) = (state.velocity.relative(), state.velocity.in_world());
    let mut outcome = modes::advance(tick, motor, state, motion, outgrown, events);

    // The character may take hold of a wall, and the outcome then becomes the new state.
    finish::try_grab(tick, motor, state, &mut outcome);
    let seam = finish::find_seam(tick, &mut motor.near, state, &mut outcome);
    let (impact_velocity, forward) = (state.velocity.in_world(), state.controls.forward);
    finish::turn_facing(tick, &mut state.posture.facing, &state.mode, &outcome.next, forward);
    finish::apply_outcome(tick, &motor.near, state, &outcome, motion, events);
    if motion.is_some() && state.mode.is_air() {
        finish::lose_ground(tick, state, last_velocity);
    }
    if let Some(modifiers) = modifiers {
        finish::end_layers(tick, motor, state, modifiers, reference, &outcome, events);
        finish::pull_ropes(tick, state, outcome.position() - motor.near.carry(), requests);
    }
    state.velocity.lock(motor.near.capsule());
    state.step_offset.decay(motor.near.capsule(), tick.dt);

    // The world and the game are told of it.
    let (capsule, on_seam) = (motor.near.capsule(), seam.as_ref().map(|seam| (&motor.near, seam)));
    let bearing = Bearing::on_support(tick, capsule, state, (motion, last_walk), on_seam);
    finish::load_ground(tick, bearing, state, impact_velocity, requests);
    finish::find_way_back(&mut motor.near, state, outcome.position(), requests);
    finish::push_bodies(tick, motor, state, &outcome, seam.as_ref(), requests);
    finish::list_contacts(motor, &outcome, contacts);
    finish::send_events(motor, state, &outcome, events);
}
