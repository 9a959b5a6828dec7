//! How a step meets the world: body types, ground that goes, time steps, drawing, separate sets.

use std::f32::consts::TAU;

use crate::rig::*;

#[test]
fn any_body_that_can_move_is_a_platform_and_fixed_ground_is_not() {
    use RigidBodyType::*;
    for kind in [Fixed, KinematicPositionBased, KinematicVelocityBased, Dynamic] {
        let mut rig = Rig::new([0.0; 3]);
        let body =
            rig.body(RigidBodyBuilder::new(kind).locked_axes(LockedAxes::all()), [plate(2.0)]);
        let end = rig.run(5.0);
        assert_eq!((end.is_on_ground, end.is_on_platform), (true, kind != Fixed));
        assert_eq!((end.stand_body, end.stand_collider), (Some(body), Some(rig.collider_of(body))));
    }
}

#[test]
fn falls_with_the_velocity_it_had_when_the_ground_goes() {
    each_way(|way| {
        for how in 0..3 {
            let (mut rig, deck) = aboard(empty(way), plate(4.0), steady(Vector::X * 3.0));
            let (before, collider) = (rig.run(1.0), rig.collider_of(deck));
            match how {
                0 => rig.world.bodies[deck].set_enabled(false),
                1 => rig.world.colliders[collider].set_enabled(false),
                _ => {
                    rig.world.remove_body(deck);
                    let far =
                        RigidBodyBuilder::kinematic_position_based().translation(Vector::X * 90.0);
                    assert_eq!(
                        rig.body(far, [plate(1.0)]).into_raw_parts().0,
                        deck.into_raw_parts().0
                    );
                }
            }
            near_point(rig.run(0.5).position - before.position, [1.5, -G / 8.0, 0.0], 2e-3);
        }
    });
}

#[test]
fn stays_supported_when_the_ground_changes_body_type() {
    use RigidBodyType::*;
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        let floating = RigidBodyBuilder::fixed().gravity_scale(0.0).lock_rotations();
        let deck = rig.body(floating, [plate(4.0).mass(1e7)]);
        rig.settle();
        for kind in [KinematicVelocityBased, Dynamic, KinematicVelocityBased, Fixed, Dynamic, Fixed]
        {
            rig.world.bodies[deck].set_body_type(kind, true);
            rig.world.bodies[deck].set_linvel(Vector::X, true);
            rig.watch(0.3, |rig, _, now| {
                near_point(rig.on(deck), [0.0, REACH, 0.0], 1e-3);
                assert_eq!((now.is_on_ground, now.is_on_platform), (true, kind != Fixed));
            });
        }
    }
}

#[test]
fn a_mismatched_time_step_is_reported_and_does_not_cause_drift() {
    each_way(|way| {
        let path = |t| steady(Vector::X)(t) * disc(1.0)(t);
        let (mut rig, deck) = aboard(empty(way), plate(4.0), path);
        let start = rig.on(deck);
        rig.character_dt = Some(0.01);
        rig.watch(10.0, |rig, _, _| {
            near_point(rig.on(deck), start, 1e-4);
            assert!(matches!(rig.events(), [Event::TimestepMismatch { dt: 0.01, .. }]));
        });
    });
}

#[test]
fn the_render_pose_stays_on_a_deck_drawn_between_ticks() {
    each_way(|way| {
        let (mut rig, deck) = aboard(empty(way).rate(30.0), plate(4.0), disc(TAU));
        for _ in 0..30 {
            let before = *rig.world.bodies[deck].position();
            rig.tick();
            for alpha in [0.0, 0.5, 1.0] {
                let drawn = before.lerp(rig.world.bodies[deck].position(), alpha);
                let pose = drawn.inv_mul(&rig.render_pose(&rig.world.bodies, alpha));
                near_point(pose.translation, [3.0, STANDING, 0.0], 1e-4);
                near_point(pose.rotation * Vector::Z, Vector::Z, 1e-3);
            }
        }
    });
}

#[test]
fn separate_sets_give_the_same_result_as_a_physics_world() {
    let build = || {
        let mut rig = Rig::new([1.0, 0.5, 0.0]);
        rig.body(RigidBodyBuilder::dynamic().gravity_scale(0.0), [plate(4.0).mass(900.0)]);
        rig.go(Vector::Z, 1.0);
        rig
    };
    let (mut whole, mut split) = (build(), build());
    for _ in 0..90 {
        let world = &mut split.world;
        let mut sets = WorldSets {
            gravity: world.gravity,
            integration_parameters: &world.integration_parameters,
            islands: &mut world.islands,
            broad_phase: &world.broad_phase,
            narrow_phase: &world.narrow_phase,
            bodies: &mut world.bodies,
            colliders: &mut world.colliders,
            impulse_joints: &mut world.impulse_joints,
            multibody_joints: &mut world.multibody_joints,
            soft_bodies: &mut world.soft_bodies,
        };
        split.character.step(&mut sets, split.dt).unwrap();
        split.world.step();
        assert_eq!(whole.tick(), split.snapshot());
    }
    assert!(split.snapshot().platform_velocity.y < -0.5, "the raft must have felt the load");
}
