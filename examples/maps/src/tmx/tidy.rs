//! This module rewrites what Tiled saves but the `tiled` crate rejects, misreads or panics on.

use anyhow::{Context, Result, ensure};

use super::{data, element::Element};

/// This takes a file's name and its root tag, and returns the number that the file goes by.
type Register<'a> = dyn FnMut(&str, &'static str) -> usize + 'a;

/// Only these elements bear on collision.
const TAGS: &str = "tileset tile tileoffset image layer data group objectgroup object ellipse \
    capsule point polygon polyline text properties property";
/// These attributes only bear on looks, and `tiled` rejects some of their values.
const LOOKS: &str = "visible opacity color tintcolor backgroundcolor trans draworder renderorder \
    probability margin spacing staggeraxis staggerindex hexsidelength";
const LENGTHS: &str = "x y width height rotation offsetx offsety tilewidth tileheight";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn tidy(element: &mut Element, register: &mut Register) -> Result<()> {
    element.children.retain(|child| is_in(TAGS, &child.tag));
    element.attributes.retain(|(key, _)| !is_in(LOOKS, key));
    for (key, value) in element.attributes.iter().filter(|(key, _)| is_in(LENGTHS, key)) {
        ensure!(value.parse().is_ok_and(f32::is_finite), "`{value}` is not a valid `{key}`");
    }
    // Version 1.9 writes `class` for `type`, and `tiled` loses it on an object with a template.
    if let Some(class) = element.take("class").filter(|class| !class.is_empty()) {
        element.set("type", class);
    }
    match &*element.tag {
        "map" => map(element)?,
        "tileset" => tileset(element, register)?,
        "layer" => return layer(element, register),
        "object" => object(element, register),
        "image" => image(element),
        "text" => *element = Element::new("point"),
        "polygon" | "polyline" => {
            let points: Vec<_> = element.get("points").unwrap_or("").split_whitespace().collect();
            element.set("points", if points.is_empty() { "0,0".into() } else { points.join(" ") });
        }
        // Every value is read as text, since `tiled` rejects a colour that is not set.
        "property" if element.get("type") != Some("class") => drop(element.take("type")),
        _ => {}
    }
    element.children.iter_mut().try_for_each(|child| tidy(child, register))
}

fn map(map: &mut Element) -> Result<()> {
    let orientation = map.get("orientation").unwrap_or("orthogonal");
    ensure!(
        orientation == "orthogonal",
        "its orientation is {orientation}, and only orthogonal maps can be read"
    );
    map.set("orientation", "orthogonal");
    map.set("version", "1.0");
    // Each layer is read as chunks, so a finite map is an infinite one with one chunk in a layer.
    map.set("infinite", 1);
    // `tiled` needs the tilesets before the layers, and in the order of their first ids.
    map.children.sort_by_key(|child| child.number::<u32>("firstgid").unwrap_or(u32::MAX));
    Ok(())
}

fn tileset(tileset: &mut Element, register: &mut Register) -> Result<()> {
    if let Some(source) = tileset.take("source") {
        let first: u32 = tileset.number("firstgid")?;
        *tileset = Element::new("tileset");
        tileset.set("firstgid", first);
        tileset.set("source", register(&source, "tileset"));
        return Ok(());
    }
    tileset.number::<u32>("tilewidth")?;
    tileset.number::<u32>("tileheight")?;
    // `tiled` allocates for this count, and old files lack it. Tiles with data are listed anyway.
    tileset.set("tilecount", 0);
    tileset.set("columns", 0);
    Ok(())
}

fn layer(layer: &mut Element, register: &mut Register) -> Result<()> {
    let name = layer.get("name").unwrap_or_default().to_owned();
    let size = data::size(layer).with_context(|| format!("the layer `{name}` has no size"))?;
    for child in &mut layer.children {
        match &*child.tag {
            "data" => data::unpack(child, size),
            _ => tidy(child, register),
        }
        .with_context(|| format!("cannot read the layer `{name}`"))?;
    }
    Ok(())
}

fn object(object: &mut Element, register: &mut Register) {
    if let Some(template) = object.take("template").filter(|name| !name.is_empty()) {
        object.set("template", register(&template, "template"));
    }
}

/// Tiled saves no size for a picture that it cannot find.
fn image(image: &mut Element) {
    let [width, height] = ["width", "height"].map(|key| image.number::<i32>(key).unwrap_or(0));
    *image = Element::new("image");
    image.set("source", "");
    image.set("width", width);
    image.set("height", height);
}
