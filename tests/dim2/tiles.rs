//! Levels of tiles, with a box that is one pixel smaller than a tile.

use sealegs::dim2::{CharacterConfig, Mode, Surface};

use crate::rig::*;

const HUNDREDTH_OF_A_PIXEL: f32 = 0.01 * PIXEL;

#[derive(Clone, Copy, Debug)]
enum Tiling {
    Cuboids,
    Compound,
    Polyline,
    Voxels,
}

fn tilings() -> impl Iterator<Item = (Style, Tiling)> {
    let all = [Tiling::Cuboids, Tiling::Compound, Tiling::Polyline, Tiling::Voxels];
    styles()
        .flat_map(move |style| all.map(|tiling| (style, tiling)))
        .inspect(|it| println!("{:?}", it.1))
}

/// Fills the tiles whose lower left corners are at `cells`.
fn fill(rig: &mut Rig, tiling: Tiling, cells: impl IntoIterator<Item = [i32; 2]>) {
    let (style, cells) = (rig.style, cells.into_iter().map(|cell| cell.map(|it| it as f32)));
    let centers: Vec<_> = cells.map(|[x, y]| style.to_world([x + 0.5, y + 0.5])).collect();
    let half = 0.5 * style.unit;
    match tiling {
        Tiling::Cuboids => centers
            .iter()
            .for_each(|&at| _ = rig.add(ColliderBuilder::cuboid(half, half).translation(at))),
        Tiling::Compound => {
            let part = |&at| (Pose::from_translation(at), SharedShape::cuboid(half, half));
            rig.add(ColliderBuilder::compound(centers.iter().map(part).collect()));
        }
        Tiling::Polyline => {
            let corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
            let points = centers.iter().flat_map(|&at| corners.map(|it| at + Vector::from(it)));
            let sides = (0..4 * centers.len() as u32).map(|at| [at, at / 4 * 4 + (at + 1) % 4]);
            rig.add(ColliderBuilder::polyline(points.collect(), Some(sides.collect())));
        }
        Tiling::Voxels => {
            rig.add(ColliderBuilder::voxels_from_points(Vector::splat(style.unit), &centers));
        }
    }
}

fn small(style: Style, config: CharacterConfig) -> Rig {
    Rig::tuned(style, config.with_box(1.0 - PIXEL, 1.0 - PIXEL))
}

#[test]
fn no_seam_in_a_floor_slows_or_lifts_it() {
    for (style, tiling) in tilings() {
        for speed in [0.4, -3.0, 11.0, 40.0] {
            let mut rig = Rig::new(style);
            fill(&mut rig, tiling, (-45..45).flat_map(|x| [[x, -1], [x, -2]]));
            rig.settle();
            let mut last = rig.feet().x;
            rig.watch(rig.at_speed(speed), (3.0 / speed.abs()).max(1.0), |rig| {
                assert_near(rig.feet().x - last, speed * rig.dt, HUNDREDTH_OF_A_PIXEL);
                assert_near(rig.feet().y, 0.0, HUNDREDTH_OF_A_PIXEL);
                last = rig.feet().x;
            });
            assert!(rig.events.is_empty(), "{:?}", rig.events);
        }
    }
}

#[test]
fn no_seam_in_a_wall_catches_a_jump_that_is_pressed_against_it() {
    for (style, tiling) in tilings() {
        let mut rig = Rig::tuned(style, CharacterConfig::default().with_jump_vel(10.0));
        fill(&mut rig, tiling, (-3..1).map(|x| [x, -1]).chain((-1..12).map(|y| [1, y])));
        rig.hold(right(), 1.5);
        let mut time = 0.0;
        rig.watch(right().with_jump(true), 2.0, |rig| {
            time += rig.dt;
            assert_near(rig.feet().y, (10.0 - 0.5 * GRAVITY * time) * time, HUNDREDTH_OF_A_PIXEL);
            assert_near(rig.feet().x, 1.0 - rig.half_size().x, HUNDREDTH_OF_A_PIXEL);
        });
    }
}

