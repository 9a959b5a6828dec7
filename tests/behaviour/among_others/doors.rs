//! Walkers that meet: at a door, in a queue, and against one that stands still.

use super::throng::*;
use crate::rig::*;

/// Sends `count` characters through a door of this `width` at the origin, each straight for its
/// middle and then straight on. Returns the time that they take.
fn through_door(pace: Pace, count: usize, width: f32, seed: u64, is_mixed: bool) -> f32 {
    let (mut throng, mut rng) = (Throng::on_floor(pace), fastrand::Rng::with_seed(seed));
    throng.fixed(slab([0.0, 0.0, width / 2.0], [0.3, 3.0, 30.0]));
    throng.fixed(slab([0.0, 0.0, -30.0], [0.3, 3.0, -width / 2.0]));
    let columns = (count as f32).sqrt().ceil() as usize + rng.usize(..3);
    let (goal, jitter) = ([0.0, 0.5, 3.0][rng.usize(..3)], if seed == 0 { 0.0 } else { 0.2 });
    let speeds: Vec<_> =
        (0..count).map(|_| if is_mixed { 1.0 + 4.0 * rng.f32() } else { 2.0 }).collect();
    for n in 0..count {
        let (row, column) =
            ((n / columns) as f32, (n % columns) as f32 - (columns - 1) as f32 / 2.0);
        let place = v(-2.0 - row, 0.0, column) + v(rng.f32(), 0.0, rng.f32()) * jitter;
        throng.add(build(if is_mixed { 0.2 + 0.18 * rng.f32() } else { 0.3 }), place);
    }
    let mut time = 0.0;
    while throng.all_feet().iter().any(|feet| feet.x < 1.0) {
        for (n, feet) in throng.all_feet().into_iter().enumerate() {
            let aim = if feet.x < goal - 0.2 { flat(Vector::X * goal - feet) } else { Vector::X };
            throng.go(n, aim, speeds[n]);
        }
        throng.watch(throng.dt, |throng, moves| {
            assert!(throng.least_gap() > 0.0, "seed {seed}: {}", throng.least_gap());
            let longest = moves.iter().fold(0.0_f32, |most, one| most.max(one.length()));
            let fastest = speeds.iter().copied().fold(0.0, f32::max);
            assert!(longest < fastest * throng.dt + 0.015, "seed {seed}: a lurch of {longest}");
        });
        time += throng.dt;
        assert!(time < 10.0 + count as f32, "seed {seed} jams: {:?}", throng.all_feet());
    }
    time
}

#[test]
fn a_few_characters_all_get_through_a_narrow_door() {
    each_pace(|pace| {
        for seed in 0..20 {
            for (count, width) in [(2, 0.8), (4, 1.0), (9, 1.2)] {
                through_door(pace, count, width, seed, seed % 4 == 3);
            }
        }
    });
}

#[test]
fn forty_characters_all_get_through_a_wide_door() {
    each_pace(|pace| {
        for seed in 0..if pace.hertz > 100.0 { 2 } else { 6 } {
            let time = through_door(pace, 40, 2.0, seed, seed % 3 == 1);
            println!("{time} s");
        }
    });
}

#[test]
fn a_walker_slides_round_an_idle_character_of_any_build_and_never_shoves_it() {
    each_pace(|pace| {
        for (radii, offset) in [([0.3, 0.3], 0.05), ([0.2, 0.45], 0.3), ([0.45, 0.2], -0.2)] {
            for facing in [Vector::X, Vector::NEG_X, Vector::Z] {
                let mut throng = Throng::on_floor(pace);
                throng.add(build(radii[0]), v(-2.0, 0.0, offset));
                let idler = throng.add(build(radii[1]), Vector::ZERO);
                throng.people[1].set_facing(facing).unwrap();
                throng.go(0, Vector::X, 4.0);
                let mut has_named_it = false;
                throng.watch(3.0, |throng, _| {
                    near_point(flat(throng.feet(1)), Vector::ZERO, 1e-5);
                    assert!(throng.least_gap() > 0.0);
                    let contacts = throng.people[0].contacts();
                    has_named_it |= contacts.iter().any(|contact| contact.body == Some(idler));
                });
                assert!(has_named_it && throng.feet(0).x > 3.0, "{}", throng.feet(0));
            }
        }
    });
}

