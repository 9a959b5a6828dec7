//! Snapshots, events, contacts, rays and sensors all speak of entities.

use super::platforms::{Course, Drive};
use super::rig::*;

fn cast_ray(
    game: &mut Game,
    from: Vec3,
    along: Vec3,
    without: Option<Entity>,
) -> Option<(Entity, f32)> {
    game.once(move |context: ReadRapierContext| {
        let filter = QueryFilter { exclude_rigid_body: without, ..default() };
        context.single().unwrap().cast_ray(from, along, 50.0, true, filter)
    })
}

/// Returns a receiver of every collision event from now on.
fn collisions(game: &mut Game) -> std::sync::mpsc::Receiver<CollisionEvent> {
    let (send, events) = std::sync::mpsc::channel();
    game.add_systems(Last, move |mut sent: MessageReader<CollisionEvent>| {
        sent.read().for_each(|event| send.send(*event).unwrap());
    });
    events
}

/// Says of each event between `pair` whether it is a start.
fn starts(events: impl Iterator<Item = CollisionEvent>, pair: [Entity; 2]) -> Vec<bool> {
    let named = events.map(|event| match event {
        CollisionEvent::Started(a, b, _) => (true, [a, b]),
        CollisionEvent::Stopped(a, b, _) => (false, [a, b]),
    });
    named
        .filter(|(_, [a, b])| [*a, *b] == pair || [*b, *a] == pair)
        .map(|(is_start, _)| is_start)
        .collect()
}

#[test]
fn a_ray_hits_the_character_where_it_is_even_on_a_fast_train() {
    for setup in Setup::all() {
        let (mut game, _, rider) = Game::riding(setup, Course::Train(50.0), Drive::Velocity);
        game.watch(0.2, |game| {
            let from = game.snapshot(rider).position + Vec3::Z * 2.0;
            let (hit, distance) = cast_ray(game, from, Vec3::NEG_Z, None).expect("a hit");
            assert_eq!(hit, rider);
            assert_near(distance, 1.7, 1.0e-3, setup);
        });
    }
}

#[test]
fn a_ray_can_leave_out_the_character_and_sees_it_crouch() {
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    let top =
        |game: &mut Game, without| cast_ray(game, Vec3::Y * 5.0, Vec3::NEG_Y, without).unwrap();
    assert_near(top(&mut game, None).1, 5.0 - 1.82, 1.0e-3, "standing");
    assert_eq!(Some(top(&mut game, Some(hero)).0), game.snapshot(hero).stand_collider);
    game.edit::<MovementInput>(hero).crouch = true;
    game.play(0.2);
    let half_height = HALF_HEIGHT * CharacterConfig::default().crouch.height_factor;
    assert_near(top(&mut game, None).1, 5.0 - 0.62 - 2.0 * half_height, 1.0e-3, "crouching");
    assert_near(
        game.get::<Collider>(hero).as_capsule().unwrap().half_height(),
        half_height,
        1.0e-6,
        "",
    );
}

#[test]
fn a_sensor_names_the_character_once_as_it_enters_and_once_as_it_leaves() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        let gate = game.block([2.0, 1.0, 0.0], [0.5, 1.0, 2.0]);
        game.insert(gate, (Sensor, ActiveEvents::COLLISION_EVENTS, CollidingEntities::default()));
        let events = collisions(&mut game);
        game.walk(hero, Vec3::X);
        game.play(1.0);
        assert!(game.get::<CollidingEntities>(gate).contains(hero));
        game.play(1.0);
        assert_eq!(starts(events.try_iter(), [gate, hero]), [true, false], "{setup:?}");
    }
}

