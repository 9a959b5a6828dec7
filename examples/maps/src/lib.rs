//! This library reads LDtk and Tiled maps into plain collision shapes.
//!
//! Each format's reader lists everything in a map with its names, in a `Sketch`. The names then
//! decide what is solid, by the same rules for every format.

mod files;
mod geometry;
mod guess;
mod ldtk;
pub mod limits;
mod report;
mod sketch;
mod tmx;
mod words;

use std::{fs, io, path::Path};

use anyhow::{Context, Result, bail, ensure};

use files::Files;
use guess::Verdict;
use sketch::Sketch;

/// A map's collision shapes. The units are pixels, with Y down.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub shapes: Vec<Shape>,
    /// This is the side of a tile, or its shorter side.
    pub tile_size: f32,
    /// This is the middle of the player's object or entity, if the map has one.
    pub start: Option<[f32; 2]>,
    /// This is a guess at whether the map is seen from above.
    pub is_top_down: bool,
    /// These sentences say what is taken as solid, one-way and ladder, and what is left out.
    pub report: Vec<String>,
}

/// Every number in a shape is finite, and every shape has a size.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub outline: Outline,
    pub role: Role,
}

/// A role says how a shape acts on a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solid,
    OneWay,
    Ladder,
}

/// An outline says where a shape is.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// Each tile or rectangle is one box. `angle` is in radians, from +X towards +Y, and is at most
    /// an eighth of a turn either way.
    Box { center: [f32; 2], half_size: [f32; 2], angle: f32 },
    /// A polygon is closed, has either winding and may be concave. An ellipse becomes one.
    Polygon(Vec<[f32; 2]>),
    /// A polyline has at least two points, and no point repeats the one before it.
    Polyline(Vec<[f32; 2]>),
}

/// These names override the guesses, whatever their case.
///
/// A name is that of a layer, an IntGrid value, an object, a class, a tileset, a level or a
/// property. `property=value` picks one value, and `layer:2` picks an IntGrid value by its number.
/// A name that matches nothing is an error that lists the names there are.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub solid: Vec<String>,
    pub one_way: Vec<String>,
    pub ladder: Vec<String>,
    pub ignore: Vec<String>,
}

/// Reads a map. `read` gives the bytes of the map and of each file that it names.
///
/// The content decides the format, so the extension does not matter. Pictures are never read.
pub fn read_map(
    path: &Path,
    read: &dyn Fn(&Path) -> io::Result<Vec<u8>>,
    choices: &Choices,
) -> Result<Map> {
    let files = Files(read);
    let text = files.text(path).with_context(|| format!("cannot read {}", path.display()))?;
    sketch(path, &text, files)
        .and_then(|sketch| finish(path, &sketch, choices))
        .with_context(|| format!("cannot use the map {}", path.display()))
}

/// Reads a map from the file system, and checks each file's size before it reads the file.
pub fn open_map(path: &Path, choices: &Choices) -> Result<Map> {
    let read = |path: &Path| {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        limits::check_file(metadata.len()).map_err(io::Error::other)?;
        fs::read(path)
    };
    read_map(path, &read, choices)
}

fn sketch(path: &Path, text: &str, files: Files) -> Result<Sketch> {
    match text.chars().next() {
        None => bail!("the file is empty"),
        Some('{') if ldtk::is_project(text)? => ldtk::read(path, text, files),
        Some('{' | '<') => tmx::read(path, text, files),
        _ => bail!("it is not an LDtk project (.ldtk) or a Tiled map (.tmx, .tmj, .json)"),
    }
}

fn finish(path: &Path, sketch: &Sketch, choices: &Choices) -> Result<Map> {
    ensure!(sketch.tile_size > 0.0 && sketch.tile_size.is_finite(), "its tiles have no size");
    let verdicts = guess::judge(sketch, choices)?;
    let (shapes, counts) = place(sketch, &verdicts)?;
    let report = report::sentences(sketch, &verdicts, &counts);
    // One-way platforms are enough to stand on, but ladders are not.
    if shapes.iter().all(|shape| shape.role == Role::Ladder) {
        bail!(report::nothing_solid(sketch, &report));
    }
    let start = guess::start(sketch);
    start.map(geometry::check_point).transpose().context("the player is out of range")?;
    Ok(Map {
        shapes,
        tile_size: sketch.tile_size,
        start: start.map(Into::into),
        is_top_down: guess::is_top_down(path, sketch, &verdicts),
        report,
    })
}

/// Returns the shapes of the parts that have a role, and how many come from each part.
fn place(sketch: &Sketch, verdicts: &[Verdict]) -> Result<(Vec<Shape>, Vec<usize>)> {
    let taken = || {
        let all = sketch.parts.iter().zip(verdicts).enumerate();
        all.filter_map(|(i, (part, verdict))| {
            Some((i, part, part.outline.as_ref()?, verdict.role?))
        })
    };
    let (mut copies, mut points) = (0, 0);
    for (_, part, outline, _) in taken() {
        copies += part.places.len() as u64;
        points += part.places.len() as u64 * geometry::point_count(outline) as u64;
    }
    limits::check(copies, limits::SHAPES, "shapes")?;
    limits::check(points, limits::POINTS, "points in its shapes")?;

    let (mut shapes, mut counts) = (Vec::new(), vec![0; verdicts.len()]);
    for (i, part, outline, role) in taken() {
        for &place in part.places.iter() {
            let outline = geometry::place(outline, place)
                .with_context(|| format!("a shape in `{}` is out of range", part.layer.name))?;
            counts[i] += usize::from(outline.is_some());
            shapes.extend(outline.map(|outline| Shape { outline, role }));
        }
    }
    Ok((shapes, counts))
}
