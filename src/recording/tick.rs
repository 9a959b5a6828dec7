//! One recorded tick, as a file has it.

use crate::backend::recorded::Sighting;
use crate::math::Vec3A;
use crate::record::record;
use crate::snapshot::Mode;
use crate::state::{Modifiers, Posture, State, Velocity};

record! {
    /// All that one tick was given, and enough of its result to tell a true replay by.
    #[derive(Clone, Debug)]
    pub(crate) struct Tick {
        pub dt @0: f32,
        pub state @1: State,
        /// The modifiers, unless they were idle.
        pub modifiers @2: Option<Box<Modifiers>>,
        /// A shift of the origin that the state does not know of.
        pub shift @3: Option<Vec3A>,
        pub sighting @4: Sighting,
        pub end @5: TickEnd,
    }
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct TickEnd {
        posture @0: Posture,
        velocity @1: Velocity,
        mode @2: Mode,
    }
}

impl TickEnd {
    #[inline]
    pub fn of(state: &State) -> Self {
        Self { posture: state.posture, velocity: state.velocity, mode: state.mode.kind() }
    }
}