#[test]
fn a_collision_event_names_the_character_and_its_despawning_ends_the_touch() {
    for setup in Setup::all() {
        let (mut game, hero) = Game::on_floor(setup);
        let cargo = game.block([1.5, 0.5, 0.0], [0.5; 3]);
        game.insert(cargo, (RigidBody::Dynamic, ColliderMassProperties::Mass(5_000.0)));
        game.insert(hero, ActiveEvents::COLLISION_EVENTS);
        let events = collisions(&mut game);
        game.walk(hero, Vec3::X);
        game.play(1.5);
        assert_near(game.drawn(cargo).translation.x, 1.5, 0.01, "the body bulldozes nothing");
        game.world_mut().despawn(hero);
        game.play(0.1);
        assert_eq!(starts(events.try_iter(), [cargo, hero]), [true, false], "{setup:?}");
    }
}

#[test]
fn the_snapshot_and_the_contacts_name_the_collider_and_its_body() {
    let mut game = Game::new(Setup::variable(EVEN, 1));
    let ship = game.spawn((
        RigidBody::KinematicVelocityBased,
        Velocity::linear(Vec3::Z),
        Transform::IDENTITY,
    ));
    let parts = [game.floor(), game.block([1.0, 1.0, 0.0], [0.1, 1.0, 5.0])];
    parts.into_iter().for_each(|part| game.insert(part, ChildOf(ship)));
    let hero = game.character([0.0; 3]);
    game.walk(hero, Vec3::X);
    game.play(1.0);
    let snapshot = game.snapshot(hero);
    assert_eq!((snapshot.stand_body, snapshot.stand_collider), (Some(ship), Some(parts[0])));
    let contacts = game.get::<CharacterContacts>(hero);
    assert!(contacts.iter().map(|contact| contact.collider).eq(parts));
    assert!(contacts.iter().all(|contact| contact.body == Some(ship)));
    assert_near(contacts[1].normal.distance(Vec3::NEG_X), 0.0, 1.0e-4, "the wall's normal");
}

#[test]
fn events_come_once_each_as_messages_and_to_observers() {
    use CharacterEventKind::*;
    for setup in Setup::all() {
        let (mut game, _, rider) = Game::riding(setup, Course::Train(0.0), Drive::EachTick);
        let (deck, roof) =
            (game.snapshot(rider).stand_body, game.block([3.0, 2.6, 0.0], [2.0, 0.1, 2.0]));
        let (send, observed) = std::sync::mpsc::channel();
        game.world_mut()
            .entity_mut(rider)
            .observe(move |on: On<CharacterEvent>| send.send(on.kind).unwrap());
        game.events(rider);
        game.tap_jump(rider);
        game.play(1.0);
        let events = game.events(rider);
        assert_eq!(events, observed.try_iter().collect::<Vec<_>>());
        let count = |is: &dyn Fn(CharacterEventKind) -> bool| {
            events.iter().filter(|kind| is(**kind)).count()
        };
        let counts = [
            count(&|kind| kind == Jumped),
            count(&|kind| kind == LeftGround),
            count(&|kind| matches!(kind, PlatformChanged { from, to: None, .. } if from == deck)),
            count(&|kind| matches!(kind, HitCeiling { collider, .. } if collider == roof)),
            count(&|kind| matches!(kind, Landed { .. })),
            count(&|kind| matches!(kind, PlatformChanged { from: None, to, .. } if to == deck)),
        ];
        assert_eq!((counts, events.len()), ([1; 6], 6), "{setup:?} {events:?}");
    }
}

#[test]
fn a_crush_and_a_teleport_name_their_entities() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    let floor = game.snapshot(hero).stand_collider.unwrap();
    game.insert(floor, RigidBody::KinematicPositionBased);
    game.world_mut().entity_mut(floor).remove::<RapierColliderHandle>();
    game.play(0.2);
    game.edit::<Transform>(floor).translation.x += 30.0;
    let slab = game.block([30.0, 2.5, 0.0], [3.0, 0.5, 3.0]);
    game.insert(slab, (RigidBody::KinematicVelocityBased, Velocity::linear(Vec3::NEG_Y)));
    game.play(0.5);
    let events = game.events(hero);
    assert!(events.iter().any(
        |kind| matches!(*kind, CharacterEventKind::PlatformTeleported { body, .. } if body == floor)
    ));
    assert!(events.iter().any(|kind| matches!(*kind, CharacterEventKind::Crushed { crusher, against, .. } if (crusher, against) == (slab, floor))));
}

