//! Standing across the seam between a dynamic body and other ground.
//!
//! Whichever side is loaded sinks, and the other one then holds the capsule. So the two share the
//! load, and the character keeps its old support for as long as that is still underfoot.

use crate::backend::mass_ratio;
use crate::motor::{NearbyCollider, Surroundings, Underfoot, find_underfoot};
use crate::state::{MovementMode, State};
use crate::tick::context::{NextMode, Outcome, TickContext};

/// How far below the foot a surface still counts as underfoot, in capsule radii. With less, two rafts
/// that bob would take the character from each other. With more, the next deck would carry it late.
const SEAM_DROP: f32 = 0.2;

/// The two surfaces that a character stands on.
pub struct Seam {
    /// How far the capsule is above its support.
    pub support_drop: f32,
    pub other: Underfoot,
}

/// Finds the seam that the move has ended on, if there is one, and leaves the support of the
/// `outcome` on the side that the character came from.
#[inline]
pub fn find_seam(
    tick: &TickContext,
    near: &mut Surroundings,
    state: &State,
    outcome: &mut Outcome,
) -> Option<Seam> {
    (state.ground_load.is_some() || near.has_loose_bodies()).then_some(())?;
    find_among_loose_bodies(tick, near, state, outcome)
}

#[inline(never)]
fn find_among_loose_bodies(
    tick: &TickContext,
    near: &mut Surroundings,
    state: &State,
    outcome: &mut Outcome,
) -> Option<Seam> {
    let NextMode::New(MovementMode::Ground(ground)) = &mut outcome.next else { return None };
    let (world, body, position) =
        (*near.query().world, near.collider(ground.collider).body, ground.position);
    // Debris that takes no load is no side of a seam.
    let bears = |body| {
        world.dynamic_body(body).is_none_or(|(body, _)| {
            tick.tuning.fall_off.evaluate(mass_ratio(&world, body, tick.config.mass, tick.up)) > 0.0
        })
    };
    let is_other_side = |other: &NearbyCollider| {
        other.body != body && world.dynamic_body(body).or(world.dynamic_body(other.body)).is_some()
    };
    let max_drop = SEAM_DROP * near.capsule().girth;
    let other = find_underfoot(near, position, max_drop, is_other_side)?;
    let other_body = near.collider(other.contact.collider).body;
    (bears(body) && bears(other_body)).then_some(())?;

    let is_old_support = state.mode.ground().is_some_and(|old| old.body == other_body);
    let found = find_underfoot(near, position, max_drop, |found| found.body == body);
    // A thin plank that lies on the old support takes over once the character is over its face.
    match found.filter(|found| {
        is_old_support && (found.is_on_edge || other.is_on_edge || other.drop < near.capsule().slop)
    }) {
        Some(found) => {
            *ground = other.contact;
            Some(Seam { support_drop: other.drop, other: found })
        }
        None => Some(Seam { support_drop: 0.0, other }),
    }
}
