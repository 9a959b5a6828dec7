//! A player, and the tick that a game's own moves are made in.

use super::dim::{CharacterController, Pose, ReadWorld, RigidBodyHandle, Vector, lift, lower};
use crate::backend::{Read, Rules, StepOrder, WorldMut, WorldView};
use crate::controller::Facade;
use crate::error::{Check, Error, Named, point};
use crate::replication::{Cue, Stage};

/// One player's character, with the game's own data for it, such as a cooldown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player<D> {
    /// The character, which steps after the world and has a body in it.
    pub character: CharacterController,
    /// The data, which is sent and rewound with the character.
    pub data: D,
    /// What has failed for this player in the last tick. It stops nobody else's, so a game only logs it.
    pub error: Option<Error>,
}

impl<D: Default> Player<D> {
    pub(super) fn new(mut character: CharacterController) -> Self {
        character.set_step_order(StepOrder::AfterWorld);
        Self { character, data: D::default(), error: None }
    }

    /// Makes the game's own moves for a tick with these `actions`, and then steps, even if they have failed.
    pub(super) fn play(
        &mut self,
        (player, tick, actions): (u64, u64, u32),
        (world, stage): (&mut WorldMut, Stage),
        own_moves: impl FnOnce(&mut CharacterController, &mut D, Turn) -> Check,
    ) {
        let cue = Cue { player, tick, actions, is_replay: false, world: world.view(), stage };
        let moved = own_moves(&mut self.character, &mut self.data, Turn::new(cue));
        let stepped = self.character.kernel_mut().play_tick(world, stage.surfaces);
        self.error = moved.and(stepped.map_err(CharacterController::reword)).err();
    }
}

/// Adds `delta` to the positions of all the `players`, or else of none.
pub(super) fn shift_all<'a, D: 'a>(
    players: impl Iterator<Item = &'a mut Player<D>>,
    delta: Vector,
) -> Check {
    let mut characters: Vec<_> = players.map(|player| &mut player.character).collect();
    let mut shifted =
        characters.iter().map(|it| (it.kernel().base() + lift(delta).as_dvec3()).as_vec3());
    point(&delta).and(shifted.try_for_each(|place| point(&place))).named("delta")?;
    characters.iter_mut().try_for_each(|character| character.shift_origin(delta))
}

/// One player's tick, which is about to be played. The character already has its controls, and the game
/// adds its own moves, in the same way on the server, on a client and in a replay.
///
/// It is also the world of that tick, for calls such as `can_fit`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The player's id.
    pub player: u64,
    /// The server's tick, which counts from 1.
    pub tick: u64,
    /// The game's own buttons that were pressed for this tick, one in each bit. They come from the
    /// client, so check that the player may use them.
    pub actions: u32,
    /// Whether a client is playing the tick again. It should then make no sound and spawn nothing.
    pub is_replay: bool,
    /// The sum of this machine's shifts of the origin. Take it from a position to get one that is the same
    /// on every machine, as for the height of a wave.
    pub shift: Vector,
    cue: Cue<'a>,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(cue: Cue<'a>) -> Self {
        let Cue { player, tick, actions, is_replay, .. } = cue;
        Self { player, tick, actions, is_replay, shift: lower(cue.stage.shift.as_vec3()), cue }
    }

    /// The length of the tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.cue.world.params.dt
    }

    /// The body that has this id.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        lower(self.cue.stage.ids.body(id))
    }

    /// The pose that a body has in this tick.
    pub fn pose(&self, body: RigidBodyHandle) -> Option<Pose> {
        self.cue.world.body(lift(body)).map(|body| lower(body.pose()))
    }
}

impl ReadWorld for Turn<'_> {}

impl Read for Turn<'_> {
    fn view(&self) -> WorldView<'_> {
        self.cue.world
    }

    fn surface_rules(&self) -> Option<&dyn Rules> {
        self.cue.stage.surfaces
    }
}

/// Passes a tick on to a game's own moves.
pub(super) fn as_cued<D>(
    mut own_moves: impl FnMut(&mut CharacterController, &mut D, Turn) -> Result<(), Error>,
) -> impl FnMut(&mut CharacterController, &mut D, Cue) -> Result<(), Error> {
    move |character, data, cue| own_moves(character, data, Turn::new(cue))
}
