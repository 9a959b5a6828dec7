//! Spawning and despawning characters and their ground.

use super::platforms::{Course, Drive};
use super::rig::*;

/// Returns the numbers of entities, bodies and colliders.
fn census(game: &mut Game) -> [usize; 3] {
    let context = game.context();
    [
        game.once(|all: Query<Entity>| all.iter().count()),
        game.get::<RapierRigidBodySet>(context).bodies.len(),
        game.get::<RapierContextColliders>(context).colliders.len(),
    ]
}

#[test]
fn a_despawned_character_leaves_nothing_behind_at_any_age() {
    for setup in Setup::all() {
        let (mut game, ..) = Game::riding(setup, Course::Shuttle, Drive::EachTick);
        let before = census(&mut game);
        for frames in 0..6 {
            let visitor = game.character([4.0, 0.0, 2.0]);
            (0..frames).for_each(|_| _ = game.frame());
            game.world_mut().despawn(visitor);
        }
        game.play(0.1);
        assert_eq!(census(&mut game), before, "{setup:?}");
    }
}

#[test]
fn a_character_or_its_ground_can_be_despawned_in_the_middle_of_a_tick() {
    let gaps = [
        (PhysicsSet::StepSimulation.intern(), PhysicsSet::Writeback.intern()),
        (PhysicsSet::SyncBackend.intern(), PhysicsSet::StepSimulation.intern()),
        (PhysicsSet::Writeback.intern(), CharacterSystems::Step.intern()),
    ];
    for (after, before) in gaps {
        for is_ground in [false, true] {
            let setup = Setup::fixed(SLOW, 1);
            let (mut game, _, rider) = Game::riding(setup, Course::Shuttle, Drive::EachTick);
            let doomed = if is_ground { game.snapshot(rider).stand_body.unwrap() } else { rider };
            let despawn = move |mut commands: Commands| commands.entity(doomed).try_despawn();
            game.add_systems(FixedUpdate, despawn.after(after).before(before));
            game.play(0.3);
            assert_eq!(census(&mut game)[1..], [1, 1]);
            assert!(!is_ground || game.snapshot(rider).is_falling);
        }
    }
}

#[test]
fn a_rider_whose_deck_is_despawned_falls_on_with_the_velocity_that_it_had() {
    for setup in Setup::exact() {
        let (mut game, _, rider) = Game::riding(setup, Course::Train(4.0), Drive::EachTick);
        let deck = game.snapshot(rider).stand_body.unwrap();
        game.events(rider);
        game.world_mut().despawn(deck);
        // This body takes the deck's place in Rapier's sets.
        game.spawn((
            RigidBody::KinematicPositionBased,
            Collider::ball(1.0),
            Transform::from_xyz(0.0, 50.0, 0.0),
        ));
        for _ in 0..12 {
            let (before, length) = (game.drawn(rider).translation.x, game.frame());
            assert_near((game.drawn(rider).translation.x - before) / length, 4.0, 0.04, setup);
        }
        assert!(game.snapshot(rider).is_falling && game.snapshot(rider).stand_body.is_none());
        let has_left = |kind: &_| matches!(*kind, CharacterEventKind::PlatformChanged { from, to: None, .. } if from == Some(deck));
        assert!(game.events(rider).iter().any(has_left), "{setup:?}");
    }
}

#[test]
fn removing_the_component_removes_the_body() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    game.world_mut().entity_mut(hero).remove::<Character>();
    game.play(0.1);
    assert_eq!(census(&mut game)[1..], [0, 1]);
    assert!(!game.has::<CharacterSnapshot>(hero) && game.has::<Transform>(hero));
}

