//! Light ground that is driven, which the fall-off curve must not make strong.

use crate::among_others::each_rig;
use crate::rig::*;

/// Puts a box under the feet, on a floor, and lets both settle.
fn stand_on_box(rig: &mut Rig, mass: f32, thickness: f32) -> RigidBodyHandle {
    rig.fixed(slab([-9.0, -2.0, -9.0], [9.0, -thickness, 9.0]));
    let shape = slab([-0.5, -thickness, -0.5], [0.5, 0.0, 0.5]).mass(mass);
    let body = rig.body(RigidBodyBuilder::dynamic(), [shape]);
    rig.settle();
    body
}

#[test]
fn a_crate_that_is_pulled_up_lifts_its_rider_only_if_the_force_can() {
    for (mass, force) in [
        (5.0, 450.0),
        (2.0, 300.0),
        (20.0, 800.0),
        (50.0, 1100.0),
        (5.0, 60.0),
        (20.0, 1400.0),
        (1.0, 450.0),
    ] {
        for by_impulse in [false, true] {
            println!("{force} N on {mass} kg, by impulses: {by_impulse}");
            each_rig([0.0; 3], |mut rig| {
                let body = stand_on_box(&mut rig, mass, 0.5);
                // A crate that is held up by its middle would topple under its rider.
                rig.world.bodies[body].lock_rotations(force > 1150.0, true);
                let acceleration = (force / (mass + 70.0) - G).max(0.0);
                while rig.time < 2.0 {
                    let (body, pull) = (&mut rig.world.bodies[body], Vector::Y * force);
                    body.reset_forces(true);
                    match by_impulse {
                        true => body.apply_impulse(pull * rig.dt, true),
                        false => body.add_force(pull, true),
                    }
                    let (height, time) = (rig.tick().foot_position.y, rig.time as f32);
                    // Debris may rock by the skin unfelt, and a step moves the bare crate before its rider answers.
                    let unseen = 0.1 + force / mass * rig.dt * rig.dt;
                    assert!(
                        height < 0.55 * acceleration * time * time + unseen,
                        "{height} at {time}"
                    );
                }
                near(
                    rig.feet().y,
                    2.0 * acceleration,
                    0.2 * acceleration + 0.05 + force / mass * rig.dt * rig.dt,
                );
            });
        }
    }
}

#[test]
fn nor_does_one_that_the_game_drives_at_a_set_speed_with_too_little_force() {
    for (mass, force) in [(5.0, 450.0), (1.0, 450.0), (2.0, 300.0), (10.0, 600.0)] {
        println!("{force} N on {mass} kg");
        each_rig([0.0; 3], |mut rig| {
            let body = stand_on_box(&mut rig, mass, 0.5);
            let unseen = 0.05 + force / mass * rig.dt * rig.dt;
            while rig.time < 3.0 {
                let body = &mut rig.world.bodies[body];
                let wanted = mass * (2.0 - body.linvel().y + G * rig.dt);
                body.apply_impulse(Vector::Y * wanted.clamp(0.0, force * rig.dt), true);
                assert!(rig.tick().foot_position.y < unseen, "{} at {}", rig.feet(), rig.time);
            }
        });
    }
}

#[test]
fn a_slab_that_is_kicked_up_lifts_its_rider_by_its_momentum_alone() {
    for (mass, speed) in [(1.0, 8.0), (0.2, 20.0), (10.0, 8.0), (30.0, 12.0)] {
        for launch in [false, true] {
            println!("{mass} kg at {speed} m/s");
            each_rig([0.0; 3], |rig| {
                let mut rig = rig.tuned(|config| config.platform.launch = launch);
                let slab = stand_on_box(&mut rig, mass, 0.1);
                let shared = speed * mass / (mass + 70.0);
                let (height, margin) = (shared * shared / (2.0 * G), 0.03 + shared * rig.dt);
                let [first, second] = [0; 2].map(|_| {
                    rig.world.bodies[slab].set_linvel(Vector::Y * speed, true);
                    let mut highest = 0.0_f32;
                    rig.watch(1.5, |_, _, now| highest = highest.max(now.foot_position.y));
                    highest
                });
                near(first, height, margin);
                assert!(second < height + 0.1, "{second} the second time");
            });
        }
    }
}

#[test]
fn a_slab_that_is_kicked_or_pushed_sideways_takes_its_rider_only_as_far_as_it_can() {
    for (mass, speed, force) in [(1.0, 8.0, 0.0), (10.0, 12.0, 0.0), (5.0, 0.0, 100.0)] {
        println!("{mass} kg at {speed} m/s, under {force} N");
        each_rig([0.0; 3], |mut rig| {
            let slab = stand_on_box(&mut rig, mass, 0.1);
            rig.world.bodies[slab].set_linvel(Vector::X * speed, true);
            rig.world.bodies[slab].add_force(Vector::X * force, true);
            // Debris moves unfelt at the speed of a fall through the skin. The floor feels only the slab.
            let shared = speed * mass / (mass + 70.0) + (2.0 * G * 0.02).sqrt();
            let travel = match force > 0.0 {
                true => shared + 0.5 * (force - 0.5 * mass * G) / (mass + 70.0),
                false => shared * shared / G,
            };
            let unseen = (speed + force / mass) * rig.dt;
            let end = rig.run_grounded(1.0).position.x;
            assert!(0.0 < end && end < travel + unseen, "{end} against {travel}");
        });
    }
}

#[test]
fn a_light_sled_slides_and_is_carried_as_if_it_had_no_rider() {
    for (slope, friction, acceleration) in [(0.3_f32, 0.0, 0.0), (0.0, 1.0, 3.0)] {
        each_rig([0.0; 3], |mut rig| {
            let turn = Pose::rotation(Vector::Z * -slope);
            let deck = slab([-9.0, -2.0, -9.0], [30.0, -0.3, 9.0]).friction(friction);
            rig.deck([deck], move |t| at(0.5 * acceleration * t * t, 0.0, 0.0) * turn);
            let sled = slab([-0.6, -0.3, -0.4], [0.6, 0.0, 0.4]).mass(5.0).friction(friction);
            let [ridden, empty] = [0.0, 3.0].map(|z| {
                let body = RigidBodyBuilder::dynamic().pose(at(0.0, 0.0, z) * turn);
                rig.body(body, [sled.clone()])
            });
            assert_eq!(rig.run(2.0).stand_body, Some(ridden));
            let [ridden, empty] = [ridden, empty].map(|it| rig.world.bodies[it].translation().x);
            assert!(empty > 5.0);
            near(ridden, empty, 0.02 * empty);
        });
    }
}

#[test]
fn debris_on_a_rising_lift_is_still_spared() {
    each_rig([0.0; 3], |mut rig| {
        rig.deck([slab([-9.0, -2.0, -9.0], [9.0, -0.3, 9.0])], |t| at(0.0, 0.5 * t * t, 0.0));
        rig.body(
            RigidBodyBuilder::dynamic(),
            [slab([-0.4, -0.3, -0.4], [0.4, 0.0, 0.4]).mass(5.0)],
        );
        rig.settle();
        rig.watch(3.0, |_, _, now| assert!(now.is_on_platform && now.counter_scale == 0.0));
    });
}
