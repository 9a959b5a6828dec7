//! The settings of a character.

mod character;
mod groups;
mod presets;

pub use character::CharacterConfig;
pub use groups::{
    AirConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig, JumpConfig,
    MovementConfig, PlatformConfig, PushConfig, WallConfig,
};
