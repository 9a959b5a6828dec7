//! Riding on other characters, and leaving a seat that is in an awkward place.

use sealegs::rapier3d::parry::utils::Array2;

use crate::among_others::each_rig;
use crate::among_others::throng::*;
use crate::rig::*;

#[test]
fn a_character_that_is_mounted_stands_and_walks_as_if_alone() {
    each_pace(|pace| {
        for (seat, riders) in [(v(0.0, 1.2, 0.0), 1), (v(0.0, 0.3, -0.7), 1), (v(0.1, 0.6, 0.2), 2)]
        {
            let [mut alone, mut ridden] = [(); 2].map(|()| Throng::on_floor(pace));
            alone.add(build(0.3), Vector::ZERO);
            let mut mount = ridden.add(build(0.3), Vector::ZERO);
            for rider in 1..=riders {
                let next = ridden.add(build(0.3), Vector::X * 3.0 * rider as f32);
                ridden.people[rider].mount(mount, Pose::from_translation(seat)).unwrap();
                mount = next;
            }
            let walk = MovementInput::default().with_forward(true);
            for input in
                [MovementInput::default(), walk, walk.with_jump(true), MovementInput::default()]
            {
                for throng in [&mut alone, &mut ridden] {
                    throng.people[0].set_movement(input);
                    throng.run(1.2);
                }
                assert_eq!(ridden.people[0].snapshot(), alone.people[0].snapshot());
            }
            near_point(ridden.people[1].position(), ridden.people[0].position() + seat, 1e-3);
            for rider in (1..=riders).rev() {
                ridden.people[rider].dismount();
                ridden.run(1.5);
                near(ridden.feet(rider).y, 0.0, 1e-3);
                ridden.people[rider].teleport(v(9.0, 1.0, rider as f32)).unwrap();
            }
            near_point(ridden.feet(0), alone.feet(0), 1e-4);
        }
    });
}

#[test]
fn a_dismount_from_an_overturned_car_ends_at_a_free_place_above_the_ground() {
    let field =
        ColliderBuilder::heightfield(Array2::new(41, 41, vec![0.0; 41 * 41]), v(20.0, 1.0, 20.0));
    for ground in [field, grid(10, 1.0), plate(10.0)] {
        for kind in [RigidBodyType::Dynamic, RigidBodyType::KinematicPositionBased] {
            for (height, roll) in
                [(0.3, 180.0), (1.0, 180.0), (2.0, 180.0), (0.0, 0.0), (1.2, 90.0_f32)]
            {
                println!("{:?}, {kind:?}: {height} up, at {roll}°", ground.shape.shape_type());
                each_rig([5.0, 0.0, 0.0], |mut rig| {
                    rig.fixed(ground.clone());
                    let pose = Pose::new(
                        Vector::Y * if roll == 90.0 { 1.0 } else { 0.5 },
                        Vector::Z * roll.to_radians(),
                    );
                    let car = rig.body(
                        RigidBodyBuilder::new(kind).pose(pose),
                        [ColliderBuilder::cuboid(1.0, 0.5, 2.0).mass(900.0)],
                    );
                    rig.mount(car, at(0.4, height, 0.3)).unwrap();
                    rig.run(0.3);
                    rig.dismount();
                    rig.watch(1.5, |_, _, now| {
                        assert!(now.position.y > 0.3 && now.move_speed < 1.0, "{now:?}")
                    });
                    let end = rig.snapshot();
                    assert!(
                        end.is_on_ground
                            && end.up_axis == Vector::Y
                            && rig.can_fit(&rig.world, end.position)
                    );
                    assert!(
                        end.position.length() < 3.0
                            && rig.world.bodies[car].translation().distance(pose.translation)
                                < 0.02
                    );
                });
            }
        }
    }
}

#[test]
fn a_dismount_stays_above_a_floor_in_which_the_seat_s_body_is_sunk() {
    let mut rig = Rig::new([0.0; 3]);
    rig.fixed(grid(4, 1.0));
    let turntable = rig.deck([slab([-1.0, -1.0, -1.0], [1.0, -0.1, 1.0])], disc(1.0));
    rig.mount(turntable, at(0.0, STANDING, 0.0)).unwrap();
    rig.run(0.2);
    rig.dismount();
    rig.watch(0.5, |_, _, now| near_point(now.foot_position, [0.0; 3], 1e-3));
}
