//! The rules of `docs/architecture.md` on what may import what, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The top-level modules, from the highest layer down. Each may import only from later rows, except
/// that those in the last row may import one another.
const LAYERS: [&[&str]; 17] = [
    &["dim2", "js"],
    &["bevy"],
    &["net"],
    &["api"],
    &["crowd", "replication"],
    &["controller"],
    &["recording"],
    &["tick"],
    &["saved"],
    &["wire"],
    &["state", "perch"],
    &["locomotion", "reaction"],
    &["motor"],
    &["support"],
    &["backend"],
    &["geometry"],
    &[
        "config",
        "curve",
        "error",
        "event",
        "handle",
        "input",
        "layered_move",
        "line_kind",
        "math",
        "move_id",
        "part",
        "prefetch",
        "probe",
        "reason",
        "record",
        "snapshot",
        "surface",
    ],
];

/// Each file's code without its comments, by module path, such as `motor::slide`.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    fn read(folder: &Path, module: &[&str], sources: &mut Sources) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
            // The npm package is no module of the crate.
            if path.is_dir() && name != "package" {
                read(&path, &module, sources);
            } else if path.extension().is_some_and(|extension| extension == "rs") && name != "lib" {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.lines().map(|line| line.split("//").next().unwrap());
                sources.insert(module.join("::"), code.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    let mut sources = Sources::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    sources
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Lists every path that has a `::` in it. A group such as `a::{b, c}` gives `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c| !is_in_name(c) && c != ':').filter(|word| !word.is_empty());
        words.map(str::to_owned).collect()
    };
    let mut paths = words(code);
    paths.retain(|path| path.contains("::") && !path.ends_with("::"));
    for (at, _) in code.match_indices("::{") {
        let prefix = code[..at].rsplit(|c| !is_in_name(c) && c != ':').next().unwrap();
        let group = code[at + 3..].split('}').next().unwrap();
        paths.extend(words(group).iter().map(|member| format!("{prefix}::{member}")));
    }
    paths
}

/// Lists the other files that `module` names. An item that is taken from the crate's root gives an
/// empty path.
fn imports(sources: &Sources, module: &str) -> BTreeSet<String> {
    let declares = |code: Option<&String>, name: &str| {
        code.is_some_and(|it| it.contains(&format!("mod {name};")))
    };
    let resolve = |path: String| {
        let mut target: Vec<_> = module.split("::").collect();
        for segment in path.split("::") {
            match segment {
                "crate" => target.clear(),
                "super" => drop(target.pop()),
                _ if sources.contains_key(&[&target, &[segment][..]].concat().join("::")) => {
                    target.push(segment);
                }
                // The module declares a shared file, which is checked in its own folder.
                _ if declares(sources.get(&target.join("::")), segment) => {
                    return module.to_owned();
                }
                _ => break,
            }
        }
        target.join("::")
    };
    // Inside an inline module, `super` means the file itself.
    let code = sources[module].split("mod sealed {").next().unwrap().replace("pub(in crate::", "");
    // A file that is compiled for each dimension takes that dimension's types from the module around it.
    let file = format!("{}.rs\"]", module.replace("backend::", "").replace("::", "/"));
    let is_shared = sources.values().any(|other| other.contains(&format!("../{file}")));
    let around = is_shared.then(|| module.rsplit_once("::").map_or("", |(around, _)| around));
    let is_other = |target: &String| target != module && Some(target.as_str()) != around;
    paths(&code).into_iter().map(resolve).filter(is_other).collect()
}

fn top(module: &str) -> &str {
    module.split("::").next().unwrap()
}

/// Fails if a module that passes `is_checked` has one of `words` in its code.
#[track_caller]
fn forbid(is_checked: impl Fn(&str) -> bool, words: &[&str]) {
    let sources = sources();
    let checked: Vec<_> = sources.iter().filter(|(module, _)| is_checked(module)).collect();
    assert!(!checked.is_empty());
    for (module, code) in checked {
        let found = code.split(|c| !is_in_name(c)).find(|word| words.contains(word));
        assert_eq!(found, None, "in {module}");
    }
}

#[test]
fn a_folder_imports_only_from_the_layers_below_it() {
    let sources = sources();
    let layer = |module: &str| {
        let found = LAYERS.iter().position(|names| names.contains(&top(module)));
        found.unwrap_or_else(|| panic!("`{module}` is in no layer"))
    };
    for module in sources.keys() {
        for target in imports(&sources, module).iter().filter(|target| top(target) != top(module)) {
            let is_allowed = layer(target) > layer(module) || layer(target) == LAYERS.len() - 1;
            assert!(is_allowed, "{module} imports {target}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let mut left: BTreeMap<_, _> =
        sources.keys().map(|module| (module, imports(&sources, module))).collect();
    // A file whose imports have all been removed is in no circle, and is removed in turn.
    while let Some((&free, _)) =
        left.iter().find(|(_, targets)| targets.iter().all(|target| !left.contains_key(target)))
    {
        left.remove(free);
    }
    assert!(left.is_empty(), "there is a circle among {:#?}", left.keys());
}

#[test]
fn no_stage_of_a_tick_turns_back_to_the_tick_or_on_to_its_finish() {
    let sources = sources();
    let stages = ["tick::prepare", "tick::decide", "tick::modes"];
    let early: Vec<_> = sources
        .keys()
        .filter(|module| stages.iter().any(|stage| module.starts_with(stage)))
        .collect();
    assert!(early.len() > 20);
    for module in early {
        let is_late = |target: &String| target == "tick" || target.starts_with("tick::finish");
        assert_eq!(imports(&sources, module).into_iter().find(is_late), None, "in {module}");
    }
}

#[test]
fn geometry_knows_no_world() {
    forbid(|module| top(module) == "geometry", &["rapier2d", "rapier3d", "handle"]);
}

#[test]
fn the_kernel_takes_its_vectors_and_handles_from_one_home() {
    forbid(|module| module != "math", &["glamx"]);
    // `geometry` measures Parry's shapes, and `surface` passes a collider on to the game.
    let edges = ["api", "backend", "bevy", "dim2", "geometry", "handle", "math", "net", "surface"];
    forbid(|module| !edges.contains(&top(module)), &["rapier2d", "rapier3d", "parry3d"]);
}

#[test]
fn the_motor_knows_no_config_input_or_mode() {
    // The two folders that the motor builds on could otherwise bring these in.
    let is_checked = |module: &str| ["motor", "support", "backend"].contains(&top(module));
    forbid(is_checked, &["config", "input", "snapshot", "event"]);
}

#[test]
fn the_motor_and_the_tick_are_the_same_code_in_either_dimension() {
    let folders = ["locomotion", "motor", "reaction", "support", "tick"];
    let is_checked = |module: &str| folders.contains(&top(module)) && module.contains("::");
    forbid(|module| is_checked(module) && module != "tick::tuning", &["dim2", "dim3"]);
}

#[test]
fn only_the_backend_reads_or_writes_the_sets() {
    // The two APIs, `net` and the Bevy plugin are on the game's side: they take the sets from it.
    let is_above = |module: &str| !["api", "backend", "bevy", "dim2", "net"].contains(&top(module));
    forbid(is_above, &["RigidBody", "Collider", "ColliderSet", "PhysicsWorld", "islands"]);
    forbid(is_above, &["broad_phase", "narrow_phase", "impulse_joints", "multibody_joints"]);
    // An update has a list of bodies too, which is no set.
    let lists_bodies = |module: &str| top(module) == "replication" || module == "wire::update";
    forbid(|module| is_above(module) && !lists_bodies(module), &["bodies"]);
    for (module, code) in sources().iter().filter(|(module, _)| is_above(module)) {
        assert!(
            !code.contains("world.colliders.") && !code.contains("world.bodies"),
            "in {module}"
        );
    }
}

#[test]
fn the_released_layouts_are_only_read() {
    forbid(|module| module.starts_with("saved::released"), &["Serialize", "Serializer"]);
}
