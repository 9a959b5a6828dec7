//! Choosing where the player starts in a level from a file.

use anyhow::{Context, Result};
use fastrand::Rng;
use sealegs::CharacterController;
use sealegs::rapier3d::prelude::*;

use crate::camera::CLEARANCE;
use testbed::files::Level;
use testbed::spawn::Floors;

/// The player starts within this many metres of a wall, along each axis.
const NEARBY: f32 = 8.0;
/// How many walls, and then how many places, are drawn to choose from.
const DRAWS: usize = 24;

/// Puts the player on a random floor among the level's buildings, or on any floor if there is no room there.
pub fn place(
    level: &Level,
    player: &mut CharacterController,
    world: &PhysicsWorld,
    rng: &mut Rng,
) -> Result<()> {
    let slope = player.config().slope_max_angle;
    let in_town = busiest_wall(level, rng).and_then(|wall| {
        let floors = Floors::new(&around(level, wall)?, slope);
        let places = std::iter::from_fn(|| floors.find(player, world, rng)).take(DRAWS);
        let cramps_camera = |at: Vector| {
            let arm = 4.0 * (at - wall).with_y(0.0).normalize_or_zero() + 1.5 * Vector::Y;
            matches!(player.cast_ball(world, at, arm, CLEARANCE), Ok(Some(_)))
        };
        // A street is better than a roof or the inside of a closed house, and the wall is best seen from afar.
        let rank = |&at: &Vector| {
            (is_enclosed(world, at), at.y as i32, cramps_camera(at), -at.distance(wall) as i32)
        };
        let place = places.min_by_key(rank)?;
        // A wall that is straight overhead leaves the facing as it was.
        player.set_facing(wall - place).ok();
        Some(place)
    });
    let place = in_town.or_else(|| Floors::new(level, slope).find(player, world, rng));
    Ok(player.teleport(place.context("the character finds no floor with room to stand")?)?)
}

/// Draws some walls, and returns the foot of the one that has the nearest neighbours among them.
fn busiest_wall(level: &Level, rng: &mut Rng) -> Option<Vector> {
    let foot = |&[a, b, c]: &[Vector; 3]| ((a + b + c) / 3.0).with_y(a.y.min(b.y).min(c.y));
    let feet = rng.choose_multiple(level.walls(Vector::Y).map(foot), DRAWS);
    let crowding = |one: &Vector| -> f32 {
        feet.iter().map(|other| 1.0 / (NEARBY + one.distance(*other))).sum()
    };
    feet.iter().copied().max_by(|one, other| crowding(one).total_cmp(&crowding(other)))
}

/// Cuts out the part of the level that is near a place, if any is.
fn around(level: &Level, place: Vector) -> Option<Level> {
    let (bounds, mut part) =
        (Aabb::from_half_extents(place, Vector::splat(NEARBY)), Level::default());
    for triangle in level.triangles.iter().filter(|it| bounds.intersects(&Aabb::from_points(**it)))
    {
        let mut corners = triangle.to_vec();
        bounds.clip_polygon(&mut corners);
        part.triangles
            .extend((2..corners.len()).map(|end| [corners[0], corners[end - 1], corners[end]]));
    }
    (!part.triangles.is_empty()).then_some(part)
}

/// Says whether the first face over a place is seen from behind.
fn is_enclosed(world: &PhysicsWorld, place: Vector) -> bool {
    let mut meshes = world.colliders.iter().filter_map(|(_, part)| part.shape().as_trimesh());
    meshes.any(|mesh| {
        let roof = mesh.cast_local_ray_and_get_normal(&Ray::new(place, Vector::Y), f32::MAX, false);
        roof.is_some_and(|roof| mesh.is_backface(roof.feature))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::Command;
    use crate::game::Game;

    #[test]
    fn every_start_is_in_a_street_of_a_town_on_a_vast_plain() {
        let block = |middle: Vector, half: Vector| {
            let (corners, faces) = Cuboid::new(half).to_trimesh();
            faces.into_iter().map(move |face| face.map(|index| corners[index as usize] + middle))
        };
        for count in [1, 4, 40] {
            let houses = (0..count)
                .map(|n| Vector::new((300 + n % 6 * 14) as f32, 3.0, (n / 6 * 14) as f32));
            let plain = block(Vector::NEG_Y, Vector::new(1000.0, 1.0, 1000.0));
            let triangles =
                houses.clone().flat_map(|at| block(at, Vector::new(5.0, 3.1, 5.0))).chain(plain);
            let mut game =
                Game::in_level(Default::default(), Level { triangles: triangles.collect() })
                    .unwrap();
            for _ in 0..30 {
                let feet = game.player.snapshot().foot_position;
                let gaps = houses
                    .clone()
                    .map(|at| (at - feet).with_y(0.0).abs().map(|it| (it - 5.0).max(0.0)).length());
                let gap = gaps.fold(f32::MAX, f32::min);
                assert!((0.3..10.0).contains(&gap) && feet.y < 0.5, "{count}: {feet}");
                game.obey(Command::Restart).unwrap();
            }
        }
    }

    #[test]
    fn a_vast_wall_with_no_floor_near_it_leaves_the_floor_elsewhere() {
        let wall = [[100.0, 0.0, 0.0], [100.0, 300.0, 0.0], [400.0, 300.0, 0.0]].map(Vector::from);
        let floor = [Vector::ZERO, 9.0 * Vector::Z, 9.0 * Vector::X];
        let game =
            Game::in_level(Default::default(), Level { triangles: vec![wall, floor] }).unwrap();
        assert!(game.player.position().length() < 10.0);
    }
}
