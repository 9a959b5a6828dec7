//! Dynamic bodies, the character's own body, and other characters.

use crate::rig::*;

/// Runs `test` in both step orders, with and without a body, on fixed ground and on a moving deck.
/// The ground's body is the frame to measure in.
fn everywhere(test: impl Fn(Rig, RigidBodyHandle, Vector)) {
    for (order, has_body, velocity) in
        (0..8).map(|n| (ORDERS[n & 1], n & 2 != 0, v(2.0, 0.0, 1.0) * (n >> 2) as f32))
    {
        println!("{order:?}, body: {has_body}, ground at {velocity}");
        let mut rig = Rig::new([0.0; 3]).order(order);
        let kind = if velocity == Vector::ZERO {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_velocity_based()
        };
        let ground = rig.body(kind.linvel(velocity), [plate(60.0)]);
        if has_body {
            rig.character.attach_body(&mut rig.world);
        }
        rig.settle();
        test(rig, ground, velocity);
    }
}

fn place_on(rig: &Rig, body: RigidBodyHandle, ground: RigidBodyHandle) -> Vector {
    rig.world.bodies[body].center_of_mass() - rig.world.bodies[ground].translation()
}

#[test]
fn pushes_crates_by_their_mass_up_to_a_force_limit() {
    for (mass, offset) in
        [(0.1, 0.0), (5.0, 0.0), (5.0, 3.0), (70.0, 0.0), (70.0, 3.0), (5000.0, 0.0)]
    {
        println!("{mass} kg, {offset} off");
        everywhere(|mut rig, ground, velocity| {
            let body = RigidBodyBuilder::dynamic()
                .translation(rig.feet() + v(1.5, 0.5, -offset))
                .linvel(velocity);
            let body = rig.body(
                body,
                [ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(Vector::Z * offset).mass(mass)],
            );
            let start = place_on(&rig, body, ground);
            rig.go(Vector::X, 2.0);
            rig.watch(2.0, |rig, _, now| {
                assert!((rig.world.bodies[body].linvel() - velocity).length() < 3.0);
                assert!(place_on(rig, body, ground).y > 0.48 && now.is_on_ground);
            });
            let moved = (place_on(&rig, body, ground) - start).x;
            let expected = match mass {
                ..10.0 => 2.8..3.6,
                ..100.0 => 2.0..3.2,
                _ => -0.002..0.002,
            };
            assert!(expected.contains(&moved), "it moved {moved}");
        });
    }
}

#[test]
fn a_sliding_box_pushes_it_and_they_share_the_momentum() {
    everywhere(|mut rig, _, velocity| {
        let sliding = RigidBodyBuilder::dynamic()
            .translation(rig.feet() + v(-2.0, 1.0, 0.0))
            .linvel(velocity + Vector::X * 6.0);
        let slippery = ColliderBuilder::cuboid(1.0, 1.0, 1.0)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min);
        let body = rig.body(sliding.lock_rotations(), [slippery.mass(500.0)]);
        let hit = rig.until(1.0, |_, now| now.move_speed > 0.0);
        near(hit.relative_velocity.x, 6.0 * 500.0 / 570.0, 0.1);
        near((rig.world.bodies[body].linvel() - velocity).x, 6.0 * 500.0 / 570.0, 0.1);
        rig.watch(3.0, |rig, _, _| assert!(rig.on(body).x > 1.299, "{}", rig.on(body)));
    });
}

#[test]
fn a_light_body_bounces_off_without_moving_it() {
    everywhere(|mut rig, ground, velocity| {
        let start = rig.on(ground);
        let thrown = RigidBodyBuilder::dynamic()
            .translation(rig.feet() + v(-2.0, 1.2, 0.0))
            .linvel(velocity + Vector::X * 12.0);
        let ball = rig.body(thrown, [ColliderBuilder::ball(0.1).mass(0.1).restitution(0.5)]);
        rig.run(0.3);
        near((rig.world.bodies[ball].linvel() - velocity).x, -6.0, 0.1);
        near_point(rig.on(ground), start, 0.005);
    });
}

#[test]
fn a_dropped_crate_rests_on_its_head_without_crushing_it() {
    for mass in [0.1, 10.0, 300.0] {
        everywhere(|mut rig, ground, velocity| {
            let start = rig.on(ground);
            let dropped = RigidBodyBuilder::dynamic()
                .translation(rig.feet() + Vector::Y * 3.0)
                .linvel(velocity);
            let body = rig.body(
                dropped.lock_rotations(),
                [ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(mass)],
            );
            rig.watch(4.0, |_, _, now| assert!(now.is_on_ground && !now.is_crushed));
            near(place_on(&rig, body, ground).y, 1.82 + 0.4, 0.025);
            near_point(rig.on(ground), start, 1e-3);
        });
    }
}

