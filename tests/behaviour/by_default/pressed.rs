//! Pressing into a place from which there is no way on, and being pressed by bodies.

use crate::getting_through::sweep::*;
use crate::rig::*;

/// Returns the longest move of any tick in the next second.
fn restlessness(rig: &mut Rig) -> f32 {
    let mut longest = 0.0_f32;
    rig.watch(1.0, |_, before, now| longest = longest.max(now.position.distance(before.position)));
    longest
}

#[test]
fn comes_to_rest_between_two_big_balls() {
    each_gait(|gait| {
        for (radius, height, gap) in
            [(2.0, 1.0, 0.3), (3.0, 3.0, 0.0), (1.5, -0.2, 0.1), (5.0, 0.5, 0.5)]
        {
            for degrees in [0.0, 12.0] {
                println!("radius {radius} at {height}, {gap} apart, {degrees}° off");
                let ball = |side: f32| {
                    ColliderBuilder::ball(radius).translation(v(
                        0.0,
                        height,
                        side * (radius + 0.5 * gap),
                    ))
                };
                let mut rig = gait.with(&[], [ball(1.0), ball(-1.0)], [-3.0, 0.0, 0.0]);
                rig.go(heading(degrees), gait.speed);
                rig.run(1.0 + 8.0 / gait.speed);
                if rig.feet().x < 0.0 {
                    near(restlessness(&mut rig), 0.0, 1e-4);
                }
            }
        }
    });
}

#[test]
fn comes_to_rest_against_a_door_that_it_has_pushed_onto_its_stop() {
    for (order, hertz) in ORDERS.into_iter().flat_map(|order| RATES.map(|hertz| (order, hertz))) {
        for (mass, speed, is_limit) in [
            (20.0, 2.0, true),
            (20.0, 5.0, false),
            (5.0, 0.5, true),
            (100.0, 5.0, true),
            (100.0, 2.0, false),
        ] {
            println!("{order:?} at {hertz} Hz, {mass} kg at {speed} m/s, joint limit: {is_limit}");
            let mut rig = Rig::on_floor().order(order).rate(hertz);
            let hinge = v(1.0, 1.1, -0.6);
            let frame = rig.body(RigidBodyBuilder::fixed().translation(hinge), []);
            let leaf = slab([-0.03, -1.0, 0.0], [0.03, 1.0, 1.4]).mass(mass);
            let door = rig.body(RigidBodyBuilder::dynamic().translation(hinge), [leaf]);
            let mut joint = RevoluteJointBuilder::new(Vector::Y);
            if is_limit {
                joint = joint.limits([-0.3, 0.3]);
            } else {
                rig.fixed(slab([1.4, 0.0, 0.5], [2.0, 2.0, 0.9]));
            }
            rig.world.impulse_joints.insert(frame, door, joint, true);
            rig.settle();
            // The door turns the walk towards its free end, where a wall keeps it from sliding off.
            rig.fixed(slab([-9.0, 0.0, REACH], [0.95, 2.0, 1.0]));
            rig.go(Vector::X, speed);
            rig.run(1.5 / speed + 3.0);
            near(restlessness(&mut rig), 0.0, 1e-4);
        }
    }
}

#[test]
fn a_light_body_that_is_driven_at_it_stays_out_of_the_capsule() {
    for (order, hertz) in ORDERS.into_iter().flat_map(|order| RATES.map(|hertz| (order, hertz))) {
        for (mass, speed) in [(1.0, 8.0), (0.1, 3.0), (20.0, 8.0)] {
            println!("{order:?} at {hertz} Hz, {mass} kg at {speed} m/s");
            let mut rig = Rig::on_floor().order(order).rate(hertz);
            rig.settle();
            let free = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
            let body = rig.body(
                free.translation(v(-2.0, 1.0, 0.0)),
                [ColliderBuilder::cuboid(0.2, 0.2, 0.2).mass(mass)],
            );
            let mut overlaps = Vec::new();
            for _ in 0..(1.5 * hertz) as u32 {
                rig.world.bodies[body].set_linvel(Vector::X * speed, true);
                let x = rig.tick().position.x;
                overlaps.push(rig.world.bodies[body].translation().x + 0.2 + 0.3 - x);
            }
            let deepest = overlaps.iter().copied().fold(0.0, f32::max);
            assert!(deepest < 0.01, "{overlaps:?}");
        }
    }
}

#[test]
fn a_light_body_that_is_deep_in_it_pushes_it_at_no_more_than_twice_its_own_speed() {
    for (order, hertz) in ORDERS.into_iter().flat_map(|order| RATES.map(|hertz| (order, hertz))) {
        println!("{order:?} at {hertz} Hz");
        let mut rig = Rig::on_floor().order(order).rate(hertz);
        rig.settle();
        let free = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
        let body = rig.body(
            free.translation(v(-0.3, 1.0, 0.0)),
            [ColliderBuilder::cuboid(0.2, 0.2, 0.2).mass(5.0)],
        );
        let mut x = 0.0;
        for tick in 1..=hertz as u32 {
            rig.world.bodies[body].set_linvel(Vector::X, true);
            x = rig.tick().position.x;
            // The last of the overlap, which is the skin's 2 cm, is cleared at once.
            assert!(x < 2.0 * tick as f32 / hertz + 0.02, "{x} at tick {tick}");
        }
        near(x - rig.world.bodies[body].translation().x, 0.2 + 0.32, 0.02);
    }
}

#[test]
fn a_heavy_slab_that_pins_it_to_a_wall_crushes_it_and_does_not_pass_through() {
    for (order, hertz) in ORDERS.into_iter().flat_map(|order| RATES.map(|hertz| (order, hertz))) {
        for (speed, phase) in
            [30.0, 15.0].into_iter().flat_map(|s| [0.0, 0.23, 0.51, 0.8].map(|p| (s, p)))
        {
            println!("{order:?} at {hertz} Hz, {speed} m/s, {phase}");
            let mut rig = Rig::on_floor().order(order).rate(hertz);
            rig.fixed(slab([0.7, 0.0, -9.0], [3.0, 9.0, 9.0]));
            rig.settle();
            let free = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
            let free = free.translation(v(-4.0 - phase, 1.1, 0.0)).linvel(Vector::X * speed);
            let body = rig.body(free, [ColliderBuilder::cuboid(0.1, 1.0, 2.0).mass(300.0)]);
            rig.watch(2.0, |rig, _, now| {
                let ahead = now.position.x - rig.world.bodies[body].translation().x;
                assert!(ahead > 0.39 || now.is_crushed, "{ahead} m ahead, and not crushed");
                assert!(now.position.x < 0.401);
            });
        }
    }
}
