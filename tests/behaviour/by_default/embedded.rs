//! Starting inside geometry, and being unable to grow or move out of it.

use sealegs::rapier3d::parry::utils::Array2;

use crate::getting_through::sweep::*;
use crate::rig::*;

/// A level height field of 0.2 m cells, 8 m square.
fn field(height: f32) -> ColliderBuilder {
    ColliderBuilder::heightfield(Array2::from_fn(41, 41, |_, _| height), v(8.0, 1.0, 8.0))
}

#[test]
fn a_character_whose_feet_are_in_a_sheet_comes_straight_out_on_top() {
    for (depth, hertz) in
        [0.05, 0.35, 0.72, 1.0, 1.4].into_iter().flat_map(|d| RATES.map(|h| (d, h)))
    {
        for (index, sheet) in [field(0.0), grid(20, 0.2), grid(1, 4.0)].into_iter().enumerate() {
            for [x, z] in [[0.0, 0.0], [0.03, 0.11], [1.3, 1.3], [0.0, 2.07]] {
                println!("sheet {index}, {depth} m deep at {x}, {z}, {hertz} Hz");
                let mut rig = Rig::new([x, -depth, z]).rate(hertz);
                rig.fixed(sheet.clone());
                near_point(rig.tick().foot_position, [x, 0.0, z], 0.01);
                let end = rig.run(0.2);
                near_point(end.foot_position, [x, 0.0, z], 1e-3);
                assert!(
                    end.is_on_ground
                        && rig.count(|event| matches!(event, Event::Crushed { .. })) == 0
                );
            }
        }
    }
}

#[test]
fn terrain_that_is_raised_underfoot_lifts_the_character() {
    each_way(|way| {
        for (rise, speed) in [0.1, 0.5, 1.0, 1.7, 1.85, 2.5, 40.0]
            .into_iter()
            .flat_map(|r| [0.0, 3.0].map(|s| (r, s)))
        {
            println!("raised by {rise} m at {speed} m/s");
            let mut rig = Rig::new([-1.93, 0.0, 0.1]).way(way);
            let ground = rig.fixed(field(0.0));
            rig.settle();
            rig.go(Vector::X, speed);
            let before = rig.run(0.5).foot_position;
            rig.world.colliders[ground].set_shape(field(rise).shape);
            let end = rig.run(0.2);
            near_point(end.foot_position, before + v(0.2 * speed, rise, 0.0), 0.06);
            near(end.foot_position.y, rise, 1e-3);
            assert!(end.is_on_ground);
        }
    });
}

#[test]
fn a_wall_of_several_boxes_is_left_by_its_nearest_free_side() {
    for (form, hertz) in [Form::Boxes, Form::Hulls].into_iter().flat_map(|f| RATES.map(|h| (f, h)))
    {
        for (x, z, expected) in
            [(0.9, 0.05, 1.0 + REACH), (0.6, 0.0, 1.0 + REACH), (0.2, -0.1, -REACH)]
        {
            let wall = [[-1.0, 0.0], [0.0, 1.0]]
                .map(|[near, far]| block([0.0, 0.0, near], [1.0, 6.0, far]));
            let rig = Gait { form, speed: 0.0, hertz }.among(&wall, [x, 0.0, z]);
            near_point(rig.feet(), [expected, 0.0, z], 1e-3);
        }
    }
}

#[test]
fn the_way_out_of_a_tower_is_not_through_the_floor_under_it() {
    let floors = [grid(1, 9.0), slab([-9.0, -0.05, -9.0], [9.0, 0.0, 9.0])];
    for (floor, up) in floors.iter().flat_map(|floor| {
        [Vector::Y, Vector::X, v(0.6, 0.0, 0.8), v(0.0, 0.28, -0.96)].map(|up| (floor, up))
    }) {
        let mut rig = Rig::new([0.0; 3]);
        rig.fixed(floor.clone());
        rig.fixed(slab([-1.5, 0.0, -1.5], [1.5, 6.0, 1.5]));
        rig.set_gravity(-up * G).unwrap();
        rig.teleport([0.1, 0.6, 0.0]).unwrap();
        let place = rig.tick().position;
        assert!(place.y > 0.3 && flat(place).length() > 1.5, "{place} with {up} up");
    }
}

