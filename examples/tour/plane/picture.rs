//! Drawing each scene with its paths and its trouble.

use std::path::Path;

use anyhow::Result;
use plotters::style::{Color, RGBColor};
use sealegs::dim2::Mode;
use sealegs::{rapier2d, rapier3d};
use testbed::draw::{self, AIRBORNE, Area, Canvas, FAILED, GROUNDED, HOLDING, INK};
use testbed::plane::maps::Role;
use testbed::plane::scene::corners;

use crate::Panel;

const WIDTH: u32 = 2000;
/// The height of the key, and of each title, in pixels.
const LINE: u32 = 34;
const SOLID: RGBColor = RGBColor(176, 182, 192);
const ONE_WAY: RGBColor = RGBColor(20, 150, 90);
const LADDER: RGBColor = RGBColor(240, 206, 120);
const PROP: RGBColor = RGBColor(214, 130, 60);

pub fn draw(panels: &[Panel], path: &Path) -> Result<()> {
    let height = |panel: &Panel| {
        let ([low, high], margin) = (panel.scene.bounds(), 4.0 * panel.scene.map.tile_size);
        LINE + (WIDTH as f32 * (high.y - low.y + margin) / (high.x - low.x + margin))
            .clamp(120.0, 1600.0) as u32
    };
    draw::save(path, (WIDTH, LINE + panels.iter().map(height).sum::<u32>()), |mut rest| {
        let shapes = [("solid", SOLID), ("one-way", ONE_WAY), ("ladder", LADDER), ("moves", PROP)];
        let paths =
            [("on the ground", GROUNDED), ("in the air", AIRBORNE), ("holding on", HOLDING)];
        draw::key(&rest, &[&shapes[..], &paths, &[("trouble", FAILED)]].concat(), (12, 8))?;
        rest = rest.split_vertically(LINE).1;
        for panel in panels {
            let (own, below) = rest.split_vertically(height(panel));
            draw::text(&own, &panel.title, (12, 8), 20, INK)?;
            draw_panel(panel, own.split_vertically(LINE).1)?;
            rest = below;
        }
        Ok(())
    })
}

fn draw_panel(Panel { scene, episodes, .. }: &Panel, area: Area) -> Result<()> {
    use rapier3d::prelude::Vector;
    let place = |point: rapier2d::prelude::Vector| point.extend(0.0);
    let ([low, high], tile) = (scene.bounds(), scene.map.tile_size);
    let canvas =
        Canvas::fit(area, [Vector::X, Vector::NEG_Y], [low - tile, high + tile].map(place));
    for (role, color) in [(Role::Ladder, LADDER), (Role::Solid, SOLID), (Role::OneWay, ONE_WAY)] {
        for shape in scene.map.shapes.iter().filter(|shape| shape.role == role) {
            let (points, is_closed) = corners(&shape.outline);
            let points: Vec<_> = points.into_iter().map(place).collect();
            if is_closed { canvas.fill(&points, color)? } else { canvas.line(&points, color, 3)? }
        }
    }
    for prop in &scene.props {
        let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(rapier2d::prelude::Vector::from);
        canvas.fill(&signs.map(|sign| place(prop.center + prop.half_size * sign)), PROP)?;
    }
    // A longer move than two tiles is a new start.
    let moves = episodes.iter().flat_map(|episode| episode.trail.windows(2));
    for pair in moves.filter(|pair| pair[0].position.distance(pair[1].position) < 2.0 * tile) {
        let color = match pair[1].mode {
            Mode::Ground => GROUNDED,
            Mode::Air => AIRBORNE,
            _ => HOLDING,
        };
        canvas.line(&[pair[0].position, pair[1].position].map(place), color.mix(0.7), 1)?;
    }
    let mut faults = episodes.iter().filter_map(|episode| episode.fault.as_ref());
    faults.try_for_each(|&(at, _)| canvas.dot(place(at), FAILED, 7))
}
