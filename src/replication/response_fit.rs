//! Learning a body's stiffness and damping from what its drive does when something kicks it.
//!
//! A jump kicks a ship, and the water has taken most of that back before the server can say so. A client
//! that knew only the drive would misjudge the deck by centimetres.
//!
//! The fit is by least squares, on third differences from tick to tick. Those keep every footfall, and
//! next to nothing of what is smooth, such as waves and wind.

use super::freedoms::{Freedoms, Response};
use crate::math::Bound;

/// The seconds over which a sample is forgotten. A calm adds almost nothing, so a fit outlasts one.
const MEMORY: f32 = 8.0;
/// The share of the drive's changes that a fit must explain, or it is not used.
const LEAST_EXPLAINED: f32 = 0.8;
/// No sample counts for more than one in which the drive changes by this fraction of gravity. A blow or a
/// teleport would otherwise outweigh all the rest.
const GREATEST_SAMPLE: f32 = 0.01;
/// A stiffness and a damping such as a boat has, by which a sample's travel and velocity are sized.
const USUAL: [f32; 2] = [10.0, 1.0];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResponseFit {
    /// The last first and second differences of the pose, the velocity and the drive.
    differences: [[Freedoms; 3]; 2],
    /// For each degree of freedom, the sums of the products of those three's third differences.
    sums: [[[f32; 3]; 3]; 6],
    ticks: u8,
}

impl ResponseFit {
    /// Takes in how the pose, the velocity and the drive have changed in a tick of `dt`.
    pub fn add(&mut self, first: [Freedoms; 3], dt: f32, gravity: f32) {
        let less = |new: [Freedoms; 3], old: [Freedoms; 3]| [0, 1, 2].map(|of| new[of] - old[of]);
        let second = less(first, self.differences[0]);
        let third = less(second, self.differences[1]);
        (self.differences, self.ticks) = ([first, second], self.ticks.saturating_add(1));
        let (kept, greatest) = ((1.0 - dt / MEMORY).at_least(0.0), GREATEST_SAMPLE * gravity);
        for (axis, sums) in self.sums.iter_mut().enumerate().filter(|_| self.ticks > 4) {
            let sample = [USUAL[0] * third[0][axis], USUAL[1] * third[1][axis], third[2][axis]];
            let size = sample.iter().map(|it| it * it).sum::<f32>() + greatest * greatest;
            for (row, column) in (0..9).map(|at| (at / 3, at % 3)).filter(|_| size.is_normal()) {
                sums[row][column] = kept * sums[row][column] + sample[row] * sample[column] / size;
            }
        }
    }

    pub fn response(&self) -> Response {
        let fits = self.sums.map(|sums| {
            let [[xx, xv, xd], [_, vv, vd], [.., dd]] = sums.map(|row| row.map(f64::from));
            let determinant = xx * vv - xv * xv;
            let [k, c] = [xv * vd - vv * xd, xv * xd - xx * vd].map(|it| it / determinant);
            let is_good = determinant > 0.0 && -(k * xd + c * vd) > f64::from(LEAST_EXPLAINED) * dd;
            [k, c].map(|it| if is_good { it.at_least(0.0) as f32 } else { 0.0 })
        });
        let [stiffness, damping] =
            [0, 1].map(|of| USUAL[of] * Freedoms::from(fits.map(|it| it[of])));
        Response { stiffness, damping }
    }
}
