//! This module places the tiles and the objects of a loaded Tiled map in a sketch.

use std::{collections::BTreeMap, rc::Rc};

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};
use tiled::{
    ChunkData, FillMode, InfiniteTileLayer, LayerType, ObjectAlignment, ObjectData, ObjectShape,
    Properties, PropertyValue, TileLayer, TileRenderSize, Tileset,
};

use crate::sketch::{Kind, Label, Layer, Part, Sketch};
use crate::{Outline, geometry, words::Meaning};

pub fn sketch(map: &tiled::Map) -> Result<Sketch> {
    let grid = grid(map);
    let mut sketch = Sketch {
        tile_size: grid.min_element(),
        area: map.width as f32 * map.height as f32 * grid.element_product(),
        labels: labels(&map.properties, &map.user_type, ""),
        ..Sketch::default()
    };
    for layer in map.layers() {
        add_layer(&mut sketch, layer, Vec2::ZERO, &[])?;
    }
    Ok(sketch)
}

fn grid(map: &tiled::Map) -> Vec2 {
    vec2(map.tile_width as f32, map.tile_height as f32)
}

fn labels(properties: &Properties, class: &str, name: &str) -> Vec<Label> {
    let mut sorted: Vec<_> = properties.iter().collect();
    sorted.sort_by_key(|property| property.0);
    let own = sorted.into_iter().flat_map(|(name, value)| match value {
        PropertyValue::StringValue(value) => vec![Label::property(name, value)],
        PropertyValue::ClassValue { properties, .. } => labels(properties, "", ""),
        _ => Vec::new(),
    });
    own.chain(Label::class(class)).chain(Label::name(name)).collect()
}

fn add_layer(sketch: &mut Sketch, from: tiled::Layer, offset: Vec2, outer: &[Label]) -> Result<()> {
    let offset = offset + vec2(from.offset_x, from.offset_y);
    let mut labels = labels(&from.properties, &from.user_type, &from.name);
    if [from.parallax_x, from.parallax_y] != [1.0; 2] {
        labels.insert(0, Label { names: Vec::new(), meaning: Meaning::Background });
    }
    labels.extend_from_slice(outer);
    let layer = sketch.add_layer(&from.name, labels);
    match from.layer_type() {
        LayerType::Group(group) => {
            group.layers().try_for_each(|child| add_layer(sketch, child, offset, &layer.labels))
        }
        LayerType::Objects(objects) => {
            objects.objects().try_for_each(|object| add_object(sketch, &layer, object, offset))
        }
        LayerType::Tiles(TileLayer::Infinite(tiles)) => add_tiles(sketch, &layer, tiles, offset),
        // A tidied layer is finite only if it has no data.
        LayerType::Tiles(TileLayer::Finite(_)) | LayerType::Image(_) => Ok(()),
    }
}

fn add_tiles(
    sketch: &mut Sketch,
    layer: &Rc<Layer>,
    tiles: InfiniteTileLayer,
    offset: Vec2,
) -> Result<()> {
    let grid = grid(tiles.map());
    let mut chunks: Vec<_> = tiles.chunk_data().collect();
    chunks.sort_by_key(|&((x, y), _)| (y, x));
    let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let mut corners = BTreeMap::<_, Vec<_>>::new();
    for ((column, row), chunk) in chunks {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let Some(tile) = chunk.get_tile_data(x, y) else { continue };
            let key = (tile.tileset_index(), tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v]);
            let bottom_left = vec2((column * width + x) as f32, (row * height + y + 1) as f32);
            corners.entry(key).or_default().push(offset + bottom_left * grid);
        }
    }
    for ((tileset, id, flips), places) in corners {
        let tile = Tile { tileset: &tiles.map().tilesets()[tileset], id, flips };
        let places = Rc::<[Vec2]>::from(places);
        let size = match tile.tileset.tile_render_size {
            TileRenderSize::Tile => tile.size(),
            TileRenderSize::Grid => grid,
        };
        for (kind, labels, outline) in tile.outlines(size, Affine2::IDENTITY) {
            let (layer, outline, places) = (layer.clone(), Some(outline), places.clone());
            sketch.add(Part { layer, labels, kind, outline, places, middle: None })?;
        }
    }
    Ok(())
}

fn add_object(
    sketch: &mut Sketch,
    layer: &Rc<Layer>,
    object: tiled::Object,
    offset: Vec2,
) -> Result<()> {
    let own = object_labels(&object);
    let mut add = |kind, labels, outline, middle: Vec2| {
        let (layer, middle) = (layer.clone(), Some(middle + offset));
        sketch.add(Part { layer, labels, kind, outline, places: [offset].into(), middle })
    };
    let Some(tile) = object.get_tile() else {
        let outline = outline(&object);
        let middle = outline.as_ref().map_or(vec2(object.x, object.y), geometry::middle);
        return add(Kind::Object, own, outline, middle);
    };
    let flips = [tile.flip_d, tile.flip_h, tile.flip_v];
    let tile = Tile { tileset: tile.get_tileset(), id: tile.id(), flips };
    let size = match object.shape {
        ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => vec2(width, height),
        _ => tile.size(),
    };
    let bottom_left = (Vec2::Y - anchor(tile.tileset.object_alignment)) * size;
    let frame = pose(&object) * Affine2::from_translation(bottom_left);
    let middle = frame.transform_point2(size * vec2(0.5, -0.5));
    for (kind, inherited, outline) in tile.outlines(size, frame) {
        // An object's property replaces its tile's property of the same name.
        let is_kept = |label: &Label| {
            let property = label.names.first().and_then(|name| name.split_once('='));
            property.is_none_or(|(name, _)| !object.properties.contains_key(name))
        };
        let labels = own.iter().cloned().chain(inherited.into_iter().filter(is_kept)).collect();
        add(kind, labels, Some(outline), middle)?;
    }
    Ok(())
}