#[test]
fn its_body_is_hit_by_rays_fires_sensors_and_can_be_removed() {
    for order in ORDERS {
        let mut rig = Rig::on_floor().order(order);
        let sensor = rig.fixed(slab([3.0, 0.0, -1.0], [9.0, 3.0, 1.0]).sensor(true));
        let body = rig.character.attach_body(&mut rig.world);
        assert_eq!(rig.character.attach_body(&mut rig.world), body);
        let collider = rig.collider_of(body);
        let from_above = |rig: &Rig| {
            let ray = Ray::new(rig.feet() + Vector::Y * 5.0, Vector::NEG_Y);
            let (hit, distance) = rig
                .world
                .cast_ray(&ray, 9.0, true, QueryFilter::default().exclude_sensors())
                .unwrap();
            (hit == collider, 5.0 - distance)
        };
        rig.go(Vector::X, 2.0);
        rig.settle();
        assert_ne!(rig.world.intersection_pair(sensor, collider), Some(true));
        rig.run(2.0);
        rig.stop();
        rig.run(1.0);
        assert_eq!(rig.world.intersection_pair(sensor, collider), Some(true));
        assert!(from_above(&rig).0);
        near(from_above(&rig).1, 1.82, 1e-3);
        rig.press(|input| input.with_crouch(true));
        rig.run(0.1);
        near(from_above(&rig).1, 1.1, 1e-3);
        rig.character.detach_body(&mut rig.world);
        rig.run_grounded(0.1);
        assert_eq!(
            (rig.world.bodies.len(), rig.world.colliders.len(), rig.character.body()),
            (0, 2, None)
        );
    }
}

#[test]
fn its_body_adds_no_weight() {
    let sunk = |has_body| {
        let mut rig = Rig::new([0.0, 0.3, 0.0]);
        let raft =
            rig.body(RigidBodyBuilder::dynamic().gravity_scale(0.0), [plate(3.0).mass(700.0)]);
        if has_body {
            rig.character.attach_body(&mut rig.world);
        }
        rig.run(2.0);
        rig.world.bodies[raft].linvel().y
    };
    near(sunk(true), -2.0 * G * 70.0 / 770.0, 0.02);
    near(sunk(true), sunk(false), 1e-5);
}

/// The paths over the ground of two characters with bodies, stepped in one of three ways.
fn meet(
    second_at: f32,
    walks: [f32; 2],
    ground_speed: f32,
    way: usize,
    order: StepOrder,
) -> [Vec<Vector>; 2] {
    let mut rig = Rig::new([0.0; 3]);
    let ground = rig.body(RigidBodyBuilder::kinematic_velocity_based(), [plate(60.0)]);
    let mut pair = [0.0, second_at]
        .map(|x| CharacterController::new(CharacterConfig::default(), [x, STANDING, 0.0]).unwrap());
    let mut paths = [Vec::new(), Vec::new()];
    for (character, walk) in pair.iter_mut().zip(walks) {
        character.attach_body(&mut rig.world);
        character.set_step_order(order);
        character.set_movement(MovementInput::default().with_joystick(walk, 0.0).with_run(true));
    }
    for tick in 0..120 {
        rig.world.bodies[ground]
            .set_linvel(Vector::X * if tick > 0 { ground_speed } else { 0.0 }, true);
        if order == StepOrder::AfterWorld {
            rig.world.step();
        }
        match way {
            0 => pair.iter_mut().try_for_each(|one| one.step(&mut rig.world, rig.dt)),
            1 => pair.iter_mut().rev().try_for_each(|one| one.step(&mut rig.world, rig.dt)),
            _ => step_all(&mut pair, &mut rig.world, rig.dt),
        }
        .unwrap();
        if order == StepOrder::BeforeWorld {
            rig.world.step();
        }
        for ((path, character), walk) in paths.iter_mut().zip(&pair).zip(walks) {
            assert!(walk != 0.0 || character.snapshot().move_speed < 1e-3);
            path.push(character.snapshot().foot_position - rig.world.bodies[ground].translation());
        }
    }
    paths
}

