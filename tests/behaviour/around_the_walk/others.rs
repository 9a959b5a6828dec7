//! Characters that are put or pushed into one another.

use crate::among_others::throng::*;
use crate::rig::*;

#[test]
fn an_idle_character_stays_when_another_teleports_into_it() {
    each_pace(|pace| {
        for (radius, offset) in [
            (0.3, v(0.15, 0.0, 0.0)),
            (0.3, Vector::ZERO),
            (0.2, v(-0.2, 0.0, 0.3)),
            (0.45, v(0.0, 0.6, 0.1)),
        ] {
            let beside = offset.with_y(0.0).normalize_or(Vector::X) * (radius + 0.34);
            for (from, teleporter) in
                [(v(1.2, 0.0, 0.0), 0), (v(9.0, 0.0, 0.0), 1), (offset.with_y(4.0), 0), (beside, 1)]
            {
                println!("a radius of {radius}, from {from} to {offset}");
                let mut throng = Throng::on_floor(pace);
                for index in 0..2 {
                    let (radius, feet) =
                        if index == teleporter { (radius, from) } else { (0.3, Vector::ZERO) };
                    throng.add(build(radius), feet);
                }
                throng.run(0.2);
                let height = throng.people[teleporter].position().y - throng.feet(teleporter).y;
                throng.people[teleporter].teleport(offset + Vector::Y * height).unwrap();
                throng.watch(1.0, |throng, _| {
                    near_point(throng.feet(1 - teleporter), [0.0; 3], 1e-4);
                    assert!(
                        throng.least_gap() > 0.0 && flat(throng.feet(teleporter)).length() < 0.9
                    );
                });
            }
        }
    });
}

#[test]
fn so_it_does_when_the_nearest_way_out_is_shut() {
    each_pace(|pace| {
        for has_wall in [true, false] {
            let mut throng = Throng::on_floor(pace);
            let places = [0.0, -8.0, if has_wall { 8.0 } else { 0.7 }];
            places.into_iter().for_each(|x| _ = throng.add(build(0.3), Vector::X * x));
            has_wall.then(|| throng.fixed(slab([0.5, 0.0, -9.0], [0.55, 3.0, 9.0])));
            throng.run(0.2);
            throng.people[1].teleport([0.15, STANDING, 0.0]).unwrap();
            throng.watch(0.5, |throng, _| {
                for at in [0, 2] {
                    near_point(throng.feet(at), Vector::X * places[at], 1e-4);
                }
                assert!(throng.least_gap() > 0.0 && throng.feet(1).x < 0.5, "{}", throng.feet(1));
            });
        }
    });
}

#[test]
fn a_wall_pushes_a_row_of_characters_without_pressing_them_together() {
    each_pace(|pace| {
        for (count, spacing, aside) in
            [(2, 0.7, 0.0), (2, 0.63, 0.0), (2, 1.5, 0.1), (3, 0.7, 0.0), (5, 0.66, 0.0)]
        {
            for (speed, start) in [(7.0, 1.0), (1.0, 0.33), (15.0, 0.33)] {
                println!("{count}, {spacing} apart, at {speed} m/s from {start}");
                let mut throng = Throng::on_floor(pace);
                let wall = throng.mover(slab([-start - 0.5, 0.0, -9.0], [-start, 3.0, 9.0]));
                for place in (0..count).map(|n| v(spacing, 0.0, aside) * n as f32) {
                    throng.add(build(0.3), place);
                }
                throng.run(0.3);
                throng.world.bodies[wall].set_linvel(Vector::X * speed, true);
                throng.watch(4.0 / speed, |throng, moves| {
                    assert!(throng.least_gap() > 0.0, "{}", throng.least_gap());
                    assert!(
                        moves.iter().all(|one| one.length() < 1.2 * speed * throng.dt),
                        "{moves:?}"
                    );
                });
                assert!(throng.feet(0).x > 3.0);
            }
        }
    });
}

#[test]
fn a_heavy_loose_body_pushes_a_row_too() {
    each_pace(|pace| {
        for (count, spacing, mass, speed) in [
            (2, 0.7, 10_000.0, 7.0),
            (2, 0.63, 1000.0, 7.0),
            (3, 0.7, 2000.0, 4.0),
            (2, 1.5, 300.0, 7.0),
            (2, 0.7, 100.0, 10.0),
        ] {
            println!("{count}, {spacing} apart, {mass} kg at {speed} m/s");
            let mut throng = Throng::on_floor(pace);
            for place in (0..count).map(|n| Vector::X * spacing * n as f32) {
                throng.add(build(0.3), place);
            }
            let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
            let wall = slab([-1.5, 0.1, -2.0], [-1.0, 3.0, 2.0]).mass(mass);
            let (wall, _) = throng.world.insert(body, wall);
            throng.run(0.3);
            throng.world.bodies[wall].set_linvel(Vector::X * speed, true);
            // One that steps after another in a loop sees a wall which that one has already slowed.
            let travel = speed * throng.dt;
            let overlap = if pace.is_looped || mass < 300.0 { 0.4 * travel } else { 0.0 };
            throng.watch(1.0, |throng, moves| {
                assert!(throng.least_gap() > -overlap, "{}", throng.least_gap());
                assert!(moves.iter().all(|one| one.length() < travel), "{moves:?}");
            });
            assert!(throng.feet(0).x > 0.9);
        }
    });
}
