//! A replay gives what the game saw, to the last bit.

use super::{custom_shapes, over, over_every_shape};
use crate::action::blockers::obstacles;
use crate::own_moves::saving;
use crate::own_moves::stage::*;
use crate::rig::*;

/// Records this many `ticks`, before each of which the game does `direct`, and compares the replay. The world
/// is dropped first, and the ticks are played backwards.
#[track_caller]
fn replays_exactly(mut rig: Rig, ticks: usize, mut direct: impl FnMut(&mut Rig, usize)) -> Replay {
    rig.start_recording(30.0).unwrap();
    let mut seen = Vec::new();
    for tick in 0..ticks {
        direct(&mut rig, tick);
        seen.push((rig.tick(), rig.events().to_vec(), rig.contacts().to_vec()));
    }
    let has_loose_bodies = rig.world.bodies.iter().any(|(_, body)| body.is_dynamic());
    let replay = Replay::from_bytes(&{ rig }.recording().unwrap()).unwrap();
    assert_eq!(replay.len(), ticks);
    for (index, (snapshot, events, contacts)) in seen.into_iter().enumerate().rev() {
        let again = replay.tick(index).unwrap();
        assert!(again.is_exact, "in tick {index}");
        assert_eq!((again.events, again.contacts), (events, contacts), "in tick {index}");
        // A loose body's answer changes the velocity after the tick.
        let [again, snapshot] = [again.snapshot, snapshot]
            .map(|it| (it.position, it.rotation, (!has_loose_bodies).then_some(it)));
        assert_eq!(again, snapshot, "in tick {index}");
    }
    replay
}

#[test]
fn a_walk_over_every_kind_of_shape_replays_exactly() {
    let replay = replays_exactly(over_every_shape(), 420, |_, _| {});
    let mut touched: Vec<_> = (0..420)
        .flat_map(|index| replay.tick(index).unwrap().contacts)
        .map(|it| it.collider.0)
        .collect();
    touched.sort_unstable();
    touched.dedup();
    assert_eq!(touched.len(), 19);
}

#[test]
fn a_walk_over_a_games_own_shapes_replays_exactly() {
    for aside in [0.0, 0.02, -0.035] {
        let mut rig = over(custom_shapes());
        rig.drive_at(v(2.0, 0.0, aside));
        let replay = replays_exactly(rig, 390, |_, _| {});
        let contacts = (0..390).flat_map(|index| replay.tick(index).unwrap().contacts);
        let touched: std::collections::HashSet<_> = contacts.map(|it| it.collider).collect();
        assert_eq!(touched.len(), 7);
    }
}

#[test]
fn a_games_own_shape_replays_exactly_when_it_pushes_or_is_pushed() {
    let drum = crate::own_shape::like(SharedShape::cylinder(0.6, 0.4), false);
    let row = [-0.3, 0.0, 0.3].map(|z| (at(0.0, 0.0, z), drum.clone()));
    for shape in [drum.clone(), crate::own_shape::composite(row.into())] {
        let ram = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::NEG_X * 3.0);
        for body in [ram.angvel(Vector::Y * 0.3), RigidBodyBuilder::dynamic().gravity_scale(0.0)] {
            let mut rig = Rig::on_floor();
            let collider = ColliderBuilder::new(shape.clone()).mass(20.0);
            rig.body(body.translation(v(1.5, 0.8, 0.05)), [collider]);
            rig.fixed(ColliderBuilder::new(shape.clone()).translation(v(3.0, 0.8, 0.0)));
            rig.go(Vector::X, 2.0);
            let replay = replays_exactly(rig, 90, |_, _| {});
            assert!((0..90).any(|index| replay.tick(index).unwrap().contacts.len() > 1));
        }
    }
}

#[test]
fn a_replayed_shape_of_a_games_own_answers_new_questions_as_its_hull() {
    let mut rig = over(custom_shapes().drain(1..2).collect());
    rig.run(0.3);
    let replay = rig.replay();
    let near_it = replay.tick(replay.len() - 1).unwrap().colliders;
    let ball = near_it.iter().find(|it| it.shape.shape_type() == ShapeType::Custom).unwrap();
    let way = v(0.37, -0.21, 0.9).normalize();
    near(ball.shape.as_support_map().unwrap().local_support_point(way).dot(way), 0.25, 0.005);
    near(ball.shape.distance_to_local_point(way, true), 0.75, 0.005);
}

#[test]
fn a_mesh_that_was_scaled_or_keeps_deforming_replays_exactly() {
    for deforms in [false, true] {
        let mut rig = Rig::new([0.0, 1.0, 0.0]);
        let stretched = hills(0.8).shape.as_trimesh().unwrap().clone().scaled(v(0.3, 0.4, -0.9));
        let ground = rig.fixed(ColliderBuilder::new(SharedShape::new(stretched)));
        replays_exactly(rig, if deforms { 8 } else { 600 }, |rig, tick| {
            rig.go(Rotation::from_rotation_y(0.03 * tick as f32) * Vector::X, 5.0);
            if deforms {
                let mesh = rig.world.colliders[ground].shape_mut().as_trimesh_mut().unwrap();
                mesh.update_vertices(|all| all.iter_mut().for_each(|at| at.y += 0.15));
            }
        });
    }
}

