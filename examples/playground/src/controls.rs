//! The keyboard, gamepads and fingers, turned into orders for the game.

use eframe::egui::{self, Key};
use gilrs::{Axis, Button, EventType, Gilrs};
use glamx::Vec2;
use sealegs::MovementInput;

use crate::touch::Touch;

pub const NO_DECK: &str = "There is no one-way deck underfoot to drop through.";
pub const NOTHING_HELD: &str = "Keep holding grab, and move into a ladder or a ledge.";
/// A tap on the screen switches one of these on or off, so that the same thumb is free to jump.
const LATCHING: [Source; 2] = [Source::Screen(Key::E), Source::Screen(Key::C)];

/// Something that happens once for each press.
#[derive(Clone, Copy)]
pub enum Command {
    Dash,
    Fly,
    Helm,
    NextStation,
    Restart,
    HideButtons,
    /// The movement input does the grabbing and the dropping. These are for a remark if there is nothing to act on.
    Grab,
    Drop,
    /// A letter or a digit that has no use.
    Unbound,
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
    /// The button on the screen that stands in for this key.
    Screen(Key),
}

const BINDINGS: [(Action, &[Key], Button); 17] = {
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
        (Press(Command::Grab), &[Key::E], Button::LeftTrigger2),
        (Press(Command::Drop), &[Key::Q], Button::LeftTrigger),
        (Press(Command::Dash), &[Key::X], Button::West),
        (Press(Command::Fly), &[Key::F], Button::North),
        (Press(Command::Helm), &[Key::H], Button::RightTrigger),
        (Press(Command::NextStation), &[Key::N], Button::Start),
        (Press(Command::Restart), &[Key::R], Button::Select),
        (Press(Command::HideButtons), &[Key::P], Button::RightThumb),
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
    ["Hide buttons", "P", "Right stick click"],
];

fn actions_of(source: Source) -> impl Iterator<Item = Action> {
    let bindings = BINDINGS.iter().filter(move |(_, keys, button)| match source {
        Source::Key(key) | Source::Screen(key) => keys.contains(&key),
        Source::Pad(pressed) => pressed == *button,
    });
    bindings.map(|(action, ..)| *action)
}

pub fn is_letter_or_digit(key: Key) -> bool {
    key.name().len() == 1
}

pub struct Controls {
    pub touch: Touch,
    held: Vec<Source>,
    /// This is `None` on a system that gives no access to gamepads.
    gamepads: Option<Gilrs>,
    orders: Vec<Order>,
}

impl Controls {
    pub fn new(has_touch_screen: bool) -> Self {
        let (touch, gamepads) = (Touch::new(has_touch_screen), Gilrs::new().ok());
        Self { touch, held: Vec::new(), gamepads, orders: Vec::new() }
    }

    /// Returns the frame's orders. Each press and release gives one, so that a tap within a single
    /// frame still counts.
    pub fn read(&mut self, context: &egui::Context) -> Vec<Order> {
        let is_typing = context.egui_wants_keyboard_input();
        for event in context.input(|input| input.events.clone()) {
            match event {
                egui::Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let is_down = pressed && !is_typing && !modifiers.command && !modifiers.alt;
                    self.touch.is_in_use &= !(is_down && is_letter_or_digit(key));
                    self.set(Source::Key(physical_key.unwrap_or(key)), is_down);
                }
                egui::Event::Touch { id, phase, pos, .. } => {
                    if let Some((key, is_down)) = self.touch.read(id, phase, pos) {
                        self.tap(Source::Screen(key), is_down);
                    }
                }
                // The releases of the keys that are down now will go to another window.
                egui::Event::WindowFocused(false) => {
                    self.held.retain(|held| !matches!(held, Source::Key(_)))
                }
                _ => {}
            }
        }
        while let Some(event) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => self.set(Source::Pad(button), true),
                EventType::ButtonReleased(button, _) => self.set(Source::Pad(button), false),
                EventType::Disconnected => self.held.retain(|held| !matches!(held, Source::Pad(_))),
                _ => {}
            }
        }
        self.orders.push(Order::Move(self.movement()));
        std::mem::take(&mut self.orders)
    }

    fn tap(&mut self, button: Source, is_down: bool) {
        if !LATCHING.contains(&button) {
            self.set(button, is_down);
        } else if is_down {
            self.set(button, !self.held.contains(&button));
        }
    }

    pub fn unlatch(&mut self) {
        self.held.retain(|held| !LATCHING.contains(held));
    }

    /// Draws the touch controls. A button that is switched on lets go once it cannot be seen.
    pub fn show(&mut self, painter: &egui::Painter, covered: egui::Rect, is_playing: bool) {
        self.touch
            .show(painter, covered, is_playing, |key| self.held.contains(&Source::Screen(key)));
        if !self.touch.shows_every_button() {
            self.unlatch();
        }
    }

    fn set(&mut self, source: Source, is_down: bool) {
        let is_press = is_down && !self.held.contains(&source);
        self.held.retain(|held| *held != source);
        self.held.extend(is_down.then_some(source));
        for action in actions_of(source) {
            match action {
                Action::Hold(_) => self.orders.push(Order::Move(self.movement())),
                Action::Press(command) => {
                    self.orders.extend(is_press.then_some(Order::Do(command)))
                }
            }
        }
        let is_letter = matches!(source, Source::Key(key) if is_letter_or_digit(key));
        if is_press && is_letter && actions_of(source).next().is_none() {
            self.orders.push(Order::Do(Command::Unbound));
        }
    }

    fn movement(&self) -> MovementInput {
        let (thumb, runs) = self.touch.stick();
        let stick = self.stick(Axis::LeftStickX, Axis::LeftStickY) + Vec2::new(thumb.x, -thumb.y);
        let input = MovementInput::default().with_joystick(stick.x, stick.y).with_run(runs);
        self.held.iter().copied().flat_map(actions_of).fold(input, |input, action| match action {
            Action::Hold(with_button) => with_button(input, true),
            Action::Press(_) => input,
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
