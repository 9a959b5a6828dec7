//! How the cost grows with threads, characters and the size of the level.

use anyhow::Result;
use sealegs::rapier3d::prelude::{BroadPhaseBvh, ColliderBuilder, PhysicsWorld, Pose, Vector};
use sealegs::{CharacterController, step_all};

use crate::pairs::Table;
use testbed::speed::race::{Contestant, Options};
use testbed::speed::rust_contestants::Sealegs;
use testbed::speed::scenes::{DT, Part, SPEED, Scene, floor, from_file, grid, terrain};

const TICKS: usize = 200;

/// A crowd stepped by `step_all`, on a pool of its own where there are threads.
struct Crowd {
    inner: Sealegs,
    /// What the game does to the world before each tick, which is not timed.
    edit: fn(&mut PhysicsWorld),
    #[cfg(feature = "parallel")]
    pool: rayon::ThreadPool,
}

impl Crowd {
    fn enter(scene: &Scene, threads: usize, has_bodies: bool) -> Box<dyn Contestant> {
        Self::edited(scene, threads, has_bodies, |_| {})
    }

    fn edited(
        scene: &Scene,
        threads: usize,
        has_bodies: bool,
        edit: fn(&mut PhysicsWorld),
    ) -> Box<dyn Contestant> {
        let inner = Sealegs::new(&Scene { has_bodies, ..scene.clone() });
        assert!(threads == 1 || cfg!(feature = "parallel"));
        Box::new(Self {
            inner,
            edit,
            #[cfg(feature = "parallel")]
            pool: rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads"),
        })
    }
}

impl Contestant for Crowd {
    /// The subject here is `step_all`, so setting the input is left out.
    fn prepare(&mut self, wishes: &[Vector]) {
        (self.edit)(&mut self.inner.world);
        self.inner
            .characters
            .iter_mut()
            .zip(wishes)
            .for_each(|(character, wish)| Sealegs::steer(character, *wish));
    }

    fn step_characters(&mut self, _: usize, _: &[Vector]) {
        let Sealegs { world, characters, .. } = &mut self.inner;
        #[cfg(feature = "parallel")]
        let stepped = self.pool.install(|| step_all(characters, world, DT));
        #[cfg(not(feature = "parallel"))]
        let stepped = step_all(characters, world, DT);
        stepped.expect("a valid step");
    }

    fn step_world(&mut self) {
        self.inner.step_world();
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        self.inner.character(index)
    }
}

fn scene(parts: Vec<Part>, count: usize, height: f32) -> Scene {
    Scene { parts, starts: grid(count, 2.0, height), speed: SPEED, ..Scene::default() }
}

/// A pen that is just large enough for `count` characters, each 10 cm from the next.
fn packed(count: usize) -> Scene {
    const SPACING: f32 = 0.7;
    let reach = 0.5 * SPACING * (count as f32).sqrt().ceil() + 0.5;
    let wall = |side: Vector| Part::Cuboid {
        pose: Pose::from_translation(side * reach),
        half: Vector::new(reach, 3.0, reach) - side.abs() * (reach - 0.5),
    };
    let walls = [Vector::X, Vector::NEG_X, Vector::Z, Vector::NEG_Z].map(wall);
    let parts = walls.into_iter().chain([floor(120.0)]).collect();
    Scene { starts: grid(count, SPACING, 0.93), ..scene(parts, 0, 0.0) }
}

/// A floor with `count` spinning boxes high above it.
fn movers(count: usize) -> Vec<Part> {
    let spinner = |center| Part::Deck {
        center,
        half: Vector::splat(0.5),
        linear: Vector::ZERO,
        angular: Vector::Y,
    };
    grid(count, 100.0 / (count as f32).sqrt(), 8.0)
        .into_iter()
        .map(spinner)
        .chain([floor(50.0)])
        .collect()
}

/// Rapier's own step of a crowd's world.
struct WorldStep(Box<dyn Contestant>);

impl Contestant for WorldStep {
    fn prepare(&mut self, wishes: &[Vector]) {
        self.0.prepare(wishes);
        self.0.step_characters(0, wishes);
    }

    fn step_characters(&mut self, _: usize, _: &[Vector]) {
        self.0.step_world();
    }

