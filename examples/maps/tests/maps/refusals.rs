//! These tests check that bad input gets a message that names the cause.

use std::{fs, io::Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};

use crate::*;

#[track_caller]
fn refuse(text: &str, cause: &str) {
    assert_refused(&[("map", text)], cause);
}

fn packed_layer(side: u32, bytes: &[u8]) -> String {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(bytes).unwrap();
    let text = BASE64_STANDARD.encode(zlib.finish().unwrap());
    format!(
        r#"<layer name="Collision" width="{side}" height="{side}">
        <data encoding="base64" compression="zlib">{text}</data></layer>"#
    )
}

#[test]
fn other_files_are_refused() {
    refuse(" \n", "empty");
    refuse("PNG", "not an LDtk project");
    refuse(r#"{"name": "a"}"#, "neither a Tiled map");
    refuse("{\n\"layers\": [", "line 2");
    refuse("<map>\n<layer></map>", "line 2");
    refuse("<tileset/>", "not a Tiled map");
    refuse(&tmx("").replace("orthogonal", "isometric"), "isometric");
}

#[test]
fn a_map_with_nothing_solid_lists_its_names() {
    let text = tmx(&(PLAIN.to_owned() + &layer("Tile Layer 1", "1,0,0,0")));
    refuse(&text, "nothing in it is solid");
    refuse(&text, "The names are `Tile Layer 1`");
}

#[test]
fn a_missing_or_circular_file_is_named() {
    refuse(&tmx(r#"<tileset firstgid="1" source="gone.tsx"/>"#), "the tileset gone.tsx");
    let map = tmx(&objects("Collision", r#"<object template="a.tx"/>"#));
    refuse(&map, "the template a.tx");
    let template = r#"<template><object template="./a.tx"/></template>"#;
    assert_refused(&[("map", &map), ("a.tx", template)], "a.tx: it refers to itself");
}

#[test]
fn bad_cells_and_numbers_are_refused() {
    refuse(&tmx(&layer("Walls", "1,1,1")), "`Walls`: it has fewer cells");
    refuse(&tmx(&layer("Walls", "1,1,1,x")), "`x` is not a tile's id");
    refuse(&tmx(&packed_layer(2, &[0; 100_000])), "more cells");
    let object = |text| tmx(&objects("Collision", text));
    refuse(&object(r#"<object x="NaN" width="1" height="1"/>"#), "`NaN` is not a valid `x`");
    refuse(&object(r#"<object x="1e30" width="1" height="1"/>"#), "limit of 10000000 pixels");
    refuse(&object(r#"<object><polygon points="0,0 1,inf 2,0"/></object>"#), "out of range");
}

#[test]
fn sizes_past_a_limit_are_refused() {
    refuse(&tmx(&packed_layer(4_000_000_000, &[])), "limit of 32000000 cells");
    refuse(&tmx(&"<group>".repeat(1000)), "limit of 32 levels");
    let shapes = r#"<object width="1" height="1"/>"#.repeat(201);
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="10" tileheight="10">
        <tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    );
    let layer = packed_layer(100, &[1, 0, 0, 0].repeat(10_000));
    refuse(&tmx(&(tileset + &layer)), "limit of 2000000 shapes");
}

#[test]
fn a_file_on_disk_is_read_unless_it_is_too_large() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sized.tmx");
    fs::write(&path, tmx(&(PLAIN.to_owned() + &layer("Walls", "1,0,0,0")))).unwrap();
    assert_eq!(maps::open_map(&path, &Choices::default()).unwrap().shapes.len(), 1);
    let file = fs::File::create(&path).unwrap();
    file.set_len(maps::limits::FILE_BYTES + 1).unwrap();
    let error = maps::open_map(&path, &Choices::default()).unwrap_err();
    fs::remove_file(&path).unwrap();
    assert!(format!("{error:#}").contains("limit of 128 MiB"), "{error:#}");
}

#[test]
fn no_damage_to_one_character_causes_a_panic() {
    let object = r#"<object gid="1" x="1" y="2" width="3" height="4" rotation="5"/>"#;
    let text = tmx(&[PLAIN, &layer("Walls", "1,0,0,1"), &objects("Solid", object)].concat());
    for index in 0..text.len() {
        for damage in ["", "0", "-", "999999999", "<", "é"] {
            let damaged = [&text[..index], damage, &text[index + 1..]].concat();
            drop(read_with(&[("map", &damaged)], &Choices::default()));
        }
    }
}
