//! The other characters: a crowd that keeps passing through one door, and a bystander.

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput, step_all_with};

use testbed::course::{Course, PLOT};

const WALKERS: usize = 24;
/// The corners of a lap, as X and Z from the door: through it, and back round the wall's end.
/// Every other walker goes round the opposite end.
const LAP: [[f32; 2]; 5] = [[1.2, 0.0], [3.5, 1.0], [2.5, 5.5], [-2.5, 5.5], [-3.0, 1.0]];
/// A walker turns for the next corner once it is this near to one, in metres.
const NEAR: f32 = 0.9;

#[derive(Default)]
pub struct Crowd {
    /// The walkers, and after them the bystander.
    pub members: Vec<CharacterController>,
    /// The index in [`LAP`] of the corner that each walker heads for.
    corners: Vec<usize>,
    door: Vector,
}

impl Crowd {
    pub fn new(course: &mut Course) -> Result<Self> {
        let middle_of = |name| {
            let station = course.stations.iter().find(|station| station.name == name)?;
            Some((station.start / PLOT).round() * PLOT)
        };
        let (Some(door), Some(meeting)) = (middle_of("doorway"), middle_of("characters")) else {
            return Ok(Self::default());
        };
        let in_rows = |index| {
            door + Vector::new(-1.0 - 0.8 * (index / 6) as f32, 1.0, 0.8 * (index % 6) as f32 - 3.0)
        };
        let mut members = Vec::new();
        for place in (0..WALKERS).map(in_rows).chain([meeting + Vector::new(1.0, 1.0, 0.0)]) {
            let mut member = CharacterController::new(CharacterConfig::default(), place)?;
            member.attach_body(&mut course.world);
            members.push(member);
        }
        Ok(Self { members, corners: vec![0; WALKERS], door })
    }

    /// Steers each walker straight for its next corner, with no thought for the others.
    pub fn step(&mut self, course: &mut Course, dt: f32) -> Result<()> {
        for (index, (walker, corner)) in self.members.iter_mut().zip(&mut self.corners).enumerate()
        {
            let (from_door, [x, z]) = (walker.snapshot().position - self.door, LAP[*corner]);
            let goal = Vector::new(x, from_door.y, if index % 2 == 0 { z } else { -z });
            if from_door.distance(goal) < NEAR {
                *corner = (*corner + 1) % LAP.len();
            }
            walker.set_forward_direction(goal - from_door);
            walker.set_movement(MovementInput::default().with_forward(true));
        }
        Ok(step_all_with(&mut self.members, &mut course.world, &course.surfaces, dt)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn every_walker_keeps_lapping_while_the_player_stands_among_them() {
        let mut game = Game::on_course(CharacterConfig::default(), "doorway").unwrap();
        let mut laps = [0; WALKERS];
        // A lap is under 25 m, which takes 13 s at the walking speed. The rest is for the queue.
        for _ in 0..4 * 120 {
            let before = game.crowd.corners.clone();
            game.advance(0.25, drop).unwrap();
            for ((laps, before), now) in laps.iter_mut().zip(before).zip(&game.crowd.corners) {
                *laps += u32::from(*now < before);
            }
        }
        assert!(laps.iter().all(|laps| *laps >= 2), "{laps:?}");
    }
}
