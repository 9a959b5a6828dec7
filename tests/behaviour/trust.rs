//! Bad input, hostile worlds, and allocation.

use crate::rig::*;

/// Requires that `call` is refused, naming `field`, and that the character is as it was.
#[track_caller]
fn refused(
    rig: &mut Rig,
    field: &str,
    call: impl FnOnce(&mut CharacterController, &mut PhysicsWorld) -> Result<(), Error>,
) {
    let saved = |rig: &Rig| {
        (rig.sync_state(), rig.config().clone(), postcard::to_allocvec(&rig.world.bodies).unwrap())
    };
    let before = saved(rig);
    let error = call(&mut rig.character, &mut rig.world).unwrap_err();
    let Error::Invalid { field: named, value, allowed, .. } = &error else { panic!("{error}") };
    assert_eq!(named, field);
    assert!(!value.is_empty() && !allowed.is_empty());
    assert_eq!(error.to_string(), format!("`{field}` is {value}, but must be {allowed}"));
    assert!(saved(rig) == before, "{field} changed something");
}

fn on_a_raft() -> Rig {
    let mut rig = Rig::new([0.0; 3]);
    rig.body(RigidBodyBuilder::dynamic().gravity_scale(0.0), [plate(9.0).mass(5000.0)]);
    rig.go(Vector::X, 1.0);
    rig.settle();
    rig
}

#[test]
fn bad_arguments_are_refused_by_name_and_change_nothing() {
    let rig = &mut on_a_raft();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30] {
        refused(rig, "dt", |c, world| c.step(world, bad));
        refused(rig, "dt", |c, world| step_all(std::slice::from_mut(c), world, bad));
        refused(rig, "position", |c, _| c.teleport([0.0, bad, 0.0]));
        refused(rig, "position", |c, _| {
            CharacterController::new(c.config().clone(), [bad; 3]).map(drop)
        });
        refused(rig, "velocity", |c, _| c.set_velocity([bad, 0.0, 0.0]));
        refused(rig, "impulse", |c, _| c.apply_impulse([bad, 0.0, 0.0]));
        refused(rig, "gravity", |c, _| c.set_gravity([0.0, 0.0, bad]));
        refused(rig, "facing", |c, _| c.set_facing([0.0, bad, 0.0]));
        assert!(!rig.can_fit(&rig.world, [bad; 3]));
    }
    refused(rig, "dt", |c, world| c.step(world, -0.01));
    rig.world.gravity.x = f32::NAN;
    refused(rig, "world.gravity", |c, world| c.step(world, 0.01));
}

#[test]
fn bad_settings_and_curves_are_refused_by_path() {
    let rig = &mut on_a_raft();
    let default = CharacterConfig::default;
    let configs = [
        ("capsule_radius", default().with_capsule_radius(0.0)),
        ("skin", default().with_skin(0.5)),
        ("mass", default().with_mass(f32::NAN)),
        ("slope_max_angle", default().with_slope_max_angle(45.0)),
        ("platform_grip_factor", default().with_platform_grip_factor(1.5)),
        ("jump.coyote_time", default().with_jump(JumpConfig::default().with_coyote_time(-1.0))),
        (
            "movement.locked_axis",
            default().with_movement(MovementConfig::default().with_locked_axis(Some(Vector::ZERO))),
        ),
    ];
    for (field, config) in configs {
        refused(rig, field, |c, _| c.set_config(config));
    }
    let curves = [
        ("points", CurveData::new([(0.0, 0.0); 0])),
        ("points.x", CurveData::new([(1.0, 0.0), (1.0, 1.0)])),
        ("points[1].y", CurveData::new([(0.0, 0.0), (1.0, f32::NAN)])),
        ("samples", CurveData::default().with_samples(1)),
    ];
    for (field, curve) in curves {
        let path = format!("mass_ratio_fall_off_curve_data.{field}");
        refused(rig, &path, |c, _| c.refresh_mass_ratio_fall_off_curve(curve));
    }
}

