//! Naming one part of a shape.

/// The caller's number for one part of a shape that has several, such as a triangle of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PartIndex(pub u32);

impl PartIndex {
    /// The index of a piece that is its whole shape.
    pub const WHOLE: Self = Self(u32::MAX);
}
