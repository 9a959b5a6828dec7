//! The `Transform`s between ticks, and a game's own writes to them.

use super::logs;
use super::platforms::{Course, Drive};
use super::rig::*;

/// Fails unless `entity` is drawn moving at `speed` in each of many frames.
#[track_caller]
fn assert_smooth(game: &mut Game, entity: Entity, speed: f32) {
    for _ in 0..50 {
        let (before, length) = (game.drawn(entity).translation, game.frame());
        let drawn_speed = game.drawn(entity).translation.distance(before) / length;
        assert_near(drawn_speed, speed, 0.01 * speed, game.setup);
    }
}

#[test]
fn a_walker_advances_evenly_in_every_frame() {
    let interpolated = [FAST, SLOW, UNEVEN].map(|frames| Setup::interpolated(frames, 1));
    for setup in Setup::exact().into_iter().chain(interpolated) {
        let (mut game, hero) = Game::on_floor(setup);
        game.walk(hero, Vec3::X);
        game.play(0.5);
        assert_smooth(&mut game, hero, 2.0);
    }
}

#[test]
fn a_rider_advances_evenly_in_every_frame() {
    for setup in Setup::exact() {
        for drive in super::platforms::DRIVES {
            let (mut game, _, rider) = Game::riding(setup, Course::Train(5.0), drive);
            assert_smooth(&mut game, rider, 5.0);
        }
    }
}

#[test]
fn without_body_interpolation_a_deck_moves_only_in_ticks_and_its_rider_stays_on_it() {
    let plugin = CharacterPlugin::default().with_body_interpolation(false);
    let mut game = Game::with_plugin(Setup::fixed(FAST, 1), plugin);
    let deck = game.deck(Course::Train(5.0), Drive::EachTick);
    let rider = game.character([0.0; 3]);
    game.play(1.0);
    let place = game.place_on(deck, rider);
    game.watch(1.0, |game| {
        let last_tick = game.world().resource::<Time<Fixed>>().elapsed_secs();
        assert_near(game.drawn(deck).translation.x, 5.0 * last_tick, 1.0e-4, "the deck");
        assert_near(game.place_on(deck, rider).distance(place), 0.0, 1.0e-4, "the rider");
    });
}

#[test]
fn interpolation_changes_nothing_in_the_physics() {
    let tumble = |frames, is_on| {
        let plugin = CharacterPlugin::default().with_body_interpolation(is_on);
        let mut game = Game::with_plugin(Setup::fixed(frames, 1), plugin);
        game.floor();
        let die = game.block([0.0, 2.0, 0.0], [0.3; 3]);
        let throw = Velocity { linear: Vec3::X * 3.0, angular: Vec3::new(5.0, 1.0, 2.0) };
        game.insert(die, (RigidBody::Dynamic, throw));
        let (send, poses) = std::sync::mpsc::channel();
        game.add_systems(FixedLast, move |all: Query<&Transform>| {
            send.send(*all.get(die).unwrap()).unwrap();
        });
        game.play(2.1);
        poses.try_iter().take(120).collect::<Vec<_>>()
    };
    assert_eq!(tumble(FAST, true), tumble(FAST, false));
    assert_eq!(tumble(SLOW, true), tumble(FAST, false));
}

#[test]
fn a_body_that_the_game_moves_between_ticks_goes_there() {
    let mut game = Game::new(Setup::fixed(FAST, 1));
    let ball = game.spawn((RigidBody::Dynamic, Collider::ball(0.5), Transform::IDENTITY));
    for frames in 5..10 {
        (0..frames).for_each(|_| _ = game.frame());
        game.edit::<Transform>(ball).translation.x = frames as f32;
        game.watch(0.1, |game| assert_eq!(game.drawn(ball).translation.x, frames as f32));
    }
}

#[test]
fn fixed_systems_see_the_true_pose_and_update_sees_the_drawn_one() {
    let (mut game, _, rider) =
        Game::riding(Setup::fixed(FAST, 1), Course::Shuttle, Drive::EachTick);
    let is_true = |rider: Single<(&Transform, &CharacterSnapshot)>| {
        assert_eq!(rider.0.translation, rider.1.position);
    };
    game.before_tick(is_true);
    game.after_tick(is_true);
    let (send, seen) = std::sync::mpsc::channel();
    game.add_systems(Update, move |rider: Single<&Transform, With<Character>>| {
        send.send(rider.translation).unwrap();
    });
    game.watch(0.5, |game| assert_eq!(seen.try_recv(), Ok(game.drawn(rider).translation)));
}

