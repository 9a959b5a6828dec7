//! Walls, ledges, water, flight and seats.

use sealegs::dim2::{CharacterConfig, Locomotion, Mode};

use crate::rig::*;

#[test]
fn a_wall_is_slid_down_at_the_set_speed_and_jumped_from() {
    for style in styles() {
        let mut rig = Rig::tuned(style, CharacterConfig::platformer());
        (-9..9).for_each(|y| _ = rig.block([0.5, y as f32], [1.5, y as f32 + 1.0]));
        rig.hold(right(), 1.0);
        rig.watch(right(), 2.0, |rig| {
            assert_eq!(rig.snapshot().mode, Mode::WallSlide);
            assert_near(rig.velocity().y, -1.5, 1.0e-3);
        });
        rig.hold(idle().with_jump(true), 0.05);
        assert!(rig.velocity().x < -3.0 && rig.velocity().y > 6.0, "{}", rig.velocity());
    }
}

#[test]
fn a_ledge_is_hung_from_by_the_head_and_climbed() {
    for style in styles() {
        let mut rig = Rig::tuned(style, CharacterConfig::platformer());
        rig.block([0.4, -9.0], [5.0, 0.0]);
        rig.place([0.0, -0.5]);
        rig.hold(idle().with_grab(true), 1.5);
        assert_eq!(rig.snapshot().mode, Mode::LedgeHang);
        assert!((-1.9..-1.4).contains(&rig.feet().y), "{}", rig.feet());
        rig.hold(idle().with_grab(true).with_jump(true), 2.0);
        assert!(rig.snapshot().is_on_ground && rig.feet().y.abs() < 1.0e-3, "{}", rig.feet());
    }
}

#[test]
fn a_swimmer_floats_with_its_head_out_and_a_flyer_follows_the_stick() {
    for style in styles() {
        let mut rig = Rig::new(style);
        rig.character.set_locomotion(Locomotion::Swim);
        rig.character.set_water_level(Some(4.0 * style.unit)).unwrap();
        rig.hold(idle().with_up(true), 3.0);
        rig.hold(idle(), 3.0);
        let head = rig.center().y + rig.half_size().y;
        assert!((4.15..4.6).contains(&head), "{head}");

        rig.character.set_locomotion(Locomotion::Fly);
        rig.hold(idle().with_left(true).with_down(true), 1.0);
        assert!(rig.velocity().distance(Vector::NEG_ONE.normalize() * 8.0) < 1.0e-3);
    }
}

#[test]
fn a_seat_holds_it_upright_through_a_roll_and_right_is_still_right_afterwards() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        let (car, _) = rig.body(
            RigidBodyBuilder::kinematic_position_based(),
            [0.0, 4.0],
            style.cuboid([1.0, 0.3]),
        );
        rig.settle();
        rig.character.mount(car, style.pose([0.0, 1.5], 0.0)).unwrap();
        for angle in (0..=30).map(|tick| 0.1 * tick as f32) {
            let pose = style.pose([0.0, 4.0], angle);
            rig.world.bodies[car].set_next_kinematic_position(pose);
            rig.tick();
            let snapshot = rig.snapshot();
            assert!(
                snapshot.position.distance(pose * style.to_world([0.0, 1.5])) < 1.0e-4 * style.unit
            );
            assert!(snapshot.up_axis.distance(pose.rotation * Vector::Y * style.sign()) < 1.0e-4);
            assert!(snapshot.rotation.angle_between(&pose.rotation).abs() < 1.0e-3);
        }
        rig.tick();
        rig.character.dismount();
        rig.hold(right(), 2.0);
        assert!(rig.snapshot().is_on_ground && rig.feet().y.abs() < 1.0e-3);
        assert_near(rig.velocity().x, 2.0, 1.0e-3);
    }
}
