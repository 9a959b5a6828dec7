//! Several physics contexts in one app.

use super::rig::*;

/// Adds a context with the Moon's gravity, and a floor whose top is at -2.
fn moon(game: &mut Game) -> (Entity, Entity) {
    let configuration =
        RapierConfiguration { gravity: Vec3::NEG_Y * 1.62, ..RapierConfiguration::new(1.0) };
    let context = game.spawn((RapierContextSimulation::default(), configuration));
    let floor = game.block([0.0, -2.5, 0.0], [20.0, 0.5, 20.0]);
    game.insert(floor, RapierContextEntityLink(context));
    (context, floor)
}

#[test]
fn each_character_has_the_colliders_the_gravity_and_the_pauses_of_its_own_context() {
    for setup in Setup::exact() {
        let (mut game, earthling) = Game::on_floor(setup);
        let ((moon, floor), astronaut) = (moon(&mut game), game.character([0.0; 3]));
        game.insert(astronaut, RapierContextEntityLink(moon));
        game.play(1.0);
        assert_near(game.snapshot(astronaut).vertical_speed, -1.62, 0.06, setup);
        game.play(1.0);
        assert_eq!(game.snapshot(astronaut).stand_collider, Some(floor));
        assert_near(
            game.snapshot(earthling).position.distance(Vec3::Y * STANDING),
            0.0,
            1.0e-3,
            setup,
        );

        game.edit::<RapierConfiguration>(moon).physics_pipeline_active = false;
        [earthling, astronaut].into_iter().for_each(|walker| game.walk(walker, Vec3::X));
        game.play(1.0);
        assert!(game.drawn(earthling).translation.x > 1.8);
        assert_eq!(game.drawn(astronaut).translation.x, 0.0);
    }
}

#[test]
fn a_character_that_changes_context_takes_its_body_along_and_forgets_its_ground() {
    for setup in Setup::exact() {
        let (mut game, hero) = Game::on_floor(setup);
        let (earth, (moon, floor)) = (game.context(), moon(&mut game));
        game.play(0.1);
        game.insert(hero, RapierContextEntityLink(moon));
        game.play(0.5);
        assert_near(game.snapshot(hero).foot_position.y, -0.5 * 1.62 * 0.25, 0.03, setup);
        game.play(1.5);
        assert_eq!(game.snapshot(hero).stand_collider, Some(floor));
        let bodies = [earth, moon].map(|of| game.get::<RapierRigidBodySet>(of).bodies.len());
        assert_eq!(bodies, [0, 1]);
    }
}

#[test]
fn a_seat_is_not_taken_for_the_body_with_its_handle_in_another_context() {
    let mut game = Game::new(Setup::fixed(FAST, 1));
    let (moon, _) = moon(&mut game);
    let seats = [0.0, 1.0]
        .map(|x| game.spawn((RigidBody::KinematicPositionBased, Transform::from_xyz(x, 0.0, 0.0))));
    game.insert(seats[1], RapierContextEntityLink(moon));
    game.play(0.1);
    assert_eq!(
        game.get::<RapierRigidBodyHandle>(seats[0]).0,
        game.get::<RapierRigidBodyHandle>(seats[1]).0
    );
    let hero = game.spawn((Character::default(), Seat::new(seats[0], Transform::IDENTITY)));
    game.play(0.1);
    game.insert(hero, RapierContextEntityLink(moon));
    game.play(0.2);
    assert!(game.snapshot(hero).is_falling && !game.has::<Seat>(hero));
    assert_eq!(game.snapshot(hero).position.x, 0.0);
}
