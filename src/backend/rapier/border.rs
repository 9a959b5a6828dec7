//! Rounding a shape, in either dimension.

use super::parry::shape::{RoundShape, Shape, SharedShape};

/// Shares a shape, which is rounded by the `border` if it has one.
pub(super) fn with_border<S: Shape>(inner_shape: S, border: Option<f32>) -> SharedShape
where
    RoundShape<S>: Shape,
{
    match border {
        Some(border_radius) => SharedShape::new(RoundShape { inner_shape, border_radius }),
        None => SharedShape::new(inner_shape),
    }
}
