//! Configs in JSON and TOML.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use sealegs::CharacterConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{decode, extension};

const FORMATS: &str = "its name must end in .json or .toml";
const EMPTY: &str = "the file is empty";
/// A setting is suggested for an unknown name if their likeness, from 0 to 1, is at least this.
const LEAST_LIKENESS: f64 = 0.6;

/// The config of either dimension.
pub trait Config: Default + DeserializeOwned + Serialize {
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
        let text = decode(bytes);
        let config: C = match extension(name).as_str() {
            "json" | "jsonc" => from_json(&text)?,
            "toml" => from_toml(&text)?,
            _ => bail!(FORMATS),
        };
        config.validate()?;
        Ok(config)
    };
    parse().with_context(|| cannot("read", name))
}

fn from_json<C: Config>(saved: &str) -> Result<C> {
    let mut text = saved.to_owned();
    json_strip_comments::strip(&mut text)?;
    // The stripper also blanks the line ends within a comment, and an error's line number needs them.
    let bytes =
        text.bytes().zip(saved.bytes()).map(|(now, was)| if was == b'\n' { was } else { now });
    let text = String::from_utf8(bytes.collect())?;
    ensure!(!text.trim().is_empty(), EMPTY);
    // Serde would also read an array, as the settings in their declared order.
    ensure!(text.trim_start().starts_with('{'), "it must hold one JSON object, in braces");
    let mut json = serde_json::Deserializer::from_str(&text);
    let config = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        unknown_setting::<C>(&error.inner().to_string(), error.path(), error.inner().line())
            .unwrap_or(error.into())
    })?;
    json.end()?;
    Ok(config)
}

fn from_toml<C: Config>(text: &str) -> Result<C> {
    let table = toml::de::DeTable::parse(text)?;
    ensure!(!table.get_ref().is_empty(), EMPTY);
    serde_path_to_error::deserialize(toml::Deserializer::from(table)).map_err(|error| {
        let before = error.inner().span().and_then(|span| text.get(..span.start));
        let (line, message) = (before.unwrap_or("").split('\n').count(), error.inner().message());
        unknown_setting::<C>(message, error.path(), line)
            .unwrap_or_else(|| anyhow!("{}: {message} at line {line}", error.path()))
    })
}

/// Rewrites Serde's `message` for an unknown field, which lists every known one, to name only the likeliest.
fn unknown_setting<C: Config>(
    message: &str,
    path: &serde_path_to_error::Path,
    line: usize,
) -> Option<Error> {
    message.starts_with("unknown field").then_some(())?;
    // A name may be in camel case, or under the wrong heading.
    let spellings = |path: &str| {
        [path, path.rsplit('.').next().unwrap_or(path)]
            .map(|name| name.to_lowercase().replace(['_', '-', '.', ' '], ""))
    };
    let given = spellings(&path.to_string());
    let rated = paths(&serde_json::to_value(C::default()).ok()?).into_iter().map(|known| {
        let [whole, last] = [0, 1].map(|part| {
            strsim::normalized_damerau_levenshtein(&given[part], &spellings(&known)[part])
        });
        ([whole.max(last), whole], known)
    });
    let likeliest = rated
        .filter(|([likeness, _], _)| *likeness >= LEAST_LIKENESS)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    let guess = likeliest.map(|(_, known)| format!("; did you mean `{known}`?"));
    Some(anyhow!("line {line} has the unknown setting `{path}`{}", guess.unwrap_or_default()))
}

/// Lists the path of each setting, and of each group of settings.
fn paths(settings: &Value) -> Vec<String> {
    let with_inner = |(name, inner): (&String, &Value)| {
        let inner = paths(inner).into_iter().map(|path| format!("{name}.{path}"));
        inner.chain([name.clone()]).collect::<Vec<_>>()
    };
    let fields = settings.get(0).unwrap_or(settings).as_object();
    fields.into_iter().flatten().flat_map(with_inner).collect()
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
