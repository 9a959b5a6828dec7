//! A headless app with a clock that the test turns, in each way that a game can set up its physics.

pub use bevy::prelude::*;
pub use bevy_rapier3d::prelude::*;
pub use sealegs::bevy::*;
pub use sealegs::{CharacterConfig, MovementInput, Surface};

use std::time::Duration;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::{RunSystemOnce, ScheduleSystem};
use bevy::time::TimeUpdateStrategy;

/// The length of a fixed tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;
/// The height of the default capsule's centre over a floor, and over its lower sphere's centre.
pub const STANDING: f32 = 0.92;
pub const HALF_HEIGHT: f32 = 0.6;
/// The height of a default jump, `jump_vel² / 2g`.
pub const JUMP_HEIGHT: f32 = 25.0 / (2.0 * 9.81);

pub const FAST: &[f32] = &[1.0 / 144.0];
pub const EVEN: &[f32] = &[TICK];
pub const SLOW: &[f32] = &[1.0 / 24.0];
pub const UNEVEN: &[f32] = &[1.0 / 30.0, 1.0 / 144.0, 1.0 / 60.0];

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub schedule: InternedScheduleLabel,
    pub mode: TimestepMode,
    /// The lengths of the frames, which repeat.
    pub frames: &'static [f32],
}

impl Setup {
    /// The physics as `bevy_rapier3d` sets it up, but with no slow motion at a low frame rate.
    pub fn variable(frames: &'static [f32], substeps: usize) -> Self {
        let mode = TimestepMode::Variable { max_dt: 0.1, time_scale: 1.0, substeps };
        Self { schedule: PostUpdate.intern(), mode, frames }
    }

    pub fn fixed(frames: &'static [f32], substeps: usize) -> Self {
        let mode = TimestepMode::Fixed { dt: TICK, substeps };
        Self { schedule: FixedUpdate.intern(), mode, frames }
    }

    pub fn interpolated(frames: &'static [f32], substeps: usize) -> Self {
        let mode = TimestepMode::Interpolated { dt: TICK, time_scale: 1.0, substeps };
        Self { schedule: PostUpdate.intern(), mode, frames }
    }

    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// The set-ups in which all is exact.
    pub fn exact() -> Vec<Self> {
        vec![
            Self::variable(FAST, 1),
            Self::variable(UNEVEN, 1),
            Self::variable(EVEN, 4),
            Self::variable(FAST, 1).in_schedule(FixedUpdate),
            Self::fixed(FAST, 1),
            Self::fixed(SLOW, 3),
            Self::fixed(UNEVEN, 1).in_schedule(FixedPostUpdate),
            Self::fixed(EVEN, 2).in_schedule(PostUpdate),
        ]
    }

    pub fn all() -> Vec<Self> {
        let in_fixed_schedule = Self::interpolated(FAST, 1).in_schedule(FixedUpdate);
        let others = [Self::interpolated(FAST, 1), Self::interpolated(SLOW, 2), in_fixed_schedule];
        [Self::exact(), others.into()].concat()
    }

    pub fn is_fixed(&self) -> bool {
        self.schedule != PostUpdate.intern()
    }
}

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub app: App,
    pub setup: Setup,
    frames: usize,
}

/// Every event that the characters have sent.
#[derive(Resource, Default)]
struct Heard(Vec<CharacterEvent>);

impl Game {
    pub fn new(setup: Setup) -> Self {
        Self::with_plugin(setup, CharacterPlugin::default())
    }

    pub fn with_plugin<M>(setup: Setup, plugin: impl bevy::app::Plugins<M>) -> Self {
        super::logs::listen();
        let mut app = App::new();
        let physics = RapierPhysicsPlugin::<NoUserData>::default().in_schedule(setup.schedule);
        app.insert_resource(setup.mode)
            .add_plugins((MinimalPlugins, TransformPlugin, plugin, physics))
            .insert_resource(Time::<Fixed>::from_duration(Duration::from_secs_f32(TICK)))
            .init_resource::<Heard>()
            .add_systems(
                Last,
                |mut sent: MessageReader<CharacterEvent>, mut all: ResMut<Heard>| {
                    all.0.extend(sent.read());
                },
            );
        app.update();
        Self { app, setup, frames: 0 }
    }

