//! A client of a game in plain Rapier.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::dim::{
    BodyIds, CharacterController, Correction, Lent, Pose, Surfaces, Vector, World, kernel_ids,
    lift, lower, lower_correction,
};
use super::turn::{Player, Turn, as_cued, shift_all};
use crate::controller::{Facade, blend_factor};
use crate::error::Error;
use crate::replication::{Actor, Replica, Stage};

/// Lets its own player move at once, among the players and bodies of a [`Server`](super::Server).
///
/// It keeps all of those where they will be when the server plays this client's newest input. In each
/// tick, call [`before_world`](Self::before_world), the world's step and
/// [`after_world`](Self::after_world). Give the shared bodies no forces, since the server's are sent.
#[derive(Clone, Debug)]
pub struct Client<D = ()> {
    /// This machine's copies of the shared bodies. One that the server is not sending is disabled.
    pub bodies: BodyIds,
    /// The client's own player. Set its controls before each tick.
    pub own: Player<D>,
    others: BTreeMap<u64, Player<D>>,
    replica: Replica,
}

impl<D: Default + DeserializeOwned> Client<D> {
    /// A client whose player has this `character`, which the server's first update puts in its place.
    /// Each other player starts with the same config and filter.
    pub fn new(character: CharacterController) -> Self {
        let (bodies, others, replica) = Default::default();
        Self { bodies, own: Player::new(character), others, replica }
    }

    /// Takes in a message from the server. The next tick uses the newest one.
    ///
    /// # Errors
    /// If it is damaged, or is not from a [`Server`](super::Server). The game can drop it and play on.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.replica.receive(bytes)
    }

    /// Begins a tick. If an update has come, it plays the ticks since then again, and returns how that has
    /// moved the client's own player over the body that it rides. Call it just before the world's step.
    ///
    /// # Errors
    /// If the update puts that player on a body that is not in [`bodies`](Self::bodies), or has data of
    /// another type. The update then counts as lost, and the game can play on.
    pub fn before_world(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        own_moves: impl FnMut(&mut CharacterController, &mut D, Turn) -> Result<(), Error>,
    ) -> Result<Option<Correction>, Error> {
        let Self { bodies, own, others, replica } = self;
        let own_id = replica.expected().next().or(replica.own());
        for id in replica.expected().filter(|&id| Some(id) != own_id) {
            others.entry(id).or_insert_with(|| {
                let mut character = own.character.understudy();
                character.kernel_mut().forget_all_but_settings();
                Player::new(character)
            });
        }
        let mut cast: Vec<_> = everyone(own_id, own, others)
            .map(|(id, Player { character, data, .. })| Actor { id, character, data })
            .collect();
        cast.iter_mut().for_each(|actor| _ = actor.character.attach_body(world));
        let stage = Stage {
            ids: kernel_ids(bodies),
            surfaces: Some(&Lent(surfaces)),
            shift: replica.shift,
        };
        let outcome =
            replica.before_world((&mut world.sets(), stage), &mut cast, &mut as_cued(own_moves));
        others.retain(|&id, other| {
            let is_near = replica.view.has_player(id) && Some(id) != own_id;
            if !is_near {
                other.character.detach_body(world);
            }
            is_near
        });
        Ok(outcome.map_err(CharacterController::reword)?.map(lower_correction))
    }

    /// Steps the players, and returns the message for the server once an update has come. Call it just
    /// after the world's step.
    ///
    /// The client's own player has the controls that it holds, and the game's own `actions`. The controls
    /// are rounded to what the server will get, which has no `velocity`, so work one out in `own_moves`.
    /// A failure goes in that player's [`error`](Player::error).
    pub fn after_world(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        actions: u32,
        mut own_moves: impl FnMut(&mut CharacterController, &mut D, Turn) -> Result<(), Error>,
    ) -> Option<Vec<u8>> {
        let Self { bodies, own, others, replica } = self;
        let (world, ids) = (&mut world.sets(), kernel_ids(bodies));
        let stage = Stage { ids, surfaces: Some(&Lent(surfaces)), shift: replica.shift };
        let mut cast: Vec<_> = everyone(replica.own(), own, others).collect();
        cast.sort_by_key(|&(id, _)| id);
        for (id, player) in &mut cast {
            let character = player.character.kernel_mut();
            let played = replica.play((*id, character), (&world.view(), ids), actions);
            let Some((tick, actions)) = played else { continue };
            player.play((*id, tick, actions), (world, stage), &mut own_moves);
        }
        let characters = cast.iter().map(|(id, player)| (*id, player.character.kernel()));
        replica.end_tick((&world.view(), stage), characters);
        replica.inputs()
    }

    /// Forgets the server, and takes the players' bodies out of `world`. Call it before you turn to another
    /// server, or drop the client and keep its world.
    pub fn disconnect(&mut self, world: &mut impl World) {
        self.replica.disconnect();
        self.own.character.detach_body(world);
        let others = std::mem::take(&mut self.others).into_values();
        others.for_each(|mut other| other.character.detach_body(world));
    }

    /// The id of the client's own player. There is none before the first update, or after 2 s without one.
    pub fn id(&self) -> Option<u64> {
        self.replica.own()
    }

    /// The server's tick that this client has just played, while it has an [`id`](Self::id).
    pub fn tick(&self) -> Option<u64> {
        self.replica.tick()
    }

    /// The factor, from 0.95 to 1.05, by which to multiply the time that is turned into ticks. It keeps
    /// this client's inputs from running out on the server, as two clocks drift apart.
    pub fn pace(&self) -> f32 {
        self.replica.pace()
    }

    /// The players that are near, with their ids. The client's own comes first.
    pub fn players(&self) -> impl Iterator<Item = (u64, &Player<D>)> {
        let others = self.others.iter().map(|(&id, player)| (id, player));
        self.id().map(|id| (id, &self.own)).into_iter().chain(others)
    }

    /// Where to draw a player's centre, `alpha` of the way (0 to 1) through the last tick. Corrections
    /// fade out of it, so make the camera follow it too. A player that is not near has none.
    pub fn player_pose(&self, id: u64, alpha: f32) -> Option<Pose> {
        let player = if self.id() == Some(id) { &self.own } else { self.others.get(&id)? };
        let pose = player.character.kernel().blended_pose(|_| None, alpha);
        Some(lower(self.replica.view.player_smoothing(id)?.apply(pose, blend_factor(alpha))))
    }

    /// The same for a shared body that can move.
    pub fn body_pose(&self, id: u64, alpha: f32) -> Option<Pose> {
        lower(self.replica.view.body_pose(id, blend_factor(alpha)))
    }

    /// Tells the client and every player that the game has moved its whole world by `delta`, between two
    /// ticks. The server need not do the same.
    ///
    /// # Errors
    /// If `delta`, or a position that results, is out of range.
    pub fn shift_origin(&mut self, delta: impl Into<Vector>) -> Result<(), Error> {
        let delta = delta.into();
        shift_all(self.others.values_mut().chain([&mut self.own]), delta)?;
        self.replica.shift_origin(lift(delta));
        Ok(())
    }
}

/// Lends the client's own player, if it has an id, and then the others.
fn everyone<'a, D>(
    own_id: Option<u64>,
    own: &'a mut Player<D>,
    others: &'a mut BTreeMap<u64, Player<D>>,
) -> impl Iterator<Item = (u64, &'a mut Player<D>)> {
    own_id.map(|id| (id, own)).into_iter().chain(others.iter_mut().map(|(&id, it)| (id, it)))
}
