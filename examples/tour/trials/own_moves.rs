//! A game's own moves: a dash, a seat, and a jump in a ship's frame.

use anyhow::{Context, Result};
use sealegs::rapier3d::prelude::*;

use crate::run::{DT, Run};
use testbed::course::{self, DASH_SPEED, DASH_TIME};

pub fn dash(run: &mut Run) -> Result<()> {
    let start = run.now().position.x;
    // The stick is held against the dash, and must take nothing from it.
    run.walk(Vector::NEG_X);
    run.character.add_move(course::dash(Vector::X))?;
    let (end, length) = (run.wait(DASH_TIME)?, DASH_SPEED * DASH_TIME);
    run.expect("dashed against the stick", end.position.x - start, length, 0.01 * length, "m");
    run.walk(Vector::ZERO);
    let end = run.wait(0.5)?;
    run.expect("height across the gap", end.foot_position.y, 1.0, 0.001, "m");
    Ok(())
}

pub fn helm(run: &mut Run) -> Result<()> {
    run.course.take_seat(&mut run.character)?;
    let (ship, seat) = run.character.seat().context("the helm is out of reach")?;
    let place = |run: &Run| run.pose_of(ship) * seat.translation;
    let error = run.most(6.0, |run| run.now().position.distance(place(run)))?;
    run.expect("error in the seat's place", 1e3 * error, 0.0, 0.1, "mm");
    let before = place(run);
    run.tick()?;
    run.character.dismount();
    let seat_velocity = (place(run) - before) / DT;
    let miss = run.now().linear_velocity.distance(seat_velocity) / seat_velocity.length();
    run.expect("error in v + ω × r on leaving", 100.0 * miss, 0.0, 1.0, "%");
    run.until(|now| now.is_on_ground).map(drop)
}

pub fn thrusting_ship(run: &mut Run) -> Result<()> {
    let ship = run.body()?;
    run.wait(0.2)?;
    let start = run.on(ship);
    run.jump();
    run.until(|now| !now.is_on_ground)?;
    run.until(|now| now.is_on_ground)?;
    run.expect("landed from the take-off by", 1e3 * run.on(ship).distance(start), 0.0, 10.0, "mm");
    Ok(())
}
