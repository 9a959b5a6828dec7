//! Every Rapier shape, and the colliders that must be ignored.

use sealegs::rapier3d::parry::utils::Array2;

use crate::rig::*;

/// Shapes whose highest point is (0, 2, 0), and which reach x = -2 at y = 0.
fn solids() -> Vec<(&'static str, SharedShape)> {
    let corners = |half| Cuboid::new(Vector::splat(half)).to_trimesh();
    let cells: Vec<_> =
        (0..64).map(|n| IVector::new(n % 4 - 2, n / 4 % 4 - 2, n / 16 - 2)).collect();
    let halves = [-1.0, 1.0].map(|z| (at(0.0, 0.0, z), SharedShape::cuboid(2.0, 2.0, 1.0)));
    vec![
        ("ball", SharedShape::ball(2.0)),
        ("cuboid", SharedShape::cuboid(2.0, 2.0, 2.0)),
        ("round cuboid", SharedShape::round_cuboid(1.8, 1.8, 1.8, 0.2)),
        ("capsule", SharedShape::capsule_z(1.0, 2.0)),
        ("cylinder", SharedShape::cylinder(2.0, 2.0)),
        ("round cylinder", SharedShape::round_cylinder(1.8, 1.8, 0.2)),
        ("hull", SharedShape::convex_hull(&corners(2.0).0).unwrap()),
        ("round hull", SharedShape::round_convex_hull(&corners(1.8).0, 0.2).unwrap()),
        ("mesh", SharedShape::trimesh(corners(2.0).0, corners(2.0).1).unwrap()),
        ("voxels", SharedShape::voxels(Vector::ONE, &cells)),
        ("compound", SharedShape::compound(halves.to_vec())),
    ]
}

/// Shapes with (0, 2, 0) on top once they are at the pose given, and nothing higher nearby.
fn tops() -> Vec<(&'static str, SharedShape, Pose)> {
    let (a, b, c) = (v(-3.0, 0.0, -3.0), v(3.0, 0.0, -3.0), v(0.0, 0.0, 3.0));
    let (raised, over) = (at(0.0, 2.0, 0.0), Pose::rotation(Vector::X * std::f32::consts::PI));
    let field = SharedShape::heightfield(Array2::zeros(4, 4), Vector::splat(8.0));
    let mut tops = vec![
        ("cone's tip", SharedShape::cone(2.0, 2.0), Pose::IDENTITY),
        ("cone's base", SharedShape::cone(2.0, 2.0), over),
        ("round cone", SharedShape::round_cone(1.8, 2.0, 0.2), over),
        ("triangle", SharedShape::triangle(a, b, c), raised),
        ("round triangle", SharedShape::round_triangle(a, b, c, 0.5), at(0.0, 1.5, 0.0)),
        ("segment", SharedShape::segment(-Vector::X, Vector::X), raised),
        ("polyline", SharedShape::polyline(vec![-c, c, a], None), raised),
        ("half-space", SharedShape::halfspace(Vector::Y), raised),
        ("height field", field, raised),
    ];
    tops.extend(solids().into_iter().map(|(name, shape)| (name, shape, Pose::IDENTITY)));
    tops
}

/// Puts `shape` at `pose`, through a body and an offset that are both turned.
fn mount(rig: &mut Rig, shape: SharedShape, pose: Pose) {
    let body = Pose::new(v(5.0, -3.0, 2.0), v(0.4, 1.1, -0.7));
    rig.body(
        RigidBodyBuilder::fixed().pose(body),
        [ColliderBuilder::new(shape).position(body.inverse() * pose)],
    );
}

#[test]
fn stands_on_every_shape() {
    for (name, shape, pose) in tops() {
        println!("{name}");
        let mut rig = Rig::new([0.0, 2.5, 0.0]);
        mount(&mut rig, shape, pose);
        rig.settle();
        let end = rig.run_grounded(1.0);
        near_point(end.foot_position, [0.0, 2.0, 0.0], 1e-3);
        near_point(end.stand_point, [0.0, 2.0, 0.0], 2e-3);
        near(end.slope_angle, 0.0, 1e-3);
    }
}

#[test]
fn is_stopped_by_every_shape() {
    let upright = Pose::new(Vector::ZERO, Vector::Z * std::f32::consts::FRAC_PI_2);
    let turned_tops = tops().into_iter().map(|(name, shape, pose)| (name, shape, upright * pose));
    for (name, shape, pose) in
        solids().into_iter().map(|(n, s)| (n, s, Pose::IDENTITY)).chain(turned_tops)
    {
        println!("{name}");
        let mut rig = Rig::new([-4.0, 0.0, 0.0])
            .tuned(|config| config.movement.locked_axis = Some(Vector::Z));
        rig.fixed(plate(20.0));
        mount(&mut rig, shape, at(0.0, 1.0, 0.0) * pose);
        rig.settle();
        rig.go(Vector::X, 5.0);
        near_point(rig.run_grounded(2.0).foot_position, [-2.0 - REACH, 0.0, 0.0], 1e-3);
        assert!(rig.contacts().iter().any(|contact| contact.normal.x < -0.999));
    }
}

#[test]
fn walks_at_the_set_speed_across_wide_hulls_and_cylinders() {
    let hull =
        ColliderBuilder::convex_hull(&Cuboid::new(v(50.0, 1.0, 50.0)).to_trimesh().0).unwrap();
    for floor in [hull, ColliderBuilder::cylinder(1.0, 50.0)] {
        let mut rig = Rig::new([-20.0, 1.0, 7.0]);
        rig.fixed(floor);
        rig.go(Vector::X, 5.0);
        rig.settle();
        rig.watch(8.0, |rig, before, now| {
            near_point(now.position - before.position, Vector::X * 5.0 * rig.dt, 1e-4);
            assert!(now.is_on_ground);
        });
    }
}

#[test]
fn sensors_disabled_colliders_and_excluded_ones_neither_block_nor_support() {
    let others = InteractionGroups::all().with_memberships(Group::GROUP_2);
    let ghosts: [&dyn Fn(ColliderBuilder) -> ColliderBuilder; 4] =
        [&|c| c.sensor(true), &|c| c.enabled(false), &|c| c.collision_groups(others), &|c| c];
    for (index, ghost) in ghosts.iter().enumerate() {
        let mut rig = Rig::new([0.0, 1.0, 0.0]);
        rig.fixed(plate(20.0));
        let parts =
            [slab([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]), slab([2.0, 0.0, -1.0], [3.0, 3.0, 1.0])];
        let body = rig.body(RigidBodyBuilder::fixed(), parts.map(ghost));
        let filter = Filter::from(InteractionGroups::all().with_filter(Group::GROUP_1));
        rig.set_filter(if index == 3 { filter.with_ignored_body(body) } else { filter });
        near(rig.run(1.0).foot_position.y, 0.0, 1e-3);
        rig.go(Vector::X, 5.0);
        assert!(rig.run(1.0).position.x > 4.0);
    }
}
