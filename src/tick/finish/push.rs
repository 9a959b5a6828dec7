//! Working out the impulses that the character asks to give to the dynamic bodies that it touches.

use super::seam::Seam;
use crate::backend::StepOrder;
use crate::math::{Bound, Vec2, Vec3A, planar_direction, reject, transform};
use crate::motor::{ContactPlane, Motor, Surroundings};
use crate::reaction::{ContactImpulse, Push, Requests};
use crate::state::{MovementMode, State};
use crate::tick::context::{Outcome, TickContext};

/// The fraction of an overlap that a body is asked to leave in each tick. More would make it
/// bounce.
const DEPENETRATION_RATE: f32 = 0.2;
/// The fastest that a body is moved out of an overlap, in capsule radii a second. Without a cap, a
/// body that spawns inside the character would be flung away.
const MAX_DEPENETRATION_SPEED: f32 = 3.0;
/// A face that is within this many radii of the capsule's side is pressed there too.
const FLUSH: f32 = 0.03;

/// Requests an impulse for each dynamic body that the capsule touches, apart from those that bear it.
#[inline]
pub fn push_bodies(
    tick: &TickContext,
    motor: &Motor,
    state: &State,
    outcome: &Outcome,
    seam: Option<&Seam>,
    requests: &mut Requests,
) {
    if !tick.config.push.enabled {
        return;
    }
    for contact in motor.contacts.planes(&outcome.slide) {
        if motor.near.collider(contact.collider).kind.is_loose_body()
            && let Some(impulse) = contact_impulse(tick, &motor.near, state, outcome, contact)
            && state.ground_load.is_none_or(|load| load.body != impulse.body)
            && seam.is_none_or(|seam| {
                motor.near.collider(seam.other.contact.collider).body != Some(impulse.body)
            })
        {
            requests.add_contact(impulse);
        }
    }
}

/// Describes what the character gives the loose body that it meets at `contact`.
fn contact_impulse(
    tick: &TickContext,
    near: &Surroundings,
    state: &State,
    outcome: &Outcome,
    contact: &ContactPlane,
) -> Option<ContactImpulse> {
    let (config, nearby, normal) = (tick.config, near.collider(contact.collider), contact.normal());
    let compliance = match state.mode {
        _ if outcome.slide.is_squeezed => 0.0,
        MovementMode::Air => 1.0,
        MovementMode::Ground(_) => reject(normal, tick.up).length_squared(),
        MovementMode::Holding(..) | MovementMode::Mounted => 0.0,
    };
    let (velocity, wish) = (&state.velocity, tick.intent.planar);
    let wish = tick.overlay.map_or(wish, |overlay| overlay.velocity_with(wish));
    let push = planar_direction(-normal, tick.up)
        .filter(|&direction| !contact.is_walkable && wish.dot(direction) > 0.0)
        .map(|direction| Push {
            direction,
            speed: (velocity.frame + wish).dot(direction),
            max_impulse: config.push.max_force * time_in_contact(near, contact, wish, tick.dt),
        });
    let misplacement = misplacement(near, contact, outcome);
    let overlap = -contact.clearance(outcome.position()) + misplacement.dot(normal).at_most(0.0)
        - near.capsule().slop;
    let restitution = near.query().world.collider(nearby.handle)?.restitution();
    Some(ContactImpulse {
        body: nearby.body?,
        local_point: near
            .in_body_frame(contact.collider, center_of_pressure(near, contact, outcome)),
        normal,
        velocity: velocity.in_world() - normal * velocity.relative().dot(normal).at_most(0.0),
        mass: config.mass,
        compliance,
        restitution: if restitution > 0.0 { restitution.at_most(1.0) } else { 0.0 },
        depenetration_speed: (DEPENETRATION_RATE * overlap / tick.dt)
            .clamp(0.0, MAX_DEPENETRATION_SPEED * config.capsule_radius),
        misplacement,
        push,
    })
}

/// Returns how much of a tick of `dt` was left when a walk at the velocity `wish` reached a body. A push for
/// the whole tick would let a hair's breadth decide whether the body sets off a tick sooner.
fn time_in_contact(near: &Surroundings, contact: &ContactPlane, wish: Vec3A, dt: f32) -> f32 {
    let (gap, path) = near.approach_of(contact);
    let (come, walked) = (path.dot(contact.normal()), -wish.dot(contact.normal()) * dt);
    // A body that comes to the character, such as a door that shakes on its stop, is met at once.
    let (gap, closed) =
        (gap - near.capsule().slop - come.at_least(0.0), walked + come.at_most(0.0));
    if gap > 0.0 { dt * (1.0 - gap / closed.at_least(gap)) } else { dt }
}

/// Returns the point at which a body is pushed. The capsule's side touches an upright face along a line,
/// whose nearest point goes from end to end at the least tilt. Pushing there would rock a barrel from tick
/// to tick, so the point of that line is taken that is most nearly level with the centre of mass.
fn center_of_pressure(near: &Surroundings, contact: &ContactPlane, outcome: &Outcome) -> Vec3A {
    let (nearby, capsule, world) =
        (near.collider(contact.collider), near.capsule(), near.query().world);
    let level = || {
        let (pose, point) = (nearby.motion.end, near.to_world(contact.point).as_vec3a());
        let center = transform(&pose, world.body(nearby.body?)?.local_center_of_mass());
        let height = (contact.point - outcome.position()).dot(capsule.up);
        // A box is a thin capsule among pieces that have been widened by the rest of it.
        let side = near.query().silhouette().filter(|it| it.overhead.is_none());
        let spread = side.map_or(Vec2::ZERO, |it| it.spread);
        let wanted = height + (center - point).dot(capsule.up);
        let wanted = wanted.at_least(-spread.y).at_most(capsule.core.length() + spread.y);
        let (rise, slack) = (capsule.up * (wanted - height), FLUSH * capsule.girth);
        (rise.dot(contact.normal()).abs() <= slack && !contact.is_walkable).then_some(())?;
        let pressed = rise - contact.normal() * spread.x;
        world.collider(nearby.handle)?.distance_within(Some(pose), point + pressed, slack)?;
        Some(contact.point + pressed)
    };
    level().unwrap_or(contact.point)
}

/// Returns the move along its own path that takes a body to where it touches the character, if it was
/// clear as the tick started. Before the world steps it has yet to arrive, and afterwards it has gone
/// too far.
fn misplacement(near: &Surroundings, contact: &ContactPlane, outcome: &Outcome) -> Vec3A {
    let ((gap, path), slop) = (near.approach_of(contact), near.capsule().slop);
    let needed = match near.query().order {
        StepOrder::BeforeWorld => gap,
        StepOrder::AfterWorld => contact.clearance(outcome.position()).at_most(0.0),
    };
    let covered = path.dot(contact.normal());
    let is_hit = gap > -slop && needed.abs().at_most(covered) > slop;
    if is_hit { path * (needed / covered).clamp(-1.0, 1.0) } else { Vec3A::ZERO }
}
