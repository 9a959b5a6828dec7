//! `probe_move` and `cast`, and the worlds that they can read.

use super::stage::*;
use crate::rig::*;

/// Stairs, a slanted wall on the landing, a round post, and a crate to brush past.
fn course(setting: Setting) -> (Stage, RigidBodyHandle) {
    let wall = ColliderBuilder::cuboid(1.5, 2.0, 0.1);
    let wall = wall.position(Pose::new(v(5.0, 2.0, -0.2), Vector::Y * -0.4));
    let post = ColliderBuilder::cylinder(2.0, 0.3).translation(v(7.6, 2.0, 0.3));
    let mut stage = setting.floor_and(stairs(2.0, 5, 0.17, 0.3).into_iter().chain([wall, post]));
    let heavy = RigidBodyBuilder::dynamic().translation(stage.origin() + v(1.0, 0.5, -0.75));
    let heavy = heavy.linvel(stage.cruise());
    let load = stage.rig.body(heavy, [ColliderBuilder::cuboid(0.4, 0.5, 0.5).mass(5000.0)]);
    stage.rig.character.attach_body(&mut stage.rig.world);
    stage.run(0.5);
    (stage, load)
}

fn shared(world: &PhysicsWorld) -> WorldRef<'_> {
    WorldRef {
        gravity: world.gravity,
        integration_parameters: &world.integration_parameters,
        broad_phase: &world.broad_phase,
        narrow_phase: &world.narrow_phase,
        bodies: &world.bodies,
        colliders: &world.colliders,
        impulse_joints: &world.impulse_joints,
        multibody_joints: &world.multibody_joints,
    }
}

#[test]
fn a_probe_ends_within_a_centimetre_of_the_real_walk_and_changes_nothing() {
    let walk = |setting, speed: f32| {
        let (mut stage, _) = course(setting);
        stage.drive(Vector::X * speed);
        let saved = |stage: &Stage| postcard::to_allocvec(&(&stage.world, stage.sync_state()));
        let (before, from) = (saved(&stage).unwrap(), stage.snapshot().position);
        let probe = stage.probe_move(&stage.world, from, Vector::X * 10.0).unwrap();
        assert!(saved(&stage).unwrap() == before);
        let predicted = probe.position - Vector::Y * STANDING - stage.origin();
        stage.run(10.0 / speed);
        near_point(predicted, stage.place(), 0.01);
        assert!(probe.is_blocked && predicted.z > 0.5 && predicted.x > 8.0, "{predicted}");
        assert_eq!(probe.is_on_ground, stage.snapshot().is_on_ground);
    };
    each_setting(|setting| [1.0, 2.0, 5.0].into_iter().for_each(|speed| walk(setting, speed)));
}

#[test]
fn a_probe_tells_a_free_walk_from_a_wall_and_from_a_drop() {
    each_setting(|setting| {
        let wall = slab([-9.0, 0.0, 3.0], [9.0, 3.0, 4.0]);
        let parts = [plate(9.0), wall, ramp(v(-2.0, 0.0, 0.0), -30.0, 2.0)];
        let stage = setting.stage(parts.into_iter().chain(stairs(1.0, 5, 0.17, 0.3)), |_| {});
        // A start a little above the floor is put down on it.
        let from = stage.snapshot().position + Vector::Y * 0.2;
        let probe = |translation: Vector| {
            let probe = stage.probe_move(&stage.world, from, translation).unwrap();
            let feet = probe.position - Vector::Y * STANDING - stage.origin();
            (feet, [probe.is_on_ground, probe.is_blocked, probe.leaves_ground])
        };
        for (translation, end, flags) in [
            (Vector::ZERO, Vector::ZERO, [true, false, false]),
            (v(5.0, 7.0, 0.0), v(5.0, 0.85, 0.0), [true, false, false]),
            (Vector::Z * 2000.0, Vector::Z * (3.0 - REACH), [true, true, false]),
        ] {
            near_point(probe(translation).0, end, 0.002);
            assert_eq!(probe(translation).1, flags);
        }
        assert_eq!(probe(Vector::NEG_X * 3.0).1, [true, false, false]);
        assert!(probe(Vector::NEG_X * 3.0).0.y > 0.4);
        assert_eq!(probe(Vector::NEG_Z * 12.0).1, [false, false, true]);
    });
}

