//! glTF and GLB levels as exporters write them.

use anyhow::Result;
use sealegs::rapier3d::prelude::Vector;
use serde_json::{Value, json};

use crate::{as_saved, fails_with, file};
use testbed::files::{Level, MAX_TRIANGLES};

/// A triangle that faces up.
const FLOOR: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

/// A document and its one buffer.
#[derive(Clone)]
struct File {
    json: Value,
    bin: Vec<u8>,
}

impl File {
    /// Returns a file whose node 0 has mesh 0, whose positions are `corners` in accessor 0.
    fn new(corners: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [{}]
        });
        let mut file = Self { json, bin: Vec::new() };
        file.floats("VEC3", corners);
        file
    }

    /// Adds an accessor with a view of its own, and returns the index of both.
    fn add(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len() });
        self.bin.extend(bytes);
        self.json["bufferViews"].as_array_mut().unwrap().push(view);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        let index = accessors.len();
        accessors.push(
            json!({ "bufferView": index, "componentType": component, "count": count, "type": shape }),
        );
        index
    }

    fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = elements.iter().flatten().flat_map(|x| x.to_le_bytes()).collect();
        self.add(shape, 5126, elements.len(), &bytes)
    }

    /// Sets the value at a path such as `nodes/0/scale`.
    fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('/').fold(&mut self.json, |parent, key| match key.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[key],
        }) = value.into();
        self
    }

    fn with_primitive(self, path: &str, value: impl Into<Value>) -> Self {
        self.with(&format!("meshes/0/primitives/0/{path}"), value)
    }

    fn with_instances(self, attributes: Value) -> Self {
        self.with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes)
    }

    fn requiring(self, extension: &str) -> Self {
        self.with("extensionsRequired", json!([extension]))
    }

    fn glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = self.json.to_string().into_bytes().into();
        gltf::Glb { header, json, bin: Some(self.bin[..].into()) }.to_vec().unwrap()
    }

    fn read(&self) -> Result<Level> {
        parse(&self.glb())
    }

    #[track_caller]
    fn gives(&self, expected: &[[[f32; 3]; 3]]) {
        let triangles = self.read().unwrap().triangles;
        let mut pairs = triangles.iter().flatten().zip(expected.iter().flatten());
        let is_same = pairs.all(|(found, &wanted)| found.abs_diff_eq(wanted.into(), 1e-4));
        assert!(is_same && triangles.len() == expected.len(), "{triangles:?}");
    }

    /// Returns the upward part of each triangle's normal, times twice its area.
    fn upward_areas(&self) -> Vec<f32> {
        self.read().unwrap().triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).y).collect()
    }
}

fn parse(bytes: &[u8]) -> Result<Level> {
    Level::parse("level.GLB".as_ref(), bytes, |_| anyhow::bail!("there is no such file"))
}

fn raised(height: f32) -> [[f32; 3]; 3] {
    FLOOR.map(|[x, y, z]| [x, y + height, z])
}

#[test]
fn a_buffer_may_be_in_the_glb_beside_the_file_or_in_its_text() {
    let floor = File::new(&FLOOR);
    let expected = Level { triangles: vec![FLOOR.map(Vector::from)] };
    assert_eq!(floor.read().unwrap(), expected);
    file("my floor.bin", &floor.bin);
    let escaped: String = floor.bin.iter().map(|byte| format!("%{byte:02x}")).collect();
    let base64 =
        "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA";
    for uri in ["my%20floor.bin", "my floor.bin", base64, &format!("data:,{escaped}")] {
        for text in as_saved(&format!("{:#}", floor.clone().with("buffers/0/uri", uri).json)) {
            assert_eq!(Level::load(&file("floor.gltf", text)).unwrap(), expected);
        }
    }
}

