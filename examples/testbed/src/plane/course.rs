//! The two built-in courses, drawn in tiles of 16 pixels.
//!
//! | Tile | Meaning |
//! | --- | --- |
//! | `#`, `/`, `\` | A solid block, and the two slopes |
//! | `=`, `H`, `T` | A one-way platform, a ladder, and a ladder with a one-way top |
//! | `>`, `^` | A shuttle that goes right, and one that goes up |
//! | `c`, `s` | A crate, and the middle of a see-saw |
//! | `@` | A station's start |

use maps::{Map, Outline, Role, Shape};
use sealegs::rapier2d::prelude::Vector;

use super::scene::{Prop, PropKind, Scene};

pub const TILE: f32 = 16.0;

/// The names of the stations from left to right, in each course.
pub const SIDE_ON_STATIONS: [&str; 9] =
    ["tiles", "slopes", "gap", "one-way", "ladder", "shuttle", "lift", "crate", "see-saw"];
pub const TOP_DOWN_STATIONS: [&str; 3] = ["doorway", "raft", "barrel"];

const SIDE_ON: &str = r"
#                                                                                                  #
#                                                                                                  #
#                                                                                                  #
#                                             ##T###                                               #
#                               ####            H                     ====                         #
#                               ####    ===     H       @                                          #
#                    /##\                       H       >                                          #
#                   /####\      ####    ===     H                   @                          @   #
# @             @  /######\    @####     @     @H                   ^       @  c            s      #
####################################################################################################
####################################################################################################
";

const TOP_DOWN: &str = r"
##################################
#        #            #          #
#        #            #          #
#  @          @           @  c   #
#        #    >       #          #
#        #            #      c   #
#      /##\           #          #
#     /####\                     #
##################################
";

/// Returns a course, and the place at which each of its stations starts.
pub fn course(is_top_down: bool) -> (Scene, Vec<Vector>) {
    let (mut shapes, mut props, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let rows = if is_top_down { TOP_DOWN } else { SIDE_ON }.lines().skip(1).zip(0..);
    for (tile, x, y) in
        rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(it, x)| (it, x, y)))
    {
        let at = |right: f32, down: f32| Vector::new(x as f32 + right, y as f32 + down) * TILE;
        let block =
            || Outline::Box { center: at(0.5, 0.5).into(), half_size: [0.5 * TILE; 2], angle: 0.0 };
        let slope = |top| {
            Outline::Polygon([at(0.0, 1.0), at(1.0, 1.0), at(top, 0.0)].map(Into::into).into())
        };
        let lid = || Outline::Polyline([at(0.0, 0.0), at(1.0, 0.0)].map(Into::into).into());
        let mut add = |outline, role| shapes.push(Shape { outline, role });
        let mut prop = |kind, center, half_size: [f32; 2]| {
            props.push(Prop { center, half_size: Vector::from(half_size) * TILE, kind });
        };
        let shuttle = |travel: [f32; 2]| PropKind::Shuttle(Vector::from(travel) * TILE);
        match tile {
            '#' => add(block(), Role::Solid),
            '/' => add(slope(1.0), Role::Solid),
            '\\' => add(slope(0.0), Role::Solid),
            '=' => add(lid(), Role::OneWay),
            'H' => add(block(), Role::Ladder),
            'T' => [(block(), Role::Ladder), (lid(), Role::OneWay)]
                .into_iter()
                .for_each(|it| add(it.0, it.1)),
            '>' if is_top_down => prop(shuttle([5.0, 0.0]), at(0.5, 0.0), [1.25, 1.25]),
            '>' => prop(shuttle([6.0, 0.0]), at(0.5, 0.125), [1.5, 0.125]),
            '^' => prop(shuttle([0.0, -4.0]), at(0.5, 0.125), [1.0, 0.125]),
            'c' => prop(PropKind::Crate, at(0.5, 0.5), [0.5, 0.5]),
            's' => prop(PropKind::SeeSaw, at(0.5, 0.125), [3.5, 0.125]),
            '@' => starts.push(at(0.5, 0.5)),
            _ => {}
        }
    }
    starts.sort_by(|a, b| a.x.total_cmp(&b.x));
    let start = starts.first().map(Vector::to_array);
    let map = Map { shapes, tile_size: TILE, start, is_top_down, report: Vec::new() };
    (Scene { map, props }, starts)
}
