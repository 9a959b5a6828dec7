//! These tests check where the shapes of a TMX map lie.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::*;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// This tileset has one tile, 10 wide and 20 tall, with a triangle near its top left.
fn wedge(attributes: &str, children: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="10" tileheight="20" {attributes}>{children}
        <tile id="0"><objectgroup><object x="1" y="2"><polygon points="0,0 3,0 0,5"/></object>
        </objectgroup></tile></tileset>"#
    )
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = [0u32, 1, 1, 0].map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&bytes).unwrap();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes).unwrap();
    // This is a Zstandard frame of 16 bytes in one raw block.
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 0x81, 0, 0][..], &bytes].concat();
    let packed = [
        ("", bytes),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let packed = packed.map(|(name, bytes)| {
        let text = BASE64_STANDARD.encode(bytes);
        format!("<data encoding='base64' compression='{name}'>\r\n {text}\r\n</data>")
    });
    let csv = "<data encoding='csv'>\r\n0,1,\r\n1,0\r\n</data>";
    let xml = "<data><tile/><tile gid='1'/><tile gid='1'/><tile/></data>";
    for data in packed.iter().map(String::as_str).chain([csv, xml]) {
        let layer =
            format!("<layer name='Collision' visible='0' width='2' height='2'>{data}</layer>");
        let map = read(&format!("\u{feff}{}", tmx(&(PLAIN.to_owned() + &layer))));
        assert_eq!(solids(&map), [[0.0, 10.0, 10.0, 10.0], [10.0, 0.0, 10.0, 10.0]], "{data}");
        assert_eq!(map.tile_size, 10.0);
    }
}

#[test]
fn flips_keep_a_tall_tile_on_the_bottom_left_of_its_cell() {
    for (flags, expected) in [
        (0, [[1.0, 2.0], [4.0, 2.0], [1.0, 7.0]]),
        (HORIZONTAL, [[9.0, 2.0], [6.0, 2.0], [9.0, 7.0]]),
        (VERTICAL, [[1.0, 18.0], [4.0, 18.0], [1.0, 13.0]]),
        // The tile is now 20 wide and 10 tall, so its top is at 10.
        (DIAGONAL, [[2.0, 11.0], [2.0, 14.0], [7.0, 11.0]]),
        (DIAGONAL | HORIZONTAL, [[18.0, 11.0], [18.0, 14.0], [13.0, 11.0]]),
        (DIAGONAL | VERTICAL, [[2.0, 19.0], [2.0, 16.0], [7.0, 19.0]]),
    ] {
        let map = read(&tmx(&(wedge("", "") + &layer("Tiles", &format!("0,0,{},0", flags | 1)))));
        assert_eq!(polygon(&map, 0), expected, "{flags:x}");
    }
}

#[test]
fn offsets_of_groups_layers_tiles_and_chunks_add_up() {
    let body = r#"<group offsetx="100" offsety="200">
        <layer name="Tiles" width="2" height="2" offsetx="0.5" offsety="-1"><data encoding="csv">
        <chunk x="-16" y="-2" width="2" height="1">0,1</chunk></data></layer></group>"#;
    let map = read(&tmx(&(wedge("", r#"<tileoffset x="3" y="4"/>"#) + body)));
    // The cell's bottom left is at (-150, -10), so the tile's top left is at (-150, -30).
    assert_eq!(polygon(&map, 0)[0], [-150.0 + 103.5 + 1.0, -30.0 + 203.0 + 2.0]);
}

#[test]
fn a_tile_can_shrink_to_the_grid() {
    let first =
        |attributes| polygon(&read(&tmx(&(wedge(attributes, "") + &layer("", "1,0,0,0")))), 0)[0];
    assert_eq!(first("tilerendersize='grid'"), [1.0, 1.0]);
    assert_eq!(first("tilerendersize='grid' fillmode='preserve-aspect-fit'"), [3.0, 1.0]);
}

#[test]
fn a_tile_object_is_scaled_flipped_aligned_and_rotated() {
    let first = |alignment: &str, gid: u32, rotation: f32| {
        let object = format!(
            r#"<object gid="{gid}" x="100" y="100" width="20" height="60" rotation="{rotation}"/>"#
        );
        let tileset = wedge(&format!("objectalignment='{alignment}'"), "");
        polygon(&read(&tmx(&(tileset + &objects("Things", &object)))), 0)[0]
    };
    // The scaled point is at (2, 6) from the top left.
    assert_eq!(first("unspecified", 1, 0.0), [102.0, 46.0]);
    assert_eq!(first("center", 1, 0.0), [92.0, 76.0]);
    assert_eq!(first("topright", HORIZONTAL | 1, 0.0), [98.0, 106.0]);
    assert_eq!(first("unspecified", 1, 90.0), [154.0, 102.0]);
}

#[test]
fn a_rectangle_turns_about_its_top_left() {
    let turned = |degrees: u32| {
        let object =
            format!(r#"<object x="10" y="20" width="8" height="4" rotation="{degrees}"/>"#);
        read(&tmx(&objects("Collision", &object)))
    };
    assert_eq!(solids(&turned(90)), [[6.0, 20.0, 4.0, 8.0]]);
    let Outline::Box { center, half_size, angle } = turned(30).shapes[0].outline else { panic!() };
    assert_eq!(center.map(round), [12.464, 23.732]);
    assert_eq!((half_size.map(round), round(angle.to_degrees())), ([4.0, 2.0], 30.0));
}

#[test]
fn an_ellipse_becomes_a_polygon_and_shapes_without_a_size_are_skipped() {
    let body = r#"<object x="10" y="20" width="8" height="4"><ellipse/></object>
        <object x="1" y="2"><polyline points="0,0 0,0 5,1"/></object>
        <object x="1" y="2"><polygon points="0,0 1,1 2,2"/></object>
        <object x="1" y="2"/><object x="1" y="2"><point/></object>
        <object width="9" height="9"><text>Hello</text></object>"#;
    let map = read(&tmx(&objects("Collision", body)));
    assert_eq!(map.shapes.len(), 2);
    assert_eq!(polygon(&map, 0).len(), 24);
    for [x, y] in polygon(&map, 0) {
        assert!((((x - 14.0) / 4.0).hypot((y - 22.0) / 2.0) - 1.0).abs() < 1e-3);
    }
    assert_eq!(map.shapes[1].outline, Outline::Polyline(vec![[1.0, 2.0], [6.0, 3.0]]));
}

#[test]
fn a_template_brings_its_tile_and_its_properties() {
    let body = r#"<object template="..\parts\crate.TX" x="5" y="50"/>
        <object template="../parts/crate.TX" class="OneWay" x="50" y="50"/>"#;
    let template = r#"<template><tileset firstgid="1" source="../art.tsx"/><object gid="8">
        <properties><property name="bodyType" value="static"/>
        <property name="tint" type="color" value=""/></properties></object></template>"#;
    let tileset = r#"<tileset tilewidth="99" tileheight="99" tilecount="4000000000">
        <tile id="7"><image source="missing.png" width="12" height="30"/></tile></tileset>"#;
    let map = tmx(&objects("Things", body));
    let map = read_all(&[("a/map.TMX", &map), ("parts/crate.TX", template), ("art.tsx", tileset)]);
    assert_eq!(solids(&map), [[5.0, 20.0, 12.0, 30.0]]);
    assert_eq!(boxes(&map, Role::OneWay), [[50.0, 20.0, 12.0, 30.0]]);
}
