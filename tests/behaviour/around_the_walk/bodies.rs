//! Fast bodies, split steps and sensors.

use std::sync::mpsc::channel;

use crate::among_others::each_rig;
use crate::rig::*;

#[test]
fn a_body_that_hits_the_other_side_of_a_thin_wall_does_not_move_the_character() {
    let shapes = [0.1, 0.25, 0.5, 0.9].map(ColliderBuilder::ball);
    let shapes = shapes.into_iter().chain([0.2, 0.6].map(|it| ColliderBuilder::cuboid(it, it, it)));
    for shape in shapes {
        for (mass, speed, thickness) in
            [(80.0, 15.0, 0.1), (500.0, 8.0, 0.05), (20.0, 40.0, 0.1), (80.0, 30.0, 0.2)]
        {
            for (phase, is_mesh) in [(0.0, false), (0.09, true), (0.17, false), (0.31, true)] {
                println!("{:?} of {mass} kg at {speed} m/s, {phase}", shape.shape.as_typed_shape());
                each_rig([0.0; 3], |mut rig| {
                    rig.fixed(plate(50.0));
                    let wall = slab([-REACH - thickness, 0.0, -5.0], [-REACH, 4.0, 5.0]);
                    rig.fixed(if is_mesh { meshed(wall) } else { wall });
                    rig.settle();
                    let thrown = RigidBodyBuilder::dynamic().translation(v(-3.0 - phase, 1.0, 0.1));
                    let thrown = thrown.linvel(Vector::X * speed).gravity_scale(0.0);
                    rig.body(thrown, [shape.clone().mass(mass)]);
                    rig.watch(0.7, |_, _, now| near_point(now.foot_position, [0.0; 3], 1e-3));
                });
            }
        }
    }
}

#[test]
fn nor_does_it_when_a_mover_passes_close_by() {
    for (side, speed) in [-1.0, 1.0].into_iter().flat_map(|side| [(side, 8.0), (side, 20.0)]) {
        for (phase, is_wall_first) in [(0.0, false), (0.09, true), (0.17, false), (0.31, true)] {
            println!("a rail on side {side} at {speed} m/s, {phase}");
            each_rig([0.0; 3], |mut rig| {
                rig.fixed(plate(50.0));
                let wall = slab([-REACH - 0.05, 0.0, -5.0], [-REACH, 4.0, 5.0]);
                is_wall_first.then(|| rig.fixed(wall.clone()));
                let rail = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
                let rail = rail.translation(v(0.0, 1.0, 0.6 * side));
                rig.body(rail, [ColliderBuilder::cuboid(90.0, 0.02, 0.02)]);
                (!is_wall_first).then(|| rig.fixed(wall));
                rig.settle();
                let thrown = RigidBodyBuilder::dynamic().translation(v(-3.0 - phase, 1.0, 0.0));
                let thrown = thrown.linvel(Vector::X * 30.0).gravity_scale(0.0);
                rig.body(thrown, [ColliderBuilder::ball(0.5).mass(80.0)]);
                rig.watch(0.7, |_, _, now| near_point(now.foot_position, [0.0; 3], 1e-3));
            });
        }
    }
}

#[test]
fn the_same_body_still_strikes_through_a_doorway() {
    each_rig([0.0; 3], |mut rig| {
        rig.fixed(plate(50.0));
        for side in [-1.0_f32, 1.0] {
            rig.fixed(ColliderBuilder::cuboid(0.05, 2.0, 2.0).translation(v(
                -0.4,
                2.0,
                2.4 * side,
            )));
        }
        rig.settle();
        let thrown = RigidBodyBuilder::dynamic().translation(v(-3.0, 1.0, 0.0)).gravity_scale(0.0);
        rig.body(thrown.linvel(Vector::X * 15.0), [ColliderBuilder::ball(0.3).mass(80.0)]);
        let struck = rig.until(0.5, |_, now| now.move_speed > 0.0);
        near(struck.move_speed, 15.0 * 80.0 / 150.0, 0.1);
    });
}

/// Makes Rapier split each step, with a bullet that bounces between two far walls.
fn split_steps(rig: &mut Rig) {
    rig.world.integration_parameters.max_ccd_substeps = 2;
    for x in [-0.6, 0.6] {
        let wall = ColliderBuilder::cuboid(0.2, 9.0, 9.0).translation(v(x, 0.0, 500.0));
        rig.fixed(wall.restitution(1.0).friction(0.0));
    }
    let bullet = RigidBodyBuilder::dynamic().translation(Vector::Z * 500.0).gravity_scale(0.0);
    let ball = ColliderBuilder::ball(0.05).restitution(1.0);
    rig.body(bullet.ccd_enabled(true).linvel(Vector::X * 300.0), [ball]);
}

