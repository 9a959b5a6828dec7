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
            for (from, teleporter) in [(1.2, 0), (9.0, 1)] {
                let mut throng = Throng::on_floor(pace);
                for index in 0..2 {
                    let (radius, x) = if index == teleporter { (radius, from) } else { (0.3, 0.0) };
                    throng.add(build(radius), Vector::X * x);
                }
                throng.run(0.2);
                let height = throng.people[teleporter].position().y;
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
