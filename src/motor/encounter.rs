//! What is known of a meeting with another character. `character_contacts.rs` measures it.

use crate::backend::Manners;
use crate::geometry::Separation;
use crate::math::Vec3A;

/// How the capsule and another character stand to each other as the tick starts.
#[derive(Clone, Debug)]
pub(super) struct Encounter {
    pub separation: Separation,
    /// The level direction that leads away from the other character.
    pub away: Vec3A,
    /// The room between the two beyond their skin. It is negative when they overlap.
    pub gap: f32,
    /// The thicker of the two characters' skins.
    pub skin: f32,
    /// How far the other one came along `away` in the last tick, beyond what carries both.
    pub approach: f32,
    /// How far this character went from it then.
    pub retreat: f32,
    /// How far the velocity that this character took into the air carries it towards the other one,
    /// without carrying that one too.
    pub unshared_carry: f32,
    /// How far the other one came towards this one in the last tick, in the world. That carry must
    /// leave it the room to do so again, as it cannot foresee a throw.
    pub oncoming: f32,
    /// Whether this character has the right of way, if either has.
    pub goes_first: Option<bool>,
    pub manners: Manners,
    /// This character's part of the gap.
    pub share: f32,
    /// Whether that part is smaller only because the other one may not have seen this one.
    pub is_wary: bool,
}