#[test]
fn characters_block_each_other_in_any_order_and_part_when_spawned_together() {
    for (way, order, speed) in (0..12).map(|n| (n % 3, ORDERS[n / 3 % 2], [0.0, 40.0][n / 6])) {
        println!("way {way}, {order:?}, ground at {speed}");
        let [walker, idler] = meet(3.0, [1.0, 0.0], speed, way, order);
        idler.iter().for_each(|place| near_point(*place, [3.0, 0.0, 0.0], 1e-3));
        near_point(walker[119], [3.0 - 0.62, 0.0, 0.0], 2e-3);

        let [left, right] = meet(3.0, [1.0, -1.0], speed, way, order);
        left.iter().zip(&right).for_each(|(a, b)| assert!(a.distance(*b) > 0.619));

        let [one, other] = meet(0.0, [0.0, 0.0], speed, way, order);
        near(one[10].distance(other[10]), 0.62, 2e-3);
        near_point(one[119], one[10], 1e-3);
    }
}

#[test]
fn a_heap_of_characters_spawned_at_one_point_all_part() {
    for count in [4, 12] {
        let mut rig = Rig::on_floor();
        // The last one is dropped on the others' heads.
        let spawn = |n| {
            CharacterController::new(
                CharacterConfig::default(),
                [0.0, if n == count { 3.0 } else { STANDING }, 0.0],
            )
            .unwrap()
        };
        let mut heap: Vec<_> = (1..=count).map(spawn).collect();
        heap.iter_mut().for_each(|one| _ = one.attach_body(&mut rig.world));
        for _ in 0..240 {
            step_all(&mut heap, &mut rig.world, rig.dt).unwrap();
            rig.world.step();
        }
        let ends: Vec<_> = heap.iter().map(CharacterController::snapshot).collect();
        for (index, end) in ends.iter().enumerate() {
            assert!(end.is_on_ground && end.move_speed == 0.0, "{end:#?}");
            assert!(ends[..index].iter().all(|other| other.position.distance(end.position) > 0.6));
        }
    }
}

#[test]
fn a_character_balanced_on_another_s_head_slips_off() {
    let mut rig = Rig::on_floor();
    rig.character.attach_body(&mut rig.world);
    let mut above = CharacterController::new(CharacterConfig::default(), [0.0, 3.0, 0.0]).unwrap();
    for _ in 0..180 {
        above.step(&mut rig.world, rig.dt).unwrap();
        rig.tick();
    }
    assert!(above.snapshot().is_on_ground);
}

#[test]
fn a_light_crate_that_is_driven_into_it_pushes_it() {
    for (order, mass, hertz) in
        (0..12).map(|n| (ORDERS[n % 2], [5.0, 50.0][n / 2 % 2], RATES[n / 4]))
    {
        let mut rig = Rig::on_floor().order(order).rate(hertz);
        rig.deck([slab([-1.0, 0.0, -3.0], [0.0, 3.0, 3.0])], |t| at(3.0 * t - 2.0, 0.0, 0.0));
        let upright = RigidBodyBuilder::dynamic().translation(v(-1.5, 0.5, 0.0)).lock_rotations();
        let load = rig.body(upright, [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]);
        rig.watch(2.0, |rig, _, _| {
            assert!(
                rig.on(load).x > 0.8 - 2.0 * 3.0 * rig.dt,
                "{mass} kg at {hertz} Hz: {}",
                rig.on(load)
            )
        });
        assert!(rig.feet().x > 5.0);
    }
}

#[test]
fn a_fast_slab_of_nearly_its_own_mass_does_not_pass_through() {
    for (order, phase) in (0..16).map(|n| (ORDERS[n % 2], 0.1 * (n / 2) as f32)) {
        let mut rig = Rig::on_floor().order(order);
        rig.settle();
        let thrown = RigidBodyBuilder::dynamic()
            .translation(v(-4.0 - phase, 1.1, 0.0))
            .linvel(Vector::X * 45.0);
        let slab = rig.body(
            thrown.lock_rotations().gravity_scale(0.0),
            [ColliderBuilder::cuboid(0.1, 1.0, 1.0).mass(60.0)],
        );
        rig.watch(1.0, |rig, _, _| assert!(rig.on(slab).x > 0.1, "{}", rig.on(slab)));
    }
}

#[test]
fn pushing_a_crate_against_a_raft_s_own_wall_does_not_propel_the_raft() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        let afloat =
            RigidBodyBuilder::dynamic().lock_rotations().enabled_translations(true, false, true);
        let raft = rig.body(
            afloat,
            [plate(4.0).mass(290.0), slab([2.0, 0.0, -4.0], [2.2, 2.0, 4.0]).mass(10.0)],
        );
        rig.body(
            RigidBodyBuilder::dynamic().translation(v(1.5, 0.5, 0.0)),
            [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(70.0)],
        );
        rig.settle();
        rig.go(Vector::X, 2.0);
        rig.run(6.0);
        rig.stop();
        rig.run(0.5);
        near(rig.world.bodies[raft].linvel().x, 0.0, 0.01);
    }
}
