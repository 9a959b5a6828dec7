//! Seats and reference bodies.

use crate::rig::*;

fn helm() -> Pose {
    Pose::new(v(2.0, 1.1, -1.0), v(0.2, 1.0, 0.0))
}

/// A ship that sails at 8 m/s while it pitches, rolls and turns.
fn voyage(t: f32) -> Pose {
    Pose::new(Vector::X * 8.0 * t, Vector::Y * 0.3 * t) * ship(t)
}

#[test]
fn a_seat_places_the_character_and_its_body_and_gives_it_its_velocity_on_leaving() {
    each_way(|way| {
        for hertz in RATES {
            let (mut rig, ship) = aboard(empty(way).rate(hertz), plate(6.0), voyage);
            let body = rig.character.attach_body(&mut rig.world);
            rig.run(0.5);
            rig.log.clear();
            rig.mount(ship, helm()).unwrap();
            rig.go(Vector::X, 5.0);
            rig.jump();
            rig.apply_impulse(Vector::Y * 900.0).unwrap();
            rig.watch(5.0, |rig, before, now| {
                let seat = *rig.world.bodies[ship].position() * helm();
                near_point(now.position, seat.translation, 1e-4);
                assert!(
                    now.rotation.abs_diff_eq(seat.rotation, 1e-5)
                        || now.rotation.abs_diff_eq(-seat.rotation, 1e-5)
                );
                assert_eq!((now.mode, now.stand_body), (Mode::Mounted, Some(ship)));
                assert_eq!((now.animation(), now.move_speed), (Animation::Mounted, 0.0));
                near_point(rig.render_pose(&rig.world.bodies, 1.0).translation, now.position, 1e-4);
                let shown = if way.order == StepOrder::BeforeWorld { now } else { before };
                near_point(rig.world.bodies[body].translation(), shown.position, 1e-4);
            });
            let is_seating = |e: &Event| matches!(e, Event::HoldChanged { to: Mode::Mounted, .. });
            assert_eq!((rig.count(is_seating), rig.count(|e| *e == Event::Jumped)), (1, 0));

            // The velocity over the last tick belongs to the middle of that tick.
            let (t, h) = (rig.time as f32 - 0.5 * rig.dt, 0.02);
            let seat = |t: f32| voyage(t) * helm().translation;
            let (expected, start) = ((seat(t + h) - seat(t - h)) / (2.0 * h), rig.snapshot());
            rig.stop();
            rig.dismount();
            near_point(rig.velocity(), expected, 0.01 * expected.length());
            let next = rig.tick();
            near_point(
                flat(next.position - start.position) / rig.dt,
                flat(expected),
                0.01 * expected.length(),
            );
            assert!(
                rig.until(2.0, |_, now| now.is_on_platform && now.up_axis == Vector::Y)
                    .is_on_ground
            );
            assert_eq!(
                rig.count(|e| matches!(e, Event::HoldChanged { from: Mode::Mounted, .. })),
                1
            );
        }
    });
}

#[test]
fn a_seat_can_move_can_teleport_with_its_body_and_lets_go_when_that_is_removed() {
    each_way(|way| {
        let mut rig = empty(way);
        let jumps =
            move |t: f32| at(3.0 * t, 0.0, if t > 1.0 && !way.by_velocity { 50.0 } else { 0.0 });
        let turret = rig.deck([], jumps);
        for tick in 0..90 {
            let local = Pose::new(Vector::Y, Vector::Y * 0.02 * tick as f32);
            rig.mount(turret, local).unwrap();
            let now = rig.tick();
            near_point(now.position, jumps(rig.time as f32) * Vector::Y, 1e-4);
            near_point(rig.facing(), local.rotation * Vector::NEG_Z, 1e-5);
            near_point(now.linear_velocity, Vector::X * 3.0, 1e-3);
        }
        let teleports = rig.count(|event| matches!(event, Event::PlatformTeleported { .. }));
        assert_eq!(teleports, usize::from(!way.by_velocity));
        rig.world.remove_body(turret);
        let now = rig.run(0.5);
        assert_eq!((now.mode, rig.seat()), (Mode::Air, None));
        near_point(now.linear_velocity, [3.0, -0.5 * G, 0.0], 1e-3);
    });
}

#[test]
fn a_mounted_character_weighs_on_a_dynamic_body() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        let free = RigidBodyBuilder::dynamic().gravity_scale(0.0);
        let boat = rig.body(free, [plate(3.0).mass(140.0)]);
        rig.world.step();
        rig.mount(boat, at(0.0, STANDING, 0.0)).unwrap();
        rig.run(1.0);
        near(rig.world.bodies[boat].linvel().y, -G * 70.0 / 210.0, 0.1);
        let drawn = rig.render_pose(&rig.world.bodies, 1.0).translation;
        near_point(drawn, *rig.world.bodies[boat].position() * (Vector::Y * STANDING), 1e-4);
    }
}

