//! Soft bodies as obstacles and as ground, with and without the character's own body.

use super::each_rig;
use crate::rig::*;

/// Plays `scene` beside a soft box on the floor, without a body and with one, and requires that both
/// end alike. Returns where the feet end, and how far the box has moved.
fn beside_soft_box(
    half: Vector,
    mass: f32,
    stiffness: f32,
    scene: impl Fn(&mut Rig),
) -> Vec<[Vector; 2]> {
    let ends = [false, true].map(|has_body| {
        let mut ends = Vec::new();
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(plate(50.0));
            let soft =
                SoftBodyBuilder::cuboid(v(2.0, half.y + 0.35, 0.0), half, 4, 3, 4).mass(mass);
            let soft =
                rig.world.insert_soft_body(soft.softness(SpringCoefficients::new(stiffness, 1.0)));
            if has_body {
                rig.character.attach_body(&mut rig.world);
            }
            rig.run(1.5);
            let start = rig.world.soft_bodies[soft].center_of_mass();
            scene(&mut rig);
            ends.push([rig.feet(), rig.world.soft_bodies[soft].center_of_mass() - start]);
        });
        ends
    });
    for (without, with) in ends[0].as_flattened().iter().zip(ends[1].as_flattened()) {
        near_point(*with, *without, 0.01 + 0.02 * flat(*without).length());
    }
    ends.concat()
}

#[test]
fn a_heavy_soft_cube_stops_a_walker_and_a_light_one_is_pushed_along() {
    for (stiffness, speed) in [(30.0, 2.0), (10.0, 5.0)] {
        let walk = |rig: &mut Rig| {
            rig.go(Vector::X, speed);
            rig.run_grounded(3.0);
        };
        for [feet, moved] in beside_soft_box(Vector::ONE, 2000.0, stiffness, walk) {
            assert!(feet.x < 1.0 && moved.length() < 0.05, "{feet}, {moved}");
        }
    }
    let push = |rig: &mut Rig| {
        rig.go(Vector::X, 1.0);
        rig.run_grounded(2.0);
    };
    for [feet, moved] in beside_soft_box(Vector::ONE, 20.0, 30.0, push) {
        assert!(feet.x > 1.5 && moved.x > 1.0, "{feet}, {moved}");
    }
}

#[test]
fn a_soft_block_is_stood_on_and_walked_over() {
    for (mass, stiffness) in [(2000.0, 30.0), (100.0, 30.0), (300.0, 8.0)] {
        println!("{mass} kg, {stiffness} Hz");
        let stand = |rig: &mut Rig| {
            rig.teleport([2.3, 2.4, 0.1]).unwrap();
            rig.run(2.0);
            rig.go(Vector::NEG_X, 1.0);
            rig.run_grounded(0.6);
            rig.stop();
            rig.run_grounded(3.0);
            rig.watch(1.0, |_, before, now| near_point(now.position, before.position, 1e-3));
        };
        // The block is 0.8 m high, and its particles are 0.2 m in radius.
        for [feet, moved] in beside_soft_box(v(1.0, 0.4, 1.0), mass, stiffness, stand) {
            near_point(feet, [1.7, 1.2, 0.1], 0.1);
            assert!(moved.length() < 0.05, "{moved}");
        }
    }
}
