//! The settings of a character.

mod character;
mod groups;
mod platformer;
mod presets;

pub use character::CharacterConfig;
pub use groups::{
    AirConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig, JumpConfig,
    MovementConfig, PlatformConfig, PushConfig, WallConfig,
};
#[cfg(feature = "dim2")]
pub(crate) use {
    character::{character_settings, slope},
    groups::{climb_settings, movement_settings},
};