type Course = (&'static str, fn(f32) -> Pose);

const COURSES: [Course; 5] = [
    ("thrust", |t| at(2.5 * t * t, 0.0, 0.0)),
    ("thrust upwards", |t| at(0.0, 2.5 * t * t, t)),
    ("turn", |t| Pose::rotation(Vector::Y * t) * at(20.0, 0.0, 0.0) * at(-20.0, 0.0, 9.0 * t)),
    ("spin up", |t| Pose::rotation(Vector::Y * 0.5 * t * t)),
    ("voyage", voyage),
];

/// Returns where a jump lands from its take-off, and how far it turns, both in the ship's frame.
fn jump_aboard(rig: &mut Rig, ship: RigidBodyHandle) -> (Vector, f32) {
    let facing = |rig: &Rig| flat(rig.world.bodies[ship].rotation().inverse() * rig.facing());
    let (start, faced) = (rig.on(ship), facing(rig));
    rig.jump();
    assert!(!rig.tick().is_on_ground);
    rig.until(2.0, |_, now| now.is_on_ground);
    rig.run(0.2);
    (rig.on(ship) - start, facing(rig).angle_between(faced))
}

#[test]
fn a_jump_inside_the_reference_body_lands_where_it_began() {
    each_way(|way| {
        for (hertz, (name, path)) in RATES.into_iter().flat_map(|r| COURSES.map(|c| (r, c))) {
            println!("{name} at {hertz} Hz");
            let (mut rig, ship) = aboard(empty(way).rate(hertz), plate(12.0), path);
            rig.run(1.0);
            // The first jump is made in the very tick in which the reference is set.
            rig.set_reference_body(Some(ship));
            for _ in 0..2 {
                let (missed, turned) = jump_aboard(&mut rig, ship);
                near_point(missed, Vector::ZERO, 0.01);
                assert!(turned < if name == "voyage" { 0.1 } else { 1e-3 }, "turned by {turned}");
            }
        }
        let (mut rig, ship) = aboard(empty(way), plate(12.0), COURSES[0].1);
        rig.run(1.0);
        assert!(jump_aboard(&mut rig, ship).0.x < -2.0);
    });
}

#[test]
fn a_jump_lands_where_it_began_in_a_spaceship_that_rolls_with_its_own_gravity() {
    each_way(|way| {
        let roll = |t: f32| Pose::new(Vector::Z * 2.5 * t * t, Vector::Z * 0.4 * t);
        let (mut rig, ship) = aboard(empty(way), plate(12.0), roll);
        rig.set_reference_body(Some(ship));
        let mut start = Vector::ZERO;
        for tick in 0..150 {
            let down = roll(rig.time as f32 + rig.dt).rotation * Vector::NEG_Y;
            rig.set_gravity(down * G).unwrap();
            if tick == 60 {
                start = rig.on(ship);
                rig.jump();
            }
            assert_eq!(rig.tick().is_on_ground, !(60..121).contains(&tick), "{tick}");
        }
        near_point(rig.on(ship), start, 0.01);
    });
}

#[test]
fn a_flyer_hovers_in_the_frame_and_keeps_its_velocity_on_entering_and_leaving() {
    each_way(|way| {
        let mut rig = Rig::new([3.0, 2.0, 0.0]).way(way);
        let ship = rig.deck([plate(12.0), slab([5.0, 0.0, -9.0], [6.0, 9.0, 9.0])], voyage);
        rig.set_locomotion(Locomotion::Fly);
        rig.set_reference_body(Some(ship));
        rig.tick();
        let start = rig.on(ship);
        rig.run(5.0);
        near_point(rig.on(ship), start, 1e-3);
        let velocity = rig.velocity();
        rig.set_reference_body(None);
        near_point(rig.tick().linear_velocity, velocity, 1e-4);

        let mut rig = Rig::new([0.0, 30.0, 0.0]).way(way);
        let train = rig.deck([], steady(Vector::X * 20.0));
        rig.run(0.5);
        rig.set_reference_body(Some(train));
        near_point(flat(rig.run(0.5).position), Vector::ZERO, 1e-3);
        rig.world.remove_body(train);
        near_point(flat(rig.run(0.5).position), Vector::ZERO, 1e-3);
        assert_eq!(rig.reference_body(), None);
    });
}

#[test]
fn a_run_and_a_jump_at_a_wall_are_the_same_in_a_thrusting_turning_ship_as_at_rest() {
    let play = |way: Way, path: fn(f32) -> Pose| {
        let mut rig = empty(way);
        let ship = rig.deck([plate(12.0), slab([3.0, 0.0, -9.0], [3.1, 9.0, 9.0])], path);
        rig.set_reference_body(Some(ship));
        rig.settle();
        let path = (0..120).map(|tick| {
            let ahead = path(rig.time as f32 + rig.dt).rotation * v(0.8, 0.0, 0.6);
            rig.go(ahead, 4.0);
            if tick == 30 {
                rig.jump();
            }
            rig.tick();
            rig.on(ship)
        });
        path.collect::<Vec<_>>()
    };
    each_way(|way| {
        let at_rest = play(way, |_| Pose::IDENTITY);
        let under_way = play(way, |t| Pose::new(Vector::X * 2.5 * t * t, Vector::Y * 0.3 * t));
        at_rest.iter().zip(under_way).for_each(|(&a, b)| near_point(b, a, 0.03));
    });
}
