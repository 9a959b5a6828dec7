//! One character on top of another.

use super::throng::*;
use crate::rig::*;

/// Returns the config with `characters.stand_on`.
pub fn climber(config: CharacterConfig) -> CharacterConfig {
    config.with_characters(CharactersConfig::default().with_stand_on(true))
}

#[test]
fn one_that_falls_on_a_head_is_stopped_names_it_and_slides_off() {
    each_pace(|pace| {
        for (radii, height) in [([0.3, 0.3], 3.0), ([0.45, 0.2], 2.2), ([0.2, 0.45], 40.0)] {
            for offset in [0.0, 1e-4, 0.05, 0.25] {
                println!("{radii:?} from {height}, {offset} off");
                let mut throng = Throng::on_floor(pace);
                let lower = throng.add(build(radii[0]), Vector::ZERO);
                throng.add(build(radii[1]), v(offset, height, 0.0));
                let mut has_named_it = false;
                throng.watch(4.5, |throng, _| {
                    let upper = &throng.people[1];
                    let mut contacts = upper.contacts().iter();
                    has_named_it |= contacts.any(|at| at.body == Some(lower) && at.normal.y > 0.7);
                    assert!(throng.least_gap() > 0.0, "{}", throng.least_gap());
                    assert_ne!(upper.snapshot().stand_body, Some(lower));
                    near_point(throng.feet(0), Vector::ZERO, 1e-4);
                });
                assert!(has_named_it && throng.people[1].snapshot().is_on_ground);
                near(throng.feet(1).y, 0.0, 1e-3);
            }
        }
    });
}

#[test]
fn with_stand_on_it_stands_on_the_head_and_is_carried_up_stairs_and_through_a_jump() {
    each_pace(|pace| {
        for (radii, offset) in [([0.3, 0.3], 0.0), ([0.3, 0.3], 0.2), ([0.45, 0.2], -0.1)] {
            println!("{radii:?}, {offset} off");
            let mut throng = Throng::on_floor(pace);
            stairs(2.0, 4, 0.15, 0.3).into_iter().for_each(|step| throng.fixed(step));
            let lower = throng.add(build(radii[0]), Vector::ZERO);
            throng.people[0].set_facing(Vector::X).unwrap();
            throng.add(climber(build(radii[1])), v(offset, 3.0, 0.0));
            throng.run(1.0);
            let place = throng.feet(1) - throng.feet(0);
            near(place.x, offset, 1e-3);
            throng.go(0, Vector::X, 2.0);
            let rides = |throng: &mut Throng, _: &[Vector]| {
                let upper = throng.people[1].snapshot();
                assert!(upper.is_on_platform && upper.stand_body == Some(lower), "{upper:#?}");
                near_point(throng.feet(1) - throng.feet(0), place, 0.05 + 6.0 * throng.dt);
            };
            throng.watch(2.5, rides);
            near_point(throng.feet(0), [4.92, 0.6, 0.0], 0.3);
            throng.people[0].set_movement(MovementInput::default().with_jump(true));
            throng.watch(1.5, rides);
            near_point(throng.feet(1) - throng.feet(0), place, 1e-3);
        }
    });
}

#[test]
fn a_rider_keeps_its_place_on_a_head_on_a_fast_deck() {
    each_pace(|pace| {
        let mut throng = Throng::new(pace);
        let deck = throng.mover(plate(3.0));
        throng.world.bodies[deck].set_linvel(v(20.0, 3.0, 0.0), true);
        throng.add(build(0.3), Vector::ZERO);
        throng.run(0.5);
        throng.add(climber(build(0.3)), throng.feet(0) + v(0.1, 2.5, 0.0));
        throng.people[1].set_velocity([20.0, 3.0, 0.0]).unwrap();
        throng.run(1.0);
        let place = throng.feet(1) - throng.feet(0);
        near_point(place, [0.1, 1.81, 0.0], 0.02);
        throng.watch(3.0, |throng, _| {
            near_point(throng.feet(1) - throng.feet(0), place, 1e-3);
            let drawn = throng.people[1].render_pose(&throng.world.bodies, 1.0).translation;
            near_point(drawn, throng.people[1].snapshot().position, 1e-3);
        });
    });
}

#[test]
fn one_that_is_wedged_on_another_stands_there_until_the_other_leaves() {
    each_pace(|pace| {
        for (is_shaft, offset) in [(true, 0.0), (true, 0.1), (false, 0.2), (false, 0.45)] {
            println!("in a shaft: {is_shaft}, {offset} off");
            let mut throng = Throng::on_floor(pace);
            match is_shaft {
                true => throng.cell(0.9),
                false => throng.fixed(ramp(Vector::X * 0.19, 60.0, 9.0)),
            }
            let lower = throng.add(build(0.3), Vector::ZERO);
            throng.add(build(0.3), v(offset + if is_shaft { 0.0 } else { 0.8 }, 4.0, 0.0));
            throng.run(3.0);
            throng.watch(2.0, |throng, moves| {
                let upper = &throng.people[1];
                assert!(upper.snapshot().is_on_ground, "{:#?}", upper.snapshot());
                assert!(throng.feet(1).y > 0.3 && moves[1].length() < 1e-4);
                near(throng.least_gap(), 0.02, 0.005);
                near_point(throng.feet(0), Vector::ZERO, 1e-4);
            });
            throng.people[1].set_movement(MovementInput::default().with_jump(true));
            throng.tick();
            assert!(throng.people[1].events().contains(&Event::Jumped));
            match is_shaft {
                true => _ = throng.world.remove_body(lower),
                false => throng.go(0, Vector::NEG_X, 2.0),
            }
            throng.run(2.5);
            near(throng.feet(1).y, 0.0, 1e-3);
        }
    });
}

