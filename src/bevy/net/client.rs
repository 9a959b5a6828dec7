//! A client's systems.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::super::character::Character;
use super::super::clock::Clocks;
use super::super::dim::net::Turn;
use super::super::dim::{CharacterConfig, MovementInput, lower_correction, reword};
use super::super::easing::Easings;
use super::super::physics::prelude::{DefaultRapierContext, RigidBody, RigidBodyDisabled};
use super::super::world::{CharacterWorlds, ContextMut, SurfaceComponents};
use super::components::{Actions, LocalPlayer, Predicted};
use super::messages::{Corrected, Inputs, Update};
use super::session::{Data, OwnMoves, Session};
use crate::backend::{Read, Write};
use crate::replication::{Actor, Cue, Stage};

type Context<'w, 's> = Single<'w, 's, Entity, With<DefaultRapierContext>>;
type Arrival = (With<Predicted>, With<CharacterConfig>, Without<Character>);
type Body<'a> = (Entity, &'a mut RigidBody, Has<Character>, Has<OnLoan>);

/// The kind of body that an entity had before a server took it over.
#[derive(Component)]
pub(super) struct OnLoan(RigidBody);

/// Makes a character of each player that has arrived. A kinematic body is made to move by its velocity,
/// since its `Transform` would otherwise hold it still.
pub(super) fn admit<D: Data>(
    players: Query<Entity, Arrival>,
    bodies: Query<Body, With<Predicted>>,
    mut commands: Commands,
) {
    for player in players {
        let parts = (Character::default(), Actions::default(), D::default(), RigidBodyDisabled);
        commands.entity(player).insert_if_new(parts);
    }
    for (entity, mut kind, is_character, is_on_loan) in bodies {
        if !is_on_loan {
            commands.entity(entity).try_insert(OnLoan(*kind));
        }
        if *kind == RigidBody::KinematicPositionBased && !is_character {
            *kind = RigidBody::KinematicVelocityBased;
        }
    }
}

pub(super) fn receive(mut messages: MessageReader<Update>, mut session: ResMut<Session>) {
    for Update(bytes) in messages.read() {
        if let Err(error) = session.replica.receive(bytes) {
            log::warn!("A message from the server is dropped, because {error}.");
        }
    }
}

pub(super) fn before_world<D: Data>(
    mut players: Query<(&Predicted, &mut Character, &mut D)>,
    (mut session, own_moves): (ResMut<Session>, Res<OwnMoves<D>>),
    context: Single<(Entity, ContextMut), With<DefaultRapierContext>>,
    (clocks, surfaces): (Res<Clocks>, SurfaceComponents),
    mut corrections: MessageWriter<Corrected>,
) {
    let (context, mut sets) = context.into_inner();
    let Some(clock) = clocks.ticked(context) else { return };
    let Session { replica, ids, .. } = &mut *session;
    let built = players.iter_mut().filter(|(_, character, _)| character.host.body.is_some());
    let actors = built.map(|(predicted, character, data)| Actor {
        id: predicted.id,
        character: &mut character.into_inner().controller,
        data: data.into_inner(),
    });
    let stage = Stage { ids, surfaces: Some(&surfaces), shift: replica.shift };
    let outcome = replica.before_world(
        (&mut sets.sets(Some(&clock.params)).sets(), stage),
        &mut actors.collect::<Vec<_>>(),
        &mut |character, data, cue| own_moves.0(character, data, Turn::new(cue)),
    );
    match outcome {
        Ok(made) => _ = corrections.write_batch(made.map(|it| Corrected(lower_correction(it)))),
        Err(error) => log::warn!("An update is dropped, because {}.", reword(error)),
    }
}

type Marked<'a> = (Entity, &'a Predicted, &'a RigidBody, Has<RigidBodyDisabled>, Has<LocalPlayer>);

/// Disables what the server is not sending, and marks the client's own player.
pub(super) fn mark(entities: Query<Marked>, session: Res<Session>, mut commands: Commands) {
    let (view, own) = (&session.replica.view, session.replica.own());
    for (entity, &Predicted { id }, kind, is_disabled, is_local) in entities {
        let mut entity = commands.entity(entity);
        match (view.has_body(id) || view.has_player(id) || *kind == RigidBody::Fixed, is_disabled) {
            (true, true) => _ = entity.try_remove::<RigidBodyDisabled>(),
            (false, false) => _ = entity.try_insert(RigidBodyDisabled),
            _ => {}
        }
        match (own.map(|own| own == id), is_local) {
            (Some(true), false) => _ = entity.try_insert(LocalPlayer),
            (Some(false), true) => _ = entity.try_remove::<LocalPlayer>(),
            _ => {}
        }
    }
}

type Player<'a, D> = (
    NameOrEntity,
    &'a Predicted,
    (&'a mut Character, &'a mut MovementInput, &'a mut Actions, &'a mut D),
);

