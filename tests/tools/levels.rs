//! OBJ levels as exporters write them, and what all levels share: limits, units and advice.

use sealegs::CharacterController;
use sealegs::rapier3d::prelude::{PhysicsWorld, Vector};

use crate::{as_saved, fails_with, file};
use testbed::files::{Axis, Level, MAX_BYTES, MAX_TRIANGLES, Units};
use testbed::spawn::Floors;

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
        format!("# from an old Mac\n{CORNERS}f 1 2 3 4 5 6\n").replace('\n', "\r"),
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

#[test]
fn nothing_but_positions_and_faces_can_get_an_obj_refused() {
    let clean = Level::load(&file("bare.obj", format!("{CORNERS}f 1 2 3\n"))).unwrap();
    let with_alpha = CORNERS.replacen('\n', " 1 1 1 0.5\n", 2);
    let noise = "mtllib\nusemtl\nvn -nan(ind) 1.#IND 0\nvt 0.5\nmtllib C:\\stone\\\n";
    let mut bytes = format!("{with_alpha}{noise}f 1/7/7 2/8/8 3/9/9\no ").into_bytes();
    bytes.extend(b"caf\xe9\n");
    assert_eq!(Level::load(&file("noisy.obj", bytes)).unwrap(), clean);
}

#[test]
fn a_broken_level_is_refused_with_its_cause() {
    let cases: [(&str, String, &[&str]); 6] = [
        ("empty.obj", CORNERS.into(), &["empty.obj", "no faces"]),
        ("comma.obj", "v 0 0 0\n\nv 1,5 0 0\nv 0 0 1".into(), &["line 3", "1,5"]),
        ("last.obj", format!("{CORNERS}f 1 2 x"), &["line 7", "f 1 2 x"]),
        ("index.obj", format!("{CORNERS}f 1 2 3\nf 1 2 9\n"), &["vertex index out of bounds"]),
        ("nan.obj", "v 0 0 0\nv nan 0 0\nv 0 0 1\nf 1 2 3".into(), &["not a finite position"]),
        ("level.fbx", String::new(), &[".obj, .gltf or .glb"]),
    ];
    for (name, text, words) in cases {
        fails_with(Level::load(&file(name, text)), words);
    }
}

#[test]
fn an_obj_past_the_limit_is_refused_with_its_count() {
    let (faces, corners) = (1000, MAX_TRIANGLES as usize / 1000 + 3);
    let text = format!("{CORNERS}{}", format!("f{}\n", " 1".repeat(corners)).repeat(faces));
    let count = (faces * (corners - 2)).to_string();
    fails_with(Level::load(&file("huge.obj", text)), &[&count, &MAX_TRIANGLES.to_string()]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let path = file("vast.glb", "");
    std::fs::File::options().write(true).open(&path).unwrap().set_len(MAX_BYTES + 1).unwrap();
    let refusal = Level::load(&path);
    std::fs::remove_file(&path).unwrap();
    fails_with(refusal, &["bytes", &MAX_BYTES.to_string()]);
}

#[test]
fn units_stand_a_level_upright_in_metres_without_mirroring_it() {
    for (up, axis) in Axis::ALL.into_iter().zip([Vector::AXES, Vector::AXES.map(|it| -it)].concat())
    {
        // This floor faces up, 200 units above the origin, and has an area of 5,000 square units.
        let (one, other) = axis.any_orthonormal_pair();
        let floor = [Vector::ZERO, 100.0 * one, 100.0 * other].map(|corner| corner + 200.0 * axis);
        let units = Units { scale: 0.01, up };
        let [a, b, c] = Level { triangles: vec![floor] }.in_metres(units).unwrap().triangles[0];
        assert!((b - a).cross(c - a).abs_diff_eq(Vector::Y, 1e-6), "{up:?}");
        assert!(a.abs_diff_eq(2.0 * Vector::Y, 1e-6));
        assert!(units.revert(c).abs_diff_eq(floor[2], 1e-4));
    }
    let level = Level { triangles: vec![[Vector::ZERO, Vector::Z, Vector::X]] };
    fails_with(level.in_metres(Units { scale: 1e30, ..Units::METRES }), &["--scale", "finite"]);
}

#[test]
fn a_level_with_no_room_gives_its_size_and_the_options_to_try() {
    let wall = [Vector::ZERO, 20.0 * Vector::X, 3.0 * Vector::Y];
    // The roof is 1 m over the floor, and reaches well past it.
    let floor = [Vector::ZERO, Vector::Z, Vector::X];
    let roof = [[-4.0, 1.0, -4.0], [9.0, 1.0, -4.0], [-4.0, 1.0, 9.0]].map(Vector::from);
    let cases = [
        (vec![wall], "20.0 by 0.0 m and 3.0 m high"),
        (vec![floor, roof], "13.0 by 13.0 m and 1.0 m"),
    ];
    for (triangles, size) in cases {
        let (level, mut world) = (Level { triangles }, PhysicsWorld::new());
        world.colliders.insert(level.collider().unwrap());
        world.step();
        let mut character = CharacterController::new(Default::default(), Vector::ZERO).unwrap();
        let floors = Floors::new(&level, character.config().slope_max_angle);
        let placed = floors.place(&mut character, &world, &mut fastrand::Rng::with_seed(0));
        fails_with(placed, &[size, "--scale", "--up"]);
    }
}
