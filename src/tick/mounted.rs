//! The tick of a mounted character. Its seat places it, and nothing collides with it or steers it.

use super::context::{Givens, TickContext};
use super::finish::{self, Bearing};
use super::prepare;
use super::report::Report;
use super::tuning::Tuning;
use crate::event::Event;
use crate::math::{Vec3A, planar_direction, to_f64};
use crate::state::{Modifiers, MovementMode, State, Velocity};

/// Runs the whole tick of a character that has a seat. Returns false, and leaves the tick to the
/// other modes, if it has none or if the seat's body has gone.
#[inline(never)]
pub(super) fn ride_seat(
    givens @ &Givens { tuning, query, gravity, dt, .. }: &Givens,
    state: &mut State,
    modifiers: &mut Modifiers,
    report: &mut Report,
) -> bool {
    let (Some(seat), config) = (&mut modifiers.seat, &tuning.config) else { return false };
    let tracked = prepare::track_frame(&mut seat.frame, state, config, query);
    let (Some((motion, teleported)), Some(attachment)) = (tracked, &mut seat.frame.attachment)
    else {
        modifiers.left_seat = modifiers.seat.take().map(|seat| seat.frame.body);
        state.leave_seat();
        return false;
    };
    let is_new = state.mode != MovementMode::Mounted;
    let (body, frame, had_velocity) = (seat.frame.body, to_f64(&motion.end), state.velocity);
    let pose = frame * to_f64(&seat.local_pose);
    let rotation = motion.rotation_since(attachment.previous_pose.rotation);
    let carried = rotation * state.posture.facing;
    state.let_go();
    state.mode = MovementMode::Mounted;
    let (axes, posture) = (seat_axes(tuning, state), &mut state.posture);
    [posture.up, posture.facing] = axes.map(|axis| (pose.rotation.as_quat() * axis).normalize());
    (posture.is_crouching, state.has_started) = (false, true);
    posture.set_center(pose.translation, config);
    state.velocity =
        Velocity { frame: motion.velocity_at(pose.translation), ..Velocity::default() };
    state.carried_facing = planar_direction(carried, posture.up);
    if tuning.silhouette().is_none() {
        state.controls.forward =
            planar_direction(state.controls.look, posture.up).unwrap_or(posture.facing);
    }
    if teleported {
        report.events.send(Event::PlatformTeleported { body });
        (state.previous_posture, attachment.previous_pose) = (*posture, motion.end);
    }

    let (locomotion, foot) = (state.setup.locomotion, posture.foot(tuning.capsule.padded_radius));
    let intent = state.controls.take_intent(config, locomotion, false, posture.up);
    let up = state.up_by_gravity(query.world);
    let tick =
        &TickContext { tuning, query, config, intent, locomotion, gravity, up, dt, overlay: None };
    let bearing = Bearing::on_seat(query.world, body, &motion, foot, up);
    finish::load_ground(tick, bearing, state, had_velocity.in_world(), &mut report.requests);
    finish::send_changes(state, &mut report.events);
    if !is_new {
        finish::send_crossings(givens, state, &mut report.events);
    }
    if let Some(&mut (id, _)) = modifiers.layers.homing() {
        modifiers.layers.remove(id);
        report.events.send(Event::MoveBlocked { id, collider: None });
    }
    modifiers.layers.advance(dt);
    modifiers.come_to_rest();
    true
}

/// Returns the up axis and the facing in the frame of a seat.
fn seat_axes(tuning: &Tuning, state: &State) -> [Vec3A; 2] {
    match tuning.silhouette() {
        None => [Vec3A::Y, Vec3A::NEG_Z],
        Some(silhouette) => {
            [silhouette.overhead.unwrap_or(Vec3A::X.cross(state.controls.forward)), Vec3A::X]
        }
    }
}