/// Records the own player's controls, gives the others those that they hold, and makes the game's own moves.
pub(super) fn play<D: Data>(
    players: Query<Player<D>>,
    (mut session, own_moves): (ResMut<Session>, Res<OwnMoves<D>>),
    (worlds, context): (CharacterWorlds, Context),
) {
    let Some(world) = worlds.ticked(*context) else { return };
    let (Session { replica, ids, .. }, view) = (&mut *session, world.view());
    let stage = Stage { ids, surfaces: world.surface_rules(), shift: replica.shift };
    for (name, &Predicted { id: player }, (mut character, mut input, mut buttons, mut data)) in
        players
    {
        let played = replica.play((player, character.kernel_mut()), (&view, ids), buttons.pressed);
        let Some((tick, actions)) = played else { continue };
        buttons.set_if_neq(Actions { pressed: 0, played: actions });
        if replica.own() != Some(player) {
            input.set_if_neq(character.movement());
        }
        let turn = Turn::new(Cue { player, tick, actions, is_replay: false, world: view, stage });
        if let Err(error) = own_moves.0(&mut character, &mut data, turn) {
            log::error!("The game's own moves have failed for character {name}, because {error}.");
        }
    }
}

pub(super) fn send(
    mut players: Query<(&Predicted, &mut Character)>,
    (mut session, mut messages): (ResMut<Session>, MessageWriter<Inputs>),
    (worlds, context): (CharacterWorlds, Context),
) {
    let Some(world) = worlds.ticked(*context) else { return };
    let Session { replica, ids, .. } = &mut *session;
    let stage = Stage { ids, surfaces: world.surface_rules(), shift: replica.shift };
    replica.end_tick(
        (&world.view(), stage),
        players.iter().map(|(it, player)| (it.id, player.kernel())),
    );
    for (predicted, mut character) in &mut players {
        character.host.placement.smoothing = replica.view.player_smoothing(predicted.id).copied();
    }
    messages.write_batch(replica.inputs().map(Inputs));
}

/// Makes the fixed ticks come a little faster or slower, to keep the server's queue at its length.
pub(super) fn keep_pace(
    session: Res<Session>,
    frame: Res<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    match session.replica.pace() - 1.0 {
        gain if gain > 0.0 => fixed.accumulate_overstep(frame.delta().mul_f32(gain)),
        loss => fixed.discard_overstep(frame.delta().mul_f32(loss.abs())),
    }
}

/// Has the bodies drawn with their corrections smoothed.
pub(super) fn draw_bodies(
    bodies: Query<(Entity, &Predicted, &Transform, Option<&ChildOf>)>,
    parents: Query<&GlobalTransform>,
    (session, time): (Res<Session>, Res<Time<Fixed>>),
    mut easings: ResMut<Easings>,
) {
    for (entity, predicted, now, child_of) in bodies {
        let Some(pose) = session.replica.view.body_pose(predicted.id, time.overstep_fraction())
        else {
            continue;
        };
        let global = Transform::from_translation(pose.translation).with_rotation(pose.rotation);
        let parent = child_of.and_then(|of| parents.get(of.parent()).ok());
        let local =
            parent.map_or(global, |parent| GlobalTransform::from(global).reparented_to(parent));
        easings.draw_at(entity, *now, local);
    }
}

/// Despawns what the last server had spawned, so that the next one starts afresh.
pub(super) fn forget_server(
    entities: Query<(Entity, &mut Predicted, Has<Signature>), With<Remote>>,
    mut session: ResMut<Session>,
    mut commands: Commands,
) {
    session.replica.disconnect();
    for (entity, mut predicted, is_in_level) in entities {
        predicted.id = 0;
        if !is_in_level {
            commands.entity(entity).try_despawn();
        }
    }
}

/// Lets what remains move again, after a connection has ended or failed.
pub(super) fn play_alone(entities: Query<(Entity, &OnLoan)>, mut commands: Commands) {
    for (entity, &OnLoan(kind)) in entities {
        commands.entity(entity).try_remove::<(OnLoan, RigidBodyDisabled)>().try_insert(kind);
    }
}

/// Switches the joints of those bodies on again.
pub(super) fn resume_joints(
    mut session: ResMut<Session>,
    mut context: Single<ContextMut, With<DefaultRapierContext>>,
) {
    if !session.replica.view.suspended.0.is_empty() {
        context.sets(None).sets().suspend_joints(&mut session.replica.view.suspended);
    }
}

/// Takes back the ids of a game that was played alone, which a server may have given to other entities.
pub(super) fn forget_own_ids(entities: Query<&mut Predicted, Without<Remote>>) {
    entities.into_iter().for_each(|mut predicted| predicted.id = 0);
}