#[test]
fn a_jump_is_stopped_by_a_flyer_overhead() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        throng.add(build(0.3), Vector::ZERO);
        throng.add(build(0.3), Vector::Y * 2.3);
        throng.people[1].set_locomotion(Locomotion::Fly);
        throng.run(0.2);
        throng.people[0].set_movement(MovementInput::default().with_jump(true));
        let mut highest = 0.0_f32;
        throng.watch(1.0, |throng, _| highest = highest.max(throng.feet(0).y));
        near(highest, 2.3 - 1.82, 0.03);
        near_point(throng.feet(1), [0.0, 2.3, 0.0], 1e-4);
    });
}

#[test]
fn a_rider_falls_when_the_one_under_it_respawns() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        let lower = throng.add(build(0.3), Vector::ZERO);
        throng.add(climber(build(0.3)), Vector::Y * 2.0);
        throng.run(1.0);
        assert_eq!(throng.people[1].snapshot().stand_body, Some(lower));
        throng.people[0].teleport([30.0, STANDING, 0.0]).unwrap();
        throng.run(1.0);
        near_point(throng.feet(1), Vector::ZERO, 1e-3);
    });
}

#[test]
fn one_that_lands_between_two_heads_stands_there_and_can_jump() {
    each_pace(|pace| {
        for (n, locked_axis) in (0..16).zip([None, Some(Vector::Z)].into_iter().cycle()) {
            let (apart, mut config) = (0.63 + 0.025 * n as f32, build(0.3));
            println!("{apart} apart, locked along {locked_axis:?}");
            config.movement.locked_axis = locked_axis;
            let mut throng = Throng::on_floor(pace);
            for feet in [v(0.05 + 0.03 * n as f32, 3.0, 0.0), Vector::ZERO, Vector::X * apart] {
                throng.add(config.clone(), feet);
            }
            throng.run(2.5);
            let height = 1.2 + (0.62 * 0.62 - 0.25 * apart * apart).sqrt();
            throng.watch(1.0, |throng, _| {
                assert!(throng.people[0].snapshot().is_on_ground, "{}", throng.feet(0));
                near_point(throng.feet(0), [0.5 * apart, height, 0.0], 0.08);
            });
            throng.people[0].set_movement(MovementInput::default().with_jump(true));
            throng.run(0.3);
            assert!(throng.feet(0).y > height + 0.5);
        }
    });
}

#[test]
fn riders_fall_gently_after_one_that_crouches_under_them() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        for level in 0..3 {
            throng.add(climber(build(0.3)), Vector::Y * 1.85 * level as f32);
        }
        throng.run(1.0);
        let start = throng.all_feet();
        throng.people[0].set_movement(MovementInput::default().with_crouch(true));
        throng.watch(2.0, |throng, moves| {
            assert!(moves.iter().all(|one| one.length() < 7.0 * throng.dt), "{moves:?}");
        });
        for (now, start) in throng.all_feet().into_iter().zip(start).skip(1) {
            near_point(now, start - Vector::Y * 0.72, 0.01);
        }
    });
}

#[test]
fn one_that_is_thrown_up_at_a_falling_one_does_not_enter_it() {
    each_pace(|pace| {
        for height in (0..20).map(|index| 22.6 + 0.02 * index as f32) {
            let mut throng = Throng::new(pace);
            throng.add(build(0.3), v(0.0, 20.0, 0.0));
            throng.add(build(0.3), v(0.05, height, 0.0));
            throng.people[1].set_velocity(Vector::NEG_Y * 4.0).unwrap();
            // The current carries the lower one, whose own velocity cancels it until the throw.
            throng.people[0].set_locomotion(Locomotion::Swim);
            throng.people[0].set_water_velocity(Vector::Y * 12.0).unwrap();
            while throng.least_gap() > 12.0 * throng.dt {
                throng.people[0].set_velocity(Vector::ZERO).unwrap();
                throng.tick();
            }
            throng.people[0].set_velocity(Vector::Y * 12.0).unwrap();
            throng.watch(0.2, |throng, _| {
                assert!(throng.least_gap() > 0.0, "{} from {height}", throng.least_gap());
            });
        }
    });
}

#[test]
fn one_that_slips_off_a_head_into_a_wall_stays_grounded_wherever_its_last_tick_ends() {
    each_pace(|pace| {
        for width in (0..30).map(|step| 0.9 + 0.0013 * step as f32) {
            let mut throng = Throng::on_floor(pace);
            throng.cell(width);
            throng.add(build(0.3), Vector::ZERO);
            throng.add(build(0.3), v(0.0, 2.0, 0.0));
            throng.run(1.0);
            throng.watch(0.2, |throng, _| {
                assert!(throng.people[1].snapshot().is_on_ground, "in a shaft of {width}");
            });
        }
    });
}
