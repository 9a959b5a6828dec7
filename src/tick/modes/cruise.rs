//! The move of a character that stands or walks on plain ground, with nothing else near. It needs
//! no motor.

use super::ground::stops_at_ledges;
use super::ground_steering::{locked, may_slip, steer_on_foot};
use crate::backend::PlainShape;
use crate::geometry::Bounds;
use crate::locomotion::steering::{Steered, tilt_onto_plane};
use crate::math::{Bound, Vec3A, Vector};
use crate::motor::{Capsule, LoneGround, MAX_STRIDE, Viewpoint, rest_on_lone_ground};
use crate::part::Part;
use crate::state::State;
use crate::tick::context::{Arrival, PlainGround, SupportMotion, TickContext};
use crate::tick::sleep::Cache;

/// A move that differs from the last by more than this fraction is probably steered into a wall, unless the
/// last tick made half of that change too. The search for other colliders would then be wasted.
const STEADY: f32 = 0.05;

/// The move that the character steers for in this tick.
struct Walk {
    /// The displacement along the ground.
    along: Vec3A,
    /// The level velocity at the end of it.
    velocity: Vec3A,
    is_knocked: bool,
}

/// Makes the move, and returns the box in the world that it searched and where it ends. If the move
/// needs the motor, this returns nothing and changes nothing. The last tick began at `last_velocity`.
#[inline(always)]
pub fn cruise(
    tick: &TickContext,
    PlainGround { motion, shape, is_idle }: PlainGround,
    state: &mut State,
    last_velocity: Vec3A,
    cache: &mut Cache,
) -> Option<(Bounds, Arrival)> {
    let (normal, carry) = (state.mode.ground()?.normal, motion.carry);
    is_uneventful(tick, motion, shape, normal).then_some(())?;
    let capsule = tick.tuning.capsule_in(&state.posture);
    let walk = if is_idle {
        None
    } else {
        Some(steer(tick, &capsule, state, motion, [normal, last_velocity])?)
    };
    let along = walk.as_ref().map_or(Vec3A::ZERO, |walk| walk.along);

    let viewpoint = &mut Viewpoint::new(tick.query, capsule, state.posture.base);
    let mut on_body = None;
    if let (Some(body), Some(attachment)) = (&motion.body, &state.mode.ground()?.attachment) {
        on_body = Some((&body.end, body.anchor_after(attachment, carry, along)));
    }
    let ground = LoneGround { collider: motion.collider, shape, on_body, normal };
    let (rest, searched) =
        rest_on_lone_ground(viewpoint, || cache.meshes(), &ground, [carry, along])?;

    state.jump.advance(false, &tick.config.jump, tick.dt);
    state.velocity.is_knocked = false;
    if let Some(Walk { velocity, is_knocked, .. }) = walk {
        state.velocity.own = tilt_onto_plane(velocity, rest.normal, tick.up);
        state.velocity.is_knocked = is_knocked;
    }
    let (mut moved, mut part) = (along, None);
    if let PlainShape::Mesh(_) = shape {
        moved += rest.position - (carry + along);
        state.step_offset.absorb_step(&capsule, moved, [normal, rest.normal]);
        part = Some(Part::Triangle(rest.triangle));
    }
    Some((searched, Arrival { rest, moved, part }))
}

/// Says whether ground of this `shape` and `normal` asks for nothing but steering. A hull or a polygon may have
/// ledges between its faces, and a mesh has walls of its own as well.
#[inline(always)]
fn is_uneventful(
    tick: &TickContext,
    motion: &SupportMotion,
    shape: PlainShape,
    normal: Vec3A,
) -> bool {
    let suits_shape = match shape {
        PlainShape::Box(_) | PlainShape::BareFloor => true,
        PlainShape::Hull(_) | PlainShape::Polygon(_) => !stops_at_ledges(tick),
        PlainShape::Mesh(_) => {
            let starts_at_carry = motion.ridden().is_none_or(|ridden| ridden.start == motion.carry);
            starts_at_carry && !tick.config.movement.flat_foot && !stops_at_ledges(tick)
        }
    };
    suits_shape
        && motion.surface.one_way.is_none()
        && motion.surface.velocity == Vector::ZERO
        && motion.ridden().is_none_or(|ridden| !ridden.teleported)
        && !may_slip(tick, normal, motion)
}

/// Steers over ground with this `normal`. It fails if the move needs several strides, or is not steady.
#[inline(always)]
fn steer(
    tick: &TickContext,
    capsule: &Capsule,
    state: &State,
    motion: &SupportMotion,
    [normal, last_velocity]: [Vec3A; 2],
) -> Option<Walk> {
    let (&TickContext { config, up, dt, .. }, mut after) = (tick, state.velocity);
    let steered = steer_on_foot(&tick.intent, config, up, &motion.grip, &mut after, dt);
    let Steered { velocity, travel } = locked(capsule, steered);
    let (along, squared) = (tilt_onto_plane(travel, normal, up), travel.length_squared());
    let (change, gained) =
        (along - state.velocity.own * dt, (state.velocity.own - last_velocity) * dt);
    let is_steady =
        change.length_squared() <= (STEADY * STEADY * squared).at_least(2.0 * change.dot(gained));
    let is_short = squared <= (MAX_STRIDE * capsule.padded_girth()).powi(2);
    (is_steady && is_short).then_some(Walk { along, velocity, is_knocked: after.is_knocked })
}