#[test]
fn a_corrupt_state_is_refused() {
    let rig = &mut on_a_raft();
    let changes = [
        ("/values/state/posture/up/1", "state.posture.up", serde_json::json!(7.0)),
        ("/values/state/velocity/own/0", "state.velocity.own", serde_json::json!(1e30)),
        ("/values/modifiers/water_level", "modifiers.water_level", serde_json::json!(1e30)),
        (
            "/values/state/mode/support/attachment/pose/rotation/3",
            "state.mode.support.attachment.pose",
            serde_json::json!(0.0),
        ),
    ];
    for (pointer, field, value) in changes {
        let mut json = serde_json::to_value(rig.sync_state()).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        let state = serde_json::from_value(json).unwrap();
        refused(rig, field, |c, _| c.apply_sync_state(&state));
    }
}

#[test]
fn a_step_of_no_time_does_nothing() {
    let mut rig = on_a_raft();
    rig.jump();
    let before = (rig.sync_state(), postcard::to_allocvec(&rig.world.bodies).unwrap());
    rig.character.step(&mut rig.world, 0.0).unwrap();
    assert!((rig.sync_state(), postcard::to_allocvec(&rig.world.bodies).unwrap()) == before);
    assert!(rig.tick().jump_active, "the press must still count");
}

#[test]
fn a_one_second_step_passes_through_nothing() {
    let mut rig = Rig::new([0.0, 30.0, 0.0]).rate(1.0);
    rig.fixed(grid(20, 1.0));
    rig.fixed(slab([9.0, 0.0, -20.0], [9.01, 99.0, 20.0]));
    for step in stairs(2.0, 5, 0.2, 0.3) {
        rig.fixed(step);
    }
    near(rig.run(4.0).foot_position.y, 0.0, 1e-3);
    rig.go(Vector::X, 5.0);
    near_point(rig.run_grounded(3.0).foot_position, [9.0 - REACH, 1.0, 0.0], 1e-3);
}

#[test]
fn a_hundred_thousand_triangles_within_reach_still_hold() {
    let mut rig = Rig::new([0.0, 0.2, 0.0]);
    rig.fixed(grid(112, 0.0027));
    near(rig.run(0.3).foot_position.y, 0.0, 1e-3);
    rig.go(Vector::X, 0.5);
    near(rig.run_grounded(0.1).foot_position.y, 0.0, 1e-3);
}

#[test]
fn running_out_of_planes_is_reported_and_passes_through_nothing() {
    let mut rig = Rig::new([0.0; 3]);
    rig.world.gravity = Vector::ZERO;
    rig.fixed(slab([0.5, -9.0, -9.0], [0.51, 9.0, 9.0]));
    // A swarm of motes in the skin, each of which takes a plane and none of which stops the move.
    for n in 0..60 {
        let mote = RigidBodyBuilder::dynamic().translation(v(0.0, 0.35 + 0.019 * n as f32, 0.31));
        rig.body(mote, [ColliderBuilder::ball(0.005)]);
    }
    rig.set_velocity([100.0, 0.0, 0.0]).unwrap();
    assert!(rig.tick().position.x < 0.2);
    assert!(rig.events().contains(&Event::ContactLimitReached));
}

#[test]
fn degenerate_triangles_and_broken_bodies_nearby_do_no_harm() {
    for order in ORDERS {
        let mut rig = Rig::on_floor().order(order);
        let (a, b) = (v(1.0, 0.0, -1.0), v(1.0, 0.0, 1.0));
        rig.fixed(
            ColliderBuilder::trimesh(vec![a, b, Vector::X], vec![[0, 0, 0], [0, 1, 1], [0, 2, 1]])
                .unwrap(),
        );
        let near = RigidBodyBuilder::kinematic_position_based().translation(v(1.0, 1.0, 1.0));
        let hull =
            ColliderBuilder::convex_hull(&Cuboid::new(Vector::splat(0.3)).to_trimesh().0).unwrap();
        let (mover, loose) = (
            rig.body(near, [hull.clone()]),
            rig.body(RigidBodyBuilder::dynamic().translation(Vector::NEG_Z), [hull]),
        );
        rig.settle();
        rig.world.bodies[mover].set_next_kinematic_translation(Vector::NAN);
        rig.world.bodies[loose].set_linvel(Vector::INFINITY, true);
        let gone = rig.body(RigidBodyBuilder::dynamic(), []);
        rig.world.remove_body(gone);
        rig.set_filter(Filter::default().with_ignored_body(gone));
        rig.go(Vector::X, 2.0);
        let end = rig.run_grounded(2.0);
        assert!(end.position.x > 3.8 && end.position.z.abs() < 1e-3);
    }
}

