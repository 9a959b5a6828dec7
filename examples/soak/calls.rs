//! The public calls that a game makes between two ticks, in random order.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Snapshot, SurfaceMap, WithSurfaces};

use crate::arena::Arena;
use crate::cast::random_config;
use crate::own_moves::random_vector;
use testbed::judge::Judge;

/// The longest nudge, cast, probe or teleport along each axis, in metres.
const REACH: f32 = 4.0;

/// Makes a few calls of any kind, and returns what the judge has against the first that it faults.
pub fn make_several(
    character: &mut CharacterController,
    arena: &Arena,
    judge: &mut Judge,
    origin: Vector,
    rng: &mut Rng,
) -> Result<Option<String>> {
    for _ in 0..rng.u8(1..6) {
        let now = character.snapshot();
        match rng.u8(..10) {
            0 | 1 => {
                let mut config = random_config(rng);
                config.movement = character.config().movement.clone();
                config.crouch = character.config().crouch.clone();
                judge.radius = f64::from(config.capsule_radius);
                character.set_config(config)?;
                judge.may_lack_room = true;
            }
            2 => character.apply_sync_state(&character.sync_state())?,
            3 => character.apply_impulse(random_vector(rng, 500.0))?,
            4 => character.set_facing(Vector::X + random_vector(rng, 0.9))?,
            5 => {
                let place = now.position + random_vector(rng, REACH);
                if Arena::holds(place - origin) && character.can_fit(&arena.world, place) {
                    character.teleport(place)?;
                }
            }
            _ => {
                if let Some(fault) = make_query(character, arena, judge, rng)? {
                    return Ok(Some(fault));
                }
            }
        }
    }
    Ok(None)
}

/// Makes a nudge, a cast, a probe or a shift, and returns what the judge has against its result.
pub fn make_query(
    character: &mut CharacterController,
    arena: &Arena,
    judge: &mut Judge,
    rng: &mut Rng,
) -> Result<Option<String>> {
    let no_rules = SurfaceMap::new();
    let world = WithSurfaces::new(&arena.world, arena.surfaces.as_ref().unwrap_or(&no_rules));
    let (now, translation) = (character.snapshot(), random_vector(rng, REACH));
    let moved_to = |position: Vector| {
        let mut moved: Snapshot = now;
        moved.position = position;
        moved
    };
    let (name, from, to) = match rng.u8(..4) {
        0 => {
            // A longer nudge over the ground can go round a corner, which the judge takes for a
            // wall.
            let longest = if now.is_on_ground { character.config().capsule_radius } else { REACH };
            character.translate(&world, translation.clamp_length_max(longest))?;
            ("nudge", now, character.snapshot())
        }
        1 => {
            let hit = character.cast(&world, now.position, translation)?;
            ("cast", now, moved_to(hit.map_or(now.position + translation, |hit| hit.position)))
        }
        // A walk is not straight, so only its end is judged. A probe is made upright.
        2 if now.up_axis == Vector::Y && character.gravity().is_none() => {
            let end = moved_to(character.probe_move(&world, now.position, translation)?.position);
            ("probe", end, end)
        }
        // The judge's copy of the level cannot be moved, so the origin is shifted back at once.
        _ => {
            [translation, -translation]
                .into_iter()
                .try_for_each(|by| character.shift_origin(by))?;
            ("shift", now, character.snapshot())
        }
    };
    Ok(judge.check_call(&arena.world, &from, &to).err().map(|fault| format!("a {name} {fault}")))
}