#[test]
fn a_crowd_does_not_shove_an_idle_character_out_of_a_doorway() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        throng.fixed(slab([0.0, 0.0, 0.5], [0.3, 3.0, 30.0]));
        throng.fixed(slab([0.0, 0.0, -30.0], [0.3, 3.0, -0.5]));
        throng.add(build(0.3), v(0.0, 0.0, 0.1));
        for n in 0..12 {
            throng.add(build(0.3), v(-2.0 - (n / 4) as f32, 0.0, (n % 4) as f32 - 1.4));
        }
        throng.watch(8.0, |throng, _| {
            (1..13).for_each(|n| throng.go(n, flat(Vector::X - throng.feet(n)), 3.0));
            near_point(throng.feet(0), [0.0, 0.0, 0.1], 1e-4);
        });
    });
}

#[test]
fn a_runner_follows_a_walker_down_a_corridor_at_the_walker_s_pace() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        throng.fixed(slab([-9.0, 0.0, 0.35], [90.0, 3.0, 1.0]));
        throng.fixed(slab([-9.0, 0.0, -1.0], [90.0, 3.0, -0.35]));
        for (n, speed) in [1.5, 5.0, 4.0, 5.0].into_iter().enumerate() {
            throng.add(build(0.3), Vector::NEG_X * n as f32);
            throng.go(n, Vector::X, speed);
        }
        throng.run(2.0);
        throng.watch(2.0, |throng, moves| {
            moves.iter().for_each(|one| near(one.x / throng.dt, 1.5, 0.05));
            throng.people.iter().for_each(|one| near(one.snapshot().move_speed, 1.5, 0.05));
        });
    });
}

#[test]
fn two_that_walk_straight_at_each_other_both_stop() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        for (n, side) in [1.0, -1.0].into_iter().enumerate() {
            throng.add(build(0.3), Vector::X * side);
            throng.people[n].set_facing(Vector::X * -side).unwrap();
            throng.go(n, Vector::X * -side, 3.0);
        }
        throng.run(3.0);
        near_point(throng.feet(0), [0.31, 0.0, 0.0], 2e-3);
        near_point(throng.feet(1), [-0.31, 0.0, 0.0], 2e-3);
    });
}

#[test]
fn a_leap_from_a_fast_deck_is_stopped_by_a_bystander_and_does_not_shove_it() {
    each_pace(|pace| {
        for speed in [3.0, 8.0] {
            let mut throng = Throng::on_floor(pace);
            let deck = throng.mover(plate(0.5).translation(Vector::Y * 0.1));
            throng.world.bodies[deck].set_linvel(Vector::X * speed, true);
            throng.add(build(0.3), Vector::Y * 0.1);
            throng.run(0.5);
            let place = throng.feet(0).with_y(0.0) + Vector::X * (0.7 + 0.2 * speed);
            assert!(throng.people[0].snapshot().is_on_platform);
            throng.people[0].set_movement(MovementInput::default().with_jump(true));
            throng.tick();
            throng.world.remove_body(deck);
            throng.add(build(0.3), place);
            throng.watch(2.0, |throng, _| {
                near_point(throng.feet(1), place, 1e-4);
                assert!(throng.least_gap() > 0.0, "{}", throng.least_gap());
            });
            assert!(throng.feet(0).x < place.x);
        }
    });
}

#[test]
fn one_that_sets_off_towards_a_fast_runner_never_overlaps_it() {
    each_pace(|pace| {
        for start in 0..24 {
            let mut throng = Throng::on_floor(pace);
            throng.add(build(0.3), Vector::ZERO);
            throng.add(build(0.3), Vector::X * 4.0);
            throng.people[0].set_movement(MovementInput::default().with_velocity(Vector::X * 9.0));
            throng.watch(1.0, |throng, _| {
                if throng.least_gap() < 0.1 + 0.025 * start as f32 {
                    let input = MovementInput::default().with_velocity(Vector::X * -3.0);
                    throng.people[1].set_movement(input);
                }
                assert!(throng.least_gap() > 0.0, "{start}: {}", throng.least_gap());
            });
        }
    });
}
