//! What the plugin logs about a set-up.

use super::logs;
use super::rig::*;

#[test]
fn a_body_and_a_collider_from_another_controller_are_replaced() {
    for body in [RigidBody::Dynamic, RigidBody::KinematicPositionBased] {
        let mut game = Game::new(Setup::variable(EVEN, 1));
        game.floor();
        let hero = game.character([0.0; 3]);
        game.insert(hero, (Name::new("migrant"), body, Collider::capsule_y(1.0, 0.5)));
        game.play(0.5);
        logs::assert_one("migrant", "brings its own RigidBody");
        assert_near(game.drawn(hero).translation.distance(Vec3::Y * STANDING), 0.0, 1.0e-3, "");
    }
}

#[test]
fn an_app_without_physics_is_told_so() {
    logs::listen();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, CharacterPlugin::default()));
    app.add_systems(Update, (|| {}).after(PhysicsSet::StepSimulation));
    app.world_mut().spawn(Character::default());
    (0..3).for_each(|_| app.update());
    assert_eq!(logs::take("has no RapierPhysicsPlugin").len(), 1);
}
