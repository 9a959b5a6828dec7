//! Overlaps, creases and wedges: the places where a character could get stuck.

use crate::rig::*;

#[test]
fn leaves_a_box_that_it_starts_in_by_the_nearest_side() {
    for (x, mesh) in [(1.1, false), (1.1, true), (0.8, false)] {
        let mut rig = Rig::new([x, 0.0, 0.2]);
        rig.fixed(plate(9.0));
        let block = slab([-1.0, -1.0, -2.0], [1.0, 4.0, 2.0]);
        rig.fixed(if mesh { meshed(block) } else { block });
        assert!(!rig.can_fit(&rig.world, rig.snapshot().position));
        let end = rig.watch(10.0 / 60.0, |_, _, now| near(now.move_speed, 0.0, 1e-6));
        near_point(end.foot_position, [1.0 + REACH, 0.0, 0.2], 1e-3);
        near_point(end.linear_velocity, Vector::ZERO, 1e-6);
        assert!(rig.can_fit(&rig.world, end.position));
    }
}

#[test]
fn surfaces_when_it_starts_buried_in_tiles() {
    let mut rig = Rig::new([0.9, -0.8, 0.5]);
    for x in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        rig.fixed(slab([x, -3.0, -3.0], [x + 1.0, 0.0, 3.0]));
    }
    near_point(rig.run(10.0 / 60.0).foot_position, [0.9, 0.0, 0.5], 1e-3);
}

#[test]
fn stands_in_a_trench_between_two_steep_banks_and_can_jump_out() {
    let mut rig = Rig::new([0.2, 1.5, 0.0]);
    rig.fixed(ramp(Vector::ZERO, 60.0, 5.0));
    rig.fixed(ramp(Vector::ZERO, -60.0, 5.0));
    rig.until(2.0, |_, now| now.is_on_ground);
    rig.go(Vector::Z, 2.0);
    assert!(rig.run_grounded(2.0).position.z > 3.5);
    near(rig.apex(|rig| rig.feet().y), APEX, 0.01 * APEX);
}

/// Two 60° banks whose crease runs along Z, tipped about X by `degrees`.
fn trench(degrees: f32) -> Rig {
    let mut rig = Rig::new([0.1, 1.0, 0.0]);
    let tipped = RigidBodyBuilder::fixed().rotation(Vector::X * degrees.to_radians());
    rig.body(tipped, [60.0, -60.0].map(|bank| ramp(Vector::ZERO, bank, 5.0)));
    rig
}

#[test]
fn a_sloping_crease_is_ground_up_to_the_slope_limit() {
    for degrees in [15.0, 40.0] {
        let mut rig = trench(degrees);
        rig.go(Vector::NEG_Z, 2.0);
        let start = rig.until(2.0, |_, now| now.is_on_ground);
        near(start.slope_angle, degrees.to_radians(), 0.01);
        rig.run_grounded(0.5);
        let start = rig.feet();
        near(rig.run_grounded(2.0).foot_position.distance(start), 4.0, 0.04);
    }
    let mut rig = trench(55.0);
    rig.go(v(0.5, 0.0, -1.0), 5.0);
    assert!(rig.watch(1.5, |_, _, now| assert!(!now.is_on_ground)).position.y < -3.0);
}

#[test]
fn walks_from_a_floor_up_a_corner_between_steep_banks_if_its_crease_is_walkable() {
    // Banks of slope s at right angles meet in a crease of slope s / √2: 42° and 50.8° here.
    for (degrees, is_walkable) in [(52.0_f32, true), (60.0, false)] {
        for (speed, hertz) in [0.5, 5.0].into_iter().flat_map(|s| RATES.map(|hertz| (s, hertz))) {
            let mut rig = Rig::on_floor().rate(hertz);
            for turn in [0.0, -90_f32.to_radians()] {
                let turned = RigidBodyBuilder::fixed().rotation(Vector::Y * turn);
                rig.body(turned, [ramp(Vector::X, degrees, 9.0)]);
            }
            rig.settle();
            rig.go(v(1.0, 0.0, 0.8), speed);
            let height = rig.run_grounded(6.0 / speed).foot_position.y;
            let is_right = if is_walkable { height > 2.0 } else { height < 1e-3 };
            assert!(is_right, "{height} m up {degrees}° at {speed} m/s and {hertz} Hz");
        }
    }
}

#[test]
fn an_inherited_speed_into_a_narrow_wedge_stops_and_does_not_crush() {
    let mut rig = Rig::new([-12.0, 0.0, 0.0]);
    rig.deck([plate(90.0)], steady(Vector::X * 15.0));
    for side in [-1.0, 1.0] {
        let turn = Rotation::from_rotation_y(side * 4_f32.to_radians());
        let pose = Pose::from_parts(turn * v(0.0, 0.0, side * 0.5), turn);
        rig.fixed(ColliderBuilder::cuboid(15.0, 8.0, 0.5).position(pose));
    }
    rig.settle();
    rig.run(0.2);
    rig.jump();
    let end = rig.watch(2.0, |_, _, now| assert!(!now.is_crushed));
    near_point(end.foot_position, [-REACH / 4_f32.to_radians().sin(), 0.0, 0.0], 0.01);
    near_point(end.linear_velocity, Vector::ZERO, 0.01);
}

#[test]
fn a_fall_onto_the_rim_of_a_tilted_triangle_lands() {
    for tenths in 0..40 {
        let mut rig = Rig::new([0.05, 1.0 + 0.1 * tenths as f32, 0.0]);
        rig.fixed(ColliderBuilder::triangle(
            v(0.0, 0.0, -2.0),
            v(0.0, 0.0, 2.0),
            v(-2.0, -1.4, 0.0),
        ));
        let end = rig.until(2.0, |_, now| now.is_on_ground);
        near(end.position.y - 0.6, (REACH * REACH - 0.05 * 0.05).sqrt(), 1e-3);
    }
}

#[test]
fn a_steep_bank_is_a_step_if_it_is_no_higher_than_one() {
    for (height, expected) in [(0.28, 0.28), (0.33, 0.0)] {
        for degrees in [47.0_f32, 70.0] {
            let mut rig = Rig::on_floor();
            let top = 1.0 + height / degrees.to_radians().tan();
            let profile = [(1.0, 0.0), (top, height), (30.0, height), (30.0, 0.0)];
            let corners: Vec<_> =
                profile.iter().flat_map(|&(x, y)| [v(x, y, -3.0), v(x, y, 3.0)]).collect();
            rig.fixed(ColliderBuilder::convex_hull(&corners).unwrap());
            rig.settle();
            rig.go(Vector::X, 1.0);
            near(rig.run_grounded(3.0).foot_position.y, expected, 1e-3);
            rig.go(Vector::NEG_X, 1.0);
            near(rig.run_grounded(3.0).foot_position.y, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_floor_behind_a_thin_wall_is_not_a_ledge() {
    let mut rig = Rig::on_floor().tuned(|config| config.climb.ledges = true);
    rig.fixed(slab([REACH, 0.0, -4.0], [REACH + 0.02, 9.0, 4.0]));
    rig.fixed(slab([REACH + 0.02, 0.0, -4.0], [9.0, 2.9, 4.0]));
    rig.settle();
    rig.press(|input| input.with_grab(true));
    near(rig.apex(|rig| rig.feet().y), APEX, 0.01);
}
