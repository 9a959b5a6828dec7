//! Perching, other bodies, game feel, gravity, and other ways to move.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use sealegs::perch::{Flight, PerchProfile, Percher, Phase};
use sealegs::rapier3d::prelude::*;
use sealegs::{Animation, Event, Locomotion};

use crate::run::{DT, Run};
use testbed::course::TUNNEL_HEIGHT;

pub fn perch(run: &mut Run) -> Result<()> {
    let mut spot = run.course.perches.pop().context("the station has no perch")?;
    let (mut bird, ship) = (Percher::new(PerchProfile::default())?, run.body()?);
    spot.sample(&run.course.world, DT)?;
    bird.request_slot(&mut spot, 2, Flight::new([-7.0, 6.0, 0.0]).with_velocity([3.0, 3.0, 0.0]))?;
    let (mut arrival_speed, mut drift) = (f32::NAN, 0.0_f32);
    while run.course.time < 6.0 {
        let slot = |run: &Run| run.pose_of(ship) * Vector::new(1.3, 3.15, 0.0);
        let (was, slot_was) = (bird.phase(), slot(run));
        run.tick()?;
        spot.sample(&run.course.world, DT)?;
        bird.step(&mut spot, DT)?;
        let flight = bird.flight();
        run.flight.push(flight.position);
        if bird.phase() != Phase::Approach {
            drift = drift.max(flight.position.distance(slot(run)));
            if was == Phase::Approach {
                arrival_speed = flight.velocity.distance((slot(run) - slot_was) / DT);
            }
        }
    }
    run.expect("speed at touchdown", arrival_speed, 0.0, 0.05, "m/s");
    run.expect("drift once perched", 1e3 * drift, 0.0, 0.1, "mm");
    Ok(())
}

pub fn crates(run: &mut Run) -> Result<()> {
    let light = run.body()?;
    run.walk(Vector::X);
    run.wait(2.0 + 6.0 / run.config().max_walk_vel)?;
    run.expect("20 kg crate pushed to", run.pose_of(light).translation.x, 1.5, 0.02, "m");
    let heavy =
        run.course.world.bodies.iter().map(|(_, body)| body.translation().x).fold(0.0, f32::max);
    run.expect("5 t crate moved", 1e3 * (heavy - 3.0), 0.0, 5.0, "mm");
    Ok(())
}

pub fn tunnel(run: &mut Run) -> Result<()> {
    run.walk(Vector::X);
    run.press(|input| input.with_crouch(true));
    run.until(|now| now.position.x > 0.0)?;
    run.press(|input| input.with_crouch(false));
    let stood = run.until(|now| !now.is_crouching)?;
    // The head's sphere clears the roof's edge, unless the whole capsule fits under it.
    let (radius, head) = (run.config().capsule_radius, stood.position.y + stood.half_height);
    let clear = (radius.powi(2) - (TUNNEL_HEIGHT - head).max(0.0).powi(2)).sqrt();
    let wanted = if head + radius > TUNNEL_HEIGHT { clear } else { -1.5 };
    run.expect("stood up past the roof by", stood.position.x - 1.5, wanted, 0.08, "m");
    run.wait(0.5)?;
    run.expect_grounded();
    Ok(())
}

pub fn jumps(run: &mut Run) -> Result<()> {
    run.tune(|config| (config.jump.air_jumps, config.jump.coyote_time) = (1, 0.15))?;
    run.walk(Vector::X);
    run.press(|input| input.with_velocity([4.5, 0.0, 0.0]));
    run.until(|now| !now.is_on_ground)?;
    run.wait(0.1)?;
    run.jump();
    run.until(|now| now.animation() == Animation::Fall)?;
    run.wait(0.15)?;
    run.jump();
    run.until(|now| now.is_on_ground || now.position.x > 5.0)?;
    run.press(|input| input.with_velocity(Vector::ZERO));
    let end = run.until(|now| now.animation() == Animation::Land)?;
    run.expect(
        "a late jump and an air jump",
        run.count(|event| *event == Event::Jumped),
        2.0,
        0.0,
        "",
    );
    run.expect("landed at a height of", end.foot_position.y, 2.0, 0.001, "m");
    Ok(())
}

pub fn planet(run: &mut Run) -> Result<()> {
    let center = Vector::Y * 7.0;
    run.walk(Vector::X);
    let lap = TAU * (3.5 + run.reach()) / run.config().max_walk_vel;
    let error =
        run.most(0.93 * lap, |run| (run.now().foot_position.distance(center) - 3.5).abs())?;
    run.expect("height's error round it", 1e3 * error, 0.0, 1.0, "mm");
    run.expect_grounded();
    Ok(())
}

pub fn pool(run: &mut Run) -> Result<()> {
    run.tune(|config| config.flight.buoyancy = 1.0)?;
    run.walk(Vector::X);
    run.until(|now| now.locomotion == Locomotion::Swim)?;
    let (end, speed) = (run.wait(2.0)?, run.config().flight.swim_speed);
    run.expect("swimming speed", end.linear_velocity.length(), speed, 0.02 * speed, "m/s");
    Ok(())
}

pub fn flight(run: &mut Run) -> Result<()> {
    run.character.set_locomotion(Locomotion::Fly);
    run.press(|input| input.with_velocity([4.0, 1.5, 0.0]));
    let blocked = run.wait(2.0)?;
    run.expect("held off the wall by", -0.3 - blocked.position.x, run.reach(), 0.001, "m");
    run.until(|now| now.position.x > 1.5)?;
    run.press(|input| input.with_velocity([2.0, -3.0, 0.0]));
    let end = run.until(|now| now.is_on_ground)?;
    run.expect("landed at a height of", end.foot_position.y, 0.0, 0.001, "m");
    Ok(())
}
