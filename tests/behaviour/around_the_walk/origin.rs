//! A floating origin, beside restores, dynamic ground and reference bodies.

use crate::among_others::each_rig;
use crate::rig::*;

/// Moves the whole world by `shift`, as the manual's recipe does.
fn shift_world(rig: &mut Rig, shift: Vector) {
    for (_, body) in rig.world.bodies.iter_mut() {
        let target = body.next_position().append_translation(shift);
        body.set_translation(body.translation() + shift, false);
        body.set_next_kinematic_position(target);
    }
    for (_, collider) in rig.world.colliders.iter_mut() {
        match collider.parent() {
            None => collider.set_translation(collider.translation() + shift),
            Some(body) if rig.world.bodies[body].is_dynamic() => {
                collider.set_shape(collider.shared_shape().clone())
            }
            Some(_) => {}
        }
    }
}

const SHIFTS: [Vector; 3] = [
    Vector::new(0.0, -1024.0, -1024.0),
    Vector::new(2048.0, 0.0, 0.0),
    Vector::new(-3.0, 16.0, 0.5),
];

#[test]
fn a_restore_and_a_shift_between_the_same_two_ticks_keep_the_body() {
    for (shift, restores_first) in SHIFTS.into_iter().flat_map(|at| [(at, false), (at, true)]) {
        each_rig([0.0; 3], |mut rig| {
            rig.fixed(plate(50.0));
            rig.fixed(slab([1.0, 0.0, -9.0], [1.1, 3.0, 9.0]));
            let body = rig.character.attach_body(&mut rig.world);
            rig.go(v(1.0, 0.0, 1.0), 5.0);
            rig.run(0.5);
            let mut saved = rig.character.clone();
            rig.run(0.1);
            shift_world(&mut rig, shift);
            if restores_first {
                rig.apply_sync_state(&saved.sync_state()).and(rig.shift_origin(shift)).unwrap();
            } else {
                saved.shift_origin(shift).and(rig.shift_origin(shift)).unwrap();
                rig.apply_sync_state(&saved.sync_state()).unwrap();
            }
            rig.watch(0.5, |rig, _, now| {
                assert_eq!(rig.character.body(), Some(body));
                near_point((now.foot_position - shift).with_z(0.0), [1.0 - REACH, 0.0, 0.0], 1e-3);
            });
        });
    }
}

#[test]
fn nothing_hops_when_the_origin_shifts_under_a_rider_on_an_awake_crate() {
    for shift in SHIFTS {
        for (mass, has_body) in
            [(10.0, false), (50.0, true), (50.0, false), (70.0, true), (300.0, false)]
        {
            println!("{mass} kg by {shift}");
            each_rig([0.2, 0.0, 0.1], |mut rig| {
                rig.fixed(slab([-9.0, -2.0, -9.0], [9.0, -1.0, 9.0]));
                let awake =
                    RigidBodyBuilder::dynamic().can_sleep(false).translation(Vector::Y * -0.5);
                let block = rig.body(awake, [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]);
                has_body.then(|| rig.character.attach_body(&mut rig.world));
                rig.run(1.0);
                let before = [rig.feet(), rig.world.bodies[block].translation()];
                shift_world(&mut rig, shift);
                rig.shift_origin(shift).unwrap();
                rig.watch(0.5, |rig, _, now| {
                    near(now.foot_position.y - shift.y, before[0].y, 0.005);
                    near(rig.world.bodies[block].translation().y - shift.y, before[1].y, 0.005);
                });
            });
        }
    }
}

#[test]
fn a_tumbling_reference_body_carries_nothing_through_a_wall_after_a_shift() {
    for shift in SHIFTS {
        for (spin, is_dynamic) in [(3.0, true), (20.0, true), (60.0, true), (20.0, false)] {
            for when in 0..4 {
                println!("{spin} rad/s, shifted by {shift} in tick {when}");
                each_rig([0.0, 1.0, 0.0], |mut rig| {
                    let room = meshed(slab([-1.0, 0.0, -1.0], [1.0, 4.0, 1.0]));
                    rig.fixed(room);
                    let kind = if is_dynamic {
                        RigidBodyType::Dynamic
                    } else {
                        RigidBodyType::KinematicVelocityBased
                    };
                    let tumbling = RigidBodyBuilder::new(kind)
                        .translation(v(9.0, 0.0, 3.0))
                        .gravity_scale(0.0);
                    let tumbling = tumbling.angvel(v(0.5, 0.7, -0.5) * spin);
                    let body = rig.body(tumbling, [ColliderBuilder::cuboid(1.0, 0.3, 0.6)]);
                    rig.tick();
                    let mut origin = Vector::ZERO;
                    for tick in 0..20 {
                        if tick == 1 {
                            rig.set_reference_body(Some(body));
                        }
                        if tick == when {
                            shift_world(&mut rig, shift);
                            rig.shift_origin(shift).unwrap();
                            origin = shift;
                        }
                        let place = rig.tick().position - origin - Vector::Y * 2.0;
                        assert!(
                            place.abs().cmplt(v(0.71, 1.11, 0.71)).all(),
                            "{place} in tick {tick}"
                        );
                    }
                });
            }
        }
    }
}