#[test]
fn a_glb_s_chunks_of_unknown_types_are_skipped() {
    let (floor, extra) =
        (File::new(&FLOOR), [&8_u32.to_le_bytes()[..], b"XTRA", b"whatever"].concat());
    let plain = floor.glb();
    let after_json = 20 + u32::from_le_bytes(plain[12..16].try_into().unwrap()) as usize;
    for place in [after_json, plain.len()] {
        let mut bytes = [&plain[..place], &extra, &plain[place..]].concat();
        let length = bytes.len() as u32;
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        assert_eq!(parse(&bytes).unwrap(), floor.read().unwrap());
        assert!(parse(&bytes[..bytes.len() - 1]).is_err());
    }
}

#[test]
fn a_node_is_placed_by_its_parents() {
    let lift = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1];
    let nodes = json!([
        { "matrix": lift, "children": [1.0] },
        { "scale": [2, 2, 2], "rotation": [0, 1, 0, 0], "translation": [1, 0, 0], "mesh": 0 }
    ]);
    let expected = [[1.0, 5.0, 0.0], [1.0, 5.0, -2.0], [-1.0, 5.0, 0.0]];
    File::new(&FLOOR).with("nodes", nodes).gives(&[expected]);
}

#[test]
fn a_floor_faces_up_through_any_number_of_mirrors() {
    for mirrors in 0..8 {
        let scale = |level: u32| [if mirrors >> level & 1 == 1 { -1.0 } else { 1.0 }, 1.0, 1.0];
        let mut floor = File::new(&FLOOR);
        let scales = floor.floats("VEC3", &[scale(0)]);
        let nodes =
            json!([{ "scale": scale(1), "mesh": 0 }, { "scale": scale(2), "children": [0] }]);
        let floor = floor.with("nodes", nodes).with("scenes/0/nodes/0", 1);
        assert_eq!(floor.with_instances(json!({ "SCALE": scales })).upward_areas(), [1.0]);
    }
}

#[test]
fn strips_and_fans_keep_one_winding_and_lines_are_skipped() {
    let zigzag = [0, 1, 2, 3, 4, 5].map(|at| [(at / 2) as f32, 0.0, (at % 2) as f32]);
    assert_eq!(File::new(&zigzag).with_primitive("mode", 5).upward_areas(), [1.0; 4]);
    let mut fan = File::new(&zigzag).with_primitive("mode", 6);
    let indices = fan.add("SCALAR", 5121, 4, &[0, 1, 3, 2]);
    assert_eq!(fan.with_primitive("indices", indices).upward_areas(), [1.0; 2]);
    let positions = json!({ "POSITION": 0 });
    let mixed = json!([{ "attributes": positions, "mode": 1 }, { "attributes": positions }, {}]);
    File::new(&FLOOR).with("meshes/0/primitives", mixed).gives(&[FLOOR]);
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let mut floor = File::new(&FLOOR).with("nodes/0/scale", json!([2, 2, 2]));
    let translations = floor.floats("VEC3", &[[0.0, 0.0, 0.0], [0.0, 3.0, 0.0]]);
    let scales = floor.floats("VEC3", &[[0.5; 3], [1.0; 3]]);
    // The second rotation is half a turn about Y.
    let rotations = floor.add("VEC4", 5120, 2, &[0, 0, 0, 127, 0, 127, 0, 0]);
    let attributes = json!({ "TRANSLATION": translations, "ROTATION": rotations, "SCALE": scales });
    let floor = floor.with(&format!("accessors/{rotations}/normalized"), true);
    let turned = [[0.0, 6.0, 0.0], [0.0, 6.0, -2.0], [-2.0, 6.0, 0.0]];
    floor.with_instances(attributes).requiring("EXT_mesh_gpu_instancing").gives(&[FLOOR, turned]);
}

