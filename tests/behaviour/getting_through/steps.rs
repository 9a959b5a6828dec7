//! Steps and stairs, under roofs and beside walls.

use super::sweep::*;
use crate::rig::*;

const START: [f32; 3] = [-0.8, 0.0, 0.0];

fn step(height: f32) -> Solid {
    block([0.0, -0.5, -30.0], [30.0, height, 30.0])
}

#[test]
fn crosses_a_doorstep_under_a_lintel() {
    each_gait(|gait| {
        // The second lintel leaves a centimetre over the skin.
        for (lintel, degrees) in [(2.15, 0.0), (2.0, 0.0), (2.15, 50.0)] {
            let solids = [step(0.15), block([0.0, lintel, -30.0], [30.0, 3.0, 30.0])];
            gait.there_and_back(&mut gait.among(&solids, START), degrees, 1.0, 0.15);
        }
    });
}

#[test]
fn climbs_a_step_while_steering_into_a_leaning_wall() {
    each_gait(|gait| {
        for lean in [0.1_f32, -0.1, 1.0, -1.0, 10.0, -10.0] {
            println!("leaning {lean}°");
            let turn = Pose::new(v(0.0, 0.0, 0.7), Vector::X * lean.to_radians());
            let wall =
                block([-9.0, -1.0, 0.0], [9.0, 3.0, 1.0]).iter().map(|&p| turn * p).collect();
            let mut rig = gait.among(&[step(0.17), wall], [-3.5, 0.0, 0.0]);
            gait.there_and_back(&mut rig, 10.0, 1.0, 0.17);
        }
    });
}

#[test]
fn climbs_a_step_beside_a_seam_in_a_mesh_wall() {
    each_gait(|gait| {
        for (end, split) in [
            (0.0, [[0, 1, 3], [1, 2, 3]]),
            (0.0, [[0, 1, 2], [0, 2, 3]]),
            (0.2, [[0, 1, 3], [1, 2, 3]]),
        ] {
            let corners = [(-2.0, 0.0), (end, 0.0), (end, 3.0), (-2.0, 3.0)];
            let wall =
                ColliderBuilder::trimesh(corners.map(|(x, y)| v(x, y, REACH)).into(), split.into());
            let mut rig = gait.with(&[step(0.18)], wall.ok(), START);
            near(gait.walk_to(&mut rig, heading(10.0), 0.0), 0.18, 1e-3);
            rig.teleport([0.0, 0.18 + STANDING, 0.0]).unwrap();
            rig.stop();
            rig.settle();
            near(gait.walk_to(&mut rig, heading(170.0), -1.0), 0.0, 1e-3);
        }
    });
}

#[test]
fn keeps_its_speed_on_stairs_under_a_parallel_roof() {
    each_gait(|gait| {
        // The capsule needs 1.95 over these nosings.
        for (clearance, degrees) in [(2.1, 0.0), (1.96, 0.0), (2.1, 40.0)] {
            let (low, high) = (0.17 + clearance, 8.0 * 0.17 + clearance);
            let mut solids = flight(8, 0.17, 0.28, 0.0);
            solids.push(prism(&[(0.0, low), (7.0 * 0.28, high), (0.0, high)], [-30.0, 30.0]));
            let mut rig = gait.among(&solids, START);
            gait.there_and_back(&mut rig, degrees, 2.5, 8.0 * 0.17);
            rig.set_velocity(heading(degrees) * gait.speed).unwrap();
            rig.go(heading(degrees), gait.speed);
            let start = rig.feet();
            let end = rig.run(3.0 / gait.speed).foot_position;
            let ticks = (3.0 / gait.speed / rig.dt).round();
            near(flat(end - start).length(), ticks * rig.dt * gait.speed, 0.03);
        }
    });
}

