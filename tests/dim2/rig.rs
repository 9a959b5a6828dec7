//! A world and a character in one of the ways in which a game may set them up.

use sealegs::dim2::{
    CharacterConfig, CharacterController, Event, MovementInput, Snapshot, StepOrder, Surface,
    SurfaceMap,
};
pub use sealegs::rapier2d::prelude::*;

pub const GRAVITY: f32 = 9.81;
/// The pixels in a metre, which is also a tile.
pub const TILE: f32 = 16.0;
/// One pixel, in metres.
pub const PIXEL: f32 = 1.0 / TILE;
pub const ORDERS: [StepOrder; 2] = [StepOrder::BeforeWorld, StepOrder::AfterWorld];

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub is_box: bool,
    /// The world's units in a metre.
    pub unit: f32,
    pub is_y_down: bool,
}

pub fn styles() -> impl Iterator<Item = Style> {
    let worlds = [(1.0, false), (TILE, true), (100.0, false), (1.0, true)];
    let both = |(unit, is_y_down)| [false, true].map(|is_box| Style { is_box, unit, is_y_down });
    worlds.into_iter().flat_map(both).inspect(|style| println!("{style:?}"))
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, within: f32) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

pub fn right() -> MovementInput {
    MovementInput::default().with_right(true)
}

pub fn idle() -> MovementInput {
    MovementInput::default()
}

impl Style {
    pub fn sign(self) -> f32 {
        if self.is_y_down { -1.0 } else { 1.0 }
    }

    /// Converts a vector of the scene's to the world's.
    pub fn to_world(self, [x, y]: [f32; 2]) -> Vector {
        Vector::new(x, y * self.sign()) * self.unit
    }

    pub fn to_scene(self, vector: Vector) -> Vector {
        Vector::new(vector.x, vector.y * self.sign()) / self.unit
    }

    pub fn pose(self, at: [f32; 2], angle: f32) -> Pose {
        Pose::new(self.to_world(at), angle * self.sign())
    }

    pub fn cuboid(self, [half_width, half_height]: [f32; 2]) -> ColliderBuilder {
        ColliderBuilder::cuboid(half_width * self.unit, half_height * self.unit)
    }

    pub fn points(self, points: &[[f32; 2]]) -> Vec<Vector> {
        points.iter().map(|&point| self.to_world(point)).collect()
    }
}

pub struct Rig {
    pub style: Style,
    pub world: PhysicsWorld,
    pub character: CharacterController,
    pub surfaces: SurfaceMap,
    pub events: Vec<Event>,
    pub dt: f32,
}

impl Rig {
    /// Makes an empty world, and a character whose feet are at the origin.
    pub fn new(style: Style) -> Self {
        Self::tuned(style, CharacterConfig::default())
    }

    /// Does the same with a `config` in metres. A box is as wide and as tall as the capsule, unless the
    /// config has one.
    pub fn tuned(style: Style, mut config: CharacterConfig) -> Self {
        if style.is_box && config.box_size.is_none() {
            let (radius, half_height) = (config.capsule_radius, config.capsule_half_height);
            config = config.with_box(2.0 * radius, 2.0 * (half_height + radius));
        }
        let mut world = PhysicsWorld::new();
        world.gravity = style.to_world([0.0, if config.is_top_down { 0.0 } else { -GRAVITY }]);
        world.integration_parameters.length_unit = style.unit;
        let config = config.with_y_down(style.is_y_down).scaled(style.unit);
        let character = CharacterController::new(config, Vector::ZERO).unwrap();
        let (surfaces, events, dt) = (SurfaceMap::new(), Vec::new(), 1.0 / 60.0);
        let mut rig = Self { style, world, character, surfaces, events, dt };
        rig.place([0.0, 0.0]);
        rig
    }

    pub fn on_floor(mut self) -> Self {
        self.block([-60.0, -1.0], [60.0, 0.0]);
        self
    }

