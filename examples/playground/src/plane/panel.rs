//! The left panel in two dimensions.

use anyhow::Result;
use eframe::egui::{Button, Grid, Ui};
use testbed::plane::scene::Body;

use super::{Plane, stations};

const LEGEND: [[&str; 2]; 10] = [
    ["Move, climb", "W A S D"],
    ["Run", "Shift"],
    ["Jump", "Space"],
    ["Crouch", "C"],
    ["Grab (hold)", "E"],
    ["Drop through", "Q"],
    ["Dash", "X"],
    ["Next place", "N"],
    ["Restart", "R"],
    ["Zoom", "Wheel"],
];

pub fn show(ui: &mut Ui, plane: &mut Plane) -> Result<()> {
    let (mut body, mut is_top_down, mut chosen) = (plane.body, plane.scene.map.is_top_down, None);
    ui.heading("Stations");
    for (title, view) in [("From the side", false), ("From above", true)] {
        ui.weak(title);
        ui.horizontal_wrapped(|ui| {
            for (name, ..) in stations().filter(|station| station.1 == view) {
                if ui.add(Button::new(name).selected(plane.station == Some(name))).clicked() {
                    chosen = Some(name);
                }
            }
        });
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.selectable_value(&mut body, Body::Box, "Box");
        ui.selectable_value(&mut body, Body::Capsule, "Capsule");
        if plane.station.is_none() {
            ui.checkbox(&mut is_top_down, "From above");
        }
    });
    ui.separator();
    Grid::new("keys").show(ui, |ui| {
        for [action, keys] in LEGEND {
            ui.label(action);
            ui.strong(keys);
            ui.end_row();
        }
    });
    ui.separator();
    ui.weak("Drop an LDtk or Tiled map here to play it, or a config in which a metre is a tile.");
    plane.scene.map.report.iter().for_each(|line| _ = ui.small(line));

    if let Some(name) = chosen {
        *plane = Plane::on_course(name, body)?;
    } else if is_top_down != plane.scene.map.is_top_down {
        let mut scene = plane.scene.clone();
        scene.map.is_top_down = is_top_down;
        *plane = Plane::new(scene, body, Some(plane.player.position()))?;
    } else if body != plane.body {
        plane.player.set_config(plane.scene.config(body))?;
        plane.body = body;
    }
    Ok(())
}
