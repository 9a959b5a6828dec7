//! Seats, layered moves, probes and perching, from a game's systems.

use sealegs::perch::{Flight, PerchProfile, PerchSpot, Percher, Phase};
use sealegs::rapier3d::math::Pose;
use sealegs::{LayeredMove, Mode};

use super::logs;
use super::platforms::{Course, Drive};
use super::rig::*;

#[test]
fn a_seated_character_is_drawn_in_its_seat_and_leaves_with_its_velocity() {
    for setup in Setup::exact() {
        for drive in [Drive::EachTick, Drive::Animation, Drive::Velocity] {
            let (mut game, deck, rider) = Game::riding(setup, Course::Ship, drive);
            let ship = game.snapshot(rider).stand_body.unwrap();
            let helm = Transform::from_xyz(1.0, 3.0, 2.0).looking_to(Vec3::X, Vec3::Y);
            game.insert(rider, Seat::new(ship, helm));
            game.play(0.1);
            game.watch(1.0, |game| {
                let (seat, drawn) = (game.drawn(deck) * helm, game.drawn(rider));
                assert_near(
                    drawn.translation.distance(seat.translation),
                    0.0,
                    1.0e-4,
                    (setup, drive),
                );
                assert_near(drawn.forward().distance(*seat.forward()), 0.0, 1.0e-4, (setup, drive));
            });
            let seated = game.snapshot(rider);
            assert_eq!((seated.mode, seated.stand_body), (Mode::Mounted, Some(ship)));
            game.world_mut().entity_mut(rider).remove::<Seat>();
            game.play(0.05);
            assert_eq!(game.snapshot(rider).mode, Mode::Air);
            let gained = game.snapshot(rider).linear_velocity - seated.linear_velocity;
            assert_near(gained.xz().length(), 0.0, 0.01, (setup, drive));
        }
    }
}

#[test]
fn a_seat_and_a_reference_end_with_their_body() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    let cart = game.spawn((RigidBody::KinematicPositionBased, Transform::from_xyz(5.0, 0.0, 0.0)));
    game.insert(hero, (Seat::new(cart, Transform::from_xyz(0.0, 2.0, 0.0)), ReferenceBody(cart)));
    game.insert(hero, Name::new("driver"));
    game.play(0.2);
    assert_eq!(game.snapshot(hero).position, Vec3::new(5.0, 2.0, 0.0));
    game.world_mut().despawn(cart);
    game.play(1.0);
    assert!(!game.has::<Seat>(hero) && !game.has::<ReferenceBody>(hero));
    assert!(game.snapshot(hero).is_on_ground);
    assert_eq!(logs::take("driver"), [""; 0]);
}

#[test]
fn a_seat_on_something_that_is_no_body_is_logged_and_removed() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
    let picture = game.spawn(Transform::IDENTITY);
    game.insert(hero, (Seat::new(picture, Transform::IDENTITY), Name::new("sitter")));
    game.play(0.2);
    logs::assert_one("sitter", "must be an entity with a RigidBody");
    assert!(!game.has::<Seat>(hero) && game.snapshot(hero).is_on_ground);
}

#[test]
fn a_jump_in_a_reference_body_comes_down_where_it_began() {
    for setup in Setup::exact() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Shuttle, Drive::EachTick);
        let (ship, start) = (game.snapshot(rider).stand_body.unwrap(), game.place_on(deck, rider));
        game.insert(rider, ReferenceBody(ship));
        game.tap_jump(rider);
        game.watch(1.3, |game| assert_near(game.place_on(deck, rider).x, start.x, 0.01, setup));
        assert_eq!(game.jumps(rider), 1);
    }
}

#[test]
fn a_dash_from_a_system_goes_four_metres_over_a_moving_deck() {
    for setup in Setup::all() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Shuttle, Drive::Velocity);
        let start = game.place_on(deck, rider);
        game.once(|mut rider: Single<&mut Character>| {
            let dash = LayeredMove::replace(Vec3::Z * 20.0, 0.2).with_finish_velocity(Vec3::ZERO);
            rider.add_move(dash).unwrap();
        });
        game.play(1.0);
        assert_near(game.place_on(deck, rider).distance(start + Vec3::Z * 4.0), 0.0, 0.04, setup);
    }
}

