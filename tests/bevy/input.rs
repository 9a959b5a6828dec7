//! The input component, whenever in a frame the game writes it.

use bevy::ecs::schedule::ScheduleLabel;

use super::rig::*;

#[derive(Resource, Default)]
struct IsDown(bool);

#[test]
fn a_press_of_one_frame_is_one_jump_wherever_it_falls_between_ticks() {
    let very_fast = Setup::fixed(&[1.0 / 500.0], 1);
    for setup in Setup::all().into_iter().chain([very_fast]) {
        for schedule in [PreUpdate.intern(), Update.intern()] {
            let (mut game, hero) = Game::on_floor(setup);
            // A doubled press would use an air jump.
            game.edit::<CharacterConfig>(hero).jump.air_jumps = 3;
            let press = |is_down: Res<IsDown>, mut input: Single<&mut MovementInput>| {
                input.jump = is_down.0;
            };
            game.init_resource::<IsDown>().add_systems(schedule, press);
            for delay in 0..9 {
                (0..delay).for_each(|_| _ = game.frame());
                game.insert_resource(IsDown(true));
                game.frame();
                game.insert_resource(IsDown(false));
                game.play(1.2);
                assert_eq!(game.jumps(hero), 1, "{setup:?} {schedule:?} {delay}");
            }
        }
    }
}

#[test]
fn a_held_button_is_one_jump() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        game.edit::<MovementInput>(hero).jump = true;
        game.play(2.5);
        assert_eq!(game.jumps(hero), 1, "{setup:?}");
    }
}

#[test]
fn input_that_is_written_before_the_step_acts_in_that_tick() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(EVEN, 1));
    let steer = |mut input: Single<&mut MovementInput>| input.velocity = Some(Vec3::X * 3.0);
    game.add_systems(
        FixedUpdate,
        steer.after(PhysicsSet::Writeback).before(CharacterSystems::Step),
    );
    game.frame();
    assert_near(game.snapshot(hero).position.x, 3.0 * TICK, 1.0e-5, "one tick");
}

#[test]
fn forward_is_the_direction_that_the_game_gives() {
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    let camera = Transform::from_xyz(-3.0, 2.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
    game.edit::<Character>(hero).set_forward_direction(camera.forward());
    game.edit::<MovementInput>(hero).forward = true;
    game.play(0.5);
    assert_near(game.snapshot(hero).linear_velocity.distance(Vec3::X * 2.0), 0.0, 1.0e-3, "");
}
