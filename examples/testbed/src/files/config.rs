//! Configs in JSON and TOML.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sealegs::CharacterConfig;
use serde::de::DeserializeOwned;

use super::{decode, extension};

const FORMATS: &str = "its name must end in .json or .toml";

/// The config of either dimension.
pub trait Config: DeserializeOwned {
    fn validate(&self) -> Result<(), sealegs::Error>;
}

impl Config for CharacterConfig {
    fn validate(&self) -> Result<(), sealegs::Error> {
        self.validate()
    }
}

#[cfg(feature = "dim2")]
impl Config for sealegs::dim2::CharacterConfig {
    fn validate(&self) -> Result<(), sealegs::Error> {
        self.validate()
    }
}

/// Reads and validates a config file.
pub fn load_config<C: Config>(path: &Path) -> Result<C> {
    parse_config(path, &std::fs::read(path).with_context(|| cannot("read", path))?)
}

/// Parses and validates the contents of the config file `name`. JSON may have comments and
/// trailing commas.
pub fn parse_config<C: Config>(name: &Path, bytes: &[u8]) -> Result<C> {
    let parse = || {
        let mut text = decode(bytes).into_owned();
        let config: C = match extension(name).as_str() {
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
    parse().with_context(|| cannot("read", name))
}

/// Writes every setting to a file, in the format that its name asks for.
pub fn save_config(config: &CharacterConfig, path: &Path) -> Result<()> {
    std::fs::write(path, config_text(config, path)?).with_context(|| cannot("write", path))
}

/// Returns every setting as text, in the format that the file's `name` asks for.
pub fn config_text(config: &CharacterConfig, name: &Path) -> Result<String> {
    let write = || match extension(name).as_str() {
        "json" | "jsonc" => Ok(serde_json::to_string_pretty(config)? + "\n"),
        "toml" => Ok(toml::to_string_pretty(config)?),
        _ => bail!(FORMATS),
    };
    write().with_context(|| cannot("write", name))
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} the config {}", path.display())
}
