//! The riding rows, measured between the `GlobalTransform`s that a renderer would draw.

use super::platforms::{Course, DRIVES, Drive, RIDES};
use super::rig::*;

/// Rides for `seconds`, and fails on a drift of 0.1 mm or on a deck that strays from its course.
fn ride(setup: Setup, course: Course, drive: Drive, seconds: f32) {
    let (mut game, deck, rider) = Game::riding(setup, course, drive);
    // Handing so many tiny frames between threads would take minutes.
    for (_, schedule) in game.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    }
    let (place, mut farthest, case) = (game.place_on(deck, rider), 0.0_f32, (setup, course, drive));
    let start = game.snapshot(rider).position;
    game.watch(seconds, |game| {
        let (snapshot, now) = (game.snapshot(rider), game.time());
        assert_near(game.place_on(deck, rider).distance(place), 0.0, 1.0e-4, case);
        assert!(snapshot.is_on_ground && snapshot.is_on_platform, "{case:?}");
        assert_near(snapshot.move_speed, 0.0, 1.0e-3, case);
        assert_near(game.drawn(rider).up().distance(Vec3::Y), 0.0, 1.0e-5, case);
        farthest = farthest.max(snapshot.position.distance(start));

        // A deck that is moved in the ticks is drawn a tick late. A velocity is followed loosely.
        if drive != Drive::Velocity {
            let shown = game.drawn(deck).transform_point(place);
            let off = |ago: f32| course.at(now - ago).transform_point(place).distance(shown);
            let allowed = if matches!(course, Course::Lift) { 0.1 } else { 0.01 };
            assert_near(off(0.0).min(off(TICK)), 0.0, allowed, case);
        }
    });
    assert!(farthest > 0.5, "the deck has not carried the rider: {case:?}");
}

#[test]
fn a_deck_is_ridden_with_no_drift_or_lag_however_it_is_moved_and_the_physics_is_set_up() {
    for setup in Setup::all() {
        for drive in DRIVES {
            RIDES.into_iter().for_each(|course| ride(setup, course, drive, 1.5));
        }
    }
}

#[test]
fn a_rider_drifts_under_a_tenth_of_a_millimetre_in_a_minute() {
    for setup in [Setup::variable(UNEVEN, 1), Setup::fixed(UNEVEN, 2)] {
        for (course, drive) in RIDES.into_iter().cycle().zip(DRIVES) {
            ride(setup, course, drive, 60.0);
        }
    }
}

#[test]
fn the_drawn_facing_turns_with_a_disc() {
    for setup in Setup::all() {
        for drive in DRIVES {
            let (mut game, deck, rider) = Game::riding(setup, Course::Disc(90.0), drive);
            let facing =
                |game: &Game| game.drawn(deck).rotation.inverse() * game.drawn(rider).forward();
            let first = facing(&game);
            game.watch(5.0, |game| {
                assert_near(facing(game).distance(*first), 0.0, 1.0e-3, (setup, drive));
            });
        }
    }
}

#[test]
fn a_walk_on_a_moving_deck_has_the_set_speed_in_every_frame() {
    for setup in Setup::exact() {
        for drive in DRIVES {
            let (mut game, deck, rider) = Game::riding(setup, Course::Shuttle, drive);
            game.walk(rider, Vec3::NEG_X);
            game.play(0.5);
            for _ in 0..40 {
                let (before, length) = (game.place_on(deck, rider), game.frame());
                let speed = game.place_on(deck, rider).distance(before) / length;
                assert_near(speed, 2.0, 0.02, (setup, drive));
            }
        }
    }
}

#[test]
fn a_jump_on_a_train_lands_within_a_centimetre_and_is_drawn_straight() {
    for setup in Setup::exact() {
        for drive in [Drive::EachTick, Drive::ParentEachTick, Drive::Velocity] {
            for speed in [10.0, 100.0] {
                let (mut game, deck, rider) = Game::riding(setup, Course::Train(speed), drive);
                let (start, mut apex) = (game.place_on(deck, rider), 0.0_f32);
                game.tap_jump(rider);
                game.watch(1.3, |game| {
                    let offset = game.place_on(deck, rider) - start;
                    assert_near(offset.xz().length(), 0.0, 0.01, (setup, drive, speed));
                    apex = apex.max(offset.y);
                });
                assert_near(apex, JUMP_HEIGHT, 0.01 * JUMP_HEIGHT, (setup, drive, speed));
                assert!(game.snapshot(rider).is_on_platform);
            }
        }
    }
}

#[test]
fn a_jump_from_a_deck_that_is_moved_in_each_frame_is_as_good_with_smoothing() {
    for setup in [Setup::fixed(FAST, 1), Setup::fixed(SLOW, 1), Setup::interpolated(FAST, 1)] {
        let (mut game, deck, rider) = Game::riding(setup, Course::Train(8.0), Drive::Animation);
        game.edit::<CharacterConfig>(rider).platform.velocity_smoothing = 0.2;
        for _ in 0..5 {
            game.play(1.01);
            let start = game.place_on(deck, rider);
            game.tap_jump(rider);
            game.play(1.2);
            assert_near(game.place_on(deck, rider).distance(start), 0.0, 0.05, setup);
        }
    }
}

