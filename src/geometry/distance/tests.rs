//! The distance routines against a brute-force search in double precision.

use parry3d::shape::{Cone, Cylinder, SharedShape};
use proptest::prelude::*;

use super::convex::{Convex, ConvexSolid};
use super::cuboid::Cuboid;
use super::triangle::Triangle;
use crate::geometry::primitive::Primitive;
use crate::geometry::testing::{direction, seeded, vector};
use crate::geometry::triangle_x4::TriangleX4;
use crate::geometry::vector_x4::VectorX4;
use crate::math::{DVec2, DVec3, Mat3A, Rotation, Vec3A};

/// The least value of a convex function on 0…1, by ternary search.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..45 {
        let (a, b) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
        if function(a) < function(b) { high = b } else { low = a }
    }
    function(low)
}

fn to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    let fraction = (point - a).dot(b - a) / (b - a).length_squared().max(1e-300);
    point.distance(a.lerp(b, fraction.clamp(0.0, 1.0)))
}

fn to_triangle(point: DVec3, vertices: [Vec3A; 3]) -> f64 {
    let [a, b, c] = vertices.map(|vertex| vertex.as_dvec3());
    least(|fraction| to_segment(point, a.lerp(c, fraction), b.lerp(c, fraction)))
}

fn to_box(point: DVec3, half: Vec3A) -> f64 {
    (point.abs() - half.as_dvec3()).max(DVec3::ZERO).length()
}

/// Checks the distance, and that the normal really separates the shape from the core by as much.
fn agrees(
    primitive: &Primitive,
    base: Vec3A,
    core: Vec3A,
    within: f32,
    to_shape: impl Fn(DVec3) -> f64,
) -> Result<(), TestCaseError> {
    let exact = least(|fraction| to_shape(base.as_dvec3() + core.as_dvec3() * fraction)) as f32;
    let found = primitive.separation(base, core);
    prop_assert!(found.normal.is_normalized());
    prop_assert!((found.distance.max(0.0) - exact).abs() < within, "{found:?} against {exact}");
    if exact > 0.1 {
        prop_assert!(to_shape(found.point.as_dvec3()) < f64::from(10.0 * within), "{found:?}");
        let ahead = |p: Vec3A| to_shape((p + found.normal * 0.1).as_dvec3());
        let moved = least(|fraction| ahead(base + core * fraction as f32)) as f32;
        prop_assert!((moved - exact - 0.1).abs() < 2.0 * within, "{found:?}");
    }
    Ok(())
}

fn core() -> impl Strategy<Value = Vec3A> {
    (direction(), prop_oneof![Just(0.0), Just(1.2)]).prop_map(|(up, length)| up * length)
}

/// Triangles near the origin, with slivers and ones of no area among them.
fn vertices() -> impl Strategy<Value = [Vec3A; 3]> {
    let length = prop::sample::select(vec![0.0, 1.0, 10.0, 100.0]);
    let width = prop::sample::select(vec![0.0, 0.1, 2.0]);
    (vector(1.5), vector(1.0), direction(), length, width, 0..3_usize).prop_map(
        |(a, across, along, length, width, turn)| {
            let end = a + along * (0.7 * length);
            let mut vertices = [a - along * (0.3 * length), end, end + across * width];
            vertices.rotate_left(turn);
            vertices
        },
    )
}

fn axes() -> impl Strategy<Value = Mat3A> {
    prop_oneof![Just(Vec3A::ZERO), vector(3.0)]
        .prop_map(|turn| Mat3A::from_quat(Rotation::from_scaled_axis(turn.into())))
}

