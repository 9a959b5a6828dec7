//! Decks that are solid from one side.

use crate::rig::*;

/// A one-way deck, 5 cm thick unless `shape` says otherwise.
fn one_way(
    rig: &mut Rig,
    shape: ColliderBuilder,
    path: impl Fn(f32) -> Pose + 'static,
) -> RigidBodyHandle {
    let deck = rig.deck([shape], path);
    rig.rule(rig.collider_of(deck), Surface::default().with_one_way(Vector::Y));
    deck
}

fn thin() -> ColliderBuilder {
    slab([-2.0, -0.05, -2.0], [2.0, 0.0, 2.0])
}

#[test]
fn a_jump_from_below_lands_on_top_only_if_the_feet_clear_it() {
    each_way(|way| {
        let shapes =
            [thin(), meshed(plate(2.0)), plate(2.0), slab([0.0, -0.05, -2.0], [2.0, 0.0, 2.0])];
        for (shape, lean) in shapes.into_iter().zip([0.0, 0.0, 5.0, 0.0]) {
            for (height, lands) in [(1.25, true), (1.29, false), (1.5, false), (2.6, false)] {
                let mut rig = Rig::on_floor().way(way);
                rig.fixed(slab([-2.0, 0.0, -2.0], [-REACH, 9.0, 2.0]));
                let deck = one_way(&mut rig, shape.clone(), move |_| at(0.0, height, 0.0));
                rig.go(Vector::NEG_X, lean);
                rig.settle();
                near(rig.apex(|rig| rig.feet().y), APEX, 2e-3);
                assert_eq!(rig.snapshot().stand_body, lands.then_some(deck), "at {height}");
            }
        }
    });
}

#[test]
fn a_fast_deck_catches_a_faller_with_no_sinking() {
    each_way(|way| {
        for speed in [6.0, -6.0] {
            let mut rig = Rig::new([0.0, 3.0, 0.0]).way(way);
            let deck = one_way(&mut rig, thin(), steady(Vector::Y * speed));
            let end = rig.watch(3.0, |rig, _, _| assert!(rig.on(deck).y > REACH - 1e-3));
            assert!(end.is_on_platform);
            assert_eq!(rig.count(|event| *event == Event::LeftGround), 0);
        }
    });
}

#[test]
fn drop_through_passes_one_deck_only_and_never_solid_ground() {
    each_way(|way| {
        for speed in [0.0, 6.0, -6.0] {
            let mut rig = Rig::new([0.0; 3]).way(way);
            let lift = |below: f32| move |t| at(0.0, speed * t - below, 0.0);
            let decks = [
                one_way(&mut rig, thin(), lift(0.0)),
                one_way(&mut rig, thin(), lift(0.5)),
                rig.deck([plate(2.0)], lift(3.0)),
            ];
            rig.settle();
            rig.run(0.2);
            for next in [decks[1], decks[2], decks[2]] {
                rig.press(|input| input.with_drop_through(true));
                assert_eq!(rig.run(1.5).stand_body, Some(next));
                rig.stop();
            }
        }
    });
}

#[test]
fn a_one_way_lift_lets_go_at_a_ceiling() {
    each_way(|way| {
        for speed in [0.1, 1.0, 6.0] {
            let mut rig = Rig::new([0.0, 1.0, 0.0]).way(way);
            rig.fixed(plate(9.0));
            rig.fixed(slab([-9.0, 3.2, -9.0], [9.0, 3.3, 9.0]));
            one_way(&mut rig, thin(), move |t| at(0.0, 1.0 + speed * t, 0.0));
            rig.settle();
            let end =
                rig.watch(5.0, |_, _, now| assert!(!now.is_crushed && now.position.y < 2.281));
            near_point(end.foot_position, Vector::ZERO, 1e-3);
        }
    });
}