#[test]
fn climbs_a_spiral_stair_near_its_post() {
    let (post, rise, turn) = (0.15, 0.18, 22.5_f32.to_radians());
    let at = |angle: f32, radius: f32, y| v(angle.sin() * radius, y, angle.cos() * radius);
    let tread = |i: f32| {
        let plan = [(0.0, 0.0), (i * turn, 1.5), ((i + 1.0) * turn, 1.5)];
        plan.iter().flat_map(|&(a, r)| [at(a, r, i * rise), at(a, r, (i + 1.0) * rise)]).collect()
    };
    let solids: Vec<Solid> = (0..24).map(|i| tread(i as f32)).collect();
    each_gait(|gait| {
        for radius in [post + REACH, 0.7] {
            let post = ColliderBuilder::cylinder(9.0, post);
            // A sprint round so tight a circle needs more than the default acceleration.
            let rig = gait.with(&solids, [post], at(-1.2, radius, 0.0).into());
            let mut rig = rig.tuned(|config| config.movement.acceleration = 1e4);
            for (way, is_done) in [(1.0, (|y| y > 3.5) as fn(f32) -> bool), (-1.0, |y| y < 0.01)] {
                while !is_done(rig.feet().y) {
                    let out = flat(rig.feet());
                    let round = Vector::Y.cross(out).normalize() * way;
                    let inward = (out.length() - radius + 0.02).clamp(0.0, 0.1) * 3.0;
                    gait.stride(&mut rig, (round - out.normalize() * inward).normalize());
                    assert!(rig.time < 60.0);
                }
            }
        }
    });
}

#[test]
fn stays_grounded_on_short_treads_and_leaning_risers() {
    each_gait(|gait| {
        for (rise, run, lean) in [
            (0.18, 0.21, 0.005),
            (0.18, 0.21, -0.005),
            (0.2, 0.2, 0.0),
            (0.25, 0.1, 0.0),
            (0.29, 0.3, 0.04),
        ] {
            for degrees in [0.0, 45.0] {
                println!("{rise} by {run}, leaning {lean}, {degrees}° off");
                let mut rig = gait.among(&flight(6, rise, run, lean), START);
                gait.there_and_back(&mut rig, degrees, 6.0 * run + 0.3, 6.0 * rise);
            }
        }
    });
}

#[test]
fn stays_grounded_on_rounded_and_bevelled_noses() {
    each_gait(|gait| {
        for (nose, run) in [(0.02, 0.21), (0.06, 0.28)] {
            let center = |i: f32| v(i * run + 9.0, (i + 1.0) * 0.18 - 0.5, 0.0);
            let round = ColliderBuilder::round_cuboid(9.0 - nose, 0.5 - nose, 9.0, nose);
            let rounded = (0..6).map(|i| round.clone().translation(center(i as f32)));
            gait.there_and_back(&mut gait.with(&[], rounded, START), 20.0, 2.2, 6.0 * 0.18);

            let bevelled = |i: f32| {
                let (x, y) = (i * run, (i + 1.0) * 0.18);
                let profile = [(x, 0.0), (x, y - 1.5 * nose), (x + nose, y), (9.0, y), (9.0, 0.0)];
                prism(&profile, [-9.0, 9.0])
            };
            let solids: Vec<_> = (0..6).map(|i| bevelled(i as f32)).collect();
            gait.there_and_back(&mut gait.among(&solids, START), 20.0, 2.2, 6.0 * 0.18);
        }
    });
}

#[test]
fn stays_grounded_across_the_corner_of_a_step() {
    each_gait(|gait| {
        for offset in [-0.25, -0.1, 0.0, 0.1, 0.2, 0.27, 0.31] {
            // The walk passes `offset` outside the first step's corner, which is at the origin.
            let solids = [
                block([0.0, 0.0, -9.0], [9.0, 0.18, 0.0]),
                block([1.2, 0.0, -9.0], [9.0, 0.36, -1.2]),
            ];
            let start = heading(135.0) * offset - heading(45.0) * 1.5;
            let mut rig = gait.among(&solids, start.into());
            gait.there_and_back(&mut rig, 45.0, 1.0, 0.0);
        }
    });
}

