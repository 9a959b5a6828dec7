//! Stopping at ledges that slope, that run aslant, or that are cut into small triangles.

use crate::getting_through::sweep::*;
use crate::rig::*;

/// How far past an edge the character stops.
const OVERHANG: f32 = 0.05 * REACH;

/// Returns a sheet that rises at this `grade` along +X to its rim at x = 2, in strips of this `width`.
fn strips(grade: f32, width: f32) -> ColliderBuilder {
    let count = (2.0 / width).round() as u32;
    let corner = |index: u32| {
        let x = (index / 2) as f32 * width;
        v(x, grade * x, if index.is_multiple_of(2) { -30.0 } else { 30.0 })
    };
    let triangles =
        (0..count).map(|i| 2 * i).flat_map(|i| [[i, i + 1, i + 2], [i + 1, i + 3, i + 2]]);
    ColliderBuilder::trimesh((0..2 * count + 2).map(corner).collect(), triangles.collect()).unwrap()
}

#[test]
fn it_stops_at_the_top_of_a_ramp_in_one_place_however_that_is_cut() {
    for (degrees, width) in
        [25_f32, 44.0].into_iter().flat_map(|it| [2.0, 0.2, 0.05].map(|w| (it, w)))
    {
        for (speed, hertz, aslant) in [(0.7, 240.0, 0.0), (1.2, 60.0, 30.0), (7.0, 30.0, 0.0)] {
            println!("{degrees}° in strips of {width}, {speed} m/s, {aslant}° off");
            let (gait, slope) = (Gait { form: Form::Boxes, speed, hertz }, degrees.to_radians());
            let rig = gait.with(&[], [strips(slope.tan(), width)], [-0.5, 0.0, 0.0]);
            let mut rig = rig.tuned(|config| config.movement.stop_at_ledges = true);
            rig.go(heading(aslant), speed);
            let x = rig.run_grounded(1.0 + 4.5 / speed).position.x;
            near(x, 2.0 + OVERHANG, 0.003);
        }
    }
}

#[test]
fn a_ledge_that_runs_aslant_does_not_take_it_off_a_locked_axis() {
    each_gait(|gait| {
        for slant in [0.3_f32, 1.0, -2.0] {
            let plan = [(-3.0, -1.0), (-3.0, 1.0), (1.0 - slant, -1.0), (1.0 + slant, 1.0)];
            let deck = plan.into_iter().flat_map(|(x, z)| [0.0, 2.0].map(|y| v(x, y, z))).collect();
            let mut rig = gait.among(&[deck], [0.0, 2.0, 0.0]).tuned(|config| {
                (config.movement.stop_at_ledges, config.movement.locked_axis) =
                    (true, Some(Vector::Z));
            });
            rig.go(Vector::X, gait.speed);
            let now = rig.run_grounded(0.5 + 1.5 / gait.speed);
            near_point(flat(now.position), [1.0 + OVERHANG * slant.hypot(1.0), 0.0, 0.0], 0.003);
            near(now.linear_velocity.z, 0.0, 1e-4);
        }
    });
}
