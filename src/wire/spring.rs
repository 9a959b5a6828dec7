//! The stiffness and the damping of one of a body's six degrees of freedom, in two bytes.

use serde::{Deserialize, Serialize};

/// Each is sent as its `f32`'s exponent and top three bits, counted from those of the least that is sent.
const DROPPED_BITS: u32 = 20;
const LEAST: [f32; 2] = [1.0 / 16.0, 1.0 / 4.0];
const BITS: [u32; 2] = [7, 6];
const AXIS_BITS: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spring([u8; 2]);

impl Spring {
    pub fn pack(axis: usize, stiffness: f32, damping: f32) -> Self {
        let [stiffness, damping] = [(0, stiffness), (1, damping)].map(|(of, value)| {
            let above = value.abs().to_bits().saturating_sub(LEAST[of].to_bits());
            ((above + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS).min((1 << BITS[of]) - 1)
        });
        Self((((damping << BITS[0] | stiffness) << AXIS_BITS) as u16 | axis as u16).to_le_bytes())
    }

    /// Returns the degree of freedom, from 0 to 5, with its stiffness and its damping.
    pub fn unpack(self) -> (usize, [f32; 2]) {
        let bits = u32::from(u16::from_le_bytes(self.0));
        let values = [0, 1].map(|of| {
            match bits >> (AXIS_BITS + of as u32 * BITS[0]) & ((1 << BITS[of]) - 1) {
                0 => 0.0,
                steps => f32::from_bits(LEAST[of].to_bits() + (steps << DROPPED_BITS)),
            }
        });
        ((bits as usize & ((1 << AXIS_BITS) - 1)).min(5), values)
    }
}