#[test]
fn a_jump_from_a_deck_that_is_drawn_ahead_of_the_physics_does_not_jerk_back() {
    let setup = Setup::fixed(EVEN, 1);
    let (mut game, deck, rider) = Game::riding(setup, Course::Train(10.0), Drive::Animation);
    let start = game.place_on(deck, rider);
    game.tap_jump(rider);
    game.watch(1.3, |game| assert_near(game.place_on(deck, rider).x, start.x, 0.01, setup));
    assert_eq!(game.jumps(rider), 1);
}

#[test]
fn a_camera_with_the_step_offset_rises_gently_up_a_step() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    game.block([6.0, 0.0, 0.0], [5.0, 0.25, 5.0]);
    game.walk(hero, Vec3::X);
    let mut height = STANDING;
    game.watch(2.0, |game| {
        let now = game.drawn(hero).translation.y + game.get::<Character>(hero).step_offset();
        assert!((-1.0e-4..0.02).contains(&(now - height)), "{height} to {now}");
        height = now;
    });
    assert_near(height, STANDING + 0.25, 1.0e-3, "on the step");
}

#[test]
fn writing_the_transform_teleports_and_turns_a_character() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        game.block([5.0, 2.0, 0.0], [0.1, 2.0, 20.0]);
        let place = Transform::from_xyz(9.0, STANDING, 3.0).looking_to(Vec3::X, Vec3::Y);
        *game.edit::<Transform>(hero) = place;
        game.watch(0.3, |game| {
            assert_near(
                game.drawn(hero).translation.distance(place.translation),
                0.0,
                3.0e-3,
                setup,
            );
            assert_near(game.drawn(hero).forward().distance(Vec3::X), 0.0, 1.0e-5, setup);
        });
        assert!(game.snapshot(hero).is_on_ground);
    }
}

#[test]
fn turning_the_transform_in_every_frame_does_not_stop_a_jump() {
    for setup in Setup::exact() {
        let (mut game, hero) = Game::on_floor(setup);
        game.add_systems(Update, |mut hero: Single<&mut Transform, With<Character>>| {
            hero.rotate_y(0.01)
        });
        game.tap_jump(hero);
        let mut apex = 0.0_f32;
        game.watch(1.0, |game| apex = apex.max(game.drawn(hero).translation.y - STANDING));
        assert_near(apex, JUMP_HEIGHT, 0.01 * JUMP_HEIGHT, setup);
    }
}

#[test]
fn a_transform_that_is_not_finite_is_logged_and_ignored() {
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    game.insert(hero, (Name::new("lost"), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    game.play(0.2);
    logs::assert_one("lost", "`position` is [NaN");
    assert_near(game.drawn(hero).translation.distance(Vec3::Y * STANDING), 0.0, 1.0e-3, "");
}

#[test]
fn a_character_with_a_parent_lives_in_the_world() {
    for setup in Setup::exact() {
        let mut game = Game::new(setup);
        game.floor();
        let level = Transform::from_xyz(5.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
        let level = game.spawn(level.with_scale(Vec3::splat(2.0)));
        let local = Transform::from_xyz(0.0, 0.5 * STANDING, -1.0);
        let hero = game.spawn((Character::default(), local, ChildOf(level)));
        game.play(0.3);
        game.edit::<Transform>(level).translation.z += 4.0;
        game.watch(0.3, |game| {
            let off = game.drawn(hero).translation.distance(Vec3::new(7.0, STANDING, 0.0));
            assert_near(off, 0.0, 1.0e-3, setup);
        });
        assert_near(game.get::<Character>(hero).facing().distance(Vec3::X), 0.0, 1.0e-5, setup);
    }
}

#[test]
fn an_idle_character_leaves_its_components_unchanged() {
    for setup in Setup::exact() {
        let (mut game, _) = Game::on_floor(setup);
        game.play(0.5);
        type Busy =
            Or<(Changed<Transform>, Changed<CharacterSnapshot>, Changed<CharacterContacts>)>;
        let check = move |busy: Query<(), Busy>, mut has_run: Local<bool>| {
            assert!(!std::mem::replace(&mut *has_run, true) || busy.is_empty(), "{setup:?}");
        };
        game.add_systems(Last, check);
        game.play(0.5);
    }
}
