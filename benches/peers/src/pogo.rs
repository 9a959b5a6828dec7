//! The spring on which the movers of Box2D and Box3D float, as in their samples.

use testbed::speed::scenes::{DT, GRAVITY};

/// The most passes of a mover's loop. A pass that moves less than `SETTLED`, in metres, ends it.
pub const ITERATIONS: usize = 5;
pub const SETTLED: f32 = 0.01;
/// How far the capsule's bottom floats above the ground: the others' step height.
pub const HOVER: f32 = 0.3;
/// The spring's angular frequency and damping ratio.
const OMEGA: f32 = 4.0 * std::f32::consts::TAU;
const DAMPING: f32 = 0.7;

/// Returns the next vertical velocity: the spring's if it has a `stretch`, and otherwise the fall's.
pub fn rise(rising: f32, stretch: Option<f32>) -> f32 {
    let stiffening = 1.0 + 2.0 * DAMPING * OMEGA * DT + (OMEGA * DT).powi(2);
    stretch.map_or(rising - GRAVITY * DT, |stretch| {
        (rising - OMEGA * OMEGA * DT * stretch) / stiffening
    })
}
