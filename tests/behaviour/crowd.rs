//! Many characters at once, and characters at rest.

use crate::rig::*;

/// Sixty characters with bodies, milling about on a floor, a disc and perhaps a shared raft.
fn mill(
    with_raft: bool,
    mut step: impl FnMut(&mut [CharacterController], &mut PhysicsWorld),
) -> Vec<SyncState> {
    let mut rig = Rig::on_floor();
    rig.body(
        RigidBodyBuilder::kinematic_velocity_based()
            .translation(v(-4.0, 0.2, 0.0))
            .angvel(Vector::Y),
        [plate(2.0)],
    );
    if with_raft {
        rig.body(
            RigidBodyBuilder::dynamic().translation(v(3.0, 0.4, 0.0)),
            [plate(3.0).mass(300.0)],
        );
    }
    let spawn = |n: usize| {
        CharacterController::new(
            CharacterConfig::default(),
            [(n % 10) as f32 - 5.0, 1.5, (n / 10) as f32 - 3.0],
        )
        .unwrap()
    };
    let mut crowd: Vec<_> = (0..60).map(spawn).collect();
    for tick in 0..120 {
        for (n, character) in crowd.iter_mut().enumerate() {
            character.attach_body(&mut rig.world);
            let (x, y) = (2.4 * n as f32 + 0.03 * tick as f32).sin_cos();
            character.set_movement(
                MovementInput::default().with_joystick(x, y).with_jump((tick + n) % 50 == 0),
            );
        }
        step(&mut crowd, &mut rig.world);
        rig.world.step();
    }
    crowd.iter().map(CharacterController::sync_state).collect()
}

fn together(crowd: &mut [CharacterController], world: &mut PhysicsWorld) {
    step_all(crowd, world, 1.0 / 60.0).unwrap();
}

#[test]
fn step_all_equals_a_loop_when_nothing_dynamic_is_shared() {
    let looped = mill(false, |crowd, world| {
        crowd.iter_mut().for_each(|one| one.step(world, 1.0 / 60.0).unwrap())
    });
    assert_eq!(mill(false, together), looped);
}

#[cfg(feature = "parallel")]
#[test]
fn step_all_is_bit_identical_at_any_thread_count() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        postcard::to_allocvec(&pool.install(|| mill(true, together))).unwrap()
    };
    let alone = on_threads(1);
    for threads in [2, 3, 8] {
        assert!(on_threads(threads) == alone, "{threads} threads");
    }
}

#[test]
fn a_resting_character_notices_a_collider_that_appears_moves_changes_or_goes() {
    type Change = fn(&mut Rig, RigidBodyHandle, ColliderHandle);
    let changes: [(Change, f32); 9] = [
        (|rig, _, _| _ = rig.fixed(slab([-1.0, 0.0, -1.0], [1.0, 1.1, 1.0])), 1.1),
        (|rig, body, _| rig.world.bodies[body].set_translation(Vector::Y * 0.1, false), 1.1),
        (
            |rig, _, collider| {
                rig.world.colliders[collider].set_translation_wrt_parent(Vector::ZERO)
            },
            0.2,
        ),
        (
            |rig, _, collider| {
                rig.world.colliders[collider].set_shape(SharedShape::cuboid(2.0, 0.3, 2.0))
            },
            1.1,
        ),
        (
            |rig, _, collider| {
                rig.world.colliders[collider].shape_mut().as_cuboid_mut().unwrap().half_extents.y =
                    0.1
            },
            0.9,
        ),
        (|rig, _, collider| rig.world.colliders[collider].set_sensor(true), 0.0),
        (
            |rig, _, collider| {
                rig.world.colliders[collider].set_collision_groups(InteractionGroups::none())
            },
            0.0,
        ),
        (|rig, body, _| rig.world.bodies[body].set_enabled(false), 0.0),
        (|rig, body, _| _ = rig.world.remove_body(body), 0.0),
    ];
    for (index, (change, height)) in changes.into_iter().enumerate() {
        println!("change {index}");
        let mut rig = Rig::new([0.0, 1.0, 0.0]);
        rig.fixed(plate(9.0));
        let body = rig.body(RigidBodyBuilder::fixed(), [slab([-2.0, 0.6, -2.0], [2.0, 1.0, 2.0])]);
        let collider = rig.collider_of(body);
        near(rig.run(2.0).foot_position.y, 1.0, 1e-3);
        change(&mut rig, body, collider);
        near(rig.run(1.0).foot_position.y, height, 1e-3);
    }
}

#[test]
fn a_resting_character_acts_as_one_that_is_stepped_in_full() {
    // A step with rules is never skipped, so it is the reference.
    let [mut resting, mut full] = [None, Some(SurfaceMap::new())].map(|surfaces| {
        let mut rig = Rig::on_floor();
        rig.surfaces = surfaces;
        rig.deck([slab([-1.0, 0.0, -9.0], [0.0, 3.0, 9.0])], |t| {
            at(if t < 9.0 { -20.0 } else { 50.0 * (t - 9.4) }, 0.0, 0.0)
        });
        rig
    });
    for tick in 0..570 {
        for rig in [&mut resting, &mut full] {
            rig.set_forward_direction(v((0.1 * tick as f32).sin(), 0.3, 1.0));
            match tick {
                60 => rig.jump(),
                180 | 185 => rig.press(|input| input.with_forward(tick == 180)),
                300 => rig.set_facing(Vector::X).unwrap(),
                330 => rig.press(|input| input.with_crouch(true)),
                360 => rig.world.gravity.x = 1.0,
                480 => rig.character.set_config(CharacterConfig::first_person()).unwrap(),
                _ => {}
            }
            rig.tick();
        }
        assert_eq!(
            (resting.sync_state(), resting.contacts()),
            (full.sync_state(), full.contacts()),
            "tick {tick}"
        );
    }
    assert!(resting.feet().x > 3.0, "the wall must have reached it");
}

#[test]
fn a_character_that_rests_under_a_low_roof_stands_up_when_the_roof_goes() {
    for floor in [plate(9.0), meshed(plate(9.0))] {
        for underside in [1.2, 1.5, 1.75] {
            let mut rig = Rig::new([0.0; 3]);
            rig.fixed(floor.clone());
            rig.press(|input| input.with_crouch(true));
            rig.settle();
            let roof = slab([-2.0, underside, -2.0], [2.0, 2.5, 2.0]);
            let roof = rig.body(RigidBodyBuilder::fixed(), [roof]);
            rig.tick();
            rig.stop();
            assert!(rig.run(1.0).is_crouching);
            rig.world.remove_body(roof);
            assert!(!rig.tick().is_crouching, "under a roof at {underside}");
        }
    }
}
