//! A level whose scale or up axis is wrong is told from one that is right.

use sealegs::rapier3d::prelude::*;
use testbed::files::{Axis, Level, Units};

/// The triangles of a closed box that stands on `foot`.
fn block(foot: [f32; 3], size: [f32; 3]) -> Vec<[Vector; 3]> {
    let (corners, faces) = Cuboid::new(0.5 * Vector::from(size)).to_trimesh();
    let middle = Vector::from(foot) + 0.5 * size[1] * Vector::Y;
    faces.iter().map(|face| face.map(|index| corners[index as usize] + middle)).collect()
}

/// Nine houses on a slab.
fn town(slab: f32) -> Level {
    let house =
        |n: i32| block([12.0 * (n % 3) as f32, 0.0, 12.0 * (n / 3) as f32], [8.0, 6.0, 8.0]);
    Level {
        triangles: (0..9)
            .flat_map(house)
            .chain(block([0.0, -1.0, 0.0], [slab, 1.0, slab]))
            .collect(),
    }
}

#[test]
fn a_level_in_any_usual_units_is_put_right_and_then_left_alone() {
    let real = ["dungeon", "nav_test", "turbine", "steelribs", "ahoy_playground"]
        .map(|name| Level::load(format!("../shared/levels/{name}.obj").as_ref()));
    for level in real.into_iter().flatten().chain([town(80.0), town(2000.0)]) {
        for (scale, up) in [1.0, 0.01, 0.001].map(|it| [(it, Axis::Y), (it, Axis::Z)]).concat() {
            let (units, mut file) = (Units { scale, up }, level.clone());
            file.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = units.revert(*at));
            // The user may have left the units of another file in place.
            for given in [Units::METRES, Units { up: Axis::Z, ..Units::METRES }, units] {
                let doubt = file.clone().in_metres(given).unwrap().doubt(given);
                assert_eq!(doubt.is_none(), given == units, "{}: {doubt:?}", level.size());
                assert_eq!(doubt.map_or(given, |doubt| doubt.units), units, "{}", level.size());
            }
        }
    }
}

#[test]
fn a_doubt_says_what_is_wrong() {
    let say = |units| town(80.0).in_metres(units).unwrap().doubt(units).unwrap().to_string();
    let cure = "If so, give --scale 1 --up y";
    let both = format!("the level probably lies on its side and is 100 times too large. {cure}");
    assert_eq!(say(Units { scale: 100.0, up: Axis::Z }), both);
    let small = format!("the level probably is 100 times too small. {cure}");
    assert_eq!(say(Units { scale: 0.01, up: Axis::Y }), small);
    assert_eq!(say(Units { scale: 0.001, up: Axis::Y }), small.replace("100", "1000"));
}

#[test]
fn an_open_level_that_was_turned_the_other_way_is_not_put_upside_down() {
    let (mut level, units) = (town(80.0), Units { up: Axis::NegZ, ..Units::METRES });
    level.triangles.retain(|&[a, b, c]| (b - a).cross(c - a).y >= 0.0);
    let turned = |turn: fn(Vector) -> Vector| Level {
        triangles: level.triangles.iter().map(|corners| corners.map(turn)).collect(),
    };
    let other_way = turned(|at| Vector::new(at.x, at.z, -at.y));
    assert_eq!(other_way.doubt(Units::METRES).unwrap().units, units);
    // Swapping two axes mirrors a level, so that its floors face down.
    let swapped = turned(|at| Vector::new(at.x, at.z, at.y));
    assert_eq!(swapped.doubt(Units::METRES).unwrap().units.up, Axis::Z);
}

#[test]
fn odd_levels_in_metres_raise_no_doubt() {
    let ground = |half: f32| {
        vec![[[-half, 0.0, -half], [0.0, 0.0, half], [half, 0.0, -half]].map(Vector::from)]
    };
    let tower = [block([0.0; 3], [4.0, 60.0, 12.0]), ground(10.0)].concat();
    let mesa = [block([0.0; 3], [300.0, 200.0, 300.0]), ground(2000.0).repeat(100)].concat();
    let corridor = block([0.0; 3], [3.0, 3.0, 40.0]);
    for triangles in [tower, mesa, corridor, ground(1.0), ground(5000.0), block([0.0; 3], [2.0; 3])]
    {
        let level = Level { triangles };
        assert!(level.doubt(Units::METRES).is_none(), "{}", level.size());
    }
}
