//! External acceleration: wind, updrafts and currents.

use super::stage::*;
use crate::rig::*;

#[test]
fn in_the_air_wind_moves_it_by_half_a_t_squared_whatever_it_steers() {
    each_setting(|setting| {
        for steered in [None, Some(Vector::ZERO), Some(Vector::Z * 2.0)] {
            let mut stage = setting.floor();
            stage.lift_to([0.0, 30.0, 0.0]);
            if let Some(velocity) = steered {
                stage.drive(velocity);
            }
            stage.set_external_acceleration([3.0, 4.0, 0.0]).unwrap();
            let end = stage.run(1.5);
            near(stage.place().x, 0.5 * 3.0 * 2.25, 0.003);
            near(stage.place().y, 30.0 + 0.5 * (4.0 - G) * 2.25, 0.006);
            near(end.relative_velocity.x, 4.5, 0.004);
            // When the wind drops, its speed is kept.
            stage.stop();
            stage.set_external_acceleration(Vector::ZERO).unwrap();
            near(stage.run(0.3).relative_velocity.x, 4.5, 0.004);
        }
    });
}

#[test]
fn on_the_ground_it_drifts_in_proportion_to_the_wind_even_while_it_walks() {
    each_setting(|setting| {
        for wind in [0.01, 0.3, 3.0, 30.0, 60.0] {
            for walk in [0.0, 2.0] {
                let mut stage = setting.floor();
                stage.go(Vector::NEG_X, walk);
                stage.set_external_acceleration(Vector::X * wind).unwrap();
                stage.run_grounded(1.0);
                let start = stage.place().x;
                stage.run_grounded(1.0);
                // The default floor brakes at 60 × 0.5 × 0.5 a second.
                near(stage.place().x - start + walk, wind / 15.0, 0.01 * wind / 15.0 + 1e-4);
            }
        }
    });
}

#[test]
fn an_updraft_lifts_it_only_if_it_outpulls_gravity() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        stage.set_external_acceleration(Vector::Y * 9.7).unwrap();
        stage.run_grounded(2.0);
        near_point(stage.place(), Vector::ZERO, 1e-4);
        stage.set_external_acceleration(Vector::Y * (G + 2.0)).unwrap();
        stage.run(1.0);
        near(stage.place().y, 1.0, 0.01);
    });
}

#[test]
fn it_rests_against_a_wall_whichever_way_the_wind_blows() {
    each_setting(|setting| {
        for (wind, walk) in [(20.0, 0.0), (-20.0, 2.0)] {
            let mut stage = setting.floor_and([slab([0.5, 0.0, -9.0], [1.0, 3.0, 9.0])]);
            stage.go(Vector::X, walk);
            stage.set_external_acceleration(Vector::X * wind).unwrap();
            stage.run(1.5);
            for _ in 0..stage.ticks(0.5) {
                near(stage.tick().move_speed, 0.0, 0.01);
                near(stage.place().x, 0.5 - REACH, 1e-3);
            }
        }
    });
}

#[test]
fn a_current_carries_a_swimmer_at_its_acceleration_over_the_drag() {
    let mut rig = Rig::new([0.0; 3]);
    rig.set_locomotion(Locomotion::Swim);
    rig.set_external_acceleration([2.0, -1.0, 0.0]).unwrap();
    near_point(rig.run(3.0).linear_velocity, [0.5, -0.25, 0.0], 1e-3);
}
