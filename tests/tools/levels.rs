//! Level files as exporters write them.

use sealegs::rapier3d::prelude::Vector;

use crate::files::Level;
use crate::{as_saved, fails_with, file};

/// An L-shaped floor of area 3, starting at a corner from which a fan would fill in the notch.
const CORNERS: &str = "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\n";

fn area(level: &Level) -> f32 {
    level.triangles.iter().map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length()).sum()
}

#[test]
fn an_obj_reads_the_same_however_it_is_written() {
    let clean = Level::load(&file("clean.obj", format!("{CORNERS}f 1 2 3 4 5 6\n"))).unwrap();
    assert_eq!((clean.triangles.len(), area(&clean)), (4, 3.0));
    assert!(clean.collider().is_ok());
    let coloured = CORNERS.replace('\n', " 0.5 0.5 0.5 # grey\n").replace(' ', "\t");
    let variants = [
        format!(
            "# exported\nmtllib missing.mtl\no floor\n{CORNERS}usemtl stone\ns off\nf -6 -5 -4 -3 -2 -1 # the floor"
        ),
        format!("{coloured}vt 0 0\nvn 0 1 0\nl 1 2\nf 1/1/1 2/1/1 3//1 \\\n 4/1 5 6\n\n"),
    ];
    for bytes in variants.iter().flat_map(|text| as_saved(text)) {
        assert_eq!(Level::load(&file("messy.OBJ", bytes)).unwrap(), clean);
    }
}

#[test]
fn a_polygon_keeps_its_winding() {
    for (face, side) in [("f 1 2 3 4 5 6", -1.0), ("f 6 5 4 3 2 1", 1.0)] {
        let level = Level::load(&file("wound.obj", format!("{CORNERS}{face}"))).unwrap();
        assert!(level.triangles.iter().all(|[a, b, c]| (b - a).cross(c - a).y * side > 0.0));
    }
}

/// One triangle, scaled by a node inside another that moves it.
fn gltf(buffer: &str) -> String {
    format!(
        r#"{{ "asset": {{ "version": "2.0" }}, "scenes": [{{ "nodes": [0] }}],
        "extensionsRequired": ["KHR_texture_transform"],
        "nodes": [{{ "translation": [0, 5, 0], "children": [1] }}, {{ "scale": [2, 2, 2], "mesh": 0 }}],
        "meshes": [{{ "primitives": [{{ "attributes": {{ "POSITION": 0 }} }}] }}],
        "accessors": [{{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 0, 1] }}],
        "bufferViews": [{{ "buffer": 0, "byteLength": 36 }}],
        "buffers": [{{ {buffer} "byteLength": 36 }}] }}"#
    )
}

#[test]
fn gltf_and_glb_apply_their_nodes_transforms() {
    let corners = [Vector::ZERO, Vector::Z, Vector::X];
    let bytes: Vec<u8> =
        corners.iter().flat_map(Vector::to_array).flat_map(f32::to_le_bytes).collect();
    let expected = Level { triangles: vec![corners.map(|corner| 2.0 * corner + Vector::Y * 5.0)] };
    file("my floor.bin", &bytes);
    for text in as_saved(&gltf(r#""uri": "my%20floor.bin","#)) {
        assert_eq!(Level::load(&file("floor.gltf", text)).unwrap(), expected);
    }
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb { header, json: gltf("").into_bytes().into(), bin: Some(bytes.into()) };
    assert_eq!(Level::load(&file("floor.GLB", glb.to_vec().unwrap())).unwrap(), expected);
}

#[test]
fn a_broken_level_is_refused_with_its_cause() {
    let cases: [(&str, String, &[&str]); 8] = [
        ("empty.obj", CORNERS.into(), &["empty.obj", "no faces"]),
        ("comma.obj", "v 0 0 0\nv 1,5 0 0\n".into(), &["line 2", "1,5"]),
        ("index.obj", format!("{CORNERS}f 1 2 3\nf 1 2 9\n"), &["line 8", "f 1 2 9"]),
        ("nan.obj", "v 0 0 0\nv nan 0 0\nv 0 0 1\nf 1 2 3".into(), &["not a finite position"]),
        ("level.fbx", String::new(), &[".obj, .gltf or .glb"]),
        ("lost.gltf", gltf(r#""uri": "lost.bin","#), &["lost.bin"]),
        (
            "draco.gltf",
            gltf("").replace("texture_transform", "draco_mesh_compression"),
            &["draco", "without compression"],
        ),
        ("cut.glb", "glTF\u{2}\0\0\0".into(), &["cut.glb"]),
    ];
    for (name, text, words) in cases {
        fails_with(Level::load(&file(name, text)), words);
    }
}
