//! The shape of a recorded collider, in either dimension.

use std::any::Any;
use std::collections::HashMap;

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

/// A shape as a replay has it.
#[derive(Debug)]
pub(crate) struct RebuiltShape {
    pub held: HeldShape,
    /// If the shape may list its parts in another order than it did, the old place of each.
    ranks: HashMap<u32, usize>,
}

impl RebuiltShape {
    /// Takes a shape as the game has it. Says too whether it has a shape of the game's own in it, whose
    /// answers it then keeps.
    pub fn of_game(held: &HeldShape) -> (Self, bool) {
        let listener = match held {
            #[cfg(feature = "dim3")]
            HeldShape::Rapier3d(it) => rapier3d::custom::listener(it).map(HeldShape::Rapier3d),
            #[cfg(feature = "dim2")]
            HeldShape::Rapier2d(it) => rapier2d::custom::listener(it).map(HeldShape::Rapier2d),
        };
        let listens = listener.is_some();
        (Self { held: listener.unwrap_or_else(|| held.clone()), ranks: HashMap::new() }, listens)
    }

    /// Gives the shape's `pieces` the order and the indices that they had in the game.
    pub(super) fn restore(&self, pieces: &mut [Piece]) {
        pieces.sort_by_key(|piece| self.ranks.get(&piece.part.0));
        with_shape!(&self.held, it in engine => engine::custom::renumber(it.shape(), pieces));
    }

    pub fn new(outline: Outline, is_planar: bool) -> Result<Self, Error> {
        match is_planar {
            #[cfg(feature = "dim3")]
            false => rapier3d::outlines::rebuild(outline)
                .map(|(it, ranks)| Self { held: HeldShape::Rapier3d(it), ranks }),
            #[cfg(feature = "dim2")]
            true => rapier2d::outlines::rebuild(outline)
                .map(|(it, ranks)| Self { held: HeldShape::Rapier2d(it), ranks }),
            #[allow(unreachable_patterns)]
            _ => None,
        }
        .ok_or_else(|| invalid(&format_args!("malformed"), &"a shape that Rapier could have made"))
    }
}
