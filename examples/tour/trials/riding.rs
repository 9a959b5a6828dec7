//! Walking, riding and pushing back.

use anyhow::Result;
use sealegs::rapier3d::prelude::*;

use super::GRAVITY;
use crate::run::{DT, Run};
use testbed::course::RAFT_STIFFNESS;

pub fn stairs(run: &mut Run) -> Result<()> {
    run.walk(Vector::X);
    run.press(|input| input.with_run(true));
    let top = run.until(|now| now.position.x > 0.0)?;
    run.until(|now| now.position.x > 5.0)?;
    run.expect("height at the top", top.foot_position.y, 1.6, 0.001, "m");
    run.expect_grounded();
    Ok(())
}

pub fn ramp(run: &mut Run) -> Result<()> {
    run.walk(Vector::X);
    let (from, to) = (run.until(|now| now.position.x > -3.0)?, run.tick()?);
    let speed = run.config().max_walk_vel;
    run.expect(
        "speed along 30°",
        to.position.distance(from.position) / DT,
        speed,
        0.01 * speed,
        "m/s",
    );
    run.until(|now| now.position.x > 1.0)?;
    if run.config().slope_max_angle < 55_f32.to_radians() {
        let end = run.wait(2.0)?;
        run.expect("climbed up 55°", end.foot_position.y - 2.0, 0.0, 0.001, "m");
    }
    Ok(())
}

pub fn ride(run: &mut Run) -> Result<()> {
    run.expect_no_drift(20.6)?;
    run.expect_grounded();
    Ok(())
}

pub fn disc(run: &mut Run) -> Result<()> {
    run.is_seen_from_above = true;
    run.tune(|config| {
        (config.platform.turn_with_platform, config.movement.lock_facing) = (true, false)
    })?;
    let disc = run.body()?;
    let facing = |run: &Run| run.pose_of(disc).rotation.inverse() * run.now().rotation * Vector::Z;
    let start = facing(run);
    run.expect_no_drift(19.0)?;
    run.expect("facing's slip", 1e3 * facing(run).distance(start), 0.0, 1.0, "mrad");
    Ok(())
}

/// The mass that dynamic ground feels.
fn load(run: &Run) -> f32 {
    run.config().mass * run.now().counter_scale * f32::from(run.config().apply_counter_mass)
}

pub fn see_saw(run: &mut Run) -> Result<()> {
    const TILT: f32 = 0.15;
    let (arm, plank_inertia) = (1.5, 30.0 * 25.0 / 12.0);
    let torque = load(run) * GRAVITY * arm;
    let expected = (2.0 * TILT * (plank_inertia + load(run) * arm * arm) / torque).sqrt();
    let tipped = run.until(|now| now.slope_angle > TILT)?;
    if torque > 0.0 {
        run.expect("time to tip by 0.15 rad", run.course.time, expected, 0.2 * expected, "s");
    } else {
        run.expect("tilt with no load", tipped.slope_angle, 0.0, 0.001, "rad");
    }
    run.wait(2.0)?;
    run.expect_grounded();
    Ok(())
}

pub fn raft(run: &mut Run) -> Result<()> {
    let (end, sag) = (run.wait(6.0)?, load(run) * GRAVITY / RAFT_STIFFNESS);
    run.expect("sag, which is m g / k", -end.foot_position.y, sag, (0.05 * sag).max(0.001), "m");
    run.expect_grounded();
    Ok(())
}

/// The character stands idle off the top of a loose ball, which rolls away and lets it down.
pub fn ball(run: &mut Run) -> Result<()> {
    run.use_plain_gravity()?;
    let (ball, mass) = (run.body()?, run.config().mass);
    let energy = |run: &Run| {
        let now = run.now();
        let own = 0.5 * now.linear_velocity.length_squared() + GRAVITY * now.foot_position.y;
        mass * own + run.course.world.bodies[ball].kinetic_energy()
    };
    let start = energy(run);
    let most = run.most(3.0, energy)?;
    run.expect("energy gained", 100.0 * (most / start - 1.0).max(0.0), 0.0, 1.0, "%");
    Ok(())
}
