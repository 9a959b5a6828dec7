//! Finding a free place, and casting a camera's arm.

use fastrand::Rng;
use sealegs::rapier3d::parry::query::distance;
use sealegs::rapier3d::parry::utils::Array2;

use super::refused;
use crate::own_moves::stage::*;
use crate::rig::*;

/// Says by Parry's own tests whether a capsule of this `radius` is clear of the world at `center`.
fn is_clear(world: &PhysicsWorld, center: Vector, radius: f32) -> bool {
    let (pose, core) = (Pose::from_translation(center), Capsule::new_y(0.6, 0.0));
    world.colliders.iter().all(|(_, it)| {
        let apart = |shape: &dyn Shape| {
            distance(&pose, &core, it.position(), shape).unwrap().distance > radius
        };
        let Some(field) = it.shape().as_heightfield() else { return apart(it.shape()) };
        let mut is_apart = true;
        field.map_elements_in_local_aabb(
            &Aabb::from_half_extents(center, v(0.4, 1.0, 0.4)),
            &mut |_, cell| is_apart &= apart(cell),
        );
        is_apart
    })
}

/// Requires the place that is found near each of some `starts` to have room, and random ones that are
/// 5 cm nearer to have none or to be under the `ground`.
#[track_caller]
fn is_nearest(rig: &mut Rig, starts: impl Fn(&mut Rng) -> Vector, ground: impl Fn(Vector) -> f32) {
    let mut rng = Rng::with_seed(1);
    rig.world.step();
    for _ in 0..25 {
        let start = starts(&mut rng);
        let found = rig.find_free_place(&rig.world, start, 12.0).unwrap().unwrap();
        assert!(is_clear(&rig.world, found, 0.31) && found.y > ground(found), "{start} {found}");
        let range = found.distance(start) - 0.05;
        for _ in 0..if range > 0.0 { 1500 } else { 0 } {
            let other = start + within_cube(&mut rng).normalize() * range * rng.f32().powf(0.1);
            assert!(
                other.y < ground(other) || !is_clear(&rig.world, other, 0.325),
                "{start}: {other}, not {found}"
            );
        }
        assert!(range <= 0.0 || rig.find_free_place(&rig.world, start, range) == Ok(None));
    }
}

fn within_cube(rng: &mut Rng) -> Vector {
    [(); 3].map(|()| 2.0 * rng.f32() - 1.0).into()
}

#[test]
fn the_nearest_place_is_found_from_inside_pillars() {
    let mut rig = Rig::on_floor();
    rig.fixed(ColliderBuilder::cylinder(3.0, 1.0).translation(Vector::Y * 3.0));
    rig.fixed(ColliderBuilder::cylinder(3.0, 0.7).translation(v(1.9, 3.0, 0.3)));
    rig.fixed(
        ColliderBuilder::cuboid(0.6, 3.0, 0.6)
            .position(Pose::new(v(-1.0, 3.0, 1.7), Vector::Y * 0.4)),
    );
    is_nearest(&mut rig, |rng| Vector::Y * 1.5 + within_cube(rng) * v(1.5, 0.6, 1.5), |_| 0.0);
}

#[test]
fn the_nearest_place_is_found_from_inside_a_stack_of_loose_boxes() {
    let (mut rig, mut rng) = (Rig::on_floor(), Rng::with_seed(2));
    for index in 0..48_u8 {
        let cell = v(
            f32::from(index % 4) - 1.5,
            f32::from(index / 16) + 0.5,
            f32::from(index / 4 % 4) - 1.5,
        );
        let pose = Pose::new(cell * v(1.2, 1.0, 1.2), Vector::Y * 0.3 * within_cube(&mut rng).y);
        rig.body(
            RigidBodyBuilder::dynamic().pose(pose).sleeping(true),
            [ColliderBuilder::cuboid(0.45, 0.5, 0.45)],
        );
    }
    is_nearest(&mut rig, |rng| Vector::Y * 1.8 + within_cube(rng) * v(2.0, 0.9, 2.0), |_| 0.0);
}

