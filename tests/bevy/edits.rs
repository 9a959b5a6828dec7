//! A game's own writes to the `Transform`s that the plugin draws.

use super::logs;
use super::platforms::{Course, Drive};
use super::rig::*;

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
fn a_body_that_the_game_also_moves_in_every_frame_makes_both_moves() {
    for frames in [FAST, SLOW, UNEVEN] {
        let mut game = Game::new(Setup::fixed(frames, 1));
        let velocity = Velocity { linear: Vec3::X * 4.0, angular: Vec3::Y * 0.3 };
        let boat = game.spawn((RigidBody::KinematicVelocityBased, velocity, Transform::IDENTITY));
        game.add_systems(Update, move |time: Res<Time>, mut boat: Single<&mut Transform>| {
            boat.translation.x += time.delta_secs();
            boat.translation.y = 0.2 * time.elapsed_secs().sin();
            boat.rotate_y(0.1 * time.delta_secs());
        });
        game.play(5.0);
        let (drawn, time) = (game.drawn(boat), game.time());
        // It is drawn a tick late, and its first edit may cost another.
        assert_near(drawn.translation.x, 5.0 * time, 2.01 * 4.0 * TICK, frames);
        assert_near(drawn.translation.y, 0.2 * time.sin(), 1.0e-5, frames);
        assert_near(drawn.rotation.to_scaled_axis().y, 0.4 * time, 2.01 * 0.3 * TICK, frames);
    }
}

#[test]
fn a_rider_that_is_turned_in_every_frame_also_turns_with_its_disc() {
    for setup in Setup::exact() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Disc(90.0), Drive::EachTick);
        game.add_systems(
            Update,
            |time: Res<Time>, mut rider: Single<&mut Transform, With<Character>>| {
                rider.rotate_y(0.2 * time.delta_secs());
            },
        );
        let turn = |game: &Game| game.drawn(deck).rotation.inverse() * game.drawn(rider).rotation;
        let (first, began, place) = (turn(&game), game.time(), game.place_on(deck, rider));
        game.watch(2.0, |game| {
            let wanted = Quat::from_rotation_y(0.2 * (game.time() - began)) * first;
            assert_near((turn(game) * Vec3::X).distance(wanted * Vec3::X), 0.0, 1.0e-3, setup);
            assert_near(game.place_on(deck, rider).distance(place), 0.0, 1.0e-4, setup);
        });
    }
}

/// Fails unless the character, which has just jumped from a height of 0, reaches the full height.
#[track_caller]
fn assert_full_jump(game: &mut Game, hero: Entity) {
    let mut apex = 0.0_f32;
    game.watch(0.7, |game| apex = apex.max(game.drawn(hero).translation.y - STANDING));
    assert_near(apex, JUMP_HEIGHT, 0.01 * JUMP_HEIGHT, game.setup);
}

#[test]
fn a_character_that_is_clamped_to_an_area_can_jump_at_its_edge() {
    for setup in Setup::exact() {
        let (mut game, hero) = Game::on_floor(setup);
        game.add_systems(Update, |mut hero: Single<&mut Transform, With<Character>>| {
            hero.translation.x = hero.translation.x.min(1.0);
        });
        game.walk(hero, Vec3::X);
        game.play(1.5);
        game.tap_jump(hero);
        assert_full_jump(&mut game, hero);
        // The walk goes on for a frame before the game clamps it again.
        assert_near(game.drawn(hero).translation.x, 1.0, 2.01 * SLOW[0], setup);
    }
}

#[test]
fn a_jump_goes_on_when_the_character_is_given_a_parent_in_place() {
    for setup in Setup::exact() {
        let (mut game, hero) = Game::on_floor(setup);
        let room = game.spawn(Transform::from_xyz(7.0, 3.0, 0.0).looking_to(Vec3::X, Vec3::Y));
        game.tap_jump(hero);
        game.play(0.1);
        game.world_mut().entity_mut(hero).set_parent_in_place(room);
        assert_full_jump(&mut game, hero);
        assert_near(game.drawn(hero).translation.xz().length(), 0.0, 1.0e-5, setup);
    }
}

#[test]
fn a_shift_of_the_origin_is_not_seen_on_the_deck() {
    const SHIFT: Vec3 = Vec3::new(-64.0, 0.0, 0.0);
    fn shift(roots: Query<(&mut Transform, Option<&mut Character>), Without<ChildOf>>) {
        for (mut transform, character) in roots {
            transform.translation += SHIFT;
            if let Some(mut character) = character {
                character.shift_origin(SHIFT).unwrap();
            }
        }
    }
    for setup in Setup::exact() {
        for (is_in_tick, is_jumping) in [(false, false), (true, false), (false, true), (true, true)]
        {
            // A shift from `Update` puts a deck where it was drawn, which is up to a tick behind.
            if is_jumping && !is_in_tick && setup.is_fixed() {
                continue;
            }
            let (mut game, deck, rider) = Game::riding(setup, Course::Train(4.0), Drive::Velocity);
            let place = game.place_on(deck, rider);
            if is_jumping {
                game.tap_jump(rider);
                game.play(0.2);
            }
            match is_in_tick {
                true => game.before_tick(shift.run_if(run_once)),
                false => _ = game.add_systems(Update, shift.run_if(run_once)),
            }
            // A deck that has jumped is drawn at the end of that tick, and so up to a tick ahead.
            let allowed = if is_jumping { 0.01 + 4.0 * TICK } else { 1.0e-3 };
            game.watch(1.2, |game| {
                assert_near(game.place_on(deck, rider).x, place.x, allowed, (setup, is_in_tick));
                assert!(
                    game.drawn(deck)
                        .translation
                        .x
                        .abs()
                        .min((game.drawn(deck).translation - SHIFT).x.abs())
                        < 15.0
                );
            });
            assert_near(game.place_on(deck, rider).distance(place), 0.0, 0.01, (setup, is_in_tick));
        }
    }
}

#[test]
fn a_fall_that_ends_in_a_respawn_is_counted_once() {
    for setup in Setup::all() {
        let mut game = Game::new(setup);
        game.spawn((Character::default(), Transform::from_xyz(30.0, 50.0, 0.0)));
        let (send, deaths) = std::sync::mpsc::channel();
        game.add_systems(Update, move |hero: Single<(&CharacterSnapshot, &mut Transform)>| {
            let (snapshot, mut transform) = hero.into_inner();
            if snapshot.position.y < 45.0 {
                transform.translation.y = 50.0;
                send.send(()).unwrap();
            }
        });
        // A fall of 5 m takes 1.01 s.
        game.play(3.7);
        assert_eq!(deaths.try_iter().count(), 3, "{setup:?}");
    }
}

#[test]
fn a_teleport_between_the_physics_and_the_step_is_kept() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        let teleport = |mut hero: Single<&mut Transform, With<Character>>| hero.translation.x = 9.0;
        let teleport = teleport.after(PhysicsSet::Writeback).before(CharacterSystems::Step);
        game.add_systems(setup.schedule, teleport.run_if(run_once));
        game.play(0.2);
        assert_eq!(game.snapshot(hero).position.x, 9.0, "{setup:?}");
    }
}
