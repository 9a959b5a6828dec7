//! A player's input on the wire. Whatever its numbers are, it unpacks to a stick, a direction and
//! some buttons, so it cannot ask for more than a player can.

use arrayvec::ArrayVec;

use super::message::message;
use crate::error::{Check, Named, require};
use crate::input::{MovementInput, Presses};
use crate::math::{Rotation, Vec2, Vector};

/// The most commands in one message. Each is sent this many times, unless it is acknowledged first.
pub(crate) const MAX_BATCH: usize = 16;
const STICK_STEPS: f32 = i8::MAX as f32;
/// The number of steps in each coordinate of a direction. With more, it would take three bytes.
const LOOK_STEPS: f32 = 8191.0;

message! {
    /// The controls for one tick.
    #[derive(Copy)]
    Command {
        /// The buttons that are down, one in each bit.
        held @0: u64,
        /// The buttons that went down since the last tick.
        pressed @1: u64,
        stick @2: [i8; 2],
        /// The id of the body in whose frame the heading is, or none for the world's.
        frame @3: Option<u64>,
        heading @4: [i16; 3],
        /// The sine of the camera's angle above the level.
        pitch @5: i16,
        /// The game's own buttons.
        actions @6: u32,
    }
}

/// Lists the buttons in the order of their bits. A new one goes last.
fn held_buttons(input: &mut MovementInput) -> impl Iterator<Item = &mut bool> {
    let MovementInput {
        forward,
        backward,
        leftward,
        rightward,
        run,
        jump,
        crouch,
        drop_through,
        grab,
        joystick: _,
        velocity: _,
    } = input;
    [forward, backward, leftward, rightward, run, jump, crouch, drop_through, grab].into_iter()
}

/// Does the same for the presses.
fn pressed_buttons(presses: &mut Presses) -> impl Iterator<Item = &mut bool> {
    let Presses { run, jump, crouch, drop_through, grab } = presses;
    [run, jump, crouch, drop_through, grab].into_iter()
}

fn to_bits<'a>(buttons: impl Iterator<Item = &'a mut bool>) -> u64 {
    buttons.enumerate().map(|(bit, is_down)| u64::from(*is_down) << bit).sum()
}

fn from_bits<'a>(buttons: impl Iterator<Item = &'a mut bool>, bits: u64) {
    buttons.enumerate().for_each(|(bit, is_down)| *is_down = bits >> bit & 1 == 1);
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
        let (held, pressed) =
            (to_bits(held_buttons(&mut input)), to_bits(pressed_buttons(&mut presses)));
        let pack = |coordinate: f32| (coordinate * LOOK_STEPS).round() as i16;
        let (heading, pitch) = (heading.to_array().map(pack), pack(pitch));
        Self { held, pressed, stick, heading, pitch, ..Self::default() }
    }

    pub fn controls(&self) -> (MovementInput, Presses) {
        let (mut input, mut presses) = (MovementInput::default(), Presses::default());
        from_bits(held_buttons(&mut input), self.held);
        from_bits(pressed_buttons(&mut presses), self.pressed);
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
        Self { pressed: 0, actions: 0, ..self }
    }

    /// Returns the command that looks the same way, with every control released.
    pub fn released(self) -> Self {
        Self { held: 0, stick: [0; 2], ..self.held() }
    }

    /// Takes over the presses and the actions of a command that is `skipped`.
    pub fn absorb(&mut self, skipped: &Self) {
        self.pressed |= skipped.pressed;
        self.actions |= skipped.actions;
    }
}

message! {
    /// The commands of consecutive ticks.
    Batch {
        /// The number of the first command.
        first @0: u32,
        commands @1: ArrayVec<Command, MAX_BATCH>,
        /// The tick of the first update that the client took in. A later connection has a higher one.
        session @2: u64,
    }
}

impl Batch {
    /// Checks the numbers of the commands, and that this release knows all of their buttons.
    pub fn check_commands(&self) -> Check {
        for command in &self.commands {
            let (mut input, mut presses) = command.controls();
            let sent = [command.held, command.pressed];
            let is_known =
                sent == [to_bits(held_buttons(&mut input)), to_bits(pressed_buttons(&mut presses))];
            require(is_known, sent, "buttons that need no newer release of sealegs")
                .named("buttons")?;
        }
        let highest = u32::MAX - MAX_BATCH as u32;
        require(
            (1..=highest).contains(&self.first),
            self.first,
            format_args!("from 1 to {highest}"),
        )
        .named("first")
    }
}
