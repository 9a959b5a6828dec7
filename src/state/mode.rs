//! The movement mode, together with the support that it rests on.

use serde::{Deserializer, Serializer};

use crate::error::{Check, Error, Named, require};
use crate::record::{Value, record};
use crate::snapshot::Mode;
use crate::support::Support;

/// The ways to hold on to a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    WallSlide,
    LedgeHang,
    LedgeClimb,
    Ladder,
    Mantle,
    Vault,
}

impl Hold {
    /// Says whether the character is on its way over an edge.
    #[inline]
    pub fn climbs_over(self) -> bool {
        matches!(self, Self::LedgeClimb | Self::Mantle | Self::Vault)
    }
}

/// What the character is doing, and what it is doing that on. In the state, `S` is the lasting
/// [`Support`]. In the outcome of a move, it is the contact that the motor has just found.
#[derive(Clone, Copy, Debug, PartialEq)]
// A tag of its own is quicker to read than one that is packed into the support.
#[repr(u8)]
pub(crate) enum MovementMode<S = Support> {
    Air,
    Ground(S),
    Holding(Hold, S),
    /// The character is in the seat that its modifiers describe.
    Mounted,
}

impl<S> MovementMode<S> {
    /// Returns the mode that the public enum calls `kind`, resting on `support` if it needs one.
    pub fn from_kind(kind: Mode, support: S) -> Self {
        match kind {
            Mode::Air => Self::Air,
            Mode::Mounted => Self::Mounted,
            Mode::Ground => Self::Ground(support),
            Mode::WallSlide => Self::Holding(Hold::WallSlide, support),
            Mode::LedgeHang => Self::Holding(Hold::LedgeHang, support),
            Mode::LedgeClimb => Self::Holding(Hold::LedgeClimb, support),
            Mode::Ladder => Self::Holding(Hold::Ladder, support),
            Mode::Mantle => Self::Holding(Hold::Mantle, support),
            Mode::Vault => Self::Holding(Hold::Vault, support),
        }
    }

    /// Returns the mode as the game sees it, without its support.
    #[inline]
    pub fn kind(&self) -> Mode {
        match self {
            Self::Air => Mode::Air,
            Self::Mounted => Mode::Mounted,
            Self::Ground(_) => Mode::Ground,
            Self::Holding(Hold::WallSlide, _) => Mode::WallSlide,
            Self::Holding(Hold::LedgeHang, _) => Mode::LedgeHang,
            Self::Holding(Hold::LedgeClimb, _) => Mode::LedgeClimb,
            Self::Holding(Hold::Ladder, _) => Mode::Ladder,
            Self::Holding(Hold::Mantle, _) => Mode::Mantle,
            Self::Holding(Hold::Vault, _) => Mode::Vault,
        }
    }

    #[inline]
    pub fn is_air(&self) -> bool {
        matches!(self, Self::Air)
    }

    #[inline]
    pub fn is_ground(&self) -> bool {
        matches!(self, Self::Ground(_))
    }

    #[inline]
    pub fn is_holding(&self) -> bool {
        matches!(self, Self::Holding(..))
    }

    /// Returns the edge that the character is on its way over.
    #[inline]
    pub fn edge(&self) -> Option<&S> {
        match self {
            Self::Holding(hold, edge) if hold.climbs_over() => Some(edge),
            _ => None,
        }
    }

    /// Returns what the character stands on.
    #[inline]
    pub fn ground(&self) -> Option<&S> {
        match self {
            Self::Ground(ground) => Some(ground),
            Self::Air | Self::Holding(..) | Self::Mounted => None,
        }
    }

    /// Returns what the character stands on or holds.
    #[inline]
    pub fn support(&self) -> Option<&S> {
        match self {
            Self::Air | Self::Mounted => None,
            Self::Ground(support) | Self::Holding(_, support) => Some(support),
        }
    }

    #[inline]
    pub fn support_mut(&mut self) -> Option<&mut S> {
        match self {
            Self::Air | Self::Mounted => None,
            Self::Ground(support) | Self::Holding(_, support) => Some(support),
        }
    }
}

impl MovementMode {
    /// Puts a mode together, if it has a `support` exactly when its `kind` needs one.
    pub fn from_parts(kind: Mode, support: Option<Support>) -> Result<Self, Error> {
        let mode = Self::from_kind(kind, support.unwrap_or_else(Support::blank));
        let allowed = "`Air` or `Mounted` exactly when there is no support";
        require(mode.support().is_some() == support.is_some(), kind, allowed).named("mode")?;
        Ok(mode)
    }
}

record! {
    /// A mode as it is saved.
    struct ModeParts {
        kind @0: Mode,
        support @1: Option<Support> = None,
    }
}

impl Value for MovementMode {
    fn blank() -> Self {
        Self::Air
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        ModeParts { kind: self.kind(), support: self.support().copied() }.write(to)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let ModeParts { kind, support } = ModeParts::read(from)?;
        Self::from_parts(kind, support).map_err(serde::de::Error::custom)
    }

    fn check(&self) -> Check {
        self.support().map_or(Ok(()), Support::check).named("support")
    }
}