#[test]
fn a_wall_that_is_moved_by_its_transform_pushes_and_never_passes_through() {
    // An interpolated timestep can make a wall seem half as fast again, and 55 m/s is then over
    // `max_mover_speed`.
    for (speed, setups) in [(2.0, Setup::all()), (20.0, Setup::all()), (55.0, Setup::exact())] {
        for setup in setups {
            let (mut game, hero) = Game::on_floor(setup);
            let wall = game.block([-2.0, 2.0, 0.0], [0.05, 2.0, 5.0]);
            game.insert(wall, RigidBody::KinematicPositionBased);
            game.before_tick(move |time: Res<Time>, mut all: Query<&mut Transform>| {
                all.get_mut(wall).unwrap().translation.x += speed * time.delta_secs();
            });
            game.after_tick(move |context: ReadRapierContext, hero: Single<&CharacterSnapshot>| {
                let set = context.single().unwrap().rigidbody_set;
                let face = set.bodies[set.entity2body()[&wall]].translation().x + 0.05;
                assert!(hero.position.x - 0.3 > face - 1.0e-3, "{setup:?} {speed}");
            });
            game.play(12.0 / speed);
            assert!(game.snapshot(hero).position.x > 8.0, "{setup:?} {speed}");
        }
    }
}

#[test]
fn a_raft_on_springs_sinks_by_the_weight_and_is_ridden_without_drift() {
    const STIFFNESS: f32 = 7_000.0;
    for setup in Setup::all().into_iter().filter(|setup| setup.frames.len() == 1) {
        let mut game = Game::new(setup);
        let raft = game.block([0.0, -0.2, 0.0], [2.0, 0.2, 2.0]);
        let spring =
            SpringJointBuilder::new(3.0, STIFFNESS, 1_500.0).spring_model(MotorModel::ForceBased);
        let anchor = game.spawn((RigidBody::Fixed, Transform::from_xyz(0.0, -3.2, 0.0)));
        let mass = (ColliderMassProperties::Mass(140.0), GravityScale(0.0), Sleeping::disabled());
        let joint = ImpulseJoint::new(anchor, spring);
        game.insert(raft, (RigidBody::Dynamic, mass, LockedAxes::ROTATION_LOCKED, joint));
        let rider = game.character([0.0; 3]);
        game.play(0.2);
        let place = game.place_on(raft, rider);
        game.watch(4.0, |game| {
            assert_near(game.place_on(raft, rider).distance(place), 0.0, 1.0e-3, setup);
        });
        let (sag, wanted) = (-0.2 - game.drawn(raft).translation.y, 70.0 * 9.81 / STIFFNESS);
        assert_near(sag, wanted, 0.05 * wanted, setup);
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_deck_that_is_scaled_by_its_transform() {
    for setup in Setup::exact() {
        let mut game = Game::new(setup);
        let deck = game.block([0.0, -0.2, 0.0], [4.0, 0.2, 4.0]);
        game.insert(deck, RigidBody::KinematicPositionBased);
        let rider = game.character([3.0, 0.0, 1.0]);
        game.play(0.5);
        game.before_tick(move |time: Res<Time>, mut all: Query<&mut Transform>| {
            all.get_mut(deck).unwrap().scale += Vec3::new(0.5, 0.0, 0.25) * time.delta_secs();
        });
        game.watch(2.0, |game| {
            let place = game.place_on(deck, rider).xz();
            assert_near(place.distance(Vec2::new(3.0, 1.0)), 0.0, 1.0e-3, setup);
        });
        assert!(game.snapshot(rider).position.x > 5.9);
    }
}

/// Rapier takes a target whose quaternion has changed sign for a whole turn, and a `Transform` does
/// not keep its sign. The plugin also gives a body its true velocity after substeps.
#[test]
fn a_loose_crate_on_a_disc_moves_as_it_does_in_rapier_alone() {
    use sealegs::rapier3d::prelude as rapier;
    let course = Course::Disc(45.0);
    for substeps in [1, 2] {
        let mut game = Game::new(Setup::fixed(EVEN, substeps));
        game.deck(course, Drive::EachTick);
        let cargo = game.block([0.5, 0.3, 0.0], [0.3; 3]);
        game.insert(cargo, RigidBody::Dynamic);
        game.play(9.0);

        let mut world = rapier::PhysicsWorld::new();
        world.integration_parameters.dt = TICK / substeps as f32;
        let slab = rapier::ColliderBuilder::cuboid(9.0, 0.2, 9.0).translation(Vec3::NEG_Y * 0.2);
        // A body is made in the first tick, at the pose that it has by then.
        let first = rapier::Pose::from_rotation(course.at(TICK).rotation);
        let (disc, _) =
            world.insert(rapier::RigidBodyBuilder::kinematic_position_based().pose(first), slab);
        let twin = rapier::RigidBodyBuilder::dynamic().translation(Vec3::new(0.5, 0.3, 0.0));
        let (twin, _) = world.insert(twin, rapier::ColliderBuilder::cuboid(0.3, 0.3, 0.3));
        // The crate is drawn a tick late.
        for tick in 1..540 {
            world.bodies[disc].set_next_kinematic_rotation(course.at(tick as f32 * TICK).rotation);
            (0..substeps).for_each(|_| world.step());
        }
        let off = game.drawn(cargo).translation.distance(world.bodies[twin].translation());
        assert_near(off, 0.0, 0.01, substeps);
    }
}