#[test]
fn a_step_s_height_counts_from_the_ramp_at_its_foot() {
    each_gait(|gait| {
        for degrees in [10.0_f32, 25.0, 40.0] {
            let foot = 2.0 * degrees.to_radians().tan();
            let scene = |riser: f32| {
                let ramp = prism(&[(0.0, 0.0), (2.0, foot), (2.0, 0.0)], [-9.0, 9.0]);
                gait.among(&[ramp, block([2.0, 0.0, -9.0], [9.0, foot + riser, 9.0])], START)
            };
            println!("{degrees}°");
            gait.there_and_back(&mut scene(0.28), 0.0, 2.5, foot + 0.28);
            let mut too_high = scene(0.32);
            too_high.go(Vector::X, gait.speed);
            assert!(too_high.run_grounded(5.0 / gait.speed).position.x < 1.7);
        }
    });
}

#[test]
fn stays_on_the_floor_beside_a_wedge() {
    let wedge =
        prism(&[(0.0, 0.0), (4.0, 4.0 * 30_f32.to_radians().tan()), (4.0, 0.0)], [-3.0, 0.0]);
    each_gait(|gait| {
        for outside in [0.31, 0.29] {
            let mut rig = gait.among(std::slice::from_ref(&wedge), [-0.8, 0.0, outside]);
            while rig.feet().x < 4.5 {
                near(gait.stride(&mut rig, Vector::X).foot_position.y, 0.0, 1e-3);
            }
        }
    });
}

#[test]
fn a_tread_needs_the_least_depth() {
    each_gait(|gait| {
        for (rise, run) in [(0.25, 0.02), (0.25, 0.07), (0.1, 0.04)] {
            let mut rig = gait.among(&flight(10, rise, run, 0.0), START);
            rig.go(heading(20.0), gait.speed);
            rig.watch(2.5 / gait.speed, |_, _, now| near(now.foot_position.y, 0.0, 1e-3));
        }
        let courses = flight(10, 0.25, 0.05, 0.0);
        let mut rig =
            gait.among(&courses, START).tuned(|config| config.movement.min_tread_depth = 0.04);
        rig.go(Vector::X, gait.speed);
        rig.until(9.0, |_, now| now.foot_position.y > 2.499);
    });
}

#[test]
fn crosses_thin_rails() {
    each_gait(|gait| {
        for (low, high) in [(0.0, 0.1), (0.0, 0.29), (0.2, 0.22)] {
            let rail = block([0.0, low, -3.0], [0.02, high, 3.0]);
            gait.there_and_back(&mut gait.among(&[rail], START), 30.0, 0.8, 0.0);
        }
        let pipe = ColliderBuilder::capsule_z(30.0, 0.03).translation(Vector::Y * 0.2);
        gait.there_and_back(&mut gait.with(&[], [pipe], START), 30.0, 0.8, 0.0);
    });
}

#[test]
fn a_camera_at_the_render_pose_plus_the_step_offset_never_dips() {
    each_gait(|gait| {
        let mut rig = gait.among(&[step(0.25)], START);
        rig.go(Vector::X, gait.speed);
        let (mut plain, mut blended, mut frame) = (STANDING, STANDING, 0.0);
        while rig.time < 4.0 {
            let now = rig.tick();
            while frame < rig.time {
                let alpha = 1.0 - (rig.time - frame) as f32 / rig.dt;
                let height = rig.render_pose(&rig.world.bodies, alpha).translation.y;
                let (new_plain, new_blended) =
                    (height + now.step_offset, height + rig.render_step_offset(alpha));
                assert!(new_plain > plain - 1e-4 && new_blended > blended - 1e-4);
                // The offset decays at 12 a second, so the camera cannot rise faster than this.
                assert!(new_blended - blended < 0.25 * 12.0 / 144.0 + 1e-4);
                (plain, blended, frame) = (new_plain, new_blended, frame + 1.0 / 144.0);
            }
        }
        near(plain, STANDING + 0.25, 1e-3);
    });
}

#[test]
fn climbs_a_step_behind_a_plinth_that_its_foot_overhangs() {
    each_gait(|gait| {
        // The step is 0.28 m over the plinth, which only counts if it is deep enough to be a tread.
        for (depth, expected) in [(0.1, 0.35), (0.03, 0.0)] {
            let solids = [block([-depth, 0.0, -9.0], [1.0, 0.07, 9.0]), step(0.35)];
            let mut rig = gait.among(&solids, START);
            rig.go(Vector::X, gait.speed);
            near(rig.run_grounded(2.0 / gait.speed).foot_position.y, expected, 1e-3);
        }
    });
}

