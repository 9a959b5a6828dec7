//! Every shape of `rapier2d` as a floor and as a wall.

use sealegs::dim2::Part;

use crate::rig::*;

/// Lists shapes whose top is level at `y = 0` from `x = -2` to `2`.
fn floors(style: Style) -> Vec<(&'static str, ColliderBuilder)> {
    let (unit, at) = (style.unit, |point| style.to_world(point));
    let [a, b, c, d] = [[-3.0, 0.0], [3.0, 0.0], [3.0, -1.0], [-3.0, -1.0]].map(at);
    let bowl =
        (0..=20).map(|step| at([3.0 - 0.3 * step as f32, -(step * (20 - step)) as f32 * 0.02]));
    let (bowl, sunk) = (bowl.collect::<Vec<_>>(), at([0.0, -0.25]));
    let cells: Vec<_> = (-3..3).map(|x| at([x as f32 + 0.5, -0.5])).collect();
    let turned = style.pose([0.0, -0.5], std::f32::consts::FRAC_PI_2);
    let part = SharedShape::cuboid(0.5 * unit, 3.0 * unit);
    vec![
        ("cuboid", style.cuboid([3.0, 0.25]).translation(sunk)),
        (
            "round cuboid",
            ColliderBuilder::round_cuboid(3.0 * unit, 0.1 * unit, 0.15 * unit).translation(sunk),
        ),
        ("capsule", ColliderBuilder::capsule_x(3.0 * unit, 0.25 * unit).translation(sunk)),
        ("segment", ColliderBuilder::segment(a, b)),
        ("triangle", ColliderBuilder::triangle(a, b, c)),
        ("wound triangle", ColliderBuilder::triangle(b, a, c)),
        ("flat triangle", ColliderBuilder::triangle(a, b, Vector::ZERO)),
        ("round triangle", ColliderBuilder::round_triangle(a, b, c, 0.25 * unit).translation(sunk)),
        ("polygon", ColliderBuilder::convex_hull(&bowl).unwrap()),
        (
            "round polygon",
            ColliderBuilder::round_convex_hull(&bowl, 0.25 * unit).unwrap().translation(sunk),
        ),
        ("mesh", ColliderBuilder::trimesh(vec![a, b, c, d], vec![[0, 1, 2], [0, 2, 3]]).unwrap()),
        ("polyline", ColliderBuilder::polyline(vec![a, Vector::ZERO, b, c], None)),
        ("height field", ColliderBuilder::heightfield(vec![0.0; 31], Vector::new(6.0, 1.0) * unit)),
        ("half-plane", ColliderBuilder::new(SharedShape::halfspace(at([0.0, 1.0]).normalize()))),
        ("voxels", ColliderBuilder::voxels_from_points(Vector::splat(unit), &cells)),
        ("compound", ColliderBuilder::compound(vec![(turned, part)])),
    ]
}

#[test]
fn each_shape_is_landed_on_and_walked_alike_level_or_tilted() {
    for (style, tilt) in styles().flat_map(|style| [(style, 0.0_f32), (style, 0.4)]) {
        for (name, floor) in floors(style) {
            println!("{name} at {tilt}");
            let mut rig = Rig::new(style);
            rig.add(floor.clone().position(style.pose([0.0, 0.0], tilt) * floor.position));
            rig.place([-1.2, 1.0]);
            rig.hold(idle(), 1.0);
            let (start, side) = (rig.feet(), rig.half_size().x);
            let lift = side * if style.is_box { tilt.tan() } else { 1.0 / tilt.cos() - 1.0 };
            assert_near(start.x, -1.2, 1.0e-3);
            let mut last = start;
            rig.watch(rig.at_speed(2.4), 1.0, |rig| {
                assert_near(rig.feet().distance(last) / rig.dt, 2.4, 0.01);
                last = rig.feet();
                assert_near(rig.feet().y, rig.feet().x * tilt.tan() + lift, 3.0e-4);
            });
        }
    }
}

#[test]
fn each_shape_stops_a_run_as_a_wall() {
    for style in styles() {
        for (name, wall) in floors(style) {
            println!("{name}");
            let mut rig = Rig::new(style).on_floor();
            let upright = style.pose([3.0, 0.5], std::f32::consts::FRAC_PI_2);
            rig.add(wall.clone().position(upright * wall.position));
            rig.settle();
            rig.hold(rig.at_speed(20.0), 0.5);
            assert!(
                rig.feet().distance([3.0 - rig.half_size().x, 0.0].into()) < 5.0e-4,
                "{}",
                rig.feet()
            );
        }
    }
}

#[test]
fn a_ball_bears_it_on_top_and_stops_it_at_the_side() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.add(ColliderBuilder::ball(style.unit).translation(style.to_world([4.0, 1.0])));
        rig.hold(right(), 3.0);
        assert_near(rig.feet().x, 3.0 - rig.half_size().x, 5.0e-4);
        rig.place([4.0, 3.0]);
        rig.hold(idle(), 1.0);
        assert!(rig.feet().distance([4.0, 2.0].into()) < 5.0e-4, "{}", rig.feet());
    }
}

#[test]
fn the_part_underfoot_is_named() {
    let style = styles().next().unwrap();
    for (name, floor) in floors(style) {
        let mut rig = Rig::new(style);
        rig.add(floor);
        rig.place([1.5, 0.0]);
        rig.settle();
        let expected = match name {
            "mesh" => Some(Part::Triangle(0)),
            "polyline" => Some(Part::Segment(1)),
            "height field" => Some(Part::Segment(22)),
            "voxels" => Some(Part::Voxel([1, -1].into())),
            "compound" => Some(Part::Child(0)),
            _ => None,
        };
        assert_eq!(rig.snapshot().stand_part, expected, "{name}");
    }
}
