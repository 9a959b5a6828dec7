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

#[test]
fn a_heavy_bar_that_spins_on_the_spot_never_enters_the_capsule() {
    for (spin, phase) in (0..12).map(|n| ([4.0, 9.0, -9.0][n % 3], 0.5 + 0.17 * n as f32)) {
        println!("{spin} radians a second, from {phase}");
        each_rig([0.0, 0.0, 2.5], |mut rig| {
            rig.fixed(plate(90.0));
            rig.settle();
            let along = |angle: f32| Vector::Y * (angle - std::f32::consts::FRAC_PI_2);
            let bar = RigidBodyBuilder::dynamic().translation(Vector::Y).rotation(along(phase));
            let bar = bar.angvel(Vector::Y * spin).gravity_scale(0.0);
            let bar = rig.body(bar, [ColliderBuilder::cuboid(4.0, 0.1, 0.05).mass(1.0e5)]);
            let start = rig.position();
            rig.watch(1.0, |rig, _, now| {
                let center = rig.world.bodies[bar].position().inverse() * now.position;
                let gap = (center.abs() - v(4.0, 9.0, 0.05)).max(Vector::ZERO).length() - 0.3;
                assert!(gap > -0.01, "{gap}");
            });
            assert!(rig.position().distance(start) > 0.3, "the bar has passed through");
        });
    }
}

/// Walks at 2 m/s into a barrel of 70 kg whose middle is `distance` ahead.
fn walk_into_barrel(rig: &mut Rig, distance: f32) -> RigidBodyHandle {
    rig.fixed(plate(9.0));
    let barrel = RigidBodyBuilder::dynamic().translation(v(distance, 0.4, 0.0));
    let barrel = rig.body(barrel, [ColliderBuilder::cylinder(0.4, 0.4).mass(70.0)]);
    rig.run(0.5);
    rig.go(Vector::X, 2.0);
    barrel
}

#[test]
fn a_barrel_that_is_pushed_slides_without_rocking() {
    each_rig([0.0; 3], |mut rig| {
        let barrel = walk_into_barrel(&mut rig, 1.5);
        // Friction of 0.5 at 0.4 m below its middle has half the moment that would tip it.
        rig.watch(2.0, |rig, _, _| {
            near_point(rig.world.bodies[barrel].rotation() * Vector::Y, Vector::Y, 0.002);
        });
        assert!(rig.world.bodies[barrel].translation().x > 2.5);
    });
}

#[test]
fn a_barrel_that_is_met_a_little_later_sets_off_only_a_little_later() {
    const STEP: f32 = 0.002;
    let speed_after_a_while = |distance| {
        let mut rig = Rig::new([0.0; 3]);
        let barrel = walk_into_barrel(&mut rig, distance);
        rig.run(0.65);
        rig.world.bodies[barrel].linvel().x
    };
    // The distances span more than a tick's walk. 700 N against 343 N of friction gives 5.1 m/s², so a
    // millisecond is worth 5 mm/s, and a whole tick 85 mm/s.
    let speeds: Vec<_> = (0..20).map(|n| speed_after_a_while(1.5 + STEP * n as f32)).collect();
    near(speeds[0] - speeds[19], 5.1 * 19.0 * STEP / 2.0, 0.03);
    speeds.windows(2).for_each(|pair| near(pair[0], pair[1], 0.03));
}
