//! The air mode: jumping, falling, flying, swimming and sliding down steep slopes.

use rapier3d::prelude::{ColliderHandle, Vector};

use super::landing::{find_landing, has_upward_contact};
use crate::controller::context::{NextMode, Outcome, TickContext};
use crate::controller::report::Events;
use crate::controller::state::Velocity;
use crate::event::Event;
use crate::input::Locomotion;
use crate::locomotion::JumpState;
use crate::locomotion::steering::{self, Steered};
use crate::motor::{
    Motor, Path, SlideConstraint, SlideResult, Start, clip_velocity, net_contact, slide,
};

#[inline(never)]
pub(super) fn move_freely(
    tick: &TickContext,
    motor: &mut Motor,
    velocity: &mut Velocity,
    jump: &mut JumpState,
    steep_slope: &mut Option<Vector>,
    water_velocity: Vector,
    events: &mut Events,
) -> Outcome {
    let (steered, constraint) = steer(tick, velocity, jump, *steep_slope, water_velocity);
    let [frame, own, travel] = [velocity.frame, steered.velocity, steered.travel]
        .map(|vector| motor.near.capsule().apply_axis_lock(vector));
    let carry = frame * tick.dt;
    motor.near.gather_for_move(carry, carry + travel);
    let slid = slide(motor, Path { from: Start::TickStart, to: carry + travel, constraint });

    // The inherited velocity is clipped too, or it would come back where the wall ends.
    let carried = clip_velocity(motor, &slid, frame, Vector::ZERO, frame, constraint);
    let clipped = clip_velocity(motor, &slid, frame + own, Vector::ZERO, carried, constraint);
    velocity.frame = carried;
    // If nothing was clipped, the own velocity is not rounded by adding and subtracting the
    // frame's.
    velocity.own = if clipped == frame + own { own + (frame - carried) } else { clipped - carried };
    if steered.travel.dot(tick.up) > 0.0
        && tick.locomotion == Locomotion::Walk
        && let Some(collider) = find_ceiling(motor, &slid)
    {
        velocity.own -= tick.up * velocity.own.dot(tick.up).max(0.0);
        events.send(Event::HitCeiling { collider });
    }
    jump.is_active &= velocity.own.dot(tick.up) > 0.0;

    let landing = find_landing(tick, motor, &slid, velocity.in_world());
    let may_slide =
        landing.is_none() && (steep_slope.is_some() || has_upward_contact(tick, motor, &slid));
    let slope = may_slide.then(|| net_contact(&mut motor.near, slid.position));
    *steep_slope = slope.flatten().map(|slope| slope.normal);
    Outcome::new(slid, NextMode::ground_or_air(landing))
}

fn steer(
    tick: &TickContext,
    velocity: &mut Velocity,
    jump: &mut JumpState,
    steep_slope: Option<Vector>,
    water_velocity: Vector,
) -> (Steered, SlideConstraint) {
    let &TickContext { config, ref intent, locomotion, gravity, up, dt } = tick;
    match locomotion {
        Locomotion::Walk => {
            let kept = jump.cut_on_release(intent.holds_jump, &config.jump);
            let own = velocity.own - up * (velocity.own.dot(up).max(0.0) * (1.0 - kept));
            let steered = steering::in_air(own, intent, steep_slope, gravity, up, config, dt);
            (steered, SlideConstraint::NoClimbing)
        }
        Locomotion::Fly => {
            (steering::flying(velocity.own, intent, up, config, dt), SlideConstraint::Free)
        }
        Locomotion::Swim => {
            velocity.change_frame(water_velocity);
            let steered = steering::swimming(velocity.own, intent, gravity, up, config, dt);
            (steered, SlideConstraint::Free)
        }
    }
}

/// Finds a roof that ends a jump. A roof that is steeper than walkable ground only turns the jump
/// aside, and a light body is knocked away.
fn find_ceiling(motor: &Motor, slid: &SlideResult) -> Option<ColliderHandle> {
    let roofs = motor.contacts.planes(slid).iter();
    roofs
        .filter(|contact| motor.near.capsule().is_walkable(-contact.normal()))
        .map(|contact| motor.near.collider(contact.collider))
        .find(|collider| !collider.kind.is_light())
        .map(|collider| collider.handle)
}
