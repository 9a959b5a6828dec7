//! All that the game writes in order to be played online.

use sealegs::net::{Client, Correction, Server, Turn};
use sealegs::{CharacterController, Error, LayeredMove, Locomotion};

use super::sea::{HELM, SHIPS, Sea, water_level};

/// The game's own buttons.
pub const DASH: u32 = 1;
pub const USE_HELM: u32 = 2;

/// The ticks until a player may dash again.
pub type Cooldown = u8;

/// Makes the game's own moves, on the server, on a client and in a replay.
pub fn own_moves(
    hero: &mut CharacterController,
    cooldown: &mut Cooldown,
    turn: Turn,
) -> Result<(), Error> {
    *cooldown = cooldown.saturating_sub(1);
    if turn.actions & DASH != 0 && *cooldown == 0 {
        hero.add_move(LayeredMove::replace(hero.facing() * 8.0, 0.15))?;
        *cooldown = 45;
    }
    let deck = hero.snapshot().stand_body.filter(|_| turn.actions & USE_HELM != 0);
    match (hero.seat(), deck) {
        (Some(_), _) if turn.actions & USE_HELM != 0 => hero.dismount(),
        (None, Some(ship)) if SHIPS.iter().any(|&id| turn.body(id) == deck) => {
            hero.mount(ship, HELM)?
        }
        _ => {}
    }
    let level = water_level(turn.tick, hero.position() - turn.shift);
    let swims = hero.position().y - turn.shift.y < level;
    hero.set_locomotion(if swims { Locomotion::Swim } else { Locomotion::Walk });
    hero.set_water_level(swims.then_some(level + turn.shift.y))
}

/// Runs one of the server's ticks, and returns the messages for its players.
pub fn serve(server: &mut Server<Cooldown>, sea: &mut Sea) -> Vec<(u64, Vec<u8>)> {
    let helms = server.players().filter_map(|(_, player)| {
        Some((player.character.seat()?.0, player.character.movement().joystick.x))
    });
    sea.float_ships(server.tick(), &helms.collect::<Vec<_>>());
    server.before_world(&mut sea.world);
    sea.world.step();
    server.after_world(&mut sea.world, &sea.surfaces, own_moves)
}

/// Begins one of a client's ticks.
pub fn catch_up(client: &mut Client<Cooldown>, sea: &mut Sea) -> Result<Option<Correction>, Error> {
    client.before_world(&mut sea.world, &sea.surfaces, own_moves)
}

/// Ends it, and returns the message for the server.
pub fn play(client: &mut Client<Cooldown>, sea: &mut Sea, actions: u32) -> Option<Vec<u8>> {
    sea.world.step();
    client.after_world(&mut sea.world, &sea.surfaces, actions, own_moves)
}
