//! This module makes outlines, moves them and checks them.

use std::f32::consts::FRAC_PI_2;

use anyhow::{Result, ensure};
use glam::{Affine2, Vec2};

use crate::{Outline, limits};

/// A length below this many pixels is no length.
const TINY: f32 = 1e-3;
/// A quarter of an ellipse has this many sides.
const QUARTER_SIDES: usize = 6;

/// Makes a rectangle with a corner at the origin. One with a single dimension is a line.
pub fn rectangle(size: Vec2) -> Outline {
    if size.x == 0.0 || size.y == 0.0 {
        return Outline::Polyline(vec![[0.0; 2], size.into()]);
    }
    Outline::Box { center: (size / 2.0).into(), half_size: (size.abs() / 2.0).into(), angle: 0.0 }
}

/// Makes a rectangle with a corner at the origin, and rounds its corners with the given radii.
pub fn rounded(size: Vec2, radii: Vec2) -> Outline {
    let half = size / 2.0;
    let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
    let points = corners.into_iter().enumerate().flat_map(|(quarter, corner)| {
        (0..=QUARTER_SIDES).map(move |step| {
            let angle = (quarter as f32 + step as f32 / QUARTER_SIDES as f32) * FRAC_PI_2;
            (half + corner * (half - radii) + Vec2::from_angle(angle) * radii).into()
        })
    });
    Outline::Polygon(points.collect())
}

/// Transforms an outline. A box that the transform shears becomes a polygon.
pub fn transform(outline: &Outline, by: Affine2) -> Outline {
    let all = |points: &[[f32; 2]]| {
        points.iter().map(|&point| by.transform_point2(point.into()).into()).collect()
    };
    match outline {
        Outline::Polygon(points) => Outline::Polygon(all(points)),
        Outline::Polyline(points) => Outline::Polyline(all(points)),
        Outline::Box { center, half_size, angle } => {
            let axis = Vec2::from_angle(*angle);
            let u = by.transform_vector2(axis * half_size[0]);
            let v = by.transform_vector2(axis.perp() * half_size[1]);
            parallelogram(by.transform_point2((*center).into()), u, v)
        }
    }
}

/// Makes the outline whose sides have their middles at `center ± u` and `center ± v`.
fn parallelogram(center: Vec2, u: Vec2, v: Vec2) -> Outline {
    if u.dot(v).abs() > 1e-4 * u.length() * v.length() {
        return Outline::Polygon([-u - v, u - v, u + v, v - u].map(|p| (center + p).into()).into());
    }
    let (u, v) = if u.x.abs() >= u.y.abs() { (u, v) } else { (v, u) };
    // A quarter turn leaves a rounding error, which would tilt a level floor.
    let angle = if u.y.abs() <= 1e-6 * u.x.abs() { 0.0 } else { (u.y / u.x).atan() };
    Outline::Box { center: center.into(), half_size: [u.length(), v.length()], angle }
}

/// Returns the middle of an outline's bounds.
pub fn middle(outline: &Outline) -> Vec2 {
    match outline {
        Outline::Box { center, .. } => Vec2::from(*center),
        Outline::Polygon(points) | Outline::Polyline(points) => {
            let points = || points.iter().map(|&point| Vec2::from(point));
            points().fold(Vec2::MAX, Vec2::min).midpoint(points().fold(Vec2::MIN, Vec2::max))
        }
    }
}

pub fn point_count(outline: &Outline) -> usize {
    match outline {
        Outline::Box { .. } => 4,
        Outline::Polygon(points) | Outline::Polyline(points) => points.len(),
    }
}

/// Moves an outline to its final place. Returns nothing if it has no size.
pub fn place(outline: &Outline, offset: Vec2) -> Result<Option<Outline>> {
    Ok(match outline {
        &Outline::Box { center, half_size, angle } => {
            let (center, half) = (Vec2::from(center) + offset, Vec2::from(half_size));
            check_point(center.abs() + half)?;
            let has_size = half.min_element() >= TINY && angle.is_finite();
            has_size.then(|| Outline::Box { center: center.into(), half_size, angle })
        }
        Outline::Polyline(points) => {
            let points = distinct(points, offset)?;
            (points.len() >= 2).then(|| Outline::Polyline(arrays(points)))
        }
        Outline::Polygon(points) => {
            let mut points = distinct(points, offset)?;
            while points.len() > 1 && points[0].distance(points[points.len() - 1]) < TINY {
                points.pop();
            }
            let spans_area =
                |pair: &[Vec2]| (pair[0] - points[0]).perp_dot(pair[1] - points[0]).abs() >= TINY;
            points.windows(2).any(spans_area).then(|| Outline::Polygon(arrays(points)))
        }
    })
}

/// Moves points, and drops each that repeats the one before it.
fn distinct(points: &[[f32; 2]], offset: Vec2) -> Result<Vec<Vec2>> {
    let mut points: Vec<_> = points.iter().map(|&point| Vec2::from(point) + offset).collect();
    points.iter().copied().try_for_each(check_point)?;
    points.dedup_by(|a, b| a.distance(*b) < TINY);
    Ok(points)
}

fn arrays(points: Vec<Vec2>) -> Vec<[f32; 2]> {
    points.into_iter().map(Into::into).collect()
}

pub fn check_point(point: Vec2) -> Result<()> {
    let is_near = point.abs().cmple(Vec2::splat(limits::REACH)).all();
    ensure!(is_near, "{point} is not within the limit of {} pixels of the origin", limits::REACH);
    Ok(())
}