#[test]
fn a_wall_that_wedges_it_under_a_roof_presses_it_through_a_fixed_deck() {
    each_way(|way| {
        for (speed, lean) in [(2.0, 0.5), (7.0, 0.7), (12.0, 1.0)] {
            let mut rig = Rig::new([0.0; 3]).way(way);
            rig.fixed(slab([-9.0, -5.0, -9.0], [9.0, -4.0, 9.0]));
            let deck = rig.fixed(meshed(plate(9.0)));
            rig.rule(deck, Surface::default().with_one_way(Vector::Y));
            let roof = Pose::from_parts(v(0.0, 2.4, 0.0), Rotation::from_rotation_z(-lean));
            rig.fixed(ColliderBuilder::cuboid(1.5, 0.01, 2.0).position(roof));
            // The search for ground then slides down this bank, from a start that is in the deck.
            let bank = Pose::from_parts(v(0.0, 0.0, -0.25), Rotation::from_rotation_x(1.1));
            rig.fixed(ColliderBuilder::cuboid(3.0, 0.01, 0.4).position(bank));
            let wall = slab([-2.0, 0.1, -2.0], [-1.0, 1.0, 2.0]);
            rig.deck([wall], move |t| at((speed * t).min(2.0), 0.0, 0.0));
            rig.go(Vector::X, 1.0);
            let end = rig.watch(3.0, |_, _, now| assert!(!now.is_crushed));
            near(end.foot_position.y, -4.0, 1e-3);
        }
    });
}

#[test]
fn under_reversed_gravity_a_one_way_deck_is_a_ceiling_and_solid_decks_are_ridden() {
    each_way(|way| {
        let mut rig = Rig::new([0.0, -1.5, 0.0]).way(way);
        rig.world.gravity = Vector::Y * G;
        let roof = rig.deck([plate(9.0)], |t| at(t.sin(), 2.9, 0.0));
        let deck = one_way(&mut rig, thin(), |_| Pose::IDENTITY);
        let end = rig.run(2.0);
        assert_eq!((end.stand_body, end.up_axis), (Some(roof), Vector::NEG_Y));
        let start = rig.on(roof);
        rig.watch(1.0, |rig, _, _| near_point(rig.on(roof), start, 1e-4));
        near(rig.apex(|rig| -rig.feet().y), 2.5 - 1.84, 1e-3);
        let deck = rig.collider_of(deck);
        assert_eq!(
            rig.count(
                |event| matches!(event, Event::HitCeiling { collider, .. } if *collider == deck)
            ),
            1
        );
    });
}

#[test]
fn lands_in_a_gap_barely_taller_than_itself_and_rides() {
    each_way(|way| {
        for hertz in RATES {
            let mut rig = Rig::on_floor().way(way).rate(hertz);
            rig.fixed(slab([-9.0, 2.85, -9.0], [9.0, 3.0, 9.0]));
            let deck = one_way(&mut rig, thin(), |t| at(t, 1.0, 0.0));
            rig.settle();
            rig.jump();
            assert_eq!(rig.run(0.6).stand_body, Some(deck));
            let start = rig.on(deck);
            rig.run_grounded(2.0);
            near_point(rig.on(deck), start.with_y(REACH), 1e-4);
        }
    });
}

#[test]
fn walking_off_slowly_leaves_the_ground_once() {
    each_way(|way| {
        for (speed, is_one_way) in [(0.1, true), (0.5, true), (0.1, false), (0.5, false)] {
            let mut rig = Rig::new([1.9, 0.0, 0.0]).way(way);
            let path = steady(Vector::X * 2.0);
            let _ =
                if is_one_way { one_way(&mut rig, thin(), path) } else { rig.deck([thin()], path) };
            rig.settle();
            rig.go(Vector::X, speed);
            assert!(rig.run(5.0).position.y < -2.0);
            assert_eq!(
                rig.count(|event| matches!(event, Event::LeftGround | Event::Landed { .. })),
                1
            );
        }
    });
}
