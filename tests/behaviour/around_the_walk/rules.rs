//! Queries and replays of a character that is stepped with surface rules.

use crate::network::pair::*;
use crate::rig::*;

/// Builds a floor with a gate at x = 1 that is not solid.
fn gate(rig: &mut Rig) -> Vec<RigidBodyHandle> {
    rig.fixed(plate(50.0));
    let gate = rig.fixed(slab([1.0, 0.0, -9.0], [1.2, 3.0, 9.0]));
    rig.rule(gate, Surface::default().with_solid(false));
    vec![]
}

#[test]
fn a_query_follows_the_map_of_the_last_step() {
    let Machine { mut rig, .. } = Machine::new(0, gate);
    let (from, by) = (rig.position(), Vector::X * 3.0);
    for passes in [true, false] {
        assert_eq!(rig.cast(&rig.world, from, by).unwrap().is_none(), passes);
        assert_eq!(rig.probe_move(&rig.world, from, by).unwrap().is_blocked, !passes);
        assert_eq!(rig.can_fit(&rig.world, from + Vector::X), passes);
        assert_eq!(rig.character.clone().translate(&rig.world, by).unwrap().x > 2.0, passes);
        rig.surfaces = None;
        rig.tick();
    }
}

#[test]
fn a_replay_follows_the_map_of_the_last_step() {
    let mut pair = Pair::new(gate);
    pair.client.rig.go(Vector::X, 5.0);
    (0..40).for_each(|_| pair.play());
    let Machine { rig: Rig { character, world, .. }, ids } = &mut pair.client;
    let correction =
        pair.prediction.reconcile(character, world, ids, &pair.states[2], |_, _| Ok(()));
    assert!(correction.unwrap().unwrap().offset.length() < 1e-3 && character.position().x > 2.0);
}

#[test]
fn a_query_without_the_game_s_own_rules_is_refused() {
    struct Ghost;
    impl Surfaces for Ghost {}
    let mut pair = Pair::new(gate);
    pair.play();
    let Machine { rig: Rig { character, world, dt, .. }, ids } = &mut pair.client;
    character.step_with(world, &Ghost, *dt).unwrap();
    let (before, from, by) = (character.sync_state(), character.position(), Vector::X);
    let refusals = [
        character.cast(world, from, by).err(),
        character.probe_move(world, from, by).err(),
        character.translate(world, by).err(),
        pair.prediction.reconcile(character, world, ids, &pair.states[0], |_, _| Ok(())).err(),
    ];
    assert!(
        refusals.iter().all(|error| error.as_ref().unwrap().to_string().contains("WithSurfaces"))
    );
    assert_eq!(character.sync_state(), before);
    assert!(character.cast(&WithSurfaces::new(world, &Ghost), from, by).unwrap().is_some());
}