#[test]
fn climbs_a_step_that_meets_a_wall_at_a_sharp_angle() {
    each_gait(|gait| {
        // The walk leads away from the step and into the wall, which turns it onto the step.
        let turn = Rotation::from_rotation_y(-20_f32.to_radians());
        let slanted =
            block([-9.0, 0.0, -9.0], [9.0, 0.16, 0.0]).iter().map(|&p| turn * p).collect();
        let solids = [slanted, block([-9.0, 0.0, 1.0], [9.0, 3.0, 2.0])];
        near(
            gait.walk_to(&mut gait.among(&solids, [0.0, 0.0, 1.0 - REACH]), heading(25.0), 4.0),
            0.16,
            1e-3,
        );
    });
}

#[test]
fn stays_grounded_when_it_clips_the_side_of_a_wedge_or_the_corner_of_a_bevel() {
    let wedge = prism(&[(0.0, 0.0), (4.0, 2.3), (4.0, 0.0)], [-3.0, 0.0]);
    let rim = |x: f32, z: f32| {
        [v(x, 0.0, z), v(x, 0.11, z), v(2.0 + (x - 2.0) * 0.89, 0.35, -1.5 + (z + 1.5) * 0.853)]
    };
    let plinth: Solid = [rim(0.0, 0.0), rim(4.0, 0.0), rim(0.0, -3.0), rim(4.0, -3.0)].concat();
    each_gait(|gait| {
        for (solid, outside) in
            [&wedge, &plinth].into_iter().flat_map(|s| [0.17, 0.22, 0.27, 0.31].map(|z| (s, z)))
        {
            // The walk drifts out from over the solid's side, and is `outside` it at the corner.
            let mut rig = gait
                .among(std::slice::from_ref(solid), (v(0.0, 0.0, outside) - heading(8.0)).into());
            near(gait.walk_to(&mut rig, heading(8.0), 3.0), 0.0, 1e-3);
        }
    });
}

#[test]
fn walks_on_from_the_mitred_corner_of_a_steep_bevel() {
    let rim =
        |x: f32, z: f32| [v(x, 0.0, z), v(x, 0.11, z), v(x * 0.912 + 0.22, 0.35, z * 0.912 - 0.22)];
    let plinth = [rim(0.0, 0.0), rim(5.0, 0.0), rim(0.0, -5.0), rim(5.0, -5.0)].concat();
    let solids = [plinth, block([0.22, 0.0, -4.78], [4.78, 3.0, -0.22])];
    each_gait(|gait| {
        for x in [-0.15, -0.1, -0.05, 0.0] {
            // The walk goes over the corner, which is low enough to be a step, and down the side.
            let mut rig = gait.among(&solids, [x + 0.1, 0.0, 1.0]);
            rig.go(heading(-96.0), gait.speed);
            let end = rig.run(4.0 / gait.speed).foot_position;
            assert!(end.z < -1.5 && end.y < 1e-3, "from {x} to {end}");
        }
    });
}

#[test]
fn a_pinch_between_a_corner_and_a_wall_is_passed_however_little_there_is_to_spare() {
    each_gait(|gait| {
        for (spare, degrees) in
            [0.0002, 0.003, 0.02].into_iter().flat_map(|s| [0.0, 10.0, -10.0].map(|d| (s, d)))
        {
            println!("{spare} m to spare, {degrees}° off");
            let tip = REACH + spare;
            let wedge = [(0.0, tip), (-1.0, tip + 1.0), (1.0, tip + 1.0)];
            let wedge = wedge.iter().flat_map(|&(x, z)| [v(x, 0.0, z), v(x, 3.0, z)]).collect();
            let mut rig = gait
                .among(&[wedge, block([-9.0, 0.0, -2.0], [9.0, 3.0, -REACH])], [-0.5, 0.0, 0.0]);
            gait.walk_to(&mut rig, heading(degrees), 0.5);
        }
    });
}
