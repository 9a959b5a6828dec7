//! A vector whose three numbers share one exponent. Its size is fixed, and its precision is the same
//! fraction of its length in any unit.

use serde::{Deserialize, Serialize};

use crate::math::{DVec3, Vector};

const EXPONENT_BITS: usize = 7;
/// What is added to the exponent, so that vectors from 2⁻⁶⁴ to 2⁶³ long can be sent.
const BIAS: i32 = 64;

/// A vector in at most 8 bytes. Whatever those are, it unpacks to a finite one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "[u8; BYTES]: Serialize"))]
#[serde(bound(deserialize = "[u8; BYTES]: Deserialize<'de>"))]
pub(crate) struct Scaled<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Default for Scaled<BYTES> {
    fn default() -> Self {
        Self([0; BYTES])
    }
}

impl<const BYTES: usize> Scaled<BYTES> {
    /// The bits of each number, with its sign.
    const BITS: usize = (8 * BYTES - EXPONENT_BITS) / 3;

    fn step(biased: u64) -> f64 {
        f64::from_bits((1023 + biased + 1 - BIAS as u64 - Self::BITS as u64) << 52)
    }

    pub fn pack(vector: Vector) -> Self {
        let exponent = (vector.abs().max_element().to_bits() >> 23) as i32 - 126;
        let biased = (exponent + BIAS).clamp(0, (1 << EXPONENT_BITS) - 1) as u64;
        let most = (1_i64 << (Self::BITS - 1)) - 1;
        let numbers = (vector.as_dvec3() / Self::step(biased)).round().to_array().into_iter();
        let bits = numbers.rev().fold(0, |bits, number| {
            bits << Self::BITS | (number as i64).clamp(-most, most) as u64 & ((1 << Self::BITS) - 1)
        });
        let bytes = (bits << EXPONENT_BITS | biased).to_le_bytes();
        Self(std::array::from_fn(|index| bytes[index]))
    }

    pub fn unpack(self) -> Vector {
        let bits = self.0.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let number = |axis: usize| {
            let at_top = bits << (64 - EXPONENT_BITS - axis * Self::BITS);
            (at_top as i64 >> (64 - Self::BITS)) as f64
        };
        let step = Self::step(bits & ((1 << EXPONENT_BITS) - 1));
        (DVec3::from([1, 2, 3].map(number)) * step).as_vec3()
    }
}

#[cfg(test)]
mod tests {
    use crate::math::Vector;
    use crate::wire::shared_exponent::Scaled;

    #[test]
    fn a_vector_comes_back_within_one_step_at_any_scale() {
        let mut random = fastrand::Rng::with_seed(1);
        for power in (-40..40).cycle().take(4000) {
            let sent = Vector::from([(); 3].map(|()| random.f32() - 0.5)) * 2_f32.powi(power);
            let error = |back: Vector| (back - sent).abs().max_element() / sent.abs().max_element();
            assert!(error(Scaled::<4>::pack(sent).unpack()) <= 2_f32.powi(-7));
            assert!(error(Scaled::<8>::pack(sent).unpack()) <= 2_f32.powi(-18));
        }
        assert_eq!(Scaled::<5>::pack(Vector::ZERO), Scaled::default());
    }
}
