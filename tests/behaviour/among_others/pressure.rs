//! Characters that are pressed together: by a wall, by a small room, or by shoving.

use super::throng::*;
use crate::rig::*;

#[test]
fn a_wall_that_sweeps_up_several_shoots_none_of_them_out() {
    let layouts: [&[[f32; 2]]; 4] = [
        &[[0.0, 0.0], [0.7, 0.15]],
        &[[0.0, 0.0], [0.7, 0.0]],
        &[[0.0, 0.0], [1.2, -0.5], [1.0, 0.3]],
        &[[0.0, 0.0], [0.7, 0.02], [1.4, -0.1], [0.4, 0.7], [2.1, 0.1], [1.1, 0.8]],
    ];
    each_pace(|pace| {
        for (layout, speed) in
            layouts.iter().flat_map(|at| [1.0, 4.0, 8.0].map(|speed| (at, speed)))
        {
            println!("{layout:?} at {speed} m/s");
            let mut throng = Throng::on_floor(pace);
            let wall = throng.mover(slab([-2.0, 0.0, -20.0], [-1.0, 3.0, 20.0]));
            layout.iter().for_each(|&[x, z]| _ = throng.add(build(0.3), v(x, 0.0, z)));
            throng.run(0.2);
            throng.world.bodies[wall].set_linvel(Vector::X * speed, true);
            throng.watch(4.0, |throng, moves| {
                let face = throng.world.bodies[wall].translation().x - 1.0;
                for (one, moved) in throng.people.iter().zip(moves) {
                    let (now, fastest) = (one.snapshot(), 1.5 * speed);
                    assert!(moved.length() / throng.dt < fastest, "{}", moved / throng.dt);
                    assert!(now.linear_velocity.length() < fastest && now.is_on_ground);
                    assert!(now.position.x > face + 0.299 && !now.is_crushed);
                }
                assert!(throng.least_gap() > -3.0 * speed * throng.dt, "{}", throng.least_gap());
            });
            throng.world.bodies[wall].set_linvel(Vector::ZERO, true);
            throng.run(0.5);
            assert!(throng.least_gap() > 0.0, "{}", throng.least_gap());
        }
    });
}

#[test]
fn characters_that_are_packed_in_a_cell_come_to_rest() {
    each_pace(|pace| {
        for (seed, (count, width)) in
            [(12, 2.0), (12, 2.0), (9, 2.0), (3, 1.0), (30, 3.0)].into_iter().enumerate()
        {
            println!("{count} in {width} m");
            let (mut throng, mut rng) =
                (Throng::on_floor(pace), fastrand::Rng::with_seed(seed as u64));
            throng.cell(width);
            for _ in 0..count {
                let place = v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * (width - 0.8);
                throng.add(build(if seed == 1 { 0.25 + 0.13 * rng.f32() } else { 0.3 }), place);
            }
            throng.run(5.0);
            throng.watch(2.0, |throng, moves| {
                assert!(moves.iter().all(|one| one.length() < 1e-4), "{moves:?}");
                let is_inside =
                    |feet: &Vector| feet.abs().max_element() < width / 2.0 && feet.y < 1e-3;
                assert!(throng.all_feet().iter().all(is_inside));
            });
        }
    });
}

#[test]
fn characters_that_all_walk_to_one_point_come_to_rest() {
    each_pace(|pace| {
        for count in [3, 12, 25] {
            println!("{count}");
            let mut throng = Throng::on_floor(pace);
            throng.fixed(ColliderBuilder::cylinder(3.0, 0.2));
            for n in 0..count {
                let (sin, cos) = (2.4 * n as f32).sin_cos();
                throng.add(build(0.3), v(sin, 0.0, cos) * (1.0 + 0.6 * (n as f32).sqrt()));
            }
            let mut converge = |seconds: f32| {
                throng.watch(seconds, |throng, _| {
                    (0..count).for_each(|n| throng.go(n, flat(-throng.feet(n)), 2.0));
                    assert!(throng.least_gap() > 0.0);
                });
                throng.all_feet()
            };
            let settled = converge(15.0);
            for _ in 0..20 {
                converge(0.1)
                    .iter()
                    .zip(&settled)
                    .for_each(|(now, then)| near_point(*now, *then, 0.02));
            }
        }
    });
}

#[test]
fn a_character_that_allows_it_is_shoved_along_at_its_set_speed() {
    each_pace(|pace| {
        for (limit, walk, expected) in [(1.0, 3.0, 1.0), (4.0, 2.0, 2.0)] {
            let mut throng = Throng::on_floor(pace);
            throng.fixed(slab([-9.0, 0.0, 0.33], [90.0, 3.0, 1.0]));
            throng.fixed(slab([-9.0, 0.0, -1.0], [90.0, 3.0, -0.33]));
            let meek = CharactersConfig::default().with_shove_speed(limit);
            throng.add(build(0.3), Vector::NEG_X);
            throng.add(build(0.3).with_characters(meek), Vector::ZERO);
            throng.go(0, Vector::X, walk);
            throng.run(2.0);
            throng.watch(1.0, |throng, moves| {
                near(moves[1].x / throng.dt, expected, 0.05 * expected);
                assert!(throng.least_gap() > 0.0);
            });
            throng.go(0, Vector::X, 0.0);
            throng.run(1.0);
            throng.watch(1.0, |_, moves| assert_eq!(moves[1], Vector::ZERO));
        }
    });
}

#[test]
fn any_number_that_spawn_at_one_point_step_apart() {
    each_pace(|pace| {
        for (count, locked_axis) in (2..=20)
            .chain([24, 30, 40])
            .map(|n| (n, None))
            .chain((2..=8).map(|n| (n, Some(Vector::Z))))
        {
            let (mut throng, mut config) = (Throng::on_floor(pace), build(0.3));
            config.movement.locked_axis = locked_axis;
            (0..count).for_each(|_| _ = throng.add(config.clone(), v(7.3, 0.0, -2.1)));
            throng.run(150.0 * throng.dt);
            assert!(throng.least_gap() > 0.0, "{count}, {locked_axis:?}: {}", throng.least_gap());
        }
    });
}

#[test]
fn a_swimmer_that_a_current_holds_in_a_ring_of_others_does_not_steer_into_them() {
    each_pace(|pace| {
        for turn in [0_f32, 25.0, 70.0] {
            let mut throng = Throng::on_floor(pace);
            throng.add(build(0.3), v(0.0, 0.5, 0.0));
            for degrees in [turn, turn + 120.0, turn + 240.0] {
                let place = Rotation::from_rotation_y(degrees.to_radians()) * Vector::X * 0.621;
                throng.add(build(0.3), place);
            }
            let swimmer = &mut throng.people[0];
            swimmer.set_locomotion(Locomotion::Swim);
            swimmer.set_water_velocity(Vector::X * 0.5).unwrap();
            swimmer.set_movement(MovementInput::default().with_velocity(Vector::X * 7.0));
            throng.watch(0.5, |throng, _| {
                assert!(throng.least_gap() > 0.0, "{}", throng.least_gap())
            });
        }
    });
}
