//! A character's state as a component.

use bevy::ecs::entity::EntityHashMap;

use crate::rig::*;

/// Makes a game with a rider on a deck that has come from `x`, after this many other bodies.
fn ferry(x: f32, others: usize) -> (Game, [Entity; 2]) {
    let mut game = Game::new(Setup::fixed(EVEN, 1));
    let world = game.world_mut();
    (0..others).for_each(|_| _ = world.spawn((RigidBody::Fixed, Transform::default())));
    let deck = (RigidBody::KinematicVelocityBased, Collider::cuboid(9.0, 0.5, 9.0));
    let deck = world
        .spawn((deck, Velocity::linear(Vec3::X * 3.0), Transform::from_xyz(x, -0.5, 0.0)))
        .id();
    let rider =
        (Character::default(), CharacterState::default(), Transform::from_xyz(x, STANDING, 0.0));
    let rider = world.spawn(rider).id();
    game.watch(0.5, |_| {});
    (game, [deck, rider])
}

fn place(game: &Game, [deck, rider]: [Entity; 2]) -> Vec3 {
    let drawn = |entity| game.world().get::<Transform>(entity).unwrap().translation;
    drawn(rider) - drawn(deck)
}

#[test]
fn a_state_that_is_sent_to_another_app_goes_on_there_as_it_does_here() {
    let ((mut here, ours), (mut there, theirs)) = (ferry(0.0, 0), ferry(40.0, 3));
    let state = |game: &Game, rider| game.world().get::<CharacterState>(rider).unwrap().clone();
    let idle = state(&here, ours[1]);
    here.watch(0.2, |_| {});
    assert_eq!(state(&here, ours[1]), idle);

    let input = MovementInput::default().with_forward(true).with_jump(true);
    here.world_mut().entity_mut(ours[1]).insert(input.with_jump(false));
    here.watch(0.5, |_| {});
    let mut sent: CharacterState =
        serde_json::from_str(&serde_json::to_string(&state(&here, ours[1])).unwrap()).unwrap();
    assert!(sent == state(&here, ours[1]) && sent != idle);
    Component::map_entities(&mut sent, &mut EntityHashMap::from([(ours[0], theirs[0])]));
    there.world_mut().entity_mut(theirs[1]).insert(sent);
    for (game, rider) in [(&mut here, ours[1]), (&mut there, theirs[1])] {
        game.world_mut().entity_mut(rider).insert(input);
        (0..20).for_each(|_| _ = game.frame());
    }
    assert!(place(&here, ours).z < -1.0 && place(&here, ours).y > 2.0);
    assert!(place(&here, ours).distance(place(&there, theirs)) < 0.001);
}