#[test]
fn quantised_positions_are_read_in_every_integer_type() {
    // Each row has a type's code, its size, a stored value, and that value when normalised.
    let types = [
        (5120, 1, -128_i32, -1.0),
        (5120, 1, -100, -100.0 / 127.0),
        (5121, 1, 204, 0.8),
        (5122, 2, -20_000, -20_000.0 / 32_767.0),
        (5123, 2, 52_428, 0.8),
    ];
    for (code, size, stored, normalised) in types {
        // Each vertex is padded to four numbers.
        let numbers = FLOOR.map(|[x, y, z]| [x, y, z, 0.0].map(|part| part as i32 * stored));
        let bytes = numbers.iter().flatten().flat_map(|x| x.to_le_bytes().into_iter().take(size));
        let mut floor = File::new(&[]).requiring("KHR_mesh_quantization");
        let index = floor.add("VEC3", code, 3, &bytes.collect::<Vec<_>>());
        let floor = floor.with_primitive("attributes/POSITION", index);
        let floor = floor.with("bufferViews/1/byteStride", 4 * size);
        let times = |factor: f32| FLOOR.map(|corner| corner.map(|part| part * factor));
        floor.gives(&[times(stored as f32)]);
        floor.with("accessors/1/normalized", true).gives(&[times(normalised)]);
    }
}

#[test]
fn sparse_values_morphs_and_joints_give_the_rest_pose() {
    let mut floor = File::new(&FLOOR);
    let (which, value) =
        (floor.add("SCALAR", 5121, 1, &[1]), floor.floats("VEC3", &[[0.0, 0.0, 7.0]]));
    let indices = json!({ "bufferView": which, "componentType": 5121 });
    let sparse = json!({ "count": 1, "indices": indices, "values": { "bufferView": value } });
    floor.clone().with("accessors/0/sparse", sparse).gives(&[[
        FLOOR[0],
        [0.0, 0.0, 7.0],
        FLOOR[2],
    ]]);

    let rise = floor.floats("VEC3", &[[0.0, 4.0, 0.0]; 3]);
    let morphed = floor.clone().with_primitive("targets", json!([{ "POSITION": rise }]));
    let morphed = morphed.with("meshes/0/weights", json!([0.5]));
    morphed.gives(&[raised(2.0)]);
    morphed.with("nodes/0/weights", json!([0.25])).gives(&[raised(1.0)]);

    // The mesh was bound with its joint 1 m up, and the joint is now 3 m up.
    let joints = floor.add("VEC4", 5121, 3, &[0; 12]);
    let weights = floor.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]);
    let unbind = sealegs::rapier3d::glamx::Mat4::from_translation(Vector::NEG_Y).to_cols_array();
    let unbind = floor.floats("MAT4", &[unbind]);
    let nodes =
        json!([{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "translation": [0, 3, 0] }]);
    let floor = floor.with("nodes", nodes).with("scenes/0/nodes", json!([0, 1]));
    floor
        .with("skins", json!([{ "joints": [1], "inverseBindMatrices": unbind }]))
        .with_primitive(
            "attributes",
            json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights }),
        )
        .gives(&[raised(2.0)]);
}

#[test]
fn the_scene_is_the_default_one_or_else_the_first_with_nodes() {
    let nodes = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [0, 1, 0] }]);
    let scenes = json!([{ "name": "Empty" }, { "nodes": [0] }, { "nodes": [1] }]);
    let floors = File::new(&FLOOR).with("nodes", nodes).with("scenes", scenes);
    floors.clone().with("scene", 2).gives(&[raised(1.0)]);
    floors.clone().with("scene", 0).gives(&[FLOOR]);
    let floors = floors.with("scene", Value::Null);
    floors.gives(&[FLOOR]);
    floors.with("scenes", json!([])).gives(&[FLOOR, raised(1.0)]);
}

