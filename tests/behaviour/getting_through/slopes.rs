//! Jumping at slopes, and landing on whatever is below.

use fastrand::Rng;
use sealegs::rapier3d::parry::utils::Array2;

use super::sweep::*;
use crate::rig::*;

/// A face that rises along +X from x = 0, made of `count` strips of a mesh or of a height field.
fn face(degrees: f32, count: u32, is_field: bool) -> ColliderBuilder {
    let top = Rotation::from_rotation_z(degrees.to_radians()) * Vector::X * 20.0;
    let share = |index: u32| index as f32 / count as f32;
    if is_field {
        let heights = Array2::from_fn(21, count as usize + 1, |_, x| top.y * share(x as u32));
        let field = ColliderBuilder::heightfield(heights, v(top.x, 1.0, 60.0));
        return field.translation(Vector::X * 0.5 * top.x);
    }
    let points = (0..=count).flat_map(|i| [-30.0, 30.0].map(|z| (top * share(i)).with_z(z)));
    let strips =
        (0..count).flat_map(|i| [[0, 1, 2], [1, 3, 2]].map(|ends| ends.map(|end| 2 * i + end)));
    ColliderBuilder::trimesh(points.collect(), strips.collect()).unwrap()
}

#[test]
fn jumping_gets_no_higher_up_a_steep_face_for_its_seams() {
    each_gait(|gait| {
        let is_field = matches!(gait.form, Form::Hulls);
        let count = if matches!(gait.form, Form::Boxes) { 100 } else { 20 };
        for (degrees, off) in [(46.0, 0.0), (45.3, 15.0), (52.0, 0.0)] {
            let mut rig = gait.with(&[], [face(degrees, count, is_field)], [-1.0, 0.0, 0.0]);
            rig.go(heading(off), gait.speed);
            for _ in 0..50 {
                rig.jump();
                rig.watch(0.1, |_, _, now| {
                    assert!(now.foot_position.y < 1.01 * APEX, "{degrees}°: {}", now.foot_position);
                    assert!(!now.is_on_ground || now.foot_position.y < 1e-3);
                });
            }
        }
    });
}

/// Jumps during a run up a slope, and returns the greatest height gained over that slope.
fn clearance(mut rig: Rig, degrees: f32, start: impl Fn(&mut Rig)) -> f32 {
    rig.fixed(ramp(Vector::ZERO, degrees, 100.0));
    rig.settle();
    start(&mut rig);
    rig.run(1.0);
    rig.apex(|rig| rig.feet().y - rig.feet().x * degrees.to_radians().tan())
}

#[test]
fn a_jump_uphill_clears_the_slope_as_it_would_a_floor() {
    for (degrees, hertz) in
        [20.0, 30.0, 44.0].into_iter().flat_map(|d| RATES.map(|hertz| (d, hertz)))
    {
        for (speed, off, air_control) in [
            (0.5, 0.0, 10.0),
            (5.0, 0.0, 10.0),
            (7.0, 0.0, 10.0),
            (7.0, 40.0, 10.0),
            (7.0, 0.0, 2.0),
            (7.0, 0.0, 0.0),
        ] {
            println!(
                "{degrees}° at {speed} m/s, {off}° off, with air control of {air_control}, {hertz} Hz"
            );
            let rig = || {
                let tune = |config: &mut CharacterConfig| {
                    (config.max_run_vel, config.air.acceleration) = (7.0, air_control)
                };
                Rig::new([0.0, 0.2, 0.0]).rate(hertz).tuned(tune)
            };
            near(clearance(rig(), degrees, |rig| rig.go(heading(off), speed)), APEX, 0.05 * APEX);
            let direct =
                |rig: &mut Rig| rig.press(|input| input.with_velocity(heading(off) * speed));
            near(clearance(rig(), degrees, direct), APEX, 0.05 * APEX);
        }
    }
}

#[test]
fn a_setting_gives_an_uphill_jump_the_plain_jump_speed() {
    let mut rig = Rig::new([0.0, 0.2, 0.0]).tuned(|config| config.jump.add_slope_rise = false);
    rig.fixed(ramp(Vector::ZERO, 30.0, 100.0));
    rig.go(Vector::X, 5.0);
    rig.run(1.0);
    rig.jump();
    near(rig.tick().vertical_speed, 5.0 - G * rig.dt, 1e-4);
}

fn random_shape(rng: &mut Rng) -> ColliderBuilder {
    let mut size = || 0.1 + 1.4 * rng.f32();
    let [a, b, c] = [size(), size(), size()];
    let points: Vec<_> = (0..8).map(|_| v(size(), size(), size()) * 2.0 - 1.6).collect();
    match rng.u8(..10) {
        0 => ColliderBuilder::cuboid(a, b, c),
        1 => meshed(ColliderBuilder::cuboid(a, b, c)),
        2 => ColliderBuilder::round_cuboid(a, b, c, 0.1),
        3 => ColliderBuilder::cylinder(a, b),
        4 => ColliderBuilder::cone(a, b),
        5 => ColliderBuilder::capsule_y(a, 0.5 * b),
        6 => ColliderBuilder::triangle(points[0], points[1], points[2]),
        7 => ColliderBuilder::round_cone(a, b, 0.1),
        8 => Form::Meshes.collider(&points),
        _ => Form::Hulls.collider(&points),
    }
}

