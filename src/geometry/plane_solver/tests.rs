//! The solver against brute force.

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;

use super::*;
use crate::geometry::testing::{direction, seeded, vector};
use crate::math::DVec3;

/// Projects onto every set of up to three planes, in double precision, and keeps the nearest point
/// that is in front of them all when each is moved forward by `margin`.
fn brute_force(target: Vec3A, planes: &[Plane], margin: f64) -> Option<f64> {
    let clearance = |plane: &Plane, point: DVec3| {
        plane.normal.as_dvec3().dot(point) - f64::from(plane.offset) - margin
    };
    let target = target.as_dvec3();
    let subsets = (0..1_u32 << planes.len()).filter(|subset| subset.count_ones() <= 3);
    subsets
        .filter_map(|subset| {
            let active: Vec<_> =
                (0..planes.len()).filter(|i| subset >> i & 1 == 1).map(|i| planes[i]).collect();
            let normals =
                DMatrix::from_fn(active.len(), 3, |row, axis| f64::from(active[row].normal[axis]));
            let missing = DVector::from_fn(active.len(), |row, _| -clearance(&active[row], target));
            let shift =
                normals.transpose() * (&normals * normals.transpose()).try_inverse()? * missing;
            Some(target + DVec3::from_slice(shift.as_slice()))
        })
        .filter(|point| planes.iter().all(|plane| clearance(plane, *point) > -1e-9))
        .map(|point| point.distance(target))
        .min_by(f64::total_cmp)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn finds_the_nearest_point_or_that_there_is_none(
        target in vector(1.0),
        planes in prop::collection::vec((direction(), -0.6_f32..0.3), 0..8),
    ) {
        let planes: Vec<_> = planes.into_iter().map(|(normal, offset)| Plane { normal, offset }).collect();
        // The answer must lie between those of a slightly easier and a slightly harder problem.
        let (easier, harder) = (brute_force(target, &planes, -1e-4), brute_force(target, &planes, 1e-4));
        match solve_planes(target, &planes, 1e-5) {
            None => prop_assert!(harder.is_none_or(|distance| distance > 20.0)),
            Some(found) => {
                let distance = f64::from(found.distance(target));
                prop_assert!(planes.iter().all(|plane| plane.clearance(found) > -1e-4 * (1.0 + found.length())));
                prop_assert!(distance > 20.0 || distance > easier.unwrap() - 1e-4);
                prop_assert!(harder.is_none_or(|harder| distance < harder + 1e-4));
            }
        }
    }
}

#[test]
fn a_slot_that_narrows_very_slowly_stops_a_move_where_it_closes() {
    let (across, along) = (Vec3A::new(0.6, 0.0, 0.8), Vec3A::new(0.8, 0.0, -0.6));
    let [floor, roof] = Plane::through(Vec3A::ZERO, Vec3A::Y).both_sides();
    for angle in [2e-5, 5e-5, 9e-5, 2e-4] {
        let wall = |normal| Plane::through(Vec3A::ZERO, normal);
        let (left, right) = (wall(across), wall(-across - along * angle));
        for planes in [&[left, right][..], &[left, right, floor, roof], &[floor, roof, left, right]]
        {
            let found = solve_planes(along * 0.5 + across * 0.1, planes, 5e-6);
            // The slot closes at the origin, and rounding blurs that by about 1e-7 over its angle.
            assert!(found.is_some_and(|at| at.length() < 2e-7 / angle), "{found:?} at {angle}");
        }
    }
}
