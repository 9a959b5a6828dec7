//! `Surface` as a component of a collider's entity.

use sealegs::Mode;

use super::rig::*;

#[test]
fn a_conveyor_carries_until_its_component_is_removed() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        let belt = game.snapshot(hero).stand_collider.unwrap();
        game.insert(belt, Surface::default().with_velocity(Vec3::X * 2.0));
        game.play(0.2);
        let (start, began) = (game.drawn(hero).translation.x, game.time());
        game.play(3.0);
        assert_near(
            (game.drawn(hero).translation.x - start) / (game.time() - began),
            2.0,
            0.02,
            setup,
        );
        game.world_mut().entity_mut(belt).remove::<Surface>();
        game.play(1.0);
        assert_near(game.snapshot(hero).linear_velocity.length(), 0.0, 1.0e-3, setup);
    }
}

#[test]
fn a_one_way_deck_is_jumped_through_and_dropped_through() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        let (floor, deck) =
            (game.snapshot(hero).stand_collider, game.block([0.0, 0.95, 0.0], [2.0, 0.05, 2.0]));
        game.insert(deck, Surface::default().with_one_way(Vec3::Y));
        game.tap_jump(hero);
        game.play(1.2);
        assert_eq!(game.snapshot(hero).stand_collider, Some(deck), "{setup:?}");
        game.edit::<MovementInput>(hero).drop_through = true;
        game.play(1.0);
        assert_eq!(game.snapshot(hero).stand_collider, floor, "{setup:?}");
    }
}

#[test]
fn only_a_climbable_wall_is_a_ladder() {
    for is_climbable in [false, true] {
        let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
        let wall = game.block([0.0, 5.0, -0.5], [1.0, 5.0, 0.1]);
        game.insert(wall, Surface::default().with_climbable(is_climbable));
        game.edit::<CharacterConfig>(hero).climb.ladders = true;
        *game.edit::<MovementInput>(hero) =
            MovementInput::default().with_forward(true).with_grab(true);
        game.play(1.5);
        let snapshot = game.snapshot(hero);
        let is_up = snapshot.mode == Mode::Ladder && snapshot.foot_position.y > 1.0;
        assert_eq!([is_up, snapshot.stand_collider == Some(wall)], [is_climbable; 2]);
    }
}

#[test]
fn a_tenth_of_the_grip_is_a_tenth_of_the_acceleration() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(EVEN, 1));
    let ice = game.snapshot(hero).stand_collider.unwrap();
    game.insert(ice, Surface::default().with_grip(0.1));
    game.walk(hero, Vec3::X);
    game.play(0.5);
    assert_near(game.snapshot(hero).move_speed, 2.5 * 0.5, 0.05, "after half a second");
}
