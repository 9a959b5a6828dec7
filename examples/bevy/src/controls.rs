//! The keyboard and the gamepads.

use bevy::prelude::*;
use sealegs::MovementInput;
use sealegs::bevy::net::{Actions, LocalPlayer};

pub const HELP: &str = "WASD move, Shift run, Space jump, C crouch, E grab, Q drop, X dash, \
                        B board, L lift, H helm, R restart, drag or arrows look";

/// The game's own buttons.
pub const DASH: u32 = 1 << 0;
pub const HELM: u32 = 1 << 1;
pub const BOARD: u32 = 1 << 2;
pub const LIFT: u32 = 1 << 3;
pub const RESTART: u32 = 1 << 4;

pub fn plugin(app: &mut App) {
    // Input that is read before the fixed ticks acts in the same frame.
    let set = RunFixedMainLoopSystems::BeforeFixedMainLoop;
    app.add_systems(RunFixedMainLoop, (steer, act).in_set(set));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut input: Single<&mut MovementInput, With<LocalPlayer>>,
) {
    // In a slow frame, a button can go down and up again.
    let is_key_down = |key| keys.pressed(key) || keys.just_pressed(key);
    let is_down = |key, button| {
        is_key_down(key) || pads.iter().any(|pad| pad.pressed(button) || pad.just_pressed(button))
    };
    input.forward = is_key_down(KeyCode::KeyW);
    input.backward = is_key_down(KeyCode::KeyS);
    input.leftward = is_key_down(KeyCode::KeyA);
    input.rightward = is_key_down(KeyCode::KeyD);
    input.joystick = pads.iter().map(Gamepad::left_stick).sum();
    input.run = is_down(KeyCode::ShiftLeft, GamepadButton::RightTrigger2);
    input.jump = is_down(KeyCode::Space, GamepadButton::South);
    input.crouch = is_down(KeyCode::KeyC, GamepadButton::East);
    input.grab = is_down(KeyCode::KeyE, GamepadButton::LeftTrigger2);
    input.drop_through = is_down(KeyCode::KeyQ, GamepadButton::DPadDown);
}

fn act(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut actions: Single<&mut Actions, With<LocalPlayer>>,
) {
    for (action, key, button) in [
        (DASH, KeyCode::KeyX, GamepadButton::West),
        (HELM, KeyCode::KeyH, GamepadButton::North),
        (BOARD, KeyCode::KeyB, GamepadButton::Start),
        (LIFT, KeyCode::KeyL, GamepadButton::DPadUp),
        (RESTART, KeyCode::KeyR, GamepadButton::Select),
    ] {
        if keys.just_pressed(key) || pads.iter().any(|pad| pad.just_pressed(button)) {
            actions.press(action);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::InputPlugin;
    use bevy::input::gamepad::{
        RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
    };

    use super::*;

    /// A virtual display has no gamepad, so this test sends the events that a driver would.
    #[test]
    fn a_gamepad_steers_and_jumps() {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin, plugin));
        let world = app.world_mut();
        let (pad, player) = (
            world.spawn(Gamepad::default()).id(),
            world.spawn((MovementInput::default(), LocalPlayer)).id(),
        );
        let stick = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, 1.0);
        let button = RawGamepadButtonChangedEvent::new(pad, GamepadButton::South, 1.0);
        world.write_message_batch([RawGamepadEvent::Axis(stick), RawGamepadEvent::Button(button)]);
        app.update();
        let wanted = MovementInput::default().with_joystick(0.0, 1.0).with_jump(true);
        assert_eq!(app.world().get(player), Some(&wanted));
    }
}