fn object_labels(object: &ObjectData) -> Vec<Label> {
    labels(&object.properties, &object.user_type, &object.name)
}

fn pose(object: &ObjectData) -> Affine2 {
    Affine2::from_angle_translation(object.rotation.to_radians(), vec2(object.x, object.y))
}

fn outline(object: &ObjectData) -> Option<Outline> {
    let arrays = |points: &[(f32, f32)]| points.iter().map(|&point| point.into()).collect();
    let outline = match object.shape {
        ObjectShape::Rect { width: 0.0, height: 0.0 } => return None,
        ObjectShape::Rect { width, height } => geometry::rectangle(vec2(width, height)),
        ObjectShape::Ellipse { width, height } => {
            geometry::rounded(vec2(width, height), vec2(width, height) / 2.0)
        }
        ObjectShape::Capsule { width, height } => {
            geometry::rounded(vec2(width, height), Vec2::splat(width.min(height) / 2.0))
        }
        ObjectShape::Polygon { ref points } => Outline::Polygon(arrays(points)),
        ObjectShape::Polyline { ref points } => Outline::Polyline(arrays(points)),
        ObjectShape::Point(..) | ObjectShape::Text { .. } => return None,
    };
    Some(geometry::transform(&outline, pose(object)))
}

/// Returns where a tile object's position lies in it, as fractions of its size from the top left.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    match alignment {
        TopLeft => vec2(0.0, 0.0),
        Top => vec2(0.5, 0.0),
        TopRight => vec2(1.0, 0.0),
        Left => vec2(0.0, 0.5),
        Center => vec2(0.5, 0.5),
        Right => vec2(1.0, 0.5),
        BottomLeft | Unspecified => vec2(0.0, 1.0),
        Bottom => vec2(0.5, 1.0),
        BottomRight => vec2(1.0, 1.0),
    }
}

struct Tile<'a> {
    tileset: &'a Tileset,
    id: u32,
    /// These are the diagonal, horizontal and vertical flips, in the order in which they apply.
    flips: [bool; 3],
}

impl Tile<'_> {
    fn size(&self) -> Vec2 {
        let own = self.tileset.get_tile(self.id).and_then(|tile| tile.image_rect);
        (own.map(|rect| vec2(rect.width as f32, rect.height as f32)))
            .filter(|size| size.min_element() > 0.0)
            .unwrap_or(vec2(self.tileset.tile_width as f32, self.tileset.tile_height as f32))
            .max(Vec2::ONE)
    }

    /// Maps the tile's own pixels into a box of `size` whose bottom left is the origin.
    fn fit(&self, size: Vec2) -> Affine2 {
        let mut scale = size / self.size();
        if self.tileset.fill_mode == FillMode::PreserveAspectFit {
            scale = Vec2::splat(scale.min_element());
        }
        let [diagonal, horizontal, vertical] = self.flips;
        let swap = Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO);
        let (swap, size) =
            if diagonal { (swap, vec2(size.y, size.x)) } else { (Affine2::IDENTITY, size) };
        let mirror = Vec2::from([horizontal, vertical].map(|flip| if flip { -1.0 } else { 1.0 }));
        let offset = vec2(self.tileset.offset_x as f32, self.tileset.offset_y as f32) * scale;
        Affine2::from_scale_angle_translation(mirror, 0.0, size * vec2(0.5, -0.5) + offset)
            * swap
            * Affine2::from_scale_angle_translation(scale, 0.0, -self.size() * scale / 2.0)
    }

    /// Returns the tile's collision shapes, or its whole rectangle if it has none.
    fn outlines(&self, size: Vec2, frame: Affine2) -> Vec<(Kind, Vec<Label>, Outline)> {
        let placed = |outline| geometry::transform(&outline, frame * self.fit(size));
        let tile = self.tileset.get_tile(self.id);
        let mut shared = Vec::new();
        if let Some(tile) = &tile {
            shared = labels(&tile.properties, &tile.user_type, "");
        }
        shared.extend(Label::neutral(&self.tileset.name));
        let shapes = tile.iter().flat_map(|tile| &tile.collision).flat_map(|l| l.object_data());
        let mut outlines: Vec<_> = shapes
            .filter_map(|shape| {
                let labels = [object_labels(shape), shared.clone()].concat();
                Some((Kind::TileShape, labels, placed(outline(shape)?)))
            })
            .collect();
        if outlines.is_empty() {
            outlines.push((Kind::Tile, shared, placed(geometry::rectangle(self.size()))));
        }
        outlines
    }
}
