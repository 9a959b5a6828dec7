//! The shape of a recorded collider, in either dimension.

use std::any::Any;

use crate::backend::outline::Outline;
#[cfg(feature = "dim2")]
use crate::backend::rapier2d;
#[cfg(feature = "dim3")]
use crate::backend::rapier3d;
use crate::error::{Error, invalid};
use crate::geometry::Piece;

/// A collider that is in no world, and only keeps a shape. The game's engine must copy a shape that is
/// kept in order to edit it, so this one stays as it was.
#[derive(Clone, Debug)]
pub(crate) enum HeldShape {
    #[cfg(feature = "dim3")]
    Rapier3d(rapier3d::ColliderCopy),
    #[cfg(feature = "dim2")]
    Rapier2d(rapier2d::ColliderCopy),
}

/// Evaluates an expression with that collider. `$engine` then names its adapter.
macro_rules! with_shape {
    ($held:expr, $it:ident $(in $engine:ident)? => $answer:expr) => {
        match $held {
            #[cfg(feature = "dim3")]
            $crate::backend::recorded::shape::HeldShape::Rapier3d($it) => {
                $(use $crate::backend::rapier3d as $engine;)?
                $answer
            }
            #[cfg(feature = "dim2")]
            $crate::backend::recorded::shape::HeldShape::Rapier2d($it) => {
                $(use $crate::backend::rapier2d as $engine;)?
                $answer
            }
        }
    };
}

pub(super) use with_shape;

impl HeldShape {
    /// Makes a shape again from a file.
    pub fn new(outline: Outline, is_planar: bool) -> Result<Self, Error> {
        match is_planar {
            #[cfg(feature = "dim3")]
            false => rapier3d::outlines::rebuild(outline).map(Self::Rapier3d),
            #[cfg(feature = "dim2")]
            true => rapier2d::outlines::rebuild(outline).map(Self::Rapier2d),
            #[allow(unreachable_patterns)]
            _ => None,
        }
        .ok_or_else(|| invalid(&format_args!("malformed"), &"a shape that Rapier could have made"))
    }

    /// Returns a copy that keeps the answers of each shape of the game's own in this one, if it has any.
    pub fn listener(&self) -> Option<Self> {
        match self {
            #[cfg(feature = "dim3")]
            Self::Rapier3d(it) => rapier3d::custom::listener(it).map(Self::Rapier3d),
            #[cfg(feature = "dim2")]
            Self::Rapier2d(it) => rapier2d::custom::listener(it).map(Self::Rapier2d),
        }
    }

    /// Gives the shape's `pieces` the indices that their parts had in the game.
    pub(super) fn renumber(&self, pieces: &mut [Piece]) {
        with_shape!(self, it in engine => engine::custom::renumber(it.shape(), pieces));
    }

    pub fn outline(&self) -> Outline {
        with_shape!(self, it in engine => engine::outlines::outline_of(it.shape()))
    }

    /// Returns about how many bytes the shape takes up.
    pub fn size(&self) -> usize {
        with_shape!(self, it in engine => engine::outlines::size_of_shape(it.shape()))
    }

    /// Returns the engine's own collider, for a game that uses that engine.
    pub fn native<C: Any>(&self) -> Option<&C> {
        with_shape!(self, it => (it as &dyn Any).downcast_ref())
    }
}
