//! The keyboard and gamepads, turned into orders for the game.

use eframe::egui::{self, Key};
use gilrs::{Axis, Button, EventType, Gilrs};
use glamx::Vec2;
use sealegs::MovementInput;

/// Something that happens once for each press.
#[derive(Clone, Copy)]
pub enum Command {
    Dash,
    Fly,
    Helm,
    NextStation,
    Restart,
    Panels,
}

pub enum Order {
    Move(MovementInput),
    Do(Command),
}

#[derive(Clone, Copy)]
enum Action {
    /// Keeps one button of the movement input down for as long as it is held.
    Hold(fn(MovementInput, bool) -> MovementInput),
    Press(Command),
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A key by its place on the keyboard, so that W A S D stay together in any layout.
    Key(Key),
    Pad(Button),
}

const BINDINGS: [(Action, &[Key], Button); 15] = {
    use Action::{Hold, Press};
    use MovementInput as Input;
    [
        (Hold(Input::with_forward), &[Key::W, Key::ArrowUp], Button::DPadUp),
        (Hold(Input::with_backward), &[Key::S, Key::ArrowDown], Button::DPadDown),
        (Hold(Input::with_leftward), &[Key::A, Key::ArrowLeft], Button::DPadLeft),
        (Hold(Input::with_rightward), &[Key::D, Key::ArrowRight], Button::DPadRight),
        (Hold(Input::with_run), &[Key::ShiftLeft, Key::ShiftRight], Button::RightTrigger2),
        (Hold(Input::with_jump), &[Key::Space], Button::South),
        (Hold(Input::with_crouch), &[Key::C], Button::East),
        (Hold(Input::with_grab), &[Key::E], Button::LeftTrigger2),
        (Hold(Input::with_drop_through), &[Key::Q], Button::LeftTrigger),
        (Press(Command::Dash), &[Key::X], Button::West),
        (Press(Command::Fly), &[Key::F], Button::North),
        (Press(Command::Helm), &[Key::H], Button::RightTrigger),
        (Press(Command::NextStation), &[Key::N], Button::Start),
        (Press(Command::Restart), &[Key::R], Button::Select),
        (Press(Command::Panels), &[Key::P], Button::RightThumb),
    ]
};

/// The controls as the panel shows them: the action, the keys and the gamepad's button.
pub const LEGEND: [[&str; 3]; 14] = [
    ["Move", "W A S D", "Left stick"],
    ["Look", "Drag", "Right stick"],
    ["Zoom", "Wheel", ""],
    ["Run", "Shift", "RT"],
    ["Jump", "Space", "A"],
    ["Crouch", "C", "B"],
    ["Grab (hold)", "E", "LT"],
    ["Drop through", "Q", "LB"],
    ["Dash, special", "X", "X"],
    ["Fly", "F", "Y"],
    ["Take the helm", "H", "RB"],
    ["Next station", "N", "Start"],
    ["Restart", "R", "Back"],
    ["Hide the panels", "P", "Right stick click"],
];

fn action_of(source: Source) -> Option<Action> {
    let binding = BINDINGS.iter().find(|(_, keys, button)| match source {
        Source::Key(key) => keys.contains(&key),
        Source::Pad(pressed) => pressed == *button,
    });
    binding.map(|(action, ..)| *action)
}

pub struct Controls {
    held: Vec<Source>,
    /// This is `None` on a system that gives no access to gamepads.
    gamepads: Option<Gilrs>,
    orders: Vec<Order>,
}

impl Controls {
    pub fn new() -> Self {
        Self { held: Vec::new(), gamepads: Gilrs::new().ok(), orders: Vec::new() }
    }

    /// Returns the frame's orders. Each press and release gives one, so that a tap within a single
    /// frame still counts.
    pub fn read(&mut self, context: &egui::Context) -> Vec<Order> {
        let is_typing = context.egui_wants_keyboard_input();
        for event in context.input(|input| input.events.clone()) {
            match event {
                egui::Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let is_for_game = !is_typing && !modifiers.command;
                    self.set(Source::Key(physical_key.unwrap_or(key)), pressed && is_for_game);
                }
                // The releases of the keys that are down now will go to another window.
                egui::Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
        while let Some(event) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => self.set(Source::Pad(button), true),
                EventType::ButtonReleased(button, _) => self.set(Source::Pad(button), false),
                EventType::Disconnected => self.held.retain(|held| matches!(held, Source::Key(_))),
                _ => {}
            }
        }
        self.orders.push(Order::Move(self.movement()));
        std::mem::take(&mut self.orders)
    }

    fn set(&mut self, source: Source, is_down: bool) {
        let was_down = self.held.contains(&source);
        self.held.retain(|held| *held != source);
        self.held.extend(is_down.then_some(source));
        match action_of(source) {
            Some(Action::Hold(_)) => self.orders.push(Order::Move(self.movement())),
            Some(Action::Press(command)) if is_down && !was_down => {
                self.orders.push(Order::Do(command));
            }
            _ => {}
        }
    }

    fn movement(&self) -> MovementInput {
        let stick = self.stick(Axis::LeftStickX, Axis::LeftStickY);
        let input = MovementInput::default().with_joystick(stick.x, stick.y);
        self.held.iter().fold(input, |input, source| match action_of(*source) {
            Some(Action::Hold(with_button)) => with_button(input, true),
            _ => input,
        })
    }

    /// Returns the right stick, with +x to the right and +y up.
    pub fn look(&self) -> Vec2 {
        self.stick(Axis::RightStickX, Axis::RightStickY)
    }

    fn stick(&self, x: Axis, y: Axis) -> Vec2 {
        let pads = self.gamepads.iter().flat_map(Gilrs::gamepads);
        pads.map(|(_, pad)| Vec2::new(pad.value(x), pad.value(y))).sum()
    }
}
