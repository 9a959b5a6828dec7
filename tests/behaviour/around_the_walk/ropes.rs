//! Rope joints on the character's own body.

use crate::among_others::each_rig;
use crate::rig::*;

const LENGTH: f32 = 3.0;

fn tie(rig: &mut Rig, other: RigidBodyHandle, is_first: bool) {
    let own = rig.character.attach_body(&mut rig.world);
    let (first, second) = if is_first { (own, other) } else { (other, own) };
    rig.world.insert_impulse_joint(first, second, RopeJointBuilder::new(LENGTH));
}

fn block(rig: &mut Rig, mass: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(v(-2.0, 0.5, 0.0));
    rig.body(body, [ColliderBuilder::cuboid(0.8, 0.5, 0.8).mass(mass)])
}

#[test]
fn a_rope_tows_only_what_the_push_force_can_move() {
    for (mass, moves) in [(1e4, false), (300.0, false), (60.0, true), (5.0, true)] {
        println!("{mass} kg");
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(plate(90.0));
            let load = block(&mut rig, mass);
            tie(&mut rig, load, moves);
            rig.go(Vector::X, 2.0);
            rig.run(0.2);
            rig.watch(5.0, |rig, _, now| {
                let [own, load] =
                    [rig.character.body().unwrap(), load].map(|it| &rig.world.bodies[it]);
                let span = own.translation().distance(load.translation());
                assert!(span < LENGTH + 0.02 && now.is_on_ground, "{span}");
            });
            let towed = rig.world.bodies[load].translation().x + 2.0;
            assert!(if moves { towed > 6.0 } else { towed < 0.03 }, "{towed}");
        });
    }
}

#[test]
fn nor_does_a_layered_move_tow_more() {
    let moves = [
        LayeredMove::replace([12.0, 0.0, 0.0], 0.5),
        LayeredMove::add([8.0, 0.0, 0.0], 0.5),
        LayeredMove::to([5.0, STANDING, 0.0], 0.5),
    ];
    for (layer, mass) in moves.into_iter().flat_map(|it| [(it, 1e4), (it, 300.0), (it, 5.0)]) {
        println!("{layer:?} with {mass} kg");
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(plate(90.0));
            let load = block(&mut rig, mass);
            tie(&mut rig, load, true);
            rig.settle();
            rig.add_move(layer).unwrap();
            rig.run(2.0);
            let towed = rig.world.bodies[load].translation().x + 2.0;
            assert!(if mass < 70.0 { towed > 1.5 } else { towed < 0.03 }, "{towed}");
        });
    }
}

#[test]
fn a_heavy_body_that_drives_or_falls_away_drags_the_character() {
    for falls in [false, true] {
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(slab([if falls { -0.5 } else { -90.0 }, -1.0, -9.0], [9.0, 0.0, 9.0]));
            let truck = block(&mut rig, 1e4);
            tie(&mut rig, truck, false);
            rig.world.bodies[truck].add_force(Vector::NEG_X * if falls { 0.0 } else { 8e4 }, true);
            rig.run(3.0);
            // Friction takes half of its weight from the drive.
            let free = 0.5 * 9.0 * if falls { G } else { 8.0 - 0.5 * G };
            let gone = rig.world.bodies[truck].translation().distance(v(-2.0, 0.5, 0.0));
            near(gone, free, 0.15 * free);
            let own = rig.world.bodies[rig.character.body().unwrap()].translation();
            near(own.distance(rig.world.bodies[truck].translation()), LENGTH, 0.1);
        });
    }
}

#[test]
fn a_character_swings_from_a_fixed_anchor_as_a_pendulum_does() {
    for (angle, falling_gravity_scale) in [(0.0_f32, 1.0), (0.3, 1.0), (1.2, 1.0), (0.5, 1.8)] {
        let start = v(angle.sin(), -angle.cos(), 0.0) * LENGTH;
        each_rig((start - Vector::Y * STANDING).to_array(), |rig| {
            let mut rig = rig.tuned(|config| config.falling_gravity_scale = falling_gravity_scale);
            let anchor = rig.body(RigidBodyBuilder::fixed(), []);
            tie(&mut rig, anchor, true);
            let series = 1.0 + angle.powi(2) / 16.0 + 11.0 * angle.powi(4) / 3072.0;
            let period = std::f32::consts::TAU * (LENGTH / G).sqrt() * series;
            let end = rig.watch(2.0 * period, |_, _, now| {
                near(now.position.length(), LENGTH, 1e-3);
                near(
                    0.5 * now.linear_velocity.length_squared() / G + now.position.y,
                    start.y,
                    0.02,
                );
            });
            near_point(end.position, start, 0.03);
        });
    }
}

#[test]
fn a_rope_lifts_the_character_and_passes_its_weight_on() {
    each_rig([0.0; 3], |mut rig| {
        rig.fixed(plate(9.0));
        let balloon = RigidBodyBuilder::dynamic().translation(Vector::Y * 3.5).gravity_scale(-1.0);
        let balloon = rig.body(balloon, [ColliderBuilder::ball(0.5).mass(210.0)]);
        tie(&mut rig, balloon, true);
        let first = rig.run(1.0).linear_velocity.y;
        near(rig.run(1.0).linear_velocity.y - first, G * (210.0 - 70.0) / 280.0, 0.1 * G);
    });
}
