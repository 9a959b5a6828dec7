//! Shapes that have been scaled, mirrored or wound inwards, a game's own shapes, and a planet.

use crate::getting_through::sweep::*;
use crate::rig::*;

/// Walks across the origin, where `shape` is, and returns the path of the feet.
fn path_over(gait: Gait, shape: &SharedShape, degrees: f32) -> Vec<Vector> {
    let start = heading(degrees) * -4.0 + Vector::Z * 0.13;
    let mut rig = gait.with(&[], [ColliderBuilder::new(shape.clone())], start.into());
    rig.go(heading(degrees), gait.speed);
    (0..(8.0 / gait.speed / rig.dt) as u32).map(|_| rig.tick().foot_position).collect()
}

#[track_caller]
fn assert_same_paths(shape: &SharedShape, plain: &SharedShape) {
    for (speed, hertz) in [(1.0, 30.0), (3.3, 240.0), (7.0, 60.0)] {
        for degrees in [0.0, 10.0, 100.0, 180.0, 230.0] {
            let gait = Gait { form: Form::Boxes, speed, hertz };
            println!("{gait:?}, {degrees}°");
            let [path, expected] = [shape, plain].map(|shape| path_over(gait, shape, degrees));
            let clear = path_over(gait, &SharedShape::ball(1e-3), degrees);
            let is_met = expected.iter().zip(clear).any(|(feet, clear)| feet.distance(clear) > 0.1);
            assert!(is_met, "the shape was not met");
            path.iter()
                .zip(expected)
                .for_each(|(&feet, expected)| near_point(feet, expected, 5e-3));
        }
    }
}

#[test]
fn a_scaled_or_mirrored_hull_is_the_hull_of_its_points() {
    let wedge = prism(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.29)], [-1.0, 1.0]);
    for scale in [
        v(3.0, 1.0, 1.0),
        v(-3.0, 1.0, 1.0),
        v(1.0, 0.4, -2.0),
        v(-1.0, 1.0, -1.0),
        v(2.0, 2.0, 2.0),
    ] {
        println!("scaled by {scale}");
        let hull = ConvexPolyhedron::from_convex_hull(&wedge).unwrap().scaled(scale).unwrap();
        let plain = SharedShape::convex_hull(hull.points()).unwrap();
        assert_same_paths(&SharedShape::new(hull), &plain);
    }
}

#[test]
fn a_hull_that_is_wound_inwards_is_the_hull_of_its_points() {
    let wedge = prism(&[(-1.0, 0.0), (2.0, 0.0), (2.0, 1.0), (-1.0, 0.2)], [-1.0, 1.0]);
    let (points, triangles) = ConvexPolyhedron::from_convex_hull(&wedge).unwrap().to_trimesh();
    let inwards: Vec<_> = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    let hull = SharedShape::convex_mesh(points, &inwards).unwrap();
    assert_same_paths(&hull, &SharedShape::convex_hull(&wedge).unwrap());
}

#[test]
fn a_mirrored_cylinder_or_cone_is_as_solid_as_a_plain_one() {
    let shapes = [
        SharedShape::cylinder(0.25, 1.0),
        SharedShape::cylinder(1.0, 0.5),
        SharedShape::cone(0.5, 2.0),
    ];
    for (shape, scale) in shapes.iter().flat_map(|shape| {
        [v(-1.0, 1.0, 1.0), v(1.0, -1.0, 2.0), v(1.0, -1.0, -1.0), v(2.0, 1.0, -1.0)]
            .map(|scale| (shape, scale))
    }) {
        let scaled = SharedShape(shape.scale_dyn(scale, 16).unwrap().into());
        println!("{:?} scaled by {scale} is {:?}", shape.shape_type(), scaled.shape_type());
        let plain =
            SharedShape::convex_hull(scaled.as_convex_polyhedron().unwrap().points()).unwrap();
        assert_same_paths(&scaled, &plain);
    }
}

#[test]
fn a_custom_shape_is_solid_or_an_event_says_that_it_cannot_be() {
    each_gait(|gait| {
        for (is_support_map, jumps) in [(true, false), (false, false), (false, true)] {
            let mut rig = gait.among(&[], [-1.6, 0.0, 0.0]);
            let shape = crate::own_shape::like(SharedShape::cuboid(0.5, 3.0, 3.0), !is_support_map);
            let wall = rig.fixed(ColliderBuilder::new(shape));
            rig.press(|input| input.with_velocity(Vector::X * gait.speed).with_jump(jumps));
            let end = rig.run(1.6 / gait.speed);
            let reports = rig.count(
                |event| matches!(event, Event::UnsupportedShape { collider, .. } if *collider == wall),
            );
            assert_eq!(reports == 0, is_support_map);
            if is_support_map {
                near(end.position.x, -0.5 - REACH, 1e-3);
            }
        }
    });
}

#[test]
fn the_top_of_a_planet_is_steady() {
    for (radius, hertz) in [6.371e6, 1.0e5].into_iter().flat_map(|r| RATES.map(|h| (r, h))) {
        for (speed, degrees) in [(0.0, 0.0), (0.5, 30.0), (5.0, 200.0)] {
            let mut rig = Rig::new([0.3, 0.2, 0.1]).rate(hertz);
            rig.fixed(ColliderBuilder::ball(radius).translation(Vector::Y * -radius));
            let start = rig.run(1.0).foot_position;
            rig.press(|input| input.with_velocity(heading(degrees) * speed));
            let end = rig.watch(2.0, |_, _, now| {
                assert!(now.is_on_ground);
                near(
                    now.foot_position.y,
                    -flat(now.position).length_squared() / (2.0 * radius),
                    1e-4,
                );
            });
            near_point(end.foot_position, start + heading(degrees) * speed * 2.0, 2e-3);
        }
    }
}

#[test]
fn a_flat_hull_is_solid_only_within_its_outline() {
    let outline = [v(0.1, 0.0, 3.0), v(0.1, 6.0, 3.0), v(-0.1, 6.0, -3.0)];
    for scale in [Vector::ONE, v(4.0, 1.0, 1.0), v(-0.5, 1.0, 1.0)] {
        let hull = ConvexPolyhedron::from_convex_hull(&outline).unwrap().scaled(scale).unwrap();
        for (z, way, passes) in
            [1.0, -1.0].into_iter().flat_map(|way| [(-1.0, way, true), (2.8, way, false)])
        {
            println!("scaled by {scale}, from {way} at {z}");
            let gait = Gait { form: Form::Boxes, speed: 2.0, hertz: 60.0 };
            let sheet = ColliderBuilder::new(SharedShape::new(hull.clone()));
            let mut rig = gait.with(&[], [sheet], [-1.5 * way, 0.0, z]);
            match passes {
                true => near(gait.walk_to(&mut rig, Vector::X * way, 1.5 * way), 0.0, 1e-3),
                false => {
                    rig.go(Vector::X * way, gait.speed);
                    let x = rig.run_grounded(1.0).position.x;
                    assert!((x - 0.1 * scale.x) * way < -0.25, "{x}");
                }
            }
        }
    }
}
