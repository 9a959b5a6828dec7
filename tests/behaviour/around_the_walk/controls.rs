//! Locked axes, upside-down worlds, the animation, the eye and the input's size.

use crate::own_moves::stage::each_setting;
use crate::rig::*;

fn side_on(config: &mut CharacterConfig) {
    config.movement.locked_axis = Some(Vector::Z);
}

#[test]
fn a_diagonal_stick_gives_the_full_speed_along_the_free_axis() {
    let (keys, half) = (MovementInput::default().with_forward(true), 0.5_f32.sqrt());
    for (input, speed) in [
        (keys.with_rightward(true), 2.0),
        (keys.with_leftward(true).with_run(true), -5.0),
        (keys.with_joystick(half, -half), 2.0),
        (keys.with_joystick(0.5 * half, 0.5 * half), 1.0),
        (keys.with_joystick(0.5, 0.0), 1.0),
        (keys, 0.0),
        (keys.with_velocity([3.0, 0.0, 3.0]), 3.0),
    ] {
        let mut rig = Rig::on_floor().tuned(side_on);
        rig.press(|_| input);
        near_point(rig.run(1.0).linear_velocity, [speed, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_character_with_a_locked_axis_starts_facing_along_its_plane() {
    for (axis, gravity, facing) in [
        (Vector::Z, Vector::NEG_Y, Vector::X),
        (Vector::Z, Vector::Y, Vector::X),
        (Vector::X, Vector::NEG_Y, Vector::NEG_Z),
        (v(1.0, 0.0, 1.0), Vector::NEG_Y, v(1.0, 0.0, -1.0).normalize()),
    ] {
        let mut rig = Rig::new([0.0; 3]).tuned(|config| config.movement.locked_axis = Some(axis));
        rig.world.gravity = gravity * G;
        rig.tick();
        near_point(rig.facing(), facing, 1e-5);
    }
}

#[test]
fn right_is_still_right_in_a_world_whose_y_points_down() {
    for (is_locked, camera) in [(true, None), (true, Some(-1.0)), (true, Some(1.0)), (false, None)]
    {
        let mut rig = Rig::new([0.0, -2.0, 0.0]);
        rig = if is_locked { rig.tuned(side_on) } else { rig };
        rig.world.gravity = Vector::Y * G;
        rig.fixed(slab([-50.0, 0.0, -50.0], [50.0, 1.0, 50.0]));
        rig.press(|input| input.with_rightward(true));
        for _ in 0..60 {
            camera.inspect(|&z| rig.set_forward_direction([0.0, 0.0, z]));
            rig.tick();
        }
        near_point(rig.velocity(), [2.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_camera_that_has_turned_over_with_the_character_keeps_its_own_right() {
    let mut rig = Rig::new([0.0; 3]);
    rig.world.gravity = Vector::Y * G;
    rig.set_forward_direction(Vector::NEG_Z);
    rig.press(|input| input.with_rightward(true));
    near(rig.run(1.0).linear_velocity.x, -2.0, 1e-3);
}

#[test]
fn the_animation_follows_what_the_character_does() {
    each_setting(|setting| {
        let mut stage = setting.floor_and([slab([-9.0, 0.0, -9.0], [-REACH, 3.0, 9.0])]);
        stage.go(Vector::NEG_X, 5.0);
        stage.watch(0.3, |_, _, now| assert_eq!(now.animation(), Animation::Idle));
        for (speed, clip) in [(9.0, Animation::Run), (1.5, Animation::Walk), (0.0, Animation::Idle)]
        {
            stage.stop();
            stage.drive([speed, 0.0, 0.0]);
            assert_eq!(stage.run(0.1).animation(), clip);
            stage.stop();
            stage.run(1.0);
            stage.add_move(LayeredMove::replace([speed, 0.0, 0.0], 0.2)).unwrap();
            assert_eq!(stage.run(0.1).animation(), clip);
            assert_eq!(stage.run(0.2).animation(), Animation::Idle);
        }
        stage.apply_impulse(Vector::X * 700.0).unwrap();
        assert_eq!(stage.tick().animation(), Animation::Idle, "a slide is no walk");
    });
}

#[test]
fn the_eye_glides_through_a_crouch() {
    const FRAMES: usize = 4;
    for hertz in RATES {
        for (factor, lifts_feet) in [(0.4, false), (0.0, false), (0.4, true)] {
            let mut rig = Rig::on_floor().rate(hertz).tuned(|config| {
                (config.crouch.height_factor, config.crouch.lifts_feet) = (factor, lifts_feet);
            });
            rig.settle();
            if lifts_feet {
                rig.set_gravity(Vector::ZERO).and(rig.teleport([0.0, 5.0, 0.0])).unwrap();
            }
            let eye = |rig: &Rig, alpha| {
                rig.render_pose(&rig.world.bodies, alpha).translation.y
                    + rig.render_step_offset(alpha)
            };
            let (standing, mut last) = (eye(&rig, 1.0), eye(&rig, 1.0));
            let crouched = 0.6 * (1.0 - factor) * if lifts_feet { 1.0 } else { -1.0 };
            for (crouches, change) in [(true, crouched), (false, 0.0)] {
                rig.press(|input| input.with_crouch(crouches));
                rig.watch(1.0, |rig, _, _| {
                    for now in (1..=FRAMES).map(|frame| eye(rig, frame as f32 / FRAMES as f32)) {
                        near(now, std::mem::replace(&mut last, now), 6.0 * rig.dt / FRAMES as f32);
                    }
                });
                near(last, standing + change, 1e-3);
            }
        }
    }
}

#[test]
fn an_input_has_one_size_in_a_binary_format_and_comes_back_the_same() {
    let plain = MovementInput::default();
    let size = postcard::to_allocvec(&plain).unwrap().len();
    for input in
        [plain, plain.with_jump(true).with_joystick(0.3, -1.0), plain.with_velocity([1.0; 3])]
    {
        let bytes = postcard::to_allocvec(&input).unwrap();
        assert_eq!((bytes.len(), postcard::from_bytes(&bytes)), (size, Ok(input)));
        let text = serde_json::to_string(&input).unwrap();
        assert_eq!(serde_json::from_str::<MovementInput>(&text).unwrap(), input);
    }
    // These are the bytes that the earlier releases wrote for no input.
    assert_eq!(postcard::from_bytes(&[0; 18]), Ok(plain));
}
