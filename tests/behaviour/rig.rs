//! One character in a real Rapier world, stepped as a game steps it.

use std::ops::{Deref, DerefMut};

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
pub use sealegs::rapier3d::prelude::*;
pub use sealegs::*;

pub use crate::scenery::*;

pub const G: f32 = 9.81;
/// The default capsule's centre, above a floor.
pub const STANDING: f32 = 0.92;
/// The default jump's height.
pub const APEX: f32 = 25.0 / (2.0 * G);
/// The default capsule's axis, from a wall.
pub const REACH: f32 = 0.32;
pub const RATES: [f32; 3] = [30.0, 60.0, 240.0];
pub const ORDERS: [StepOrder; 2] = [StepOrder::BeforeWorld, StepOrder::AfterWorld];

#[track_caller]
pub fn near(actual: f32, expected: f32, within: f32) {
    assert!((actual - expected).abs() <= within, "{actual} is not {expected} ± {within}");
}

#[track_caller]
pub fn near_point(actual: Vector, expected: impl Into<Vector>, within: f32) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= within, "{actual} is not {expected} ± {within}");
}

/// The settings of a property test that gives the same `cases` in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// How a deck is moved, and when and how the character steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Way {
    pub by_velocity: bool,
    pub order: StepOrder,
    /// Whether the character is stepped by `step_with`.
    pub has_rules: bool,
    /// Whether a collider that is not solid fills the world. With that near, no tick is a short one.
    pub has_fog: bool,
}

/// Runs `test` for both kinds of kinematic body, in both step orders, through both kinds of step.
pub fn each_way(test: impl Fn(Way)) {
    for order in ORDERS {
        for (by_velocity, has_rules) in [(false, false), (true, false), (false, true), (true, true)]
        {
            let way = Way { by_velocity, order, has_rules, has_fog: has_rules && by_velocity };
            println!("{way:?}");
            test(way);
        }
    }
}

type Path = Box<dyn Fn(f32) -> Pose>;

pub struct Rig {
    pub world: PhysicsWorld,
    pub character: CharacterController,
    pub surfaces: Option<SurfaceMap>,
    pub way: Way,
    pub dt: f32,
    /// The character's time step, when it is not the world's.
    pub character_dt: Option<f32>,
    /// The time since [`Rig::settle`]. Decks wait at their paths' starts until then.
    pub time: f64,
    /// Every event since then.
    pub log: Vec<Event>,
    pub input: MovementInput,
    decks: Vec<(RigidBodyHandle, Path)>,
}

impl Deref for Rig {
    type Target = CharacterController;
    fn deref(&self) -> &CharacterController {
        &self.character
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut CharacterController {
        &mut self.character
    }
}

impl Rig {
    /// An empty world, and a default character with its feet at `feet`.
    pub fn new(feet: [f32; 3]) -> Self {
        let center = Vector::from(feet) + Vector::Y * STANDING;
        Self {
            world: PhysicsWorld::new(),
            character: CharacterController::new(CharacterConfig::default(), center).unwrap(),
            surfaces: None,
            way: Way::default(),
            dt: 1.0 / 60.0,
            character_dt: None,
            time: 0.0,
            log: Vec::new(),
            input: MovementInput::default(),
            decks: Vec::new(),
        }
    }

    /// The same, at the origin of a wide floor.
    pub fn on_floor() -> Self {
        let mut rig = Self::new([0.0; 3]);
        rig.fixed(plate(200.0));
        rig
    }

    pub fn way(mut self, way: Way) -> Self {
        self.way = way;
        if way.has_rules {
            self.surfaces.get_or_insert_default();
        }
        if way.has_fog {
            let fog =
                ColliderBuilder::cuboid(1e5, 1e5, 1e5).solver_groups(InteractionGroups::none());
            let fog = self
                .world
                .colliders
                .insert(fog.active_collision_types(ActiveCollisionTypes::empty()));
            self.rule(fog, Surface::default().with_solid(false));
        }
        self.character.set_step_order(way.order);
        self
    }

    pub fn order(self, order: StepOrder) -> Self {
        self.way(Way { order, ..Way::default() })
    }

    pub fn rate(mut self, hertz: f32) -> Self {
        self.dt = 1.0 / hertz;
        self
    }

    pub fn tuned(mut self, change: impl FnOnce(&mut CharacterConfig)) -> Self {
        let mut config = self.config().clone();
        change(&mut config);
        self.set_config(config).unwrap();
        self
    }

    pub fn fixed(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.world.colliders.insert(collider)
    }

    pub fn body(
        &mut self,
        body: RigidBodyBuilder,
        parts: impl IntoIterator<Item = ColliderBuilder>,
    ) -> RigidBodyHandle {
        let body = self.world.insert_body(body);
        for part in parts {
            self.world.insert_collider(part, Some(body));
        }
        body
    }

    /// A kinematic body that follows `path`.
    pub fn deck(
        &mut self,
        parts: impl IntoIterator<Item = ColliderBuilder>,
        path: impl Fn(f32) -> Pose + 'static,
    ) -> RigidBodyHandle {
        let kind = match self.way.by_velocity {
            true => RigidBodyBuilder::kinematic_velocity_based(),
            false => RigidBodyBuilder::kinematic_position_based(),
        };
        let body = self.body(kind.pose(path(0.0)), parts);
        self.decks.push((body, Box::new(path)));
        body
    }

    pub fn collider_of(&self, body: RigidBodyHandle) -> ColliderHandle {
        self.world.bodies[body].colliders()[0]
    }

