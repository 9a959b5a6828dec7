//! What is done and measured at each station of the two courses.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::Result;
use sealegs::dim2::{CharacterController, MovementInput, Snapshot};
use sealegs::rapier2d::prelude::Vector;
use testbed::exit::{RECORDED_SECONDS, leave_recording};
use testbed::plane::course::{SIDE_ON_STATIONS, TILE, TOP_DOWN_STATIONS, course};
use testbed::plane::scene::{Body, Stage};
use testbed::plane::soak::Episode;

use crate::Panel;

/// A box of 15 by 15 pixels at one station.
struct Visit {
    stage: Stage,
    character: CharacterController,
    trail: Vec<Snapshot>,
}

/// What is measured, its value, and the least and the greatest that pass.
type Measure = (&'static str, f32, [f32; 2]);

impl Visit {
    /// Holds `input` for so many seconds, and returns the greatest value that `figure` gives for a tick's
    /// move and the visit after it.
    fn worst(
        &mut self,
        input: MovementInput,
        seconds: f32,
        figure: impl Fn(Vector, &Self) -> f32,
    ) -> Result<f32> {
        self.character.set_movement(input);
        let mut worst = 0.0_f32;
        for _ in 0..(60.0 * seconds) as usize {
            let before = self.character.position();
            self.stage.tick(&mut self.character)?;
            self.trail.push(self.character.snapshot());
            worst = worst.max(figure(self.character.position() - before, self));
        }
        Ok(worst)
    }

    /// Holds `input`, and returns how far the character has gone, in tiles.
    fn go(&mut self, input: MovementInput, seconds: f32) -> Result<Vector> {
        let start = self.character.position();
        self.worst(input, seconds, |_, _| 0.0)?;
        Ok((self.character.position() - start) / TILE)
    }

    /// Returns the character's place on its ground's body. It is not a number if there is none.
    fn place_on_body(&self) -> Vector {
        let body = self.character.snapshot().stand_body.map(|body| &self.stage.world.bodies[body]);
        body.map_or(Vector::NAN, |body| self.character.position() - body.translation())
    }

    fn measure(&mut self, station: &str) -> Result<Measure> {
        let idle = MovementInput::default();
        let (right, run) = (idle.with_right(true), idle.with_velocity([120.0, 0.0]));
        self.go(idle, 0.3)?;
        Ok(match station {
            "tiles" => {
                let error = self.worst(run, 1.5, |moved, _| moved.distance(Vector::X * 2.0))?;
                ("worst error at a seam, in pixels", error, [0.0, 0.01])
            }
            "slopes" => {
                let in_air = |_, visit: &Self| f32::from(!visit.character.snapshot().is_on_ground);
                ("ticks in the air over a hill", self.worst(run, 1.8, in_air)?, [0.0; 2])
            }
            "gap" => {
                ("tiles gone into a gap of one", self.go(right.with_jump(true), 1.2)?.x, [1.0, 5.0])
            }
            "one-way" => {
                ("tiles risen by a jump", -self.go(idle.with_jump(true), 1.6)?.y, [1.999, 2.001])
            }
            "ladder" => {
                self.go(idle.with_velocity([60.0, 0.0]), 0.27)?;
                let risen = -self.go(idle.with_grab(true).with_up(true), 3.6)?.y;
                ("tiles climbed to the top", risen, [5.999, 6.001])
            }
            "shuttle" | "lift" | "raft" => {
                let start = self.place_on_body();
                let drift = self
                    .worst(idle, 8.0, |_, it| it.place_on_body().distance(start).min(f32::MAX))?;
                ("drift of a rider, in pixels", drift, [0.0, 0.01])
            }
            "crate" | "barrel" => {
                ("tiles gone, pushing it after two", self.go(right, 1.2)?.x, [3.0, 5.5])
            }
            "see-saw" => ("tiles sunk on one end", self.go(idle, 2.0)?.y, [0.2, 0.9]),
            _ => {
                self.character.teleport(self.character.position() + Vector::Y * 3.5)?;
                ("tiles gone through a door that it clips", self.go(right, 2.2)?.x, [8.0, 8.8])
            }
        })
    }
}

/// Visits each station of a course, and prints what it measures. A failure is recorded beside the `picture`.
pub fn measure(is_top_down: bool, picture: &Path) -> Result<Panel> {
    let ((scene, starts), mut episodes) = (course(is_top_down), Vec::new());
    let names = if is_top_down { &TOP_DOWN_STATIONS[..] } else { &SIDE_ON_STATIONS };
    for (name, start) in names.iter().zip(starts) {
        let mut character = CharacterController::new(scene.config(Body::Box), start)?;
        character.start_recording(RECORDED_SECONDS)?;
        let mut visit = Visit { stage: scene.build(60.0), character, trail: Vec::new() };
        let (what, value, [least, most]) = visit.measure(name)?;
        let has_passed = (least..=most).contains(&value);
        let verdict = if has_passed { "ok  " } else { "FAIL" };
        writeln!(stdout(), "{verdict}  {name:<8} {what}: {value:.3} (from {least} to {most})")?;
        if !has_passed {
            writeln!(
                stdout(),
                "{}",
                leave_recording(visit.character.recording(), picture, &format!("tour2d {name}"))
            )?;
        }
        let fault = (!has_passed).then(|| (start, name.to_string()));
        episodes.push(Episode { trail: visit.trail, fault, ..Episode::default() });
    }
    let title =
        if is_top_down { "From above: " } else { "From the side: " }.to_owned() + &names.join(", ");
    Ok(Panel { title, scene, episodes })
}
