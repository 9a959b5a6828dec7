//! Vectors as whole numbers, which postcard writes in fewer bytes the smaller they are.

use serde::{Deserialize, Serialize};

use crate::error::{Check, require};
use crate::math::{DVec3, Vec3A};

/// A length is a whole number of about 2⁻¹⁶ capsule radii, which is under the motor's tolerance.
const LENGTH_BITS: i8 = 16;
/// A velocity's step in a second is this many times a length's. Over a replay of a second, its
/// rounding then adds up to about the motor's tolerance.
const VELOCITY_STEPS: f64 = 8.0;
/// The number of steps in each coordinate of a unit vector. With more, it would take four bytes.
const DIRECTION_STEPS: f32 = 1.0e6;

/// The step of a message's lengths, as a power of two. It follows the capsule's size, so a game in
/// centimetres needs no more bytes than one in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Precision(i8);

/// A place or an offset, in steps of a [`Precision`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixed([i64; 3]);

/// A velocity or an acceleration, in coarser steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rate(Fixed);

impl Precision {
    pub fn for_radius(radius: f32) -> Self {
        let exponent = (radius.to_bits() >> 23) as i32 - 127;
        Self((exponent as i8).saturating_sub(LENGTH_BITS))
    }

    pub fn check(self) -> Check {
        require((-40..=8).contains(&self.0), self.0, "from -40 to 8")
    }

    fn step(self) -> f64 {
        f64::from_bits(((1023 + i64::from(self.0)) as u64) << 52)
    }

    pub fn pack_place(self, place: DVec3) -> Fixed {
        Fixed((place / self.step()).round().to_array().map(|steps| steps as i64))
    }

    pub fn place(self, packed: Fixed) -> DVec3 {
        DVec3::from(packed.0.map(|steps| steps as f64)) * self.step()
    }

    pub fn pack_rate(self, rate: Vec3A) -> Rate {
        Rate(self.pack_place(rate.as_dvec3() / VELOCITY_STEPS))
    }

    pub fn rate(self, Rate(packed): Rate) -> Vec3A {
        (self.place(packed) * VELOCITY_STEPS).as_vec3a()
    }
}

/// A unit vector. Whatever its numbers are, it unpacks to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Direction([i32; 3]);

impl Direction {
    pub fn pack(unit: Vec3A) -> Self {
        Self((unit * DIRECTION_STEPS).to_array().map(|steps| steps.round() as i32))
    }

    pub fn unpack(self) -> Vec3A {
        Vec3A::from(self.0.map(|steps| steps as f32)).normalize_or(Vec3A::Y)
    }
}
