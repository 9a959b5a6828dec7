//! The package's calls. Each reads `name(arguments) -> Reply => expression;`, and is numbered by its place.
//!
//! A call has the doc comment of the Rust method of its name, unless it has one here. One that has
//! neither is private to the package. A record travels in its
//! `Stored` form, in which JavaScript may leave out any field that has a default.

use serde::Serialize;

use crate::backend::js::Mirror;
use crate::backend::js::message::{receive, send};
use crate::backend::{Filter, Read, RuleMap, StepOrder};
use crate::config::CharacterConfig;
use crate::controller::CharacterController;
use crate::curve::CurveData;
use crate::error::{Error, Named, invalid, positive};
use crate::event::{Contact, Event};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::input::{Locomotion, MovementInput};
use crate::layered_move::LayeredMove;
use crate::math::{Pose, Vector};
use crate::move_id::MoveId;
use crate::probe::{CastHit, MoveProbe, Trajectory};
use crate::reason::Reason;
use crate::record::Stored;
use crate::snapshot::{Animation, Snapshot};
use crate::state::SyncState;
use crate::surface::Surface;

/// Declares functions that each make one of a list of calls. A reply is a `Result` whose error is a sentence.
macro_rules! calls {
    ($(fn $list:ident($($context:ident: $context_type:ty),*) {$(
        $(#[doc = $doc:literal])*
        $name:ident($($argument:ident: $type:ty),*) $(-> $reply:ty)? => $body:expr;
    )*})*) => {$(
        pub(super) fn $list(call: u32, length: usize, $($context: $context_type),*) -> usize {
            #[allow(non_camel_case_types)]
            enum Call { $($name),* }
            let outcome = (|| match call {
                $(_ if call == Call::$name as u32 => {
                    calls!(@receive length $($argument: $type)*);
                    Ok(send(&Ok::<calls!(@reply $($reply)?), ()>($body)))
                })*
                _ => Err(unreadable()),
            })();
            outcome.unwrap_or_else(|error: Error| send(&Err::<(), _>(error.to_string())))
        }
    )*};
    (@receive $length:ident) => {};
    (@receive $length:ident $($argument:ident: $type:ty)+) => {
        let ($(Stored($argument),)+): ($(Stored<$type>,)+) = receive($length).ok_or_else(unreadable)?;
    };
    (@reply) => { () };
    (@reply $reply:ty) => { $reply };
}

calls! {
    fn on_empty(character: &mut Option<CharacterController>) {
        new(config: CharacterConfig, position: Vector)
            => *character = Some(CharacterController::new(config, position)?);
    }

    fn on_character(it: &mut CharacterController, world: &mut Mirror) {
        step(dt: f32) => it.step(writable(world)?, dt)?;
        set_movement(input: MovementInput) => it.set_movement(input);
        set_forward_direction(direction: Vector) => it.set_forward_direction(direction);
        snapshot() -> Snapshot => it.snapshot();
        position() -> Vector => it.position();
        render_pose(alpha: f32) -> Stored<&Pose> => Stored(&render_pose(it, fresh(world)?, alpha));
        render_step_offset(alpha: f32) -> f32 => it.render_step_offset(alpha);
        /// The clip to play. It follows what the character does, so a rider on a moving deck is idle, and so is
        /// a character that walks into a wall.
        animation() -> Animation => it.snapshot().animation();
        events() -> &[Event] => it.events();
        contacts() -> &[Contact] => it.contacts();

        config() -> Stored<&CharacterConfig> => Stored(it.config());
        /// Replaces the settings, and gives its default to each one that is left out. If the capsule changes
        /// size, its foot stays where it is.
        ///
        /// # Errors
        /// If a setting is unknown or out of range.
        set_config(config: CharacterConfig) => it.set_config(config)?;
        refresh_mass_ratio_fall_off_curve(curve: CurveData) => it.refresh_mass_ratio_fall_off_curve(curve)?;
        set_step_order(order: StepOrder) => it.set_step_order(order);
        /// Chooses the colliders that the character meets.
        set_filter(filter: Filter) => it.set_filter(filter);
        set_locomotion(locomotion: Locomotion) => it.set_locomotion(locomotion);
        set_gravity(gravity: Vector) => it.set_gravity(gravity)?;
        use_world_gravity() => it.use_world_gravity();
        set_water_velocity(velocity: Vector) => it.set_water_velocity(velocity)?;
        set_water_level(level: Option<f32>) => it.set_water_level(level)?;
        set_external_acceleration(acceleration: Vector) => it.set_external_acceleration(acceleration)?;
        set_custom_mode(mode: u32) => it.set_custom_mode(mode);

        teleport(position: Vector) => it.teleport(position)?;
        translate(delta: Vector) -> Vector => it.translate(fresh(world)?, delta)?;
        shift_origin(delta: Vector) => it.shift_origin(delta)?;
        set_facing(direction: Vector) => it.set_facing(direction)?;
        set_velocity(velocity: Vector) => it.set_velocity(velocity)?;
        apply_impulse(impulse: Vector) => it.apply_impulse(impulse)?;
        add_move(r#move: LayeredMove) -> MoveId => it.add_move(r#move)?;
        cancel_move(id: MoveId) -> bool => it.cancel_move(id);
        mount(body: RigidBodyHandle, local_pose: Pose) => it.mount(body, local_pose)?;
        dismount() => it.dismount();
        set_reference_body(body: Option<RigidBodyHandle>) => it.set_reference_body(body);
        insert_body() -> RigidBodyHandle => it.attach_body(writable(world)?);
        /// Removes the character's own body and its collider from the world, if it has one.
        detach_body() => it.detach_body(writable(world)?);

        /// Whether the bare capsule, as it is now, has room with its centre at `position`. This and the other
        /// queries follow the surface map of the last step, and see no collider that is new since the world's.
        can_fit(position: Vector) -> bool => it.can_fit(fresh(world)?, position);
        cast(from: Vector, translation: Vector) -> Option<CastHit> => it.cast(fresh(world)?, from, translation)?;
        cast_ball(from: Vector, translation: Vector, radius: f32) -> Option<CastHit>
            => it.cast_ball(fresh(world)?, from, translation, radius)?;
        find_free_place(near: Vector, within: f32) -> Option<Vector>
            => it.find_free_place(fresh(world)?, near, within)?;
        probe_move(from: Vector, translation: Vector) -> MoveProbe
            => it.probe_move(fresh(world)?, from, translation)?;
        trajectory(seconds: f32, samples: u32) -> Trajectory
            => it.trajectory(fresh(world)?, seconds, samples as usize)?;
        blockers() -> Vec<Blocker> => it.blockers(fresh(world)?)?.into_iter().map(Blocker::from).collect();

        /// Saves the state, with the held input and all else that has been set, apart from the config.
        sync_state() -> Vec<u8> => postcard::to_extend(&it.sync_state(), Vec::new()).unwrap_or_default();
        apply_sync_state(saved: Vec<u8>) => it.apply_sync_state(&read_state(&saved)?)?;

        velocity() -> Vector => it.velocity();
        facing() -> Vector => it.facing();
        movement() -> Stored<&MovementInput> => Stored(&it.movement());
        forward_direction() -> Vector => it.forward_direction();
        step_order() -> StepOrder => it.step_order();
        filter() -> Stored<&Filter> => Stored(&it.filter());
        locomotion() -> Locomotion => it.locomotion();
        custom_mode() -> u32 => it.custom_mode();
        gravity() -> Option<Vector> => it.gravity();
        water_velocity() -> Vector => it.water_velocity();
        water_level() -> Option<f32> => it.water_level();
        external_acceleration() -> Vector => it.external_acceleration();
        moves() -> Vec<RunningMove> => it.moves().map(|(id, layered)| RunningMove { id, layered }).collect();
        seat() -> Option<Seat> => it.seat().map(|(body, local_pose)| Seat { body, local_pose });
        reference_body() -> Option<RigidBodyHandle> => it.reference_body();
        body() -> Option<RigidBodyHandle> => it.body();
    }

    fn with_surfaces(it: &mut CharacterController, world: &mut Mirror, surfaces: &RuleMap) {
        step_with(dt: f32) => it.step_by_rules(writable(world)?, Some(surfaces), dt)?;
    }

    fn on_surfaces(map: &mut RuleMap) {
        /// Sets a collider's rules. Each that is left out has its default.
        insert(collider: ColliderHandle, surface: Surface) => _ = map.insert(collider, surface);
        /// Makes a collider plain again. Call it for a collider that you remove, or its entry stays.
        remove(collider: ColliderHandle) => _ = map.remove(collider);
        get(collider: ColliderHandle) -> Stored<&Surface> => Stored(&map.get(collider));
    }

    fn on_configs() {
        /// Returns every setting's default.
        default() -> Stored<&CharacterConfig> => Stored(&CharacterConfig::default());
        first_person() -> Stored<&CharacterConfig> => Stored(&CharacterConfig::first_person());
        third_person() -> Stored<&CharacterConfig> => Stored(&CharacterConfig::third_person());
        platformer() -> Stored<&CharacterConfig> => Stored(&CharacterConfig::platformer());
        scaled(config: CharacterConfig, length_unit: f32) -> Stored<&CharacterConfig>
            => Stored(&positive(&length_unit).named("length_unit").map(|()| config.scaled(length_unit))?);
        validate(config: CharacterConfig) => config.validate()?;
    }
}

/// Something that has held the character back.
#[derive(Serialize)]
struct Blocker {
    /// Why the character could not go on.
    pub reason: Reason,
    /// What it touched. A ledge and a crush have no contact of their own.
    pub contact: Option<Contact>,
    /// The reason as a sentence.
    pub message: String,
}

impl From<crate::probe::Blocker> for Blocker {
    fn from(own: crate::probe::Blocker) -> Self {
        Self { reason: own.reason, contact: own.contact, message: own.to_string() }
    }
}

/// A layered move that is running.
#[derive(Serialize)]
struct RunningMove {
    /// The name that `add_move` gave it.
    pub id: MoveId,
    /// The move, with the time that it has left.
    #[serde(serialize_with = "crate::record::Value::write")]
    pub layered: LayeredMove,
}

/// Where a character is mounted.
#[derive(Serialize)]
struct Seat {
    /// The body that carries it.
    pub body: RigidBodyHandle,
    /// The pose of the capsule's centre in that body's frame.
    #[serde(serialize_with = "crate::record::Value::write")]
    pub local_pose: Pose,
}

fn fresh(world: &mut Mirror) -> Result<&mut Mirror, Error> {
    world.refresh(false).ok_or_else(unreadable)
}

fn writable(world: &mut Mirror) -> Result<&mut Mirror, Error> {
    world.refresh(true).ok_or_else(unreadable)
}

fn render_pose(character: &CharacterController, world: &Mirror, alpha: f32) -> Pose {
    let view = world.view();
    character.blended_pose(|body| view.body(body), alpha)
}

/// The readers of the formats from before the package would take a fortieth of the module. The package's tests
/// fail if the format changes, and this must then read the old one and the new.
fn read_state(bytes: &[u8]) -> Result<SyncState, Error> {
    match postcard::take_from_bytes(bytes) {
        Ok(((4_u32, Stored(state)), [])) => Ok(state),
        _ => {
            let value = format_args!("{} bytes of something else", bytes.len());
            Err(invalid(&value, &"the whole of what `sync_state` has returned")).named("saved")
        }
    }
}

/// The package checks each argument, and throws rapier.js's own errors. A game therefore sees this only if it
/// gives `init` the module of another release.
fn unreadable() -> Error {
    let allowed = "that of the release which this WebAssembly module is from";
    Error::Invalid { field: "call".into(), value: "unknown".into(), allowed: allowed.into() }
}
