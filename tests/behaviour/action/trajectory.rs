//! Foreseeing the path that the present input gives.

use super::refused;
use crate::own_moves::stage::*;
use crate::rig::*;

/// Foresees 1.5 s, requires the real path to follow, and returns what was foreseen.
#[track_caller]
fn follow(rig: &mut Rig) -> Trajectory {
    let before = (rig.sync_state(), postcard::to_allocvec(&rig.world).unwrap());
    let foreseen = rig.trajectory(&rig.world, 1.5, 15).unwrap();
    assert!(before == (rig.sync_state(), postcard::to_allocvec(&rig.world).unwrap()));
    assert_eq!(foreseen.len(), 15);
    for (index, sample) in foreseen.iter().enumerate() {
        let now = rig.run(0.1);
        near(sample.time, 0.1 * (index + 1) as f32, 1e-5);
        near_point(sample.position, now.position, 0.02);
        near_point(sample.facing, rig.facing(), 0.02);
        assert_eq!(sample.is_on_ground, now.is_on_ground);
    }
    foreseen
}

#[test]
fn the_real_path_follows_it_over_steps_along_walls_and_through_a_jump() {
    each_setting(|setting| {
        let wall = slab([-9.0, 0.0, 1.0], [9.0, 6.0, 2.0]);
        for jumps in [false, true] {
            let mut stage =
                setting.floor_and(stairs(1.0, 6, 0.2, 0.3).into_iter().chain([wall.clone()]));
            stage.go(v(1.0, 0.0, 0.4), 4.0);
            stage.press(|input| input.with_jump(jumps));
            assert_eq!(follow(&mut stage).landing.is_some(), jumps);
            assert!(stage.place().x > 4.0);
        }
    });
}

#[test]
fn it_says_when_and_where_a_jump_lands_and_a_run_stops() {
    each_setting(|setting| {
        let mut stage = setting.floor_and([slab([8.0, 0.0, -9.0], [9.0, 6.0, 9.0])]);
        stage.drive([4.0, 0.0, 0.0]);
        stage.jump();
        let (start, flight) = (stage.position(), 2.0 * 5.0 / G);
        let foreseen = stage.trajectory(&stage.world, 3.0, 1).unwrap();
        let (landing, stop) = (foreseen.landing.unwrap(), foreseen.stop.unwrap());
        near(landing.time, flight + 0.5 * stage.dt, 0.51 * stage.dt);
        near_point(
            landing.position,
            start + (stage.cruise() + Vector::X * 4.0) * landing.time,
            0.01,
        );
        near(stop.time, (8.0 - REACH) / 4.0, 1.01 * stage.dt);
        near_point(
            stop.position,
            start + stage.cruise() * stop.time + Vector::X * (8.0 - REACH),
            0.01,
        );
        assert_eq!(stage.trajectory(&stage.world, 1.5, 1).unwrap().stop, None);
    });
}

#[test]
fn it_foresees_a_jump_off_a_disc_and_a_wall_that_comes() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way);
        rig.teleport([3.0, 0.5 + STANDING, 0.0]).unwrap();
        rig.deck([plate(3.5), slab([-2.0, 0.0, 0.0], [-1.0, 3.0, 1.0])], |t| {
            at(0.0, 0.5, 0.0) * disc(1.2)(t)
        });
        rig.settle();
        rig.run(0.2);
        follow(&mut rig);
        rig.jump();
        follow(&mut rig);
        assert!(!rig.snapshot().is_on_platform);

        let mut rig = Rig::on_floor().way(way);
        rig.deck([slab([-4.0, 0.0, -2.0], [-3.0, 3.0, 2.0])], steady(Vector::X * 3.0));
        rig.settle();
        rig.run(0.2);
        assert!(follow(&mut rig)[14].position.x > 2.0);
    });
}

#[test]
fn it_is_the_same_between_the_two_steps_of_a_tick() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        stage.go(Vector::X, 3.0);
        let (before, mut between) = (stage.trajectory(&stage.world, 1.0, 1).unwrap(), None);
        stage.tick_after(|rig| between = rig.trajectory(&rig.world, 1.0, 1).ok());
        near_point(between.unwrap()[0].position, before[0].position, 1e-3);
    });
}

#[test]
fn bad_arguments_are_named() {
    let rig = Rig::on_floor();
    for seconds in [-0.1, f32::NAN, 10.5] {
        assert_eq!(refused(rig.trajectory(&rig.world, seconds, 10)), "seconds");
    }
    for samples in [0, 4097, usize::MAX] {
        assert_eq!(refused(rig.trajectory(&rig.world, 1.0, samples)), "samples");
    }
    assert_eq!(rig.trajectory(&rig.world, 0.0, 2).unwrap()[1].position, rig.position());
}
