//! The `Transform`s between ticks.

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

#[test]
fn a_walk_off_a_deck_that_is_drawn_ahead_of_the_physics_does_not_jerk_back() {
    let (mut game, _, rider) =
        Game::riding(Setup::fixed(FAST, 1), Course::Train(8.0), Drive::Animation);
    game.block([0.0, -0.8, 0.0], [200.0, 0.3, 200.0]);
    game.edit::<MovementInput>(rider).run = true;
    game.walk(rider, Vec3::Z);
    let mut last = game.drawn(rider).translation.x;
    game.watch(3.5, |game| {
        let now = game.drawn(rider).translation.x;
        assert!(now > std::mem::replace(&mut last, now) - 2.0e-3);
    });
    assert!(game.snapshot(rider).is_on_ground && !game.snapshot(rider).is_on_platform);
    assert_near(last, game.snapshot(rider).position.x, 1.0e-3, "the lead has gone");
}

#[test]
fn a_deck_that_teleports_between_ticks_takes_its_rider_along_or_leaves_it() {
    for (follows, jumps) in [(true, false), (true, true), (false, false)] {
        let (mut game, _, rider) =
            Game::riding(Setup::fixed(FAST, 1), Course::Train(0.0), Drive::Velocity);
        game.edit::<CharacterConfig>(rider).platform.follow_teleport = follows;
        let deck = game.snapshot(rider).stand_body.unwrap();
        let teleport = move |mut all: Query<&mut Transform>,
                             mut input: Single<&mut MovementInput>| {
            all.get_mut(deck).unwrap().translation.x += 50.0;
            input.jump = jumps;
        };
        game.add_systems(Update, teleport.run_if(run_once));
        let wanted = if follows { 53.0 } else { 3.0 };
        game.watch(0.8, |game| {
            assert_near(game.drawn(rider).translation.x, wanted, 1.0e-3, (follows, jumps))
        });
    }
}