#[test]
fn a_box_keeps_its_height_with_one_pixel_on_a_ledge_and_falls_with_none() {
    for (style, tiling) in tilings().filter(|it| it.0.is_box) {
        for (overlap, is_dropped) in
            [(PIXEL, true), (PIXEL, false), (0.2 * PIXEL, false), (-0.01, false)]
        {
            let mut rig = small(style, CharacterConfig::default());
            fill(&mut rig, tiling, (-2..1).map(|x| [x, -1]));
            let x = 1.0 + rig.half_size().x - overlap;
            rig.place(if is_dropped { [x, 2.0] } else { [0.0, 0.0] });
            rig.settle();
            if !is_dropped {
                rig.hold(rig.at_speed(x), 1.0);
            }
            rig.hold(idle().with_velocity([0.0, 0.0]), 1.0);
            assert_eq!(rig.snapshot().is_on_ground, overlap > 0.0, "{overlap} {}", rig.feet());
            if overlap > 0.0 {
                assert!(
                    rig.feet().distance([x, 0.0].into()) < HUNDREDTH_OF_A_PIXEL,
                    "{}",
                    rig.feet()
                );
            }
        }
    }
}

#[test]
fn a_box_walks_into_a_gap_of_one_tile_at_any_speed() {
    for (style, tiling) in tilings().filter(|it| it.0.is_box) {
        for speed in [0.5, 4.0, 30.0] {
            let mut rig = small(style, CharacterConfig::default());
            fill(&mut rig, tiling, (-1..6).map(|x| [x, -1]).chain((1..6).map(|x| [x, 1])));
            rig.settle();
            rig.hold(rig.at_speed(speed), 3.0 / speed);
            assert!(rig.feet().distance([3.0, 0.0].into()) < 1.0e-3, "{speed}: {}", rig.feet());
        }
    }
}

#[test]
fn a_box_that_jumps_or_falls_along_a_wall_enters_a_gap_of_one_tile() {
    for (style, tiling) in tilings().filter(|it| it.0.is_box) {
        let configs = [CharacterConfig::default(), CharacterConfig::platformer()];
        for (config, rate) in configs.iter().flat_map(|config| [(config, 30.0), (config, 144.0)]) {
            for (jump_vel, height) in [(7.0, 0.0), (13.0, 0.0), (0.0, 3.3), (0.0, 9.0)] {
                let mut rig = small(style, config.clone().with_jump_vel(jump_vel)).at_rate(rate);
                let wall = (0..14).filter(|&y| y != 2).flat_map(|y| (1..5).map(move |x| [x, y]));
                fill(&mut rig, tiling, wall.chain((-1..5).map(|x| [x, -1])).chain([[5, 2]]));
                rig.place([0.5, height]);
                rig.hold(right(), 2.0 / rate);
                rig.hold(right().with_jump(height == 0.0), 7.0);
                let case = format!("{rate} Hz, {jump_vel} from {height}: {}", rig.feet());
                assert!(rig.feet().x > 4.0 && (rig.feet().y - 2.0).abs() < 1.0e-3, "{case}");
            }
        }
    }
}

#[test]
fn a_box_falls_down_a_shaft_of_one_tile_when_it_stops_there_and_not_when_it_runs_over() {
    for (style, tiling) in tilings().filter(|it| it.0.is_box) {
        let build = || {
            let mut rig = small(style, CharacterConfig::default());
            let cells = (-1..8).filter(|&x| x != 2).flat_map(|x| (-5..0).map(move |y| [x, y]));
            fill(&mut rig, tiling, cells.chain([[2, -5]]));
            rig.settle();
            rig
        };
        for off_center in [-0.4 * PIXEL, 0.0, 0.4 * PIXEL] {
            let mut rig = build();
            rig.hold(rig.at_speed(2.5 + off_center), 1.0);
            rig.hold(rig.at_speed(0.0), 2.0);
            assert_near(rig.feet().y, -4.0, 1.0e-3);
        }
        for speed in (0..12).map(|step| 3.0 + 0.37 * step as f32) {
            let mut rig = build();
            rig.hold(rig.at_speed(speed), 5.0 / speed);
            assert!(rig.feet().x > 4.5 && rig.feet().y.abs() < 1.0e-3, "{speed}: {}", rig.feet());
        }
    }
}

