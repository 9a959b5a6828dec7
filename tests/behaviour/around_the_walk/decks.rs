//! Very fast decks, very slow ticks and floors that are replaced.

use crate::rig::*;

#[test]
fn a_character_that_is_spawned_on_a_very_fast_deck_keeps_its_place() {
    each_way(|way| {
        for (speed, hertz) in [(130.0, 60.0), (70.0, 30.0), (300.0, 60.0), (100.0, 240.0)] {
            for (half, direction) in [(20.0, Vector::X), (0.6, v(-0.6, 0.0, 0.8))] {
                println!("{speed} m/s at {hertz} Hz, {half} m each way");
                let mut rig = empty(way).rate(hertz);
                let deck = rig.deck([plate(half)], steady(direction * speed));
                rig.watch(0.5, |rig, _, _| near_point(rig.on(deck), [0.0, REACH, 0.0], 0.01));
                assert!(rig.snapshot().is_on_platform);
            }
        }
    });
}

#[test]
fn so_does_one_that_is_spawned_just_over_a_deck_that_sinks_fast() {
    for velocity in [v(0.0, -5.0, 0.0), v(0.0, -25.0, 0.0), v(130.0, -8.0, 0.0)] {
        for height in [0.1, 0.25] {
            println!("{height} over a deck that moves at {velocity}");
            crate::among_others::each_rig([0.0, height, 0.0], |mut rig| {
                let deck = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity);
                let deck = rig.body(deck, [plate(6.0)]);
                rig.run(1.0);
                near_point(rig.on(deck), [0.0, REACH, 0.0], 0.01);
            });
        }
    }
}

#[test]
fn a_deck_that_is_teleported_under_a_new_character_does_not_throw_it() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        rig.deck([plate(1.0)], |t| at(if t > 0.0 { 0.0 } else { -4.0 }, 0.0, 0.0));
        near_point(rig.run(0.5).foot_position, [0.0; 3], 1e-3);
    }
}

#[test]
fn a_jump_in_slow_motion_lands_where_it_does_on_a_deck_far_from_the_origin() {
    for order in ORDERS {
        for (x, speed, pace, wait) in
            [(600.0, 0.3, 0.01, 0.4), (600.0, 0.3, 0.01, 0.03), (-3000.0, 1.1, 0.05, 0.4)]
        {
            let mut rig = Rig::new([x, 0.0, 0.0]).order(order).rate(60.0 / pace);
            let deck = rig.deck([plate(20.0)], move |t| at(x + speed * t, 0.0, 0.0));
            rig.press(|input| input.with_velocity([0.0, 0.0, 5.0]));
            rig.run(wait);
            let start = rig.on(deck);
            rig.jump();
            rig.until(2.0, |_, now| !now.is_on_ground);
            rig.until(2.0, |_, now| now.is_on_ground);
            near_point(rig.on(deck) - start, [0.0, 0.0, 5.0 * 2.0 * 5.0 / G], 0.02);
        }
    }
}

/// Counts the colliders whose rules are asked for.
struct Counter(std::sync::atomic::AtomicUsize);

impl Surfaces for Counter {
    fn surface(&self, _: ColliderHandle, _: &Collider) -> Surface {
        self.0.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        Surface::default()
    }
}

#[test]
fn a_crowd_that_steps_before_the_world_has_looks_only_at_what_is_near() {
    let build = || {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), None);
        let place = |n: u16| v(0.5 * f32::from(n % 2) + 3.0 * f32::from(n / 2), STANDING, 0.0);
        let one = |n| CharacterController::new(CharacterConfig::default(), place(n)).unwrap();
        let mut crowd: Vec<_> = (0..300).map(one).collect();
        crowd.iter_mut().for_each(|one| _ = one.attach_body(&mut world));
        (world, crowd)
    };
    let ([(mut world, mut crowd), (mut other, mut looped)], asked) =
        ([build(), build()], Counter(0.into()));
    step_all_with(&mut crowd, &mut world, &asked, 1.0 / 60.0).unwrap();
    assert!(asked.0.into_inner() < 20 * crowd.len());
    looped.iter_mut().for_each(|one| one.step(&mut other, 1.0 / 60.0).unwrap());
    for (one, same) in crowd.iter().zip(&looped) {
        assert!(one.snapshot().is_on_ground && one.snapshot() == same.snapshot());
    }
    assert!(crowd[1].position().x - crowd[0].position().x > 0.6);
}

#[test]
fn a_crowd_keeps_its_feet_on_floors_that_are_replaced_in_any_order() {
    for (is_looped, inserts_first) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut world = PhysicsWorld::new();
        let floor = |n: usize| plate(2.0).translation(v(4.0 * n as f32, -0.2, 0.0));
        let floors: Vec<_> = (0..5).map(|n| world.insert_collider(floor(n), None)).collect();
        world.insert_collider(plate(1.0).translation(Vector::Z * 99.0), None);
        let one = |n: u8| {
            CharacterController::new(
                CharacterConfig::default(),
                [4.0 * f32::from(n), STANDING, 0.0],
            )
        };
        let mut crowd: Vec<_> = (0..5).map(|n| one(n).unwrap()).collect();
        for tick in 0..20 {
            for turn in (0..2).filter(|_| tick == 10) {
                match (turn == 0) == inserts_first {
                    true => (0..5).for_each(|n| _ = world.insert_collider(floor(n), None)),
                    false => floors.iter().for_each(|&old| _ = world.remove_collider(old)),
                }
            }
            match is_looped {
                true => crowd.iter_mut().try_for_each(|one| one.step(&mut world, 1.0 / 60.0)),
                false => step_all(&mut crowd, &mut world, 1.0 / 60.0),
            }
            .unwrap();
            world.step();
            assert!(tick < 5 || crowd.iter().all(|one| one.events().is_empty()));
        }
    }
}