    fn step_world(&mut self) {}

    fn character(&mut self, index: usize) -> (Vector, bool) {
        self.0.character(index)
    }
}

/// Times characters with bodies that are all spawned in one spot, from the tick in which they see each other.
fn pile(table: &Table) {
    let heap =
        &Scene { starts: grid(500, 0.0, 0.93), speed: 0.0, ..scene(vec![floor(120.0)], 0, 0.0) };
    for ticks in [5, 60] {
        table.row_over(
            &format!("Rapier's step of a pile of 500, ours, for {ticks} ticks"),
            1..1 + ticks,
            || {
                [
                    (heap, Box::new(WorldStep(Crowd::enter(heap, 1, true)))),
                    (heap, Crowd::enter(heap, 1, true)),
                ]
            },
        );
    }
}

/// Times the ticks in which the broad phase does not know every collider.
fn edits(table: &Table) {
    let crowd = scene(vec![floor(120.0)], 2000, 0.93);
    // An empty broad phase is what a world has before its first step.
    let forget: fn(&mut PhysicsWorld) = |world| world.broad_phase = BroadPhaseBvh::new();
    table.row("2,000 with bodies, before the world's first step", 5, || {
        [|_: &mut _| {}, forget].map(|edit| (&crowd, Crowd::edited(&crowd, 1, true, edit)))
    });
    let far = grid(10_000, 3.0, -50.0).into_iter().map(Pose::from_translation);
    let far = far.map(|pose| Part::Cuboid { pose, half: Vector::ONE });
    let level = scene(far.chain([floor(120.0)]).collect(), 100, 0.93);
    let replace_floor: fn(&mut PhysicsWorld) = |world| {
        let Some((old, floor)) = world.colliders.iter().last() else { return };
        let twin = ColliderBuilder::new(floor.shared_shape().clone()).position(*floor.position());
        world.remove_collider(old);
        world.insert_collider(twin, None);
    };
    table.row("100 among 10,000 boxes, on a floor replaced in each tick", TICKS, || {
        [|_: &mut _| {}, replace_floor].map(|edit| (&level, Crowd::edited(&level, 1, false, edit)))
    });
}

pub fn run(table: &Table, options: &Options) -> Result<()> {
    let row = |name: &str, cases: [(&Scene, usize, bool); 2]| {
        table.row(name, TICKS, || {
            cases.map(|(scene, threads, has_bodies)| {
                (scene, Crowd::enter(scene, threads, has_bodies))
            })
        });
    };
    if cfg!(feature = "parallel") {
        for path in &options.level {
            let level = from_file(path, 10_000, options.seed)?;
            let name = format!("2 threads, 1 thread (10,000 in {})", level.name);
            row(&name, [(&level, 2, false), (&level, 1, false)]);
        }
    }
    let hills = |cells, count| scene(vec![terrain(cells)], count, 1.6);
    if cfg!(feature = "parallel") {
        let hills = hills(256, 2000);
        row("2 threads, 1 thread (2,000 on the mesh)", [(&hills, 2, false), (&hills, 1, false)]);
    }
    let [few, many] = [1000, 10_000].map(|count| scene(vec![floor(120.0)], count, 0.93));
    row("1,000 characters, 10,000", [(&few, 1, false), (&many, 1, false)]);
    row("the same, with bodies", [(&few, 1, true), (&many, 1, true)]);
    let [few, many] = [1000, 10_000].map(packed);
    row("the same, with bodies packed 0.7 m apart", [(&few, 1, true), (&many, 1, true)]);
    let [few, many] = [1000, 10_000].map(|count| hills(480, count));
    row("the same on the mesh, without bodies", [(&few, 1, false), (&many, 1, false)]);
    row("32,768 triangles, 329,672", [(&hills(128, 256), 1, false), (&hills(406, 256), 1, false)]);
    let [few, many] = [100, 1000].map(|count| scene(movers(count), 256, 0.93));
    row("100 movers out of reach, 1,000", [(&few, 1, false), (&many, 1, false)]);
    pile(table);
    edits(table);
    crate::online::run(table);
    println!("\nA controller is {} bytes, plus its heap.", size_of::<CharacterController>());
    Ok(())
}
