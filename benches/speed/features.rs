//! What a game's features cost, each beside the same scene without it.

use fastrand::Rng;
use sealegs::Surface;
use sealegs::rapier3d::parry::utils::Array2;
use sealegs::rapier3d::prelude::*;

use crate::pairs::Table;
use testbed::speed::race::Contestant;
use testbed::speed::rust_contestants::Sealegs;
use testbed::speed::scenes::{self, Part, Scene, floor, grid, terrain_height};

const CHARACTERS: usize = 256;
const TICKS: usize = 600;

type Enter<'a> = &'a dyn Fn(&Scene) -> Box<dyn Contestant>;

/// Adds a ladder far from the characters, who are stepped by `step_with` if it `has_rule`.
fn with_ladder(scene: &Scene, has_rule: bool) -> Box<dyn Contestant> {
    let (mut scene, climbable) = (scene.clone(), Surface::default().with_climbable(true));
    scene.surfaces.extend(has_rule.then_some((scene.parts.len(), climbable)));
    let (pose, half) = (Pose::translation(200.0, 0.0, 0.0), Vector::new(0.3, 2.0, 0.1));
    scene.parts.push(Part::Cuboid { pose, half });
    plain(&scene)
}

fn plain(scene: &Scene) -> Box<dyn Contestant> {
    changed(scene, |_| {})
}

fn changed(scene: &Scene, change: impl FnOnce(&mut Sealegs)) -> Box<dyn Contestant> {
    let mut sealegs = Sealegs::new(scene);
    change(&mut sealegs);
    sealegs.world.step();
    Box::new(sealegs)
}

/// Records one character, and then eight, who share the cost of reading the clock.
#[cfg(feature = "recording")]
fn recording(table: &Table, scenes: [&Scene; 5]) {
    let record = |Sealegs { characters, .. }: &mut Sealegs| {
        characters.iter_mut().for_each(|it| it.start_recording(10.0).expect("a valid time"));
    };
    for (count, scene) in [1, 8].into_iter().flat_map(|count| scenes.map(|scene| (count, scene))) {
        let few = &Scene { starts: scene.starts[..count].to_vec(), ..scene.clone() };
        let name = format!("plain, recording {count} ({})", scene.name);
        table.row(&name, 20 * TICKS, || [(few, plain(few)), (few, changed(few, record))]);
    }
}

fn as_hulls(scene: &Scene) -> Box<dyn Contestant> {
    changed(scene, |Sealegs { world, .. }| {
        for (_, collider) in world.colliders.iter_mut() {
            let corners = collider.shape().compute_local_aabb().vertices();
            collider.set_shape(SharedShape::convex_hull(&corners).expect("a box is convex"));
        }
    })
}

/// Gives the scene's only collider this `shape`.
fn reshaped(scene: &Scene, shape: SharedShape) -> Box<dyn Contestant> {
    changed(scene, |Sealegs { world, .. }| {
        world.colliders.iter_mut().for_each(|(_, collider)| collider.set_shape(shape.clone()));
    })
}

fn as_height_field(scene: &Scene) -> Box<dyn Contestant> {
    const SIDE: usize = 129;
    let along = |index: usize| 0.5 * index as f32 - 32.0;
    let heights = (0..SIDE * SIDE).map(|i| terrain_height(along(i / SIDE), along(i % SIDE)));
    let heights = Array2::new(SIDE, SIDE, heights.collect());
    reshaped(scene, SharedShape::heightfield(heights, Vector::new(64.0, 1.0, 64.0)))
}

/// Lists the 1 m cells of a floor that is 100 m square, with a block on one cell in fifty.
fn cells(seed: u64) -> Vec<IVector> {
    let mut rng = Rng::with_seed(seed);
    let floor = (0..100 * 100).map(|index| IVector::new(index % 100 - 50, -1, index / 100 - 50));
    floor
        .flat_map(|cell| [Some(cell), (rng.u8(..50) == 0).then_some(cell + IVector::Y)])
        .flatten()
        .collect()
}

fn as_cubes(scene: &Scene, cells: &[IVector]) -> Box<dyn Contestant> {
    let cube = |cell: &IVector| Part::Cuboid {
        pose: Pose::from_translation(cell.as_vec3() + 0.5),
        half: Vector::splat(0.5),
    };
    plain(&Scene { parts: cells.iter().map(cube).collect(), ..scene.clone() })
}

/// Makes a scene in which one character runs over `count` pebbles, which all lie within its reach.
fn pebbles(count: usize, seed: u64) -> Scene {
    let mut rng = Rng::with_seed(seed);
    let mut pebble = || {
        let [x, z] = [(); 2].map(|()| rng.f32() - 0.5);
        let pose = Pose::new(Vector::new(x, 0.0, z), Vector::Y * 6.3 * rng.f32());
        Part::Cuboid { pose, half: Vector::new(0.01, 0.005 + 0.015 * rng.f32(), 0.01) }
    };
    let parts = (0..count).map(|_| pebble()).chain([floor(50.0)]).collect();
    Scene { parts, starts: grid(1, 0.0, 0.96), speed: 0.2, ..Scene::default() }
}

pub fn run(table: &Table, seed: u64) {
    let [idle, running, mesh, boxes, deck] = scenes::built_in(CHARACTERS, seed);
    let row = |name: &str, cases: [(&Scene, Enter); 2]| {
        table.row(name, TICKS, || cases.map(|(scene, enter)| (scene, enter(scene))));
    };
    for scene in [&idle, &running, &mesh] {
        let name = format!("`step`, `step_with` and a far ladder ({})", scene.name);
        row(&name, [(scene, &|it| with_ladder(it, false)), (scene, &|it| with_ladder(it, true))]);
    }
    let riding = Scene { speed: 0.0, ..deck };
    row("idle on the floor, on the deck", [(&idle, &plain), (&riding, &plain)]);
    row("boxes as cuboids, as hulls", [(&boxes, &plain), (&boxes, &as_hulls)]);
    row("the mesh, a height field", [(&mesh, &plain), (&mesh, &as_height_field)]);
    let (cells, blocks) = (cells(seed), Scene { starts: boxes.starts.clone(), ..running.clone() });
    let (voxels, at_origin) = (
        SharedShape::voxels(Vector::ONE, &cells),
        Scene { parts: mesh.parts.clone(), ..blocks.clone() },
    );
    row(
        "cubes as colliders, as voxels",
        [
            (&blocks, &|scene| as_cubes(scene, &cells)),
            (&at_origin, &|scene| reshaped(scene, voxels.clone())),
        ],
    );
    let with_bodies = Scene { has_bodies: true, ..running.clone() };
    row("no body, its own body (running)", [(&running, &plain), (&with_bodies, &plain)]);
    #[cfg(feature = "recording")]
    recording(table, [&idle, &running, &mesh, &boxes, &riding]);
    let [few, many] = [1000, 10_000].map(|count| pebbles(count, seed));
    table.row("1,000 pebbles within reach, 10,000", 100, || {
        [(&few, plain(&few)), (&many, plain(&many))]
    });
}
