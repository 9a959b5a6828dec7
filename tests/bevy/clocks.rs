//! Decks that keep another time than the physics, and ground that moves with no kinematic body.

use super::platforms::{Course, Drive};
use super::rig::*;

const IN_TURN: &[f32] = &[1.0 / 60.0, 1.0 / 30.0];

/// Bevy's default set-up, in which a long frame slows the physics down.
fn by_default(frames: &'static [f32]) -> Setup {
    Setup { mode: TimestepMode::default(), ..Setup::variable(frames, 1) }
}

/// Jumps, and requires the character to be drawn over one spot of the deck until it has landed there.
#[track_caller]
fn jump_in_place(game: &mut Game, [deck, rider]: [Entity; 2], case: impl std::fmt::Debug + Copy) {
    let (start, mut apex) = (game.place_on(deck, rider), 0.0_f32);
    game.tap_jump(rider);
    game.watch(2.9, |game| {
        let offset = game.place_on(deck, rider) - start;
        assert_near(offset.xz().length(), 0.0, 0.01, case);
        apex = apex.max(offset.y);
    });
    assert_near(apex, JUMP_HEIGHT, 0.03 * JUMP_HEIGHT, case);
    assert!(game.snapshot(rider).is_on_platform, "{case:?}");
}

#[test]
fn a_jump_lands_where_it_began_whichever_clock_moves_the_deck() {
    let frames = [IN_TURN, UNEVEN, SLOW, FAST];
    let setups = frames.map(|it| [by_default(it), Setup::fixed(it, 1), Setup::interpolated(it, 1)]);
    for setup in setups.into_iter().flatten() {
        for (drive, speed) in
            [(Drive::EachFrame, 4.0), (Drive::Animation, 12.0), (Drive::EachTick, 8.0)]
        {
            let (mut game, deck, rider) = Game::riding(setup, Course::Train(speed), drive);
            jump_in_place(&mut game, [deck, rider], (setup, drive));
            assert_near(game.snapshot(rider).platform_velocity.x, speed, 0.01, (setup, drive));
        }
    }
}

#[test]
fn so_does_one_from_a_deck_whose_velocity_is_smoothed() {
    for (frames, period) in [(IN_TURN, 0.0), (UNEVEN, 0.0), (IN_TURN, 0.1), (EVEN, 0.05)] {
        let (mut game, mut travel) = (Game::new(by_default(frames)), 0.0);
        let deck = game.block([0.0, -0.2, 0.0], [9.0, 0.2, 9.0]);
        game.insert(deck, RigidBody::KinematicPositionBased);
        // The deck gets a new target once in each `period`, as it would over a network.
        game.add_systems(Update, move |time: Res<Time>, mut all: Query<&mut Transform>| {
            travel += 4.0 * time.delta_secs();
            if travel >= 4.0 * period - 1.0e-3 {
                all.get_mut(deck).unwrap().translation.x += std::mem::take(&mut travel);
            }
        });
        let rider = game.character([0.0; 3]);
        game.edit::<CharacterConfig>(rider).platform.velocity_smoothing = 0.3;
        game.play(3.0);
        let start = game.place_on(deck, rider);
        game.tap_jump(rider);
        game.play(2.9);
        let miss = game.place_on(deck, rider).distance(start);
        assert_near(miss, 0.0, 0.05 + 4.0 * period, (frames, period));
    }
}

#[test]
fn a_wall_gives_its_true_speed_whichever_clock_moves_it() {
    let frames = [IN_TURN, UNEVEN, SLOW, FAST, &[TICK, TICK, TICK, TICK, 0.1]];
    let setups = frames.map(|it| [by_default(it), Setup::fixed(it, 1), Setup::interpolated(it, 1)]);
    for (setup, speed) in setups.into_iter().flatten().flat_map(|it| [(it, 2.0), (it, 7.0)]) {
        let (mut game, _) = Game::on_floor(setup);
        let wall = game.block([-0.5 - 0.6 * speed, 2.0, 0.0], [0.1, 2.0, 5.0]);
        game.insert(wall, RigidBody::KinematicPositionBased);
        game.add_systems(Update, move |time: Res<Time>, mut all: Query<&mut Transform>| {
            all.get_mut(wall).unwrap().translation.x += speed * time.delta_secs();
        });
        let (speeds, seen) = std::sync::mpsc::channel();
        game.after_tick(move |hero: Single<&CharacterSnapshot>| {
            speeds.send(hero.linear_velocity.x).unwrap();
        });
        game.play(1.2);
        assert_near(seen.try_iter().fold(0.0, f32::max), speed, 0.01 * speed, (setup, speed));
    }
}

