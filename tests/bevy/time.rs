//! Pauses and slow motion.

use super::platforms::{Course, Drive};
use super::rig::*;

#[derive(Resource, PartialEq)]
struct IsPlaying(bool);

#[derive(Clone, Copy, Debug)]
enum Pause {
    Pipeline,
    RunCondition,
    CharactersAlone,
    VirtualTime,
    TimeScale,
}

/// Returns the mode with its time running at `scale` times the speed.
fn scaled(mut mode: TimestepMode, scale: f32) -> TimestepMode {
    let (TimestepMode::Fixed { dt: pace, .. }
    | TimestepMode::Variable { time_scale: pace, .. }
    | TimestepMode::Interpolated { time_scale: pace, .. }) = &mut mode;
    *pace *= scale;
    mode
}

const PAUSES: [Pause; 5] = {
    use Pause::*;
    [Pipeline, RunCondition, CharactersAlone, VirtualTime, TimeScale]
};

fn pausable(setup: Setup, pause: Pause) -> (Game, Entity) {
    let (mut game, hero) = Game::on_floor(setup);
    let set = match pause {
        Pause::CharactersAlone => CharacterSystems::Step.intern(),
        _ => PhysicsSet::StepSimulation.intern(),
    };
    game.insert_resource(IsPlaying(true));
    game.configure_sets(setup.schedule, set.run_if(resource_equals(IsPlaying(true))));
    (game, hero)
}

fn set_playing(game: &mut Game, pause: Pause, is_playing: bool) {
    let (context, mode, speed) = (game.context(), game.setup.mode, f32::from(is_playing));
    match pause {
        Pause::Pipeline => {
            game.edit::<RapierConfiguration>(context).physics_pipeline_active = is_playing
        }
        Pause::RunCondition | Pause::CharactersAlone => {
            _ = game.insert_resource(IsPlaying(is_playing))
        }
        Pause::TimeScale => _ = game.insert_resource(scaled(mode, speed)),
        Pause::VirtualTime => {
            game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed)
        }
    }
}

#[test]
fn a_paused_character_is_still_on_screen_and_then_goes_on_with_its_jump() {
    let setups = [Setup::variable(FAST, 1), Setup::fixed(FAST, 1), Setup::interpolated(FAST, 1)];
    for setup in setups {
        for pause in PAUSES {
            let (mut game, hero) = pausable(setup, pause);
            game.edit::<CharacterConfig>(hero).jump.air_jumps = 1;
            game.tap_jump(hero);
            game.play(0.2);

            set_playing(&mut game, pause, false);
            (0..4).for_each(|_| _ = game.frame());
            let (frozen, snapshot) = (game.drawn(hero), game.snapshot(hero));
            for _ in 0..20 {
                game.tap_jump(hero);
                game.frame();
                assert_eq!(
                    (game.drawn(hero), game.snapshot(hero)),
                    (frozen, snapshot),
                    "{setup:?} {pause:?}"
                );
            }

            (0..3).for_each(|_| _ = game.frame());
            set_playing(&mut game, pause, true);
            let mut apex = 0.0_f32;
            game.watch(1.0, |game| apex = apex.max(game.snapshot(hero).position.y - STANDING));
            assert_near(apex, JUMP_HEIGHT, 0.01 * JUMP_HEIGHT, (setup, pause));
            assert_eq!(game.jumps(hero), 1, "{setup:?} {pause:?}");
        }
    }
}

#[test]
fn a_rider_stays_on_a_deck_whose_animation_goes_on_through_a_pause() {
    for setup in Setup::exact() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Shuttle, Drive::Animation);
        let place = game.place_on(deck, rider);
        for is_playing in [false, true] {
            set_playing(&mut game, Pause::Pipeline, is_playing);
            game.watch(2.5, |game| {
                assert_near(game.place_on(deck, rider).distance(place), 0.0, 1.0e-4, setup);
            });
        }
    }
}

#[test]
fn slow_motion_slows_a_character_as_it_does_the_world() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        game.insert_resource(scaled(setup.mode, 0.25));
        game.walk(hero, Vec3::X);
        game.play(1.0);
        let (start, began) = (game.drawn(hero).translation.x, game.time());
        game.play(4.0);
        let speed = (game.drawn(hero).translation.x - start) / (game.time() - began);
        assert_near(speed, 0.5, 0.005, setup);
    }
}

#[test]
fn a_character_with_a_disabled_body_is_frozen() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    game.walk(hero, Vec3::X);
    game.play(0.5);
    game.insert(hero, RigidBodyDisabled);
    game.frame();
    let frozen = game.drawn(hero);
    game.watch(0.5, |game| assert_eq!(game.drawn(hero), frozen));
    game.world_mut().entity_mut(hero).remove::<RigidBodyDisabled>();
    game.play(0.5);
    assert_near(game.drawn(hero).translation.x - frozen.translation.x, 1.0, 0.05, "it walks on");
}

#[test]
fn a_press_in_the_frame_that_ends_a_pause_counts() {
    for pause in PAUSES {
        for frames in 5..11 {
            let (mut game, hero) = pausable(Setup::fixed(FAST, 1), pause);
            set_playing(&mut game, pause, false);
            (0..frames).for_each(|_| _ = game.frame());
            set_playing(&mut game, pause, true);
            game.tap_jump(hero);
            game.play(0.1);
            assert_eq!(game.jumps(hero), 1, "{pause:?} {frames}");
        }
    }
}

#[test]
fn a_frozen_rider_is_drawn_on_its_deck() {
    for setup in Setup::exact() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Train(4.0), Drive::EachTick);
        let place = game.place_on(deck, rider);
        let check = |game: &mut Game| {
            assert_near(game.place_on(deck, rider).distance(place), 0.0, 1.0e-4, setup)
        };
        game.insert(rider, RigidBodyDisabled);
        game.watch(1.0, check);
        game.world_mut().entity_mut(rider).remove::<RigidBodyDisabled>();
        game.watch(1.0, check);
    }
}
