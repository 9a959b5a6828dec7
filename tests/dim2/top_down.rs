//! Games that are seen from above.

use sealegs::dim2::{CharacterConfig, MovementInput, Surface};

use crate::rig::*;

const SPEED: f32 = 4.0;

fn rig(style: Style) -> Rig {
    let mut rig = Rig::tuned(style, CharacterConfig::top_down());
    rig.settle();
    rig
}

fn keys(x: i32, y: i32) -> MovementInput {
    idle().with_right(x > 0).with_left(x < 0).with_up(y > 0).with_down(y < 0)
}

#[test]
fn it_goes_at_one_speed_in_eight_directions_faces_that_way_and_stops() {
    for style in styles() {
        let mut rig = rig(style);
        for (x, y) in
            (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&way| way != (0, 0))
        {
            let way = Vector::new(x as f32, y as f32).normalize();
            rig.hold(keys(x, y).with_jump(true), 0.5);
            let start = rig.center();
            rig.hold(keys(x, y), 1.0);
            assert!((rig.center() - start).distance(way * SPEED) < 1.0e-3, "{way}");
            assert!((style.to_scene(rig.snapshot().facing) * style.unit).distance(way) < 1.0e-4);
        }
        rig.hold(idle(), 0.5);
        let snapshot = rig.snapshot();
        assert_eq!((rig.velocity(), snapshot.stand_collider), (Vector::ZERO, None));
        assert!(
            snapshot.is_on_ground && rig.events.is_empty() && rig.character.contacts().is_empty()
        );
    }
}

#[test]
fn it_slides_along_a_wall_of_tiles_on_any_side_and_feels_no_gravity() {
    for (style, [x, y]) in
        styles().flat_map(|it| [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|way| (it, way)))
    {
        let (mut rig, into) = (rig(style), Vector::new(x as f32, y as f32));
        rig.world.gravity = style.to_world([0.0, -GRAVITY]);
        for center in (-3..20).map(|tile| into * 1.5 + into.perp() * tile as f32) {
            rig.block((center - 0.5).into(), (center + 0.5).into());
        }
        rig.hold(keys(x - y, y + x), 1.0);
        let mut last = rig.center();
        rig.watch(keys(x - y, y + x), 2.0, |rig| {
            assert_near(rig.center().dot(into), 1.0 - rig.half_size().x, 2.0e-4);
            assert_near(
                (rig.center() - last).dot(into.perp()) / rig.dt,
                SPEED * 0.5_f32.sqrt(),
                0.02,
            );
            last = rig.center();
        });
    }
}

#[test]
fn it_is_eased_round_a_corner_that_it_clips_and_stopped_by_one_that_it_faces() {
    for (style, clip) in styles().flat_map(|style| [0.03, 0.22, 0.5].map(|clip| (style, clip))) {
        let mut rig = rig(style);
        let edge = rig.half_size().y - clip;
        rig.block([2.0, edge], [3.0, 5.0]);
        let mut last = rig.center();
        rig.watch(right(), 1.25, |rig| {
            assert!(rig.center().distance(last) < 1.45 * SPEED * rig.dt, "{clip}");
            last = rig.center();
        });
        let expected = if clip < 0.25 { [4.75, -clip] } else { [2.0 - rig.half_size().x, 0.0] };
        assert_near(rig.center().x, expected[0], if clip < 0.25 { 0.2 } else { 1.0e-3 });
        assert_near(rig.center().y, expected[1], 0.01);
    }
}