#[test]
fn probes_see_the_level_and_its_surfaces_but_not_the_character() {
    let (mut game, _) = Game::on_floor(Setup::fixed(FAST, 1));
    let [curtain, wall] = [1.0, 3.0].map(|x| game.block([x, 1.0, 0.0], [0.1, 1.0, 5.0]));
    game.insert(curtain, Surface::default().with_solid(false));
    game.play(0.1);
    game.once(move |hero: Single<(Entity, &mut Character)>, worlds: CharacterWorlds| {
        let (entity, mut hero) = hero.into_inner();
        let (world, from) = (worlds.get(entity).unwrap(), hero.snapshot().position);
        assert!(hero.can_fit(&world, from) && !hero.can_fit(&world, from + Vec3::X * 3.0));
        let hit = hero.cast(&world, from, Vec3::X * 9.0).unwrap().unwrap();
        assert_eq!(world.collider_entity(hit.collider), Some(wall));
        let walk = hero.probe_move(&world, from, Vec3::X * 9.0).unwrap();
        let nudge = hero.translate(&world, Vec3::X * 9.0).unwrap();
        for distance in [hit.distance, walk.position.x, nudge.x] {
            assert_near(distance, 2.58, 1.0e-3, "to the wall");
        }
    });
}

#[test]
fn a_flyer_perches_on_a_moving_body() {
    fn fly(
        mast: Single<(Entity, &mut PerchSpot)>,
        bird: Single<(&mut Percher, &mut Transform)>,
        worlds: CharacterWorlds,
    ) -> Result {
        let ((mast, mut spot), (mut bird, mut transform)) = (mast.into_inner(), bird.into_inner());
        let world = worlds.get(mast).ok_or("no world")?;
        spot.sample(&world, world.dt())?;
        if bird.phase() == Phase::FreeFlight && spot.motion(0).is_some() {
            bird.request_landing(&mut spot, Flight::new(transform.translation))?;
        }
        bird.step(&mut spot, world.dt())?;
        if bird.phase() != Phase::FreeFlight {
            transform.translation = bird.flight().position;
        }
        Ok(())
    }

    for setup in Setup::exact() {
        let (mut game, deck, rider) = Game::riding(setup, Course::Train(1.0), Drive::Velocity);
        let ship = game.snapshot(rider).stand_body.unwrap();
        let body = game.get::<RapierRigidBodyHandle>(ship).0;
        game.insert(ship, PerchSpot::on_body(body, [Pose::translation(0.0, 4.0, 0.0)]).unwrap());
        let bird = game.spawn((
            Percher::new(PerchProfile::default()).unwrap(),
            Transform::from_xyz(0.0, 8.0, 6.0),
        ));
        game.insert(bird, RigidBody::KinematicPositionBased);
        game.after_tick(fly);
        game.play(8.0);
        game.watch(0.2, |game| {
            let offset = game.drawn(bird).translation - game.drawn(deck).translation;
            assert_near(offset.distance(Vec3::Y * 4.0), 0.0, 1.0e-4, setup);
        });
        assert_eq!(game.get::<Percher>(bird).phase(), Phase::Perched);
    }
}

#[test]
fn a_passenger_is_drawn_in_its_seat_on_another_character() {
    for setup in Setup::exact() {
        let (mut game, horse) = Game::on_floor(setup);
        let saddle = Transform::from_xyz(0.0, 1.9, 0.2);
        let knight = game.spawn((Character::default(), Seat::new(horse, saddle), ColliderDisabled));
        game.play(0.1);
        game.walk(horse, Vec3::X);
        game.watch(1.0, |game| {
            let seat = (game.drawn(horse) * saddle).translation;
            assert_near(game.drawn(knight).translation.distance(seat), 0.0, 1.0e-4, setup);
        });
        assert!(game.snapshot(knight).position.x > 1.5);
    }
}
