//! Dynamic bodies that the character presses on, or that hit it.

use super::each_rig;
use crate::rig::*;

#[test]
fn a_door_that_is_pushed_onto_its_stop_comes_to_rest() {
    for (mass, speed) in [(20.0, 2.0), (20.0, 5.0), (5.0, 2.0), (100.0, 2.0)] {
        for (by_limit, from_hinge) in [(true, 0.5), (true, 0.9), (false, 0.5), (false, 0.9)] {
            println!(
                "{mass} kg at {speed} m/s, {from_hinge} from the hinge, stopped by a limit: {by_limit}"
            );
            each_rig([-1.0, 0.0, from_hinge], |mut rig| {
                rig.fixed(plate(9.0));
                let leaf = slab([-0.03, 0.05, 0.0], [0.03, 2.1, 1.2]).mass(mass);
                let post = rig.body(RigidBodyBuilder::fixed(), []);
                let door = rig.body(RigidBodyBuilder::dynamic().rotation(Vector::Y * -0.3), [leaf]);
                let hinge = RevoluteJointBuilder::new(Vector::Y);
                rig.world.insert_impulse_joint(
                    post,
                    door,
                    if by_limit { hinge.limits([-1.0, 0.0]) } else { hinge },
                );
                if !by_limit {
                    rig.fixed(slab([0.03, 0.0, 1.1], [0.3, 2.0, 1.5]));
                }
                rig.go(Vector::X, speed);
                rig.run(3.0);
                let tip = |rig: &Rig| *rig.world.bodies[door].position() * Vector::Z;
                let mut last = tip(&rig);
                near(last.x, 0.0, 0.01);
                rig.watch(2.0, |rig, before, now| {
                    near(now.position.x, before.position.x, 1e-4);
                    near_point(std::mem::replace(&mut last, tip(rig)), last, 1e-4);
                    near(now.position.x, -0.03 - REACH, 0.005 + speed * rig.dt);
                });
            });
        }
    }
}

#[test]
fn a_fast_light_body_never_passes_through() {
    for (mass, speed) in [(5.0, 15.0), (0.2, 15.0), (5.0, 55.0), (40.0, 30.0), (69.0, 15.0)] {
        for (shape, phase) in (0..12).map(|n| (n % 3, 0.13 * n as f32)) {
            println!("{mass} kg at {speed} m/s, shape {shape}, {phase}");
            each_rig([0.0; 3], |mut rig| {
                rig.fixed(plate(90.0));
                rig.settle();
                let thrown = RigidBodyBuilder::dynamic()
                    .translation(v(-4.0 - phase, 1.1, 0.0))
                    .linvel(Vector::X * speed);
                let shapes = [
                    ColliderBuilder::ball(0.1),
                    ColliderBuilder::cuboid(0.2, 0.2, 0.2),
                    ColliderBuilder::cuboid(0.02, 0.6, 0.6),
                ];
                let body = rig.body(
                    thrown.gravity_scale(0.0).lock_rotations(),
                    [shapes[shape].clone().mass(mass)],
                );
                rig.watch(0.8, |rig, _, now| {
                    let ahead = now.position.x - rig.world.bodies[body].translation().x;
                    assert!(ahead > 0.25, "{ahead}");
                });
            });
        }
    }
}
