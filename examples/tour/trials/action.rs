//! The moves of an action game.

use std::f32::consts::TAU;

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{Event, Mode, Reason, Steering};

use super::GRAVITY;
use crate::run::{DT, Run};
use testbed::course::moves::{
    FINISHER_PLACE, FINISHER_TIME, GLIDE, GLIDING, ROLL, WALL_RUN_WEIGHT, WALL_RUNNING,
};
use testbed::course::{HOOK, SLIDE_ANGLE};

fn walk_with_grab(run: &mut Run) -> Result<()> {
    run.tune(|config| config.climb.mantle_height = 1.5)?;
    run.walk(Vector::X);
    run.press(|input| input.with_grab(true));
    Ok(())
}

fn times_in(run: &Run, mode: Mode) -> f32 {
    run.count(|event| matches!(event, Event::HoldChanged { to, .. } if *to == mode))
}

pub fn mantle(run: &mut Run) -> Result<()> {
    walk_with_grab(run)?;
    let foreseen = run.character.trajectory(&run.course.world, 8.0, 1)?[0].position;
    let end = run.wait(8.0)?;
    run.expect("height, under a crate of 2 m", end.foot_position.y, 1.2, 0.001, "m");
    run.expect(
        "error in the foreseen place",
        1e3 * foreseen.distance(end.position),
        0.0,
        50.0,
        "mm",
    );
    let blockers = run.character.blockers(&run.course.world)?;
    let is_explained = |reason| matches!(reason, Reason::Wall | Reason::TooHigh { .. });
    run.expect(
        "reasons given for the stop",
        blockers.iter().filter(|it| is_explained(it.reason)).count() as f32,
        1.0,
        0.0,
        "",
    );
    Ok(())
}

pub fn vault(run: &mut Run) -> Result<()> {
    walk_with_grab(run)?;
    run.until(|now| now.position.x > 3.0 && now.is_on_ground)?;
    run.expect("thin walls vaulted", times_in(run, Mode::Vault), 2.0, 0.0, "");
    Ok(())
}

pub fn finisher(run: &mut Run) -> Result<()> {
    let enemy = run.body()?;
    run.wait(0.5)?;
    run.course.make_move(&mut run.character)?;
    let miss = run.wait(FINISHER_TIME)?.foot_position.distance(run.pose_of(enemy) * FINISHER_PLACE);
    run.expect("missed a pacing enemy's side by", 1e3 * miss, 0.0, 5.0, "mm");
    run.is_seen_from_above = true;
    Ok(())
}

pub fn horse(run: &mut Run) -> Result<()> {
    let rate = run.config().max_walk_vel / 4.0;
    run.tune(|config| {
        (config.movement.steering, config.movement.turn_speed) = (Steering::Tank, rate)
    })?;
    run.character.set_facing(Vector::X)?;
    run.press(|input| input.with_forward(true).with_rightward(true));
    let start = run.wait(0.5)?.position;
    let width = run.most(TAU / rate, |run| run.now().position.distance(start))?;
    run.expect("radius of its circle", 0.5 * width, 4.0, 0.08, "m");
    run.is_seen_from_above = true;
    Ok(())
}

pub fn slide(run: &mut Run) -> Result<()> {
    run.tune(|config| config.crouch.slide_deceleration = 2.0)?;
    run.walk(Vector::X);
    run.press(|input| input.with_run(true));
    run.until(|now| now.position.x > -3.5)?;
    run.press(|input| input.with_crouch(true));
    let speeds = [run.wait(DT)?, run.wait(0.5)?].map(|now| now.relative_velocity.length());
    let pull = GRAVITY * SLIDE_ANGLE.to_radians().sin();
    run.expect(
        "gain from the slope",
        (speeds[1] - speeds[0]) / 0.5 + 2.0,
        pull,
        0.02 * pull,
        "m/s²",
    );
    run.until(|now| now.position.x > 6.0).map(drop)
}

pub fn wall_run(run: &mut Run) -> Result<()> {
    run.use_plain_gravity()?;
    // The far bank is placed for this run and this jump.
    run.tune(|config| (config.max_run_vel, config.jump_vel) = (5.0, 5.0))?;
    run.walk(Vector::new(1.0, 0.0, -0.2));
    run.press(|input| input.with_run(true));
    run.until(|now| now.position.x > -3.7)?;
    run.jump();
    let speeds = [run.until(|now| now.custom_mode == WALL_RUNNING)?, run.wait(0.5)?]
        .map(|now| now.vertical_speed);
    let weight = WALL_RUN_WEIGHT * GRAVITY;
    run.expect(
        "pull down along the wall",
        (speeds[0] - speeds[1]) / 0.5,
        weight,
        0.02 * weight,
        "m/s²",
    );
    let end = run.until(|now| now.is_on_ground)?;
    run.expect("height across a gap of 7 m", end.foot_position.y, 1.5, 0.001, "m");
    Ok(())
}

pub fn rope_swing(run: &mut Run) -> Result<()> {
    run.tune(|config| (config.falling_gravity_scale, config.air.drag) = (1.0, 0.0))?;
    run.character.teleport(run.now().position + Vector::X)?;
    run.course.make_move(&mut run.character)?;
    let start = run.now().position;
    let fastest = run.most(2.0, |run| run.now().linear_velocity.length())?;
    let expected = (2.0 * GRAVITY * (start.y - HOOK.y + start.distance(HOOK))).sqrt();
    run.expect("speed at the bottom", fastest, expected, 0.03 * expected, "m/s");
    Ok(())
}

pub fn roll(run: &mut Run) -> Result<()> {
    run.character.set_facing(Vector::X)?;
    run.course.make_move(&mut run.character)?;
    let (start, end) = (run.now().position.x, run.wait(1.0)?);
    run.expect("rolled under a low beam", end.position.x - start, ROLL[0], 0.01, "m");
    run.expect("crouched afterwards", f32::from(end.is_crouching), 0.0, 0.0, "");
    Ok(())
}

pub fn glider(run: &mut Run) -> Result<()> {
    run.use_plain_gravity()?;
    run.tune(|config| config.air.drag = 0.0)?;
    run.character.set_facing(Vector::X)?;
    run.jump();
    run.until(|now| now.custom_mode == GLIDING)?;
    let (now, ratio) = (run.wait(1.5)?, GLIDE[0] / GLIDE[1]);
    run.expect("glide ratio", now.move_speed / -now.vertical_speed, ratio, 0.02 * ratio, "");
    run.until(|now| now.is_on_ground || now.position.x > 7.0).map(drop)
}
