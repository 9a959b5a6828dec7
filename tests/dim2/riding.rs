//! Moving platforms, solid and one-way.

use sealegs::dim2::{CharacterConfig, Event, StepOrder, Surface};

use crate::rig::*;

/// A platform whose top starts at `y = 0`, and that follows a path.
struct Deck {
    body: RigidBodyHandle,
    time: f32,
}

impl Deck {
    fn new(rig: &mut Rig, half_width: f32, is_one_way: bool) -> Self {
        let slab =
            rig.style.cuboid([half_width, 0.125]).translation(rig.style.to_world([0.0, -0.125]));
        let (body, collider) =
            rig.body(RigidBodyBuilder::kinematic_position_based(), [0.0; 2], slab);
        if is_one_way {
            rig.make_one_way(collider);
        }
        Self { body, time: 0.0 }
    }

    /// Plays `seconds`, with the place and the angle that `path` gives for each time.
    fn play(
        &mut self,
        rig: &mut Rig,
        seconds: f32,
        path: impl Fn(f32) -> [f32; 3],
        mut after: impl FnMut(&Rig),
    ) {
        for _ in 0..(seconds / rig.dt).round() as usize {
            self.time += rig.dt;
            let [x, y, angle] = path(self.time);
            rig.world.bodies[self.body].set_next_kinematic_position(rig.style.pose([x, y], angle));
            rig.tick();
            after(rig);
        }
    }
}

/// Goes to and fro between 0 and 2 at 3 m/s, and turns at once.
fn shuttle(time: f32) -> f32 {
    2.0 - ((3.0 * time) % 4.0 - 2.0).abs()
}

fn cases() -> impl Iterator<Item = (Style, StepOrder)> {
    styles()
        .flat_map(|style| ORDERS.map(|order| (style, order)))
        .inspect(|it| println!("{:?}", it.1))
}

fn rig(style: Style, order: StepOrder) -> Rig {
    let mut rig = Rig::new(style);
    rig.character.set_step_order(order);
    rig
}

#[test]
fn a_riders_offset_in_whole_pixels_never_changes() {
    for (style, order) in cases() {
        for (way, is_one_way) in [([0.0, 1.0], true), ([1.0, 0.0], true), ([0.7, -1.0], false)] {
            let mut rig = rig(style, order);
            let mut deck = Deck::new(&mut rig, 1.0, is_one_way);
            rig.place([0.25, 0.0]);
            rig.settle();
            let path = |time| [way[0] * shuttle(time), way[1] * shuttle(time), 0.0];
            let body = deck.body;
            deck.play(&mut rig, 20.0, path, |rig| {
                let offset = rig.feet() - rig.place_of(body);
                assert!(offset.distance([0.25, 0.0].into()) < 1.0e-4, "{way:?}: {offset}");
                assert!(rig.snapshot().is_on_platform);
            });
        }
    }
}

#[test]
fn a_rising_one_way_deck_catches_a_fall_with_no_tick_inside_it() {
    for (style, order) in cases() {
        for height in [0.3, 1.0, 7.0] {
            let mut rig = rig(style, order);
            let mut deck = Deck::new(&mut rig, 1.0, true);
            rig.place([0.0, height]);
            let body = deck.body;
            deck.play(
                &mut rig,
                1.5,
                |time| [0.0, 4.0 * time, 0.0],
                |rig| {
                    assert!(rig.feet().y > rig.place_of(body).y - 1.0e-4);
                },
            );
            assert_near(rig.feet().y, 6.0, 1.0e-3);
        }
    }
}

#[test]
fn a_roof_pushes_a_rider_through_a_one_way_deck_and_a_solid_one_crushes_it() {
    for ((style, order), is_one_way) in cases().flat_map(|case| [(case, true), (case, false)]) {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 1.0, is_one_way);
        rig.block([-3.0, 3.0], [3.0, 3.2]);
        rig.block([-3.0, -2.0], [3.0, -1.0]);
        rig.settle();
        deck.play(
            &mut rig,
            2.8,
            |time| [0.0, time.min(1.6), 0.0],
            |rig| {
                assert!(rig.feet().y + 2.0 * rig.half_size().y < 3.045, "{}", rig.feet());
            },
        );
        let is_crushed = rig.events.iter().any(|event| matches!(event, Event::Crushed { .. }));
        assert_eq!((is_crushed, rig.feet().y < -0.99), (!is_one_way, is_one_way), "{}", rig.feet());
        assert_near(rig.feet().x, 0.0, 1.0e-3);
    }
}

#[test]
fn a_sinking_deck_leaves_its_rider_on_the_ledge_that_its_foot_is_over() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 1.0, true);
        let edge = if style.is_box { 0.3 - PIXEL } else { -0.05 };
        rig.block([edge, -3.0], [3.0, -1.0]);
        rig.settle();
        deck.play(&mut rig, 2.0, |time| [0.0, -2.0 * time, 0.0], |_| {});
        assert!(rig.feet().distance([0.0, -1.0].into()) < 1.0e-3, "{}", rig.feet());
        assert!(rig.snapshot().is_on_ground && !rig.snapshot().is_on_platform);
    }
}