#[test]
fn collision_groups_on_the_character_choose_what_it_meets() {
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    for x in [1.0, 5.0] {
        let wall = game.block([x, 1.0, 0.0], [0.1, 1.0, 5.0]);
        game.insert(wall, CollisionGroups::new(Group::GROUP_2, Group::ALL));
    }
    game.insert(hero, CollisionGroups::new(Group::ALL, Group::GROUP_1));
    game.walk(hero, Vec3::X);
    game.play(1.5);
    game.world_mut().entity_mut(hero).remove::<CollisionGroups>();
    game.play(2.0);
    assert_near(game.snapshot(hero).position.x, 4.58, 1.0e-3, "past one wall, and at the next");
}

#[test]
fn a_collider_on_a_child_goes_along_and_is_not_in_the_way() {
    let mut game = Game::new(Setup::fixed(FAST, 1));
    game.floor();
    // The child comes first, so that its collider is the body's first.
    let hero = game.spawn(Transform::from_xyz(0.0, STANDING, 0.0));
    let shield = game.block([0.5, 0.0, 0.0], [0.3; 3]);
    game.insert(shield, ChildOf(hero));
    game.insert(hero, Character::default());
    game.walk(hero, Vec3::NEG_Z);
    game.play(1.0);
    game.walk(hero, Vec3::ZERO);
    game.play(1.0);
    let position = game.snapshot(hero).position;
    assert!(position.z < -1.9 && position.x == 0.0, "{position}");
    let hit = cast_ray(&mut game, position + Vec3::X * 3.0, Vec3::NEG_X, None).unwrap();
    assert_eq!(hit.0, shield);
    assert_near(hit.1, 2.2, 1.0e-3, "the shield keeps its shape");

    let (context, body) = (game.context(), game.get::<RapierRigidBodyHandle>(hero).0);
    let first = game.get::<RapierRigidBodySet>(context).bodies[body].colliders()[0];
    assert_eq!(first, game.get::<RapierColliderHandle>(shield).0);
    let first = &game.get::<RapierContextColliders>(context).colliders[first];
    assert_eq!(first.solver_groups(), SolverGroups::default().into(), "it is not the capsule");
}

#[test]
fn a_crate_falls_asleep_under_an_idle_character() {
    for setup in [Setup::variable(EVEN, 1), Setup::fixed(FAST, 1), Setup::fixed(SLOW, 2)] {
        let mut game = Game::new(setup);
        game.floor();
        let cargo = game.block([0.0, 0.5, 0.0], [0.5; 3]);
        game.insert(
            cargo,
            (RigidBody::Dynamic, ColliderMassProperties::Mass(100.0), Sleeping::default()),
        );
        let hero = game.character([0.2, 1.0, 0.1]);
        game.play(6.0);
        assert_eq!(game.snapshot(hero).stand_body, Some(cargo));
        assert!(game.get::<Sleeping>(cargo).sleeping, "{setup:?}");
    }
}

#[test]
fn the_body_stays_upright_under_a_parent_that_skews_the_transform() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    let skew =
        Transform::from_rotation(Quat::from_rotation_z(0.5)).with_scale(Vec3::new(3.0, 1.0, 1.0));
    let parent = game.spawn(skew);
    game.insert(hero, ChildOf(parent));
    game.walk(hero, Vec3::X);
    game.play(0.5);
    let (context, body) = (game.context(), game.get::<RapierRigidBodyHandle>(hero).0);
    let rotation = *game.get::<RapierRigidBodySet>(context).bodies[body].rotation();
    assert_near((rotation * Vec3::Y).distance(Vec3::Y), 0.0, 1.0e-6, "the body's axis");
}