#[test]
fn a_jump_lands_where_it_began_if_the_first_long_frame_comes_in_the_air() {
    let (mut game, deck, rider) =
        Game::riding(by_default(EVEN), Course::Train(4.0), Drive::EachFrame);
    game.setup.frames = &[TICK, TICK, TICK, 0.05, TICK, TICK, 0.1];
    jump_in_place(&mut game, [deck, rider], "");
}

#[test]
fn a_deck_that_is_moved_by_the_same_step_in_each_tick_or_in_fixed_time_is_followed_too() {
    for (setup, is_fixed) in [(by_default(&[0.02, 0.04, 0.03]), false), (by_default(UNEVEN), true)]
    {
        let mut game = Game::new(setup);
        let deck = game.block([0.0, -0.2, 0.0], [9.0, 0.2, 9.0]);
        game.insert(deck, RigidBody::KinematicPositionBased);
        let slide =
            move |mut all: Query<&mut Transform>| all.get_mut(deck).unwrap().translation.x += 0.07;
        match is_fixed {
            true => game.add_systems(FixedUpdate, slide),
            false => game.add_systems(Update, slide),
        };
        let rider = game.character([0.0; 3]);
        game.play(1.0);
        jump_in_place(&mut game, [deck, rider], setup);
    }
}

#[test]
fn ground_that_moves_with_no_body_or_a_fixed_one_carries() {
    for setup in [Setup::variable(UNEVEN, 1), Setup::fixed(FAST, 1)] {
        for (has_body, is_child, moves_child) in [
            (false, false, true),
            (true, false, true),
            (false, true, false),
            (true, true, false),
            (true, true, true),
        ] {
            let (mut game, case) = (Game::new(setup), (setup, has_body, is_child, moves_child));
            let deck = game.block([0.0, -0.2, 0.0], [9.0, 0.2, 9.0]);
            let root = if is_child { game.spawn(Transform::from_xyz(1.0, 0.0, 0.0)) } else { deck };
            is_child.then(|| game.insert(deck, ChildOf(root)));
            has_body.then(|| game.insert(root, RigidBody::Fixed));
            let rider = game.character([2.0, 0.0, 0.0]);
            game.play(0.5);
            game.events(rider);
            let (start, moved) =
                (game.place_on(deck, rider), if moves_child { deck } else { root });
            game.add_systems(Update, move |time: Res<Time>, mut all: Query<&mut Transform>| {
                all.get_mut(moved).unwrap().translation +=
                    Vec3::new(4.0, -1.0, 0.0) * time.delta_secs();
            });
            game.play(1.0);
            assert_near(game.place_on(deck, rider).distance(start), 0.0, 1.0e-3, case);
            assert!(!game.events(rider).contains(&CharacterEventKind::LeftGround), "{case:?}");
            jump_in_place(&mut game, [deck, rider], case);
        }
    }
}

#[test]
fn ground_that_is_only_put_somewhere_stays_fixed() {
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    let floor = game.snapshot(hero).stand_collider.unwrap();
    game.edit::<Transform>(floor).translation.x += 20.0;
    game.play(0.2);
    game.edit::<Character>(hero).shift_origin(Vec3::X * 0.5).unwrap();
    for entity in [floor, hero] {
        game.edit::<Transform>(entity).translation.x += 0.5;
    }
    game.play(0.2);
    assert!(!game.has::<RigidBody>(floor) && game.snapshot(hero).is_on_ground);
    assert_near(game.snapshot(hero).position.x, 0.5, 1.0e-4, "");
}