#[test]
fn a_jump_lands_on_a_one_way_deck_with_one_pixel_to_spare_under_a_roof() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 6.0, true);
        let roof = 2.0 * rig.half_size().y + PIXEL;
        rig.block([-9.0, roof], [9.0, roof + 1.0]);
        rig.block([-9.0, -2.0], [9.0, -1.0]);
        rig.place([0.0, -1.0]);
        rig.settle();
        rig.character.set_movement(idle().with_jump(true));
        deck.play(&mut rig, 1.5, |time| [2.0 * time, 0.0, 0.0], |_| {});
        assert!(rig.snapshot().is_on_platform, "{}", rig.feet());
    }
}

#[test]
fn a_slow_walk_off_the_front_of_a_deck_leaves_it_once() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 0.5, true);
        rig.settle();
        rig.character.set_movement(rig.at_speed(0.3));
        deck.play(&mut rig, 4.0, |time| [2.0 * time, 0.0, 0.0], |_| {});
        let count = |wanted: fn(&Event) -> bool| rig.events.iter().filter(|it| wanted(it)).count();
        assert_eq!(count(|event| matches!(event, Event::LeftGround)), 1);
        assert_eq!(count(|event| matches!(event, Event::Landed { .. })), 0);
    }
}

#[test]
fn a_one_way_deck_is_a_roof_while_gravity_is_reversed() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        Deck::new(&mut rig, 1.0, true);
        rig.place([0.0, 0.5]);
        rig.character.set_gravity(style.to_world([0.0, GRAVITY])).unwrap();
        rig.character.set_velocity(style.to_world([0.0, -8.0])).unwrap();
        let mut lowest = f32::MAX;
        rig.watch(idle(), 0.5, |rig| lowest = lowest.min(rig.center().y - rig.half_size().y));
        assert_near(lowest, 0.0, 1.0e-3);
        assert!(rig.events.iter().any(|event| matches!(event, Event::HitCeiling { .. })));
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_deck_that_rocks_and_on_one_that_a_velocity_turns() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 3.0, false);
        rig.place([1.5, 0.0]);
        rig.settle();
        let path = |time: f32| [time.sin(), 0.0, 0.3 * (std::f32::consts::PI * time).sin()];
        deck.play(&mut rig, 20.0, path, |rig| assert!(rig.snapshot().is_on_platform));
        deck.play(&mut rig, 0.1, |_| [20.0_f32.sin(), 0.0, 0.0], |_| {});
        let drift = (rig.feet() - rig.place_of(deck.body)).distance([1.5, 0.0].into());
        assert!(drift < 1.0e-4, "{drift}");

        let body = &mut rig.world.bodies[deck.body];
        body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        body.set_linvel(Vector::ZERO, true);
        for spin in [4.0, -4.0] {
            rig.world.bodies[deck.body].set_angvel(spin * style.sign(), true);
            rig.watch(idle(), 0.1, |rig| {
                let angle = rig.world.bodies[deck.body].rotation().angle() * style.sign();
                let (side, feet) = (rig.half_size().x, rig.feet() - rig.place_of(deck.body));
                let lift =
                    side * if style.is_box { angle.tan().abs() } else { 1.0 / angle.cos() - 1.0 };
                assert_near(feet.y, feet.x * angle.tan() + lift, 1.0e-4);
            });
        }
    }
}

#[test]
fn a_jump_on_a_steady_deck_lands_where_it_began_and_a_conveyor_carries() {
    for (style, order) in cases() {
        let mut rig = rig(style, order);
        let mut deck = Deck::new(&mut rig, 1.0, false);
        rig.settle();
        deck.play(&mut rig, 0.5, |time| [6.0 * time, 0.0, 0.0], |_| {});
        rig.character.set_movement(idle().with_jump(true));
        deck.play(&mut rig, 1.5, |time| [6.0 * time, 0.0, 0.0], |_| {});
        assert!(rig.events.contains(&Event::Jumped));
        assert!(rig.feet().distance(rig.place_of(deck.body)) < 2.0e-3);

        let mut rig = Rig::tuned(style, CharacterConfig::platformer());
        let belt = rig.block([-9.0, -1.0], [9.0, 0.0]);
        rig.surfaces.insert(belt, Surface::default().with_velocity(style.to_world([-1.5, 0.0])));
        rig.settle();
        let start = rig.feet().x;
        rig.hold(idle(), 2.0);
        assert_near(rig.feet().x - start, -3.0, 1.0e-3);
    }
}

#[test]
fn a_moving_wall_pushes_it_at_any_speed() {
    for ((style, order), speed) in cases().flat_map(|case| [(case, 1.0), (case, 40.0)]) {
        let mut rig = rig(style, order).on_floor();
        let wall =
            RigidBodyBuilder::kinematic_velocity_based().linvel(style.to_world([speed, 0.0]));
        let (wall, _) = rig.body(wall, [-1.0, 1.5], style.cuboid([0.05, 1.4]));
        rig.watch(idle(), 1.0, |rig| {
            assert!(rig.feet().x - rig.half_size().x > rig.place_of(wall).x + 0.049, "{speed}");
            assert_near(rig.feet().y, 0.0, 1.0e-3);
        });
    }
}