#[test]
fn a_one_way_tile_is_jumped_through_landed_on_walked_along_and_dropped_through() {
    for style in styles() {
        for (grade, is_line) in [(0.0, false), (0.0, true), (0.4, false), (0.4, true), (-1.0, true)]
        {
            println!("{grade} {is_line}");
            let mut rig =
                Rig::tuned(style, CharacterConfig::default().with_jump_vel(9.0)).on_floor();
            for x in (-2..2).map(|x| x as f32) {
                let [a, b] = [x, x + 1.0].map(|x| [x, 3.0 + grade * x]);
                let slab = [a, b, [b[0], b[1] - 0.25], [a[0], a[1] - 0.25]];
                let tile = if is_line { rig.polyline(&[a, b]) } else { rig.polygon(&slab) };
                rig.make_one_way(tile);
            }
            rig.settle();
            assert_near(rig.peak(idle().with_jump(true), 2.0), 81.0 / (2.0 * GRAVITY), 2.0e-3);
            assert!(rig.snapshot().is_on_ground && rig.feet().y > 2.99, "{}", rig.feet());
            for speed in [2.0, -2.0, -2.0, 2.0] {
                rig.watch(rig.at_speed(speed), 0.7, |rig| assert!(rig.snapshot().is_on_ground));
            }
            assert_near(rig.feet().x, 0.0, 0.02);
            for x in (-8..=8).map(|step| 0.055 * step as f32) {
                rig.place([x, 3.5 + grade * x]);
                rig.settle();
                rig.hold(idle().with_drop_through(true), 1.0);
                assert!(rig.feet().distance([x, 0.0].into()) < 1.0e-3, "{x}: {}", rig.feet());
            }
        }
    }
}

#[test]
fn ladder_tiles_with_a_one_way_top_are_climbed_both_ways() {
    for (style, x) in styles().flat_map(|style| [0.5, 0.3, 0.68].map(|x| (style, x))) {
        let mut rig = Rig::tuned(style, CharacterConfig::platformer()).on_floor();
        for y in (0..5).map(|y| y as f32) {
            let rung = rig.block([0.0, y], [1.0, y + 1.0]);
            rig.surfaces.insert(rung, Surface::default().with_climbable(true).with_solid(false));
        }
        let top = rig.polyline(&[[0.0, 5.0], [1.0, 5.0]]);
        rig.make_one_way(top);
        rig.block([-3.0, 4.0], [-0.05, 5.0]);
        rig.block([1.05, 4.0], [4.0, 5.0]);
        rig.place([x, 0.0]);
        rig.settle();
        let grab = idle().with_grab(true);
        rig.hold(grab.with_up(true), 1.0);
        assert_eq!(rig.snapshot().mode, Mode::Ladder);
        assert_near(rig.feet().y, 2.0, 0.05);
        rig.hold(grab.with_up(true), 2.5);
        assert!(rig.snapshot().is_on_ground, "{x}: {:?} {}", rig.snapshot().mode, rig.feet());
        assert!(rig.feet().distance([x, 5.0].into()) < 2.0e-3, "{x}: {}", rig.feet());
        rig.hold(grab.with_down(true), 1.0);
        assert_eq!(rig.snapshot().mode, Mode::Ladder);
        assert_near(rig.feet().y, 3.0, 0.1);
        rig.hold(grab.with_down(true), 2.0);
        assert!(rig.snapshot().is_on_ground && rig.feet().distance([x, 0.0].into()) < 2.0e-3);
    }
}

#[test]
fn no_seam_in_a_slope_of_tiles_changes_its_speed_or_its_height() {
    for (style, grade) in styles().flat_map(|style| [1.0_f32, 0.5, -0.414].map(|it| (style, it))) {
        for (speed, is_line) in [(0.7, false), (-0.7, true), (5.0, true), (-5.0, false)] {
            let mut rig = small(style, CharacterConfig::platformer());
            rig = if style.is_box { rig } else { Rig::new(style) };
            for x in (-9..9).map(|x| x as f32) {
                let [a, b] = [x, x + 1.0].map(|x| [x, grade * x]);
                let corner = if grade > 0.0 { [b[0], a[1]] } else { [a[0], b[1]] };
                _ = if is_line { rig.polyline(&[a, b]) } else { rig.polygon(&[a, b, corner]) };
            }
            rig.place([0.0, 1.0]);
            rig.hold(idle(), 1.0);
            let (start, mut last) = (rig.feet(), rig.feet());
            rig.watch(rig.at_speed(speed), 5.0 / speed.abs(), |rig| {
                assert_near(rig.feet().distance(last), speed.abs() * rig.dt, HUNDREDTH_OF_A_PIXEL);
                assert_near(rig.feet().y - start.y, grade * rig.feet().x, HUNDREDTH_OF_A_PIXEL);
                last = rig.feet();
            });
        }
    }
}