#[test]
fn the_nearest_place_is_found_from_in_or_under_a_terrain() {
    let height = |at: Vector| (0.7 * at.x).sin() * (0.6 * at.z).cos();
    let along = |index: usize| 0.5 * index as f32 - 20.0;
    let heights = (0..81 * 81).map(|index| height(v(along(index / 81), 0.0, along(index % 81))));
    let field =
        ColliderBuilder::heightfield(Array2::new(81, 81, heights.collect()), v(40.0, 1.0, 40.0));
    for terrain in [field, hills(1.0)] {
        let mut rig = Rig::new([0.0; 3]);
        rig.fixed(terrain);
        is_nearest(&mut rig, |rng| within_cube(rng) * v(9.0, 2.5, 9.0) - Vector::Y, height);
    }
}

#[test]
fn a_place_that_has_room_is_its_own_nearest() {
    each_setting(|setting| {
        let (storey, cave) =
            (grid(2, 1.0).translation(Vector::Y * 3.0), slab([5.0, 2.0, -1.0], [7.0, 2.2, 1.0]));
        let hill = ColliderBuilder::heightfield(Array2::new(2, 2, vec![4.0; 4]), v(2.0, 1.0, 2.0));
        let mut stage = setting.floor_and([storey, cave, hill.translation(Vector::X * 6.0)]);
        let Rig { character, world, .. } = &mut stage.rig;
        character.attach_body(world);
        stage.run(0.1);
        for place in [stage.position(), stage.position() + Vector::X * 6.0] {
            near_point(
                stage.find_free_place(&stage.world, place, 0.01).unwrap().unwrap(),
                place,
                1e-3,
            );
        }
    });
}

#[test]
fn a_ball_stops_before_a_wall_and_meets_nothing_that_the_character_would_pass() {
    each_setting(|setting| {
        let sheet = |x: f32| slab([x, 0.0, -9.0], [x + 0.1, 9.0, 9.0]);
        let hidden =
            sheet(3.0).collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_2));
        let mut stage = setting.floor_and([
            sheet(1.0),
            sheet(2.0),
            hidden,
            sheet(4.0).sensor(true),
            meshed(sheet(6.0)),
        ]);
        let parts = stage.world.bodies[stage.body].colliders().to_vec();
        stage.rule(parts[0], Surface::default().with_one_way(Vector::NEG_X));
        stage.rule(parts[1], Surface::default().with_solid(false));
        stage.set_filter(InteractionGroups::all().with_filter(Group::GROUP_1));
        let Rig { character, world, .. } = &mut stage.rig;
        character.attach_body(world);
        let mut other = CharacterController::new(
            CharacterConfig::default(),
            character.position() - Vector::X * 2.0,
        )
        .unwrap();
        other.attach_body(world);
        stage.run(0.1);
        let (from, arm) = (stage.position(), v(8.0, 6.0, 0.0));
        for radius in [0.0, 0.2, 0.85] {
            let hit = stage.cast_ball(&stage.world, from, arm, radius).unwrap().unwrap();
            assert_eq!(hit.collider, parts[4]);
            near(hit.distance, (6.0 - radius) / 0.8, 0.006);
            let wall = &stage.world.colliders[parts[4]];
            let gap = distance(
                &Pose::from_translation(hit.position),
                &Ball::new(1e-4),
                wall.position(),
                wall.shape(),
            );
            near(gap.unwrap().distance, radius, 0.005);
        }
        assert_eq!(stage.cast_ball(&stage.world, from, -Vector::X * 8.0, 0.2), Ok(None));
    });
}

#[test]
fn bad_arguments_are_named() {
    let rig = Rig::on_floor();
    assert_eq!(refused(rig.find_free_place(&rig.world, Vector::NAN, 1.0)), "near");
    for bad in [-1.0, f32::NAN, 1e4] {
        assert_eq!(refused(rig.find_free_place(&rig.world, Vector::Y, bad)), "within");
        assert_eq!(refused(rig.cast_ball(&rig.world, Vector::Y, Vector::X, bad)), "radius");
    }
    assert_eq!(refused(rig.cast_ball(&rig.world, Vector::Y, Vector::INFINITY, 0.2)), "translation");
}
