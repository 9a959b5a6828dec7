//! The picture of a user's level: a map, shaded by height, with some of the routes and every place
//! where one had trouble.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use sealegs::rapier3d::prelude::Vector;

use crate::level::{Visit, kind};
use testbed::draw::{self, AIRBORNE, Area, Canvas, FAILED, GROUNDED, INK};

const SIZE: (u32, u32) = (1400, 1400);
/// The colour of each kind of trouble.
const MARKS: [(&str, RGBColor); 6] = [
    ("stuck", FAILED),
    ("snag", RGBColor(240, 140, 0)),
    ("lurch", RGBColor(150, 60, 200)),
    ("fall", RGBColor(0, 150, 160)),
    ("drop", RGBColor(130, 110, 40)),
    ("FAIL", INK),
];
/// A triangle whose normal has less upward part than this is drawn as a wall.
const WALL: f32 = 0.3;

pub fn draw(visit: &Visit, path: &Path) -> Result<()> {
    draw::save(path, SIZE, |root| draw_map(&root, visit))
}

fn draw_map(root: &Area, visit: &Visit) -> Result<()> {
    let (header, body) = root.split_vertically(130);
    for (line, words) in visit.to_string().lines().take(3).enumerate() {
        draw::text(&header, words, (12, 8 + 28 * line as i32), 24, INK)?;
    }
    let routes = [("on the ground", GROUNDED), ("in the air", AIRBORNE)];
    let key =
        [&routes[..], &MARKS, &[("low floor", shade(0.0)), ("high floor", shade(1.0))]].concat();
    draw::key(&header, &key, (12, 100))?;

    let canvas =
        Canvas::fit(body, [Vector::X, Vector::NEG_Z], [visit.bounds.mins, visit.bounds.maxs]);
    let height = |corners: &[Vector; 3]| corners.iter().map(|corner| corner.y).sum::<f32>() / 3.0;
    let mut triangles = visit.level.triangles.clone();
    triangles.sort_by(|a, b| height(a).total_cmp(&height(b)));
    let is_wall = |[a, b, c]: &[Vector; 3]| (b - a).cross(c - a).normalize_or_zero().y.abs() < WALL;
    for floor in triangles.iter().filter(|corners| !is_wall(corners)) {
        canvas.fill(
            floor,
            shade((height(floor) - visit.bounds.mins.y) / visit.bounds.extents().y.max(0.1)),
        )?;
    }
    for &[a, b, c] in triangles.iter().filter(|corners| is_wall(corners)) {
        canvas.line(&[a, b, c, a], RGBColor(96, 100, 112), 1)?;
    }
    for walked in &visit.drawn {
        canvas.trail(&walked.trail, f32::INFINITY, 2)?;
    }
    let mut labels = Vec::<(i32, i32)>::new();
    for (number, spot) in (1..).zip(&visit.spots) {
        let color =
            MARKS.iter().find(|mark| mark.0 == kind(spot.trouble)).map_or(INK, |mark| mark.1);
        canvas.dot(spot.feet, WHITE, 9)?;
        canvas.dot(spot.feet, color, 7)?;
        let (x, y) = canvas.pixel(spot.feet);
        // Labels that would overlap are stacked.
        let mut label = (x + 10, y - 10);
        while labels.iter().any(|old| (old.0 - label.0).abs() < 30 && (old.1 - label.1).abs() < 20)
        {
            label.1 += 20;
        }
        labels.push(label);
        draw::text(&canvas.area, &format!("{number}"), label, 22, color)?;
    }
    canvas.scale_bar(1.0)
}

fn shade(height: f32) -> RGBColor {
    let [red, green, blue] =
        Vector::new(176.0, 192.0, 180.0).lerp(Vector::new(250.0, 238.0, 206.0), height).to_array();
    RGBColor(red as u8, green as u8, blue as u8)
}
