//! The picture: one player's path in the ship's frame, as the server had it and as its client
//! predicted it, from the side and from above.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use sealegs::Snapshot;
use sealegs::rapier3d::prelude::Vector;

use testbed::draw::{self, AIRBORNE, Area, Canvas, GROUNDED, HOLDING, INK};
use testbed::session::scene::PARTS;

const SIZE: (u32, u32) = (1400, 1260);
const SERVER: RGBColor = RGBColor(250, 204, 96);
const SHIP: RGBColor = RGBColor(150, 160, 176);

pub fn draw(path: &Path, title: &str, server: &[Snapshot], client: &[Snapshot]) -> Result<()> {
    draw::save(path, SIZE, |root| draw_views(&root, title, server, client))
}

fn draw_views(root: &Area, title: &str, server: &[Snapshot], client: &[Snapshot]) -> Result<()> {
    let (header, body) = root.split_vertically(90);
    draw::text(&header, title, (12, 10), 24, INK)?;
    let key = [
        ("server", SERVER),
        ("client, on the ground", GROUNDED),
        ("client, in the air", AIRBORNE),
        ("client, climbing", HOLDING),
    ];
    draw::key(&header, &key, (12, 52))?;
    let (side, top) = body.split_vertically(400);
    view(side, "From the side", Vector::Y, server, client)?;
    view(top, "From above", Vector::NEG_Z, server, client)
}

/// Draws the ship with its length across the picture, and with `up` upwards.
fn view(
    area: Area,
    name: &str,
    up: Vector,
    server: &[Snapshot],
    client: &[Snapshot],
) -> Result<()> {
    let feet: Vec<_> = server.iter().map(|now| now.foot_position).collect();
    let boxes = PARTS.map(|corners| corners.map(Vector::from));
    let canvas = Canvas::fit(area, [Vector::X, up], boxes.concat().into_iter().chain(feet.clone()));
    for [low, high] in boxes {
        let corners = [low, low.with_x(high.x), high, high.with_x(low.x), low];
        canvas.fill(&corners, SHIP.mix(0.15))?;
        canvas.line(&corners, SHIP, 1)?;
    }
    canvas.line(&feet, SERVER, 7)?;
    canvas.trail(client, f32::INFINITY, 2)?;
    draw::text(&canvas.area, name, (12, 0), 20, INK)?;
    canvas.scale_bar(1.0)
}
