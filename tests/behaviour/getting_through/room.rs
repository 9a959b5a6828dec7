//! A capsule that turns or grows never leaves the room that it is in.

use super::sweep::*;
use crate::rig::*;

/// A character in a closed room with walls 1 cm thick, whose inside reaches `half` from the Y axis.
fn room(form: Form, hertz: f32, [half_x, half_z]: [f32; 2], height: f32) -> (Rig, Aabb) {
    let inside = Aabb::new(v(-half_x, 0.0, -half_z), v(half_x, height, half_z));
    let (low, high) = (inside.mins - 0.01, inside.maxs + 0.01);
    let walls = Vector::AXES.into_iter().flat_map(|axis| {
        let pick = |on: Vector, off: Vector| (on * axis + off * (1.0 - axis)).into();
        [block(low.into(), pick(inside.mins, high)), block(pick(inside.maxs, low), high.into())]
    });
    let gait = Gait { form, speed: 2.0, hertz };
    (gait.among(&walls.collect::<Vec<_>>(), [0.0; 3]), inside)
}

#[track_caller]
fn assert_within(inside: &Aabb, now: &Snapshot) {
    let reach = (now.up_axis * now.half_height).abs() + 0.3 - 1e-3;
    let is_within = inside.contains_local_point(now.position - reach)
        && inside.contains_local_point(now.position + reach);
    assert!(is_within && !now.is_crushed, "{now:?}");
}

fn each_room(test: impl Fn(Form, f32)) {
    Form::ALL.into_iter().for_each(|form| RATES.into_iter().for_each(|hertz| test(form, hertz)));
}

#[test]
fn turns_with_gravity_only_as_far_as_a_corridor_allows() {
    each_room(|form, hertz| {
        for width in [0.8, 1.0, 1.4, 1.75] {
            let (mut rig, inside) = room(form, hertz, [0.5 * width, 6.0], 2.5);
            rig.set_gravity(Vector::X * G).unwrap();
            let end = rig.watch(3.0, |_, _, now| assert_within(&inside, now));
            // The core is 1.2 m long, and spans what the two padded ends leave of the width.
            near(-end.up_axis.x, (width - 2.0 * REACH) / 1.2, 0.02);
            rig.use_world_gravity();
            let end = rig.watch(3.0, |_, _, now| assert_within(&inside, now));
            assert!(end.is_on_ground && end.up_axis == Vector::Y);
        }
    });
}

#[test]
fn turns_over_along_a_corridor_when_gravity_flips() {
    each_room(|form, hertz| {
        for (width, facing) in
            [0.8, 1.2, 1.75].into_iter().flat_map(|w| [0.0, 40.0, 90.0].map(|f| (w, f)))
        {
            println!("{form:?} at {hertz} Hz, {width} wide, facing {facing}°");
            let (mut rig, inside) = room(form, hertz, [0.5 * width, 6.0], 2.5);
            rig.set_facing(heading(facing)).unwrap();
            rig.set_gravity(Vector::Y * G).unwrap();
            let end = rig.watch(3.0, |_, _, now| assert_within(&inside, now));
            assert!(end.is_on_ground);
            near(end.foot_position.y, 2.5, 1e-3);
        }
    });
}

#[test]
fn stays_in_a_shaft_that_has_no_room_to_turn_over() {
    each_room(|form, hertz| {
        let (mut rig, inside) = room(form, hertz, [0.45; 2], 2.5);
        rig.set_gravity(Vector::Y * G).unwrap();
        assert!(rig.watch(3.0, |_, _, now| assert_within(&inside, now)).up_axis.y > 0.9);
    });
}

fn sized(scale: f32) -> CharacterConfig {
    CharacterConfig::default()
        .with_capsule_radius(0.3 * scale)
        .with_capsule_half_height(0.6 * scale)
}

#[test]
fn outgrowing_a_room_is_a_crush_in_place() {
    each_room(|form, hertz| {
        for (half, height, scale) in
            [(3.0, 2.2, 1.5), (3.0, 2.2, 20.0), (0.4, 9.0, 1.5), (0.4, 9.0, 4.0)]
        {
            let (mut rig, _) = room(form, hertz, [half; 2], height);
            rig.set_config(sized(scale)).unwrap();
            rig.go(Vector::X, 2.0);
            rig.watch(1.0, |_, _, now| {
                assert!(now.is_crushed);
                near_point(now.foot_position, Vector::ZERO, 1e-4);
            });
            assert_eq!(rig.count(|event| matches!(event, Event::Crushed { .. })), 1);
            rig.stop();
            rig.set_config(sized(1.0)).unwrap();
            let end = rig.run(0.1);
            assert!(!end.is_crushed && end.is_on_ground);
            near_point(end.foot_position, Vector::ZERO, 1e-4);
        }
    });
}

#[test]
fn a_capsule_that_grows_beside_a_thin_wall_moves_away_from_it() {
    each_room(|form, hertz| {
        let (mut rig, _) = room(form, hertz, [3.0; 2], 9.0);
        rig.teleport([3.0 - REACH, STANDING, 0.0]).unwrap();
        rig.settle();
        rig.set_config(sized(4.0)).unwrap();
        near_point(rig.run_grounded(0.1).foot_position, [3.0 - 1.22, 0.0, 0.0], 1e-3);
        assert_eq!(rig.log, []);
    });
}

#[test]
fn an_outgrown_capsule_rides_its_cabin_is_restored_and_is_freed_when_the_roof_goes() {
    each_way(|way| {
        let mut rig = empty(way);
        let cabin = rig.deck(
            [slab([-3.0, 2.2, -3.0], [3.0, 2.21, 3.0]), plate(3.0)],
            steady(v(20.0, 3.0, 0.0)),
        );
        rig.settle();
        rig.run(0.2);
        rig.set_config(sized(1.5)).unwrap();
        let saved = postcard::to_allocvec(&rig.sync_state()).unwrap();
        rig.character = CharacterController::new(sized(1.5), Vector::ZERO).unwrap();
        rig.apply_sync_state(&postcard::from_bytes(&saved).unwrap()).unwrap();
        assert!(rig.run(1.0).is_crushed);
        near_point(rig.on(cabin), [0.0, 0.47, 0.0], 1e-3);
        let roof = rig.collider_of(cabin);
        rig.world.colliders[roof].set_enabled(false);
        assert!(!rig.run_grounded(0.1).is_crushed);
        near_point(rig.on(cabin), [0.0, 0.47, 0.0], 1e-3);
    });
}
