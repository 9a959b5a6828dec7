//! Every public call that changes a controller, each chosen by a seed.

use anyhow::Result;
use fastrand::Rng;
use sealegs::net::BodyIds;
use sealegs::rapier3d::prelude::*;
use sealegs::*;

use super::room::{HALF_SIZE, MOVERS, OTHERS, Room};
use crate::cast::random_config;
use crate::own_moves::{opt_in, random_move, random_vector};

/// Sets the stick, the buttons and the camera.
pub fn steer(hero: &mut CharacterController, rng: &mut Rng) {
    let stick = random_vector(rng, 1.0);
    let input = MovementInput::default().with_joystick(stick.x, stick.z).with_run(rng.bool());
    let [jump, crouch, grab] = [3, 6, 3].map(|odds| rng.u8(..odds) == 0);
    hero.set_movement(input.with_jump(jump).with_crouch(crouch).with_grab(grab));
    hero.set_forward_direction(random_vector(rng, 1.0));
}

/// Names a mode of the game's own. If the character `is_misled`, it is also told either step order.
pub fn label(hero: &mut CharacterController, is_misled: bool, rng: &mut Rng) {
    hero.set_custom_mode(rng.u32(..));
    if is_misled {
        hero.set_step_order([StepOrder::BeforeWorld, StepOrder::AfterWorld][rng.usize(..2)]);
    }
}

/// Makes one of the calls that need no world, which a replay can repeat. The room is at `origin`.
pub fn own_move(
    hero: &mut CharacterController,
    ids: &BodyIds,
    origin: Vector,
    rng: &mut Rng,
) -> Result<(), Error> {
    let body = ids.body(rng.u64(..MOVERS + OTHERS));
    match rng.u8(..20) {
        0 => {
            let mut config = random_config(rng);
            opt_in(&mut config, rng);
            hero.set_config(config)?;
        }
        1 => hero.refresh_mass_ratio_fall_off_curve(CurveData::constant(rng.f32()))?,
        2 => {
            use Locomotion::*;
            hero.set_locomotion([Walk, Walk, Walk, Walk, Manual, Swim, Fly][rng.usize(..7)]);
        }
        3 => hero.set_gravity(random_vector(rng, 12.0))?,
        4 | 5 => hero.use_world_gravity(),
        6 => hero.set_water_velocity(random_vector(rng, 2.0))?,
        7 => hero.set_water_level(rng.bool().then(|| origin.y - 4.0 * rng.f32()))?,
        8 => hero.teleport(origin + random_vector(rng, 1.0) * (HALF_SIZE - 1.0))?,
        9 => hero.set_facing(Vector::X + random_vector(rng, 0.9)).unwrap_or(()),
        10 => hero.set_velocity(random_vector(rng, 20.0))?,
        11 => hero.apply_impulse(random_vector(rng, 700.0))?,
        // A ninth move is refused.
        12 => _ = hero.add_move(random_move(hero.position(), rng)),
        13 => _ = hero.moves().next().map(|(id, _)| hero.cancel_move(id)),
        14 => hero.set_external_acceleration(random_vector(rng, 15.0) * f32::from(rng.bool()))?,
        15 => hero.set_reference_body(body.filter(|_| rng.bool())),
        16 => {
            let seat =
                Pose::new(Vector::Y * 0.6 + random_vector(rng, 0.15), random_vector(rng, 1.0));
            body.map_or(Ok(()), |body| hero.mount(body, seat))?;
        }
        _ => hero.dismount(),
    }
    Ok(())
}

/// Makes a call of any kind.
pub fn any(room: &mut Room, rng: &mut Rng) -> Result<()> {
    let Room { hero, world, .. } = room;
    match rng.u8(..24) {
        0 => _ = hero.attach_body(world),
        1 => hero.detach_body(world),
        2 => _ = hero.translate(world, random_vector(rng, 6.0))?,
        3 => {
            let (all, ignored) = (Filter::default(), room.ids.body(rng.u64(..9)));
            hero.set_filter(ignored.map_or(all, |body| all.with_ignored_body(body)));
        }
        4 => hero.apply_sync_state(&hero.sync_state())?,
        5 => {
            let input = MovementInput::default().with_velocity(random_vector(rng, 9.0));
            hero.set_movement(input);
        }
        _ => own_move(hero, &room.ids, room.origin, rng)?,
    }
    Ok(())
}

/// Makes a call with a value that is out of range, and says whether it is refused.
pub fn is_refused(Room { hero, world, ids, .. }: &mut Room, rng: &mut Rng) -> bool {
    let bad = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY][rng.usize(..3)];
    let mut vector = random_vector(rng, 5.0);
    vector[rng.usize(..3)] = bad;
    let outcome = match rng.u8(..15) {
        0 => hero.set_config(random_config(rng).with_step_height(bad)),
        1 => hero.refresh_mass_ratio_fall_off_curve(CurveData::constant(bad)),
        2 => hero.set_gravity(vector),
        3 => hero.set_water_velocity(vector),
        4 => hero.set_water_level(Some(bad)),
        5 => hero.teleport(vector),
        6 => hero.shift_origin(vector),
        7 => hero.set_facing(vector),
        8 => hero.set_velocity(vector),
        9 => hero.apply_impulse(vector),
        10 => hero.add_move(LayeredMove::replace(vector, 1.0)).map(drop),
        11 => hero.set_external_acceleration(vector),
        12 => hero.mount(ids.body(0).unwrap_or_default(), Pose::from_translation(vector)),
        13 => hero.translate(world, vector).map(drop),
        14 if bad.is_nan() => hero.add_move(LayeredMove::to(vector, 1.0)).map(drop),
        _ => hero.step(world, bad),
    };
    outcome.is_err()
}