/// Keeps that bullet going, ticks, and says whether the step hid the move of `mover`.
fn tick_split(rig: &mut Rig, mover: RigidBodyHandle) -> bool {
    for (_, bullet) in rig.world.bodies.iter_mut().filter(|(_, body)| body.is_ccd_enabled()) {
        bullet.set_translation(Vector::Z * 500.0, true);
        bullet.set_linvel(Vector::X * 300.0, true);
    }
    rig.tick();
    rig.world.bodies[mover].linvel() == Vector::ZERO
}

#[test]
fn a_wall_pushes_and_gives_its_velocity_when_steps_are_split() {
    for speed in [2.0, 20.0, 55.0] {
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(plate(200.0));
            split_steps(&mut rig);
            let wall = slab([-2.02, 0.0, -3.0], [-2.0, 3.0, 3.0]);
            let wall = rig.deck([wall], steady(Vector::X * speed));
            rig.settle();
            while rig.time < f64::from(8.0 / speed) {
                assert!(tick_split(&mut rig, wall));
                let face = rig.world.bodies[wall].translation().x - 2.0;
                assert!(rig.feet().x > face + 0.299, "at {speed} m/s: {}", rig.feet().x - face);
            }
            near(rig.velocity().x, speed, 0.01 * speed);
        });
    }
}

#[test]
fn a_deck_carries_and_gives_its_velocity_when_steps_are_split() {
    for velocity in [v(8.0, 0.0, 0.0), v(0.0, 3.0, -20.0), v(1.0, -4.0, 0.0)] {
        each_rig([0.0; 3], |mut rig| {
            split_steps(&mut rig);
            let deck = rig.deck([plate(4.0)], steady(velocity));
            rig.settle();
            for tick in 0..(2.0 / rig.dt) as usize {
                if tick == 5 {
                    rig.jump();
                }
                assert!(tick_split(&mut rig, deck));
                near_point(flat(rig.on(deck)), [0.0; 3], 0.01);
                near_point(rig.snapshot().platform_velocity, velocity, 0.01);
            }
            assert_eq!(rig.count(|event| matches!(event, Event::Landed { .. })), 1);
        });
    }
}

#[test]
fn every_crossing_of_a_thin_sensor_is_reported_once() {
    for order in ORDERS {
        for (speed, hertz, thickness) in [(25.0, 30.0, 0.1), (60.0, 60.0, 0.01), (9.0, 30.0, 0.1)] {
            let (mut rig, mut ours) = (Rig::on_floor().order(order).rate(hertz), 0);
            rig.character.attach_body(&mut rig.world);
            let gates = (0..20).map(|n| {
                let x = 5.0 + 3.137 * n as f32;
                let gate = slab([x, 0.0, -2.0], [x + thickness, 3.0, 2.0]).sensor(true);
                rig.fixed(gate.active_events(ActiveEvents::COLLISION_EVENTS))
            });
            let (gates, mut crossed): (Vec<_>, Vec<_>) = (gates.collect(), Vec::new());
            let (sender, collisions) = channel();
            let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
            rig.settle();
            rig.press(|input| input.with_velocity([speed, 0.0, 0.0]));
            while rig.feet().x < 75.0 {
                rig.character.step(&mut rig.world, rig.dt).unwrap();
                rig.world.step_with_events(&(), &collector);
                for event in rig.events() {
                    let Event::CrossedSensor { collider, .. } = *event else { continue };
                    crossed.push(collider);
                    ours += 1;
                }
                let started = collisions.try_iter().filter(|event| event.started());
                let touched = started.flat_map(|event| [event.collider1(), event.collider2()]);
                crossed.extend(touched.filter(|collider| gates.contains(collider)));
            }
            assert_eq!(crossed, gates);
            assert_eq!(ours > 0, speed / hertz > 0.6 + thickness);
        }
    }
}

#[test]
fn solver_groups_and_dominance_do_not_part_the_character_from_a_body() {
    let mut rig = Rig::on_floor();
    let wall = slab([1.0, 0.0, -2.0], [1.2, 2.0, 2.0]).solver_groups(InteractionGroups::none());
    rig.fixed(wall);
    let dominant = RigidBodyBuilder::dynamic().translation(v(-1.0, 0.4, 0.0)).dominance_group(99);
    let block = rig.body(dominant, [ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(20.0)]);
    rig.go(Vector::X, 2.0);
    near(rig.run(1.0).position.x, 1.0 - REACH, 1e-3);
    rig.go(Vector::NEG_X, 2.0);
    rig.run(2.0);
    assert!(rig.world.bodies[block].translation().x < -2.0);
}
