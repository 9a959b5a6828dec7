//! The panel that opens a level or a map, and sets how it is read.

use anyhow::{Result, ensure};
use eframe::egui::Ui;

use super::number::{self, Number};
use crate::app::App;
use crate::opening::{LEVEL_EXTENSIONS, MAP_EXTENSIONS, RECORDING_EXTENSIONS};
use crate::plane::Plane;
use crate::platform::Files;
use crate::session::{Job, Session};
use testbed::files::{Axis, Units};

const ABOUT: &str = "This opens a GLB, glTF or OBJ level, an LDtk or Tiled map, or a recording. You can also drop one \
    on the scene. Choose any buffers or tilesets together with it.";
/// The usual units of a level, each with the metres in one.
const UNITS: [(&str, f32); 4] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("inch", 0.0254)];
const SCALE: Number = Number { label: "Scale", unit: " m", factor: 1.0 };

pub fn show(ui: &mut Ui, App { session, .. }: &mut App) {
    // A browser must be given a level's buffers, and a map's tilesets, templates and levels, with it.
    let beside = ["bin", "json", "ldtkl", "tsx", "tsj", "tx", "tj"];
    let extensions = [&LEVEL_EXTENSIONS[..], &MAP_EXTENSIONS, &RECORDING_EXTENSIONS, &beside];
    if ui.button("Open a file…").clicked()
        && let Some(files) = Files::pick("Levels", &extensions.concat())
    {
        session.queue(Job::Open(files));
    }
    super::add_hint(ui, ABOUT);
    session.attempt(|session| show_level(ui, session).and(show_map(ui, session)));
}

fn show_level(ui: &mut Ui, session: &mut Session) -> Result<()> {
    let Some((source, summary)) = &session.level else { return Ok(()) };
    let Units { mut scale, mut up } = source.units;
    ui.separator();
    ui.label(summary);
    let typed = ui.horizontal_wrapped(|ui| {
        ui.label(SCALE.label);
        let typed = SCALE.field(ui, "scale", scale);
        for (name, metres) in UNITS {
            ui.selectable_value(&mut scale, metres, name);
        }
        typed
    });
    super::add_hint(ui, "The scale is the length of one of the file's units.");
    ui.horizontal_wrapped(|ui| {
        ui.label("Up");
        Axis::ALL.map(|axis| ui.selectable_value(&mut up, axis, axis.to_string()))
    });
    let scale = typed.inner.unwrap_or(Ok(scale))?;
    ensure!(scale > 0.0, "“Scale” must be above 0 m, and not {} m.", number::shown(scale));
    if source.units != (Units { scale, up }) {
        session.queue(Job::Enter(source.in_units(Units { scale, up })));
    }
    Ok(())
}

fn show_map(ui: &mut Ui, session: &mut Session) -> Result<()> {
    let (Some(plane), None) = (&mut session.plane, session.station) else { return Ok(()) };
    let mut is_top_down = plane.scene.map.is_top_down;
    ui.separator();
    let view = ui.checkbox(&mut is_top_down, "From above");
    plane.scene.map.report.iter().for_each(|line| _ = ui.small(line));
    if view.changed() {
        let mut scene = plane.scene.clone();
        scene.map.is_top_down = is_top_down;
        *plane = Plane::new(scene, &session.build, Some(plane.player.position()))?;
    }
    Ok(())
}