#[test]
fn always_lands_on_randomly_turned_shapes() {
    let rng = &mut Rng::with_seed(1);
    for scene in 0..2000 {
        let mut rig = Rig::new([0.0; 3]).rate(RATES[scene % 2]);
        let turn = Vector::from([0; 3].map(|_| 6.0 * rng.f32() - 3.0));
        rig.fixed(random_shape(rng).position(Pose::new(Vector::Y * 0.8, turn)));
        rig.fixed(plate(50.0));
        rig.tick();
        for _ in 0..50 {
            let start = v(2.0 * rng.f32() - 1.0, 4.4 + rng.f32(), 2.0 * rng.f32() - 1.0);
            rig.teleport(start).unwrap();
            let has_landed = (0..(8.0 / rig.dt) as u32).any(|_| {
                rig.character.step(&mut rig.world, rig.dt).unwrap();
                rig.snapshot().is_on_ground
            });

            assert!(has_landed, "scene {scene}, from {start}: {:?}", rig.snapshot());
        }
    }
}

#[test]
fn rests_on_a_collider_s_contact_skin() {
    each_gait(|gait| {
        let mut rig = Rig::new([0.0, 0.5, 0.0]).rate(gait.hertz);
        for solid in
            [block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), block([3.0, 0.0, -9.0], [4.0, 3.0, 9.0])]
        {
            rig.fixed(gait.form.collider(&solid).contact_skin(0.1));
        }
        let upright = RigidBodyBuilder::dynamic().translation(v(-3.0, 1.1, 0.0)).lock_rotations();
        let dynamic = rig.body(upright, [ColliderBuilder::capsule_y(0.6, 0.3)]);
        let rested = rig.run(2.0).position.y;
        near(rested, STANDING + 0.1, 1e-4);
        near(rested, rig.world.bodies[dynamic].translation().y + 0.02, 5e-3);
        rig.go(Vector::X, gait.speed.min(5.0));
        near_point(rig.run_grounded(7.0).foot_position, [2.9 - REACH, 0.1, 0.0], 1e-3);
    });
}

#[test]
fn a_sleeping_character_notices_a_new_contact_skin() {
    let mut rig = Rig::new([0.0; 3]);
    let floor = rig.fixed(plate(5.0));
    rig.settle();
    rig.world.colliders[floor].set_contact_skin(0.05);
    near(rig.tick().foot_position.y, 0.05, 1e-4);
}

#[test]
fn steering_into_a_steep_corner_does_not_hold_a_fall_up() {
    each_gait(|gait| {
        let solids = [
            block([-9.0, 0.0, REACH], [9.0, 9.0, 1.0]),
            prism(&[(0.0, 0.0), (1.0, 7.0), (1.0, 0.0)], [-3.0, 3.0]),
        ];
        let mut rig = gait.among(&solids, [-1.0, 0.0, 0.0]);
        rig.teleport([0.1, 3.0 + STANDING, 0.0]).unwrap();
        rig.press(|input| input.with_velocity(heading(60.0) * gait.speed));
        // A free fall from 3 m takes 0.78 s, and this slope is within 9° of plumb.
        rig.until(0.9, |_, now| now.is_on_ground);
    });
}

#[test]
fn a_bank_that_is_well_below_does_not_turn_a_walk_back_onto_the_edge_that_it_leaves() {
    // A bank of 58° turns the capsule onto the side edge of a 45° ramp, across a gutter.
    let (side, top) = (v(1.0, 0.0, 1.0).normalize(), v(1.0, 2_f32.sqrt(), -1.0).normalize());
    let (edge, bank) = (v(-0.169, 0.316, -0.12), v(-0.719, 0.523, -0.458).normalize());
    let cube = |center, turn| {
        ColliderBuilder::cuboid(1.0, 1.0, 1.0).position(Pose::from_parts(center, turn))
    };
    let mut rig = Rig::on_floor().tuned(|config| {
        (config.capsule_radius, config.capsule_half_height, config.skin) = (0.2, 0.35, 0.01);
        (config.step_height, config.snap_distance) = (0.35, 0.35);
    });
    let axes = glamx::Mat3::from_cols(side, top, side.cross(top));
    rig.fixed(cube(edge - side - top, Rotation::from_mat3(&axes)));
    rig.fixed(cube(v(0.195, 0.16, 0.096) - bank, Rotation::from_rotation_arc(Vector::Y, bank)));
    rig.teleport([-0.0153, 0.56, 0.0243]).unwrap();
    rig.settle();
    rig.press(|input| input.with_velocity(Vector::X * 3.2));
    let before = rig.until(0.1, |_, now| now.foot_position.y > 0.1);
    near_point(before.stand_normal, top, 1e-3);

    // The bank is now 8 cm from the skin, which is more than the next move closes.
    let (on_edge, after) = (rig.sync_state(), rig.tick());
    assert!(after.is_on_ground);
    assert!(after.position.y < before.position.y - 0.08, "{after:#?}");
    // It comes down on the bank, and is turned along it as a slower walk is.
    rig.apply_sync_state(&on_edge).unwrap();
    rig.press(|input| input.with_velocity(Vector::X * 1.6));
    rig.tick();
    near_point(rig.tick().position, after.position, 5e-3);
    assert!(after.position.x > before.position.x + 1.6 * rig.dt * (2.0_f32 / 3.0).sqrt());
}
