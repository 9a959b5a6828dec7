//! The calls of an action game, its recording and its debug drawing, through the plugin.

use sealegs::{LayeredMove, Mode, Reason};

use crate::rig::*;

const CRUISE: Vec3 = Vec3::new(2.0, 0.0, 1.0);

/// Spawns a deck that is moved by its `Transform`, with a crate and a wall ahead of a character on it.
fn aboard(mut game: Game) -> (Game, Entity, Entity) {
    let world = game.world_mut();
    let parts = children![
        (Collider::cuboid(20.0, 0.2, 20.0), Transform::from_xyz(0.0, -0.2, 0.0)),
        (Collider::cuboid(9.0, 0.5, 1.0), Transform::from_xyz(0.0, 0.5, -3.0)),
        (Collider::cuboid(9.0, 3.0, 0.5), Transform::from_xyz(0.0, 3.0, -4.5)),
    ];
    let deck = world.spawn((RigidBody::KinematicPositionBased, Transform::default(), parts)).id();
    let mut config = CharacterConfig::default();
    config.climb.mantle_height = 1.2;
    let hero =
        world.spawn((Character::default(), config, Transform::from_xyz(0.0, STANDING, 0.0))).id();
    game.before_tick(move |mut all: Query<&mut Transform>, time: Res<Time>| {
        all.get_mut(deck).unwrap().translation += CRUISE * time.delta_secs();
    });
    game.play(0.5);
    (game, deck, hero)
}

/// Calls `ask` with the character and its world.
fn ask<T: 'static>(
    game: &mut Game,
    hero: Entity,
    ask: impl Fn(&Character, &CharacterWorld) -> T + Send + Sync + 'static,
) -> T {
    let system = move |all: Query<&Character>, worlds: CharacterWorlds| {
        ask(all.get(hero).unwrap(), &worlds.get(hero).unwrap())
    };
    game.once(system)
}

#[test]
fn a_mantle_on_a_deck_is_foreseen_made_explained_and_recorded() {
    for setup in [Setup::variable(EVEN, 1), Setup::fixed(FAST, 1)] {
        let (mut game, _, hero) = aboard(Game::new(setup));
        #[cfg(feature = "recording")]
        game.edit::<Character>(hero).start_recording(10.0).unwrap();
        game.world_mut()
            .entity_mut(hero)
            .insert(MovementInput::default().with_forward(true).with_grab(true));
        game.play(0.25);
        let foreseen = ask(&mut game, hero, |it, world| it.trajectory(world, 2.5, 1).unwrap());
        let mut has_mantled = false;
        game.watch(2.5, |game| has_mantled |= game.snapshot(hero).mode == Mode::Mantle);
        let now = game.snapshot(hero).position;
        assert!(has_mantled && (now.y - 1.0 - STANDING).abs() < 1e-3, "{setup:?}");
        assert!(foreseen[0].position.distance(now) < 0.05, "{setup:?}: {foreseen:?}, not {now}");
        assert_eq!(
            ask(&mut game, hero, |it, world| it.blockers(world).unwrap()[0].reason),
            Reason::Wall
        );

        #[cfg(feature = "recording")]
        {
            let replay =
                sealegs::Replay::from_bytes(&ask(&mut game, hero, |it, _| it.recording().unwrap()))
                    .unwrap();
            assert!(
                replay.len() > 160
                    && (0..replay.len()).all(|index| replay.tick(index).unwrap().is_exact)
            );
        }
    }
}

#[test]
fn a_move_arrives_on_an_entity_or_names_the_one_in_its_way() {
    let (mut game, deck, hero) = aboard(Game::new(Setup::fixed(FAST, 1)));
    let body = ask(&mut game, hero, move |_, world| world.body_handle(deck).unwrap());
    let crate_ = game.get::<Children>(deck)[1];
    let [near, far] = [1.0, -9.0].map(|z| {
        let layered = LayeredMove::to([2.0, STANDING, z], 0.4).on_body(body);
        let id = game.edit::<Character>(hero).add_move(layered).unwrap();
        game.play(0.5);
        id
    });
    let heard = game.events(hero);
    assert!(
        heard.iter().any(|it| matches!(*it, CharacterEventKind::Arrived { id, .. } if id == near))
    );
    let is_told = |it: &_| matches!(*it, CharacterEventKind::MoveBlocked { id, collider, .. } if (id, collider) == (far, Some(crate_)));
    assert!(heard.iter().any(is_told));
}

#[test]
fn a_cameras_arm_and_a_free_place_are_found_on_a_moving_deck() {
    let (mut game, deck, hero) = aboard(Game::new(Setup::fixed(FAST, 1)));
    let middle = game.get::<Transform>(deck).translation + Vec3::Y * STANDING;
    // The crate is 2 m ahead of there, 2 m deep and 1 m high, and the wall is right behind it.
    let (arm, moved) = ask(&mut game, hero, move |it, world| {
        let arm = it.cast_ball(world, middle + Vec3::Y, Vec3::NEG_Z * 9.0, 0.2).unwrap();
        let inside = middle + Vec3::NEG_Z * 2.1;
        (arm.unwrap().distance, it.find_free_place(world, inside, 2.0).unwrap().unwrap() - inside)
    });
    assert!((arm - 3.8).abs() < 0.01, "{arm}");
    assert!(moved.distance(Vec3::Z * 0.42) < 0.01, "{moved}");
}

#[cfg(feature = "gizmos")]
#[test]
fn the_gizmos_are_drawn_around_the_characters_transform() {
    use bevy::gizmos::{GizmoHandles, GizmoPlugin};

    let drawing = (AssetPlugin::default(), bevy::mesh::MeshPlugin, GizmoPlugin);
    let mut game = Game::with_plugin(
        Setup::fixed(FAST, 1),
        (CharacterPlugin::default(), drawing, CharacterGizmosPlugin),
    );
    (game, ..) = aboard(game);
    for _ in 0..5 {
        game.frame();
        let world = game.world_mut();
        let (character, drawn) = world.query::<(&Character, &Transform)>().single(world).unwrap();
        let handle = world.resource::<GizmoHandles>().handles().values().flatten().next().unwrap();
        let ends = &world.resource::<Assets<GizmoAsset>>().get(handle).unwrap().list_positions;
        assert_eq!(ends.len(), 2 * character.debug_lines().len());
        for end in ends[..40].iter().map(|end| end - drawn.translation) {
            assert!((end.distance(Vec3::Y * end.y.clamp(-0.6, 0.6)) - 0.3).abs() < 1e-4);
        }
    }
}
