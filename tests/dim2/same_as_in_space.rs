//! The same scenes in a plane and in space, where each shape is drawn out along z. A capsule must take
//! one path in both, so whatever the tests in three dimensions show of such a scene holds here too.

use sealegs::rapier3d::prelude as space;

use crate::rig::*;

/// Fills both worlds with the same seeded steps, ramps, roofs and movers.
fn build(rig: &mut Rig, world: &mut space::PhysicsWorld, random: &mut fastrand::Rng) {
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    world.colliders.insert(
        space::ColliderBuilder::cuboid(60.0, 0.5, 50.0).translation([0.0, -0.5, 0.0].into()),
    );
    for x in (-8..=8).filter(|&x| x != 0).map(|x| 2.5 * x as f32) {
        let (center, half) = ([x, between(-0.3, 0.2)], [between(0.3, 1.5), between(0.1, 0.5)]);
        let (angle, drift) =
            (between(-1.0, 0.6).max(0.0) * x.signum(), between(-2.0, 0.4).max(0.0));
        let velocity = Vector::new(-0.5 * drift * x.signum(), 0.1 * drift);
        let flat = RigidBodyBuilder::kinematic_velocity_based().rotation(angle).linvel(velocity);
        rig.body(flat, center, ColliderBuilder::cuboid(half[0], half[1]));
        let solid = space::RigidBodyBuilder::kinematic_velocity_based()
            .translation([center[0], center[1], 0.0].into())
            .rotation(space::Vector::Z * angle)
            .linvel(velocity.extend(0.0));
        world.insert(solid, space::ColliderBuilder::cuboid(half[0], half[1], 50.0));
    }
}

#[test]
fn a_capsule_takes_the_same_path() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::new(styles().next().unwrap()).on_floor();
        let (mut world, mut config) =
            (space::PhysicsWorld::new(), sealegs::CharacterConfig::default());
        config.movement.locked_axis = Some(space::Vector::Z);
        let mut solid =
            sealegs::CharacterController::new(config, rig.center().extend(0.0)).unwrap();
        build(&mut rig, &mut world, &mut random);
        for tick in 0..600 {
            if tick % 40 == 0 {
                let (way, run, jump, crouch) =
                    (random.f32() * 2.4 - 1.0, random.bool(), random.bool(), random.u8(..6) == 0);
                let input = sealegs::MovementInput::default().with_joystick(way, 0.0);
                solid.set_movement(input.with_run(run).with_jump(jump).with_crouch(crouch));
                let input = idle().with_joystick(way, 0.0);
                rig.character.set_movement(input.with_run(run).with_jump(jump).with_crouch(crouch));
            }
            solid.step(&mut world, rig.dt).unwrap();
            world.step();
            rig.tick();
            let apart = solid.position().distance(rig.center().extend(0.0));
            assert!(apart < 1.0e-3, "seed {seed}, tick {tick}: {apart} apart at {}", rig.center());
        }
    }
}
