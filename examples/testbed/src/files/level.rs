//! A level's triangles, and the limits on them.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sealegs::rapier3d::prelude::{Aabb, ColliderBuilder, Vector};

use super::units::Units;
use super::{decode, extension, gltf, obj};

/// The most triangles in a level, with each instance of a mesh counted.
pub const MAX_TRIANGLES: u64 = 10_000_000;
/// The most bytes in one of a level's files.
pub const MAX_BYTES: u64 = 2_000_000_000;
/// The farthest that a vertex may be from the origin, in metres. Areas would overflow past it.
const FARTHEST: f32 = 1e9;
/// A wall's normal has less than this part along the up axis, so a wall leans by under 18°.
const WALL_NORMAL: f32 = 0.3;

/// A level's triangles. Each is wound anticlockwise as seen from its front.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub triangles: Vec<[Vector; 3]>,
}

impl Level {
    /// Reads an OBJ, glTF or GLB file from the disk.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = read_file(path).with_context(|| cannot_read(path))?;
        Self::parse(path, &bytes, |name| read_file(&path.with_file_name(name)))
    }

    /// Parses the contents of the level file `name`. A glTF file may keep its geometry in other
    /// files, which `sibling` reads by their relative paths.
    pub fn parse(
        name: &Path,
        bytes: &[u8],
        sibling: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let parse = || {
            let triangles = match extension(name).as_str() {
                "obj" => obj::triangles(&decode(bytes), check_count)?,
                "gltf" | "glb" => gltf::triangles(bytes, &sibling, check_count)?,
                _ => bail!("its name must end in .obj, .gltf or .glb"),
            };
            ensure!(!triangles.is_empty(), "it has no faces");
            Self::checked(triangles)
        };
        parse().with_context(|| cannot_read(name))
    }

    /// Returns the level in metres with +Y up, given the `units` that it is in now.
    pub fn in_metres(mut self, units: Units) -> Result<Self> {
        for corner in self.triangles.as_flattened_mut() {
            *corner = units.convert(*corner);
        }
        Self::checked(self.triangles).with_context(|| format!("cannot use `{units}`"))
    }

    fn checked(triangles: Vec<[Vector; 3]>) -> Result<Self> {
        let is_wild = |corner: &&Vector| !corner.abs().cmplt(Vector::splat(FARTHEST)).all();
        if let Some(wild) = triangles.iter().flatten().find(is_wild) {
            bail!("the vertex {wild} is not a finite position within {FARTHEST:e} of the origin");
        }
        Ok(Self { triangles })
    }

    pub fn collider(&self) -> Result<ColliderBuilder> {
        let indices = (0..self.triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
        Ok(ColliderBuilder::trimesh(self.triangles.as_flattened().to_vec(), indices.collect())?)
    }

    pub(super) fn extents(&self) -> Vector {
        Aabb::from_points(self.triangles.iter().flatten().copied()).extents()
    }

    /// Returns the triangles that are upright, if the unit vector `up` is up.
    pub fn walls(&self, up: Vector) -> impl Iterator<Item = &[Vector; 3]> {
        self.triangles.iter().filter(move |&&[a, b, c]| {
            let normal = (b - a).cross(c - a).try_normalize();
            normal.is_some_and(|normal| normal.dot(up).abs() < WALL_NORMAL)
        })
    }

    /// Says how large the level is, such as "20.0 by 20.0 m and 3.0 m high".
    pub fn size(&self) -> String {
        let size = self.extents();
        let decimals = if size.max_element() < 2.0 { 3 } else { 1 };
        let [x, y, z] = size.to_array().map(|length| format!("{length:.decimals$}"));
        format!("{x} by {z} m and {y} m high")
    }

    /// Returns the advice to give when a character finds no room in the level.
    pub fn advice(&self) -> String {
        format!(
            "The level is {}. If that size is wrong, give the metres in one of the file's units \
             with --scale (0.01 for centimetres). If the level lies on its side, try --up z",
            self.size()
        )
    }
}

/// Refuses a level of `count` triangles if that is too many. Each reader calls it before it builds
/// any triangle.
fn check_count(count: u64) -> Result<()> {
    ensure!(
        count <= MAX_TRIANGLES,
        "it has {count} triangles, and the limit is {MAX_TRIANGLES}; export only what the \
         character collides with"
    );
    Ok(())
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let facts = std::fs::metadata(path)?;
    // A device or a pipe has no length, and could be read without end.
    ensure!(facts.is_file(), "it is not a file");
    ensure!(facts.len() <= MAX_BYTES, "it has {} bytes, and the limit is {MAX_BYTES}", facts.len());
    Ok(std::fs::read(path)?)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read the level {}", path.display())
}