#[test]
fn a_head_that_is_in_a_high_ceiling_comes_down() {
    for (depth, height) in [(0.1, 3.0), (0.3, 8.0), (0.55, 60.0)] {
        let mut rig = Rig::on_floor();
        rig.fixed(grid(1, 9.0).translation(Vector::Y * height));
        rig.teleport([1.0, height + depth - STANDING, 2.0]).unwrap();
        near(rig.tick().position.y, height - STANDING, 0.01);
    }
}

#[test]
fn a_head_that_is_in_a_wall_stays_in_a_room_that_has_no_floor_for_its_gravity() {
    let (points, triangles) = Cuboid::new(Vector::splat(4.0)).to_trimesh();
    for x in [3.4, 3.6, 3.8] {
        let mut rig = Rig::new([0.0; 3]);
        rig.fixed(ColliderBuilder::trimesh(points.clone(), triangles.clone()).unwrap());
        rig.set_gravity(Vector::splat(-6.0)).unwrap();
        rig.teleport([x, 0.0, 0.0]).unwrap();
        near(rig.tick().position.x, (4.0 - REACH - 0.6 / 3.0_f32.sqrt()).min(x), 0.01);
    }
}

#[test]
fn a_character_that_has_outgrown_its_room_is_crushed_where_it_is() {
    for (form, hertz) in Form::ALL.into_iter().flat_map(|f| RATES.map(|h| (f, h))) {
        for (thickness, scale, call) in [0.05, 1.0]
            .into_iter()
            .flat_map(|t| [1.5, 2.5].map(|s| (t, s)))
            .flat_map(|(t, s)| (0..4).map(move |c| (t, s, c)))
        {
            println!(
                "{form:?} at {hertz} Hz, roof {thickness} m thick, {scale} times, call {call}"
            );
            let roof = block([-9.0, 2.0, -9.0], [9.0, 2.0 + thickness, 9.0]);
            let mut rig =
                Gait { form, speed: 0.0, hertz }.among(&[roof], [0.0; 3]).tuned(|config| {
                    config.capsule_radius *= scale;
                    config.capsule_half_height *= scale;
                    config.crouch.lifts_feet = true;
                });
            for tick in 0..40 {
                let Rig { character, world, .. } = &mut rig;
                match call {
                    0 => _ = character.translate(world, Vector::X * 0.1).unwrap(),
                    1 => _ = character.translate(world, Vector::Y * 0.1).unwrap(),
                    2 => {
                        rig.press(|input| input.with_crouch(tick % 4 < 2).with_jump(tick % 2 == 0))
                    }
                    _ => {
                        character.set_velocity(Vector::Y * 3.0).unwrap();
                        rig.press(|input| input.with_crouch(tick % 4 < 2));
                    }
                }
                let now = rig.tick();
                assert!((-0.021..0.7).contains(&now.foot_position.y), "{now:#?}");
                assert!(now.is_crushed || now.is_crouching);
            }
        }
    }
}

#[test]
fn a_turning_reference_body_does_not_take_a_wedged_character_through_a_wall() {
    each_way(|way| {
        for (rate, degrees) in
            [0.5, -2.0, 6.0].into_iter().flat_map(|r| [20.0_f32, 60.0, 85.0].map(|d| (r, d)))
        {
            let mut rig = Rig::on_floor()
                .way(way)
                .tuned(|config| config.movement.locked_axis = Some(Vector::Z));
            let walls = [1.0, -1.0].map(|side: f32| {
                let turn = Rotation::from_rotation_y(side * degrees.to_radians());
                let wall = meshed(ColliderBuilder::cuboid(9.0, 9.0, 0.001));
                rig.fixed(wall.position(Pose::from_parts(Vector::X * 2.0, turn)));
                turn * Vector::Z * -side
            });
            let turning = rig.deck([], move |t| at(0.0, 0.0, 3.0) * disc(rate)(t));
            rig.settle();
            rig.go(Vector::X, 5.0);
            rig.run(1.0);
            rig.set_reference_body(Some(turning));
            for _ in 0..8 {
                rig.jump();
                rig.watch(0.4, |_, _, now| {
                    near(now.position.z, 0.0, 1e-3);
                    for normal in walls {
                        assert!((now.position - Vector::X * 2.0).dot(normal) > 0.299, "{now:#?}");
                    }
                });
            }
        }
    });
}
