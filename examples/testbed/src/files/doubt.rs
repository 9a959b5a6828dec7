//! Telling from a level's shape that its scale or its up axis is probably wrong.

use std::fmt;

use sealegs::rapier3d::glamx::DVec3;
use sealegs::rapier3d::prelude::{Aabb, Vector};

use super::{Axis, Level, Units};

/// What is probably wrong with a level, and how to put that right.
#[derive(Debug)]
pub struct Doubt {
    /// A predicate such as "lies on its side".
    pub fault: String,
    /// The units that the file probably has.
    pub units: Units,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the level probably {}. If so, give {}", self.fault, self.units)
    }
}

impl Level {
    /// Judges a level that has been converted to metres from these `units`.
    pub fn doubt(&self, units: Units) -> Option<Doubt> {
        let up = self.likely_up(units);
        let excess = self.likely_excess(up);
        let faults = [
            (up != Vector::Y).then(|| "lies on its side".into()),
            (excess > 1.0).then(|| format!("is {excess} times too large")),
            (excess < 1.0).then(|| format!("is {:.0} times too small", 1.0 / excess)),
        ];
        let fault = faults.into_iter().flatten().reduce(|one, other| one + " and " + &other)?;
        // Rounding keeps a scale such as 0.1 from being offered as 0.10000001.
        let scale = format!("{:.4e}", units.scale / excess).parse().ok()?;
        Some(Doubt { fault, units: Units { scale, up: Axis::along(units.revert(up)) } })
    }

    /// A level is flattest along its up axis, and has most of its area across that. A tower does neither,
    /// but is left upright if it has more floor than ceiling.
    fn likely_up(&self, units: Units) -> Vector {
        let areas = self.triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).as_dvec3());
        let (net, across): (DVec3, DVec3) = (areas.clone().sum(), areas.map(DVec3::abs).sum());
        let extents = self.extents().as_dvec3();
        let faces_up = net.y > 0.02 * across.element_sum() && net.abs().max_position() == 1;
        let is_likelier = |&axis: &usize| {
            let (wider, flatter) = (across[axis] / across.y, extents.y / extents[axis]);
            !faces_up && wider > 1.1 && flatter > 1.1 && wider * flatter > 1.5
        };
        let likeliest = [0, 2]
            .into_iter()
            .filter(is_likelier)
            .max_by(|&one, &other| across[one].total_cmp(&across[other]));
        let Some(axis) = likeliest else { return Vector::Y };
        // Few files have a negative axis up. One is chosen only if the faces look that way, and lie low if it is up.
        let up = Vector::AXES[axis] * units.revert(Vector::AXES[axis]).element_sum().signum();
        let faces_down = net.dot(up.as_dvec3()) < -0.02 * across.element_sum();
        if faces_down && self.lies_high(up) { -up } else { up }
    }

    /// Says whether the area that is across `up` is mostly in the upper half of the level.
    fn lies_high(&self, up: Vector) -> bool {
        let middle = Aabb::from_points(self.triangles.iter().flatten().copied()).center();
        let moment = |&[a, b, c]: &[Vector; 3]| {
            f64::from((b - a).cross(c - a).dot(up).abs())
                * f64::from(((a + b + c) / 3.0 - middle).dot(up))
        };
        self.triangles.iter().map(moment).sum::<f64>() > 0.0
    }

    /// Returns how many times too large the level seems. Its width says little, because a small town may stand
    /// on a vast plain, but the median triangle of a wall is about as high as a person in any level.
    fn likely_excess(&self, up: Vector) -> f32 {
        let height = |wall: &[Vector; 3]| Aabb::from_points(*wall).extents().dot(up.abs());
        let mut heights: Vec<f32> = self.walls(up).map(height).collect();
        // The few cliffs of a terrain may have any height.
        if 5 * heights.len() < self.triangles.len().max(1) {
            return 1.0;
        }
        let (middle, extents) = (heights.len() / 2, self.extents());
        match (*heights.select_nth_unstable_by(middle, f32::total_cmp).1, extents.dot(up.abs())) {
            (1000.0.., _) | (30.0.., 20_000.0..) => 1000.0,
            (30.0.., 150.0..) => 100.0,
            (..0.01, _) if extents.max_element() < 0.4 => 0.001,
            (..0.1, _) if extents.max_element() < 4.0 => 0.01,
            _ => 1.0,
        }
    }
}
