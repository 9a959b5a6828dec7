//! This module lays out the levels of an LDtk project and places their contents in a sketch.

mod schema;

use std::collections::{BTreeMap, BTreeSet};
use std::{path::Path, rc::Rc};

use anyhow::{Context, Result, ensure};
use glam::{Vec2, vec2};
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::files::{self, Files};
use crate::sketch::{Kind, Label, Layer, Part, Sketch};
use crate::{geometry, limits, words::Meaning};
use schema::{Definitions, Entity, LayerDefinition, LayerInstance, Level, Project, World};

/// This many pixels lie between two worlds or depths.
const GAP: f32 = 256.0;

/// Says whether a JSON file is an LDtk project.
pub fn is_project(text: &str) -> Result<bool> {
    let keys: BTreeMap<String, IgnoredAny> =
        serde_json::from_str(text).context("the JSON is not valid")?;
    ensure!(
        !keys.contains_key("layerInstances"),
        "it is one level of an LDtk project, so open the project's .ldtk file"
    );
    Ok(keys.contains_key("defs"))
}

pub fn read(path: &Path, text: &str, files: Files) -> Result<Sketch> {
    let project: Project = serde_json::from_str(text).context("the LDtk project is not valid")?;
    let Project { defs, default_grid_size, world_layout, levels, mut worlds } = project;
    worlds.insert(0, World { identifier: String::new(), world_layout, levels });
    let mut cells = 0u64;
    for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
        load(level, path, files)?;
        for layer in layers(level).filter(|layer| layer.kind != "Entities") {
            cells = cells.saturating_add(u64::from(layer.columns) * u64::from(layer.rows));
        }
        limits::check(cells, limits::CELLS, "cells in its layers")?;
    }
    let all_layers = worlds.iter().flat_map(|world| &world.levels).flat_map(layers);
    let grids = all_layers.filter(|layer| layer.kind == "IntGrid").map(|layer| layer.grid_size);
    let tile_size = grids.reduce(f32::min).or(default_grid_size).unwrap_or(16.0);

    let mut sketch = Sketch { tile_size, ..Sketch::default() };
    for (world, level, corner) in arrange(&worlds, &mut sketch.notes) {
        sketch.area += level.px_wid * level.px_hei;
        let outer = [&level.identifier, &world.identifier];
        for layer in layers(level) {
            add_layer(&mut sketch, &defs, layer, corner, outer).with_context(|| {
                format!("cannot read the layer `{}` of `{}`", layer.identifier, level.identifier)
            })?;
        }
    }
    Ok(sketch)
}

fn layers(level: &Level) -> impl Iterator<Item = &LayerInstance> {
    level.layer_instances.iter().flatten()
}

/// Reads a level's layers, if they are in a file of their own.
fn load(level: &mut Level, project: &Path, files: Files) -> Result<()> {
    if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
        let path = files::resolve(project, name);
        let external = (files.text(&path))
            .and_then(|text| Ok(serde_json::from_str::<Level>(&text)?))
            .with_context(|| format!("cannot read the level {}", path.display()))?;
        level.layer_instances = external.layer_instances;
    }
    Ok(())
}

/// Returns each level's top left corner. Worlds and depths would overlap, so they lie in a row.
fn arrange<'a>(worlds: &'a [World], notes: &mut Vec<String>) -> Vec<(&'a World, &'a Level, Vec2)> {
    let mut sheets = BTreeMap::<_, Vec<_>>::new();
    for (index, world) in worlds.iter().enumerate() {
        let mut next = Vec2::ZERO;
        for level in &world.levels {
            let corner = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => next * Vec2::X,
                Some("LinearVertical") => next * Vec2::Y,
                _ => vec2(level.world_x, level.world_y),
            };
            next += vec2(level.px_wid, level.px_hei);
            let key = (index, level.world_depth != 0, level.world_depth);
            sheets.entry(key).or_default().push((world, level, corner));
        }
    }
    if sheets.len() > 1 {
        notes.push(format!("The project's {} worlds or depths lie side by side.", sheets.len()));
    }
    let mut edge = None;
    for sheet in sheets.values_mut() {
        let left = sheet.iter().map(|(_, _, corner)| corner.x).fold(f32::MAX, f32::min);
        let shift = edge.map_or(0.0, |edge| edge + GAP - left);
        sheet.iter_mut().for_each(|(_, _, corner)| corner.x += shift);
        edge = sheet.iter().map(|(_, level, corner)| corner.x + level.px_wid).reduce(f32::max);
    }
    sheets.into_values().flatten().collect()
}

