//! Ground that is rebuilt, boarded at speed, oddly weighted, moved within its body or moved in
//! jerks.

use super::sweep::*;
use crate::rig::*;

#[test]
fn a_floor_that_is_replaced_by_its_twin_causes_no_event() {
    each_way(|way| {
        for (form, is_deck, speed) in
            Form::ALL.into_iter().flat_map(|f| [(f, false, 0.0), (f, false, 5.0), (f, true, 2.0)])
        {
            let (mut rig, floor) =
                (empty(way), form.collider(&block([-20.0, -1.0, -9.0], [20.0, 0.0, 9.0])));
            // The post keeps the broad phase from being empty, and a spare slot gives the twin a
            // new index.
            rig.fixed(slab([50.0; 3], [51.0; 3]));
            let deck = is_deck.then(|| rig.deck([], steady(Vector::Z * 3.0)));
            let mut old = rig.world.insert_collider(floor.clone(), deck);
            rig.go(Vector::X, speed);
            rig.settle();
            for _ in 0..5 {
                let new = rig.world.insert_collider(floor.clone(), deck);
                rig.world.remove_collider(std::mem::replace(&mut old, new));
                rig.watch(0.1, |rig, before, now| {
                    assert_eq!((now.is_on_ground, now.stand_collider), (true, Some(new)));
                    near(now.position.x - before.position.x, speed * rig.dt, 1e-4);
                });
            }
            assert_eq!(rig.log, []);
        }
    });
}

#[test]
fn lands_at_rest_on_a_deck_that_it_has_matched_speed_with() {
    each_way(|way| {
        for (hertz, speed) in RATES.into_iter().flat_map(|hertz| [(hertz, 2.0), (hertz, 5.0)]) {
            let mut rig = Rig::on_floor().way(way).rate(hertz);
            let deck =
                rig.deck([slab([-30.0, 0.1, 0.6], [30.0, 0.5, 9.0])], steady(Vector::X * speed));
            rig.go(Vector::X, speed);
            rig.settle();
            rig.run(0.2);
            rig.jump();
            rig.stop();
            rig.run(0.3);
            rig.apply_impulse(Vector::Z * 70.0 * 2.0).unwrap();
            let place = rig.on(deck).x;
            rig.until(2.0, |_, now| now.is_on_platform);
            rig.watch(1.0, |_, _, now| near(now.linear_velocity.x, speed, 0.01 * speed));
            near(rig.on(deck).x, place, 1e-3);
        }
    });
}

#[test]
fn keeps_its_place_when_it_respawns_on_a_ship() {
    each_way(|way| {
        let velocity = v(15.0, 0.0, 6.0);
        for (height, sets_velocity) in [(0.0, false), (0.2, false), (0.0, true), (2.0, true)] {
            let (mut rig, ship) = aboard(empty(way), plate(9.0), steady(velocity));
            rig.run(1.0);
            let place = rig.world.bodies[ship].position() * v(-2.0, STANDING + height, 1.0);
            rig.teleport(place).unwrap();
            if sets_velocity {
                rig.set_velocity(velocity).unwrap();
            }
            rig.watch(1.5, |_, _, now| near_point(flat(now.linear_velocity), velocity, 0.01));
            near_point(rig.on(ship), [-2.0, REACH, 1.0], 1e-3);
        }
    });
}

#[test]
fn keeps_its_place_when_it_respawns_on_a_turning_deck() {
    each_way(|way| {
        for (spin, height) in [(0.3, 0.0), (6.0, 0.0), (2.0, 0.1), (6.0, 0.25)] {
            println!("at {spin} rad/s, from {height} m");
            let path = move |t| steady(v(8.0, 0.0, 3.0))(t) * disc(spin)(t);
            let (mut rig, deck) = aboard(empty(way), plate(4.0), path);
            rig.run(1.0);
            let place = rig.world.bodies[deck].position() * v(-3.0, STANDING + height, 1.0);
            rig.teleport(place).unwrap();
            rig.run(1.0);
            near_point(rig.on(deck), [-3.0, REACH, 1.0], 1e-3);
        }
    });
}

