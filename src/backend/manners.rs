//! How a character's own collider is recognised, and what it tells other characters.
//!
//! Its solver groups have no memberships, so Rapier's solver leaves it alone. That makes their
//! filter meaningless to Rapier, and free to hold a mark and a few bits. Its threshold for contact
//! force events is as meaningless, and holds the index of its seat's body.

use crate::handle::{Group, InteractionGroups, InteractionTestMode};

const MARK: u32 = 0x5EA1_E655;
const STANDS_ON_HEADS: u32 = 1 << 1;
const IS_SHOVABLE: u32 = 1 << 3;
/// The bits of each of the two roles, from the lowest.
const ROLE_BITS: [[u32; 3]; 2] = [[1 << 5, 1 << 7, 1 << 8], [1 << 11, 1 << 12, 1 << 17]];
const ALL_ROLE_BITS: u32 = 0x0002_19A0;

/// The settings of a character that others must know in order to meet it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Manners {
    pub stands_on_heads: bool,
    pub is_shovable: bool,
    role_bits: u32,
}

/// What a character is doing, as far as others must know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Alone,
    /// It has this place in a row that a moving body could push, in which 1 is next to that body.
    InRow(u8),
    Seated,
}

impl Role {
    /// The last place in a row that can be told to others.
    pub const LAST_IN_ROW: u8 = 6;
    const SEATED: u8 = 7;

    fn from_number(number: u8) -> Self {
        match number {
            0 => Self::Alone,
            Self::SEATED => Self::Seated,
            place => Self::InRow(place),
        }
    }

    fn number(self) -> u8 {
        match self {
            Self::Alone => 0,
            Self::InRow(place) => place,
            Self::Seated => Self::SEATED,
        }
    }
}

impl Manners {
    pub fn new(stands_on_heads: bool, is_shovable: bool) -> Self {
        Self { stands_on_heads, is_shovable, role_bits: 0 }
    }

    /// Reads the solver groups of a collider, if they are those of a character.
    #[inline]
    pub(super) fn from_groups(groups: InteractionGroups) -> Option<Self> {
        let bits = groups.filter.bits();
        let is_marked = bits & !(STANDS_ON_HEADS | IS_SHOVABLE | ALL_ROLE_BITS) == MARK;
        (is_marked && groups.memberships.is_empty()).then_some(Self {
            stands_on_heads: bits & STANDS_ON_HEADS != 0,
            is_shovable: bits & IS_SHOVABLE != 0,
            role_bits: bits & ALL_ROLE_BITS,
        })
    }

    pub(super) fn to_groups(self) -> InteractionGroups {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let bits = MARK
            | flag(self.stands_on_heads, STANDS_ON_HEADS)
            | flag(self.is_shovable, IS_SHOVABLE)
            | self.role_bits;
        InteractionGroups::new(Group::NONE, Group::from_bits_retain(bits), InteractionTestMode::And)
    }

    /// Returns the role before the character's last tick and after it, unless it is alone in both.
    #[inline]
    pub(super) fn roles(self) -> Option<[Role; 2]> {
        let number = |bits: [u32; 3]| {
            bits.into_iter()
                .rev()
                .fold(0, |sum, bit| sum << 1 | u8::from(self.role_bits & bit != 0))
        };
        (self.role_bits != 0).then(|| ROLE_BITS.map(number).map(Role::from_number))
    }

    /// Returns the same manners with these `roles`.
    #[inline]
    pub(super) fn with_roles(self, roles: [Role; 2]) -> Self {
        let bits = |(role, [low, middle, high]): (Role, [u32; 3])| {
            let number = u32::from(role.number());
            (number & 1) * low + (number >> 1 & 1) * middle + (number >> 2) * high
        };
        Self { role_bits: roles.into_iter().zip(ROLE_BITS).map(bits).sum(), ..self }
    }
}

/// rapier.js has only sixteen groups. Its filter holds a shorter mark, and then each of these bits.
#[cfg(feature = "js")]
impl Manners {
    const SHORT_MARK: u32 = 0x5E;
    const BITS: [u32; 8] = {
        let [[a, b, c], [d, e, f]] = ROLE_BITS;
        [STANDS_ON_HEADS, IS_SHOVABLE, a, b, c, d, e, f]
    };

    /// Reads solver groups that are packed into one number, if they are those of a character.
    pub(super) fn from_packed(packed: u32) -> Option<Self> {
        let set = (0..).zip(Self::BITS).filter(|(at, _)| packed >> at & 1 == 1);
        let filter = Group::from_bits_retain(set.fold(MARK, |all, (_, bit)| all | bit));
        (packed >> Self::BITS.len() == Self::SHORT_MARK).then_some(())?;
        Self::from_groups(InteractionGroups::none().with_filter(filter))
    }

    pub(super) fn to_packed(self) -> u32 {
        let filter = self.to_groups().filter.bits();
        let append = |all: u32, bit: &u32| all << 1 | u32::from(filter & bit != 0);
        Self::BITS.iter().rev().fold(Self::SHORT_MARK, append)
    }
}
