//! This module turns Tiled's JSON into the tree that the same file has in XML.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::element::Element;
use crate::limits;

/// The values stay as text, so that a layer's cells take no memory before they are counted.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Reads a file whose root should be a `tag`. An old file does not say what it is.
pub fn parse(text: &str, tag: &str) -> Result<Element> {
    let fields: Fields = serde_json::from_str(text).context("the JSON is not valid")?;
    let kind = fields.get("type").and_then(|raw| scalar(raw));
    let tag = kind.as_deref().unwrap_or(tag);
    ensure!(
        tag != "map" || fields.contains_key("layers"),
        "it is neither a Tiled map, which has `layers`, nor an LDtk project, which has `defs`"
    );
    convert(tag, fields, 0)
}

fn read<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Result<T> {
    Ok(serde_json::from_str(raw.get())?)
}

/// Returns a string, a number or a Boolean as text.
fn scalar(raw: &RawValue) -> Option<String> {
    match raw.get().chars().next()? {
        '{' | '[' | 'n' => None,
        '"' => read(raw).ok(),
        't' | 'f' => Some(raw.get().to_owned()),
        _ => read::<f64>(raw).ok().map(|number| number.to_string()).or(Some(raw.get().to_owned())),
    }
}

fn convert(tag: &str, mut fields: Fields, depth: usize) -> Result<Element> {
    limits::check_depth(depth)?;
    let mut element = Element::new(tag);
    // Only in these two is `type` a class. Elsewhere it says what the element is.
    if !matches!(tag, "object" | "tile") {
        fields.remove("type");
    }
    fields.retain(|key, raw| raw.get() != "null" && key.chars().all(|c| c.is_ascii_alphabetic()));
    match tag {
        "layer" => element.children.push(data(&mut fields, depth)?),
        "chunk" => element.text = fields.remove("data").map(cells).unwrap_or_default(),
        "tile" | "tileset" => element.children.extend(image(&mut fields)),
        _ => {}
    }
    let old_properties = fields.remove("tileproperties");
    for (key, raw) in fields {
        match scalar(raw).as_deref() {
            Some("true") if matches!(&*key, "ellipse" | "capsule" | "point") => {
                element.children.push(Element::new(&key));
            }
            Some(value) => element.set(&key, value),
            None => element
                .children
                .extend(children(&key, raw, depth + 1).with_context(|| format!("in `{key}`"))?),
        }
    }
    if let Some(raw) = old_properties {
        add_tile_properties(&mut element, raw)?;
    }
    Ok(element)
}

fn children(key: &str, raw: &RawValue, depth: usize) -> Result<Vec<Element>> {
    let each = |tag: &str| -> Result<Vec<_>> {
        read::<Vec<Fields>>(raw)?.into_iter().map(|fields| convert(tag, fields, depth)).collect()
    };
    match key {
        "tilesets" => each("tileset"),
        "objects" => each("object"),
        "chunks" => each("chunk"),
        "tiles" if raw.get().starts_with('[') => each("tile"),
        // Before version 1.2, the tiles are keyed by their ids.
        "tiles" => (read::<BTreeMap<String, Fields>>(raw)?.into_iter())
            .map(|(id, fields)| {
                let mut tile = convert("tile", fields, depth)?;
                tile.set("id", id);
                Ok(tile)
            })
            .collect(),
        "layers" => read::<Vec<Fields>>(raw)?.into_iter().map(|l| layer(l, depth)).collect(),
        "object" | "objectgroup" | "tileset" | "tileoffset" => {
            Ok(vec![convert(key, read(raw)?, depth)?])
        }
        "text" => Ok(vec![Element::new("text")]),
        "polygon" | "polyline" => Ok(vec![points(key, raw)?]),
        "properties" => Ok(vec![properties(&read(raw)?)]),
        _ => Ok(Vec::new()),
    }
}

fn layer(fields: Fields, depth: usize) -> Result<Element> {
    let kind = fields.get("type").and_then(|raw| scalar(raw)).context("a layer has no `type`")?;
    match &*kind {
        "tilelayer" => convert("layer", fields, depth),
        "objectgroup" | "group" => convert(&kind, fields, depth),
        _ => Ok(Element::new("imagelayer")),
    }
}

fn data(fields: &mut Fields, depth: usize) -> Result<Element> {
    let mut data = Element::new("data");
    let mut text = |key| fields.remove(key).and_then(scalar);
    data.set("encoding", text("encoding").unwrap_or("csv".into()));
    data.set("compression", text("compression").unwrap_or_default());
    data.text = fields.remove("data").map(cells).unwrap_or_default();
    if let Some(chunks) = fields.remove("chunks") {
        data.children = children("chunks", chunks, depth + 1)?;
    }
    Ok(data)
}

/// Returns Base64 as it is, and an array of numbers as CSV.
fn cells(raw: &RawValue) -> String {
    scalar(raw).unwrap_or_else(|| raw.get().trim_matches(['[', ']']).to_owned())
}

fn image(fields: &mut Fields) -> Option<Element> {
    fields.remove("image")?;
    let mut image = Element::new("image");
    for (from, to) in [("imagewidth", "width"), ("imageheight", "height")] {
        image.set(to, fields.remove(from).and_then(scalar).unwrap_or("0".into()));
    }
    Some(image)
}

fn points(tag: &str, raw: &RawValue) -> Result<Element> {
    #[derive(Deserialize)]
    struct Point {
        x: f64,
        y: f64,
    }
    let points = read::<Vec<Point>>(raw)?.into_iter().map(|Point { x, y }| format!("{x},{y}"));
    let mut element = Element::new(tag);
    element.set("points", points.collect::<Vec<_>>().join(" "));
    Ok(element)
}

/// Reads a list of properties, or a table of them as in a class or before version 1.2.
fn properties(value: &Value) -> Element {
    let listed = value.as_array().into_iter().flatten();
    let listed = listed.map(|entry| (entry["name"].as_str().unwrap_or_default(), &entry["value"]));
    let keyed = value.as_object().into_iter().flatten().map(|(name, value)| (&**name, value));
    let children = listed.chain(keyed).map(|(name, value)| {
        let mut property = Element::new("property");
        property.set("name", name);
        match value {
            Value::Object(_) => {
                property.set("type", "class");
                property.children.push(properties(value));
            }
            Value::String(text) => property.set("value", text),
            Value::Bool(_) | Value::Number(_) => property.set("value", value),
            Value::Null | Value::Array(_) => {}
        }
        property
    });
    Element { children: children.collect(), ..Element::new("properties") }
}

/// Before version 1.2, a tileset keeps its tiles' properties apart from the tiles.
fn add_tile_properties(tileset: &mut Element, raw: &RawValue) -> Result<()> {
    let mut by_id: BTreeMap<String, Value> = read(raw)?;
    for tile in tileset.children.iter_mut().filter(|child| child.tag == "tile") {
        let own = tile.get("id").and_then(|id| by_id.remove(id));
        tile.children.extend(own.as_ref().map(properties));
    }
    for (id, value) in by_id {
        let mut tile = Element { children: vec![properties(&value)], ..Element::new("tile") };
        tile.set("id", id);
        tileset.children.push(tile);
    }
    Ok(())
}
