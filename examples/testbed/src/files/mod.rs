//! Reading a user's level and config files, as editors and exporters really write them.

mod config;
mod doubt;
mod gltf;
mod level;
mod obj;
mod units;

use std::borrow::Cow;
use std::path::Path;

pub use config::{Config, config_text, load_config, parse_config, save_config};
pub use doubt::Doubt;
pub use level::{Level, MAX_BYTES, MAX_TRIANGLES};
pub use units::{Axis, Units};

/// Returns the extension of a file's name, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns text in the encoding that its byte-order mark names, or else in UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
