//! Platforms that push, pass and hold.

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{Event, Mode};

use super::GRAVITY;
use crate::run::{DT, Run};
use testbed::course::WALL_HEIGHT;

pub fn pusher(run: &mut Run) -> Result<()> {
    let (wall, radius) = (run.body()?, run.config().capsule_radius);
    let overlap = run.most(2.5, |run| radius - run.on(wall).x)?;
    run.expect("deepest overlap", 1e3 * overlap.max(0.0), 0.0, 1.0, "mm");
    run.expect_grounded();
    Ok(())
}

pub fn crusher(run: &mut Run) -> Result<()> {
    let end = run.until(|now| now.is_crushed)?;
    let height = 2.0 * (end.half_height + run.config().capsule_radius);
    // The slab comes down at 1 m/s, and the crush must be seen in the first tick with no room.
    run.expect(
        "room when crushed",
        run.pose_of(run.body()?).translation.y,
        height - 0.5 * DT,
        0.51 * DT,
        "m",
    );
    run.expect(
        "crush events",
        run.count(|event| matches!(event, Event::Crushed { .. })),
        1.0,
        0.0,
        "",
    );
    Ok(())
}

pub fn one_way(run: &mut Run) -> Result<()> {
    for _ in 0..3 {
        run.jump();
        run.until(|now| now.is_on_ground)?;
    }
    run.expect("height after three jumps", run.now().foot_position.y, 2.4, 0.001, "m");
    run.walk(Vector::X);
    run.wait(1.0 / run.config().max_walk_vel)?;
    run.walk(Vector::ZERO);
    run.wait(0.3)?;
    run.press(|input| input.with_drop_through(true));
    let end = run.wait(1.0)?;
    run.expect("after one drop", end.foot_position.y, 1.6, 0.001, "m");
    Ok(())
}

pub fn walls(run: &mut Run) -> Result<()> {
    run.tune(|config| (config.wall.slide, config.wall.jump) = (true, true))?;
    run.press(|input| input.with_run(true));
    let (apex, mut presses) = (run.config().jump_vel.powi(2) / (2.0 * GRAVITY), 0.0);
    for side in [-1.0, 1.0, -1.0, 1.0] {
        if run.now().position.y + apex > WALL_HEIGHT {
            break;
        }
        presses += 1.0;
        run.walk(Vector::X * side);
        run.jump();
        run.until(|now| now.mode != Mode::Air)?;
    }
    let (end, limit) = (run.wait(0.5)?, run.config().wall.slide_speed);
    run.expect("jumps, wall to wall", run.count(|event| *event == Event::Jumped), presses, 0.0, "");
    run.expect("slide speed", -end.vertical_speed, limit.min(0.5 * GRAVITY), 0.05, "m/s");
    Ok(())
}

pub fn ledge(run: &mut Run) -> Result<()> {
    // A higher jump would land on top, and never hang.
    let fastest = (2.0 * GRAVITY * 2.0).sqrt();
    run.tune(|config| {
        (config.climb.ledges, config.jump_vel) = (true, config.jump_vel.min(fastest))
    })?;
    run.walk(Vector::X);
    run.wait(2.0)?;
    run.press(|input| input.with_grab(true));
    run.jump();
    run.until(|now| now.mode == Mode::LedgeHang)?;
    run.expect_no_drift(2.0)?;
    run.jump();
    let end = run.until(|now| now.is_on_ground)?;
    run.expect("height after climbing up", end.foot_position.y, 2.6, 0.001, "m");
    Ok(())
}

pub fn ladder(run: &mut Run) -> Result<()> {
    run.tune(|config| config.climb.ladders = true)?;
    run.walk(Vector::X);
    run.press(|input| input.with_grab(true));
    run.until(|now| now.foot_position.y > 2.0)?;
    run.walk(Vector::ZERO);
    run.expect_no_drift(2.0)?;
    run.walk(Vector::X);
    let end = run.until(|now| now.is_on_ground)?;
    run.expect("height at the top", end.foot_position.y, 4.0, 0.001, "m");
    Ok(())
}

pub fn growing_deck(run: &mut Run) -> Result<()> {
    let scale = |run: &Run| 1.5 - 0.5 * run.course.time.cos();
    let place = run.now().position.x / scale(run);
    let error = run.most(3.1, |run| (run.now().position.x - place * scale(run)).abs())?;
    run.expect("drift as the deck doubles", 1e3 * error, 0.0, 1.0, "mm");
    Ok(())
}

pub fn conveyor(run: &mut Run) -> Result<()> {
    let (from, to) = (run.wait(0.2)?, run.wait(2.0)?);
    run.expect("speed up a 30° belt", to.position.distance(from.position) / 2.0, 2.0, 0.02, "m/s");
    run.expect_grounded();
    Ok(())
}

pub fn teleporter(run: &mut Run) -> Result<()> {
    let fastest = run.most(3.5, |run| run.now().linear_velocity.x.abs())?;
    run.expect(
        "teleport events",
        run.count(|event| matches!(event, Event::PlatformTeleported { .. })),
        1.0,
        0.0,
        "",
    );
    run.expect("top speed, the deck's own", fastest, 1.0, 0.01, "m/s");
    Ok(())
}

pub fn launcher(run: &mut Run) -> Result<()> {
    let highest = run.most(1.6, |run| run.now().foot_position.y)?;
    run.expect("thrown by 6 m/s, v² / 2g", highest - 2.25, 36.0 / (2.0 * GRAVITY), 0.02, "m");
    Ok(())
}

pub fn side_on(run: &mut Run) -> Result<()> {
    run.is_seen_from_above = true;
    run.tune(|config| config.movement.locked_axis = Some(Vector::Z))?;
    run.walk(Vector::new(1.0, 0.0, 0.4));
    let stray = run.most(6.0, |run| run.now().position.z.abs())?;
    run.expect("stray from the plane", 1e3 * stray, 0.0, 0.1, "mm");
    Ok(())
}

pub fn pixels(run: &mut Run) -> Result<()> {
    let deck = run.body()?;
    let start = run.on(deck).round();
    let jitter = run.most(20.6, |run| run.on(deck).round().distance(start))?;
    run.expect("jitter at 16 px to the metre", jitter, 0.0, 0.0, "px");
    Ok(())
}