#[test]
fn measures_a_turning_deck_rightly_wherever_its_centre_of_mass_is() {
    for (order, far) in
        ORDERS.into_iter().flat_map(|order| [30.0, 4e3, 3e7].map(|far| (order, far)))
    {
        println!("{order:?}, with the centre {far} m away");
        let mass = MassProperties::new(v(0.6, 0.3, -0.74) * far, 1.0, Vector::ONE);
        let mut rig = Rig::new([0.0; 3]).order(order);
        let path = |t| steady(Vector::X * 2.0)(t) * disc(1.0)(t);
        (rig, _) = aboard(rig, grid(4, 2.0).mass_properties(mass), path);
        for _ in 0..3 {
            rig.watch(1.0, |rig, _, now| {
                let arm = flat(now.position - Vector::X * 2.0 * rig.time as f32);
                let expected = Vector::X * 2.0 + Vector::Y.cross(arm);
                near_point(now.platform_velocity, expected, 0.01 * expected.length());
            });
            rig.apply_impulse(Vector::Y * 70.0).unwrap();
            rig.until(1.0, |_, now| now.is_on_ground);
        }
        assert_eq!(rig.count(|event| matches!(event, Event::PlatformTeleported { .. })), 0);
    }
}

#[test]
fn a_collider_that_moves_within_its_body_carries_the_rider() {
    each_way(|way| {
        let within = |t: f32| at(2.0 * t, 0.5 * t.sin(), 0.0) * disc(0.5)(t) * at(0.0, -0.2, 0.0);
        let (mut rig, deck) = aboard(empty(way), plate(4.0), steady(Vector::Z * 3.0));
        let collider = rig.collider_of(deck);
        for _ in 0..120 {
            let pose = within(rig.time as f32 + rig.dt);
            rig.world.colliders[collider].set_position_wrt_parent(pose);
            assert!(rig.tick().is_on_platform);
            near_point(pose.inverse_transform_point(rig.on(deck)), [3.0, REACH + 0.2, 0.0], 1e-3);
        }
        let (now, turn) = (rig.snapshot(), Rotation::from_rotation_y(1.0));
        near_point(now.rotation * Vector::X, turn * Vector::X, 1e-3);
        let expected = v(2.0, 0.5 * 2_f32.cos(), 3.0) + turn * Vector::NEG_Z * 1.5;
        near_point(now.platform_velocity, expected, 0.01 * expected.length());
    });
}

#[test]
fn fixed_ground_that_is_moved_does_not_carry_the_rider() {
    let mut rig = Rig::new([0.0; 3]);
    let body = rig.body(RigidBodyBuilder::fixed(), [plate(4.0)]);
    rig.settle();
    let collider = rig.collider_of(body);
    rig.world.colliders[collider].set_position_wrt_parent(at(1.0, -0.2, 0.0));
    near_point(rig.run_grounded(0.1).foot_position, Vector::ZERO, 1e-5);
}

#[test]
fn velocity_smoothing_lands_a_jump_on_a_deck_that_moves_in_jerks() {
    for (order, period) in
        ORDERS.into_iter().flat_map(|order| (2..=6).map(move |n| (order, n as f32)))
    {
        for phase in 0..period as u32 {
            let rig = Rig::new([0.0; 3])
                .order(order)
                .tuned(|config| config.platform.velocity_smoothing = 0.2);
            let jerky = move |t: f32| {
                at(4.0 * ((t * 60.0).round() / period).floor() * period / 60.0, 0.0, 0.0)
            };
            let (mut rig, deck) = aboard(rig, plate(30.0), jerky);
            rig.watch(1.5 + phase as f32 / 60.0, |rig, _, _| near(rig.on(deck).x, 3.0, 1e-4));
            for _ in 0..3 {
                near(rig.snapshot().platform_velocity.x, 4.0, 0.04);
                let start = rig.on(deck).x;
                rig.apex(|_| 0.0);
                // The deck itself is up to one jerk behind its mean place.
                near(rig.on(deck).x, start, 4.0 * period / 60.0);
            }
        }
    }
}

#[test]
fn a_smoothed_velocity_ends_when_the_deck_stops() {
    let rig = Rig::new([0.0; 3]).tuned(|config| config.platform.velocity_smoothing = 0.2);
    let (mut rig, _) = aboard(rig, plate(9.0), |t| at(4.0 * t.min(1.0), 0.0, 0.0));
    assert_eq!(rig.run(1.25).platform_velocity, Vector::ZERO);
}
