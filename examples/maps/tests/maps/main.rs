//! These tests read small maps that are written out as text, and this file holds what they share.

mod guesses;
mod ldtk;
mod refusals;
mod tiled_json;
mod tiled_xml;

use std::{io, path::Path};

use maps::{Choices, Map, Outline, Role};

/// Reads the first of some files, each of which has a path and a text.
fn read_with(files: &[(&str, &str)], choices: &Choices) -> anyhow::Result<Map> {
    let read = |path: &Path| {
        let file = files.iter().find(|file| Path::new(file.0) == path);
        file.map(|file| file.1.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    maps::read_map(Path::new(files[0].0), &read, choices)
}

fn read_all(files: &[(&str, &str)]) -> Map {
    read_with(files, &Choices::default()).unwrap()
}

fn read(text: &str) -> Map {
    read_all(&[("map", text)])
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], cause: &str) {
    let message = format!("{:#}", read_with(files, &Choices::default()).unwrap_err());
    assert!(message.contains(cause), "{message}");
}

/// Makes a map of 2 by 2 cells, each 10 pixels square.
fn tmx(body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" width="2" height="2"
          tilewidth="10" tileheight="10">{body}</map>"#
    )
}

/// This tileset has tiles of 10 pixels without collision shapes.
const PLAIN: &str = r#"<tileset firstgid="1" name="plain" tilewidth="10" tileheight="10">
    <image source="missing.png"/></tileset>"#;

fn layer(name: &str, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn objects(name: &str, body: &str) -> String {
    format!(r#"<objectgroup name="{name}">{body}</objectgroup>"#)
}

fn round(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

/// Returns the left, top, width and height of each level box with a role, in ascending order.
fn boxes(map: &Map, role: Role) -> Vec<[f32; 4]> {
    let shapes = map.shapes.iter().filter(|shape| shape.role == role);
    let mut boxes: Vec<_> = shapes
        .filter_map(|shape| match shape.outline {
            Outline::Box { center: [x, y], half_size: [w, h], angle: 0.0 } => {
                Some([x - w, y - h, 2.0 * w, 2.0 * h].map(round))
            }
            _ => None,
        })
        .collect();
    boxes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    boxes
}

fn solids(map: &Map) -> Vec<[f32; 4]> {
    boxes(map, Role::Solid)
}

/// Returns the left and top of each level box with a role.
fn corners(map: &Map, role: Role) -> Vec<[f32; 2]> {
    boxes(map, role).iter().map(|&[x, y, ..]| [x, y]).collect()
}

fn polygon(map: &Map, index: usize) -> Vec<[f32; 2]> {
    let Outline::Polygon(points) = &map.shapes[index].outline else { panic!("{map:?}") };
    points.iter().map(|point| point.map(round)).collect()
}