    /// Adds a system that runs before each run of the physics.
    pub fn before_tick<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.app.add_systems(self.setup.schedule, system.before(PhysicsSet::SyncBackend));
    }

    pub fn after_tick<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.app.add_systems(self.setup.schedule, system.after(CharacterSystems::Step));
    }

    /// Runs one frame, and returns its length.
    pub fn frame(&mut self) -> f32 {
        let length = self.setup.frames[self.frames % self.setup.frames.len()];
        self.frames += 1;
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(length)));
        self.update();
        length
    }

    /// Runs frames for at least `seconds`, and calls `check` after each.
    pub fn watch(&mut self, seconds: f32, mut check: impl FnMut(&mut Self)) {
        let end = self.time() + seconds - 1.0e-4;
        while self.time() < end {
            self.frame();
            check(self);
        }
    }

    pub fn play(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub fn time(&self) -> f32 {
        self.world().resource::<Time<Virtual>>().elapsed_secs()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    /// Adds a fixed box, by its centre and its half extents.
    pub fn block(&mut self, [x, y, z]: [f32; 3], [hx, hy, hz]: [f32; 3]) -> Entity {
        self.spawn((Collider::cuboid(hx, hy, hz), Transform::from_xyz(x, y, z)))
    }

    /// Adds a floor whose top is at a height of 0.
    pub fn floor(&mut self) -> Entity {
        self.block([0.0, -0.5, 0.0], [60.0, 0.5, 60.0])
    }

    /// Adds a character with its feet at the given place.
    pub fn character(&mut self, [x, y, z]: [f32; 3]) -> Entity {
        self.spawn((Character::default(), Transform::from_xyz(x, y + STANDING, z)))
    }

    /// Makes a game with a character that has come to rest on a floor.
    pub fn on_floor(setup: Setup) -> (Self, Entity) {
        let mut game = Self::new(setup);
        game.floor();
        let hero = game.character([0.0; 3]);
        game.play(0.3);
        (game, hero)
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world().get(entity).expect("the entity has the component")
    }

    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.world().get::<T>(entity).is_some()
    }

    pub fn edit<T>(&mut self, entity: Entity) -> Mut<'_, T>
    where
        T: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        self.world_mut().get_mut(entity).expect("the entity has the component")
    }

    pub fn snapshot(&self, character: Entity) -> CharacterSnapshot {
        *self.get(character)
    }

    /// Returns where the renderer would draw the entity.
    pub fn drawn(&self, entity: Entity) -> Transform {
        self.get::<GlobalTransform>(entity).compute_transform()
    }

    /// Returns where the centre of the rider's lower sphere is drawn, in the drawn deck's frame.
    pub fn place_on(&self, deck: Entity, rider: Entity) -> Vec3 {
        let rider = self.drawn(rider);
        let base = rider.translation - rider.up() * HALF_HEIGHT;
        self.get::<GlobalTransform>(deck).affine().inverse().transform_point3(base)
    }

    /// Holds the stick so that the character walks along a level `direction`.
    pub fn walk(&mut self, character: Entity, direction: Vec3) {
        self.edit::<MovementInput>(character).joystick = Vec2::new(direction.x, -direction.z);
    }

    /// Holds the jump button for one frame.
    pub fn tap_jump(&mut self, character: Entity) {
        self.edit::<MovementInput>(character).jump = true;
        self.frame();
        self.edit::<MovementInput>(character).jump = false;
    }

    /// Returns what has happened to a character since the last call.
    pub fn events(&mut self, character: Entity) -> Vec<CharacterEventKind> {
        let mut heard = self.world_mut().resource_mut::<Heard>();
        heard.0.extract_if(.., |event| event.entity == character).map(|event| event.kind).collect()
    }

    pub fn jumps(&mut self, character: Entity) -> usize {
        self.events(character).iter().filter(|kind| **kind == CharacterEventKind::Jumped).count()
    }

    pub fn context(&mut self) -> Entity {
        self.once(|context: Single<Entity, With<DefaultRapierContext>>| *context)
    }

    /// Runs a system once, and returns what it does.
    pub fn once<Out, M>(&mut self, system: impl IntoSystem<(), Out, M>) -> Out {
        self.world_mut().run_system_once(system).expect("the system can run")
    }
}

#[track_caller]
pub fn assert_near(value: f32, wanted: f32, tolerance: f32, case: impl std::fmt::Debug) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not {wanted} ± {tolerance}: {case:?}");
}