#[test]
fn it_rides_a_platform_that_it_is_over_and_only_then() {
    for (style, order) in styles().flat_map(|style| ORDERS.map(|order| (style, order))) {
        for is_sensor in [true, false] {
            let mut rig = rig(style);
            rig.character.set_step_order(order);
            let disc = ColliderBuilder::ball(2.0 * style.unit).sensor(is_sensor);
            let (body, disc) =
                rig.body(RigidBodyBuilder::kinematic_velocity_based(), [3.0, 0.0], disc);
            rig.surfaces.insert(disc, Surface::default().with_solid(is_sensor));
            rig.world.bodies[body].set_angvel(1.0, true);
            rig.hold(idle(), 0.5);
            assert_eq!((rig.center(), rig.snapshot().is_on_platform), (Vector::ZERO, false));
            rig.hold(right(), 0.5);
            rig.hold(idle(), 0.2);
            rig.world.bodies[body].set_linvel(style.to_world([1.0, -2.0]), true);
            let local = |rig: &Rig| {
                rig.world.bodies[body].position().inverse_transform_point(rig.character.position())
            };
            let start = local(&rig);
            rig.watch(idle(), 5.0, |rig| {
                assert!(local(rig).distance(start) < 1.0e-4 * style.unit);
                assert_near(rig.snapshot().platform_turn, rig.dt, 1.0e-4);
                assert_eq!(rig.snapshot().stand_body, Some(body));
            });
            rig.hold(right(), 2.0);
            rig.hold(idle(), 0.5);
            assert_eq!((rig.velocity(), rig.snapshot().is_on_platform), (Vector::ZERO, false));
        }
    }
}

#[test]
fn it_pushes_a_crate_and_is_carried_by_a_conveyor() {
    for style in styles() {
        let mut rig = rig(style);
        let body = RigidBodyBuilder::dynamic().linear_damping(5.0);
        let (body, _) = rig.body(body, [0.0, 1.5], style.cuboid([0.5, 0.5]).mass(20.0));
        rig.hold(keys(0, 1), 2.0);
        assert!(rig.place_of(body).y > 6.0, "{}", rig.place_of(body));
        assert_near(rig.place_of(body).y - rig.center().y, 0.5 + rig.half_size().y, 0.08);

        let belt = rig.block([10.0, -1.0], [20.0, 1.0]);
        let rules = Surface::default().with_solid(false).with_velocity(style.to_world([2.0, 0.0]));
        rig.surfaces.insert(belt, rules);
        rig.hold(idle(), 0.1);
        rig.place([11.0, 0.0]);
        rig.hold(idle(), 2.0);
        assert_near(rig.center().x, 15.0, 0.1);
    }
}

#[test]
fn a_config_changes_the_view_in_place() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.hold(right(), 0.5);
        let (side_on, start) = (rig.character.config().clone(), rig.center());
        rig.character.set_config(side_on.clone().with_top_down(true)).unwrap();
        rig.hold(keys(0, 1), 1.0);
        assert!(rig.center().distance(start + Vector::Y * 1.92) < 0.02, "{}", rig.center());
        rig.character.set_config(side_on).unwrap();
        rig.hold(idle(), 1.0);
        assert!(rig.snapshot().is_on_ground && rig.center().distance(start) < 1.0e-3);
    }
}

#[test]
fn a_raft_is_in_the_way_of_no_query() {
    for style in styles() {
        let mut rig = rig(style);
        let (place, half) = (style.to_world([4.0, 0.0]), 1.5 * style.unit);
        let raft = RigidBodyBuilder::kinematic_position_based().translation(place);
        rig.world.insert(raft, ColliderBuilder::cuboid(half, half).sensor(true));
        rig.block([4.9, -5.0], [9.0, 5.0]);
        rig.tick();
        let (character, world) = (&rig.character, &rig.world);
        assert!(character.can_fit(world, place));
        assert_eq!(character.cast(world, Vector::ZERO, place), Ok(None));
        for (near, free) in [(4.0, 4.0), (5.0, 4.9 - rig.half_size().x)] {
            let found = character.find_free_place(world, style.to_world([near, 0.0]), style.unit);
            assert_near(
                style.to_scene(found.unwrap().unwrap()).distance(Vector::X * free),
                0.0,
                0.002,
            );
        }
    }
}

#[test]
fn a_door_with_a_grip_lets_through_one_that_has_stood_pressing_on_it() {
    for style in styles() {
        let mut rig = rig(style);
        let door = rig.block([1.0, -2.0], [1.2, 2.0]);
        rig.surfaces.insert(door, Surface::default().with_grip(0.5));
        rig.hold(right(), 2.0);
        assert_near(rig.center().x, 1.0 - rig.half_size().x, 2.0e-4);
        rig.world.colliders[door].set_sensor(true);
        rig.hold(right(), 1.0);
        assert!(rig.center().x > 2.0);
    }
}
