//! Many characters at once.

use super::platforms::{Course, Drive};
use super::rig::*;

#[test]
fn a_crowd_walks_as_each_of_its_members_would_alone() {
    let walk = |members: &[usize]| -> Vec<Vec3> {
        let mut game = Game::new(Setup::fixed(EVEN, 1));
        game.floor();
        (1..6).for_each(|step| {
            _ = game.block([step as f32, 0.0, 0.0], [0.5, 0.1 * step as f32, 59.0])
        });
        let spawn = |&lane: &usize| {
            let walker = game.character([-0.01 * lane as f32, 0.0, 0.8 * lane as f32 - 55.0]);
            game.walk(walker, Vec3::X);
            walker
        };
        let walkers: Vec<_> = members.iter().map(spawn).collect();
        game.play(2.0);
        walkers.into_iter().map(|walker| game.snapshot(walker).position).collect()
    };
    let crowd = walk(&Vec::from_iter(0..128));
    for lane in [0, 37, 127] {
        assert_eq!(walk(&[lane]), [crowd[lane]]);
        assert!(crowd[lane].y > STANDING + 0.2);
    }
}

#[test]
fn a_crowd_on_one_raft_gives_the_same_result_in_every_run() {
    let run = || -> Vec<Vec3> {
        let mut game = Game::new(Setup::fixed(EVEN, 1));
        let raft = game.block([0.0, -0.2, 0.0], [12.0, 0.2, 12.0]);
        let locks = LockedAxes::TRANSLATION_LOCKED_Y | LockedAxes::ROTATION_LOCKED;
        game.insert(raft, (RigidBody::Dynamic, ColliderMassProperties::Mass(4_480.0), locks));
        let spawn = |index: u8| game.character([f32::from(index % 8), 0.0, f32::from(index / 8)]);
        let walkers: Vec<_> = (0..64).map(spawn).collect();
        game.play(0.3);
        walkers.iter().for_each(|&walker| game.walk(walker, Vec3::NEG_X));
        game.play(1.0);
        // The raft weighs as much as its walkers, so it takes half of their speed.
        assert_near(game.snapshot(walkers[0]).platform_velocity.x, 1.0, 0.05, "the raft");
        walkers.into_iter().map(|walker| game.snapshot(walker).position).collect()
    };
    assert_eq!(run(), run());
}

#[test]
fn on_a_fast_ship_a_walker_is_stopped_by_an_idle_character_and_does_not_move_it() {
    for setup in Setup::exact() {
        let (mut game, deck, idle) = Game::riding(setup, Course::Train(20.0), Drive::EachTick);
        let walker = game.character([game.snapshot(idle).position.x - 2.0, 0.0, 0.0]);
        game.play(0.3);
        let place = game.place_on(deck, idle);
        game.walk(walker, Vec3::X);
        game.watch(1.5, |game| {
            assert_near(game.place_on(deck, idle).distance(place), 0.0, 1.0e-3, setup);
            assert!(game.place_on(deck, walker).distance(place) > 0.6, "{setup:?}");
        });
        let gap = game.place_on(deck, walker).distance(place);
        assert!(gap < 0.7 || game.place_on(deck, walker).x > place.x, "{setup:?} {gap}");
    }
}

#[test]
fn characters_with_disabled_colliders_pass_through_each_other() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(EVEN, 1));
    let ghost = game.character([2.0, 0.0, 0.0]);
    [hero, ghost].into_iter().for_each(|either| game.insert(either, ColliderDisabled));
    game.walk(hero, Vec3::X);
    game.play(2.0);
    assert!(game.snapshot(hero).position.x > 3.8 && game.snapshot(hero).position.z == 0.0);
    assert_eq!(game.snapshot(ghost).position.xz(), Vec2::new(2.0, 0.0));
}