fn add_layer(
    sketch: &mut Sketch,
    defs: &Definitions,
    from: &LayerInstance,
    corner: Vec2,
    outer: [&String; 2],
) -> Result<()> {
    let unknown = LayerDefinition::default();
    let def = defs.layers.iter().find(|def| def.identifier == from.identifier).unwrap_or(&unknown);
    let mut labels = Vec::new();
    if [def.parallax_factor_x, def.parallax_factor_y] != [0.0; 2] {
        labels.push(Label { names: Vec::new(), meaning: Meaning::Background });
    }
    labels.extend(Label::name(&from.identifier));
    labels.extend(outer.into_iter().filter_map(|name| Label::neutral(name)));
    let layer = sketch.add_layer(&from.identifier, labels);
    let origin = corner + vec2(from.offset_x, from.offset_y);
    let square = |kind, labels, places: Vec<Vec2>| {
        let outline = Some(geometry::rectangle(Vec2::splat(from.grid_size)));
        Part { layer: layer.clone(), labels, kind, outline, places: places.into(), middle: None }
    };
    if from.kind == "IntGrid" {
        for value in def.int_grid_values.iter().filter_map(|known| known.value) {
            sketch.declare(&value_labels(def, &from.identifier, value));
        }
        return cells(from, origin)?.into_iter().try_for_each(|(value, places)| {
            sketch.add(square(Kind::Cell, value_labels(def, &from.identifier, value), places))
        });
    }
    let kind = if from.kind == "AutoLayer" { Kind::AutoTile } else { Kind::Tile };
    for (tags, corners) in tiles(defs, from) {
        let places = corners.into_iter().map(|[x, y]| origin + vec2(x as f32, y as f32)).collect();
        sketch.add(square(kind, tags.into_iter().filter_map(Label::class).collect(), places))?;
    }
    (from.entity_instances.iter())
        .try_for_each(|entity| sketch.add(entity_part(entity, &layer, origin, from.grid_size)))
}

/// Returns the top left corners of the cells that have each value.
fn cells(layer: &LayerInstance, origin: Vec2) -> Result<BTreeMap<u32, Vec<Vec2>>> {
    let text = (layer.int_grid_csv.as_ref())
        .context("it has no `intGridCsv`, so save the project with LDtk 0.8 or later")?;
    let values: Vec<u32> = serde_json::from_str(text.get()).context("a cell is not valid")?;
    let (count, columns, rows) = (values.len(), layer.columns as usize, layer.rows as usize);
    ensure!(count == columns * rows, "it has {count} cells for a size of {columns} by {rows}");
    let mut corners = BTreeMap::<_, Vec<_>>::new();
    for (index, value) in values.into_iter().enumerate().filter(|cell| cell.1 != 0) {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        corners.entry(value).or_default().push(origin + cell * layer.grid_size);
    }
    Ok(corners)
}

fn value_labels(def: &LayerDefinition, layer: &str, value: u32) -> Vec<Label> {
    let known = def.int_grid_values.iter().find(|known| known.value == Some(value));
    let group =
        known.and_then(|v| def.int_grid_values_groups.iter().find(|g| g.uid == v.group_uid));
    let name = known.and_then(|known| Label::class(known.identifier.as_ref()?));
    let number = Label::neutral(&format!("{layer}:{value}"));
    let group = group.and_then(|group| Label::name(group.identifier.as_ref()?));
    [name, number, group].into_iter().flatten().collect()
}

/// Returns the corners of the tiles that have each set of tags. A stack of them counts once.
fn tiles<'a>(
    defs: &'a Definitions,
    layer: &LayerInstance,
) -> BTreeMap<Vec<&'a str>, BTreeSet<[i32; 2]>> {
    let mut tags = BTreeMap::<_, Vec<_>>::new();
    let tileset = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
    for tag in tileset.iter().flat_map(|tileset| &tileset.enum_tags) {
        tag.tile_ids.iter().for_each(|id| tags.entry(id).or_default().push(&*tag.enum_value_id));
    }
    let mut corners = BTreeMap::<_, BTreeSet<_>>::new();
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        corners.entry(tags.get(&tile.id).cloned().unwrap_or_default()).or_default().insert(tile.px);
    }
    corners
}

fn entity_part(entity: &Entity, layer: &Rc<Layer>, origin: Vec2, grid_size: f32) -> Part {
    let size = vec2(entity.width.unwrap_or(grid_size), entity.height.unwrap_or(grid_size));
    let corner = origin + Vec2::from(entity.px) - Vec2::from(entity.pivot) * size;
    let fields = entity.fields.iter().filter_map(|field| match &field.value {
        Value::String(text) => Some(Label::property(&field.identifier, text)),
        Value::Bool(flag) => Some(Label::property(&field.identifier, &flag.to_string())),
        _ => None,
    });
    let classes = [&entity.identifier].into_iter().chain(&entity.tags);
    Part {
        layer: layer.clone(),
        labels: fields.chain(classes.filter_map(|name| Label::class(name))).collect(),
        kind: Kind::Object,
        outline: Some(geometry::rectangle(size)),
        places: [corner].into(),
        middle: Some(corner + size / 2.0),
    }
}
