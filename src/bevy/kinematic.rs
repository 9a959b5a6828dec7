//! Keeping the bodies that are moved by a `Transform` true through `bevy_rapier`'s step.

use super::physics::prelude::{
    RapierContextEntityLink, RapierRigidBodyHandle, RapierRigidBodySet, RigidBody,
    TransformInterpolation,
};
use bevy::prelude::*;

use super::character::Character;
use super::clock::Clocks;
use super::dim::hosted::{self, KinematicMove};
use super::pose::pose_of;
use super::timing::Timings;
use super::world::ContextMut;

/// Two quaternions are the same rotation, rounded differently, if their dot product is above this.
const SAME_ROTATION: f32 = 1.0 - 1.0e-6;

/// What the position-based kinematic bodies were about to do before the world stepped.
#[derive(Resource, Default)]
pub(super) struct KinematicBodies {
    moves: Vec<Move>,
    /// The `Transform` of each body that has its target from there.
    transforms: Vec<(Entity, Transform)>,
}

struct Move {
    context: Entity,
    pending: KinematicMove,
    /// Whether the body is a character's, which makes each move a tick after the character does.
    is_late: bool,
}

type Handles<'a> = (Entity, &'a RigidBody, &'a RapierContextEntityLink, &'a RapierRigidBodyHandle);
type Body<'a> = (
    Handles<'a>,
    (&'a Transform, &'a GlobalTransform),
    (Has<Character>, Has<TransformInterpolation>),
);

pub(super) fn record(
    entities: Query<Body>,
    mut contexts: Query<ContextMut>,
    mut recorded: ResMut<KinematicBodies>,
) {
    recorded.moves.clear();
    recorded.transforms.clear();
    for ((entity, kind, link, handle), (local, global), (is_character, is_interpolated)) in entities
    {
        if *kind != RigidBody::KinematicPositionBased {
            continue;
        }
        let Ok(mut context) = contexts.get_mut(link.0) else { continue };
        if let Some(pending) = KinematicMove::pending(context.bodies(), handle.0) {
            recorded.moves.push(Move { context: link.0, pending, is_late: is_character });
        }
        let mut follows_transform = || {
            let given = pose_of(global);
            hosted::target(context.bodies(), handle.0).is_some_and(|target| {
                target.translation == given.translation
                    && target.rotation.dot(given.rotation).abs() > SAME_ROTATION
            })
        };
        if is_character || (!is_interpolated && follows_transform()) {
            recorded.transforms.push((entity, *local));
        }
    }
}

/// Gives each body that has moved its velocity over the whole tick, which is how a character that
/// does not ride it yet knows where it came from.
pub(super) fn restore_velocities(
    recorded: Res<KinematicBodies>,
    clocks: Res<Clocks>,
    mut contexts: Query<ContextMut>,
) {
    for Move { context, pending, is_late } in &recorded.moves {
        if let (Some(clock), Ok(mut context)) =
            (clocks.ticked(*context), contexts.get_mut(*context))
        {
            let dt = if *is_late { clock.previous_dt } else { clock.params.dt };
            pending.restore_velocity(context.bodies(), dt);
        }
    }
}

/// Shows each body's velocity to its timing.
pub(super) fn time_bodies(
    bodies: Query<Handles, Without<Character>>,
    (sets, clocks): (Query<&RapierRigidBodySet>, Res<Clocks>),
    mut timings: ResMut<Timings>,
) {
    timings.retain(|entity| bodies.contains(entity));
    for (entity, kind, link, handle) in bodies {
        if *kind == RigidBody::KinematicPositionBased
            && let (Some(clock), Ok(set)) = (clocks.ticked(link.0), sets.get(link.0))
            && let Some(seen) = hosted::velocities(&set.bodies, handle.0)
        {
            timings.judge(entity, seen, clock);
        }
    }
}

/// Puts back the `Transform`s that `bevy_rapier` has overwritten with the bodies' poses. That
/// loses a frame's move if no step was made, and misplaces the child of a turned parent.
pub(super) fn restore_transforms(
    recorded: Res<KinematicBodies>,
    mut transforms: Query<&mut Transform>,
) {
    for &(entity, given) in &recorded.transforms {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            let scale = transform.scale;
            transform.set_if_neq(given.with_scale(scale));
        }
    }
}
