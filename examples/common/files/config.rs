//! Configs in JSON and TOML.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sealegs::CharacterConfig;

use super::{decode, extension};

const FORMATS: &str = "its name must end in .json or .toml";

/// Reads and validates a config. JSON may have comments and trailing commas.
pub fn load_config(path: &Path) -> Result<CharacterConfig> {
    let read = || {
        let mut text = decode(&std::fs::read(path)?)?;
        let config: CharacterConfig = match extension(path).as_str() {
            "json" | "jsonc" => {
                json_strip_comments::strip(&mut text)?;
                // Serde would also read an array, as the settings in their declared order.
                ensure!(
                    text.trim_start().starts_with('{'),
                    "it must hold one JSON object, in braces"
                );
                let mut json = serde_json::Deserializer::from_str(&text);
                let config = serde_path_to_error::deserialize(&mut json)?;
                json.end()?;
                config
            }
            "toml" => serde_path_to_error::deserialize(toml::Deserializer::parse(&text)?)?,
            _ => bail!(FORMATS),
        };
        config.validate()?;
        Ok(config)
    };
    read().with_context(|| format!("cannot read the config {}", path.display()))
}

/// Writes every setting, in the format that the name asks for.
pub fn save_config(config: &CharacterConfig, path: &Path) -> Result<()> {
    let write = || {
        let text = match extension(path).as_str() {
            "json" | "jsonc" => serde_json::to_string_pretty(config)? + "\n",
            "toml" => toml::to_string_pretty(config)?,
            _ => bail!(FORMATS),
        };
        Ok(std::fs::write(path, text)?)
    };
    write().with_context(|| format!("cannot write the config {}", path.display()))
}
