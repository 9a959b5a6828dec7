//! A player's input on the wire. Whatever its numbers are, it unpacks to a stick, a direction and
//! some buttons, so it cannot ask for more than a player can.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::packet::Packet;
use crate::error::{Check, Named, require};
use crate::input::{MovementInput, Presses};
use crate::math::{Rotation, Vec2, Vector};

/// The most commands in one message. Each is sent this many times, unless it is acknowledged first.
pub(crate) const MAX_BATCH: usize = 16;
const STICK_STEPS: f32 = i8::MAX as f32;
/// The number of steps in each coordinate of a direction. With more, it would take three bytes.
const LOOK_STEPS: f32 = 8191.0;
/// The bits of `buttons` that say what went down since the last tick.
const PRESSES: u16 = 0b11111 << 9;

/// The controls for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Command {
    buttons: u16,
    stick: [i8; 2],
    /// The id of the body in whose frame the heading is, or none for the world's.
    pub frame: Option<u64>,
    heading: [i16; 3],
    /// The sine of the camera's angle above the level.
    pitch: i16,
    /// The game's own buttons.
    pub actions: u32,
}

/// Lists the buttons in the order of their bits.
fn buttons<'a>(input: &'a mut MovementInput, presses: &'a mut Presses) -> [&'a mut bool; 14] {
    [
        &mut input.forward,
        &mut input.backward,
        &mut input.leftward,
        &mut input.rightward,
        &mut input.run,
        &mut input.jump,
        &mut input.crouch,
        &mut input.drop_through,
        &mut input.grab,
        &mut presses.run,
        &mut presses.jump,
        &mut presses.crouch,
        &mut presses.drop_through,
        &mut presses.grab,
    ]
}

impl Command {
    /// Packs the controls. `heading` is the level direction that `forward` means, in the frame.
    pub fn new(
        mut input: MovementInput,
        mut presses: Presses,
        heading: Vector,
        pitch: f32,
    ) -> Self {
        let stick = (input.joystick * STICK_STEPS).round().to_array().map(|steps| steps as i8);
        let down = buttons(&mut input, &mut presses).into_iter().rev();
        let buttons = down.fold(0, |bits, is_down| bits << 1 | u16::from(*is_down));
        let pack = |coordinate: f32| (coordinate * LOOK_STEPS).round() as i16;
        let (heading, pitch) = (heading.to_array().map(pack), pack(pitch));
        Self { buttons, stick, frame: None, heading, pitch, actions: 0 }
    }

    pub fn controls(&self) -> (MovementInput, Presses) {
        let (mut input, mut presses) = (MovementInput::default(), Presses::default());
        for (bit, is_down) in buttons(&mut input, &mut presses).into_iter().enumerate() {
            *is_down = self.buttons >> bit & 1 == 1;
        }
        input.joystick = Vec2::from(self.stick.map(f32::from)) / STICK_STEPS;
        (input.sanitized(), presses)
    }

    /// Returns the heading in the world when the frame has this `rotation`. It may be zero.
    pub fn heading(&self, rotation: Rotation) -> Vector {
        rotation * Vector::from(self.heading.map(f32::from)).normalize_or_zero()
    }

    pub fn pitch(&self) -> f32 {
        (f32::from(self.pitch) / LOOK_STEPS).clamp(-1.0, 1.0)
    }

    /// Returns the command that goes on holding the same controls, and does nothing new.
    pub fn held(self) -> Self {
        Self { buttons: self.buttons & !PRESSES, actions: 0, ..self }
    }

    /// Returns the command that looks the same way, with every control released.
    pub fn released(self) -> Self {
        Self { buttons: 0, stick: [0; 2], actions: 0, ..self }
    }

    /// Takes over the presses and the actions of a command that is `skipped`.
    pub fn absorb(&mut self, skipped: &Self) {
        self.buttons |= skipped.buttons & PRESSES;
        self.actions |= skipped.actions;
    }
}

/// The commands of consecutive ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// The number of the first command.
    pub first: u32,
    pub commands: ArrayVec<Command, MAX_BATCH>,
}

impl Packet for Batch {
    const NAME: &str = "inputs";

    fn check(&self) -> Check {
        let highest = u32::MAX - MAX_BATCH as u32;
        require(
            (1..=highest).contains(&self.first),
            self.first,
            format_args!("from 1 to {highest}"),
        )
        .named("first")
    }
}
