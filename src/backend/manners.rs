//! How a character's own collider is recognised, and what it tells other characters.
//!
//! Its solver groups have no memberships, so Rapier's solver leaves it alone. That makes their
//! filter meaningless to Rapier, and free to hold a mark and two flags.

use rapier3d::prelude::{Group, InteractionGroups, InteractionTestMode};

const MARK: u32 = 0x5EA1_E655;
const STANDS_ON_HEADS: u32 = 0b0010;
const IS_SHOVABLE: u32 = 0b1000;

/// The settings of a character that others must know in order to meet it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Manners {
    pub stands_on_heads: bool,
    pub is_shovable: bool,
}

impl Manners {
    /// Reads the solver groups of a collider, if they are those of a character.
    #[inline]
    pub(super) fn from_groups(groups: InteractionGroups) -> Option<Self> {
        let bits = groups.filter.bits();
        let is_marked = bits & !(STANDS_ON_HEADS | IS_SHOVABLE) == MARK;
        (is_marked && groups.memberships.is_empty()).then_some(Self {
            stands_on_heads: bits & STANDS_ON_HEADS != 0,
            is_shovable: bits & IS_SHOVABLE != 0,
        })
    }

    pub(super) fn to_groups(self) -> InteractionGroups {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let bits = MARK
            | flag(self.stands_on_heads, STANDS_ON_HEADS)
            | flag(self.is_shovable, IS_SHOVABLE);
        InteractionGroups::new(Group::NONE, Group::from_bits_retain(bits), InteractionTestMode::And)
    }
}