fn in_frame(axes: Mat3A, query_origin: Vec3A, point: DVec3) -> DVec3 {
    axes.as_dmat3().transpose() * point + query_origin.as_dvec3()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn triangles_slivers_and_degenerate_ones(vertices in vertices(), core in core()) {
        let triangle = Triangle::new(&vertices.map(Into::into));
        agrees(&Primitive::Triangle(triangle), Vec3A::ZERO, core, 1e-4, |point| to_triangle(point, vertices))?;
    }

    #[test]
    fn each_of_four_triangles_is_behind_a_plane_that_is_tight_at_the_target(
        four in [vertices(), vertices(), vertices(), vertices()],
        (target, base, core) in (vector(1.0), vector(2.0), core()),
    ) {
        let triangles = TriangleX4::new([0, 1, 2].map(|i| VectorX4::new(four.map(|vertices| vertices[i]))));
        for (lane, plane) in triangles.separating_planes(VectorX4::splat(target)).split().into_iter().enumerate() {
            let exact = least(|fraction| to_triangle((base + core * fraction as f32).as_dvec3(), four[lane])) as f32;
            prop_assert!(plane.clearance(base, core) < exact + 1e-4);
            for vertex in four[lane] {
                prop_assert!(plane.clearance(vertex, Vec3A::ZERO) < 1e-4);
            }
            let distance = to_triangle(target.as_dvec3(), four[lane]) as f32;
            prop_assert!(distance < 0.1 || plane.clearance(target, Vec3A::ZERO) > 0.9 * distance);
        }
    }

    #[test]
    fn a_core_that_ends_in_a_face_touches_it(axes in axes(), along in direction(), end in 0..2_u8) {
        let vertices = [Vec3A::X, Vec3A::Z, -Vec3A::X - Vec3A::Z].map(|corner| axes * corner * 3.0);
        let triangle = Triangle::new(&vertices.map(Into::into));
        let base = axes * Vec3A::X * 0.3 - along * (1.2 * f32::from(end));
        prop_assert!(Primitive::Triangle(triangle).separation(base, along * 1.2).distance < 1e-5);
    }

    #[test]
    fn segments(a in vector(2.0), span in direction(), length in 0.0_f32..30.0, core in core()) {
        let (a, b) = (a - span * length, a + span * length.floor());
        agrees(&Primitive::Segment(a, b), Vec3A::ZERO, core, 2e-5, |p| to_segment(p, a.as_dvec3(), b.as_dvec3()))?;
    }

    #[test]
    fn boxes_of_any_size(
        (axes, side, offset) in (axes(), direction(), vector(1.5)),
        size in prop::sample::select(vec![0.1, 1.0, 50.0, 500.0]),
        core in core(),
    ) {
        let half = Vec3A::new(size, 0.5, size);
        let query_origin = half * side / side.abs().max_element() + offset;
        let primitive = Primitive::Cuboid(Cuboid { axes, is_rotated: true, low: -half - query_origin, high: half - query_origin });
        agrees(&primitive, Vec3A::ZERO, core, 2e-5, |point| to_box(in_frame(axes, query_origin, point), half))?;
    }

    #[test]
    fn cylinders_cones_and_hulls(axes in axes(), query_origin in vector(3.0), core in core()) {
        let primitive = |solid| Primitive::Convex(Convex { axes, query_origin, solid });
        let profile = |point| {
            let local = in_frame(axes, query_origin, point);
            DVec2::new(local.x.hypot(local.z), local.y).extend(0.0)
        };
        let to_cylinder = |point| to_box(profile(point), Vec3A::new(1.5, 1.0, 0.0));
        agrees(&primitive(ConvexSolid::Cylinder(Cylinder::new(1.0, 1.5))), Vec3A::ZERO, core, 5e-5, to_cylinder)?;

        let slice = |fraction: f64| (DVec3::Y * (2.0 * fraction - 1.0), DVec3::X * 1.5 * (1.0 - fraction));
        let to_cone = |point| least(|fraction| to_segment(profile(point), slice(fraction).0, slice(fraction).0 + slice(fraction).1));
        agrees(&primitive(ConvexSolid::Cone(Cone::new(1.0, 1.5))), Vec3A::ZERO, core, 5e-5, to_cone)?;

        let half = Vec3A::new(2.0, 0.5, 1.0);
        let hull = SharedShape::convex_hull(&parry3d::shape::Cuboid::new(half.into()).to_trimesh().0).unwrap();
        agrees(&primitive(ConvexSolid::support_mapped(&hull)), Vec3A::ZERO, core, 5e-5, |point| to_box(in_frame(axes, query_origin, point), half))?;
    }

    #[test]
    fn hulls_with_long_edges((axes, along, offset) in (axes(), -30.0_f32..30.0, vector(1.5)), core in core()) {
        let (half, query_origin) = (Vec3A::new(40.0, 0.1, 1.0), Vec3A::X * along + offset);
        let hull = SharedShape::convex_hull(&parry3d::shape::Cuboid::new(half.into()).to_trimesh().0).unwrap();
        let primitive = Primitive::Convex(Convex { axes, query_origin, solid: ConvexSolid::support_mapped(&hull) });
        agrees(&primitive, Vec3A::ZERO, core, 1e-4, |point| to_box(in_frame(axes, query_origin, point), half))?;
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// A point of the widened triangle is a point of the triangle plus one of the rectangle.
    #[cfg(feature = "dim2")]
    #[test]
    fn a_widened_prism_agrees_with_a_search(
        corners in [vector(1.5), vector(1.5), vector(1.5)],
        (count, turn) in (1..=3_usize, 0.0..6.3_f32),
        half in prop_oneof![Just([0.0; 2]), Just([0.4, 0.1])],
        (base, core) in (vector(3.0), core()),
    ) {
        use crate::{geometry::widening::Widening, math::Vec2};
        let half = Vec2::from(half);
        let corners = [0, 1, 2].map(|index| corners[index.min(count - 1)].with_z(0.0));
        let widening = Widening { half, across: Vec2::from_angle(turn), ..Widening::default() };
        let (prism, _) = widening.prism(&corners.map(Vec3A::truncate)[..count], 0.0).unwrap();
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let to_sum = |point: DVec3| {
            let own = |at: DVec3| widening.across.as_dvec2().with_y(-f64::from(widening.across.y)).rotate((point - at).truncate());
            let to_rectangle = |at| to_box(own(at).extend(0.0), half.extend(0.0).into());
            least(|u| least(|v| to_rectangle(a.lerp(b, v).lerp(c, u))))
        };
        let (base, core) = (base.with_z(0.0), core.with_z(0.0));
        let exact = least(|along| to_sum(base.as_dvec3() + core.as_dvec3() * along)) as f32;
        let found = prism.separation(base, core);
        prop_assert!((found.distance.max(0.0) - exact).abs() < 1.0e-4, "{found:?} against {exact}");
    }
}