    pub fn at_rate(mut self, rate: f32) -> Self {
        (self.dt, self.world.integration_parameters.dt) = (1.0 / rate, 1.0 / rate);
        self
    }

    /// Returns half of the character's width and height, with any skin.
    pub fn half_size(&self) -> Vector {
        let skin = if self.style.is_box { 0.0 } else { self.character.config().skin };
        (self.character.snapshot().half_size + skin) / self.style.unit
    }

    /// Puts the feet at a place, or the centre if the game is seen from above.
    pub fn place(&mut self, [x, y]: [f32; 2]) {
        let rise = if self.character.config().is_top_down { 0.0 } else { self.half_size().y };
        self.character.teleport(self.style.to_world([x, y + rise])).unwrap();
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.world.colliders.insert(collider)
    }

    /// Adds a fixed box between two corners.
    pub fn block(&mut self, low: [f32; 2], high: [f32; 2]) -> ColliderHandle {
        let (low, high) = (Vector::from(low), Vector::from(high));
        let (center, half) = (0.5 * (low + high), 0.5 * (high - low));
        self.add(self.style.cuboid(half.into()).translation(self.style.to_world(center.into())))
    }

    pub fn polyline(&mut self, points: &[[f32; 2]]) -> ColliderHandle {
        self.add(ColliderBuilder::polyline(self.style.points(points), None))
    }

    pub fn polygon(&mut self, points: &[[f32; 2]]) -> ColliderHandle {
        self.add(ColliderBuilder::convex_hull(&self.style.points(points)).unwrap())
    }

    pub fn make_one_way(&mut self, collider: ColliderHandle) {
        let up = self.style.to_world([0.0, 1.0]);
        self.surfaces.insert(collider, Surface::default().with_one_way(up));
    }

    /// Adds a body with one collider, and returns both.
    pub fn body(
        &mut self,
        body: RigidBodyBuilder,
        at: [f32; 2],
        collider: ColliderBuilder,
    ) -> (RigidBodyHandle, ColliderHandle) {
        self.world.insert(body.translation(self.style.to_world(at)), collider)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.character.snapshot()
    }

    pub fn feet(&self) -> Vector {
        self.style.to_scene(self.snapshot().foot_position)
    }

    pub fn center(&self) -> Vector {
        self.style.to_scene(self.character.position())
    }

    pub fn velocity(&self) -> Vector {
        self.style.to_scene(self.character.velocity())
    }

    pub fn place_of(&self, body: RigidBodyHandle) -> Vector {
        self.style.to_scene(self.world.bodies[body].translation())
    }

    pub fn tick(&mut self) {
        let is_late = self.character.step_order() == StepOrder::AfterWorld;
        if is_late {
            self.world.step();
        }
        self.character.step_with(&mut self.world, &self.surfaces, self.dt).unwrap();
        self.events.extend(self.character.events());
        if !is_late {
            self.world.step();
        }
    }

    /// Holds `input` for so many seconds, and calls `after` after each tick.
    pub fn watch(&mut self, input: MovementInput, seconds: f32, mut after: impl FnMut(&mut Self)) {
        self.character.set_movement(input);
        for _ in 0..(seconds / self.dt).round() as usize {
            self.tick();
            after(self);
        }
    }

    pub fn hold(&mut self, input: MovementInput, seconds: f32) {
        self.watch(input, seconds, |_| {});
    }

    pub fn settle(&mut self) {
        self.hold(idle(), 0.5);
        self.events.clear();
    }

    /// Returns the input that goes at this `speed` at once.
    pub fn at_speed(&self, speed: f32) -> MovementInput {
        idle().with_velocity(self.style.to_world([speed, 0.0]))
    }

    /// Holds `input` as [`hold`](Self::hold) does, and returns the greatest height of the feet.
    pub fn peak(&mut self, input: MovementInput, seconds: f32) -> f32 {
        let mut peak = f32::MIN;
        self.watch(input, seconds, |rig| peak = peak.max(rig.feet().y));
        peak
    }
}
