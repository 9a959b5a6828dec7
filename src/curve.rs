//! Weighted Hermite curves, baked to a table.

use serde::{Deserialize, Serialize};
use splines::{Interpolation, Key, Spline};

use crate::error::{Check, Error, Named, between, require, signed};
use crate::math::{Bound, sin_cos};
use crate::record::{Value, stored_as};

const DEFAULT_SAMPLES: u32 = 50;
/// The most samples in a table. The cap keeps a mistyped count from taking all the memory.
const MAX_SAMPLES: u32 = 65_536;
/// The steepest tangent, in radians. It is just short of vertical, where the slope is infinite.
const MAX_TANGENT_ANGLE: f32 = 1.57;

/// A point that a curve passes through, and the curve's direction on either side of it.
///
/// On each side the slope is `chord + (tan r - chord) × w`, where `chord` is the slope of the
/// straight line to the neighbouring point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The input.
    pub x: f32,
    /// The output.
    pub y: f32,
    /// The angle of the arriving tangent, in radians. Default: 0.
    #[serde(default, alias = "rIn")]
    pub r_in: f32,
    /// The angle of the leaving tangent, in radians. Default: 0.
    #[serde(default, alias = "rOut")]
    pub r_out: f32,
    /// How far `r_in` is obeyed: 0 follows the chord instead. Default: 1.
    #[serde(default = "full_weight", alias = "wIn")]
    pub w_in: f32,
    /// How far `r_out` is obeyed: 0 follows the chord instead. Default: 1.
    #[serde(default = "full_weight", alias = "wOut")]
    pub w_out: f32,
}

fn full_weight() -> f32 {
    1.0
}

impl CurvePoint {
    /// A point with level tangents.
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y, r_in: 0.0, r_out: 0.0, w_in: 1.0, w_out: 1.0 }
    }

    /// Sets the arriving and leaving tangent angles.
    #[must_use]
    pub fn with_tangents(self, r_in: f32, r_out: f32) -> Self {
        Self { r_in, r_out, ..self }
    }

    /// Sets the arriving and leaving weights.
    #[must_use]
    pub fn with_weights(self, w_in: f32, w_out: f32) -> Self {
        Self { w_in, w_out, ..self }
    }

    fn check(&self) -> Check {
        signed(&self.x).named("x")?;
        signed(&self.y).named("y")?;
        between(self.r_in, -MAX_TANGENT_ANGLE, MAX_TANGENT_ANGLE).named("r_in")?;
        between(self.r_out, -MAX_TANGENT_ANGLE, MAX_TANGENT_ANGLE).named("r_out")?;
        signed(&self.w_in).named("w_in")?;
        signed(&self.w_out).named("w_out")
    }

    /// Returns the Bézier control value that gives this point's slope on the side of `neighbour`.
    fn handle(&self, neighbour: Option<&Self>, angle: f32, weight: f32) -> f32 {
        let Some(neighbour) = neighbour else { return self.y };
        let (sin, cos) = sin_cos(angle);
        let chord_rise = neighbour.y - self.y;
        let tangent_rise = sin / cos * (neighbour.x - self.x);
        self.y + (chord_rise + (tangent_rise - chord_rise) * weight) / 3.0
    }
}

impl From<(f32, f32)> for CurvePoint {
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

/// A curve as it is written and saved. [`BakedCurve`] evaluates it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CurveData {
    /// The points, in any order. There is at least one, and no two share an `x`.
    pub points: Vec<CurvePoint>,
    /// The size of the baked table. Too few samples cut corners. Default: 50.
    #[serde(default = "default_samples", deserialize_with = "Value::read")]
    pub samples: u32,
}

fn default_samples() -> u32 {
    DEFAULT_SAMPLES
}

impl Default for CurveData {
    /// The default mass-ratio fall-off: 0 up to 0.5, then a smooth rise to 1 at 1.
    fn default() -> Self {
        Self::new([(0.0, 0.0), (0.5, 0.0), (1.0, 1.0)])
    }
}

stored_as!(CurveData => |curve| curve.sorted_points().map(drop));

impl CurveData {
    /// A curve through `points`, which may be [`CurvePoint`]s or `(x, y)` pairs.
    pub fn new(points: impl IntoIterator<Item = impl Into<CurvePoint>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { points, samples: DEFAULT_SAMPLES }
    }

    /// A curve that gives `y` for every input.
    pub fn constant(y: f32) -> Self {
        Self::new([(0.0, y), (1.0, y)])
    }

    /// Sets [`samples`](Self::samples).
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    fn sorted_points(&self) -> Result<Vec<CurvePoint>, Error> {
        let holds = (2..=MAX_SAMPLES).contains(&self.samples);
        require(holds, self.samples, format_args!("from 2 to {MAX_SAMPLES}")).named("samples")?;
        require(!self.points.is_empty(), &self.points, "one point or more").named("points")?;
        for (index, point) in self.points.iter().enumerate() {
            point.check().named(format_args!("points[{index}]"))?;
        }
        let mut points = self.points.clone();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        for pair in points.windows(2) {
            require(pair[0].x < pair[1].x, pair[1].x, "different for each point")
                .named("points.x")?;
        }
        Ok(points)
    }
}

/// A curve sampled into a table, so that reading it costs one interpolation.
///
/// ```
/// use sealegs::{BakedCurve, CurveData};
///
/// let curve = BakedCurve::new(&CurveData::default())?;
/// assert_eq!(curve.evaluate(0.25), 0.0);
/// assert!((curve.evaluate(0.75) - 0.5).abs() < 1e-3);
/// # Ok::<(), sealegs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BakedCurve {
    first_x: f32,
    width: f32,
    table: Box<[f32]>,
}

impl BakedCurve {
    #[cfg(feature = "recording")]
    pub(crate) fn heap_size(&self) -> usize {
        size_of_val(&*self.table)
    }

    /// Bakes `data`.
    ///
    /// # Errors
    /// If it has no points, two points at one `x`, or a value out of range.
    pub fn new(data: &CurveData) -> Result<Self, Error> {
        let points = data.sorted_points()?;
        let (first, last) = (points[0], points[points.len() - 1]);
        let keys = points.iter().enumerate().map(|(index, point)| {
            let arriving = point.handle(points[..index].last(), point.r_in, point.w_in);
            let leaving = point.handle(points.get(index + 1), point.r_out, point.w_out);
            // Measured from the first point, a constant curve is zero, and so stays exact.
            let handles = Interpolation::StrokeBezier(arriving - first.y, leaving - first.y);
            Key::new(point.x, point.y - first.y, handles)
        });
        let spline = Spline::from_vec(keys.collect());

        let width = last.x - first.x;
        let table = (0..data.samples)
            .map(|index| first.x + width * (index as f32 / (data.samples - 1) as f32))
            .map(|x| spline.clamped_sample(x).map_or(last.y, |y| first.y + y))
            .collect();
        Ok(Self { first_x: first.x, width, table })
    }

    /// The curve's value at `x`. Beyond either end it keeps the end's value, and NaN reads as
    /// the start.
    pub fn evaluate(&self, x: f32) -> f32 {
        let share = (x - self.first_x) / self.width;
        let share = if share > 0.0 { share.at_most(1.0) } else { 0.0 };
        let last = self.table.len() - 1;
        let place = share * last as f32;
        let index = place as usize;
        let (low, high) = (self.table[index], self.table[last.min(index + 1)]);
        low + (high - low) * (place - index as f32)
    }
}
