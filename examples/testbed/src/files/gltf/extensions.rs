//! Which of a glTF file's extensions matter to its geometry.

use anyhow::{Error, Result, anyhow};
use serde_json::Value;

use super::schema::Document;

/// The extensions about geometry that are read.
const READ: [&str; 2] = ["EXT_mesh_gpu_instancing", "KHR_mesh_quantization"];
/// An extension with one of these words in its name moves no triangle.
const HARMLESS_WORDS: [&str; 12] = [
    "material",
    "texture",
    "image",
    "light",
    "technique",
    "animation",
    "audio",
    "interactivity",
    "visibility",
    "selectability",
    "hoverability",
    "xmp",
];

/// Refuses a document that requires an extension which could change its geometry, and is not read.
pub fn check(document: &Document) -> Result<()> {
    let Document { materials, textures, images, samplers, cameras, animations, .. } = document;
    let looks = [materials, textures, images, samplers, cameras, animations];
    let matters = |name: &&String| {
        !READ.contains(&name.as_str())
            && !HARMLESS_WORDS.iter().any(|word| name.contains(word))
            && !looks.iter().any(|part| has_key(part, name))
    };
    let mut unread = document.extensions_required.iter().filter(matters).peekable();
    if unread.peek().is_some() { Err(missing_data(unread)) } else { Ok(()) }
}

/// Returns the error for geometry that only the extensions with these `names` can supply.
pub fn missing_data<'a>(names: impl IntoIterator<Item = &'a String>) -> Error {
    match names.into_iter().map(String::as_str).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => anyhow!("some of its geometry has no data"),
        names => anyhow!(
            "its geometry needs the extension {names}, which cannot be read; export the level as \
             plain meshes, without compression"
        ),
    }
}

fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Object(fields) => {
            fields.iter().any(|(name, field)| name == key || has_key(field, key))
        }
        Value::Array(items) => items.iter().any(|item| has_key(item, key)),
        _ => false,
    }
}