#[test]
fn ground_that_blows_up_or_an_own_body_that_is_removed_is_let_go() {
    let mut rig = Rig::new([0.0; 3]);
    let deck = rig.body(RigidBodyBuilder::kinematic_position_based(), [plate(2.0)]);
    let own = rig.character.attach_body(&mut rig.world);
    rig.settle();
    rig.world.remove_body(own);
    rig.world.bodies[deck].set_next_kinematic_translation(Vector::NAN);
    let end = rig.tick();
    near_point(end.foot_position, Vector::ZERO, 0.01);
    assert_eq!((end.is_on_ground, rig.character.body()), (false, None));
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let mut rig = Rig::new([0.0; 3]).tuned(|config| *config = CharacterConfig::platformer());
    rig.fixed(grid(60, 0.5));
    rig.body(RigidBodyBuilder::fixed(), stairs(1.0, 3, 0.2, 0.3).into_iter().map(meshed));
    let hull =
        ColliderBuilder::convex_hull(&Cuboid::new(Vector::splat(0.4)).to_trimesh().0).unwrap();
    rig.body(RigidBodyBuilder::dynamic().translation(v(4.0, 1.0, 0.55)), [hull.mass(20.0)]);
    let pivot = rig.body(RigidBodyBuilder::fixed().translation(v(9.0, 0.4, 0.0)), []);
    let plank = rig.body(
        RigidBodyBuilder::dynamic().translation(v(9.0, 0.4, 0.0)),
        [ColliderBuilder::cuboid(1.0, 0.05, 3.0).mass(30.0)],
    );
    rig.world.insert_multibody_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));
    let wall = rig.fixed(slab([13.0, 0.0, -9.0], [14.0, 9.0, 9.0]));
    let mut surfaces = SurfaceMap::new();
    surfaces.insert(wall, Surface::default().with_climbable(true));
    rig.character.attach_body(&mut rig.world);
    let (mut modes, mut stood_on_plank) = (Vec::new(), false);
    for lap in 0..2 {
        rig.teleport([0.0, STANDING, 0.0]).unwrap();
        rig.go(Vector::X, 4.0);
        for tick in 0..300 {
            rig.press(|input| input.with_jump(tick == 5).with_crouch(tick == 40).with_grab(true));
            // Rapier makes its list of changed bodies afresh after each step, for whoever asks
            // first.
            rig.world.bodies.get_mut(pivot);
            let counted = allocation_counter::measure(|| {
                rig.character.step_with(&mut rig.world, &surfaces, rig.dt).unwrap();
            });
            rig.world.step();
            assert!(lap == 0 || counted.count_total == 0, "tick {tick} allocated");
            modes.push(rig.snapshot().mode);
            stood_on_plank |= rig.snapshot().stand_body == Some(plank);
        }
    }
    assert!(stood_on_plank && modes.contains(&Mode::Ladder) && modes.contains(&Mode::Air));
}

#[test]
fn a_plain_step_allocates_nothing_at_rest_or_over_open_ground() {
    for velocity in [Vector::ZERO, Vector::X] {
        let mut rig = Rig::new([0.0; 3]);
        rig.body(RigidBodyBuilder::kinematic_velocity_based().linvel(velocity), [plate(50.0)]);
        rig.settle();
        for tick in 0..180 {
            rig.press(|input| input.with_forward((30..90).contains(&tick)));
            let counted =
                allocation_counter::measure(|| rig.character.step(&mut rig.world, rig.dt).unwrap());
            rig.world.step();
            assert_eq!(counted.count_total, 0, "tick {tick} allocated");
        }
        assert!(rig.snapshot().is_on_platform && rig.feet().z < -1.0);
    }
}

#[test]
fn a_controller_is_small_and_can_cross_threads() {
    fn shareable<T: Clone + Send + Sync>(value: T) -> T {
        value
    }
    let mut kept = None;
    let heap = allocation_counter::measure(|| {
        kept =
            Some(shareable(CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap()))
    });
    let (inline, boxed) = (size_of::<CharacterController>() as i64, heap.bytes_current);
    assert!(inline + boxed < 9500, "{inline} + {boxed} bytes");
}
