//! The judge of holds on walls, ladders and ledges, each of which must end.

use sealegs::Mode;

/// The longest that a climb over a ledge may last, in seconds. The slowest takes under 2.
const LONGEST_CLIMB: f32 = 3.0;

#[derive(Default)]
pub struct Holds {
    /// How long the present climb over a ledge has lasted.
    climbed: f32,
}

impl Holds {
    /// Judges a tick of length `dt` that ends in this `mode`.
    pub fn judge(&mut self, mode: Mode, holds_grab: bool, dt: f32) -> Option<String> {
        self.climbed = if matches!(mode, Mode::LedgeClimb | Mode::Mantle | Mode::Vault) {
            self.climbed + dt
        } else {
            0.0
        };
        let needs_grab = matches!(mode, Mode::LedgeHang | Mode::Ladder);
        let is_endless = self.climbed > LONGEST_CLIMB || (needs_grab && !holds_grab);
        is_endless.then(|| format!("its {mode:?} does not end"))
    }
}