#[test]
fn a_character_at_rest_replays_exactly_whatever_changes_around_it() {
    let mut rig = Rig::new([0.0; 3]);
    let floor = rig.fixed(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::Y * -0.5));
    let replay = replays_exactly(rig, 400, |rig, tick| match tick {
        60..70 => rig.set_forward_direction(v(tick as f32 - 65.0, 0.0, 1.0)),
        120 => rig.world.colliders[floor].set_translation(Vector::Y * -0.6),
        200 => rig.teleport(v(2.0, 0.82, 0.0)).unwrap(),
        260 => drop(rig.fixed(ColliderBuilder::ball(0.5).translation(v(2.7, 0.8, 0.0)))),
        _ => {}
    });
    assert_eq!([250, 399].map(|index| replay.tick(index).unwrap().colliders.len()), [1, 2]);
}

#[test]
fn a_games_own_moves_and_calls_replay_exactly() {
    for order in ORDERS {
        let (rig, ship) = saving::scene(order);
        replays_exactly(rig, 400, |rig, tick| {
            saving::direct(rig, ship, tick);
            if tick % 50 == 7 {
                let config = rig.config().clone().with_capsule_radius(0.3 + 0.0002 * tick as f32);
                rig.set_config(config).unwrap();
            }
        });
    }
}

#[test]
fn loose_bodies_joints_rules_and_other_characters_replay_exactly() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way).tuned(|config| config.climb.ladders = true);
        let plank = rig.body(
            RigidBodyBuilder::dynamic().translation(v(3.0, 0.15, 0.0)),
            [ColliderBuilder::cuboid(2.0, 0.05, 2.0).mass(30.0)],
        );
        let pivot = rig.body(RigidBodyBuilder::fixed().translation(v(3.0, 0.15, 0.0)), []);
        rig.world.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));
        rig.body(
            RigidBodyBuilder::dynamic(),
            [slab([6.0, 0.0, -0.9], [6.6, 0.6, -0.1]).mass(10.0)],
        );
        let belt = rig.fixed(slab([7.0, 0.0, -9.0], [12.0, 0.1, 9.0]));
        rig.rule(belt, Surface::default().with_velocity(Vector::X).with_one_way(v(0.1, 3.0, 0.0)));
        let ladder = rig.fixed(slab([11.0, 0.0, -9.0], [11.1, 9.0, 9.0]).sensor(true));
        rig.rule(ladder, Surface::default().with_climbable(true));
        let mut other =
            CharacterController::new(CharacterConfig::default(), [9.0, 1.02, 0.2]).unwrap();
        let Rig { character, world, .. } = &mut rig;
        let [own, _] = [character, &mut other].map(|it| it.attach_body(world));
        let post = rig.body(RigidBodyBuilder::fixed(), []);
        rig.world.insert_impulse_joint(post, own, RopeJointBuilder::new(11.5));
        rig.go(Vector::X, 3.0);
        rig.press(|input| input.with_grab(true));
        let replay =
            replays_exactly(rig, 400, |rig, _| other.step(&mut rig.world, 1.0 / 60.0).unwrap());
        assert!((0..400).any(|index| replay.tick(index).unwrap().snapshot.mode == Mode::Ladder));
    });
}

#[test]
fn a_replay_says_why_the_character_stopped_and_shows_what_was_near() {
    each_setting(|setting| {
        for (parts, sentence) in obstacles() {
            let far = ColliderBuilder::ball(1.0).translation(Vector::Z * 50.0);
            let mut stage = setting.floor_and(parts.into_iter().chain([far]));
            stage.start_recording(0.1).unwrap();
            stage.go(Vector::X, 2.0);
            stage.run(1.0);
            let replay = stage.replay();
            let last = replay.tick(replay.len() - 1).unwrap();
            assert!(
                last.blockers.iter().any(|it| it.to_string() == sentence),
                "{:?}",
                last.blockers
            );
            assert_eq!((last.lines, last.input), (stage.debug_lines(), stage.movement()));
            assert!(last.colliders.len() > 1);
            for near in last.colliders {
                assert!(near.shape.as_ball().is_none());
                near_point(
                    near.pose.translation,
                    stage.world.colliders[near.handle].translation(),
                    1e-4,
                );
            }
        }
    });
}

#[test]
fn recording_changes_no_result_and_keeps_only_the_characters_own_ticks() {
    let [mut recorded, mut plain] = [(); 2].map(|()| over_every_shape());
    plain.stop_recording();
    for _ in 0..300 {
        recorded.trajectory(&recorded.world, 0.1, 1).unwrap();
        assert!(recorded.character.step(&mut recorded.world, -1.0).is_err());
        assert_eq!(recorded.tick(), plain.tick());
    }
    assert_eq!(recorded.replay().len(), 300);
}

#[test]
fn a_tick_that_is_refused_once_it_has_begun_is_left_out() {
    let mut rig = over_every_shape();
    let gone = rig.body(RigidBodyBuilder::fixed(), []);
    rig.world.remove_body(gone);
    replays_exactly(rig, 200, |rig, tick| {
        if tick % 7 == 0 {
            rig.add_move(LayeredMove::add(Vector::Z * 0.1, 0.05)).unwrap();
            rig.mount(gone, Pose::IDENTITY).unwrap();
            assert!(rig.character.step(&mut rig.world, rig.dt).is_err());
        }
    });
}
