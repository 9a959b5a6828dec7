//! The server's systems. They also run in a game that is played alone.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::super::character::Character;
use super::super::dim::net::Turn;
use super::super::dim::{MovementInput, reword};
use super::super::physics::prelude::DefaultRapierContext;
use super::super::world::CharacterWorlds;
use super::components::{Actions, ControlledBy, Controls, Predicted, Queue};
use super::messages::{Inputs, Update};
use super::session::{Data, OwnMoves, Session};
use crate::backend::Read;
use crate::replication::{Cue, Stage};

type Context<'w, 's> = Single<'w, 's, Entity, With<DefaultRapierContext>>;
type Entrant<'a> =
    (Entity, &'a mut Predicted, Option<Ref<'a, ControlledBy>>, Has<Character>, Has<Queue>);

/// Gives each new entity its id, and a character a new queue whenever it gets a new client.
pub(super) fn admit<D: Data>(
    entities: Query<Entrant>,
    mut session: ResMut<Session>,
    mut commands: Commands,
) {
    for (entity, mut predicted, client, is_character, has_queue) in entities {
        if predicted.id == 0 {
            session.last_id += 1;
            predicted.id = session.last_id;
        }
        if is_character && (!has_queue || client.is_some_and(|client| client.is_changed())) {
            let mut entity = commands.entity(entity);
            entity
                .insert(Queue(session.host.connect()))
                .insert_if_new((Actions::default(), D::default()));
        }
    }
}

/// Queues the inputs that have come. One that is damaged or forged is dropped.
pub(super) fn receive(
    mut messages: MessageReader<FromClient<Inputs>>,
    (clients, mut queues): (Query<&Controls>, Query<&mut Queue>),
    session: Res<Session>,
) {
    for FromClient { client_id, message } in messages.read() {
        let controls = client_id.entity().and_then(|client| clients.get(client).ok());
        if let Some(mut queue) = controls.and_then(|it| queues.get_mut(it.character()).ok())
            && let Err(error) = queue.0.receive(&message.0, session.host.tick)
        {
            log::debug!("A message from {client_id} is dropped, because {error}.");
        }
    }
}

pub(super) fn before_world(
    mut session: ResMut<Session>,
    worlds: CharacterWorlds,
    context: Context,
) {
    let Session { host, ids, .. } = &mut *session;
    if let Some(world) = worlds.ticked(*context) {
        host.before_world(&world.view(), ids);
    }
}

type Player<'a, D> = (
    (NameOrEntity, &'a Predicted, &'a mut Queue),
    (&'a mut Character, &'a mut MovementInput, &'a mut Actions, &'a mut D),
);

/// Gives each character its client's controls, and the game's own moves.
pub(super) fn play<D: Data>(
    players: Query<Player<D>>,
    (session, own_moves): (Res<Session>, Res<OwnMoves<D>>),
    (worlds, context): (CharacterWorlds, Context),
) {
    let Some(world) = worlds.ticked(*context) else { return };
    let (Session { host, ids, .. }, view) = (&*session, world.view());
    let stage = Stage { ids, surfaces: world.surface_rules(), shift: host.shift };
    for ((name, predicted, mut queue), (mut character, mut input, mut buttons, mut data)) in players
    {
        let sent = queue.0.play(character.kernel_mut(), &view, ids);
        if sent.is_some() {
            input.set_if_neq(character.movement());
        }
        let actions = sent.unwrap_or(buttons.pressed);
        buttons.set_if_neq(Actions { pressed: 0, played: actions });
        let (player, tick) = (predicted.id, host.tick);
        let turn = Turn::new(Cue { player, tick, actions, is_replay: false, world: view, stage });
        if let Err(error) = own_moves.0(&mut character, &mut data, turn) {
            log::error!("The game's own moves have failed for character {name}, because {error}.");
        }
    }
}

pub(super) fn send<D: Data>(
    players: Query<(&Predicted, &Queue, &Character, &D, Option<&ControlledBy>)>,
    (mut session, mut messages): (ResMut<Session>, MessageWriter<ToClients<Update>>),
    (worlds, context): (CharacterWorlds, Context),
) {
    let Some(world) = worlds.ticked(*context) else { return };
    let Session { host, ids, .. } = &mut *session;
    let all = players
        .iter()
        .map(|(it, queue, character, data, _)| (&queue.0, (it.id, character.kernel(), data)));
    let updates = host.end_tick(&world.view(), ids, all);
    for (update, (predicted, .., client)) in updates.into_iter().zip(&players) {
        match (update, client) {
            (Err(error), _) => {
                log::error!("Player {} is not sent, because {}.", predicted.id, reword(error))
            }
            (Ok(bytes), Some(client)) => {
                let targets = SendTargets::Single(client.0.into());
                messages.write(ToClients { targets, message: Update(bytes) });
            }
            (Ok(_), None) => {}
        }
    }
}
