//! The plane solver: the point closest to a target that is in front of every plane.
//!
//! The solver adds one plane at a time. If the best point so far is behind the new plane, the new
//! best point lies on it, which leaves the same problem in one dimension fewer. So the result is
//! exact, with no iteration count to tune.

use crate::math::Vec3A;

/// Two directions are parallel when the squared sine of the angle between them is under this.
/// Intersecting planes that are any nearer to parallel would give a point far away, from rounding.
const PARALLEL_SINE_SQUARED: f32 = 1.0e-8;
/// Parallel planes that face each other are intersected all the same if that moves a point by at most
/// this multiple of its distance from the origin. A slot that narrows very slowly would otherwise
/// seem to have no room, even where the move starts.
const NEAR_CREASE: f32 = 2.0;

/// The half-space `normal · p ≥ offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: Vec3A,
    pub offset: f32,
}

impl Plane {
    #[inline(always)]
    pub fn through(point: Vec3A, normal: Vec3A) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Returns how far `point` is in front of the plane.
    #[inline]
    pub fn clearance(&self, point: Vec3A) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Returns this half-space and its opposite, which together hold a point on the plane.
    #[inline(always)]
    pub fn both_sides(self) -> [Self; 2] {
        [self, Self { normal: -self.normal, offset: -self.offset }]
    }

    fn project(&self, point: Vec3A) -> Vec3A {
        point - self.normal * self.clearance(point)
    }
}

/// Finds the point closest to `target` that no plane excludes by more than `tolerance`, if any.
pub(crate) fn solve_planes(target: Vec3A, planes: &[Plane], tolerance: f32) -> Option<Vec3A> {
    let mut best = target;
    for (index, plane) in planes.iter().enumerate() {
        if plane.clearance(best) < -tolerance {
            best = closest_on_plane(target, plane, &planes[..index], tolerance)?;
        }
    }
    Some(best)
}

fn closest_on_plane(target: Vec3A, on: &Plane, planes: &[Plane], tolerance: f32) -> Option<Vec3A> {
    let target = on.project(target);
    let mut best = target;
    for (index, plane) in planes.iter().enumerate() {
        if plane.clearance(best) >= -tolerance {
            continue;
        }
        let crease = on.normal.cross(plane.normal);
        let squared = crease.length_squared();
        let is_opposed = on.normal.dot(plane.normal) <= 0.0;
        if squared >= PARALLEL_SINE_SQUARED || (is_opposed && is_crease_near(plane, best, squared))
        {
            let on_both = target - crease.cross(on.normal) * (plane.clearance(target) / squared);
            best = closest_on_line(on_both, crease, &planes[..index], tolerance)?;
        } else if is_opposed {
            return None;
        } else {
            best = plane.project(best);
        }
    }
    Some(best)
}

fn closest_on_line(target: Vec3A, line: Vec3A, planes: &[Plane], tolerance: f32) -> Option<Vec3A> {
    let mut best = target;
    for (index, plane) in planes.iter().enumerate() {
        let clearance = plane.clearance(best);
        if clearance >= -tolerance {
            continue;
        }
        let rate = plane.normal.dot(line);
        let sine_squared = rate * rate / line.length_squared();
        if !(sine_squared >= PARALLEL_SINE_SQUARED || is_crease_near(plane, best, sine_squared)) {
            return None;
        }
        best -= line * (clearance / rate);
        if planes[..index].iter().any(|earlier| earlier.clearance(best) < -tolerance) {
            return None;
        }
    }
    Some(best)
}

/// Says whether `point` soon reaches `plane` on a way that meets it at this squared sine.
fn is_crease_near(plane: &Plane, point: Vec3A, sine_squared: f32) -> bool {
    let (depth, reach) = (plane.clearance(point), NEAR_CREASE * point);
    depth * depth < sine_squared * reach.length_squared()
}

#[cfg(test)]
mod tests;