#[test]
fn probes_run_on_several_threads_through_a_shared_borrow() {
    let (stage, _) = course(Setting { hertz: 60.0, deck: None });
    let (hero, world, rules) = (&stage.rig.character, shared(&stage.world), SurfaceMap::new());
    let (from, ruled) = (hero.snapshot().position, WithSurfaces::new(&world, &rules));
    let paths =
        [0.0, 0.1, -0.1, 2.0].map(|angle| Rotation::from_rotation_y(angle) * Vector::X * 9.0);
    let serial = paths.map(|path| {
        (hero.probe_move(&stage.world, from, path), hero.cast(&stage.world, from, path))
    });
    std::thread::scope(|scope| {
        let (world, ruled) = (&world, &ruled);
        let threads = paths.map(|path| {
            scope.spawn(move || (hero.probe_move(world, from, path), hero.cast(ruled, from, path)))
        });
        assert_eq!(threads.map(|thread| thread.join().unwrap()), serial);
    });
    assert!(hero.can_fit(&world, from));
}

#[test]
fn a_cast_finds_the_first_thing_on_its_line() {
    each_setting(|setting| {
        let ball = ColliderBuilder::ball(1.0).translation(v(0.0, 1.0, 60.0));
        let walls = [4.0, 6.0].map(|x| meshed(slab([x, 0.0, -9.0], [x + 0.01, 3.0, 9.0])));
        let stage = setting.floor_and(walls.into_iter().chain([ball]));
        let from = stage.snapshot().position;
        let cast = |from: Vector, by: Vector| stage.cast(&stage.world, from, by).unwrap();

        let hit = cast(from, v(8.0, 0.0, 6.0)).unwrap();
        near(hit.distance, (4.0 - REACH) / 0.8, 1e-3);
        near_point(hit.position, from + v(0.8, 0.0, 0.6) * hit.distance, 1e-4);
        near_point(hit.normal, Vector::NEG_X, 1e-4);
        near(hit.point.x - stage.origin().x, 4.0, 1e-4);
        assert_eq!((hit.collider, hit.body), (stage.collider_of(stage.body), Some(stage.body)));
        assert!(matches!(hit.part, Some(Part::Triangle(_))));
        assert_eq!(cast(hit.position, Vector::X).map(|again| again.distance < 1e-3), Some(true));

        near(cast(from, Vector::Z * 3000.0).unwrap().distance, 59.0 - REACH, 1e-3);
        near(cast(from + Vector::Y * 2.0, Vector::NEG_Y * 9.0).unwrap().distance, 2.0, 1e-3);
        for (from, by) in
            [(from, Vector::X * 3.6), (from, Vector::ZERO), (hit.position, v(-1.0, 1.0, 0.0))]
        {
            assert_eq!(cast(from, by), None);
        }
    });
}

#[test]
fn a_surface_that_is_not_solid_is_passed_through_alone() {
    each_setting(|setting| {
        let walls = [2.0, 4.0].map(|x| slab([x, 0.0, -9.0], [x + 0.5, 3.0, 9.0]));
        let mut stage = setting.floor_and(walls);
        let (curtain, ghost) =
            (stage.collider_of(stage.body), Surface::default().with_solid(false));
        stage.rule(curtain, ghost);
        let (from, rules) = (stage.snapshot().position, stage.surfaces.clone().unwrap());
        let ruled = WithSurfaces::new(&stage.world, &rules);
        let reach = |hit: Result<Option<CastHit>, Error>| hit.unwrap().unwrap().distance + REACH;
        near(reach(stage.cast(&stage.world, from, Vector::X * 9.0)), 2.0, 1e-3);
        near(reach(stage.cast(&ruled, from, Vector::X * 9.0)), 4.0, 1e-3);
        assert!(stage.can_fit(&ruled, from + Vector::X * 2.2));
        stage.go(Vector::X, 5.0);
        stage.run_grounded(1.5);
        near(stage.place().x, 4.0 - REACH, 1e-3);

        let floor = stage.world.bodies[stage.body].colliders()[2];
        stage.rule(floor, ghost);
        stage.run(0.5);
        near(stage.place().y, -0.5 * G * 0.25, 0.01);
    });
}

#[test]
fn it_walks_through_a_team_mate_and_not_through_anyone_else() {
    let mut rig = Rig::on_floor();
    let others = [2.0, 4.0].map(|x| {
        let mut other = CharacterController::new(rig.config().clone(), [x, STANDING, 0.0]).unwrap();
        other.attach_body(&mut rig.world)
    });
    rig.rule(rig.collider_of(others[0]), Surface::default().with_solid(false));
    rig.character.attach_body(&mut rig.world);
    rig.settle();
    rig.go(Vector::X, 2.0);
    near_point(rig.run(4.0).foot_position, [4.0 - REACH - 0.3, 0.0, 0.0], 0.002);
}