#[test]
fn a_character_can_become_a_ragdoll_and_get_up_again() {
    for removes_first in [true, false] {
        let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
        let ragdoll = (RigidBody::Dynamic, Collider::ball(0.4));
        let mut entity = game.world_mut().entity_mut(hero);
        match removes_first {
            true => entity.remove::<Character>().insert(ragdoll),
            false => entity.insert(ragdoll).remove::<Character>(),
        };
        game.play(2.0);
        assert_near(game.drawn(hero).translation.y, 0.4, 0.01, "the ball lies on the floor");
        game.insert(hero, (Character::default(), Transform::from_xyz(2.0, 1.0, 0.0)));
        game.play(1.0);
        assert_near(
            game.drawn(hero).translation.distance(Vec3::new(2.0, STANDING, 0.0)),
            0.0,
            1.0e-3,
            "",
        );
    }
}

#[test]
fn colliders_that_are_older_than_the_character_do_not_push_it() {
    for setup in Setup::exact() {
        let mut game = Game::new(setup);
        game.floor();
        let statue = game.block([0.0, STANDING, 0.0], [0.3; 3]);
        game.spawn((Collider::ball(0.3), Transform::from_xyz(0.5, 0.0, 0.0), ChildOf(statue)));
        game.play(0.2);
        game.insert(statue, Character::default());
        game.play(1.0);
        assert_near(
            game.drawn(statue).translation.distance(Vec3::Y * STANDING),
            0.0,
            1.0e-3,
            setup,
        );
        assert_eq!(census(&mut game)[1..], [1, 3]);
    }
}

#[test]
fn a_character_that_pops_in_from_a_scale_of_zero_walks() {
    for setup in Setup::exact() {
        let mut game = Game::new(setup);
        game.floor();
        let hero = game.character([1.0, 0.0, 0.0]);
        game.edit::<Transform>(hero).scale = Vec3::ZERO;
        game.play(0.2);
        game.edit::<Transform>(hero).scale = Vec3::ONE;
        game.walk(hero, Vec3::X);
        game.play(1.0);
        assert_near(game.snapshot(hero).move_speed, 2.0, 1.0e-3, setup);
        assert!(game.drawn(hero).translation.x > 2.8 && !game.has::<RigidBodyDisabled>(hero));
    }
}

#[test]
fn a_restored_character_obeys_the_input_that_is_held_now() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    game.walk(hero, Vec3::X);
    game.play(0.5);
    let saved = game.get::<Character>(hero).sync_state();
    game.walk(hero, Vec3::ZERO);
    game.play(1.0);
    game.edit::<Character>(hero).apply_sync_state(&saved).unwrap();
    game.play(1.0);
    assert_near(game.snapshot(hero).move_speed, 0.0, 1.0e-3, "it has stopped");
    assert!(game.snapshot(hero).position.x < 1.1);
}

#[test]
fn a_character_keeps_the_velocity_that_it_is_spawned_with() {
    for setup in Setup::exact() {
        let mut game = Game::new(setup);
        let mut thrown = Character::default();
        thrown.set_velocity(Vec3::Y * 5.0).unwrap();
        let thrown = game.spawn((thrown, Transform::from_xyz(1.0, 10.0, 0.0)));
        let mut apex = 0.0_f32;
        game.watch(1.0, |game| apex = apex.max(game.drawn(thrown).translation.y - 10.0));
        assert_near(apex, JUMP_HEIGHT, 0.01 * JUMP_HEIGHT, setup);
    }
}

#[test]
fn a_saved_state_is_restored_into_a_new_entity() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(EVEN, 1));
    game.walk(hero, Vec3::X);
    game.tap_jump(hero);
    game.play(0.2);
    let (saved, input) =
        (game.get::<Character>(hero).sync_state(), *game.get::<MovementInput>(hero));
    game.play(0.5);
    let later = game.snapshot(hero).position;
    game.world_mut().despawn(hero);

    let mut loaded = Character::default();
    loaded.apply_sync_state(&saved).unwrap();
    let loaded = game.spawn((loaded, input));
    game.play(0.5);
    assert_eq!(game.snapshot(loaded).position, later);
}