    pub fn rule(&mut self, collider: ColliderHandle, surface: Surface) {
        self.surfaces.get_or_insert_default().insert(collider, surface);
    }

    /// Lets the character come to rest, then starts the clock and the decks.
    pub fn settle(&mut self) {
        for _ in 0..(0.5 / self.dt) as usize {
            self.step_both(|_| {});
        }
        self.log.clear();
    }

    pub fn press(&mut self, change: impl FnOnce(MovementInput) -> MovementInput) {
        self.input = change(self.input);
        self.character.set_movement(self.input);
    }

    /// Holds the stick towards `direction`, for `speed` up to the running speed.
    pub fn go(&mut self, direction: Vector, speed: f32) {
        let stick = speed / self.config().max_run_vel;
        self.set_forward_direction(direction);
        self.press(|input| input.with_joystick(0.0, stick).with_run(true));
    }

    pub fn stop(&mut self) {
        self.press(|_| MovementInput::default());
    }

    /// Presses and releases `jump` before the next step.
    pub fn jump(&mut self) {
        self.press(|input| input.with_jump(true));
        self.press(|input| input.with_jump(false));
    }

    pub fn tick(&mut self) -> Snapshot {
        self.tick_after(|_| {})
    }

    /// Ticks, and calls `prepare` just before the character's step.
    pub fn tick_after(&mut self, prepare: impl FnOnce(&mut Self)) -> Snapshot {
        self.time += f64::from(self.dt);
        for (handle, path) in &self.decks {
            let Some(body) = self.world.bodies.get_mut(*handle) else { continue };
            let target = path(self.time as f32);
            if self.way.by_velocity {
                let center = body.local_center_of_mass();
                let turn = target.rotation * body.rotation().inverse();
                let turn = if turn.w < 0.0 { -turn } else { turn };
                body.set_linvel((target * center - *body.position() * center) / self.dt, true);
                body.set_angvel(turn.to_scaled_axis() / self.dt, true);
            } else {
                body.set_next_kinematic_position(target);
            }
        }
        self.step_both(prepare);
        self.snapshot()
    }

    fn step_both(&mut self, prepare: impl FnOnce(&mut Self)) {
        self.world.integration_parameters.dt = self.dt;
        if self.way.order == StepOrder::AfterWorld {
            self.world.step();
        }
        prepare(self);
        let dt = self.character_dt.unwrap_or(self.dt);
        match &self.surfaces {
            Some(surfaces) => self.character.step_with(&mut self.world, surfaces, dt),
            None => self.character.step(&mut self.world, dt),
        }
        .unwrap();
        if self.way.order == StepOrder::BeforeWorld {
            self.world.step();
        }
        self.log.extend(self.character.events());
    }

    /// Ticks for `seconds`, showing `check` the snapshots before and after each tick.
    pub fn watch(
        &mut self,
        seconds: f32,
        mut check: impl FnMut(&Self, &Snapshot, &Snapshot),
    ) -> Snapshot {
        for _ in 0..(seconds / self.dt).round() as usize {
            let (before, after) = (self.snapshot(), self.tick());
            check(self, &before, &after);
        }
        self.snapshot()
    }

    pub fn run(&mut self, seconds: f32) -> Snapshot {
        self.watch(seconds, |_, _, _| {})
    }

    /// Ticks for `seconds`, and requires every tick to end on the ground.
    #[track_caller]
    pub fn run_grounded(&mut self, seconds: f32) -> Snapshot {
        let mut first_in_air = None;
        let end = self.watch(seconds, |_, _, now| {
            first_in_air = first_in_air.or((!now.is_on_ground).then_some(now.foot_position));
        });
        assert_eq!(first_in_air, None, "left the ground");
        end
    }

    /// Ticks until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn until(
        &mut self,
        seconds: f32,
        mut done: impl FnMut(&Self, &Snapshot) -> bool,
    ) -> Snapshot {
        for _ in 0..(seconds / self.dt) as usize {
            let now = self.tick();
            if done(self, &now) {
                return now;
            }
        }
        panic!("still waiting after {seconds} s: {:#?}", self.snapshot());
    }

    /// Jumps, and returns the greatest rise of `height` before the landing.
    #[track_caller]
    pub fn apex(&mut self, height: impl Fn(&Self) -> f32) -> f32 {
        let start = height(self);
        let mut highest = start;
        self.jump();
        self.until(10.0, |rig, now| {
            highest = highest.max(height(rig));
            now.is_on_ground
        });
        highest - start
    }

    pub fn feet(&self) -> Vector {
        self.snapshot().foot_position
    }

    /// The lower sphere's centre, in `body`'s frame.
    pub fn on(&self, body: RigidBodyHandle) -> Vector {
        let now = self.snapshot();
        let base = now.position - now.up_axis * now.half_height;
        self.world.bodies[body].position().inverse_transform_point(base)
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.log.iter().filter(|event| is_wanted(event)).count()
    }
}

/// A settled character 3 m out on a deck that is about to follow `path`.
pub fn aboard(
    mut rig: Rig,
    deck: ColliderBuilder,
    path: impl Fn(f32) -> Pose + 'static,
) -> (Rig, RigidBodyHandle) {
    rig.teleport([3.0, STANDING, 0.0]).unwrap();
    let deck = rig.deck([deck], path);
    rig.settle();
    (rig, deck)
}

pub fn empty(way: Way) -> Rig {
    Rig::new([0.0; 3]).way(way)
}
