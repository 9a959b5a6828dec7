//! Exact replay and ticks that allocate nothing, in a crowd on a bridge of light planks.

use super::heads::climber;
use super::light_ground::bridge;
use super::throng::*;
use crate::rig::*;

/// Five characters set out over the bridge, and one of them carries a sixth on its head.
fn procession(order: StepOrder) -> Throng {
    let mut rig = Rig::new([0.0; 3]);
    bridge(&mut rig, 10, 5.0, 0.2);
    let mut throng = Throng::new(Pace { hertz: 60.0, order, is_looped: false });
    throng.world = rig.world;
    for index in 0..5 {
        throng.add(build(0.3), v(-0.5 - 0.7 * index as f32, 0.0, 0.02 * index as f32));
        throng.go(index, Vector::X, 1.0 + 0.3 * index as f32);
    }
    throng.add(climber(build(0.3)), v(-0.5, 1.83, 0.0));
    throng
}

fn states(throng: &Throng) -> Vec<SyncState> {
    throng.people.iter().map(CharacterController::sync_state).collect()
}

#[test]
fn a_crowd_that_is_saved_at_any_tick_replays_bit_for_bit() {
    for order in ORDERS {
        let (mut throng, mut saves) = (procession(order), Vec::new());
        throng.watch(3.0, |throng, _| {
            saves.push((postcard::to_allocvec(&throng.world).unwrap(), states(throng)));
        });
        assert!(throng.people[1].snapshot().counter_scale > 0.0);
        assert_eq!(throng.people[5].snapshot().stand_body, throng.people[0].body());
        for (start, (world, saved)) in saves.iter().enumerate().step_by(3) {
            let mut twin = procession(order);
            twin.world = postcard::from_bytes(world).unwrap();
            for (character, state) in twin.people.iter_mut().zip(saved) {
                character.apply_sync_state(state).unwrap();
            }
            for (_, expected) in saves.iter().skip(start + 1).take(10) {
                twin.tick();
                assert!(states(&twin) == *expected, "saved at {start}");
            }
        }
    }
}

#[test]
fn a_warm_tick_of_a_crowd_allocates_nothing() {
    let mut throng = procession(StepOrder::BeforeWorld);
    let (world, saved) = (postcard::to_allocvec(&throng.world).unwrap(), states(&throng));
    for lap in 0..2 {
        throng.world = postcard::from_bytes(&world).unwrap();
        for (character, state) in throng.people.iter_mut().zip(&saved) {
            character.apply_sync_state(state).unwrap();
        }
        for tick in 0..240 {
            let Throng { world, people, dt, .. } = &mut throng;
            // Rapier makes its lists of changes afresh after each step, and grows them on demand.
            world.bodies.iter_mut().for_each(drop);
            world.colliders.iter_mut().for_each(drop);
            let counted = allocation_counter::measure(|| {
                people.iter_mut().for_each(|one| one.step(world, *dt).unwrap());
            });
            assert!(lap == 0 || counted.count_total == 0, "tick {tick} allocated");
            world.step();
        }
    }
    assert!(throng.people[1].snapshot().counter_scale > 0.0);
}
