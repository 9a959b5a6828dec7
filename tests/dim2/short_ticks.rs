//! The short ticks for plain ground give what the motor would. Holding `grab` where there is nothing to
//! hold changes no behaviour, but takes every tick through the motor.

use sealegs::dim2::{CharacterConfig, MovementInput, Surface};

use crate::rig::*;

/// Checks each tick against a twin that makes it with the motor, as the `stick` changes with the time.
fn assert_same_as_motor(rig: &mut Rig, seconds: f32, stick: impl Fn(f32) -> Vector) {
    for tick in 0..(seconds / rig.dt) as usize {
        let Vector { x, y } = stick(tick as f32 * rig.dt);
        let (input, mut twin) =
            (MovementInput::default().with_joystick(x, y), rig.character.clone());
        twin.set_movement(input.with_grab(true));
        twin.step_with(&mut rig.world, &rig.surfaces, rig.dt).unwrap();
        rig.hold(input, rig.dt);
        let (short, whole, unit) = (rig.snapshot(), twin.snapshot(), rig.style.unit);
        assert_near(short.position.distance(whole.position) / unit, 0.0, 1.0e-4);
        assert_near(short.linear_velocity.distance(whole.linear_velocity) / unit, 0.0, 1.0e-3);
        assert_eq!(
            (short.stand_collider, rig.character.events(), rig.character.contacts().len()),
            (whole.stand_collider, twin.events(), twin.contacts().len()),
            "in tick {tick}"
        );
    }
}

#[test]
fn hills_of_sloped_and_level_tiles_are_walked_as_the_motor_walks_them() {
    let height = |x: i32| 0.414 * (4.0 - (x.rem_euclid(9) as f32 - 4.5).abs()).clamp(0.0, 2.5);
    for (style, config) in styles()
        .flat_map(|it| [(it, CharacterConfig::default()), (it, CharacterConfig::platformer())])
    {
        let mut rig = Rig::tuned(style, config);
        for x in -30..60 {
            let ([left, right], [low, high]) =
                ([x as f32, x as f32 + 1.0], [height(x), height(x + 1)]);
            match low == high {
                true => rig.block([left, -1.0], [right, high]),
                false => rig.polygon(&[[left, -1.0], [right, -1.0], [right, high], [left, low]]),
            };
        }
        rig.settle();
        assert_same_as_motor(&mut rig, 5.0, |_| Vector::X);
        assert!(rig.feet().x > 9.0, "it has not crossed a hill");
        assert_same_as_motor(&mut rig, 5.0, |time| Vector::X * (2.0 * time).cos());
    }
}

#[test]
fn nobody_rises_above_the_end_of_a_ramp() {
    for (style, is_polygon) in styles().flat_map(|it| [(it, false), (it, true)]) {
        let (mut rig, top) = (Rig::new(style), 2.0 * Vector::from_angle(0.4));
        if is_polygon {
            rig.polygon(&[[-top.x, -top.y], [top.x, -top.y], top.into()]);
        } else {
            let center = -0.1 * Vector::from_angle(0.4).perp();
            rig.add(style.cuboid([2.0, 0.1]).position(style.pose(center.into(), 0.4)));
        }
        rig.place([0.0, 0.3]);
        rig.settle();
        assert_near(rig.peak(rig.at_speed(0.5), 6.0), top.y, 0.1 * PIXEL);
    }
}

#[test]
fn a_room_that_is_seen_from_above_is_crossed_as_the_motor_crosses_it() {
    for style in styles() {
        let mut rig = Rig::tuned(style, CharacterConfig::top_down());
        let wall = rig.block([2.0, -9.0], [3.0, 9.0]);
        let belt =
            rig.add(style.cuboid([0.5, 9.0]).translation(style.to_world([-2.0, 0.0])).sensor(true));
        rig.surfaces.insert(belt, Surface::default().with_velocity(style.to_world([0.0, 1.0])));
        rig.settle();
        assert_same_as_motor(&mut rig, 1.0, |time| Vector::from_angle(0.5 * time));
        assert_eq!(rig.character.contacts()[0].collider, wall);
        assert_same_as_motor(&mut rig, 1.5, |_| Vector::NEG_X);
        let past_belt = rig.center();
        assert!(past_belt.x < -2.5, "it has not crossed the belt");
        assert_same_as_motor(&mut rig, 4.0, |time| Vector::from_angle(2.0 * time));
    }
}

#[test]
fn the_low_end_of_nearly_level_ground_is_left_as_the_motor_leaves_it() {
    for (style, stops) in styles().flat_map(|it| [(it, false), (it, true)]) {
        for angle in [-0.0005, -0.009, -0.03] {
            let mut config = CharacterConfig::default();
            config.movement.stop_at_ledges = stops;
            let mut rig = Rig::tuned(style, config);
            rig.add(style.cuboid([0.5, 0.1]).position(style.pose([0.0, -0.12], angle)));
            rig.settle();
            assert_same_as_motor(&mut rig, 3.0, |_| Vector::X * 0.2);
            assert_eq!(rig.snapshot().is_on_ground, stops);
        }
    }
}