#[test]
fn nothing_about_looks_gets_a_file_refused() {
    let floor = || File::new(&FLOOR);
    let webp = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    let vendor = json!([{ "extensions": { "ACME_toon": {} } }]);
    let files = [
        floor().with("textures", webp).requiring("EXT_texture_webp"),
        floor().with("materials", vendor).requiring("ACME_toon"),
        floor().requiring("KHR_lights_punctual"),
        floor().with("materials", json!([{ "alphaMode": 7 }])).with_primitive("material", 9),
        floor().with("images", json!([{ "uri": "lost.png" }, {}])),
        floor().with("animations", json!([{ "channels": [{ "target": { "path": "pointer" } }] }])),
        floor().with("buffers", json!([{}, { "uri": "lost-animations.bin" }])),
        floor().with_primitive("attributes/_WIND", 0).with_primitive("attributes/NORMAL", 9),
        // Compression that has plain data beside it is optional.
        floor().with_primitive("extensions/KHR_draco_mesh_compression", json!({})),
    ];
    files.iter().for_each(|file| file.gives(&[FLOOR]));
}

#[test]
fn geometry_that_cannot_be_read_names_its_extension() {
    let (draco, meshopt) = ("KHR_draco_mesh_compression", "EXT_meshopt_compression");
    for name in [draco, meshopt, "ACME_voxel_terrain"] {
        fails_with(File::new(&FLOOR).requiring(name).read(), &[name, "without compression"]);
    }
    // These two do not admit that they require their extensions.
    let blank = File::new(&FLOOR).with("accessors/0/bufferView", Value::Null);
    fails_with(blank.with_primitive("extensions", json!({ draco: {} })).read(), &[draco]);
    let packed = File::new(&FLOOR).with("buffers", json!([{}, {}])).with("bufferViews/0/buffer", 1);
    fails_with(packed.with("bufferViews/0/extensions", json!({ meshopt: {} })).read(), &[meshopt]);
    let shapes = File::new(&[]).with("extensionsUsed", json!(["KHR_implicit_shapes"]));
    fails_with(shapes.read(), &["no faces", "KHR_implicit_shapes"]);
}

#[test]
fn instances_past_the_limit_are_refused_before_their_memory_is_spent() {
    let mut floor = File::new(&[FLOOR; 1001].concat());
    let places = floor.floats("VEC3", &vec![[0.0; 3]; MAX_TRIANGLES as usize / 1000]);
    let instanced = floor.clone().with_instances(json!({ "TRANSLATION": places }));
    let shared = floor.with("scenes/0/nodes", vec![0; MAX_TRIANGLES as usize / 1000]);
    for bytes in [instanced.glb(), shared.glb()] {
        let words = [MAX_TRIANGLES / 1000 * 1001, MAX_TRIANGLES].map(|count| count.to_string());
        let spent =
            allocation_counter::measure(|| fails_with(parse(&bytes), &[&words[0], &words[1]]));
        assert!(spent.bytes_max < MAX_TRIANGLES, "{spent:?}");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let mut floor = File::new(&FLOOR);
    let indices = floor.add("SCALAR", 5121, 3, &[0, 1, 3]);
    let cases = [
        ("buffers/0/uri", json!("lost.bin"), "lost.bin"),
        ("accessors/0/count", json!(6), "past the end"),
        ("accessors/0/type", json!("VEC2"), "VEC2"),
        ("accessors/0/componentType", json!(5130), "5130"),
        ("meshes/0/primitives/0/indices", json!(indices), "missing vertex"),
        ("nodes/0/children", json!([0, 0]), "contain one another"),
        ("nodes/0/mesh", json!(4), "no mesh 4"),
        ("nodes/0/mesh", json!(-1), "nodes[0].mesh"),
        ("nodes", json!({ "first": {} }), "not glTF 2.0"),
    ];
    for (path, value, words) in cases {
        fails_with(floor.clone().with(path, value).read(), &["level.GLB", words]);
    }
}

#[test]
fn a_cut_file_is_refused_and_no_damaged_byte_panics() {
    let whole = File::new(&FLOOR).glb();
    for at in 0..whole.len() {
        assert!(parse(&whole[..at]).is_err(), "cut at {at}");
        for byte in [0, 1, b'9', 0xff] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            assert!(parse(&damaged).map_or(true, |level| level.triangles.len() == 1));
        }
    }
}
