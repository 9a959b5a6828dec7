//! Characters among characters.

use std::iter::once;

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, MovementInput};

use crate::run::Run;

pub fn characters(run: &mut Run) -> Result<()> {
    let place = run.now().position.with_x(1.0);
    let body = run.add_character(place)?;
    run.walk(Vector::X);
    let end = run.wait(1.0 + 4.0 / run.config().max_walk_vel)?;
    let (distance, moved) = (1.0 - end.position.x, run.pose_of(body).translation.distance(place));
    let touching = run.reach() + run.config().capsule_radius;
    run.expect("stopped at a distance of", distance, touching, 0.002, "m");
    run.expect("the idle one moved", 1e3 * moved, 0.0, 1.0, "mm");
    Ok(())
}

/// Twelve characters walk straight at one door, and each then goes to a place of its own.
pub fn doorway(run: &mut Run) -> Result<()> {
    let start = run.now().position;
    let place = |index: usize| Vector::new((index / 4) as f32, 0.0, -1.25 * (index % 4) as f32);
    for index in 1..12 {
        run.add_character(start + 1.1 * place(index))?;
    }
    let (mut overlap, time) = (0.0_f32, 10.0 + 50.0 / run.config().max_walk_vel);
    while run.course.time < time {
        for (index, character) in once(&mut run.character).chain(&mut run.others).enumerate() {
            head_through_door(character, start.with_x(3.0) + place(index));
        }
        run.tick()?;
        let centers = centers(run);
        for (index, center) in centers.iter().enumerate() {
            let depth = |other| 2.0 * run.config().capsule_radius - center.distance(other);
            overlap = centers[..index].iter().copied().map(depth).fold(overlap, f32::max);
        }
    }
    let left_behind = centers(run).iter().filter(|center| center.x < 0.5).count();
    run.expect("of 12, not through the 1 m door", left_behind as f32, 0.0, 0.0, "");
    run.expect("deepest overlap", 1e3 * overlap, 0.0, 1.0, "mm");
    run.is_seen_from_above = true;
    Ok(())
}

fn centers(run: &Run) -> Vec<Vector> {
    once(&run.character).chain(&run.others).map(|one| one.snapshot().position).collect()
}

/// Steers for the door at the origin and then for `goal`, with no thought for the others.
fn head_through_door(character: &mut CharacterController, goal: Vector) {
    let position = character.snapshot().position;
    let target = if position.x < 0.3 { Vector::X * 0.5 } else { goal };
    let way = (target - position).with_y(0.0);
    character.set_forward_direction(way);
    character.set_movement(MovementInput::default().with_forward(way.length() > 0.1));
}
