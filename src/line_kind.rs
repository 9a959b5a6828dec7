//! What a line of a debug drawing shows.

/// What a line of a debug drawing shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// The outline of the character, and its facing. It is blue.
    Body,
    /// The plane and the normal of the ground or the hold. It is cyan.
    Ground,
    /// The plane and the normal of any other contact. It is red.
    Contact,
    /// A quarter of a second's travel relative to the ground. It is green.
    Velocity,
    /// A quarter of a second's travel of the ground. It is yellow.
    PlatformVelocity,
}

impl LineKind {
    /// The colour as hue in degrees, saturation, lightness and alpha, as Rapier's debug render has it.
    pub fn color(self) -> [f32; 4] {
        let hue = match self {
            Self::Body => 220.0,
            Self::Ground => 180.0,
            Self::Contact => 0.0,
            Self::Velocity => 120.0,
            Self::PlatformVelocity => 50.0,
        };
        [hue, 1.0, 0.55, 1.0]
    }
}
