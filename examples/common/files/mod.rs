//! Reading a user's level and config files, as editors and exporters really write them.

mod config;
mod gltf;
mod obj;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sealegs::rapier3d::prelude::{ColliderBuilder, Vector};

pub use config::{load_config, save_config};

/// A level's triangles, in metres with +Y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub triangles: Vec<[Vector; 3]>,
}

impl Level {
    /// Reads an OBJ, glTF or GLB file.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let bytes = std::fs::read(path)?;
            let triangles = match extension(path).as_str() {
                "obj" => obj::triangles(&decode(&bytes)?)?,
                "gltf" | "glb" => gltf::triangles(&bytes, path.parent())?,
                _ => bail!("its name must end in .obj, .gltf or .glb"),
            };
            ensure!(!triangles.is_empty(), "it has no faces");
            let wild = triangles
                .iter()
                .flatten()
                .find(|corner| !corner.abs().cmplt(Vector::splat(1e9)).all());
            ensure!(
                wild.is_none(),
                "the vertex {} is not a finite position",
                wild.unwrap_or(&Vector::NAN)
            );
            Ok(Self { triangles })
        };
        read().with_context(|| format!("cannot read the level {}", path.display()))
    }

    pub fn collider(&self) -> Result<ColliderBuilder> {
        let indices = (0..self.triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
        Ok(ColliderBuilder::trimesh(self.triangles.as_flattened().to_vec(), indices.collect())?)
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Text in the encoding that its byte-order mark names, or else UTF-8, with plain line ends. Bytes
/// that are not UTF-8 can only be in a name or a comment, so they are replaced.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_end_matches(['\0', '\x1a']);
    ensure!(!text.contains('\0'), "it is not text; save it as UTF-8");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}
